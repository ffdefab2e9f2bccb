//! The Lighting window: sky, ambient light, reflections and fog.

use glam::{Vec3, Vec4};
use litlab_scene::{Ambient, AmbientMode, Fog, FogMode, Scene};

use super::bake::data_reference;
use crate::import::{Importer, User};
use crate::serialized::Value;

/// From a scene's `RenderSettings` and `LightmapSettings`, and the fields of its lighting data.
pub fn apply(scene: &mut Scene, importer: &mut Importer, render: &Value, lightmaps: &Value, baked: &Value, user: User) {
    let data = data_reference(lightmaps);
    scene.baked.shadow_color = render["m_SubtractiveShadowColor"].color_or(scene.baked.shadow_color);
    scene.skybox = importer.optional_material(&render["m_SkyboxMaterial"], "a skybox", user);
    scene.ambient = ambient(render, baked);
    scene.fog = render["m_Fog"].flag_or(false).then(|| fog(render));
    scene.reflection.intensity = render["m_ReflectionIntensity"].float_or(1.0);
    if render["m_DefaultReflectionMode"].flag_or(false) {
        scene.reflection.cubemap = importer.texture(&render["m_CustomReflection"], user);
        if scene.reflection.cubemap.is_none() {
            scene.reflection.intensity = 0.0;
        }
    }
    if data.is_null() && importer.settings().is_older_than([2021, 1]) && sky_was_never_baked(render, lightmaps) {
        if scene.ambient.mode == AmbientMode::Skybox {
            scene.ambient.mode = AmbientMode::Flat;
        }
        if scene.reflection.cubemap.is_none() {
            scene.reflection.intensity = 0.0;
        }
    }
}

/// Older versions take light from the sky only in a bake, whose average colour they save with the scene.
fn sky_was_never_baked(render: &Value, lightmaps: &Value) -> bool {
    let bakes_on_demand = lightmaps["m_GIWorkflowMode"].count() == 1;
    bakes_on_demand && render["m_IndirectSpecularColor"].color_or(Vec4::ONE).truncate() == Vec3::ZERO
}

fn ambient(render: &Value, baked: &Value) -> Ambient {
    let stock = Ambient::default();
    Ambient {
        mode: match render["m_AmbientMode"].int() {
            Some(0) => AmbientMode::Skybox,
            Some(1) => AmbientMode::Gradient,
            _ => AmbientMode::Flat,
        },
        sky: render["m_AmbientSkyColor"].or(&render["m_AmbientLight"]).color_or(stock.sky),
        equator: render["m_AmbientEquatorColor"].color_or(stock.equator),
        ground: render["m_AmbientGroundColor"].color_or(stock.ground),
        intensity: render["m_AmbientIntensity"].float_or(stock.intensity),
        baked_probe: probe(
            baked["m_BakedAmbientProbesInLinear"].list().first().unwrap_or(&baked["m_BakedAmbientProbeInLinear"]),
        ),
    }
}

/// Nine coefficients of red, then of green, then of blue.
fn probe(coefficients: &Value) -> Option<[Vec3; 9]> {
    let numbers: &[_; 27] = coefficients.fields().try_into().ok()?;
    Some(std::array::from_fn(|at| Vec3::from([0, 9, 18].map(|channel| numbers[channel + at].1.float_or(0.0)))))
}

fn fog(render: &Value) -> Fog {
    let stock = Fog::default();
    Fog {
        mode: match render["m_FogMode"].count() {
            1 => FogMode::Linear,
            2 => FogMode::Exp,
            _ => FogMode::Exp2,
        },
        color: render["m_FogColor"].color_or(stock.color),
        start: render["m_LinearFogStart"].float_or(stock.start),
        end: render["m_LinearFogEnd"].float_or(stock.end),
        density: render["m_FogDensity"].float_or(stock.density),
    }
}
