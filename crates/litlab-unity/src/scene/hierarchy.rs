//! The tree of game objects, with each one's place in the world.

use std::path::Path;

use glam::{BVec3, Mat4, Quat, Vec3, Vec4};
use litlab_scene::{Result, invalid_asset};
use rustc_hash::FxHashMap;

use crate::import::User;
use crate::limits::{MAX_HIERARCHY_DEPTH, check};
use crate::serialized::{FileId, Object, Script, Value, class};

pub struct Hierarchy<'a> {
    /// Depth first, as the Hierarchy window lists them.
    nodes: Vec<Node<'a>>,
    by_transform: FxHashMap<FileId, usize>,
    pub file: &'a Path,
}

pub struct Node<'a> {
    /// Those of the game object.
    pub fields: &'a Value,
    pub components: Vec<&'a Object>,
    pub to_world: Mat4,
    pub rotation: Quat,
    pub mirrored_axes: BVec3,
    /// Whether it and all its parents are switched on.
    is_active: bool,
    parent: Option<usize>,
    depth: usize,
}

impl<'a> Hierarchy<'a> {
    /// What hangs from a missing object is left out: that object was removed, or its prefab has been reported.
    pub fn new(objects: &'a [Object], file: &'a Path) -> Result<Self> {
        let mut game_objects: FxHashMap<FileId, &Value> = FxHashMap::default();
        let mut components: FxHashMap<FileId, Vec<&Object>> = FxHashMap::default();
        let mut children: FxHashMap<Option<FileId>, Vec<&Object>> = FxHashMap::default();
        for object in objects {
            if object.class == class::GAME_OBJECT {
                game_objects.insert(object.id, &object.fields);
            } else if let Some(holder) = object.fields["m_GameObject"].local_id() {
                components.entry(holder).or_default().push(object);
            }
            if matches!(object.class, class::TRANSFORM | class::RECT_TRANSFORM) {
                children.entry(object.fields["m_Father"].reference().map(|father| father.id)).or_default().push(object);
            }
        }
        check_for_loops(&children)?;
        let mut take_children = |father: Option<FileId>, parent: Option<usize>| {
            let mut found = children.remove(&father).unwrap_or_default();
            found.sort_by_key(|transform| transform.fields["m_RootOrder"].count());
            found.into_iter().rev().map(move |transform| (transform, parent))
        };
        let mut hierarchy = Self { nodes: Vec::new(), by_transform: FxHashMap::default(), file };
        let mut pending: Vec<_> = take_children(None, None).collect();
        while let Some((transform, parent)) = pending.pop() {
            let holder = transform.fields["m_GameObject"].local_id().unwrap_or_default();
            let Some(fields) = game_objects.remove(&holder) else { continue };
            let node = hierarchy.place(fields, components.remove(&holder).unwrap_or_default(), transform, parent);
            check!(node.depth, "levels of hierarchy", MAX_HIERARCHY_DEPTH)?;
            pending.extend(take_children(Some(transform.id), Some(hierarchy.nodes.len())));
            hierarchy.by_transform.insert(transform.id, hierarchy.nodes.len());
            hierarchy.nodes.push(node);
        }
        Ok(hierarchy)
    }

    fn place(
        &self,
        fields: &'a Value,
        components: Vec<&'a Object>,
        transform: &Object,
        parent: Option<usize>,
    ) -> Node<'a> {
        let local = &transform.fields;
        let position = local["m_LocalPosition"].vec3_or(Vec3::ZERO);
        let position = local["m_AnchoredPosition"].vec2_or(position.truncate()).extend(position.z);
        let rotation = Quat::from_vec4(local["m_LocalRotation"].vec4_or(Vec4::W).normalize_or(Vec4::W));
        let scale = local["m_LocalScale"].vec3_or(Vec3::ONE);
        let mut node = Node {
            fields,
            components,
            to_world: Mat4::from_scale_rotation_translation(scale, rotation, position),
            rotation,
            mirrored_axes: scale.cmplt(Vec3::ZERO),
            is_active: fields["m_IsActive"].flag_or(true),
            parent,
            depth: 1,
        };
        if let Some(parent) = parent.map(|parent| &self.nodes[parent]) {
            node.to_world = parent.to_world * node.to_world;
            node.rotation = (parent.rotation * mirrored(rotation, parent.mirrored_axes)).normalize();
            node.mirrored_axes ^= parent.mirrored_axes;
            node.is_active &= parent.is_active;
            node.depth += parent.depth;
        }
        node
    }

    /// The components that are switched on, on game objects that are.
    pub fn live_components(&self) -> impl Iterator<Item = (&Node<'a>, &'a Object)> {
        let active = self.nodes.iter().filter(|node| node.is_active);
        let components = active.flat_map(|node| node.components.iter().map(move |component| (node, *component)));
        components.filter(|(_, component)| component.fields["m_Enabled"].flag_or(true))
    }

    pub fn live_of_class(&self, class: i32) -> impl Iterator<Item = (&Node<'a>, &'a Object)> {
        self.live_components().filter(move |(_, component)| component.class == class)
    }

    /// The same, with only their fields.
    pub fn live(&self, class: i32) -> impl Iterator<Item = (&Node<'a>, &'a Value)> {
        self.live_of_class(class).map(|(node, component)| (node, &component.fields))
    }

    /// The game object of the transform that a field refers to.
    pub fn node_at(&self, transform: &Value) -> Option<&Node<'a>> {
        self.by_transform.get(&transform.local_id()?).map(|&at| &self.nodes[at])
    }

    /// Nearest first.
    pub fn parent_names(&self, node: &Node) -> Vec<String> {
        let parents = std::iter::successors(node.parent, |&at| self.nodes[at].parent);
        parents.map(|at| self.nodes[at].name().to_owned()).collect()
    }

    pub fn user(&self, node: &Node<'a>) -> User<'a> {
        User { name: node.name(), file: self.file }
    }
}

impl<'a> Node<'a> {
    pub fn name(&self) -> &'a str {
        self.fields["m_Name"].text()
    }

    pub fn position(&self) -> Vec3 {
        self.to_world.w_axis.truncate()
    }

    /// `flag` is a bit of `m_StaticEditorFlags`.
    pub fn has_static_flag(&self, flag: i64) -> bool {
        self.fields["m_StaticEditorFlags"].int().is_some_and(|flags| flags & flag != 0)
    }

    pub fn layer(&self) -> u8 {
        self.fields["m_Layer"].count().min(31) as u8
    }

    pub fn script(&self, script: Script) -> Option<&'a Value> {
        self.components.iter().map(|component| &component.fields).find(|fields| Script::of(fields) == Some(script))
    }

    pub fn component(&self, class: i32) -> Option<&'a Value> {
        self.components.iter().find(|component| component.class == class).map(|component| &component.fields)
    }
}

/// The same turn, seen in a parent that is mirrored.
fn mirrored(rotation: Quat, axes: BVec3) -> Quat {
    let signs = Vec3::select(axes, Vec3::NEG_ONE, Vec3::ONE);
    Quat::from_vec4((rotation.xyz() * signs * signs.element_product()).extend(rotation.w))
}

fn check_for_loops(children: &FxHashMap<Option<FileId>, Vec<&Object>>) -> Result<()> {
    let links = children.iter().flat_map(|(father, own)| own.iter().filter_map(|child| Some((child.id, (*father)?))));
    let fathers: FxHashMap<FileId, FileId> = links.collect();
    let is_endless = |start: &FileId| {
        let above = std::iter::successors(fathers.get(start), |id| fathers.get(id));
        above.take(MAX_HIERARCHY_DEPTH as usize).any(|id| id == start)
    };
    if fathers.keys().any(is_endless) {
        Err(invalid_asset("it is damaged: an object is its own parent"))
    } else {
        Ok(())
    }
}
