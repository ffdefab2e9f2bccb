//! The code for each value that a name can stand for.

use litlab_syntax::Symbol;

use super::{Job, urp};
use crate::names::{Meaning, Sense, Space, numbered};
use crate::outline::Signature;
use crate::survey::{Key, Ty, Usage, Use, attribute_of, sense_of};
use crate::token::Token;

/// Each is sought in all that comes before the place.
const MOST_NAMESAKES: usize = 4;
/// Starts of the formulas that need no normalising.
const UNIT_VECTORS: [&str; 5] =
    ["normalize(", "UnityObjectToWorld", "Unpack", "TransformObjectToWorld", "_MainLightPosition"];

/// A place in a function, for which code is written.
pub struct Site<'a> {
    pub job: &'a Job<'a>,
    function: Signature,
    /// The function's tokens up to the place.
    before: &'a [Token],
}

/// The semantic of each attribute of a mesh, and the name that Unity's own structs give it.
pub fn attribute(meaning: Meaning) -> (String, String) {
    let (semantic, name) = match meaning {
        Meaning::Uv(0) => ("TEXCOORD0", "texcoord"),
        Meaning::Uv(set) => return (format!("TEXCOORD{set}"), format!("texcoord{set}")),
        Meaning::Normal => ("NORMAL", "normal"),
        Meaning::Tangent => ("TANGENT", "tangent"),
        Meaning::VertexColor => ("COLOR", "color"),
        _ => ("POSITION", "vertex"),
    };
    (semantic.into(), name.into())
}

/// The name that supplied code gives a value. [`crate::names::sense_of_local`] reads it back.
fn usual_name(sense: Sense) -> String {
    use Meaning::*;
    let space = format!("{:?}", sense.space()).to_lowercase();
    match sense.meaning {
        Position => format!("{space}Pos"),
        Normal | Tangent | Bitangent => format!("{space}{:?}", sense.meaning),
        LightDirection => format!("{space}LightDir"),
        ViewDirection => format!("{space}ViewDir"),
        HalfDirection => format!("{space}HalfDir"),
        ReflectedLight => format!("{space}ReflectDir"),
        ReflectedView => format!("{space}ViewReflectDir"),
        RefractedView => format!("{space}RefractDir"),
        Basis => "TBN".into(),
        VertexColor => "vertexColor".into(),
        ScreenPosition => "screenPos".into(),
        GrabPosition => "grabPos".into(),
        Depth => "eyeDepth".into(),
        Uv(_) => "uv".into(),
        other => format!("{other:?}").to_lowercase(),
    }
}

impl<'a> Site<'a> {
    /// Before the token with this index, in the item with this index.
    pub fn new(job: &'a Job<'a>, item: usize, token: usize) -> Option<Self> {
        let item = &job.program.items[item];
        Some(Self { job, function: item.signature()?, before: &item.tokens[..token] })
    }

    fn name_for(&self, sense: Sense) -> String {
        self.job.program.is_urp().then(|| urp::usual_name(sense)).flatten().unwrap_or_else(|| usual_name(sense))
    }

    pub fn is_vertex(&self) -> bool {
        self.job.entries.vertex.as_ref() == Some(&self.function.name)
    }

    /// A value with as many components as are wanted; `None` if this function is not given what it takes.
    pub fn value(&self, sense: Sense, width: u8) -> Option<String> {
        let (code, own) = self.formula(sense)?;
        Some(fit(code, own, width, sense.meaning))
    }

    /// As [`Self::value`], ready for its use: a direction is normalised, and a cosine that scales light is clamped.
    pub fn value_for(&self, usage: &Usage, sense: Sense, width: u8) -> Option<String> {
        let (code, own) = self.formula(sense)?;
        if matches!(sense.meaning, Meaning::Cosine(..)) && (usage.has(Use::Factor) || usage.has(Use::Argument)) {
            return Some(format!("saturate({code})"));
        }
        let is_unit = UNIT_VECTORS.iter().any(|start| code.starts_with(start));
        if !sense.meaning.is_direction() || is_unit {
            return Some(fit(code, own, width, sense.meaning));
        }
        Some(fit(format!("normalize({})", fit(code, own, 3, sense.meaning)), 3, width, sense.meaning))
    }

    /// A variable with this sense: one that is there, or one that the next round will supply.
    pub fn local(&self, sense: impl Into<Sense>) -> Option<String> {
        let sense = sense.into();
        let (code, width) = self.formula(sense)?;
        let facts = self.job.survey.functions.get(&self.function.name)?;
        let is_in_scope = |name: &Symbol| {
            let mut depth = 0;
            self.before.iter().any(|token| {
                depth += isize::from(token.is("{")) - isize::from(token.is("}")) + token.condition_nesting();
                depth += token.loop_nesting();
                depth <= 1 && token.is(name)
            })
        };
        let ty = if sense.meaning == Meaning::Basis { Ty::Matrix(3, 3) } else { Ty::Vector(sense.meaning.width()) };
        let alike = facts.variables_like(sense).filter(|name| facts.variables.get(*name) == Some(&ty));
        let declared = alike.take(MOST_NAMESAKES).find(|name| is_in_scope(name));
        let coming = || {
            let unread = self.job.coming.iter().filter(|(.., own)| own.is_like(sense));
            let mut here = unread.filter(|(_, usage, _)| usage.functions.contains(&self.function.name));
            here.find(|(_, usage, _)| usage.ty(Some(sense.meaning)) == ty).map(|&(name, ..)| name)
        };
        let usual = self.name_for(sense);
        let free = || numbered(&usual).find(|name| !facts.variables.contains_key(name.as_str()));
        let is_input = !self.is_vertex() && matches!(sense.meaning, Meaning::Position | Meaning::Uv(_));
        let direct = || is_input.then(|| fit(code, width, sense.meaning.width(), sense.meaning));
        declared.or_else(coming).map(Symbol::to_string).or_else(direct).or_else(free)
    }

    /// With its width.
    fn formula(&self, sense: Sense) -> Option<(String, u8)> {
        use Meaning::*;
        let of = |meaning: Meaning| self.local(Sense { meaning, space: sense.space });
        let world = |meaning: Meaning| self.local(meaning);
        if self.job.program.is_urp()
            && let Some(code) = urp::formula(self, sense)
        {
            return Some((code, sense.meaning.width()));
        }
        let light = self.job.program.either("_LightColor0.rgb", "_MainLightColor.rgb");
        let code = match (sense.meaning, sense.space()) {
            (Normal, Space::Tangent) => format!("UnpackNormal({})", self.sample("_BumpMap")?),
            (Basis, _) => format!("float3x3({}, {}, {})", world(Tangent)?, world(Bitangent)?, world(Normal)?),
            (meaning, _) if meaning <= Depth && !self.is_vertex() => return self.interpolated(sense),
            (meaning, _) if meaning <= Depth => return self.at_vertex(sense),
            (Time, _) => "_Time.y".into(),
            (CameraPosition, _) => "_WorldSpaceCameraPos".into(),
            (LightPosition, _) => "_WorldSpaceLightPos0.xyz".into(),
            (LightColor, _) => light.into(),
            (LightDirection | ViewDirection, Space::Object) => {
                format!("mul((float3x3)unity_WorldToObject, {})", world(sense.meaning)?)
            }
            (LightDirection | ViewDirection, Space::View) => {
                format!("mul((float3x3)UNITY_MATRIX_V, {})", world(sense.meaning)?)
            }
            (LightDirection | ViewDirection, Space::Tangent) => {
                format!("mul({}, {})", world(Basis)?, world(sense.meaning)?)
            }
            (LightDirection, _) => {
                world(Position).map_or("_WorldSpaceLightPos0.xyz".into(), |at| format!("UnityWorldSpaceLightDir({at})"))
            }
            (ViewDirection, _) => format!("UnityWorldSpaceViewDir({})", world(Position)?),
            (HalfDirection, _) => format!("{} + {}", of(LightDirection)?, of(ViewDirection)?),
            (ReflectedLight, _) => format!("reflect(-{}, {})", of(LightDirection)?, of(Normal)?),
            (ReflectedView, _) => format!("reflect(-{}, {})", of(ViewDirection)?, of(Normal)?),
            (RefractedView, _) => format!("refract(-{}, {}, _RefractRatio)", of(ViewDirection)?, of(Normal)?),
            (Incident, _) => format!("-{}", of(ViewDirection)?),
            (Reflection | Refraction, _) if self.is_vertex() => return None,
            (Reflection, _) => format!("texCUBE(_Cubemap, {}).rgb", world(ReflectedView)?),
            (Refraction, _) => format!("texCUBE(_Cubemap, {}).rgb", world(RefractedView)?),
            (Cosine(a, b), _) => format!("dot({}, {})", world(Meaning::of_letter(a)?)?, world(Meaning::of_letter(b)?)?),
            (Lambert, _) => format!("saturate(dot({}, {}))", world(Normal)?, world(LightDirection)?),
            (HalfLambert, _) => format!("dot({}, {}) * 0.5 + 0.5", world(Normal)?, world(LightDirection)?),
            (Highlight, _) => format!("pow(saturate(dot({}, {})), _Gloss)", world(Normal)?, world(HalfDirection)?),
            (Fresnel, _) => format!("pow(1 - saturate(dot({}, {})), 5)", world(Normal)?, world(ViewDirection)?),
            (Albedo, _) if self.job.program.is_urp() && !self.job.program.mentions(&["_MainTex"]) => {
                self.sample("_BaseMap")?
            }
            (Albedo, _) => self.sample("_MainTex")?,
            (Ambient, _) => "UNITY_LIGHTMODEL_AMBIENT.rgb".into(),
            (Harmonics, _) => format!("ShadeSH9(float4({}, 1))", world(Normal)?),
            (Diffuse, _) => format!("{light} * {}", world(Lambert)?),
            (Specular, _) => {
                format!("{light} * pow(saturate(dot({}, {})), _Gloss)", world(Normal)?, world(HalfDirection)?)
            }
            _ => "1".into(),
        };
        Some((code, sense.meaning.width()))
    }

    /// A vertex has no neighbours by which to choose a mipmap.
    fn sample(&self, texture: &str) -> Option<String> {
        let uv = self.local(Meaning::Uv(0))?;
        Some(match (self.job.program.is_urp(), self.is_vertex()) {
            (false, true) => format!("tex2Dlod({texture}, float4({uv}, 0, 0))"),
            (false, false) => format!("tex2D({texture}, {uv})"),
            (true, true) => format!("SAMPLE_TEXTURE2D_LOD({texture}, sampler{texture}, {uv}, 0)"),
            (true, false) => format!("SAMPLE_TEXTURE2D({texture}, sampler{texture}, {uv})"),
        })
    }

    fn at_vertex(&self, sense: Sense) -> Option<(String, u8)> {
        use Meaning::*;
        let part = |meaning: Meaning, width: u8| self.mesh(meaning).map(|(code, own)| fit(code, own, width, meaning));
        let clip = || Some(format!("UnityObjectToClipPos({})", self.mesh(Position)?.0));
        let code = match (sense.meaning, sense.space()) {
            (Uv(_) | VertexColor, _) | (Position | Normal | Tangent, Space::Object) => return self.mesh(sense.meaning),
            (ClipPosition, _) => clip()?,
            (Position, Space::View) => format!("UnityObjectToViewPos({})", self.mesh(Position)?.0),
            (Position, _) => return Some((format!("mul(unity_ObjectToWorld, {})", part(Position, 4)?), 4)),
            (Normal, Space::View) => format!("mul((float3x3)UNITY_MATRIX_IT_MV, {})", part(Normal, 3)?),
            (Normal, _) => format!("UnityObjectToWorldNormal({})", part(Normal, 3)?),
            (Tangent, _) => format!("UnityObjectToWorldDir({})", part(Tangent, 3)?),
            (Bitangent, _) => {
                let [normal, tangent] = [Normal, Tangent].map(|meaning| self.local(Sense { meaning, ..sense }));
                format!("cross({}, {}) * {}", normal?, tangent?, self.handedness()?)
            }
            (ScreenPosition, _) => format!("ComputeScreenPos({})", clip()?),
            (GrabPosition, _) => format!("ComputeGrabScreenPos({})", clip()?),
            (Depth, _) => format!("-UnityObjectToViewPos({}).z", self.mesh(Position)?.0),
            _ => return None,
        };
        Some((code, sense.meaning.width()))
    }

    pub fn handedness(&self) -> Option<String> {
        Some(format!("{}.w", self.mesh(Meaning::Tangent)?.0))
    }

    /// An attribute, under the name that the code has for it.
    pub fn mesh(&self, meaning: Meaning) -> Option<(String, u8)> {
        let (semantic, usual) = attribute(meaning);
        let usual = urp::attribute_name(meaning).filter(|_| self.job.program.is_urp()).map_or(usual, String::from);
        let is_it = |own: &Option<Symbol>| {
            own.as_ref().is_some_and(|own| own.trim_end_matches('0') == semantic.trim_end_matches('0'))
        };
        if let Some(parameter) = self.function.parameters.iter().find(|it| it.is_input && is_it(&it.semantic)) {
            return Some((
                parameter.name.to_string(),
                crate::text::vocabulary::numeric(&parameter.ty)?.shape.components(),
            ));
        }
        let (input, survey) = (self.function.input()?, self.job.survey);
        let declared = survey.declared_fields(&input.ty).iter().find(|field| is_it(&field.semantic));
        let used = || {
            let mut fields = survey.fields_of(&input.ty).into_iter().filter(|(_, usage)| usage.declared.is_none());
            fields.find_map(|(name, usage)| {
                Some((name.to_string(), attribute_of(name, usage).filter(|it| it.0 == meaning)?.1))
            })
        };
        let new = || Some((usual.clone(), attribute_of(&usual, &Default::default())?.1));
        let (name, width) =
            declared.and_then(|field| Some((field.name.to_string(), field.ty.width()?))).or_else(used).or_else(new)?;
        Some((format!("{}.{name}", input.name), width))
    }

    /// A field of the input: one that is there, or one that the next round will supply.
    fn interpolated(&self, sense: Sense) -> Option<(String, u8)> {
        let survey = self.job.survey;
        let owner = self.job.entries.interpolated(self.job.program)?.ty;
        let input = self.function.parameters.iter().find(|parameter| parameter.ty == owner)?;
        let is_surface = self.job.entries.surface.is_some();
        let used = survey.fields_of(&owner).into_iter().filter_map(|(name, usage)| {
            let own = sense_of(&Key::Field(owner.clone(), name.clone()), usage).filter(|_| usage.length.is_none())?;
            Some((name.to_string(), own, usage.ty(Some(own.meaning)).width()?))
        });
        let declared = survey.declared_fields(&owner).iter().filter_map(|field| {
            Some((field.name.to_string(), crate::names::sense_of_field(&field.name)?, field.ty.width()?))
        });
        let known = used.chain(declared).find(|&(_, own, width)| own.is_like(sense) && width >= sense.meaning.width());
        let (name, width) = known.map(|(name, _, width)| (name, width)).unwrap_or_else(|| match sense.meaning {
            Meaning::Uv(_) if is_surface => ("uv_MainTex".into(), 2),
            meaning => (self.name_for(sense), meaning.width()),
        });
        Some((format!("{}.{name}", input.name), width))
    }
}

/// Cuts a value down or fills it up. A scalar spreads by itself.
pub fn fit(code: String, from: u8, to: u8, meaning: Meaning) -> String {
    let whole = || if is_one_term(&code) { code.clone() } else { format!("({code})") };
    match (from, to) {
        _ if from == to || from == 1 => code,
        (_, ..=3) if to < from => {
            format!("{}.{}", whole(), &(if meaning.is_color() { "rgb" } else { "xyz" })[..usize::from(to)])
        }
        // The second pair is for a second texture.
        (2, 4) => format!("{}.xyxy", whole()),
        _ => format!("float{to}({code}, {})", u8::from(!meaning.is_direction() && to == 4)),
    }
}

fn is_one_term(code: &str) -> bool {
    let mut depth = 0;
    code.chars().all(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth > 0 || !" -".contains(c)
    })
}
