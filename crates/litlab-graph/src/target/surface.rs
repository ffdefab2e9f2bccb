//! The surface options, as tags, render state and macros; or as properties, if the material may override them.

use super::blocks::Blocks;
use super::options::{Blending, Model, Options};
use crate::material::Material;
use crate::read::Fields;

/// By `CompareFunction`.
const COMPARISONS: [&str; 9] = ["Off", "Never", "Less", "Equal", "LEqual", "Greater", "NotEqual", "GEqual", "Always"];

const SWITCH: &str = "ToggleUI";
pub const HIDDEN: &str = "HideInInspector";

impl Options<'_> {
    /// The start of the names of the properties and keywords that a material overrides with.
    fn prefix(&self) -> &'static str {
        if self.is_built_in { "_BUILTIN" } else { "" }
    }

    fn cull_property(&self) -> &'static str {
        if self.is_built_in { "_CullMode" } else { "_Cull" }
    }

    /// The tags and the state that all passes share.
    pub fn heading(&self) -> Vec<String> {
        let (render_type, queue) = match (self.blending, self.clips) {
            (Some(_), _) => ("Transparent", "Transparent"),
            (None, true) => ("Opaque", "AlphaTest"),
            (None, false) => ("Opaque", "Geometry"),
        };
        let pipeline = if self.is_built_in { "" } else { "\"RenderPipeline\" = \"UniversalPipeline\" " };
        let cull = match self.culling() {
            _ if self.is_open() => format!("[{}{}]", self.prefix(), self.cull_property()),
            _ if self.model == Model::Sprite => "Off".into(),
            mode => ["Off", "Front"].get(mode as usize).unwrap_or(&"Back").to_string(),
        };
        vec![
            format!("Tags {{ {pipeline}\"RenderType\" = \"{render_type}\" \"Queue\" = \"{queue}\" }}"),
            format!("Cull {cull}"),
        ]
    }

    /// Of the pass that draws the colour.
    pub fn state(&self) -> Vec<String> {
        if self.is_open() {
            let prefix = self.prefix();
            return vec![
                format!("Blend [{prefix}_SrcBlend] [{prefix}_DstBlend]"),
                format!("ZWrite [{prefix}_ZWrite] ZTest [{prefix}_ZTest]"),
            ];
        }
        let share = if self.preserves_specular { "One" } else { "SrcAlpha" };
        let blend = self.blending.map(|blending| match blending {
            Blending::Alpha => format!("Blend {share} OneMinusSrcAlpha, One OneMinusSrcAlpha"),
            Blending::Premultiply => "Blend One OneMinusSrcAlpha".into(),
            Blending::Additive => format!("Blend {share} One, One One"),
            Blending::Multiply if self.is_built_in || self.model == Model::Sprite || !self.is_since(1300) => {
                "Blend DstColor Zero".into()
            }
            Blending::Multiply => "Blend DstColor Zero, Zero One".into(),
        });
        if self.model == Model::Sprite && self.is_known_before(1700) {
            return blend.into_iter().chain(["ZWrite Off".into()]).collect();
        }
        let test = COMPARISONS.get(self.surface.whole("m_ZTestMode", 4) as usize).unwrap_or(&"LEqual");
        blend
            .into_iter()
            .chain([format!("ZWrite {} ZTest {test}", if self.writes_depth() { "On" } else { "Off" })])
            .collect()
    }

    /// The macros or keywords by which the pipeline's include files learn the options.
    pub fn directives(&self, blocks: &Blocks) -> Vec<String> {
        let (is_lit, is_urp) = (self.model == Model::Lit, !self.is_built_in);
        let premultiplies = match self.blending {
            Some(Blending::Alpha | Blending::Additive) => self.preserves_specular,
            blending => self.is_built_in && blending == Some(Blending::Premultiply),
        };
        let switches = [
            ("_SURFACE_TYPE_TRANSPARENT", true, self.blending.is_some()),
            ("_ALPHATEST_ON", true, self.clips),
            ("_ALPHAPREMULTIPLY_ON", true, premultiplies),
            ("_ALPHAMODULATE_ON", is_urp, self.blending == Some(Blending::Multiply)),
            ("_SPECULAR_SETUP", is_lit && is_urp, self.is_specular()),
            ("_RECEIVE_SHADOWS_OFF", is_lit && is_urp, !self.surface.flag("m_ReceiveShadows", true)),
        ];
        let switch = |(name, _, is_on): (&str, bool, bool)| match self.is_open() {
            true => Some(format!("#pragma shader_feature_local {}{name}", self.prefix())),
            false => is_on.then(|| format!("#define {}{name} 1", self.prefix())),
        };
        let mut lines = Vec::from_iter(switches.into_iter().filter(|(_, counts, _)| *counts).filter_map(switch));
        if blocks.has(&format!("Normal{}", self.normal_space())) {
            lines.extend(["#define _NORMALMAP 1".into(), format!("#define _NORMAL_DROPOFF_{} 1", self.normal_space())]);
        }
        lines
    }
}

/// The Inspector works out the rest from these, as it does in Unity.
pub fn list_properties(options: &Options, material: &mut Material) {
    if options.model == Model::Fullscreen {
        return super::fullscreen::list_properties(options, material);
    }
    if !options.is_open() {
        return;
    }
    let (surface, is_urp, is_lit) = (options.surface, !options.is_built_in, options.model == Model::Lit);
    // Version 12 has no Preserve Specular, and means that by Premultiply.
    let blend =
        options.blending.filter(|_| options.is_since(1300)).map_or(surface.whole("m_AlphaMode", 0), |it| it as i64);
    // As `BlendMode` counts. A variant of the graph's own material does not save them.
    let share = if options.preserves_specular { 1 } else { 5 };
    let [source, destination] =
        options.blending.map_or([1, 0], |it| [[share, 10], [1, 10], [share, 1], [2, 0]][it as usize]);
    #[rustfmt::skip]
    let rows = [
        ("_WorkflowMode", "Workflow Mode", "Enum(Specular, 0, Metallic, 1)", is_urp && is_lit, (!options.is_specular()).into()),
        ("_Surface", "Surface Type", "Enum(Opaque, 0, Transparent, 1)", true, options.blending.is_some().into()),
        ("_Blend", "Blending Mode", "Enum(Alpha, 0, Premultiply, 1, Additive, 2, Multiply, 3)", true, blend),
        ("_BlendModePreserveSpecular", "Preserve Specular", SWITCH, is_urp && is_lit, options.preserves_specular.into()),
        (options.cull_property(), "Render Face", "Enum(Both, 0, Back, 1, Front, 2)", true, options.culling()),
        ("_ZWriteControl", "Depth Write", "Enum(Auto, 0, On, 1, Off, 2)", true, surface.whole("m_ZWriteControl", 0)),
        ("_ZTest", "Depth Test", "Enum(UnityEngine.Rendering.CompareFunction)", true, surface.whole("m_ZTestMode", 4)),
        ("_AlphaClip", "Alpha Clipping", SWITCH, true, options.clips.into()),
        ("_CastShadows", "Cast Shadows", SWITCH, is_urp, options.casts_shadows().into()),
        ("_ReceiveShadows", "Receive Shadows", SWITCH, is_urp && is_lit, surface.flag("m_ReceiveShadows", true).into()),
        ("_QueueOffset", "", HIDDEN, true, 0),
        ("_SrcBlend", "", HIDDEN, true, source),
        ("_DstBlend", "", HIDDEN, true, destination),
        ("_ZWrite", "", HIDDEN, true, options.writes_depth().into()),
        ("_AlphaToMask", "", HIDDEN, is_urp, 0),
    ];
    for (name, title, attribute, _, value) in rows.into_iter().filter(|row| row.3) {
        material.state_property(attribute, &format!("{}{name}", options.prefix()), title, value);
    }
}
