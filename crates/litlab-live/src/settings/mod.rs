//! The fields of a scene, a camera, a light and an object, labelled as in Unity.

mod form;
mod urp;

use glam::Vec3;
use litlab_compiler::Pipeline;
use litlab_scene::{AmbientMode, Camera, Light, LightKind, Object, Projection, RenderPipeline, Rig, Scene, ShadowType};

use self::form::Form;
use crate::edits::{ENABLED, Owner, PIPELINE, RIG, Setting};
use crate::field::{Control, Field, Section};
use crate::words::Words;

pub fn pipeline_of(scene: &Scene) -> Pipeline {
    if scene.pipeline == Some(RenderPipeline::Urp) { Pipeline::Urp } else { Pipeline::BuiltIn }
}

pub fn scene(scene: &Scene, words: Words) -> Vec<Section> {
    let mut form = Form::new(&Owner::Scene, words);
    let is_urp = pipeline_of(scene) == Pipeline::Urp;
    let word = |pipeline: Pipeline| Setting::Word(pipeline.name().into());
    let pipelines = vec![(words.say("Built-in").into(), word(Pipeline::BuiltIn)), ("URP".into(), word(Pipeline::Urp))];
    form.push(PIPELINE, "Render Pipeline", Control::Choice(pipelines), word(pipeline_of(scene)));
    form.choice("color_space", "Color Space", &["Gamma", "Linear"], scene.color_space);
    if !is_urp {
        form.count("pixel_light_count", "Pixel Light Count", [0.0, 8.0], scene.quality.pixel_light_count);
    }
    let samples = Control::numbered([(words.say("Disabled"), 1.0), ("2x", 2.0), ("4x", 4.0), ("8x", 8.0)]);
    form.add("msaa", "Anti Aliasing", samples, &[f32::from(scene.msaa)]);
    let quality = form.section("Quality");

    let ambient = &scene.ambient;
    form.choice("ambient.source", "Source", &["Color", "Gradient", "Skybox"], ambient.mode);
    match ambient.mode {
        AmbientMode::Flat => form.color("ambient.color", "Ambient Color", ambient.sky),
        AmbientMode::Gradient => {
            form.color("ambient.sky", "Sky Color", ambient.sky);
            form.color("ambient.equator", "Equator Color", ambient.equator);
            form.color("ambient.ground", "Ground Color", ambient.ground);
        }
        AmbientMode::Skybox => form.slider("ambient.intensity", "Intensity", [0.0, 8.0], ambient.intensity),
    }
    let environment = form.section("Environment Lighting");
    let of_urp = is_urp.then(|| urp::sections(&mut form, scene));
    [quality, environment].into_iter().chain(of_urp.into_iter().flatten()).collect()
}

pub fn camera(camera: &Camera, words: Words) -> Vec<Section> {
    let mut form = Form::new(&Owner::Camera, words);
    form.pose(camera.position, camera.rotation);
    let transform = form.section("Transform");
    match camera.projection {
        Projection::Perspective { fov } => form.slider("fov", "Field of View", [1.0, 179.0], fov),
        Projection::Orthographic { size } => form.positive("orthographic_size", "Size", size),
    }
    form.positive("near", "Near", camera.near);
    form.positive("far", "Far", camera.far);
    form.color("background", "Background", camera.background);
    form.toggle("hdr", "HDR", camera.hdr);
    vec![transform, form.section("Camera")]
}

pub fn light(owner: &Owner, light: &Light, scene: &Scene, words: Words) -> Vec<Section> {
    let mut form = Form::new(owner, words);
    form.pose(light.position, light.rotation);
    let transform = form.section("Transform");
    form.toggle(ENABLED, "Enabled", true);
    form.choice("type", "Type", &["Directional", "Point", "Spot"], light.kind);
    if light.kind != LightKind::Directional {
        form.positive("range", "Range", light.range);
    }
    if light.kind == LightKind::Spot {
        form.slider("spot_angle", "Spot Angle", [1.0, 179.0], light.spot_angle);
    }
    let is_urp = pipeline_of(scene) == Pipeline::Urp;
    if is_urp {
        urp::light_shape(&mut form, light);
    }
    form.color("color", "Color", light.color);
    if is_urp {
        urp::temperature(&mut form, light);
    }
    form.slider("intensity", "Intensity", [0.0, 8.0], light.intensity);
    form.choice("render_mode", "Render Mode", &["Auto", "Important", "Not Important"], light.render_mode);
    form.choice("shadows", "Shadow Type", &["None", "Hard", "Soft"], light.shadows.kind);
    if light.shadows.kind != ShadowType::None {
        form.slider("shadow_strength", "    Strength", [0.0, 1.0], light.shadows.strength);
        if is_urp {
            urp::light_shadows(&mut form, light);
        } else {
            form.slider("shadow_bias", "    Bias", [0.0, 2.0], light.shadows.bias);
            form.slider("shadow_normal_bias", "    Normal Bias", [0.0, 3.0], light.shadows.normal_bias);
        }
    }
    form.fields.push(Field::texture(owner, "cookie", words.say("Cookie"), light.cookie.as_ref()));
    vec![transform, form.section("Light")]
}

/// A preview object's mesh is in the section of [`preview`].
pub fn object(owner: &Owner, object: &Object, is_preview: bool, scene: &Scene, words: Words) -> Vec<Section> {
    let mut form = Form::new(owner, words);
    let (rotation, scale) = litlab_scene::rotation_and_scale(object.transform, object.mirrored_axes);
    form.pose(object.transform.w_axis.truncate(), rotation);
    form.add("scale", "Scale", Control::any_numbers(0.01), &rounded(scale).to_array());
    let transform = form.section("Transform");

    form.toggle(ENABLED, "Enabled", true);
    if !is_preview {
        form.mesh(object);
    }
    form.choice("cast_shadows", "Cast Shadows", &["Off", "On", "Two Sided", "Shadows Only"], object.cast_shadows);
    // URP leaves that to the material.
    if pipeline_of(scene) != Pipeline::Urp {
        form.toggle("receive_shadows", "Receive Shadows", object.receive_shadows);
    }
    vec![transform, form.section("Mesh Renderer")]
}

/// What options choose for a lone shader or material.
pub fn preview(scene: &Scene, object: &Object, rig: Rig, words: Words) -> Section {
    let mut form = Form::new(&Owner::Preview, words);
    form.mesh(object);
    form.owner = &Owner::Scene;
    let rigs = Rig::ALL.map(|rig| (words.say(rig.name()).into(), Setting::Word(rig.name().into())));
    form.push(RIG, "Light Rig", Control::Choice(rigs.into()), Setting::Word(rig.name().into()));
    form.toggle("sample_textures", "Sample Textures", scene.sample_textures);
    form.section("Preview")
}

/// Without the noise of a trip through a matrix or quaternion.
pub fn rounded(value: Vec3) -> Vec3 {
    (value * 1e3).round() / 1e3 + 0.0
}
