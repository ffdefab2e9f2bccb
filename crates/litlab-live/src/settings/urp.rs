//! The fields of URP's pipeline asset, renderer and volume, and those that it adds to a light.

use litlab_scene::{AdditionalLights, Light, LightKind, MAX_PER_OBJECT_LIGHTS, PostProcessing, RenderingPath, Scene};

use super::form::Form;
use crate::edits::Setting;
use crate::field::{Control, Section};

const PERCENT: [f64; 2] = [-100.0, 100.0];
const MOST_BIAS: f64 = 10.0;
/// That of a new light in Unity.
const USUAL_KELVINS: f64 = 6570.0;

pub fn sections(form: &mut Form, scene: &Scene) -> [Section; 4] {
    [lighting(form, scene), shadows(form, scene), occlusion(form, scene), post(form, scene.urp.post.as_ref())]
}

fn lighting(form: &mut Form, scene: &Scene) -> Section {
    let urp = &scene.urp;
    form.choice("urp.rendering", "Rendering Path", &["Forward", "Forward+"], urp.rendering);
    if urp.rendering == RenderingPath::Forward {
        form.choice("urp.additional_lights", "Additional Lights", &["Off", "Vertex", "Pixel"], urp.additional_lights);
        if urp.additional_lights != AdditionalLights::Off {
            let range = [0.0, MAX_PER_OBJECT_LIGHTS.into()];
            form.count("urp.per_object_limit", "    Per Object Limit", range, urp.per_object_limit);
        }
    }
    form.choice("urp.depth_texture", "Depth Texture", &["Auto", "On", "Off"], urp.depth_texture);
    form.choice("urp.opaque_texture", "Opaque Texture", &["Auto", "On", "Off"], urp.opaque_texture);
    form.section("URP Rendering")
}

fn shadows(form: &mut Form, scene: &Scene) -> Section {
    let shadows = &scene.urp.shadows;
    form.toggle("urp.shadows.main", "Main Light Shadows", shadows.main);
    form.toggle("urp.shadows.additional", "Additional Shadows", shadows.additional);
    form.positive("shadow_distance", "Max Distance", scene.quality.shadow_distance);
    form.count("urp.cascades", "Cascade Count", [1.0, 4.0], shadows.cascade_splits.len() as u32 + 1);
    form.slider("urp.shadows.depth_bias", "Depth Bias", [0.0, MOST_BIAS], shadows.depth_bias);
    form.slider("urp.shadows.normal_bias", "Normal Bias", [0.0, MOST_BIAS], shadows.normal_bias);
    let soft = shadows.soft.map_or("off".into(), |quality| serde_json::json!(quality));
    form.choice("urp.shadows.soft", "Soft Shadows", &["Off", "Low", "Medium", "High"], soft);
    form.section("URP Shadows")
}

fn occlusion(form: &mut Form, scene: &Scene) -> Section {
    let ssao = scene.urp.occlusion();
    form.toggle("urp.ssao.enabled", "SSAO", ssao.is_some());
    if let Some(ssao) = ssao {
        form.slider("urp.ssao.intensity", "    Intensity", [0.0, 8.0], ssao.intensity);
        form.positive("urp.ssao.radius", "    Radius", ssao.radius);
        form.slider("urp.ssao.direct_strength", "    On Direct Light", [0.0, 1.0], ssao.direct_strength);
    }
    form.section("Ambient Occlusion")
}

fn post(form: &mut Form, post: Option<&PostProcessing>) -> Section {
    form.toggle("urp.post.enabled", "Post Processing", post.is_some());
    if let Some(PostProcessing { tonemapping, bloom, vignette, adjustments, white_balance, .. }) = post {
        form.choice("urp.post.tonemapping", "Tonemapping", &["None", "Neutral", "ACES"], tonemapping);
        form.slider("urp.post.bloom.intensity", "Bloom", [0.0, 5.0], bloom.intensity);
        form.slider("urp.post.bloom.threshold", "    Threshold", [0.0, 4.0], bloom.threshold);
        form.slider("urp.post.bloom.scatter", "    Scatter", [0.0, 1.0], bloom.scatter);
        form.slider("urp.post.vignette.intensity", "Vignette", [0.0, 1.0], vignette.intensity);
        form.slider("urp.post.adjustments.exposure", "Post Exposure", [-4.0, 4.0], adjustments.exposure);
        form.slider("urp.post.adjustments.contrast", "Contrast", PERCENT, adjustments.contrast);
        form.color("urp.post.adjustments.filter", "Color Filter", adjustments.filter);
        form.slider("urp.post.adjustments.hue_shift", "Hue Shift", [-180.0, 180.0], adjustments.hue_shift);
        form.slider("urp.post.adjustments.saturation", "Saturation", PERCENT, adjustments.saturation);
        form.slider("urp.post.white_balance.temperature", "White Balance", PERCENT, white_balance.temperature);
        form.slider("urp.post.white_balance.tint", "    Green to Magenta", PERCENT, white_balance.tint);
    }
    form.section("Volume")
}

pub fn light_shape(form: &mut Form, light: &Light) {
    match light.kind {
        LightKind::Directional => form.toggle("sun", "Sun Source", light.urp.is_sun),
        LightKind::Spot => {
            form.slider("inner_spot_angle", "Inner Spot Angle", [0.0, 179.0], light.inner_spot_angle());
        }
        LightKind::Point => {}
    }
}

/// The scene file's 0 stands for a light without one.
pub fn temperature(form: &mut Form, light: &Light) {
    let modes = [(form.words.say("Off"), 0.0), (form.words.say("On"), USUAL_KELVINS)];
    match light.urp.temperature {
        Some(kelvins) => form.count("temperature", "Temperature", [1000.0, 20000.0], kelvins as u32),
        None => form.push("temperature", "Temperature", Control::numbered(modes), Setting::Numbers(vec![0.0])),
    }
}

pub fn light_shadows(form: &mut Form, light: &Light) {
    form.toggle("own_bias", "    Custom Bias", light.urp.own_bias);
    if light.urp.own_bias {
        form.slider("shadow_bias", "    Bias", [0.0, MOST_BIAS], light.shadows.bias);
        form.slider("shadow_normal_bias", "    Normal Bias", [0.0, MOST_BIAS], light.shadows.normal_bias);
    }
}
