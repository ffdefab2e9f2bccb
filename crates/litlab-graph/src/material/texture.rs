//! Textures, with the pictures that a graph chooses for them, and samplers.

use std::path::Path;
use std::sync::Arc;

use litlab_source::Maker;

use super::Material;
use super::property::Declaration;
use crate::library::settings::Settings;
use crate::read::{Fields, Json};
use crate::text::joined;
use crate::value::{Shape, Value};
use crate::{DefaultTexture, Result};

/// By `m_DefaultType`.
const STAND_INS: [&str; 6] = ["white", "black", "grey", "bump", "linearGrey", "red"];

pub struct Texture<'a> {
    pub name: &'a str,
    pub shape: Shape,
    /// Of the property, the slot or the node.
    pub fields: &'a Json,
    pub declaration: Declaration,
    pub is_tiled: bool,
    pub has_size: bool,
    pub is_fixed: bool,
}

impl Texture<'_> {
    pub fn attributes(&self) -> [(&'static str, bool); 4] {
        [
            ("NonModifiableTextureData", self.is_fixed),
            ("Normal", self.stand_in() == "bump"),
            ("MainTexture", self.fields.flag("isMainTexture", false)),
            ("NoScaleOffset", !self.is_tiled),
        ]
    }

    fn stand_in(&self) -> &'static str {
        match self.shape {
            Shape::Flat => STAND_INS.get(self.fields.whole("m_DefaultType", 0) as usize).unwrap_or(&""),
            Shape::Volume => "white",
            Shape::Array | Shape::Cube => "",
        }
    }

    /// The GUID and the file ID of its picture. Each kind of holder has its own names on the way there.
    fn picture(&self) -> Option<(String, i64)> {
        let holders = ["m_Value", "m_Texture", "m_TextureArray", "m_Cubemap"].map(|name| self.fields.at(name));
        holders.into_iter().find_map(|holder| {
            let saved = ["m_SerializedTexture", "m_SerializedCubemap"].map(|name| holder.inner(name));
            let reference = saved.iter().find_map(|it| it.as_object()?.values().next()).unwrap_or(&Json::Null);
            let guid = [reference.text("guid"), holder.text("m_Guid")].into_iter().find(|guid| !guid.is_empty())?;
            Some((joined(guid).to_ascii_lowercase(), reference["fileID"].as_i64().unwrap_or(2_800_000)))
        })
    }
}

impl Material {
    /// `listed` is its line in `Properties`, as far as its title.
    pub(super) fn texture(&mut self, texture: &Texture, listed: Option<String>, maker: &Arc<Maker>) -> Value {
        let &Texture { name, shape, declaration, is_tiled, has_size, is_fixed, .. } = texture;
        if self.declared.insert(name.into()) {
            if let Some(heading) = listed {
                let picture = texture.picture();
                let remark = picture.as_ref().map(|(guid, _)| format!(" // The graph chooses the asset {guid}."));
                let line = format!(
                    "{heading}, {}) = \"{}\" {{}}{}",
                    shape.name(),
                    texture.stand_in(),
                    remark.unwrap_or_default()
                );
                self.listed.add_for(maker, line);
                self.default_textures.extend(picture.map(|(guid, file_id)| DefaultTexture {
                    property: name.into(),
                    guid,
                    file_id,
                    is_fixed,
                }));
            }
            let global = if declaration == Declaration::None { declaration } else { Declaration::Global };
            self.uniform(global, maker, format!("Texture{} {name}; SamplerState sampler{name};", shape.name()));
            for (suffix, _) in
                [("TexelSize", has_size), ("ST", is_tiled)].into_iter().filter(|it| it.1 && shape == Shape::Flat)
            {
                if self.declared.insert(format!("{name}_{suffix}")) {
                    self.uniform(declaration, maker, format!("float4 {name}_{suffix};"));
                }
            }
        }
        Value::texture(shape, name, is_tiled, has_size)
    }

    /// One that a node chooses. Copies of a sub graph have the same variables, so its file counts too.
    pub fn fixed_texture(
        &mut self,
        (file, variable): (&Path, &str),
        shape: Shape,
        fields: &Json,
        maker: &Arc<Maker>,
    ) -> Value {
        let new_name = || self.texture_names.claim(format!("_{variable}"));
        let name = &self.fixed_textures.entry((file.into(), variable.into())).or_insert_with(new_name).clone();
        let declaration = Declaration::PerMaterial;
        let texture = Texture { name, shape, fields, declaration, is_tiled: false, has_size: true, is_fixed: true };
        let normal = if texture.stand_in() == "bump" { "[Normal] " } else { "" };
        self.texture(
            &texture,
            Some(format!("[NonModifiableTextureData] [NoScaleOffset] {normal}{name} (\"{variable}\"")),
            maker,
        )
    }

    /// Unity makes a sampler from the words in its name.
    pub fn sampler(&mut self, fields: &Json) -> Result<Value> {
        let anisotropy = if fields.at("m_aniso").is_null() { "m_anisotropic" } else { "m_aniso" };
        let pattern =
            "SamplerState_${m_filter: Linear | Point | Trilinear}_${m_wrap: Repeat | Clamp | Mirror | MirrorOnce}";
        let pattern = format!("{pattern}${{{anisotropy}: | _Aniso2 | _Aniso4 | _Aniso8 | _Aniso16}}");
        let name = Settings { fields, width: 1, project: None }.fill(&pattern)?;
        if self.declared.insert(name.clone()) {
            self.globals.add(format!("SamplerState {name};"));
        }
        Ok(Value::sampler(&name))
    }
}
