//! Textures, from pictures or from assets, as the quality settings have them drawn.

use std::path::Path;
use std::sync::Arc;

use litlab_frame::{Dimension, Filter};
use litlab_scene::{ColorSpace, ImportSettings, Result, Texture, about, extension};

use super::{
    Asset, Importer, SERIALIZED_EXTENSIONS, User, builtin, cannot_make, meta, texture_asset, texture_settings,
    unsupported,
};
use crate::project::Anisotropy;
use crate::serialized::{FileId, Value, class};

pub const PICTURE_EXTENSIONS: [&str; 11] =
    ["png", "jpg", "jpeg", "tga", "tif", "tiff", "bmp", "gif", "psd", "hdr", "exr"];
const RENDER_TEXTURES: [i32; 2] = [class::RENDER_TEXTURE, class::CUSTOM_RENDER_TEXTURE];

/// The least level of every texture, when the quality settings force anisotropic filtering.
const FORCED_ANISOTROPY: u8 = 9;

impl Importer<'_> {
    pub fn texture(&mut self, reference: &Value, user: User) -> Option<Texture> {
        let reference = reference.reference()?;
        if reference.id == builtin::SOFT_COOKIE && reference.file.is_some_and(|guid| guid.is_builtin()) {
            return None;
        }
        let make = |importer: &mut Self, asset: &Asset| match asset {
            Asset::Builtin(id) => Ok(importer.with_quality(builtin::texture(*id)?, &Value::Null, false)),
            Asset::InFile(path, id) => match extension(path).as_str() {
                kind if PICTURE_EXTENSIONS.contains(&kind) => importer.picture(path),
                kind if SERIALIZED_EXTENSIONS.contains(&kind) => importer.stored_texture(path, *id),
                _ => Err(cannot_make("textures", path)),
            },
        };
        let texture = self.follow(reference, user, |importer| &mut importer.textures, make);
        self.or_report(texture, "a texture", user)
    }

    pub(super) fn picture(&mut self, path: &Path) -> Result<Texture> {
        let importer = meta::read(path, self.assets)?.unwrap_or_default();
        let is_linear = self.settings().color_space == ColorSpace::Linear;
        let settings =
            ImportSettings { linear_mipmaps: is_linear, hdr_to_gamma: !is_linear, ..texture_settings::read(&importer) };
        let texture = self.assets.texture(&[path.to_owned()], &settings)?;
        self.skipped.add_settings(texture_settings::unapplied(&importer), path);
        Ok(self.with_quality(texture, &importer["textureSettings"], texture_settings::ignores_mip_limit(&importer)))
    }

    fn stored_texture(&mut self, path: &Path, id: FileId) -> Result<Texture> {
        if self.object(path, id, &RENDER_TEXTURES).is_ok() {
            return Err(about(path, unsupported("litlab does not draw into render textures")));
        }
        let object = self.object(path, id, &texture_asset::CLASSES)?;
        let texture = texture_asset::read(&object).map_err(|error| about(path, error))?;
        let (fields, sampling) = (&object.fields, &object.fields["m_TextureSettings"]);
        if sampling["m_MipBias"].float_or(0.0) != 0.0 && texture.data.levels.len() > 1 {
            self.skipped.add_settings(["m_MipBias"], path);
        }
        let ignores_mip_limit = fields["m_IgnoreMipmapLimit"].or(&fields["m_IgnoreMasterTextureLimit"]).flag_or(false);
        Ok(self.with_quality(texture, sampling, ignores_mip_limit))
    }

    fn with_quality(&self, mut texture: Texture, sampling: &Value, ignores_mip_limit: bool) -> Texture {
        let (settings, data, sampler) = (self.settings(), &texture.data, &mut texture.sampler);
        let is_filtered =
            sampler.filter != Filter::Point && data.levels.len() > 1 && !texture_settings::refuses_anisotropy(sampling);
        sampler.anisotropy = match settings.anisotropy {
            Anisotropy::Forced if is_filtered => sampler.anisotropy.max(FORCED_ANISOTROPY),
            Anisotropy::PerTexture if is_filtered => sampler.anisotropy,
            _ => 1,
        };
        let dropped = settings.dropped_mip_levels.min(data.levels.len() - 1);
        if dropped > 0 && !ignores_mip_limit && data.dimension == Dimension::D2 {
            let (size, levels) = (data.level_size(dropped), data.levels[dropped..].to_vec());
            texture.data = Arc::new(litlab_frame::Texture { dimension: Dimension::D2, size, levels });
        }
        texture
    }
}
