//! Sprites: parts of a picture, each drawn on a quad.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use litlab_frame::color::srgb_to_linear;
use litlab_frame::{Attribute, Geometry};
use litlab_scene::{ColorSpace, Material, Mesh, Primitive, Result, Texture, extension};
use rustc_hash::FxHashMap;

use super::texture::PICTURE_EXTENSIONS;
use super::{Asset, Cache, Importer, User, cannot_make, meta, no_object, unsupported};
use crate::serialized::{FileId, Reference, Value};

/// The `spriteMode` of a picture that holds several.
const MULTIPLE: usize = 2;

#[derive(Default)]
pub struct Sprites {
    sheets: Cache<PathBuf, Rc<Sheet>>,
    /// Copies of materials with a sheet as their main texture. The original is kept, so that its address stays its own.
    materials: FxHashMap<(*const Material, *const Sheet), [Arc<Material>; 2]>,
}

struct Sheet {
    texture: Texture,
    /// In pixels of the file, like the sprites' places.
    size: Vec2,
    pixels_per_unit: f32,
    /// Unless it holds several.
    whole: Option<Sprite>,
    parts: FxHashMap<FileId, Sprite>,
}

#[derive(Clone, Copy)]
struct Sprite {
    /// The lower left one.
    corner: Vec2,
    size: Vec2,
    /// As a share of the size.
    pivot: Vec2,
}

impl Importer<'_> {
    /// The mesh and materials that a sprite renderer draws.
    pub fn sprite(&mut self, renderer: &Value, user: User) -> Option<(Arc<Mesh>, Vec<Arc<Material>>)> {
        let found = self.find_sprite(renderer["m_Sprite"].reference()?, user);
        let (sheet, sprite) = self.or_report(found, "a sprite", user)?;
        let mut size = sprite.size / sheet.pixels_per_unit;
        if renderer["m_DrawMode"].flag_or(false) {
            self.skipped.add("slice or tile sprites, and stretches them", user.name);
            size = renderer["m_Size"].vec2_or(size);
        }
        size *= Vec2::from(["m_FlipX", "m_FlipY"].map(|flip| if renderer[flip].flag_or(false) { -1.0 } else { 1.0 }));
        let mut color = renderer["m_Color"].color_or(Vec4::ONE);
        if self.settings().color_space == ColorSpace::Linear {
            color = color.truncate().map(srgb_to_linear).extend(color.w);
        }
        let material = self.material(renderer["m_Materials"].list().first()?, user);
        let key = (Arc::as_ptr(&material), Rc::as_ptr(&sheet));
        let [textured, _] = self.sprites.materials.entry(key).or_insert_with(|| [sheet.put_on(&material), material]);
        Some((Arc::new(sheet.quad(sprite, size, color)), vec![textured.clone()]))
    }

    fn find_sprite(&mut self, reference: Reference, user: User) -> Result<(Rc<Sheet>, Sprite)> {
        let Asset::InFile(path, id) = self.resolve(reference, user)? else {
            return Err(unsupported("litlab lacks Unity's built-in sprites"));
        };
        let load = |importer: &mut Self, path: &PathBuf| {
            if !PICTURE_EXTENSIONS.contains(&extension(path).as_str()) {
                return Err(cannot_make("sprites", path));
            }
            let texture = importer.picture(path)?;
            Ok(Rc::new(Sheet::new(texture, &meta::read(path, importer.assets)?.unwrap_or_default())))
        };
        let sheet = self.cached(|importer| &mut importer.sprites.sheets, path.clone(), load)?;
        let sprite = sheet.whole.or_else(|| sheet.parts.get(&id).copied()).ok_or_else(|| no_object(&path, id))?;
        Ok((sheet, sprite))
    }
}

impl Sheet {
    fn new(texture: Texture, importer: &Value) -> Self {
        let size =
            texture.source.as_ref().map_or(Vec2::ONE, |source| source.picture_size.map(|side| side as f32).into());
        let whole = Sprite { corner: Vec2::ZERO, size, pivot: pivot(&importer["alignment"], &importer["spritePivot"]) };
        let listed: FxHashMap<&str, FileId> = meta::listed_objects(importer).map(|(_, id, name)| (name, id)).collect();
        let part = |entry: &Value| {
            let own_id = entry["internalID"].int().filter(|id| *id != 0);
            let id = own_id.or_else(|| listed.get(entry["name"].text()).copied())?;
            let [corner, size] = [["x", "y"], ["width", "height"]]
                .map(|names| names.map(|name| entry["rect"][name].float_or(0.0)).into());
            Some((id, Sprite { corner, size, pivot: pivot(&entry["alignment"], &entry["pivot"]) }))
        };
        Self {
            texture,
            size,
            pixels_per_unit: importer["spritePixelsToUnits"].float_or(100.0).max(0.001),
            whole: (importer["spriteMode"].count() != MULTIPLE).then_some(whole),
            parts: importer["spriteSheet"]["sprites"].list().iter().filter_map(part).collect(),
        }
    }

    fn put_on(&self, material: &Material) -> Arc<Material> {
        let (mut material, texture) = (material.clone(), Some(self.texture.clone()));
        let slot = litlab_scene::Value::Texture { texture, tiling: Vec2::ONE, offset: Vec2::ZERO };
        material.properties.insert("_MainTex".into(), slot);
        Arc::new(material)
    }

    fn quad(&self, sprite: Sprite, size: Vec2, color: Vec4) -> Mesh {
        let mut geometry = Geometry::clone(&Primitive::Quad.mesh().geometry);
        let corners: Vec<Vec2> =
            geometry.attributes[&Attribute::TexCoord(0)].iter().map(|uv| Vec2::from_slice(uv)).collect();
        let at_corners = |place: &dyn Fn(Vec2) -> Vec2| -> Vec<[f32; 4]> {
            corners.iter().map(|&corner| Vec3::from((place(corner), 0.0)).extend(1.0).to_array()).collect()
        };
        geometry.attributes.extend([
            (Attribute::Position, at_corners(&|corner| (corner - sprite.pivot) * size)),
            (Attribute::TexCoord(0), at_corners(&|corner| (sprite.corner + corner * sprite.size) / self.size)),
            (Attribute::Color, vec![color.to_array(); corners.len()]),
        ]);
        Mesh::new(&self.texture.name, geometry)
    }
}

/// Alignments are the centre, then the eight other places of a 3x3 grid from the top left, then the custom pivot.
fn pivot(alignment: &Value, custom: &Value) -> Vec2 {
    let cell = match alignment.count() {
        0 => 4,
        upper @ 1..=4 => upper - 1,
        lower @ 5..=8 => lower,
        _ => return custom.vec2_or(Vec2::splat(0.5)),
    };
    Vec2::new((cell % 3) as f32, (2 - cell / 3) as f32) / 2.0
}
