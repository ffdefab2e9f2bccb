//! The ambient probe and the reflection cubemap. Those of a skybox are baked by drawing it, in frames of their own.

use std::sync::Arc;

use glam::{Mat4, Vec3, Vec4};
use half::f16;
use litlab_frame::color::linear_to_srgb;
use litlab_frame::{
    Dimension, Engine, EngineError, Filter, Frame, Pixels, Sampler, Target, TargetFormat, TargetId, Texels, Texture,
    Wrap,
};
use litlab_scene::{AmbientMode, ColorSpace, Material, Value};
use litlab_source::Diagnostic;

use crate::alike::draw_alike;
use crate::binding::inputs::{Environment, FrameInputs, Lighting};
use crate::binding::resolver::BLIT_SOURCE;
use crate::binding::table::Carries;
use crate::color::{factor_in, linear, linear_rgb};
use crate::material::Resolved;
use crate::plan::Purpose;
use crate::record::{Call, Recorder, cleared};
use crate::setup::{SetupId, Setups};
use crate::sh::Probe;
use crate::sky::{RequestSky, Sky, surround};
use crate::stock::{CLAMPED, SKY_BOX, bind, plain};
use crate::view::Frustum;
use crate::workshop::Workshop;
use crate::world::{Shape, World};

const BLUR_SHADER: &str = "Hidden/Internal-ReflectionBlur";

const PROBE_SIZE: u32 = 48;
const REFLECTION_SIZE: u32 = 128;
/// The mip level that shaders read for full roughness: `UNITY_SPECCUBE_LOD_STEPS`.
const ROUGHEST_LEVEL: u32 = 6;

/// What was last baked, with the frame that baked it. The same frame would give the same again.
#[derive(Default)]
pub struct Bakery {
    probe: Option<(Frame, Probe)>,
    reflection: Option<(Frame, Arc<Texture>)>,
}

impl Bakery {
    /// Bakes only what a compiled pass reads.
    pub fn environment(
        &mut self,
        shop: &mut Workshop,
        request_sky: RequestSky,
        engine: &mut dyn Engine,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Environment, EngineError> {
        let (world, scene, ambient) = (shop.world, shop.world.scene, &shop.world.scene.ambient);
        let wants_mean = shop.setups.read(Carries::Harmonics) || shop.setups.read(Carries::MeanReflection);
        let wants_reflection = shop.setups.read(Carries::Reflection);
        let lit_by_sky = ambient.mode == AmbientMode::Skybox && scene.skybox.is_some();
        let mut sky_probe = if lit_by_sky { ambient.baked_probe.map(Probe) } else { None };
        let mut reflection = scene.reflection.cubemap.as_ref().map(|cubemap| bind(cubemap, scene.color_space));

        let bakes_probe = wants_mean && lit_by_sky && sky_probe.is_none();
        let bakes_reflection = wants_reflection && reflection.is_none();
        if let Some(skybox) = &scene.skybox
            && (bakes_probe || bakes_reflection)
        {
            let oven = Oven::new(shop, skybox, request_sky, if bakes_reflection { ROUGHEST_LEVEL } else { 0 });
            if bakes_probe {
                sky_probe = Some(self.probe(&oven, engine)?);
            }
            if bakes_reflection {
                reflection = Some(plain(self.reflection(&oven, engine)?, Sampler::new(Filter::Trilinear, Wrap::Clamp)));
            }
            diagnostics.extend(oven.setups.into_diagnostics().into_iter().filter(Diagnostic::is_error));
        }

        let [sky, equator, ground] = [ambient.sky, ambient.equator, ambient.ground].map(linear_rgb);
        let probe = match ambient.mode {
            AmbientMode::Gradient => Probe::gradient(sky, equator, ground),
            AmbientMode::Skybox | AmbientMode::Flat => sky_probe.unwrap_or(Probe::flat(sky)),
        };
        let mean = sky_probe.unwrap_or_default().average();
        let mean = if world.mode.linear { mean } else { mean.map(linear_to_srgb) };
        let reflected_color = mean * factor_in(scene.color_space, scene.reflection.intensity);
        let ambient = probe.scaled(linear(ambient.intensity));
        Ok(Environment { ambient, reflection, reflected_color, ..Environment::default() })
    }

    fn probe(&mut self, oven: &Oven, engine: &mut dyn Engine) -> Result<Probe, EngineError> {
        let mut recorder = oven.recorder();
        let target = oven.draw_sky(&mut recorder, PROBE_SIZE)?;
        cached(&mut self.probe, recorder.finish().0, engine, |engine| {
            Ok(project(&read(engine, target)?, oven.world.scene.color_space))
        })
    }

    fn reflection(&mut self, oven: &Oven, engine: &mut dyn Engine) -> Result<Arc<Texture>, EngineError> {
        let mut recorder = oven.recorder();
        let mut targets = vec![oven.draw_sky(&mut recorder, REFLECTION_SIZE)?];
        for level in 1..=ROUGHEST_LEVEL {
            targets.push(oven.blur(&mut recorder, targets[blur_source(level) as usize], level)?);
        }
        cached(&mut self.reflection, recorder.finish().0, engine, |engine| {
            let halves =
                |texels: Vec<[f32; 4]>| texels.into_iter().map(|[r, g, b, _]| [r, g, b, 1.0].map(f16::from_f32));
            let levels = targets.iter().map(|&target| Ok(Texels::Rgba16Float(halves(read(engine, target)?).collect())));
            let (size, levels) = ([REFLECTION_SIZE, REFLECTION_SIZE, 6], levels.collect::<Result<_, _>>()?);
            Ok(Arc::new(Texture { dimension: Dimension::Cube, size, levels }))
        })
    }
}

/// The sky as it is seen from the origin at time 0, so that neither the camera nor the clock calls for another bake.
struct Oven<'a> {
    world: &'a World<'a>,
    setups: Setups<'a>,
    sky: Sky,
    /// For each mip level after the first.
    blurs: Vec<(Arc<Resolved>, Option<SetupId>)>,
}

impl<'a> Oven<'a> {
    fn new(shop: &mut Workshop<'a>, skybox: &Material, request_sky: RequestSky, blurred_levels: u32) -> Self {
        let mut setups = shop.setups.empty_copy();
        let sky = request_sky(&shop.materials.resolve(&Arc::new(without_sun_disk(skybox))), &mut setups);
        let blurs = (1..=blurred_levels).map(|level| {
            // The source has part of the width already. GGX has long tails, so widths add up as this power, not as squares.
            const POWER: f32 = 1.25;
            let [before, wanted] = [blur_source(level), level].map(|level| libm::powf(lobe_width(level), POWER));
            let numbers =
                [("_Width", libm::powf(wanted - before, 1.0 / POWER)), ("_Samples", (16 << level.min(4)) as f32)];
            let material = shop.materials.internal(BLUR_SHADER, &numbers);
            let setup = material.passes().next().map(|pass| setups.request_blit(&material, pass));
            (material, setup)
        });
        let blurs = blurs.collect();
        setups.compile();
        Self { world: shop.world, setups, sky, blurs }
    }

    fn recorder(&self) -> Recorder<'a> {
        let (world, size, environment) = (self.world, [REFLECTION_SIZE; 2], Environment::default());
        let inputs = FrameInputs::of_camera(world, environment);
        Recorder::new(FrameInputs { camera: face(0), size, time: 0.0, y_sign: 1.0, ..inputs })
    }

    fn draw_sky(&self, recorder: &mut Recorder, size: u32) -> Result<TargetId, EngineError> {
        draw_cube(recorder, size, |recorder, transform| self.sky.record(self.world, &self.setups, recorder, transform))
    }

    fn blur(&self, recorder: &mut Recorder, source: TargetId, level: u32) -> Result<TargetId, EngineError> {
        let (material, setup) = &self.blurs[level as usize - 1];
        recorder.publish(BLIT_SOURCE, source, CLAMPED);
        draw_cube(recorder, REFLECTION_SIZE >> level, |recorder, transform| {
            let Some(setup) = setup.and_then(|setup| self.setups.get(setup)) else { return Ok(()) };
            let shape = Shape::whole(&SKY_BOX, transform, &material.material);
            recorder.draw(setup, &Call::new(Purpose::Skybox, &shape, Lighting::of(None)))
        })
    }
}

/// The sun lights objects as a light already.
fn without_sun_disk(skybox: &Material) -> Material {
    let mut material = skybox.clone();
    material.properties.insert("_SunDisk".into(), Value::Numbers(vec![0.0]));
    material.edited_properties.insert("_SunDisk".into());
    material
}

/// The level that another is blurred from. Wide blurs on top of each other would go too far.
fn blur_source(level: u32) -> u32 {
    (level - 1).min(3)
}

/// GGX's α for a mip level. Shaders read level 6p(1.7 - 0.7p) for a perceptual roughness p, and α is p².
fn lobe_width(level: u32) -> f32 {
    let perceptual = (1.7 - libm::sqrtf(1.7 * 1.7 - 2.8 * level as f32 / ROUGHEST_LEVEL as f32)) / 1.4;
    perceptual * perceptual
}

fn face(face: u8) -> Frustum {
    Frustum::of_cube_face(face, Vec3::ZERO, 0.3, 1000.0)
}

fn draw_cube(
    recorder: &mut Recorder,
    size: u32,
    draw: impl Fn(&mut Recorder, Mat4) -> Result<(), EngineError>,
) -> Result<TargetId, EngineError> {
    let (size, format) = ([size; 2], TargetFormat::Rgba16Float);
    let target = recorder.add_target(Target { name: "sky".into(), size, format, samples: 1, cube: true });
    for index in 0..6 {
        recorder.begin_pass(cleared(target, index, [0.0; 4]), None);
        let transform = surround(recorder, size, &face(index), face(index).cube_view());
        draw(recorder, transform)?;
    }
    Ok(target)
}

fn cached<T: Clone>(
    cache: &mut Option<(Frame, T)>,
    frame: Frame,
    engine: &mut dyn Engine,
    read_back: impl FnOnce(&mut dyn Engine) -> Result<T, EngineError>,
) -> Result<T, EngineError> {
    if let Some((_, baked)) = cache.as_ref().filter(|(known, _)| draw_alike(known, &frame)) {
        return Ok(baked.clone());
    }
    engine.execute(&frame)?;
    Ok(cache.insert((frame, read_back(engine)?)).1.clone())
}

fn read(engine: &mut dyn Engine, target: TargetId) -> Result<Vec<[f32; 4]>, EngineError> {
    match engine.read(target)?.pixels {
        Pixels::Floats(texels) => Ok(texels),
        Pixels::Bytes(_) => Err(EngineError::Device("a half-float target was read back as bytes".into())),
    }
}

/// Treats every texel of a cube as a light.
fn project(texels: &[[f32; 4]], space: ColorSpace) -> Probe {
    let size = PROBE_SIZE as usize;
    let mut probe = Probe::default();
    for (index, texels) in (0..6).zip(texels.chunks(size * size)) {
        let rotation = face(index).rotation;
        for (at, &texel) in texels.iter().enumerate() {
            let [x, y] = [at % size, at / size].map(|place| (2 * place + 1) as f32 / size as f32 - 1.0);
            let (direction, distance) = Vec3::new(x, -y, 1.0).normalize_and_length();
            let solid_angle = 4.0 / (size * size) as f32 / (distance * distance * distance);
            let color = match space {
                ColorSpace::Linear => Vec4::from(texel).truncate(),
                ColorSpace::Gamma => linear_rgb(texel.into()),
            };
            if color.is_finite() {
                probe.add_light(rotation * direction, color * (solid_angle / std::f32::consts::PI));
            }
        }
    }
    probe
}
