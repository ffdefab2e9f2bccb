//! Materials, and the shaders that they name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{Vec2, Vec4};
use litlab_scene::{Material, Result, ShaderRef, about, code, extension, invalid_asset, stem};
use litlab_source::{Diagnostic, Severity, UNSUPPORTED};

use super::{Asset, Importer, SERIALIZED_EXTENSIONS, User, builtin, cannot_make, is_model};
use crate::limits::check;
use crate::serialized::{self, Reference, Value, class};

impl Importer<'_> {
    /// One that is missing or damaged is drawn magenta, as in Unity.
    pub fn material(&mut self, slot: &Value, user: User) -> Arc<Material> {
        let material = match slot.reference() {
            Some(reference) => self.follow_material(reference, user),
            None => {
                Err(Diagnostic::warning(code::MISSING_FILE, "one of its slots is empty, which Unity draws magenta"))
            }
        };
        material.unwrap_or_else(|cause| {
            if cause.code == UNSUPPORTED {
                let warning = Diagnostic { severity: Severity::Warning, ..cause };
                self.report(warning.with_help("Unity's default material is drawn instead."), "a material", user);
                return Arc::default();
            }
            self.report(cause, "a material", user);
            Arc::new(Material::new("Missing", ShaderRef::Missing))
        })
    }

    /// Without it, the background colour shows.
    pub fn sky_material(&mut self, reference: &Value, user: User) -> Option<Arc<Material>> {
        let material = self.follow_material(reference.reference()?, user);
        self.or_report(material, "a skybox", user)
    }

    fn follow_material(&mut self, reference: Reference, user: User) -> Result<Arc<Material>> {
        let make = |importer: &mut Self, asset: &Asset| match asset {
            Asset::Builtin(id) => builtin::material(*id).map(Arc::new),
            Asset::InFile(path, id) if is_model(path) => importer.model_material(path, *id),
            Asset::InFile(path, _) if !SERIALIZED_EXTENSIONS.contains(&extension(path).as_str()) => {
                Err(cannot_make("materials", path))
            }
            Asset::InFile(path, id) => {
                let object = importer.object(path, *id, &[class::MATERIAL])?;
                importer.saved_material(&object.fields, path).map(Arc::new)
            }
        };
        self.follow(reference, user, |importer| &mut importer.materials, make)
    }

    pub fn material_file(&mut self, path: &Path) -> Result<Material> {
        let fields = serialized::read_first(path, class::MATERIAL, "material", self.assets)?;
        self.saved_material(&fields, path)
    }

    fn saved_material(&mut self, fields: &Value, path: &Path) -> Result<Material> {
        if fields["m_SavedProperties"].is_null() {
            return Err(about(path, invalid_asset("its material is damaged or cut short")));
        }
        let is_own_file = extension(path) == "mat";
        let name = if is_own_file { stem(path) } else { fields["m_Name"].text().to_owned() };
        let parents = self.parents(fields, User { name: &name, file: path })?;
        let lineage: Vec<_> =
            parents.iter().rev().map(|(fields, file)| (fields, &**file)).chain([(fields, path)]).collect();
        let shader = self.shader(&lineage[0].0["m_Shader"], User { name: &name, file: lineage[0].1 });
        let keywords = fields["m_ValidKeywords"].list().iter().map(Value::text);
        let mut material = Material {
            keywords: keywords.chain(fields["m_ShaderKeywords"].text().split_whitespace()).map(Into::into).collect(),
            keywords_are_final: true,
            queue: fields["m_CustomRenderQueue"]
                .int()
                .and_then(|queue| queue.try_into().ok())
                .filter(|queue| *queue >= 0),
            disabled_passes: fields["disabledShaderPasses"].list().iter().map(|pass| pass.text().into()).collect(),
            source: is_own_file.then(|| path.to_owned()),
            ..Material::new(&name, shader)
        };
        for (fields, file) in lineage {
            self.add_properties(&mut material, &fields["m_SavedProperties"], User { name: &name, file });
        }
        Ok(material)
    }

    /// A variant saves only what it changes. The nearest parent comes first.
    fn parents(&mut self, fields: &Value, user: User) -> Result<Vec<(Value, PathBuf)>> {
        let mut parents: Vec<(Value, PathBuf)> = Vec::new();
        loop {
            let (child, file) = parents.last().map_or((fields, user.file), |(fields, file)| (fields, file));
            let Some(parent) = child["m_Parent"].reference() else { return Ok(parents) };
            let Asset::InFile(path, id) = self.resolve(parent, User { file, ..user })? else { return Ok(parents) };
            parents.push((self.object(&path, id, &[class::MATERIAL])?.fields.clone(), path));
            check!(parents.len(), "parents of a material", MAX_MATERIAL_PARENTS)
                .map_err(|error| about(user.file, error))?;
        }
    }

    fn add_properties(&mut self, material: &mut Material, saved: &Value, user: User) {
        use litlab_scene::Value::{Numbers, Texture};
        for (name, value) in saved["m_Floats"].named_entries().chain(saved["m_Ints"].named_entries()) {
            let number = value.int().map(|whole| whole as f64).or(value.float().map(f64::from));
            material.properties.extend(number.map(|number| (name.into(), Numbers(vec![number]))));
        }
        for (name, value) in saved["m_Colors"].named_entries() {
            material.properties.insert(name.into(), Numbers(value.color_or(Vec4::ZERO).as_dvec4().to_array().into()));
        }
        for (name, slot) in saved["m_TexEnvs"].named_entries() {
            if (self.has_texture)(&material.shader, name) {
                let (tiling, offset) = (slot["m_Scale"].vec2_or(Vec2::ONE), slot["m_Offset"].vec2_or(Vec2::ZERO));
                let texture = self.texture(&slot["m_Texture"], user);
                material.properties.insert(name.into(), Texture { texture, tiling, offset });
            }
        }
    }

    fn shader(&mut self, reference: &Value, user: User) -> ShaderRef {
        let none = || Diagnostic::error(code::MISSING_FILE, "it names none");
        let shader = match reference.reference().ok_or_else(none).and_then(|found| self.resolve(found, user)) {
            Ok(Asset::Builtin(id)) => match builtin::stand_in_shader(id) {
                Some((shader, warning)) => {
                    self.report(warning, "a shader", user);
                    Ok(shader)
                }
                None => builtin::shader(id),
            },
            Ok(Asset::InFile(path, _)) => match extension(&path).as_str() {
                "shader" => Ok(ShaderRef::File(path)),
                _ => Err(cannot_make("shaders", &path)),
            },
            Err(error) => Err(error),
        };
        shader.unwrap_or_else(|cause| {
            self.report(cause, "a shader", user);
            ShaderRef::Missing
        })
    }
}
