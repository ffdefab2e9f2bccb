//! The fields of a scene, a camera, a light and an object, labelled as in Unity.

use glam::{Quat, Vec3};
use litlab_scene::{
    AmbientMode, Camera, Color, Light, LightKind, MeshSource, Object, Primitive, Projection, Scene, Value, euler_angles,
};
use serde::Serialize;

use crate::edits::{ENABLED, Owner, Setting, listed};
use crate::field::{Control, Field, Section};

const MODEL_EXTENSIONS: &[&str] = &["obj", "fbx", "gltf", "glb"];

/// Collects one owner's fields.
struct Form<'a> {
    owner: &'a Owner,
    fields: Vec<Field>,
}

pub fn scene(scene: &Scene) -> Vec<Section> {
    let mut form = Form::new(&Owner::Scene);
    form.choice("color_space", "Color Space", &["Gamma", "Linear"], scene.color_space);
    let count = Control::Slider { range: 0.0..=8.0, whole: true, logarithmic: false };
    form.add("pixel_light_count", "Pixel Light Count", count, &[scene.quality.pixel_light_count as f32]);
    let samples = Control::numbered([("Disabled", 1.0), ("2x", 2.0), ("4x", 4.0), ("8x", 8.0)]);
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

    form.fields.extend(scene.globals.iter().map(|(name, value)| global(name, value)));
    vec![quality, environment, form.section("Globals")]
}

fn global(name: &str, value: &Value) -> Field {
    let path = format!("globals.{name}");
    let (control, setting) = match value {
        Value::Texture { texture, .. } => return Field::texture(&Owner::Scene, &path, name, texture.as_ref()),
        Value::Numbers(numbers) if numbers.len() <= 4 => {
            (Control::any_numbers(0.01), Setting::Numbers(numbers.clone()))
        }
        Value::Numbers(numbers) => (Control::Text, Setting::Written(listed(numbers))),
        Value::Rows(rows) => {
            let rows: Vec<String> = rows.iter().map(|row| format!("[{}]", listed(row))).collect();
            (Control::Text, Setting::Written(format!("[{}]", rows.join(", "))))
        }
    };
    Field::new(&Owner::Scene, &path, name, control, setting)
}

pub fn camera(camera: &Camera) -> Vec<Section> {
    let mut form = Form::new(&Owner::Camera);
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

pub fn light(owner: &Owner, light: &Light) -> Vec<Section> {
    let mut form = Form::new(owner);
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
    form.color("color", "Color", light.color);
    form.slider("intensity", "Intensity", [0.0, 8.0], light.intensity);
    form.choice("render_mode", "Render Mode", &["Auto", "Important", "Not Important"], light.render_mode);
    form.choice("shadows", "Shadow Type", &["None", "Hard", "Soft"], light.shadows.kind);
    if light.shadows.kind != litlab_scene::ShadowType::None {
        form.slider("shadow_strength", "    Strength", [0.0, 1.0], light.shadows.strength);
        form.slider("shadow_bias", "    Bias", [0.0, 2.0], light.shadows.bias);
        form.slider("shadow_normal_bias", "    Normal Bias", [0.0, 3.0], light.shadows.normal_bias);
    }
    form.fields.push(Field::texture(owner, "cookie", "Cookie", light.cookie.as_ref()));
    vec![transform, form.section("Light")]
}

/// A preview object's mesh is chosen by an option, and so has another owner.
pub fn object(owner: &Owner, mesh_owner: &Owner, object: &Object) -> Vec<Section> {
    let mut form = Form::new(owner);
    let (rotation, scale) = litlab_scene::rotation_and_scale(object.transform, object.mirrored_axes);
    form.pose(object.transform.w_axis.truncate(), rotation);
    form.add("scale", "Scale", Control::any_numbers(0.01), &rounded(scale).to_array());
    let transform = form.section("Transform");

    form.toggle(ENABLED, "Enabled", true);
    let stock = Primitive::ALL.map(Primitive::name).into();
    let mesh = Setting::Word(match &object.mesh.source {
        Some(MeshSource::Primitive(primitive)) => primitive.name().into(),
        Some(MeshSource::File(path)) => path.to_string_lossy().into(),
        None => object.mesh.name.clone(),
    });
    let control = Control::File { stock, extensions: MODEL_EXTENSIONS, thumbnail: None };
    form.fields.push(Field::new(mesh_owner, "mesh", "Mesh", control, mesh));
    form.choice("cast_shadows", "Cast Shadows", &["Off", "On", "Two Sided", "Shadows Only"], object.cast_shadows);
    form.toggle("receive_shadows", "Receive Shadows", object.receive_shadows);
    vec![transform, form.section("Mesh Renderer")]
}

/// Without the noise of a trip through a matrix or quaternion.
pub fn rounded(value: Vec3) -> Vec3 {
    (value * 1e3).round() / 1e3 + 0.0
}

impl<'a> Form<'a> {
    fn new(owner: &'a Owner) -> Self {
        Self { owner, fields: Vec::new() }
    }

    /// Takes the fields so far.
    fn section(&mut self, title: &str) -> Section {
        Section { title: title.into(), fields: std::mem::take(&mut self.fields) }
    }

    fn add(&mut self, path: &str, label: &str, control: Control, numbers: &[f32]) {
        self.fields.push(Field::new(self.owner, path, label, control, Setting::floats(numbers)));
    }

    fn pose(&mut self, position: Vec3, rotation: Quat) {
        self.add("position", "Position", Control::any_numbers(0.02), &position.to_array());
        self.add("rotation", "Rotation", Control::any_numbers(0.5), &rounded(euler_angles(rotation)).to_array());
    }

    fn slider(&mut self, path: &str, label: &str, [min, max]: [f64; 2], value: f32) {
        self.add(path, label, Control::slider(min, max), &[value]);
    }

    fn positive(&mut self, path: &str, label: &str, value: f32) {
        self.add(path, label, Control::Numbers { range: 0.001..=f32::MAX.into(), step: 0.02, whole: false }, &[value]);
    }

    fn color(&mut self, path: &str, label: &str, color: Color) {
        self.add(path, label, Control::Color, &color.truncate().to_array());
    }

    fn toggle(&mut self, path: &str, label: &str, on: bool) {
        self.fields.push(Field::new(self.owner, path, label, Control::Toggle, Setting::Switch(on)));
    }

    /// The scene file's words are the names in lower case, with hyphens.
    fn choice(&mut self, path: &str, label: &str, names: &[&str], value: impl Serialize) {
        let choices = names.iter().map(|&name| (name.into(), Setting::Word(name.to_lowercase().replace(' ', "-"))));
        let control = Control::Choice(choices.collect());
        self.fields.push(Field::new(self.owner, path, label, control, Setting::choice(value)));
    }
}
