//! Draws the cookies of the additional lights into one atlas.

use std::sync::Arc;

use glam::{Vec2, Vec4};
use litlab_frame::{Dimension, EngineError, Rect, Target, TargetFormat};
use litlab_scene::{Texture, Value};

use super::copies::COPY_SHADER;
use crate::binding::inputs::LightList;
use crate::plan::Purpose;
use crate::record::{Recorder, cleared};
use crate::stock::CLAMPED;
use crate::urp::blit::{self, Blit};
use crate::urp::light_values::cookie_format;
use crate::urp::table::COOKIE_ATLAS;
use crate::view::Viewpoint;
use crate::workshop::Workshop;

/// That of a new pipeline asset.
const LARGEST_ATLAS: u32 = 2048;

pub struct CookieStage {
    size: u32,
    tiles: Vec<(Blit, Rect)>,
}

impl CookieStage {
    /// Tells `lights` where each cookie lies. Lights with the same cookie share its tile.
    pub fn request(shop: &mut Workshop, lights: &mut LightList) -> Self {
        let mut cookies: Vec<(&Texture, Vec<u32>)> = Vec::new();
        for (light, cookie) in
            lights.additional.iter().filter_map(|&light| Some((light, shop.world.lamp(light).cookie?)))
        {
            match cookies.iter_mut().find(|(known, _)| Arc::ptr_eq(&known.data, &cookie.data)) {
                Some((_, users)) => users.push(light),
                None => cookies.push((cookie, vec![light])),
            }
        }
        let columns = (cookies.len().max(1) as u32 - 1).isqrt() + 1;
        let largest = cookies.iter().flat_map(|(cookie, _)| unfolded_size(cookie)).max();
        let cell = largest.unwrap_or(1).min(LARGEST_ATLAS / columns);
        let size = cell * columns;
        let tiles = (0..).zip(cookies).map(|(place, (cookie, users))| {
            let [width, height] = unfolded_size(cookie).map(|side| side.min(cell));
            let tile = Rect { x: place % columns * cell, y: place / columns * cell, width, height };
            // From the centre of its first texel to that of its last, so that no neighbour is read.
            let [corner, extent] = [[tile.x, tile.y], [width, height]].map(|[x, y]| Vec2::new(x as f32, y as f32));
            let rect = Vec4::from((extent - 1.0, corner + 0.5)) / size as f32;
            lights.cookies.extend(users.into_iter().map(|light| (light, rect)));
            (request_tile(shop, cookie), tile)
        });
        Self { size, tiles: tiles.collect() }
    }

    pub fn record(&self, shop: &Workshop, recorder: &mut Recorder) -> Result<(), EngineError> {
        if self.tiles.is_empty() {
            return Ok(());
        }
        let (name, size, format) = (COOKIE_ATLAS.into(), [self.size; 2], TargetFormat::Rgba16Float);
        let atlas = recorder.add_target(Target { name, size, format, samples: 1, cube: false });
        recorder.begin_pass(cleared(atlas, 0, [0.0; 4]), None);
        for (blit, viewport) in &self.tiles {
            recorder.look_from(Viewpoint { viewport: *viewport, ..Viewpoint::filling(size, shop.world.view) });
            blit.draw(shop, recorder, Purpose::CookieAtlas)?;
        }
        recorder.publish(COOKIE_ATLAS, atlas, CLAMPED);
        Ok(())
    }
}

/// A cube becomes an octahedral map, with about as many texels as its six faces.
fn unfolded_size(cookie: &Texture) -> [u32; 2] {
    let [width, height, _] = cookie.data.size;
    if cookie.data.dimension == Dimension::Cube { [width * 5 / 2; 2] } else { [width, height] }
}

fn request_tile(shop: &mut Workshop, cookie: &Texture) -> Blit {
    let (slot, pass) =
        if cookie.data.dimension == Dimension::Cube { ("_Cube", "CubeCookie") } else { ("_Flat", "Cookie") };
    let mut material = blit::material(COPY_SHADER, &[("_Format", &[cookie_format(cookie)])]);
    material.properties.insert(slot.into(), Value::texture(Some(cookie.clone())));
    Blit::request(shop, material, pass)
}
