//! Cutting and projecting pictures into the faces or slices of a texture.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::pixels::{Picture, Texel};
use super::settings::{CubeLayout, PowerOfTwo, TextureShape};
use crate::Result;
use crate::error::invalid_asset;
use crate::limits::check_texture_size;

/// A grid's columns and rows, and the cells of +X, -X, +Y, -Y, +Z and -Z in it.
type FaceGrid = ([usize; 2], [[usize; 2]; 6]);

const UPRIGHT_CROSS: FaceGrid = ([3, 4], [[2, 1], [0, 1], [1, 0], [1, 2], [1, 1], [1, 3]]);
const FACE_GRIDS: [FaceGrid; 4] = [
    UPRIGHT_CROSS,
    ([4, 3], [[2, 1], [0, 1], [1, 0], [1, 2], [1, 1], [3, 1]]),
    ([6, 1], [[0, 0], [1, 0], [2, 0], [3, 0], [4, 0], [5, 0]]),
    ([1, 6], [[0, 0], [0, 1], [0, 2], [0, 3], [0, 4], [0, 5]]),
];

/// At least one slice, all of one size.
pub fn slices<T: Texel>(pictures: Vec<Picture<T>>, shape: TextureShape) -> Result<Vec<Picture<T>>> {
    let [width, height] = pictures[0].size();
    if pictures.iter().any(|picture| picture.size() != [width, height]) {
        return Err(invalid_asset("the pictures of one texture must all have the same size"));
    }
    match (shape, pictures.as_slice()) {
        (TextureShape::Flat, [_]) => Ok(pictures),
        (TextureShape::Flat, _) => {
            Err(invalid_asset("several pictures make a cube, 3D or array texture, not a 2D one"))
        }
        (TextureShape::Cube(layout), [picture]) => cube_faces(picture, layout),
        (TextureShape::Cube(_), faces) if faces.len() == 6 && width == height => Ok(pictures),
        (TextureShape::Cube(_), _) => Err(invalid_asset("a cubemap is made of one picture, or of six square ones")),
        (TextureShape::Volume { grid } | TextureShape::Array { grid }, [picture]) => grid_cells(picture, grid),
        (TextureShape::Volume { .. } | TextureShape::Array { .. }, _) => Ok(pictures),
    }
}

fn grid_cells<T: Texel>(picture: &Picture<T>, grid: Option<[u32; 2]>) -> Result<Vec<Picture<T>>> {
    let [width, height] = picture.size();
    let strip = picture.size().map(|side| side.div_ceil(width.min(height)));
    let [columns, rows] = grid.map_or(strip, |grid| grid.map(|count| count as usize));
    if !width.is_multiple_of(columns) || !height.is_multiple_of(rows) {
        return Err(invalid_asset(format!("{width}x{height} pixels do not divide into a grid of {columns}x{rows}")));
    }
    let size = [width / columns, height / rows];
    check_texture_size(size[0], size[1], columns * rows)?;
    Ok((0..columns * rows).map(|at| picture.cell([at % columns, at / columns], size)).collect())
}

fn cube_faces<T: Texel>(picture: &Picture<T>, layout: CubeLayout) -> Result<Vec<Picture<T>>> {
    let [width, height] = picture.size();
    let fits = |([columns, rows], _): &FaceGrid| width * rows == height * columns;
    match (layout, FACE_GRIDS.into_iter().find(fits)) {
        (CubeLayout::Auto | CubeLayout::Faces, Some(grid @ ([columns, _], cells))) => {
            let mut faces = cells.map(|cell| picture.cell(cell, [width / columns; 2]));
            if grid == UPRIGHT_CROSS {
                // It hangs below -Y, upside down.
                faces[5].texels.reverse();
            }
            Ok(faces.into())
        }
        (CubeLayout::Faces, None) => {
            Err(invalid_asset(format!("{width}x{height} pixels are neither a cross nor a strip of six squares")))
        }
        (CubeLayout::Auto, None) if 2 * width > 3 * height => project(picture, width / 4, lat_long),
        (CubeLayout::LatLong, _) => project(picture, width / 4, lat_long),
        (CubeLayout::Auto | CubeLayout::SphereMap, _) => project(picture, width / 2, sphere_map),
    }
}

/// +Z is in the middle.
fn lat_long(direction: Vec3) -> Vec2 {
    Vec2::new(0.5 + libm::atan2f(direction.x, direction.z) / TAU, libm::acosf(direction.y) / PI)
}

/// The ball is seen along +Z, so its middle shows -Z.
fn sphere_map(direction: Vec3) -> Vec2 {
    let normal = (direction - Vec3::Z).normalize_or(Vec3::X);
    0.5 + Vec2::new(normal.x, -normal.y) / 2.0
}

fn project<T: Texel>(picture: &Picture<T>, side: usize, place: fn(Vec3) -> Vec2) -> Result<Vec<Picture<T>>> {
    let side = PowerOfTwo::Nearest.apply(side.max(1));
    check_texture_size(side, side, 6)?;
    Ok(cube_from_fn(side, |direction| T::store(picture.sample(place(direction), T::load))))
}

/// Six faces, from what lies in each direction.
pub fn cube_from_fn<T: Texel>(side: usize, texel: impl Fn(Vec3) -> T) -> Vec<Picture<T>> {
    let face = |face: usize| {
        Picture::from_fn([side; 2], |x, y| {
            let [s, t] = [x, y].map(|at| (2 * at + 1) as f32 / side as f32 - 1.0);
            let directions = [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]];
            texel(Vec3::from(directions[face]).normalize())
        })
    };
    (0..6).map(face).collect()
}

/// The face that a direction meets, and where on it, from 0 to 1.
pub fn cube_place(direction: Vec3) -> (usize, Vec2) {
    let (Vec3 { x, y, z }, axis) = (direction, direction.abs().max_position());
    let face = 2 * axis + usize::from(direction[axis] < 0.0);
    let place = Vec2::from([[-z, -y], [z, -y], [x, z], [x, -z], [x, -y], [-x, -y]][face]);
    (face, 0.5 + place / (2.0 * direction[axis].abs()))
}
