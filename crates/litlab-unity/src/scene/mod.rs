//! From a scene's or prefab's objects to what its Game view shows.

mod bake;
mod camera;
mod environment;
mod hierarchy;
mod light;
mod lod;
mod probe;
mod renderer;
mod unsupported;
mod urp;

use std::path::Path;

use glam::Vec3;
use litlab_files::InputKind;
use litlab_scene::{Result, Rig, Scene, Urp, about, euler_rotation, invalid_asset, stem};
use litlab_source::{Code, Diagnostic};

use self::bake::Bake;
pub use self::hierarchy::Hierarchy;
use self::urp::PipelineAsset;
use crate::import::{Importer, User};
use crate::serialized::{Value, class};

const DEFAULT_SIZE: [u32; 2] = [1280, 720];
/// The Euler angles of a camera that litlab supplies.
const OVERVIEW: Vec3 = Vec3::new(20.0, -30.0, 0.0);

/// For what litlab itself puts before a camera: neither features nor post-processing.
pub fn start_from_pipeline_asset(scene: &mut Scene, importer: &mut Importer) {
    if let Some(asset) = PipelineAsset::read(importer) {
        urp::start(scene, importer, &asset);
    }
}

pub fn urp_settings(importer: &mut Importer) -> Option<Urp> {
    let (asset, mut scene) = (PipelineAsset::read(importer)?, Scene::default());
    urp::start(&mut scene, importer, &asset);
    Some(Urp { features: urp::plain_features(importer, &asset), ..scene.urp })
}

/// `camera` names the one that will draw, if that is not the Game view's.
pub fn load(importer: &mut Importer, file: &Path, size: Option<[u32; 2]>, camera: Option<&str>) -> Result<Scene> {
    let (objects, instanced) = importer.expanded(file)?;
    let hierarchy = Hierarchy::new(&objects, file).map_err(|error| about(file, error))?;
    let (settings, name, is_prefab) = (importer.settings(), stem(file), InputKind::Prefab.is_kind_of(file));
    let stock = Scene::default();
    let mut scene = Scene {
        color_space: settings.color_space,
        quality: settings.quality.clone(),
        msaa: settings.msaa,
        size: size.unwrap_or(if is_prefab { stock.size } else { DEFAULT_SIZE }),
        ..stock
    };
    let fields_of = |class: i32| objects.iter().find(|object| object.class == class).map(|object| &object.fields);
    let (lightmaps, user) = (fields_of(class::LIGHTMAP_SETTINGS).unwrap_or(&Value::Null), User { name: &name, file });
    let mut bake = Bake::read(importer, lightmaps, &instanced, user);
    match fields_of(class::RENDER_SETTINGS) {
        Some(render) => environment::apply(&mut scene, importer, render, lightmaps, bake.data(), user),
        None if objects.is_empty() || !is_prefab => {
            return Err(about(file, invalid_asset("it holds no scene or prefab")));
        }
        None => {}
    }
    let camera = camera::apply(&mut scene, importer, &hierarchy, camera);
    let has_camera = camera.is_some();
    let viewer = has_camera.then_some(&scene.camera);
    let hidden = lod::hidden_renderers(&hierarchy, viewer, settings);
    bake.apply(&mut scene.baked, importer, &hierarchy, user).map_err(|error| about(file, error))?;
    bake.check_is_current(&objects, importer, user);
    scene.objects = renderer::objects(importer, &hierarchy, &bake, &hidden);
    let (asset, sun) = (PipelineAsset::read(importer), fields_of(class::RENDER_SETTINGS).map(|it| &it["m_Sun"]));
    scene.lights = light::lights(importer, &hierarchy, &bake, asset.as_ref(), sun.and_then(Value::local_id));
    match &asset {
        Some(asset) if is_prefab && !has_camera => urp::start(&mut scene, importer, asset),
        Some(asset) => urp::apply(&mut scene, importer, asset, &hierarchy, camera),
        None => {}
    }
    scene.reflection_probes = probe::probes(importer, &hierarchy, &bake).map_err(|error| about(file, error))?;
    if !has_camera {
        scene.camera.rotation = euler_rotation(OVERVIEW);
        scene.frame_objects();
        if !is_prefab {
            let message = "the scene has no active camera, so litlab looks at all of its objects";
            importer.warn(Diagnostic::warning(Code::NoCamera, message).in_file(file));
        }
    }
    if is_prefab && scene.lights.is_empty() {
        scene.set_rig(Rig::Sun);
    }
    importer.note_other_pipeline();
    unsupported::note(importer, &hierarchy);
    importer.report_skipped(file);
    Ok(scene)
}
