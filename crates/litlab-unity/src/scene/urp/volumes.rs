//! Volumes, and the values that they leave at a camera.

use glam::{Vec3, Vec4};

use super::asset::PipelineAsset;
use crate::import::{Importer, ScriptObject, User};
use crate::scene::hierarchy::{Hierarchy, Node};
use crate::serialized::{Object, Script, Value, class};

/// The active components of the profiles that reach a camera, with their weights, in the order of mixing.
pub struct Stack(Vec<(ScriptObject, f32)>);

/// Those of one kind.
pub struct Component<'a>(Vec<(&'a Value, f32)>);

impl Stack {
    /// `data` is what URP keeps beside the camera.
    pub fn at(
        camera: &Node,
        data: &Value,
        importer: &mut Importer,
        asset: &PipelineAsset,
        hierarchy: &Hierarchy,
    ) -> Self {
        let mut stack = Self(Vec::new());
        let settings = importer.settings();
        let user = User { name: "ProjectSettings", file: &settings.folder };
        if let Some(global) = importer.script_object(&settings.urp_globals, "URP's global settings", user) {
            stack.add(importer, default_profile(global.fields()), 1.0, global.user());
        }
        stack.add(importer, &asset.fields()["m_VolumeProfile"], 1.0, asset.user());
        // A default profile lists every component that the project has, used or not.
        stack.0.retain(|(component, _)| Script::of(component.fields()).is_some());

        let point = hierarchy.node_at(&data["m_VolumeTrigger"]).unwrap_or(camera).position();
        let layers = data["m_VolumeLayerMask"].mask_or(1);
        let mut volumes: Vec<_> = hierarchy.live(class::MONO_BEHAVIOUR).collect();
        volumes.retain(|(node, fields)| Script::of(fields) == Some(Script::Volume) && layers >> node.layer() & 1 == 1);
        let priority = |volume: &Value| volume["priority"].float_or(0.0);
        volumes.sort_by(|(_, a), (_, b)| priority(a).total_cmp(&priority(b)));
        for (node, volume) in volumes {
            let is_global = volume["m_IsGlobal"].or(&volume["isGlobal"]).flag_or(true);
            let reach = if is_global { 1.0 } else { reach(node, volume, point, importer) };
            let weight = reach * volume["weight"].float_or(1.0).clamp(0.0, 1.0);
            if weight > 0.0 {
                stack.add(importer, &volume["sharedProfile"], weight, hierarchy.user(node));
            }
        }
        stack
    }

    fn add(&mut self, importer: &mut Importer, profile: &Value, weight: f32, user: User) {
        let Some(profile) = importer.script_object(profile, "a volume profile", user) else { return };
        for entry in profile.fields()["components"].list() {
            let component = importer.script_object(entry, "a component", profile.user());
            self.0.extend(component.filter(|it| it.fields()["active"].flag_or(true)).map(|it| (it, weight)));
        }
    }

    pub fn of(&self, script: Script) -> Component<'_> {
        let all = self.0.iter().map(|(component, weight)| (component.fields(), *weight));
        Component(all.filter(|(fields, _)| Script::of(fields) == Some(script)).collect())
    }

    /// The names of the components that do not come with URP.
    pub fn custom(&self) -> impl Iterator<Item = &str> {
        let is_custom = |fields: &&Value| Script::of(fields).is_none() && !fields["m_Script"].is_null();
        self.0.iter().map(|(component, _)| component.fields()).filter(is_custom).map(|fields| fields["m_Name"].text())
    }
}

impl<'a> Component<'a> {
    fn overrides(&self, name: &str) -> impl Iterator<Item = (&'a Value, f32)> {
        let parameters = self.0.iter().map(move |&(fields, weight)| (&fields[name], weight));
        parameters.filter(|(it, _)| it["m_OverrideState"].flag_or(false)).map(|(it, weight)| (&it["m_Value"], weight))
    }

    pub fn number(&self, name: &str, default: f32) -> f32 {
        let mixed = self.mixed(name, Vec4::splat(default), |value, old| Vec4::splat(value.float_or(old.x)));
        mixed.x
    }

    pub fn vector(&self, name: &str, default: Vec4) -> Vec4 {
        self.mixed(name, default, Value::vec4_or)
    }

    pub fn color(&self, name: &str, default: Vec4) -> Vec4 {
        self.mixed(name, default, Value::color_or)
    }

    fn mixed(&self, name: &str, default: Vec4, read: impl Fn(&Value, Vec4) -> Vec4) -> Vec4 {
        let mix = |old: Vec4, (value, weight)| Some(old.lerp(read(value, old), weight)).filter(|it| it.is_finite());
        self.overrides(name).fold(default, |old, given| mix(old, given).unwrap_or(old))
    }

    /// Switches, modes and textures do not mix: the last one wins, whatever its weight.
    pub fn last(&self, name: &str) -> &'a Value {
        self.overrides(name).last().map_or(&Value::Null, |(value, _)| value)
    }
}

/// URP 16 has a field for it, and 17 an entry in a list of settings.
fn default_profile(global: &Value) -> &Value {
    let entries = global["references"]["RefIds"].list();
    let entry = entries.iter().find(|entry| entry["type"]["class"].text() == "URPDefaultVolumeProfileSettings");
    entry.map_or(&global["m_DefaultVolumeProfile"], |entry| &entry["data"]["m_VolumeProfile"])
}

/// How much of a local volume counts at a point: all within its colliders, and none past its blend distance.
fn reach(node: &Node, volume: &Value, point: Vec3, importer: &mut Importer) -> f32 {
    let colliders = || node.components.iter().filter(|component| component.fields["m_Enabled"].flag_or(true));
    if colliders().any(|collider| collider.class == class::MESH_COLLIDER) {
        importer.skipped.add("find the camera in the mesh collider of the volume", node.name());
    }
    let distance = colliders().filter_map(|collider| distance(node, collider, point)).fold(f32::INFINITY, f32::min);
    let blend = volume["blendDistance"].float_or(0.0).max(0.0);
    if distance <= 0.0 { 1.0 } else { (1.0 - (distance / blend).powi(2)).max(0.0) }
}

/// From a point to a collider; zero inside it.
fn distance(node: &Node, Object { class, fields, .. }: &Object, point: Vec3) -> Option<f32> {
    let axes = [node.to_world.x_axis, node.to_world.y_axis, node.to_world.z_axis];
    let scale = Vec3::from(axes.map(|axis| axis.truncate().length()));
    let center = node.to_world.transform_point3(fields["m_Center"].vec3_or(Vec3::ZERO));
    let offset = (node.rotation.inverse() * (point - center)).abs();
    let radius = fields["m_Radius"].float_or(0.5).abs();
    // Each shape is a box, which may be a line or a point, with a skin around it.
    let (half_size, skin) = match *class {
        class::BOX_COLLIDER => (fields["m_Size"].vec3_or(Vec3::ONE).abs() * scale / 2.0, 0.0),
        class::SPHERE_COLLIDER => (Vec3::ZERO, radius * scale.max_element()),
        class::CAPSULE_COLLIDER => {
            let along = Vec3::AXES[fields["m_Direction"].int().unwrap_or(1).clamp(0, 2) as usize];
            let skin = radius * (scale * (1.0 - along)).max_element();
            (along * (fields["m_Height"].float_or(2.0) * scale.dot(along) / 2.0 - skin).max(0.0), skin)
        }
        _ => return None,
    };
    Some(((offset - half_size).max(Vec3::ZERO).length() - skin).max(0.0))
}
