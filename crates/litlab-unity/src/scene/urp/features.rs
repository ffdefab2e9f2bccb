//! A renderer's features.

use glam::Vec3;
use litlab_frame::{Compare, StencilOp};
use litlab_scene::{AmbientOcclusion, CameraOverride, Event, Feature, FullScreenPass, RenderObjects};
use litlab_scene::{Replacement, ShaderRef, StencilOverride};

use super::asset::Renderer;
use super::choice;
use crate::import::{Importer, User};
use crate::serialized::{Script, Value};

/// No objects are drawn before the prepasses.
const FIRST_EVENT: i64 = 150;
/// Bits of a full-screen pass's `requirements`.
const DEPTH: i64 = 1;
const NORMALS: i64 = 2;
const COLOR: i64 = 4;
const MOTION: i64 = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Materials {
    Load,
    /// Leaves out what needs one.
    Skip,
}

pub fn read(importer: &mut Importer, renderer: &Renderer, materials: Materials) -> Vec<Feature> {
    let mut features = Vec::new();
    for entry in renderer.0.fields()["m_RendererFeatures"].list() {
        let Some(object) = importer.script_object(entry, "a feature", renderer.0.user()) else { continue };
        let (fields, user) = (object.fields(), object.user());
        if !fields["m_Active"].flag_or(true) {
            continue;
        }
        match Script::of(fields) {
            Some(Script::RenderObjects) => {
                let settings = &fields["settings"];
                let replacement = (materials == Materials::Load).then(|| replacement(importer, settings, user));
                let feature = RenderObjects { replacement: replacement.flatten(), ..render_objects(settings, user) };
                let camera = &settings["cameraSettings"];
                if feature.camera.is_some() && !camera["restoreCamera"].flag_or(true) {
                    importer.skipped.add("keep a feature's camera for what is drawn after it", user.name);
                }
                features.push(Feature::RenderObjects(feature));
            }
            Some(Script::FullScreenPass) if materials == Materials::Skip => {}
            Some(Script::FullScreenPass) => {
                features.extend(full_screen(importer, fields, user).map(Feature::FullScreen))
            }
            // A renderer takes only one.
            Some(Script::Occlusion) if features.iter().any(|other| matches!(other, Feature::Occlusion(_))) => {}
            Some(Script::Occlusion) => {
                let is_first_form = importer.settings().is_older_than([2022, 2]);
                features.extend(occlusion(&fields["m_Settings"], is_first_form).map(Feature::Occlusion));
            }
            _ => importer.skipped.add("run the renderer feature", user.name),
        }
    }
    features
}

fn event(number: &Value, default: Event) -> Event {
    number.int().map_or(default, |number| Event(number.clamp(FIRST_EVENT, Event::LAST.0.into()) as i32))
}

fn render_objects(settings: &Value, user: User) -> RenderObjects {
    let (filter, stock) = (&settings["filterSettings"], RenderObjects::default());
    let (stencil, camera) = (&settings["stencilSettings"], &settings["cameraSettings"]);
    let (test, write) = RenderObjects::USUAL_DEPTH;
    RenderObjects {
        name: user.name.to_owned(),
        event: event(&settings["Event"], stock.event),
        transparent: filter["RenderQueueType"].flag_or(false),
        layers: filter["LayerMask"].mask_or(0),
        light_modes: filter["PassNames"].list().iter().map(|name| name.text().to_owned()).collect(),
        replacement: None,
        depth: settings["overrideDepthState"].flag_or(false).then(|| {
            (compare(&settings["depthCompareFunction"]).unwrap_or(test), settings["enableWrite"].flag_or(write))
        }),
        stencil: stencil["overrideStencilState"].flag_or(false).then(|| StencilOverride {
            reference: stencil["stencilReference"].count() as u8,
            compare: compare(&stencil["stencilCompareFunction"]).unwrap_or(Compare::Always),
            pass: stencil_op(&stencil["passOperation"]),
            fail: stencil_op(&stencil["failOperation"]),
            depth_fail: stencil_op(&stencil["zFailOperation"]),
        }),
        camera: camera["overrideCamera"].flag_or(false).then(|| CameraOverride {
            fov: camera["cameraFieldOfView"].float_or(CameraOverride::default().fov).clamp(1.0, 179.0),
            offset: Some(camera["offset"].vec3_or(Vec3::ZERO)).filter(|it| it.is_finite()).unwrap_or_default(),
        }),
    }
}

fn replacement(importer: &mut Importer, settings: &Value, user: User) -> Option<Replacement> {
    let (material, shader) = (&settings["overrideMaterial"], &settings["overrideShader"]);
    match settings["overrideMode"].int().unwrap_or(1) {
        1 => {
            let material = importer.optional_material(material, "a material", user)?;
            Some(Replacement::Material(material, settings["overrideMaterialPassIndex"].count()))
        }
        2 if !shader.is_null() => {
            Some(Replacement::Shader(importer.shader(shader, user), settings["overrideShaderPassIndex"].count()))
        }
        _ => None,
    }
}

/// From Unity's `CompareFunction`, whose first value switches the test off.
fn compare(number: &Value) -> Option<Compare> {
    use Compare::*;
    choice(number, [Always, Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always])
}

fn stencil_op(number: &Value) -> StencilOp {
    use StencilOp::*;
    choice(number, [Keep, Zero, Replace, IncrementSaturate, DecrementSaturate, Invert, IncrementWrap, DecrementWrap])
        .unwrap_or(Keep)
}

/// Without a material it does nothing. One whose shader has been reported would cover the picture with magenta.
fn full_screen(importer: &mut Importer, fields: &Value, user: User) -> Option<FullScreenPass> {
    let material = importer.optional_material(&fields["passMaterial"], "a material", user)?;
    let stock = FullScreenPass::new(Some(material).filter(|material| material.shader != ShaderRef::Missing)?);
    // At first, asking for the colour was the way to fetch it.
    let is_first_form = fields["fetchColorBuffer"].is_null() && !fields["requirements"].is_null();
    let needs = |bit: i64| fields["requirements"].int().unwrap_or(0) & bit != 0;
    if needs(MOTION) {
        importer.skipped.add("draw the motion vectors for", user.name);
    }
    Some(FullScreenPass {
        name: user.name.to_owned(),
        event: event(&fields["injectionPoint"], stock.event),
        pass: fields["passIndex"].count(),
        fetches_color: if is_first_form { needs(COLOR) } else { fields["fetchColorBuffer"].flag_or(true) },
        binds_depth: fields["bindDepthStencilAttachment"].flag_or(false),
        needs_depth: needs(DEPTH),
        needs_normals: needs(NORMALS),
        needs_opaque: needs(COLOR) && !is_first_form,
        ..stock
    })
}

/// Its first form, before URP 14, counts its samples and has neither blue noise nor a falloff.
fn occlusion(settings: &Value, is_first_form: bool) -> Option<AmbientOcclusion> {
    const ENDLESS: f32 = 1e9;
    let stock = AmbientOcclusion::default();
    let counted = settings["SampleCount"].int().filter(|count| *count > 0);
    let occlusion = AmbientOcclusion {
        intensity: settings["Intensity"].float_or(stock.intensity),
        radius: settings["Radius"].float_or(stock.radius),
        direct_strength: settings["DirectLightingStrength"].float_or(stock.direct_strength).clamp(0.0, 1.0),
        falloff: if is_first_form { ENDLESS } else { settings["Falloff"].float_or(stock.falloff) },
        samples: match counted {
            _ if is_first_form => counted.unwrap_or(4).min(AmbientOcclusion::MAX_SAMPLES.into()) as u32,
            Some(12..) => 12,
            Some(9..) => 8,
            Some(_) => 4,
            None => choice(&settings["Samples"], [12, 8, 4]).unwrap_or(stock.samples),
        },
        from_normals: settings["Source"].flag_or(true),
        after_opaque: settings["AfterOpaque"].flag_or(false),
        half_size: settings["Downsample"].flag_or(false),
        blue_noise: !is_first_form && counted.is_none() && settings["AOMethod"].count() == 0,
    };
    [occlusion.intensity, occlusion.radius, occlusion.falloff].iter().all(|it| *it > 0.0).then_some(occlusion)
}
