//! The shaders that materials name, and the textures that their `.meta` files give them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use litlab_files::InputKind;
use litlab_scene::{ShaderRef, Texture, stem};
use litlab_source::{Code, Diagnostic};

use super::{Asset, Importer, User, builtin, cannot_make, meta, urp_stock};
use crate::PropertyType;
use crate::serialized::{Reference, Value};

#[derive(Default)]
pub struct ShaderTextures {
    pub textures: BTreeMap<String, Texture>,
    /// The properties that no material can change.
    pub non_modifiable: BTreeSet<String>,
}

impl Importer<'_> {
    pub fn shader(&mut self, reference: &Value, user: User) -> ShaderRef {
        if let Some(stock) = reference.reference().and_then(|found| self.urp_shader(found, user)) {
            return stock;
        }
        let none = || Diagnostic::error(Code::MissingFile, "it names none");
        let shader = match reference.reference().ok_or_else(none).and_then(|found| self.resolve(found, user)) {
            Ok(Asset::Builtin(id)) => match builtin::stand_in_shader(id) {
                Some((shader, warning)) => {
                    self.report(warning, "a shader", user);
                    Ok(shader)
                }
                None => builtin::shader(id),
            },
            Ok(Asset::InFile(path, _)) if InputKind::Shader.is_kind_of(&path) => Ok(ShaderRef::File(path)),
            Ok(Asset::InFile(path, _)) => Err(cannot_make("shaders", &path)),
            Err(error) => Err(error),
        };
        shader.unwrap_or_else(|cause| {
            self.report(cause, "a shader", user);
            ShaderRef::Missing
        })
    }

    fn urp_shader(&mut self, reference: Reference, user: User) -> Option<ShaderRef> {
        let guid = reference.file?;
        urp_stock::shader(guid).or_else(|| {
            let lacking = urp_stock::lacking_shader(guid)?;
            let on_disk = self.project.index().path(guid).is_some_and(|path| InputKind::Shader.is_kind_of(path));
            (!on_disk).then(|| {
                let (shader, cause) = lacking.unwrap_or_else(|error| (ShaderRef::Missing, error));
                self.report(cause, "a shader", user);
                shader
            })
        })
    }

    /// Those of the `shader` at `path`. A default is not loaded for a property that `is_set`.
    pub fn shader_textures(
        &mut self,
        shader: &ShaderRef,
        path: &Path,
        is_set: impl Fn(&str) -> bool,
    ) -> ShaderTextures {
        let user = User { name: &stem(path), file: path };
        let importer = meta::read(path, self.assets);
        let importer = self.or_report(importer, "its import settings", user).flatten().unwrap_or_default();
        let mut found = ShaderTextures::default();
        for (list, is_fixed) in [("defaultTextures", false), ("nonModifiableTextures", true)] {
            for (name, reference) in importer[list].named_entries().filter(|(name, _)| is_fixed || !is_set(name)) {
                // The lists outlive the properties.
                if reference.reference().is_some()
                    && self.shaders.property_type(shader, name) == Some(PropertyType::Texture)
                {
                    found.textures.extend(self.texture(reference, user).map(|texture| (name.into(), texture)));
                    found.non_modifiable.extend(is_fixed.then(|| name.into()));
                }
            }
        }
        found
    }
}
