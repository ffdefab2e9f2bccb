//! A loaded shader.

use std::sync::Arc;

use litlab_source::{Diagnostic, Location, SourceFile};
use litlab_syntax::shaderlab::{GrabPass, Located, Property, Tag, Tags};
use rustc_hash::FxHashMap;

use crate::{Pass, Pipeline};

#[derive(Debug)]
pub struct Shader {
    /// Empty if the file does not get as far as a name.
    pub name: String,
    pub file: Arc<SourceFile>,
    /// The one that it was loaded for.
    pub pipeline: Pipeline,
    /// The major and minor version of URP that it behaves as under that pipeline.
    pub urp_version: [u32; 2],
    /// Whether a project or the user has told that version.
    pub is_urp_version_known: bool,
    pub properties: Vec<Property>,
    /// The first of each name.
    pub(crate) property_places: FxHashMap<String, usize>,
    pub sub_shaders: Vec<SubShader>,
    pub fallback: Option<Located<String>>,
    /// The class that draws its Inspector.
    pub custom_editor: Option<String>,
    /// What loading found. Faults in the programs come with their variants.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct SubShader {
    pub location: Location,
    pub tags: Tags,
    pub lod: u32,
    /// Those whose `PackageRequirements` are met.
    pub passes: Vec<PassItem>,
    /// The requirement that has left it without passes.
    pub(crate) unmet: Option<Location>,
    /// The tag that keeps it for another pipeline.
    pub(crate) foreign_tag: Option<Tag>,
    /// Whether its tag or a requirement names URP.
    pub(crate) asks_for_urp: bool,
}

#[derive(Clone, Debug)]
pub enum PassItem {
    Draw(Arc<Pass>),
    Grab(GrabPass),
    /// `UsePass "Shader/NAME"`, for the caller to resolve.
    Use(Located<String>),
}

impl Shader {
    /// Whether loading failed, in which case Unity draws the whole shader magenta.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The own passes of every SubShader, usable or not.
    pub fn all_passes(&self) -> impl Iterator<Item = &Arc<Pass>> {
        self.sub_shaders.iter().flat_map(SubShader::own_passes)
    }

    pub fn property(&self, name: &str) -> Option<&Property> {
        self.property_places.get(name).map(|&place| &self.properties[place])
    }
}

impl SubShader {
    /// The passes that this SubShader itself holds or generates.
    pub fn own_passes(&self) -> impl Iterator<Item = &Arc<Pass>> {
        self.passes.iter().filter_map(|item| match item {
            PassItem::Draw(pass) => Some(pass),
            _ => None,
        })
    }
}
