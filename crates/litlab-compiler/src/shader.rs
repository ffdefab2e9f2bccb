//! A loaded shader.

use std::sync::Arc;

use litlab_source::{Diagnostic, Location, SourceFile};
use litlab_syntax::shaderlab::{GrabPass, Language, Located, Property, Tags};
use rustc_hash::FxHashMap;

use crate::Pass;

#[derive(Debug)]
pub struct Shader {
    /// Empty if the file does not get as far as a name.
    pub name: String,
    pub file: Arc<SourceFile>,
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
}

/// Why the Built-in pipeline passes over a SubShader on Direct3D 11.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exclusion {
    OtherPipeline,
    UnmetRequirement,
    Glsl,
    OtherRenderers,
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

    pub fn property(&self, name: &str) -> Option<&Property> {
        self.property_places.get(name).map(|&place| &self.properties[place])
    }

    /// The first SubShader that the Built-in pipeline would use on Direct3D 11. If there is none, and no `Fallback`
    /// either, it is the first that has what it requires: that is drawn if it can be, or says what is unsupported.
    pub fn active_sub_shader(&self) -> Option<&SubShader> {
        let last_resort =
            self.sub_shaders.iter().find(|sub_shader| sub_shader.unmet.is_none() && self.fallback.is_none());
        self.sub_shaders.iter().find(|sub_shader| sub_shader.is_usable()).or(last_resort)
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

    /// Whether the Built-in pipeline could use it on Direct3D 11.
    pub fn is_usable(&self) -> bool {
        self.exclusion().is_none()
    }

    /// With the text that says so.
    pub fn exclusion(&self) -> Option<(Exclusion, &Location)> {
        if let Some(tag) = self.tags.find("RenderPipeline").filter(|tag| !tag.value.is_empty()) {
            return Some((Exclusion::OtherPipeline, &tag.location));
        }
        let of_pass = self.own_passes().find_map(|pass| match pass.code.language {
            Language::Glsl => Some((Exclusion::Glsl, &pass.location)),
            _ => Some((Exclusion::OtherRenderers, pass.code.pragmas.excludes_direct3d.as_ref()?)),
        });
        self.unmet.as_ref().map(|requirement| (Exclusion::UnmetRequirement, requirement)).or(of_pass)
    }
}
