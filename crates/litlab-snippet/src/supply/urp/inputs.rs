//! Fills the structs of URP's library that a piece of code reads, and that were filled in lines left out.

use litlab_syntax::Symbol;

use crate::names::Meaning;
use crate::report::Topic;
use crate::supply::Job;
use crate::supply::formulas::Site;
use crate::survey::{Ty, Use};
use crate::token::Token;

/// Each with the name that its variables usually have.
const STRUCTS: [(&str, &str); 6] = [
    ("Light", "mainLight"),
    ("InputData", "inputData"),
    ("SurfaceData", "surfaceData"),
    ("BRDFData", "brdfData"),
    ("VertexPositionInputs", "positionInputs"),
    ("VertexNormalInputs", "normalInputs"),
];

pub fn usual_variable(ty: &str) -> Option<&'static str> {
    STRUCTS.iter().find(|(own, _)| *own == ty).map(|&(_, variable)| variable)
}

/// The type of a variable that has fields.
pub fn struct_by_name(name: &str) -> Option<&'static str> {
    let lower = name.to_ascii_lowercase();
    let has = |part| lower.contains(part);
    let rules = [
        lower.trim_end_matches("data").ends_with("light"),
        has("inputdata") || has("lightinginput"),
        has("surfacedata") || has("surfaceinput") || lower == "surface",
        has("brdf"),
        has("input") && (has("pos") || lower.starts_with("vertexinput")),
        has("input") && has("norm"),
    ];
    rules.iter().rposition(|&applies| applies).map(|index| STRUCTS[index].0).filter(|_| !name.starts_with('_'))
}

pub fn supply_inputs(job: &mut Job) -> bool {
    if !job.program.is_urp() {
        return false;
    }
    let mut is_supplied = false;
    for (name, usage) in job.survey.unknown_variables() {
        let ty = match &usage.required {
            Some(Ty::Struct(ty)) => STRUCTS.iter().map(|it| it.0).find(|own| own == ty),
            _ => struct_by_name(name).filter(|_| usage.has(Use::Struct)),
        };
        let Some(ty) = ty else { continue };
        for function in &usage.functions {
            if declare(job, function, ty, name).is_some() {
                let detail = format!("`{name}` is URP's `{ty}`, filled as its Lit shader would");
                job.report.guess(Topic::Values, usage.at.clone(), format!("`{name}`"), detail);
                is_supplied = true;
            }
        }
    }
    is_supplied
}

fn declare(job: &mut Job, function: &Symbol, ty: &str, name: &Symbol) -> Option<()> {
    job.survey.functions.get(function).filter(|facts| !facts.variables.contains_key(name))?;
    let (index, signature) = job.program.function(function)?;
    // Under Forward+, the loop's macro reads `inputData`.
    let uses = |token: &Token| token.is(name) || (name == "inputData" && token.is("LIGHT_LOOP_BEGIN"));
    let at = job.program.items[index].find_statement(|statement| statement.iter().any(uses));
    let at = at.unwrap_or(signature.end + 1);
    let code = filling(&Site::new(job, index, at)?, ty, name)?;
    job.program.items[index].insert(at, &code);
    Some(())
}

fn filling(site: &Site, ty: &str, name: &str) -> Option<String> {
    use Meaning::*;
    let local = |meaning: Meaning| site.local(meaning);
    let value = |meaning: Meaning| site.value(meaning.into(), meaning.width());
    let of_mesh = |meaning: Meaning| site.mesh(meaning).filter(|_| site.is_vertex()).map(|(code, _)| code);
    let by_fields = |fields: &[(&str, Option<String>)]| {
        let writes =
            fields.iter().filter_map(|(field, value)| Some(format!("\n{name}.{field} = {};", value.as_ref()?)));
        format!("{ty} {name} = ({ty})0;{}", writes.collect::<String>())
    };
    let albedo = || Some(format!("{} * _BaseColor.rgb", site.value(Albedo.into(), 3)?));
    let setting = |code: &str| Some(code.to_owned());
    Some(match ty {
        "Light" => format!("Light {name} = GetMainLight({});", value(ShadowCoord).unwrap_or_default()),
        "InputData" => by_fields(&[
            ("positionWS", local(Position)),
            ("normalWS", local(Normal)),
            ("viewDirectionWS", local(ViewDirection)),
            ("shadowCoord", value(ShadowCoord)),
            ("fogCoord", value(Fog)),
            ("bakedGI", value(Harmonics)),
            ("normalizedScreenSpaceUV", value(ScreenUv)),
            ("shadowMask", setting("1")),
        ]),
        "SurfaceData" => by_fields(&[
            ("albedo", albedo()),
            ("metallic", setting("_Metallic")),
            ("smoothness", setting("_Smoothness")),
            ("occlusion", setting("1")),
            ("alpha", setting("1")),
        ]),
        "BRDFData" => format!(
            "BRDFData {name};\nhalf {name}Alpha = 1;\nInitializeBRDFData({}, _Metallic, 0, _Smoothness, {name}Alpha, {name});",
            albedo().unwrap_or("_BaseColor.rgb".into())
        ),
        "VertexPositionInputs" => match of_mesh(Position) {
            Some(position) => format!("{ty} {name} = GetVertexPositionInputs({position}.xyz);"),
            None => format!("{ty} {name} = GetVertexPositionInputs(TransformWorldToObject({}));", local(Position)?),
        },
        _ => match of_mesh(Normal).zip(of_mesh(Tangent)) {
            Some((normal, tangent)) => format!("{ty} {name} = GetVertexNormalInputs({normal}, {tangent});"),
            None => by_fields(&[
                ("normalWS", local(Normal)),
                ("tangentWS", local(Tangent)),
                ("bitangentWS", local(Bitangent)),
            ]),
        },
    })
}
