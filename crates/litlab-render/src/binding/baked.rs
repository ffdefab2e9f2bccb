//! The values of the built-ins that bring lightmaps and reflection probes.

use glam::{Vec3, Vec4};
use litlab_frame::TextureBinding;
use litlab_scene::{BakedLight, Bounds, Lightmap, LightmapEncoding, ReflectionProbe, Texture};

use crate::binding::inputs::{FrameInputs, LightInputs, ObjectInputs};
use crate::binding::rows::Rows;
use crate::color::factor_in;
use crate::lights::mask_channel;
use crate::stock::bind;

pub fn lightmap(inputs: &ObjectInputs, which: fn(&Lightmap) -> Option<&Texture>) -> Option<TextureBinding> {
    let scene = inputs.light.frame.world.scene;
    Some(bind(which(scene.baked.lightmap(inputs.object()?.baked_light)?)?, scene.color_space))
}

pub fn lightmap_placement(inputs: &ObjectInputs) -> Rows {
    match inputs.object().map(|object| object.baked_light) {
        Some(BakedLight::Lightmap { tiling, offset, .. }) => Vec4::new(tiling.x, tiling.y, offset.x, offset.y),
        _ => Vec4::new(1.0, 1.0, 0.0, 0.0),
    }
    .into()
}

pub fn lightmap_decoding(inputs: &FrameInputs) -> Rows {
    let (encoding, linear) = (inputs.world.scene.baked.encoding, inputs.world.mode.linear);
    let is_rgbm = encoding == LightmapEncoding::Rgbm;
    let exponent = if is_rgbm { LightmapEncoding::exponent(linear) } else { 1.0 };
    Vec4::new(encoding.range(linear), exponent, 0.0, is_rgbm.into()).into()
}

pub fn mask_selector(inputs: &LightInputs) -> Rows {
    let channel = inputs.lamp().and_then(|lamp| mask_channel(lamp.light, inputs.frame.world.scene));
    Vec4::AXES[usize::from(channel.unwrap_or(0))].into()
}

/// One of the two things that a draw reflects: a probe, or else the sky.
pub struct Reflected<'a> {
    frame: &'a FrameInputs<'a>,
    /// With its index, and the bounds of the object.
    probe: Option<(usize, &'a ReflectionProbe, Bounds)>,
    weight: f32,
}

impl<'a> Reflected<'a> {
    pub fn sky(frame: &'a FrameInputs<'a>) -> Self {
        Self { frame, probe: None, weight: 1.0 }
    }

    /// `slot` is 0 or 1.
    pub fn by(inputs: &ObjectInputs<'a>, slot: usize) -> Self {
        let frame = inputs.light.frame;
        let choice = frame.environment.probes.choice(inputs.shape.object);
        let probe = choice.probes[slot].map(|index| index as usize);
        let probe = probe.map(|at| (at, &frame.world.scene.reflection_probes[at], inputs.shape.placement.bounds));
        // Shaders take the blend from the first alone.
        Self { frame, probe, weight: if slot == 0 { choice.weight } else { 1.0 } }
    }

    pub fn cubemap(&self) -> Option<TextureBinding> {
        let environment = &self.frame.environment;
        self.probe.map_or(&environment.reflection, |(index, ..)| &environment.probes.cubemaps[index]).clone()
    }

    pub fn decoding(&self) -> Rows {
        let scene = self.frame.world.scene;
        let intensity = self.probe.map_or(scene.reflection.intensity, |(_, probe, _)| probe.intensity);
        Vec4::new(factor_in(scene.color_space, intensity), 1.0, 0.0, 0.0).into()
    }

    pub fn box_min(&self) -> Rows {
        self.corners()[0].extend(self.weight).into()
    }

    pub fn box_max(&self) -> Rows {
        self.corners()[1].extend(1.0).into()
    }

    pub fn position(&self) -> Rows {
        self.probe.map(|(_, probe, _)| probe.position.extend(probe.box_projection.into())).into()
    }

    /// The sky's box is endless. A probe's grows to hold the object, since box projection only works from within.
    fn corners(&self) -> [Vec3; 2] {
        self.probe.map_or([Vec3::NEG_INFINITY, Vec3::INFINITY], |(_, probe, object)| {
            let own = probe.bounds();
            [
                (own.center - own.extents).min(object.center - object.extents),
                (own.center + own.extents).max(object.center + object.extents),
            ]
        })
    }
}
