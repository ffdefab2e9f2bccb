//! The value of an input that has no wire: what the file stores in it, or the geometry that it stands for.

use super::step::Step;
use crate::library::settings::Settings;
use crate::read::{Fields, Json, Object};
use crate::value::{Kind, Shape, Value, constructed};
use crate::{Result, library};

/// The slots that stand for a node when they have no wire, with their settings under the same names.
const LIKE_NODES: [(&str, &str); 7] = [
    ("Position", "Position"),
    ("Normal", "NormalVector"),
    ("Tangent", "TangentVector"),
    ("Bitangent", "BitangentVector"),
    ("ViewDirection", "ViewDirection"),
    ("VertexColor", "VertexColor"),
    ("ScreenPosition", "ScreenPosition"),
];

/// What a slot of this class gives in place of its stored numbers, in the library's notation.
fn implicit(class: &str) -> Option<&'static str> {
    match class {
        "UV" => Some("IN.uv${m_Channel: 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7}.xy"),
        "ColorRGB" => Some("${m_ColorMode: Node_Color(float4(${m_Value}, 1.0)).rgb | ${m_Value}}"),
        "ColorRGBA" => Some("Node_Color(${m_Value})"),
        _ => {
            let (_, node) = LIKE_NODES.iter().find(|(slot, _)| *slot == class)?;
            Some(library::entry(node)?.outputs.first()?.1.split_once(" = ")?.1)
        }
    }
}

impl Step<'_, '_, '_> {
    /// `holder` is the slot, or a sub graph's property that the calling node has no slot for.
    pub fn stored(&mut self, slot: i64, holder: Option<&Object>, kind: Kind) -> Result<Value> {
        let (class, fields) = holder.map_or(("", &Json::Null), |it| (it.kind("MaterialSlot"), &it.fields));
        if let Some(formula) = implicit(class) {
            let code = Settings { fields, width: 1, project: None }.fill(formula)?;
            return Ok(Value::new(Kind::of_class(class).unwrap_or(kind), code));
        }
        Ok(match kind {
            Kind::Vector(_) | Kind::Boolean | Kind::Matrix(_) => numbers(fields, kind),
            Kind::Gradient => gradient(fields),
            Kind::Sampler => self.program.material.sampler(fields.at("m_Value"))?,
            Kind::Texture(shape) => {
                let name = self.variable(Some(&slot.unsigned_abs().to_string()));
                self.own_texture(&name, shape, fields)
            }
        })
    }

    /// One that the node chooses, and that no material can replace.
    pub fn own_texture(&mut self, name: &str, shape: Shape, fields: &Json) -> Value {
        self.program.material.fixed_texture((self.body.graph.file.path(), name), shape, fields, &self.maker)
    }
}

/// The `m_Value` of a slot or a property.
fn numbers(fields: &Json, kind: Kind) -> Value {
    let cell = |row, column| {
        fields.number(&format!("m_Value.e{row}{column}")).map_or(f32::from(row == column), |it| it as f32)
    };
    let stored = fields.components("m_Value");
    let component = |at: usize| stored.get(if stored.len() == 1 { 0 } else { at }).copied().unwrap_or(0.0);
    let numbers: Vec<_> = match kind {
        Kind::Matrix(size) => (0..size * size).map(|at| cell(at / size, at % size)).collect(),
        Kind::Vector(width) => (0..width).map(component).collect(),
        _ => vec![component(0)],
    };
    Value::new(kind, constructed(kind, &numbers))
}

/// That of a Gradient node, or the `m_Value` of a slot or a property.
pub fn gradient(fields: &Json) -> Value {
    const KEYS: usize = 8;
    let (value, is_listed) = (fields.at("m_Value"), !fields.list("m_SerializableColorKeys").is_empty());
    let keys = |list: &str, count: &str, parts: &[&str], time: &str| -> Vec<Vec<f32>> {
        let key = |at: usize| {
            let parts = parts.iter().map(|part| value.number(&format!("key{at}.{part}")).unwrap_or(1.0) as f32);
            parts
                .chain([value.number(&format!("{time}{at}")).map_or(at as f32, |time| time as f32 / 65535.0)])
                .collect()
        };
        let padded = |key: &Json| key.components("").into_iter().chain([0.0; 4]).take(parts.len() + 1).collect();
        match is_listed {
            true => fields.list(list).iter().take(KEYS).map(padded).collect(),
            false => (0..value.whole(count, 2).clamp(0, KEYS as i64) as usize).map(key).collect(),
        }
    };
    let colors = keys("m_SerializableColorKeys", "m_NumColorKeys", &["r", "g", "b"], "ctime");
    let alphas = keys("m_SerializableAlphaKeys", "m_NumAlphaKeys", &["a"], "atime");
    let all = |keys: &[Vec<f32>]| {
        Vec::from_iter((0..KEYS).map(|at| keys.get(at).map_or("0".into(), |key| Value::vector(key).code)))
    };
    let mode = fields.whole(if is_listed { "m_SerializableMode" } else { "m_Value.m_Mode" }, 0);
    let counts = format!("{mode}, {}, {}", colors.len(), alphas.len());
    Value::new(
        Kind::Gradient,
        format!("NewGradient({counts}, {}, {})", all(&colors).join(", "), all(&alphas).join(", ")),
    )
}
