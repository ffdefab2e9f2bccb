//! The pipeline asset and its renderers. A missing field has the default of its class, and what the Inspector would
//! refuse is brought into its range.

use glam::{Vec2, Vec3};
use litlab_scene::limits::{SHADOW_ATLAS_SIDES, SHADOW_TILE_SIDES};
use litlab_scene::{AdditionalLights, Availability, DepthMode, Downsampling, HarmonicsMode, MAX_PER_OBJECT_LIGHTS};
use litlab_scene::{Quality, RenderingPath, Scene, SoftQuality, Urp, UrpShadows};
use litlab_source::{Code, Diagnostic};

use super::{DEFERRED, DEFERRED_PLUS, choice, side};
use crate::import::{Importer, ScriptObject, User};
use crate::project::Pipeline;
use crate::serialized::{Script, Value};

pub struct PipelineAsset(ScriptObject);

pub struct Renderer(pub ScriptObject);

impl PipelineAsset {
    /// The project's, if URP draws and the asset can be read.
    pub fn read(importer: &mut Importer) -> Option<Self> {
        let settings = importer.settings();
        let (Pipeline::Urp(reference), true) = (&settings.pipeline, importer.is_urp()) else { return None };
        let user = User { name: "ProjectSettings", file: &settings.folder };
        importer.script_object(reference, "its pipeline asset", user).map(Self)
    }

    pub(super) fn fields(&self) -> &Value {
        self.0.fields()
    }

    pub(super) fn user(&self) -> User<'_> {
        self.0.user()
    }

    /// The one with a camera's `index`, or else the default one.
    pub(super) fn renderer(&self, importer: &mut Importer, index: &Value) -> Option<Renderer> {
        let list = self.fields()["m_RendererDataList"].list();
        let at = |index: i64| list.get(usize::try_from(index).ok()?).filter(|entry| entry.reference().is_some());
        let entry = index.int().and_then(at).or_else(|| at(self.fields()["m_DefaultRendererIndex"].count() as i64));
        if entry.is_none() {
            let User { name, file } = self.user();
            let message =
                format!("`{name}` has no default renderer, so Unity draws nothing; litlab draws with a new one");
            importer.warn(Diagnostic::warning(Code::InvalidAsset, message).in_file(file));
        }
        importer.script_object(entry?, "a renderer", self.user()).map(Renderer)
    }

    /// All but features and post-processing. The quality level's settings of lights and shadows do not count.
    pub(super) fn apply(&self, scene: &mut Scene, renderer: Option<&Renderer>, importer: &mut Importer) {
        let (fields, stock) = (self.fields(), Urp::default());
        let texture = |name: &str| if fields[name].flag_or(false) { Availability::On } else { Availability::Off };
        let per_pixel_or_vertex = [AdditionalLights::Off, AdditionalLights::Pixel, AdditionalLights::Vertex];
        let downsamplings = [Downsampling::None, Downsampling::Half, Downsampling::QuarterBox, Downsampling::Quarter];
        let harmonics = [HarmonicsMode::Pixel, HarmonicsMode::Vertex, HarmonicsMode::Mixed];
        let limit = fields["m_AdditionalLightsPerObjectLimit"].int().unwrap_or(stock.per_object_limit.into());
        scene.urp = Urp {
            is_projects: true,
            main_light: fields["m_MainLightRenderingMode"].flag_or(true),
            additional_lights: choice(&fields["m_AdditionalLightsRenderingMode"], per_pixel_or_vertex)
                .unwrap_or(stock.additional_lights),
            per_object_limit: limit.clamp(0, MAX_PER_OBJECT_LIGHTS.into()) as u32,
            shadows: self.shadows(),
            cookies: fields["m_SupportsLightCookies"].flag_or(true),
            light_layers: fields["m_SupportsLightLayers"].flag_or(false),
            harmonics: choice(&fields["m_ShEvalMode"], harmonics).unwrap_or(stock.harmonics),
            probe_blending: fields["m_ReflectionProbeBlending"].flag_or(false),
            box_projection: fields["m_ReflectionProbeBoxProjection"].flag_or(false),
            lod_cross_fade: fields["m_EnableLODCrossFade"].flag_or(true),
            depth_texture: texture("m_RequireDepthTexture"),
            opaque_texture: texture("m_RequireOpaqueTexture"),
            opaque_downsampling: choice(&fields["m_OpaqueDownsampling"], downsamplings)
                .unwrap_or(stock.opaque_downsampling),
            hdr_alpha: fields["m_HDRColorBufferPrecision"].flag_or(false),
            hdr_packed: true,
            ..stock
        };
        scene.quality = Quality {
            shadow_distance: fields["m_ShadowDistance"].float_or(50.0).max(0.0),
            soft_vegetation: scene.quality.soft_vegetation,
            ..Quality::default()
        };
        scene.msaa = match fields["m_MSAA"].int() {
            Some(samples @ (2 | 4 | 8)) => samples as u8,
            _ => 1,
        };
        if let Some(renderer) = renderer {
            renderer.apply(scene, importer);
        }
    }

    fn shadows(&self) -> UrpShadows {
        let (fields, stock) = (self.fields(), UrpShadows::default());
        let atlas = |name: &str| side(&fields[name], stock.main_resolution, SHADOW_ATLAS_SIDES);
        let bias = |name: &str| fields[name].float_or(1.0).clamp(0.0, 10.0);
        // Older versions had this border, and no field for it.
        let border = if self.is_older_than(8) { 0.1 } else { fields["m_CascadeBorder"].float_or(stock.cascade_border) };
        let quality = soft_quality(fields["m_SoftShadowQuality"].int()).unwrap_or(SoftQuality::Medium);
        UrpShadows {
            main: fields["m_MainLightShadowsSupported"].flag_or(true),
            main_resolution: atlas("m_MainLightShadowmapResolution"),
            additional: fields["m_AdditionalLightShadowsSupported"].flag_or(false),
            additional_resolution: atlas("m_AdditionalLightsShadowmapResolution"),
            cascade_splits: self.cascade_splits(),
            cascade_border: border.clamp(0.0, 1.0),
            depth_bias: bias("m_ShadowDepthBias"),
            normal_bias: bias("m_ShadowNormalBias"),
            soft: fields["m_SoftShadowsSupported"].flag_or(false).then_some(quality),
            ..stock
        }
    }

    fn cascade_splits(&self) -> Vec<f32> {
        let fields = self.fields();
        let count = match choice(&fields["m_ShadowCascades"], [1, 2, 4]) {
            Some(count) if self.is_older_than(6) => count,
            _ => fields["m_ShadowCascadeCount"].count().clamp(1, 4) as u32,
        };
        let stock = UrpShadows::stock_cascade_splits(count).unwrap_or_default();
        let splits: Vec<f32> = match count {
            2 => vec![fields["m_Cascade2Split"].float_or(stock[0])],
            3 => fields["m_Cascade3Split"].vec2_or(Vec2::from_slice(&stock)).to_array().into(),
            4 => fields["m_Cascade4Split"].vec3_or(Vec3::from_slice(&stock)).to_array().into(),
            _ => Vec::new(),
        };
        // Unity allows a cascade of no depth. Here it gets a sliver.
        const SLIVER: f32 = 1e-4;
        let mut last = 0.0;
        let rising = |(at, split): (usize, f32)| {
            last = split.max(last + SLIVER).min(1.0 - (count - at as u32) as f32 * SLIVER);
            last
        };
        splits.into_iter().enumerate().map(rising).collect()
    }

    /// In the asset's own count of its formats.
    fn is_older_than(&self, version: i64) -> bool {
        self.fields()["k_AssetVersion"].int().is_some_and(|own| own < version)
    }

    /// The side of a point or spot light's shadow maps in the tier Low, Medium or High.
    pub(super) fn tile_side(&self, tier: usize) -> u32 {
        let (name, default) = [("Low", 256), ("Medium", 512), ("High", 1024)][tier.min(2)];
        side(&self.fields()[&format!("m_AdditionalLightsShadowResolutionTier{name}")], default, SHADOW_TILE_SIDES)
    }

    pub(super) fn note_lacks(&self, importer: &mut Importer) {
        let fields = self.fields();
        let lacks = [
            ((fields["m_RenderScale"].float_or(1.0) - 1.0).abs() >= 0.05, "apply the render scale of"),
            (matches!(fields["m_UpscalingFilter"].count(), 3 | 4), "run the FSR or STP upscaler of"),
            (fields["m_LightProbeSystem"].flag_or(false), "use the adaptive probe volumes of"),
        ];
        importer.skipped.add_if(lacks, self.user().name);
    }
}

pub(super) fn soft_quality(number: Option<i64>) -> Option<SoftQuality> {
    [SoftQuality::Low, SoftQuality::Medium, SoftQuality::High].into_iter().find(|it| Some(*it as i64) == number)
}

impl Renderer {
    fn fields(&self) -> &Value {
        self.0.fields()
    }

    pub(super) fn mode(&self) -> usize {
        self.fields()["m_RenderingMode"].count()
    }

    fn is_deferred(&self) -> bool {
        matches!(self.mode(), DEFERRED | DEFERRED_PLUS)
    }

    fn apply(&self, scene: &mut Scene, importer: &mut Importer) {
        let (fields, urp) = (self.fields(), &mut scene.urp);
        if self.mode() > DEFERRED {
            urp.rendering = RenderingPath::ForwardPlus;
        }
        let modes = [DepthMode::AfterOpaques, DepthMode::AfterTransparents, DepthMode::Prepass];
        let usual_mode = modes[usize::from(!importer.settings().is_older_than([2022, 1]))];
        urp.depth_mode = choice(&fields["m_CopyDepthMode"], modes).unwrap_or(usual_mode);
        urp.opaque_layers = fields["m_OpaqueLayerMask"].mask_or(u32::MAX);
        urp.transparent_layers = fields["m_TransparentLayerMask"].mask_or(u32::MAX);
        urp.shadows.on_transparents = fields["m_ShadowTransparentReceive"].flag_or(true);
        if self.is_deferred() {
            (scene.msaa, urp.per_object_limit, urp.depth_mode) = (1, MAX_PER_OBJECT_LIGHTS, DepthMode::AfterOpaques);
        }
        scene.urp.depth_priming = fields["m_DepthPrimingMode"].flag_or(false) && !self.is_deferred();
        let script = Script::of(fields);
        let lacks = [
            (self.is_deferred(), "have a deferred path, and draws forward"),
            (script == Some(Script::Renderer2d), "have URP's 2D renderer or its lights, and draws forward"),
            (
                !matches!(script, Some(Script::Renderer | Script::Renderer2d)),
                "run a custom renderer, and draws forward",
            ),
        ];
        importer.skipped.add_if(lacks, self.0.user().name);
    }

    pub(super) fn has_post_data(&self) -> bool {
        !self.fields()["postProcessData"].or(&self.fields()["m_PostProcessData"]).is_null()
    }

    pub(super) fn note_lacks(&self, importer: &mut Importer) {
        let fields = self.fields();
        let opaque = fields["m_OpaqueLayerMask"].mask_or(u32::MAX);
        let lacks = [
            (fields["m_DefaultStencilState"]["overrideStencilState"].flag_or(false), "apply the stencil override of"),
            (fields["m_PrepassLayerMask"].mask_or(opaque) != opaque, "apply the prepass layer mask of"),
        ];
        importer.skipped.add_if(lacks, self.0.user().name);
    }
}
