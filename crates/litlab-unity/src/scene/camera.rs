//! Cameras, and which of them fills the Game view.

use glam::Vec4;
use litlab_scene::{Camera, Projection, Scene};

use super::hierarchy::{Hierarchy, Node};
use crate::import::Importer;
use crate::project::Settings;
use crate::serialized::{Script, Value, class};

pub const CLEARS_TO_SKYBOX: usize = 1;
const CLEARS_TO_COLOR: usize = 2;

/// Returns the one that draws, if the scene has any. Under URP, where much follows from it, that is the `wanted` one.
pub fn apply<'h, 'a>(
    scene: &mut Scene,
    importer: &mut Importer,
    hierarchy: &'h Hierarchy<'a>,
    wanted: Option<&str>,
) -> Option<&'h Node<'a>> {
    let (settings, is_urp) = (importer.settings(), importer.is_urp());
    // An overlay camera draws only as a part of another's stack.
    let is_on_screen = |node: &Node, fields: &Value| has_no_target(fields) && !(is_urp && is_overlay(node));
    let mut cameras: Vec<_> = hierarchy.live(class::CAMERA).collect();
    // Cameras draw in order of depth, so the last that clears the whole screen covers those before it.
    let rank = |(node, fields): &(&Node, &Value)| {
        let is_main = node.fields["m_TagString"].text() == "MainCamera";
        let covers = is_on_screen(node, fields) && fills_screen(fields) && (is_urp || clears(fields));
        (is_on_screen(node, fields), covers, if covers { depth(fields) } else { -depth(fields) }, is_main)
    };
    cameras.sort_by(|a, b| {
        let (a, b) = (rank(a), rank(b));
        (b.0, b.1).cmp(&(a.0, a.1)).then(b.2.total_cmp(&a.2)).then(b.3.cmp(&a.3))
    });
    let chosen = cameras.iter().position(|(node, _)| is_urp && Some(node.name()) == wanted).unwrap_or(0);
    cameras.get_mut(..=chosen)?.rotate_right(1);
    let (&(node, fields), others) = cameras.split_first()?;
    let stack = node.script(Script::CameraData).filter(|_| is_urp).map_or(&[][..], |data| data["m_Cameras"].list());
    let is_stacked =
        |other: &Node| other.components.iter().any(|it| stack.iter().any(|entry| entry.local_id() == Some(it.id)));
    for (other, its) in others {
        if is_stacked(other) {
            importer.skipped.add("draw the overlay cameras of a stack", other.name());
        } else if chosen == 0 && is_on_screen(other, its) && depth(its) > depth(fields) {
            importer.skipped.add("draw one camera over another", other.name());
        }
    }
    let is_deferred = !is_urp
        && fields["m_RenderingPath"].int().filter(|path| *path >= 0).map_or(settings.is_deferred, |path| path >= 2);
    let lacks = [
        (is_deferred, "have a deferred path, and draws forward"),
        (!fills_screen(fields), "keep a camera to its viewport"),
        (fields["m_LensShift"].vec4_or(Vec4::ZERO) != Vec4::ZERO, "shift lenses"),
    ];
    importer.skipped.add_if(lacks, node.name());
    if is_deferred || !allows_msaa(node) {
        scene.msaa = 1;
    }
    let own_sky = node.component(class::SKYBOX).filter(|sky| sky["m_Enabled"].flag_or(true));
    if let Some(material) =
        own_sky.and_then(|sky| importer.optional_material(&sky["m_CustomSkybox"], "a skybox", hierarchy.user(node)))
    {
        scene.skybox = Some(material);
    }
    scene.camera = camera(node, fields, settings);
    scene.other_cameras = others.iter().map(|(node, fields)| camera(node, fields, settings)).collect();
    Some(node)
}

pub fn allows_msaa(node: &Node) -> bool {
    node.component(class::CAMERA).is_none_or(|fields| fields["m_AllowMSAA"].flag_or(true))
}

fn is_overlay(node: &Node) -> bool {
    node.script(Script::CameraData).is_some_and(|data| data["m_CameraType"].flag_or(false))
}

fn depth(fields: &Value) -> f32 {
    fields["m_Depth"].float_or(0.0)
}

fn has_no_target(fields: &Value) -> bool {
    fields["m_TargetTexture"].reference().is_none() && fields["m_TargetDisplay"].count() == 0
}

fn fills_screen(fields: &Value) -> bool {
    let viewport = &fields["m_NormalizedViewPortRect"];
    let covers = |start: &str, size: &str| viewport[start].float_or(0.0) <= 0.0 && viewport[size].float_or(1.0) >= 1.0;
    covers("x", "width") && covers("y", "height")
}

fn clears(fields: &Value) -> bool {
    matches!(fields["m_ClearFlags"].count(), CLEARS_TO_SKYBOX | CLEARS_TO_COLOR)
}

pub fn culling_mask(fields: &Value) -> u32 {
    fields["m_CullingMask"].mask_or(u32::MAX)
}

fn camera(node: &Node, fields: &Value, settings: &Settings) -> Camera {
    let stock = Camera::default();
    let projection = if fields["orthographic"].flag_or(false) {
        Projection::Orthographic { size: fields["orthographic size"].float_or(5.0) }
    } else {
        Projection::Perspective { fov: fields["field of view"].float_or(60.0) }
    };
    let loses_hdr_to_msaa = settings.is_older_than([5, 6]) && settings.msaa > 1;
    Camera {
        name: node.name().to_owned(),
        position: node.position(),
        rotation: node.rotation,
        projection,
        near: fields["near clip plane"].float_or(stock.near),
        far: fields["far clip plane"].float_or(stock.far),
        background: if clears(fields) { fields["m_BackGroundColor"].color_or(stock.background) } else { Vec4::ZERO },
        draws_skybox: fields["m_ClearFlags"].count() == CLEARS_TO_SKYBOX,
        hdr: fields["m_HDR"].flag_or(false) && !loses_hdr_to_msaa,
        culling_mask: culling_mask(fields),
        ..stock
    }
}
