//! Which of a graph's targets is written, and what its Graph Settings say.

use litlab_source::{Code, Diagnostic};

use crate::read::{Fields, Graph, Json, Node, Object, Target, blame};
use crate::{Request, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Model {
    Unlit,
    Lit,
    Sprite,
    Fullscreen,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blending {
    Alpha,
    Premultiply,
    Additive,
    Multiply,
}

pub struct Options<'g> {
    pub is_built_in: bool,
    pub model: Model,
    /// The sub-target or the master node, and the target with the surface's options.
    pub kind: &'g Object,
    pub surface: &'g Json,
    /// The settings of a Fullscreen graph.
    pub screen: &'g Json,
    pub master: Option<&'g Node>,
    pub version: Option<u32>,
    /// `None` if it is opaque.
    pub blending: Option<Blending>,
    /// Whether only the diffuse light fades with alpha.
    pub preserves_specular: bool,
    pub clips: bool,
}

impl<'g> Options<'g> {
    pub fn choose(graph: &'g Graph, request: Request) -> Result<Self> {
        let master = graph.output.map(|at| &graph.nodes[at]).filter(|node| node.object.class.ends_with("MasterNode"));
        let of_target =
            |target: &'g Target| (&target.pipeline, target.kind.as_ref().unwrap_or(&target.pipeline), &target.data[..]);
        let mut all: Vec<_> =
            graph.targets.iter().map(of_target).chain(master.map(|it| (&it.object, &it.object, &[][..]))).collect();
        all.sort_by_key(|(pipeline, kind, _)| {
            (model_of(kind).is_none(), is_built_in(pipeline) != request.prefers_built_in)
        });
        let Some(&(pipeline, kind, data)) = all.first() else {
            let message = "this graph has no active target, so Unity makes no shader of it";
            return Err(Diagnostic::error(Code::NoSubshader, message).in_file(graph.file.path()).into());
        };
        let model = model_of(kind).ok_or_else(|| {
            let name = crate::text::quotable(kind.class.rsplit('.').next().unwrap_or_default());
            let lacking = Diagnostic::error(Code::Unsupported, format!("litlab does not draw the target `{name}`"))
                .with_help("it draws URP's Unlit, Lit, Sprite Unlit and Fullscreen, and the Built-in Unlit and Lit");
            lacking.at(graph.maker("target", kind).place.clone())
        })?;
        let (surface, is_built_in) = (&pipeline.fields, is_built_in(pipeline));
        let modes = [Blending::Alpha, Blending::Premultiply, Blending::Additive, Blending::Multiply];
        let unknown = || {
            blame(
                &graph.maker("target", pipeline),
                Diagnostic::error(Code::Unsupported, "litlab does not know this blending mode"),
            )
        };
        let mut mode = *modes.get(surface.whole("m_AlphaMode", 0) as usize).ok_or_else(unknown)?;
        let is_before_13 = request.version.is_some_and(|version| version < 1300);
        let mut preserves_specular =
            model == Model::Lit && !is_built_in && kind.fields.flag("m_BlendModePreserveSpecular", true);
        // Premultiply once meant that the shader multiplies, which is Alpha today.
        let is_first_version = if master.is_some() { is_before_13 } else { kind.fields.whole("m_SGVersion", 0) == 0 };
        if is_first_version && !is_built_in && matches!(model, Model::Lit | Model::Unlit) {
            preserves_specular = model == Model::Lit && mode == Blending::Premultiply;
            mode = if mode == Blending::Premultiply { Blending::Alpha } else { mode };
        }
        let has_threshold = |master: &Node| {
            master.wires.contains_key(&8) || master.slot(8).is_some_and(|slot| slot.fields.float("m_Value") > 0.0)
        };
        Ok(Self {
            is_built_in,
            model,
            kind,
            surface,
            screen: data.iter().find(|it| it.kind("") == "FullscreenData").map_or(&Json::Null, |it| &it.fields),
            master,
            version: request.version,
            blending: (surface.flag("m_SurfaceType", false) || model == Model::Sprite).then_some(mode),
            preserves_specular,
            clips: model != Model::Fullscreen && master.map_or(surface.flag("m_AlphaClip", false), has_threshold),
        })
    }

    /// Whether the material sets the surface's options.
    pub fn is_open(&self) -> bool {
        matches!(self.model, Model::Unlit | Model::Lit) && self.surface.flag("m_AllowMaterialOverride", false)
    }

    /// As `CullMode` counts: 0 draws both faces, and 2 the front.
    pub fn culling(&self) -> i64 {
        self.surface.whole("m_RenderFace", if self.surface.flag("m_TwoSided", false) { 0 } else { 2 })
    }

    pub fn writes_depth(&self) -> bool {
        match self.surface.whole("m_ZWriteControl", 0) {
            0 => self.blending.is_none(),
            control => control == 1,
        }
    }

    /// The Built-in target has no such switch.
    pub fn casts_shadows(&self) -> bool {
        self.surface.flag("m_CastShadows", true)
    }

    pub fn is_specular(&self) -> bool {
        !self.is_built_in && self.kind.fields.whole("m_WorkflowMode", self.kind.fields.whole("m_Model", 1)) == 0
    }

    pub fn has_clear_coat(&self) -> bool {
        self.kind.fields.flag("m_ClearCoat", false)
    }

    /// The ending of its normal block's name.
    pub fn normal_space(&self) -> &'static str {
        ["TS", "OS", "WS"].get(self.kind.fields.whole("m_NormalDropOffSpace", 0) as usize).unwrap_or(&"TS")
    }

    /// A graph on its own is taken for one of version 14, as a shader is.
    pub fn is_since(&self, version: u32) -> bool {
        self.version.unwrap_or(1400) >= version
    }

    /// For a setting that older versions ignore: a graph on its own may well be newer.
    pub fn is_known_before(&self, version: u32) -> bool {
        self.version.is_some_and(|own| own < version)
    }
}

fn is_built_in(pipeline: &Object) -> bool {
    pipeline.kind("") == "BuiltInTarget"
}

fn model_of(kind: &Object) -> Option<Model> {
    Some(match kind.kind("") {
        "UniversalUnlitSubTarget" | "BuiltInUnlitSubTarget" | "UnlitMasterNode" => Model::Unlit,
        "UniversalLitSubTarget" | "BuiltInLitSubTarget" | "PBRMasterNode" => Model::Lit,
        "UniversalSpriteUnlitSubTarget" | "SpriteUnlitMasterNode" => Model::Sprite,
        // Outside the 2D renderer, these are drawn unlit too.
        "UniversalSpriteLitSubTarget" | "UniversalSpriteCustomLitSubTarget" | "SpriteLitMasterNode" => Model::Sprite,
        "UniversalFullscreenSubTarget" => Model::Fullscreen,
        _ => return None,
    })
}
