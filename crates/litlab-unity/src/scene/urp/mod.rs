//! What URP takes from its pipeline asset, its renderer, and the components that it adds to cameras and lights.

mod asset;
mod features;
mod light;
mod post;
mod volumes;

use litlab_scene::{Availability, Feature, MAX_PER_OBJECT_LIGHTS, MixedLighting, RenderingPath, Scene};

pub use self::asset::PipelineAsset;
use self::asset::Renderer;
use self::features::Materials;
pub use self::light::light;
use super::hierarchy::{Hierarchy, Node};
use crate::import::Importer;
use crate::serialized::{Script, Value};

/// Values of a renderer's `m_RenderingMode`.
const DEFERRED: usize = 1;
const DEFERRED_PLUS: usize = 3;

/// Gives a scene the settings of the asset and its default renderer, for what litlab itself puts before a camera.
pub fn start(scene: &mut Scene, importer: &mut Importer, asset: &PipelineAsset) {
    let renderer = asset.renderer(importer, &Value::Null);
    asset.apply(scene, renderer.as_ref(), importer);
    // Layers are left out of the usual stages for features to draw.
    (scene.urp.opaque_layers, scene.urp.transparent_layers) = (u32::MAX, u32::MAX);
    // Such a camera has HDR only on request, to see the numbers.
    scene.urp.hdr_packed = false;
}

/// The features of the default renderer that need no material.
pub fn plain_features(importer: &mut Importer, asset: &PipelineAsset) -> Vec<Feature> {
    let renderer = asset.renderer(importer, &Value::Null);
    renderer.map_or_else(Vec::new, |renderer| features::read(importer, &renderer, Materials::Skip))
}

/// All that decides how a scene's `camera` draws. The scene has its cameras and lights already.
pub fn apply(
    scene: &mut Scene,
    importer: &mut Importer,
    asset: &PipelineAsset,
    hierarchy: &Hierarchy,
    camera: Option<&Node>,
) {
    let data = camera.and_then(|camera| camera.script(Script::CameraData)).unwrap_or(&Value::Null);
    let renderer = asset.renderer(importer, &data["m_RendererIndex"]);
    let allows_msaa = camera.is_none_or(super::camera::allows_msaa);
    asset.apply(scene, renderer.as_ref(), importer);
    if !allows_msaa {
        scene.msaa = 1;
    }
    for camera in scene.other_cameras.iter_mut().chain([&mut scene.camera]) {
        camera.hdr &= asset.fields()["m_SupportsHDR"].flag_or(true);
    }
    if !asset.fields()["m_MixedLightingSupported"].flag_or(true) {
        scene.baked.mixed = MixedLighting::BakedIndirect;
    }
    camera_options(scene, data);
    asset.note_lacks(importer);
    let Some(renderer) = renderer else { return };
    renderer.note_lacks(importer);
    stand_in_for_deferred(scene, importer, &renderer);
    scene.urp.features = features::read(importer, &renderer, Materials::Load);
    if let Some(camera) = camera.filter(|_| data["m_RenderPostProcessing"].flag_or(false) && renderer.has_post_data()) {
        let stack = volumes::Stack::at(camera, data, importer, asset, hierarchy);
        scene.urp.post = Some(post::read(&stack, importer, asset));
        note_camera_lacks(importer, data, camera.name());
    }
}

fn camera_options(scene: &mut Scene, data: &Value) {
    let urp = &mut scene.urp;
    let textures = [
        (&mut urp.depth_texture, "m_RequiresDepthTextureOption"),
        (&mut urp.opaque_texture, "m_RequiresOpaqueTextureOption"),
    ];
    for (texture, option) in textures {
        *texture = choice(&data[option], [Availability::Off, Availability::On]).unwrap_or(*texture);
    }
    if !data["m_RenderShadows"].flag_or(true) {
        (urp.shadows.main, urp.shadows.additional) = (false, false);
    }
}

/// The deferred path lights the stock shaders with every light, and draws all others forward. Forward+ would take the
/// additional lights from those that were not written for it, so it stands in only when Forward has too few.
fn stand_in_for_deferred(scene: &mut Scene, importer: &Importer, renderer: &Renderer) {
    let has_many_lights = scene.lights.len() > 1 + MAX_PER_OBJECT_LIGHTS as usize;
    if renderer.mode() == DEFERRED && has_many_lights && !importer.settings().is_older_than([2022, 2]) {
        scene.urp.rendering = RenderingPath::ForwardPlus;
    }
}

/// These come with post-processing.
fn note_camera_lacks(importer: &mut Importer, data: &Value, camera: &str) {
    if let Some(Some(kind)) = choice(&data["m_Antialiasing"], [None, Some("FXAA"), Some("SMAA"), Some("TAA")]) {
        importer.skipped.add(&format!("apply {kind} anti-aliasing"), camera);
    }
    if data["m_Dithering"].flag_or(false) {
        importer.skipped.add("dither the picture", camera);
    }
}

/// The item that an enum's number stands for.
fn choice<T: Copy, const N: usize>(number: &Value, items: [T; N]) -> Option<T> {
    items.get(usize::try_from(number.int()?).ok()?).copied()
}

/// Of shadow maps: brought to a power of two within `sides`.
fn side(number: &Value, default: u32, sides: std::ops::RangeInclusive<u32>) -> u32 {
    let (least, most) = sides.into_inner();
    number.int().map_or(default, |side| side.clamp(least.into(), most.into()) as u32).next_power_of_two()
}
