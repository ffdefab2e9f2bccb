//! The built-in uniforms that change from draw to draw, with the view, the light or the object.

use glam::{Mat4, Vec3, Vec4};
use litlab_scene::LightKind;

use super::{Inputs, Supplied, rows_of, texel_size};
use crate::lights::{Lamp, VERTEX_LIGHTS, VERTEX_LIT_LIGHTS};
use crate::sh::Probe;
use crate::shadows::Shadow;
use crate::{LightMode, Role, Source};

pub enum Builtin {
    View(fn(&Inputs) -> Mat4),
    ShadowBias,
    ReflectedColor,
    TexelSize(Supplied),
    /// Zero without a light.
    Light(fn(&Lamp, &Inputs) -> Vec4),
    WorldToLight,
    /// Zero without a shadow.
    Shadow(fn(&Shadow, &mut Vec<Vec4>)),
    Object(fn(&Inputs) -> Mat4),
    Handedness,
    /// One of the object's spherical harmonics, by colour channel.
    Probe(fn(&Probe, usize) -> Vec4, usize),
    /// A number for each of the four vertex lights of a base pass, and one for an unused lane.
    VertexLanes(fn(&Lamp) -> f32, f32),
    /// A row for each vertex light from the given one on, and one for an unused element.
    VertexRows(fn(&Lamp, f32, &Inputs) -> Vec4, usize, Vec4),
    VertexLightCount,
}

impl Builtin {
    /// The uniform of this name, if a pass with this light mode gets it.
    pub fn named(name: &str, mode: LightMode) -> Option<(Self, Source)> {
        if let Some(light) = Self::of_light(name) {
            let asks = matches!(mode, LightMode::ForwardBase | LightMode::ForwardAdd | LightMode::ShadowCaster);
            return Some((light, if asks { Source::Pipeline } else { Source::Leftover }));
        }
        let lesser_lights = match mode {
            LightMode::ForwardBase => Self::of_base_pass(name).or_else(|| Self::of_vertex_light_color(name)),
            LightMode::Vertex => Self::of_vertex_pass(name).or_else(|| Self::of_vertex_light_color(name)),
            _ => None,
        };
        let builtin = lesser_lights.or_else(|| Self::of_geometry(name)).or_else(|| Self::of_shadow(name))?;
        Some((builtin, Source::Pipeline))
    }

    fn of_geometry(name: &str) -> Option<Self> {
        Some(match name {
            "unity_MatrixVP" => Self::View(|inputs| inputs.viewpoint.view.world_to_clip),
            "unity_MatrixV" => Self::View(|inputs| inputs.viewpoint.view.world_to_view),
            "unity_MatrixInvV" => Self::View(|inputs| inputs.viewpoint.view.view_to_world),
            "glstate_matrix_projection" => Self::View(|inputs| inputs.viewpoint.view.projection),
            "unity_ObjectToWorld" => Self::Object(|inputs| inputs.placement.object_to_world),
            "unity_WorldToObject" => Self::Object(|inputs| inputs.placement.world_to_object),
            "glstate_matrix_transpose_modelview0" => Self::Object(|inputs| {
                (inputs.viewpoint.view.world_to_view * inputs.placement.object_to_world).transpose()
            }),
            "unity_WorldTransformParams" => Self::Handedness,
            "unity_IndirectSpecColor" => Self::ReflectedColor,
            _ => return None,
        })
    }

    fn of_light(name: &str) -> Option<Self> {
        Some(match name {
            "_WorldSpaceLightPos0" => Self::Light(|lamp, _| lamp.position()),
            "_LightColor0" => Self::Light(|lamp, inputs| lamp.color * inputs.lighting.weight),
            "_LightPositionRange" => Self::Light(|lamp, _| lamp.light.position.extend(1.0 / lamp.light.range)),
            "unity_WorldToLight" => Self::WorldToLight,
            _ => return None,
        })
    }

    fn of_shadow(name: &str) -> Option<Self> {
        Some(match name {
            "unity_LightShadowBias" => Self::ShadowBias,
            "_LightShadowData" => {
                Self::Light(|lamp, inputs| inputs.world.shadow_reach.shadow_data(lamp.light.shadows.strength))
            }
            "unity_WorldToShadow" => Self::Shadow(|it, rows| rows.extend(it.world_to_shadow.iter().flat_map(rows_of))),
            "unity_ShadowSplitSpheres" => Self::Shadow(|it, rows| rows.extend(it.spheres)),
            "unity_ShadowSplitSqRadii" => Self::Shadow(|it, rows| rows.push(it.spheres.map(|sphere| sphere.w).into())),
            "_LightSplitsNear" => Self::Shadow(|it, rows| rows.push(it.splits_near)),
            "_LightSplitsFar" => Self::Shadow(|it, rows| rows.push(it.splits_far)),
            "_LightProjectionParams" => Self::Shadow(|it, rows| rows.push(it.cube_projection)),
            "_ShadowOffsets" => Self::Shadow(|it, rows| rows.extend(it.tap_offsets())),
            _ => return None,
        })
    }

    fn of_base_pass(name: &str) -> Option<Self> {
        let channel = |prefix| ["r", "g", "b"].iter().position(|&channel| name.strip_prefix(prefix) == Some(channel));
        Some(match name {
            "unity_4LightPosX0" => Self::VertexLanes(|lamp| lamp.light.position.x, 0.0),
            "unity_4LightPosY0" => Self::VertexLanes(|lamp| lamp.light.position.y, 0.0),
            "unity_4LightPosZ0" => Self::VertexLanes(|lamp| lamp.light.position.z, 0.0),
            "unity_4LightAtten0" => Self::VertexLanes(|lamp| lamp.quadratic_falloff(), 1.0),
            "unity_SHC" => Self::Probe(|probe, _| probe.last_terms(), 0),
            _ => match channel("unity_SHA") {
                Some(channel) => Self::Probe(Probe::linear_terms, channel),
                None => Self::Probe(Probe::quadratic_terms, channel("unity_SHB")?),
            },
        })
    }

    fn of_vertex_pass(name: &str) -> Option<Self> {
        let position = |lamp: &Lamp, _, inputs: &Inputs| inputs.viewpoint.view.world_to_view * lamp.position();
        let direction = |lamp: &Lamp, _, inputs: &Inputs| match lamp.light.kind {
            LightKind::Spot => inputs.viewpoint.view.world_to_view * (-lamp.forward).extend(0.0),
            _ => Vec4::Z,
        };
        Some(match name {
            "unity_LightPosition" => Self::VertexRows(position, 0, Vec4::Z),
            "unity_SpotDirection" => Self::VertexRows(direction, 0, Vec4::Z),
            "unity_LightAtten" => {
                Self::VertexRows(|lamp, _, _| lamp.vertex_lit_attenuation(), 0, Vec4::new(-1.0, 1.0, 0.0, 0.0))
            }
            "unity_VertexLightParams" => Self::VertexLightCount,
            _ => return None,
        })
    }

    fn of_vertex_light_color(name: &str) -> Option<Self> {
        let first = match name.strip_prefix("unity_LightColor")? {
            "" => 0,
            digit => digit.parse().ok().filter(|&index| index < VERTEX_LIGHTS)?,
        };
        Some(Self::VertexRows(|lamp, share, _| lamp.color * share, first, Vec4::ZERO))
    }

    /// Whether two objects under the same view and light can get different values.
    pub fn depends_on_object(&self) -> bool {
        use Builtin::*;
        matches!(self, Object(_) | Handedness | Probe(..) | VertexLanes(..) | VertexRows(..) | VertexLightCount)
    }

    /// Appends the value's rows. Those that are left out are zero.
    pub fn rows(&self, inputs: &Inputs, rows: &mut Vec<Vec4>) {
        let mut vertex_lights = inputs.lights_with(Role::Vertex);
        match self {
            Self::View(matrix) | Self::Object(matrix) => rows.extend(rows_of(&matrix(inputs))),
            Self::ShadowBias => rows.push(inputs.viewpoint.shadow_bias.unwrap_or(Vec4::ZERO)),
            Self::ReflectedColor => rows.push(inputs.environment.reflected_color.extend(1.0)),
            Self::TexelSize(texture) => rows.extend(texture.binding(inputs).map(|it| texel_size(inputs.size_of(&it)))),
            Self::Light(vector) => rows.extend(inputs.lamp().map(|lamp| vector(lamp, inputs))),
            Self::WorldToLight => rows.extend(inputs.lamp().iter().flat_map(|lamp| rows_of(&lamp.world_to_light))),
            Self::Shadow(append) => inputs.lighting.shadow.into_iter().for_each(|shadow| append(shadow, rows)),
            Self::Handedness => rows.push(Vec3::ZERO.extend(if inputs.placement.mirrored { -1.0 } else { 1.0 })),
            Self::Probe(terms, channel) => rows.push(terms(inputs.probe(), *channel)),
            Self::VertexLanes(number, unused) => {
                rows.push(Vec4::ZERO.map(|_| vertex_lights.next().map_or(*unused, |(lamp, _)| number(lamp))));
            }
            Self::VertexRows(row, first, unused) => {
                rows.extend(vertex_lights.skip(*first).map(|(lamp, share)| row(lamp, share, inputs)));
                rows.resize(VERTEX_LIT_LIGHTS, *unused);
            }
            Self::VertexLightCount => rows.push(Vec4::new(vertex_lights.count() as f32, 0.0, 1.0, 0.0)),
        }
    }
}
