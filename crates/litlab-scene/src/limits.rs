//! The sizes past which input is refused, before memory is set aside for it.

use std::ops::RangeInclusive;

use litlab_source::{Code, Diagnostic};

use crate::Result;

/// Of a picture to be rendered.
pub const MAX_PICTURE_SIDE: u64 = 16_384;
pub const MAX_PICTURE_PIXELS: u64 = 1 << 26;
/// Unity's own limit.
pub const MAX_TEXTURE_SIDE: u64 = 16_384;
/// In all faces or slices together.
pub const MAX_TEXTURE_TEXELS: u64 = 1 << 27;
/// In all the channels of a TIFF file, of which four at most are used.
pub const MAX_PICTURE_FILE_SAMPLES: u64 = 1 << 29;
/// Direct3D 11's limit for arrays and 3D textures.
pub const MAX_TEXTURE_SLICES: u64 = 2048;
/// In one model, counting a mesh once for each node that shows it.
pub const MAX_MESH_TRIANGLES: u64 = 1 << 23;
pub const MAX_MESH_VERTICES: u64 = 3 * MAX_MESH_TRIANGLES;
/// Of a face whose outline crosses or touches itself, for which the time grows with their square.
pub const MAX_TANGLED_CORNERS: u64 = 16_384;
/// On one object.
pub const MAX_MATERIALS: u64 = 1024;
pub const MAX_LIGHTMAPS: u64 = 1024;
pub const MAX_REFLECTION_PROBES: u64 = 1024;
/// Of URP's atlases of shadow maps, and of one light's tiles in them. Each is a power of two.
pub const SHADOW_ATLAS_SIDES: RangeInclusive<u32> = 256..=8192;
pub const SHADOW_TILE_SIDES: RangeInclusive<u32> = 128..=8192;
pub const MAX_SCENE_FILE_BYTES: u64 = 1 << 24;
pub const MAX_FILE_BYTES: u64 = 1 << 30;
/// What reading an FBX or OBJ file may allocate.
pub const MAX_MODEL_MEMORY_BYTES: u64 = 1 << 31;

/// Refuses an `$amount` of `$what` that is above `$limit`, naming the limit.
macro_rules! check {
    ($amount:expr, $what:expr, $limit:ident) => {
        $crate::limits::check_named($amount as u64, $what, $crate::limits::$limit, stringify!($limit))
    };
}
pub(crate) use check;

pub fn check_named(amount: u64, what: &str, limit: u64, name: &str) -> Result<()> {
    if amount <= limit {
        return Ok(());
    }
    Err(Diagnostic::error(Code::Limit, format!("{amount} {what} are more than the limit of {limit} ({name})")))
}

pub(crate) fn model_takes_too_much_memory() -> Diagnostic {
    let message = format!("reading it takes more than {MAX_MODEL_MEMORY_BYTES} bytes (MAX_MODEL_MEMORY_BYTES)");
    Diagnostic::error(Code::Limit, message)
}

/// Whether a picture of this width and height may be rendered.
pub fn check_picture_size([width, height]: [u32; 2]) -> Result<()> {
    if width == 0 || height == 0 {
        return Err(Diagnostic::error(Code::InvalidValue, format!("a picture of {width}x{height} has no pixels")));
    }
    check!(width.max(height), "pixels on one side", MAX_PICTURE_SIDE)?;
    check!(width * height, "pixels", MAX_PICTURE_PIXELS)
}

pub fn check_texture_size(width: usize, height: usize, slices: usize) -> Result<()> {
    check!(width.max(height), "texels on one side", MAX_TEXTURE_SIDE)?;
    check!(slices, "slices", MAX_TEXTURE_SLICES)?;
    check!((width * height).saturating_mul(slices), "texels", MAX_TEXTURE_TEXELS)
}

/// A running total of a model's size.
#[derive(Default)]
pub struct MeshBudget {
    vertices: usize,
    triangles: usize,
}

impl MeshBudget {
    pub fn spend(&mut self, vertices: usize, triangles: usize) -> Result<()> {
        self.vertices = self.vertices.saturating_add(vertices);
        self.triangles = self.triangles.saturating_add(triangles);
        check!(self.triangles, "triangles", MAX_MESH_TRIANGLES)?;
        check!(self.vertices, "vertices", MAX_MESH_VERTICES)
    }
}
