//! The `Properties` block.

use litlab_source::Location;

use super::cursor::{Cursor, Parsed};
use super::scanner::Kind;

#[derive(Clone, Debug)]
pub struct Property {
    pub name: String,
    /// Where the name stands.
    pub location: Location,
    /// What the Inspector shows.
    pub label: String,
    pub kind: PropertyKind,
    pub default: DefaultValue,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PropertyKind {
    /// `Float`, and `Int`, which Unity also stores as a float.
    Float,
    Integer,
    Range {
        min: f32,
        max: f32,
    },
    Color,
    Vector,
    Texture(TextureKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureKind {
    D2,
    D2Array,
    D3,
    Cube,
    CubeArray,
    Any,
}

#[derive(Clone, Debug, PartialEq)]
pub enum DefaultValue {
    Number(f32),
    Vector([f32; 4]),
    /// A built-in texture's name, such as `white`. It may be empty.
    Texture(String),
}

/// `[Name]` or `[Name(a, b)]`.
#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: String,
    pub arguments: Vec<String>,
    /// The text between the brackets.
    pub location: Location,
}

impl Attribute {
    fn new(location: Location) -> Self {
        let text = location.text().trim();
        let (name, arguments) = text.split_once('(').unwrap_or((text, ""));
        let arguments = arguments.strip_suffix(')').unwrap_or(arguments).split(',').map(str::trim);
        let arguments = arguments.filter(|argument| !argument.is_empty()).map(str::to_owned).collect();
        Self { name: name.trim().to_owned(), arguments, location }
    }
}

impl Property {
    /// The attribute of this name, in any letter case: `HDR`, `Gamma`, `Normal`.
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name.eq_ignore_ascii_case(name))
    }

    /// The keywords that this property's drawer controls, each with whether `value` switches it on.
    pub fn keywords(&self, value: f32) -> Vec<(String, bool)> {
        let suffixed = |suffix: &str| format!("{}_{suffix}", self.name).replace(' ', "_").to_uppercase();
        let mut keywords = Vec::new();
        for Attribute { name, arguments, .. } in &self.attributes {
            let toggled = |suffix| arguments.first().cloned().unwrap_or_else(|| suffixed(suffix));
            match name.strip_prefix("Material").unwrap_or(name) {
                "Toggle" => keywords.push((toggled("ON"), value != 0.0)),
                "ToggleOff" => keywords.push((toggled("OFF"), value == 0.0)),
                "KeywordEnum" => keywords.extend(
                    arguments.iter().enumerate().map(|(index, item)| (suffixed(item), index == value as usize)),
                ),
                _ => {}
            }
        }
        keywords
    }
}

const KINDS: &[(&str, PropertyKind)] = &[
    ("Float", PropertyKind::Float),
    ("Int", PropertyKind::Float),
    ("Integer", PropertyKind::Integer),
    ("Range", PropertyKind::Range { min: 0.0, max: 0.0 }),
    ("Color", PropertyKind::Color),
    ("Vector", PropertyKind::Vector),
    ("2D", PropertyKind::Texture(TextureKind::D2)),
    ("Rect", PropertyKind::Texture(TextureKind::D2)),
    ("2DArray", PropertyKind::Texture(TextureKind::D2Array)),
    ("3D", PropertyKind::Texture(TextureKind::D3)),
    ("Cube", PropertyKind::Texture(TextureKind::Cube)),
    ("CubeArray", PropertyKind::Texture(TextureKind::CubeArray)),
    ("Any", PropertyKind::Texture(TextureKind::Any)),
];

pub(super) fn block(cursor: &mut Cursor, properties: &mut Vec<Property>) -> Parsed<()> {
    cursor.braced(|cursor| {
        if cursor.at(';') {
            return Err(cursor.expected("a property").with_help("a property does not end with `;`"));
        }
        properties.push(property(cursor)?);
        Ok(())
    })
}

fn property(cursor: &mut Cursor) -> Parsed<Property> {
    let mut attributes = Vec::new();
    while cursor.at('[') {
        let text = cursor.bracketed_text().ok_or_else(|| cursor.expected("an attribute that ends with `]`"))?;
        attributes.push(Attribute::new(text));
    }
    let name = cursor.word("a property's name")?;
    cursor.expect('(')?;
    let label = cursor.string("the property's label")?.value;
    cursor.expect(',')?;
    let kind = kind(cursor)?;
    cursor.expect(')')?;
    cursor.expect('=')?;
    let default = default_value(cursor, kind)?;
    Ok(Property { name: name.value, location: name.location, label, kind, default, attributes })
}

fn kind(cursor: &mut Cursor) -> Parsed<PropertyKind> {
    let mut kind = cursor.one_of("a property type", KINDS)?;
    if let PropertyKind::Range { min, max } = &mut kind {
        cursor.expect('(')?;
        *min = cursor.number()?;
        cursor.expect(',')?;
        *max = cursor.number()?;
        cursor.expect(')')?;
    } else if kind == PropertyKind::Vector && cursor.eat(',') {
        // How many components the Inspector shows.
        cursor.number()?;
    }
    Ok(kind)
}

fn default_value(cursor: &mut Cursor, kind: PropertyKind) -> Parsed<DefaultValue> {
    Ok(match kind {
        PropertyKind::Color | PropertyKind::Vector => DefaultValue::Vector(cursor.vector()?),
        PropertyKind::Texture(_) => {
            let name = cursor.string("a default texture's name")?.value;
            if cursor.token.kind == Kind::Mark('{') {
                cursor.skip_braces()?;
            }
            DefaultValue::Texture(name)
        }
        _ => DefaultValue::Number(cursor.number()?),
    })
}
