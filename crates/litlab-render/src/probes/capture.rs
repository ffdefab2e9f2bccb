//! Draws the scene from a probe's place: a frame for each face, planned as a camera's would be.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec4;
use litlab_frame::color::{from_byte, srgb_to_linear};
use litlab_frame::{
    Dimension, Engine, EngineError, Filter, Frame, Pixels, Sampler, TargetFormat, Texture, TextureBinding, Wrap,
};
use litlab_scene::{
    BuiltInPicture, Camera, ProbeCapture, ProbeKind, Projection, ReflectionProbe, Scene, glossy_cubemap,
};
use litlab_source::Diagnostic;
use rustc_hash::FxHashMap;

use super::ProbeChoice;
use crate::alike::draw_alike;
use crate::plan::{DrawInfo, Plan};
use crate::record::{MAX_DRAWS, past_limit};
use crate::stock::{bind, plain};
use crate::view::Frustum;

/// Those that capture the scene for one frame.
const MAX_CAPTURED_PROBES: usize = 64;
/// In all their faces together.
const MAX_CAPTURED_TEXELS: usize = 1 << 25;

/// The pipeline's own planning, of a scene in which no probe captures.
type PlanScene<'a> = &'a mut dyn FnMut(&Scene, &mut dyn Engine) -> Result<Plan, EngineError>;

/// What a probe drew before the frame.
#[derive(Clone, Debug)]
pub struct ProbeDraws {
    /// An index into the scene's reflection probes.
    pub probe: u32,
    /// For +X, -X, +Y, -Y, +Z and -Z.
    pub faces: Vec<Vec<DrawInfo>>,
}

/// What each probe last captured, with the frames that drew it. The same frames would give the same again.
#[derive(Default)]
pub struct Captures(FxHashMap<u32, (Vec<Frame>, Arc<Texture>)>);

impl Captures {
    /// The cubemap of each probe that has weight in one of `sampled`, and what had to be drawn for them.
    pub fn cubemaps(
        &mut self,
        scene: &Scene,
        sampled: impl Iterator<Item = ProbeChoice>,
        plan: PlanScene,
        engine: &mut dyn Engine,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<(Vec<Option<TextureBinding>>, Vec<ProbeDraws>), EngineError> {
        let probes = &scene.reflection_probes;
        let sampled = sampled.flat_map(ProbeChoice::weighted).filter_map(|(probe, _)| probe);
        let captured: BTreeSet<u32> = sampled.filter(|&probe| probes[probe as usize].is_captured()).collect();
        check_limits(captured.iter().map(|&probe| &probes[probe as usize]))?;
        self.0.retain(|probe, _| captured.contains(probe));

        let given = |probe: &ReflectionProbe| {
            probe.cubemap.as_ref().filter(|_| !probe.is_captured()).map(|cubemap| bind(cubemap, scene.color_space))
        };
        let (mut cubemaps, mut drawn): (Vec<_>, Vec<ProbeDraws>) = (probes.iter().map(given).collect(), Vec::new());
        let mut draws = 0;
        for probe in captured {
            let mut seen = as_seen_by(&probes[probe as usize], scene);
            let mut faces = Vec::new();
            for face in 0..6 {
                seen.camera.rotation = Frustum::of_cube_face(face, seen.camera.position, 0.0, 1.0).rotation;
                let mut face = plan(&seen, engine)?;
                draws += face.draws.len();
                if draws > MAX_DRAWS {
                    return Err(past_limit("draws for reflection probes", "MAX_DRAWS", MAX_DRAWS));
                }
                diagnostics.append(&mut face.diagnostics);
                faces.push(face);
            }
            let cubemap = self.cubemap(probe, &seen, &faces, engine)?;
            cubemaps[probe as usize] = Some(plain(cubemap, Sampler::new(Filter::Trilinear, Wrap::Clamp)));
            drawn.push(ProbeDraws { probe, faces: faces.into_iter().map(|face| face.draws).collect() });
        }
        Ok((cubemaps, drawn))
    }

    fn cubemap(
        &mut self,
        probe: u32,
        seen: &Scene,
        faces: &[Plan],
        engine: &mut dyn Engine,
    ) -> Result<Arc<Texture>, EngineError> {
        if let Some((frames, cubemap)) = self.0.get(&probe)
            && frames.iter().zip(faces).all(|(known, face)| draw_alike(known, &face.frame))
        {
            return Ok(cubemap.clone());
        }
        let mut pictures: [Vec<Vec4>; 6] = Default::default();
        for (picture, face) in pictures.iter_mut().zip(faces) {
            *picture = draw(face, engine)?;
        }
        let cubemap = Arc::new(glossy_cubemap(seen.size[0] as usize, &pictures, seen.color_space));
        self.0.insert(probe, (faces.iter().map(|face| face.frame.clone()).collect(), cubemap.clone()));
        Ok(cubemap)
    }
}

fn check_limits<'a>(captured: impl ExactSizeIterator<Item = &'a ReflectionProbe>) -> Result<(), EngineError> {
    if captured.len() > MAX_CAPTURED_PROBES {
        return Err(past_limit("reflection probes to be drawn", "MAX_CAPTURED_PROBES", MAX_CAPTURED_PROBES));
    }
    if captured.map(|probe| 6 * u64::from(probe.capture.resolution).pow(2)).sum::<u64>() > MAX_CAPTURED_TEXELS as u64 {
        return Err(past_limit("texels of reflection probes", "MAX_CAPTURED_TEXELS", MAX_CAPTURED_TEXELS));
    }
    Ok(())
}

/// Objects and lights keep their numbers, by which draws name them.
fn as_seen_by(probe: &ReflectionProbe, scene: &Scene) -> Scene {
    let ProbeCapture { resolution, hdr, near, far, shadow_distance, background, draws_skybox, culling_mask } =
        probe.capture;
    let (position, projection) = (probe.position, Projection::Perspective { fov: 90.0 });
    let camera =
        Camera { position, projection, near, far, background, draws_skybox, hdr, culling_mask, ..Camera::default() };
    let mut seen = Scene { size: [resolution; 2], msaa: 1, camera, effects: Vec::new(), ..scene.clone() };
    seen.quality.shadow_distance = shadow_distance;
    (seen.urp.features, seen.urp.post) = (Vec::new(), None);
    // Unity's pictures show that a probe which is still to be drawn is black, and is reflected all the same.
    let black = BuiltInPicture::Black.texture(Dimension::Cube, scene.color_space).ok();
    for other in seen.reflection_probes.iter_mut().filter(|other| other.is_captured()) {
        (other.kind, other.cubemap) = (ProbeKind::Custom, black.clone());
    }
    if probe.kind == ProbeKind::Baked {
        seen.time = 0.0;
        seen.objects.iter_mut().filter(|object| !object.is_static).for_each(|object| object.materials.clear());
    }
    seen
}

/// From the top row on, as a cube has its faces.
fn draw(face: &Plan, engine: &mut dyn Engine) -> Result<Vec<Vec4>, EngineError> {
    engine.execute(&face.frame)?;
    let (picture, format) = (engine.read(face.output)?, face.frame.target(face.output).format);
    let decode =
        |byte| if format == TargetFormat::Rgba8Srgb { srgb_to_linear(from_byte(byte)) } else { from_byte(byte) };
    let texels = match picture.pixels {
        Pixels::Floats(texels) => texels,
        Pixels::Bytes(texels) => texels.into_iter().map(|texel| texel.map(decode)).collect(),
    };
    let rows = texels.chunks(picture.size[0] as usize).rev();
    Ok(rows.flatten().map(|&texel| Vec4::from(texel).with_w(1.0)).collect())
}
