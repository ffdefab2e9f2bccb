//! The player, graphics and quality settings that change the picture.

use std::path::{Path, PathBuf};

use glam::Vec3;
use litlab_files::Files;
use litlab_scene::{Assets, ColorSpace, LightmapEncoding, Quality, RenderPipeline, Result, ShadowType, TextFile};
use litlab_source::{Code, Diagnostic, Severity};

use super::home::VERSION_FILE;
use super::{Home, Indexes, Pipeline};
use crate::serialized::{self, Value, class};

pub(super) const PLAYER_FILE: &str = "ProjectSettings.asset";
pub(super) const GRAPHICS_FILE: &str = "GraphicsSettings.asset";
const QUALITY_FILE: &str = "QualitySettings.asset";

pub struct Settings {
    /// Where they lie.
    pub folder: PathBuf,
    /// The major and minor version of Unity.
    pub version: Option<[u32; 2]>,
    pub color_space: ColorSpace,
    pub quality: Quality,
    pub msaa: u8,
    pub anisotropy: Anisotropy,
    /// How many of each texture's largest mip levels are left out.
    pub dropped_mip_levels: usize,
    pub lod_bias: f32,
    /// The most detailed level that a LOD group may show.
    pub first_lod: usize,
    /// Whether a camera that leaves the choice to the project uses the deferred path.
    pub is_deferred: bool,
    pub pipeline: Pipeline,
    /// The reference to URP's global settings.
    pub urp_globals: Value,
    pub lightmap_encoding: LightmapEncoding,
    /// Whether shadowmasks count only past the shadow distance.
    pub has_distance_shadowmask: bool,
    pub has_realtime_probes: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Anisotropy {
    Disabled,
    PerTexture,
    Forced,
}

impl Settings {
    /// What is missing has the value of Unity's highest stock quality level, and the colour space of a new project.
    pub fn read(home: &Home, drawing: RenderPipeline, indexes: &Indexes, assets: &mut Assets) -> Self {
        let files = assets.files().clone();
        let mut read = |name: &str, class: i32| {
            let Some(path) = home.settings_file(&*files, name) else { return Value::Null };
            serialized::read_first(&path, class, "settings", assets).unwrap_or_else(|error| {
                let severity = if error.code == Code::Unsupported { Severity::Warning } else { Severity::Error };
                assets.warn(Diagnostic { severity, ..error }.with_help("Unity's default settings are used instead."));
                Value::Null
            })
        };
        let player = read(PLAYER_FILE, class::PLAYER_SETTINGS);
        let graphics = read(GRAPHICS_FILE, class::GRAPHICS_SETTINGS);
        let levels = read(QUALITY_FILE, class::QUALITY_SETTINGS);
        let level = current_level(&levels);
        let version = home.editor_version(&*files).and_then(|text| major_and_minor(&text));
        if let Some(Err(fault)) =
            home.settings_file(&*files, VERSION_FILE).map(|path| check_version_file(&path, version, assets))
        {
            assets.warn(Diagnostic { severity: Severity::Warning, ..fault });
        }
        let narrow_soft_shadows = version.is_some_and(|[major, _]| major <= 5);
        let is_linear = player["m_ActiveColorSpace"].int().map_or(drawing == RenderPipeline::Urp, |space| space == 1);
        Self {
            folder: home.root().unwrap_or(Path::new("")).join("ProjectSettings"),
            version,
            color_space: if is_linear { ColorSpace::Linear } else { ColorSpace::Gamma },
            quality: Quality { narrow_soft_shadows, ..quality(level, &graphics) },
            msaa: match level["antiAliasing"].int().unwrap_or(2) {
                samples @ (2 | 4 | 8) => samples as u8,
                _ => 1,
            },
            anisotropy: match level["anisotropicTextures"].int() {
                Some(0) => Anisotropy::Disabled,
                Some(1) => Anisotropy::PerTexture,
                _ => Anisotropy::Forced,
            },
            dropped_mip_levels: level["globalTextureMipmapLimit"].or(&level["textureQuality"]).count(),
            lod_bias: level["lodBias"].float_or(2.0),
            first_lod: level["maximumLODLevel"].count(),
            is_deferred: is_deferred(&graphics),
            pipeline: Pipeline::chosen(&*files, home, indexes, level, &graphics),
            urp_globals: urp_globals(&graphics),
            lightmap_encoding: lightmap_encoding(&player, version),
            has_distance_shadowmask: level["shadowmaskMode"].flag_or(true),
            has_realtime_probes: level["realtimeReflectionProbes"].flag_or(true),
        }
    }

    /// Only the pipeline, and without a word of faults. Without the settings that would name one, there is none.
    pub fn pipeline(home: &Home, files: &dyn Files, indexes: &Indexes) -> Option<Pipeline> {
        let read = |name, class| read_quietly(home, files, name, class);
        let graphics = read(GRAPHICS_FILE, class::GRAPHICS_SETTINGS);
        let levels = read(QUALITY_FILE, class::QUALITY_SETTINGS).unwrap_or_default();
        let pipeline =
            Pipeline::chosen(files, home, indexes, current_level(&levels), graphics.as_ref().unwrap_or(&Value::Null));
        (graphics.is_some() || pipeline != Pipeline::BuiltIn).then_some(pipeline)
    }

    pub fn is_older_than(&self, version: [u32; 2]) -> bool {
        self.version.is_some_and(|own| own < version)
    }

    /// As a share of the highest, from Unity's Low, Medium, High and Very High.
    pub fn shadow_resolution(level: &Value) -> Option<f32> {
        [0.125, 0.25, 0.5, 1.0].get(usize::try_from(level.int()?).ok()?).copied()
    }

    pub fn shadow_type(kind: &Value) -> Option<ShadowType> {
        [ShadowType::None, ShadowType::Hard, ShadowType::Soft].get(usize::try_from(kind.int()?).ok()?).copied()
    }
}

/// One of the settings, without a word of faults; `None` if its file is not there.
pub(super) fn read_quietly(home: &Home, files: &dyn Files, name: &str, class: i32) -> Option<Value> {
    let path = home.settings_file(files, name)?;
    let objects = files.read(&path).ok().and_then(|bytes| serialized::parse(&path, &bytes).ok());
    let found = objects.into_iter().flatten().find(|object| object.class == class);
    Some(found.map_or(Value::Null, |object| object.fields))
}

fn current_level(levels: &Value) -> &Value {
    levels["m_QualitySettings"].list().get(levels["m_CurrentQuality"].count()).unwrap_or(&Value::Null)
}

fn urp_globals(graphics: &Value) -> Value {
    let mut by_pipeline =
        graphics["m_RenderPipelineGlobalSettingsMap"].or(&graphics["m_SRPDefaultSettings"]).named_entries();
    by_pipeline.find(|(name, _)| name.ends_with(".UniversalRenderPipeline")).map_or(Value::Null, |(_, it)| it.clone())
}

fn check_version_file(path: &Path, version: Option<[u32; 2]>, assets: &mut Assets) -> Result<()> {
    let bytes = assets.read(path)?;
    let file = TextFile { path, text: &litlab_source::decode(&bytes) };
    file.refuse_merge_conflict()?;
    version.map(drop).ok_or_else(|| file.cut_short("it names no version of Unity"))
}

fn major_and_minor(version: &str) -> Option<[u32; 2]> {
    let mut numbers = version.split('.').map(|number| number.parse().ok());
    Some([numbers.next()??, numbers.next()??])
}

fn quality(level: &Value, graphics: &Value) -> Quality {
    let stock = Quality::default();
    let cascade_splits = match level["shadowCascades"].int() {
        Some(2) => vec![level["shadowCascade2Split"].float_or(1.0 / 3.0)],
        Some(4) | None => {
            level["shadowCascade4Split"].vec3_or(Vec3::from_slice(&stock.cascade_splits)).to_array().into()
        }
        Some(_) => Vec::new(),
    };
    Quality {
        pixel_light_count: level["pixelLightCount"].int().map_or(stock.pixel_light_count, |count| count.max(0) as u32),
        shadows: Settings::shadow_type(&level["shadows"]).unwrap_or(stock.shadows),
        shadow_distance: level["shadowDistance"].float_or(stock.shadow_distance),
        shadow_resolution: Settings::shadow_resolution(&level["shadowResolution"]).unwrap_or(stock.shadow_resolution),
        cascade_splits,
        linear_light_intensity: graphics["m_LightsUseLinearIntensity"].flag_or(false),
        soft_vegetation: level["softVegetation"].flag_or(stock.soft_vegetation),
        ..stock
    }
}

/// That of the desktop platform. Unity 2017.3 brought the choice, and HDR.
fn lightmap_encoding(player: &Value, version: Option<[u32; 2]>) -> LightmapEncoding {
    let platforms = player["m_BuildTargetGroupLightmapEncodingQuality"].list();
    let desktop = platforms.iter().find(|platform| platform["m_BuildTarget"].text() == "Standalone");
    match desktop.and_then(|desktop| desktop["m_EncodingQuality"].int()) {
        Some(0) => LightmapEncoding::DoubleLdr,
        Some(1) => LightmapEncoding::Rgbm,
        None if version.is_some_and(|version| version < [2017, 3]) => LightmapEncoding::Rgbm,
        _ => LightmapEncoding::Hdr,
    }
}

/// The editor draws with the highest tier of the desktop platform.
fn is_deferred(graphics: &Value) -> bool {
    let is_editors = |tier: &&Value| tier["m_BuildTarget"].count() == 1 && tier["m_Tier"].count() == 2;
    let tier = graphics["m_TierSettings"].list().iter().find(is_editors);
    let chosen =
        tier.filter(|tier| !tier["m_Automatic"].flag_or(false)).map(|tier| &tier["m_Settings"]["renderingPath"]);
    chosen.unwrap_or(&graphics["m_DefaultRenderingPath"]).count() >= 2
}
