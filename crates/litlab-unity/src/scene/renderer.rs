//! Mesh and sprite renderers, and skinned ones in the pose that their bones were saved in.

use std::sync::Arc;

use glam::{BVec3, Mat4};
use litlab_scene::limits::{MAX_MATERIALS, MeshBudget};
use litlab_scene::{BakedLight, Bone, CastShadows, Object, ProbeUsage, Skin};
use rustc_hash::{FxHashMap, FxHashSet};

use super::bake::Bake;
use super::hierarchy::{Hierarchy, Node};
use crate::import::Importer;
use crate::serialized::{FileId, Value, class};

/// A bit of `m_StaticEditorFlags`.
const SEEN_BY_BAKED_PROBES: i64 = 64;

pub fn objects(importer: &mut Importer, hierarchy: &Hierarchy, bake: &Bake, hidden: &FxHashSet<FileId>) -> Vec<Object> {
    let mut objects = Vec::new();
    // Each posed mesh is a copy.
    let mut posed_meshes = MeshBudget::default();
    for (node, renderer) in hierarchy.live_components().filter(|(_, renderer)| !hidden.contains(&renderer.id)) {
        let (fields, user) = (&renderer.fields, hierarchy.user(node));
        let holder = match renderer.class {
            class::MESH_RENDERER => node.component(class::MESH_FILTER),
            class::SKINNED_MESH_RENDERER => Some(fields),
            _ => None,
        };
        let drawn = if renderer.class == class::SPRITE_RENDERER {
            importer.sprite(fields, user)
        } else {
            let mesh = holder.and_then(|holder| importer.mesh(&holder["m_Mesh"], user));
            let slots = fields["m_Materials"].list().iter().take(MAX_MATERIALS as usize);
            mesh.map(|mesh| (mesh, slots.map(|slot| importer.material(slot, user)).collect()))
        };
        let Some((mesh, materials)) = drawn else { continue };
        let baked_light = bake.renderer(importer, node, renderer, &holder.unwrap_or(&Value::Null)["m_Mesh"], user);
        let mesh = if let BakedLight::Lightmap { .. } = baked_light { mesh.with_lightmap_uvs() } else { mesh };
        let mut object = Object {
            rendering_layers: if importer.is_urp() { fields["m_RenderingLayerMask"].mask_or(1) } else { 1 },
            name: node.name().to_owned(),
            parents: hierarchy.parent_names(node),
            mesh,
            transform: node.to_world,
            mirrored_axes: node.mirrored_axes,
            look_at: None,
            materials,
            layer: node.layer(),
            sorting: ["m_SortingLayer", "m_SortingOrder"].map(|name| fields[name].int().unwrap_or(0) as i16),
            cast_shadows: match fields["m_CastShadows"].int() {
                Some(0) => CastShadows::Off,
                Some(2) => CastShadows::TwoSided,
                Some(3) => CastShadows::ShadowsOnly,
                _ => CastShadows::On,
            },
            receive_shadows: fields["m_ReceiveShadows"].flag_or(true),
            baked_light,
            probe_usage: match fields["m_ReflectionProbeUsage"].int() {
                Some(0) => ProbeUsage::Off,
                Some(2) => ProbeUsage::BlendAndSkybox,
                Some(3) => ProbeUsage::Simple,
                _ => ProbeUsage::Blend,
            },
            probe_anchor: hierarchy.node_at(&fields["m_ProbeAnchor"]).map(Node::position),
            is_static: node.has_static_flag(SEEN_BY_BAKED_PROBES),
        };
        if fields["m_BlendShapeWeights"].list().iter().any(|weight| weight.float_or(0.0) != 0.0) {
            importer.skipped.add("apply blend shapes", node.name());
        }
        if !fields["m_Bones"].list().is_empty()
            && let Some(skin) = object.mesh.skin.clone()
        {
            match posed_meshes.spend(object.mesh.geometry.vertex_count(), object.mesh.geometry.indices.len() / 3) {
                Ok(()) => pose(&mut object, &skin, hierarchy, node, fields),
                Err(limit) => {
                    importer.warn(limit.in_file(hierarchy.file).with_help("All skinned meshes count together."));
                    break;
                }
            }
        }
        objects.push(object);
    }
    objects
}

/// Shaders see a skinned mesh in the space of its root bone, without that bone's scale.
fn pose(object: &mut Object, skin: &Skin, hierarchy: &Hierarchy, node: &Node, renderer: &Value) {
    let root = hierarchy.node_at(&renderer["m_RootBone"]).unwrap_or(node);
    object.transform = Mat4::from_rotation_translation(root.rotation, root.position());
    object.mirrored_axes = BVec3::FALSE;
    let to_object = object.transform.inverse();
    let bones: Vec<_> = renderer["m_Bones"].list().iter().map(|bone| hierarchy.node_at(bone)).collect();
    // Unity's order of a model's bones need not be the file's.
    let by_name: FxHashMap<&str, &Node> = bones.iter().flatten().map(|bone| (bone.name(), *bone)).collect();
    let matrix = |(at, Bone { name, bind_pose }): (usize, &Bone)| {
        let listed = bones.get(at).copied().flatten();
        let named = || by_name.get(name.as_str()).copied();
        let bone = listed.filter(|bone| bone.name() == name).or_else(named).or(listed);
        to_object * bone.map_or(node.to_world, |bone| bone.to_world * *bind_pose)
    };
    let matrices: Vec<Mat4> = skin.bones.iter().enumerate().map(matrix).collect();
    object.mesh = Arc::new(skin.pose(&object.mesh, &matrices));
}
