//! The properties on a graph's Blackboard.

use super::Material;
use super::texture::Texture;
use crate::Result;
use crate::code::gradient;
use crate::read::{Fields, Graph, Json, Object, blame, checked_name};
use crate::text::quotable;
use crate::value::{Kind, Shape, Value};

/// The entries of Shader Declaration.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Declaration {
    None,
    Global,
    PerMaterial,
}

impl Material {
    /// Declares it, and gives its value; `None` if litlab lacks its type.
    pub fn property(&mut self, graph: &Graph, property: &Object, version: Option<u32>) -> Result<Option<Value>> {
        let (fields, maker, class) =
            (&property.fields, graph.maker("property", property), property.kind("ShaderProperty"));
        let kind = match Kind::of_class(class) {
            None => return Ok(None),
            Some(Kind::Sampler) => {
                return self.sampler(fields.at("m_Value")).map(Some).map_err(|it| blame(&maker, *it));
            }
            Some(kind) => kind,
        };
        let name = property.reference_name();
        checked_name(&name).map_err(|fault| blame(&maker, *fault))?;
        if kind == Kind::Gradient {
            if self.declared.insert(name.clone()) {
                self.globals.add_for(&maker, format!("static Gradient {name} = {};", gradient(fields).code));
            }
            return Ok(Some(Value::new(kind, name)));
        }
        let is_exposed = fields.flag("m_GeneratePropertyBlock", true) && !matches!(kind, Kind::Matrix(_));
        let declaration =
            match fields.flag("overrideHLSLDeclaration", false).then(|| fields.whole("hlslDeclarationOverride", 0)) {
                Some(0) => Declaration::None,
                Some(1) => Declaration::Global,
                None if !is_exposed => Declaration::Global,
                _ => Declaration::PerMaterial,
            };
        // From version 17, the scope decides who sets it, and `Exposed` only whether the Inspector shows it.
        let is_listed = match declaration {
            _ if version.is_some_and(|version| version < 1700) => is_exposed,
            Declaration::Global => is_exposed && version.is_none(),
            Declaration::PerMaterial => !matches!(kind, Kind::Matrix(_)),
            Declaration::None => is_exposed,
        };
        let flags = [
            ("HideInInspector", fields.flag("m_Hidden", false) || !is_exposed),
            ("PerRendererData", fields.flag("m_PerRendererData", false)),
        ];
        let heading = |more: &[(&str, bool)]| {
            let attributes = flags.iter().chain(more).filter(|(_, is_on)| *is_on).map(|(name, _)| format!("[{name}] "));
            format!("{}{name} (\"{}\"", attributes.collect::<String>(), property.title())
        };
        if let Kind::Texture(shape) = kind {
            let texture = Texture {
                name: &name,
                shape,
                fields,
                declaration,
                is_tiled: shape == Shape::Flat && fields.flag("useTilingAndOffset", false),
                has_size: fields.flag("useTexelSize", true),
                is_fixed: !fields.flag("m_Modifiable", true),
            };
            let listed = is_listed.then(|| heading(&texture.attributes()));
            return Ok(Some(self.texture(&texture, listed, &maker)));
        }
        if self.declared.insert(name.clone()) {
            if is_listed {
                let (attribute, rest) = listing(class, fields);
                let more = [(&*attribute, !attribute.is_empty()), ("MainColor", fields.flag("isMainColor", false))];
                self.listed.add_for(&maker, format!("{}, {rest}", heading(&more)));
            }
            self.uniform(declaration, &maker, format!("{} {name};", kind.hlsl()));
        }
        Ok(Some(Value::new(kind, name)))
    }

    pub(super) fn uniform(
        &mut self,
        declaration: Declaration,
        maker: &std::sync::Arc<litlab_source::Maker>,
        line: String,
    ) {
        match declaration {
            Declaration::None => {}
            Declaration::Global => self.globals.add_for(maker, line),
            Declaration::PerMaterial => self.buffer.add_for(maker, line),
        }
    }
}

/// Its attribute, and its type and default.
fn listing(class: &str, fields: &Json) -> (String, String) {
    // ShaderLab has no exponents, and nothing that is not finite.
    let number = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(f32::MIN, f32::MAX) }.to_string();
    let four =
        || Vec::from_iter(fields.components("m_Value").into_iter().chain([0.0; 4]).take(4).map(number)).join(", ");
    let (value, end) = (fields.float("m_Value"), |name| number(fields.float(name)));
    match (class, fields.whole("m_FloatType", 0)) {
        ("Color", _) => {
            (if fields.flag("m_ColorMode", false) { "HDR" } else { "" }.into(), format!("Color) = ({})", four()))
        }
        ("Boolean", _) => ("ToggleUI".into(), format!("Float) = {value}")),
        ("Vector2" | "Vector3" | "Vector4", _) => (String::new(), format!("Vector) = ({})", four())),
        (_, 1) => {
            let attribute = match fields.whole("m_SliderType", 0) {
                1 => format!("PowerSlider({})", end("m_SliderPower")),
                2 => "IntRange".into(),
                _ => String::new(),
            };
            (attribute, format!("Range({}, {})) = {}", end("m_RangeValues.x"), end("m_RangeValues.y"), number(value)))
        }
        (_, 2) => (String::new(), format!("Int) = {}", value as i32)),
        (_, 3) => (menu(fields), format!("Float) = {}", number(value))),
        _ => (String::new(), format!("Float) = {}", number(value))),
    }
}

/// The attribute of a Float whose mode is Enum.
fn menu(fields: &Json) -> String {
    let names = fields.list("m_EnumNames").iter().map(|name| menu_entry(name.text("")));
    let value = |at: usize| fields.list("m_EnumValues").get(at).map_or(at as i64, |value| value.whole("", 0));
    match fields.whole("m_EnumType", 0) {
        0 => format!(
            "Enum({})",
            Vec::from_iter(names.enumerate().map(|(at, name)| format!("{name}, {}", value(at)))).join(", ")
        ),
        1 => format!("Enum({})", menu_entry(fields.text("m_CSharpEnumString"))),
        _ => format!("KeywordEnum({})", Vec::from_iter(names).join(", ")),
    }
}

/// Without the characters that would end an attribute.
pub fn menu_entry(name: &str) -> String {
    quotable(name).replace(|c: char| !c.is_ascii_alphanumeric() && !" .".contains(c), "_")
}
