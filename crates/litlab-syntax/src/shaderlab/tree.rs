//! The blocks of a shader. What a `Category` or `SubShader` sets is already copied into the passes inside it.

use litlab_source::Location;

use super::{FixedFunction, Property, RenderState, Requirement};

/// A value and the text that it was read from.
#[derive(Clone, Debug, PartialEq)]
pub struct Located<T> {
    pub value: T,
    pub location: Location,
}

#[derive(Clone, Debug, Default)]
pub struct Shader {
    pub name: Option<Located<String>>,
    pub properties: Vec<Property>,
    pub sub_shaders: Vec<SubShader>,
    /// The `CGINCLUDE` and `HLSLINCLUDE` blocks of the whole file.
    pub includes: Vec<CodeBlock>,
    pub fallback: Option<Located<String>>,
    /// The class that draws its Inspector.
    pub custom_editor: Option<String>,
    /// Full-width and no-break spaces outside the programs.
    pub odd_spaces: Vec<Location>,
}

#[derive(Clone, Debug)]
pub struct SubShader {
    /// The `SubShader` keyword.
    pub location: Location,
    pub tags: Tags,
    pub lod: u32,
    pub requirements: Vec<Requirement>,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub enum Item {
    Pass(Pass),
    /// A program outside any `Pass`, which has to be a surface shader.
    Surface(Pass),
    Grab(GrabPass),
    /// `UsePass "Shader/NAME"`.
    Use(Located<String>),
}

#[derive(Clone, Debug)]
pub struct Pass {
    /// The keyword that opens it.
    pub location: Location,
    pub settings: Settings,
    pub program: Option<CodeBlock>,
}

/// What the commands of a block set.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// In upper case, as Unity stores it.
    pub name: Option<String>,
    pub tags: Tags,
    pub lod: u32,
    pub requirements: Vec<Requirement>,
    pub state: RenderState,
    pub fixed_function: FixedFunction,
}

#[derive(Clone, Debug)]
pub struct GrabPass {
    pub location: Location,
    /// In upper case.
    pub name: Option<String>,
    pub tags: Tags,
    /// `None` means `_GrabTexture`, grabbed again for each object.
    pub texture: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Cg,
    Hlsl,
    Glsl,
}

/// A program or an include block.
#[derive(Clone, Debug)]
pub struct CodeBlock {
    pub language: Language,
    /// `CGPROGRAM` or its like.
    pub keyword: Location,
    /// The text between that and `ENDCG`.
    pub code: Location,
    /// Those of the SubShader and the pass that it stands in.
    pub requirements: Vec<Requirement>,
}

#[derive(Clone, Debug)]
pub struct Tag {
    pub name: String,
    pub value: String,
    pub location: Location,
}

/// Tag names ignore letter case, and the last value given counts.
#[derive(Clone, Debug, Default)]
pub struct Tags(pub Vec<Tag>);

impl Tags {
    pub fn find(&self, name: &str) -> Option<&Tag> {
        self.0.iter().rev().find(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.find(name).map(|tag| tag.value.as_str())
    }

    /// Whether the tag has this value, in any letter case.
    pub fn is(&self, name: &str, value: &str) -> bool {
        self.get(name).is_some_and(|found| found.eq_ignore_ascii_case(value))
    }
}
