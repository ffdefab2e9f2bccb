//! URP's names and code for the values that a name can stand for.

use crate::names::{Meaning, Sense, Space};
use crate::outline::Program;
use crate::supply::formulas::{Site, fit};
use crate::token::Token;

pub fn attribute_name(meaning: Meaning) -> Option<&'static str> {
    Some(match meaning {
        Meaning::Position => "positionOS",
        Meaning::Normal => "normalOS",
        Meaning::Tangent => "tangentOS",
        Meaning::Uv(0) => "uv",
        _ => return None,
    })
}

/// For a value that is in some space, which ends its name.
pub fn usual_name(sense: Sense) -> Option<String> {
    use Meaning::*;
    let stem = match sense.meaning {
        ClipPosition => return Some("positionCS".into()),
        Position => "position",
        Normal => "normal",
        Tangent => "tangent",
        Bitangent => "bitangent",
        LightDirection => "lightDir",
        ViewDirection => "viewDir",
        HalfDirection => "halfDir",
        ReflectedLight => "reflectDir",
        ReflectedView => "viewReflectDir",
        RefractedView => "refractDir",
        _ => return None,
    };
    Some(format!("{stem}{}S", &format!("{:?}", sense.space())[..1]))
}

/// Of the value's usual width. `None` leaves it to the formula that both pipelines share.
pub fn formula(site: &Site, sense: Sense) -> Option<String> {
    use Meaning::*;
    let world = |meaning: Meaning| site.local(meaning);
    let fog = || Some(format!("ComputeFogFactor(TransformWorldToHClip({}).z)", world(Position)?));
    let vertex_light = || Some(format!("VertexLighting({}, {})", world(Position)?, world(Normal)?));
    let cube = |meaning| Some(format!("SAMPLE_TEXTURECUBE(_Cubemap, sampler_Cubemap, {}).rgb", world(meaning)?));
    Some(match (sense.meaning, sense.space()) {
        (meaning, _) if meaning <= Depth => return site.is_vertex().then(|| at_vertex(site, sense))?,
        (ShadowCoord, _) => format!("TransformWorldToShadowCoord({})", world(Position)?),
        (ScreenUv, _) if site.is_vertex() => {
            format!("ComputeNormalizedDeviceCoordinates({}, UNITY_MATRIX_VP)", world(Position)?)
        }
        (ScreenUv, _) => format!("GetNormalizedScreenSpaceUV({})", site.value(ClipPosition.into(), 4)?),
        (Fog, _) => fog()?,
        (VertexLight, _) => vertex_light()?,
        (FogAndVertexLight, _) => format!("half4({}, {})", fog()?, vertex_light()?),
        (LightCount, _) => "GetAdditionalLightsCount()".into(),
        (LightIndex, _) => "0".into(),
        (LightPosition, _) | (LightDirection, Space::World) => "_MainLightPosition.xyz".into(),
        (ViewDirection, Space::World) => format!("GetWorldSpaceViewDir({})", world(Position)?),
        (Reflection, _) if !site.is_vertex() => cube(ReflectedView)?,
        (Refraction, _) if !site.is_vertex() => cube(RefractedView)?,
        (Ambient | Harmonics, _) => format!("SampleSH({})", world(Normal)?),
        _ => return None,
    })
}

fn at_vertex(site: &Site, sense: Sense) -> Option<String> {
    use Meaning::*;
    let part = |meaning: Meaning| site.mesh(meaning).map(|(code, own)| fit(code, own, 3, meaning));
    let clip = || Some(format!("TransformObjectToHClip({})", part(Position)?));
    let view = || Some(format!("TransformWorldToView(TransformObjectToWorld({}))", part(Position)?));
    Some(match (sense.meaning, sense.space()) {
        (Position | Normal | Tangent, Space::Object) | (Normal, Space::Tangent) => return None,
        (ClipPosition, _) => clip()?,
        (Position, Space::View) => view()?,
        (Position, _) => format!("TransformObjectToWorld({})", part(Position)?),
        (Normal, Space::View) => format!("TransformWorldToViewDir(TransformObjectToWorldNormal({}))", part(Normal)?),
        (Normal, _) => format!("TransformObjectToWorldNormal({})", part(Normal)?),
        (Tangent, _) => format!("TransformObjectToWorldDir({})", part(Tangent)?),
        (ScreenPosition | GrabPosition, _) => format!("ComputeScreenPos({})", clip()?),
        (Depth, _) => format!("-{}.z", view()?),
        _ => return None,
    })
}

/// By the first that the code does with a variable: it counts the loop, or the loop adds to what the main light gave.
pub fn meaning_in_light_loop(program: &Program, name: &str) -> Option<Meaning> {
    let tokens: Vec<&Token> = program.is_urp().then(|| program.tokens().collect())?;
    let first = tokens.windows(2).position(|pair| pair[1].is(name) && !pair[0].is("."))? + 1;
    let (before, after) = tokens.split_at(first);
    if matches!(before, [.., begin, open] if begin.is("LIGHT_LOOP_BEGIN") && open.is("(")) {
        return Some(Meaning::LightCount);
    }
    let adds = after.iter().take(4).any(|token| token.is("+=")) && !name.to_ascii_lowercase().contains("spec");
    (adds && before.iter().any(|token| token.is("GetAdditionalLight"))).then_some(Meaning::Diffuse)
}
