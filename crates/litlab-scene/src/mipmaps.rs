//! Mipmaps average light in a Linear scene and bytes in a Gamma one, so a change of colour space remakes them.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{Assets, ColorSpace, ImportSettings, Material, Result, Scene, Texture, Value};

impl Scene {
    /// Imports its textures again for the colour space that it has now.
    pub(crate) fn remake_mipmaps(&mut self, assets: &mut Assets) -> Result<()> {
        let linear_mipmaps = self.color_space == ColorSpace::Linear;
        let mut remake = |texture: &mut Texture| {
            import_again(texture, assets, |settings| ImportSettings { linear_mipmaps, ..settings })
        };
        let mut in_material = |material: &mut Material| {
            textures(&mut material.properties).chain(material.default_textures.values_mut()).try_for_each(&mut remake)
        };
        self.edit_materials(&mut in_material)?;
        let others = self.skybox.iter_mut().chain(self.effects.iter_mut().map(|effect| &mut effect.material));
        let others = others.chain(self.urp.features.iter_mut().filter_map(crate::Feature::material_mut));
        others.map(Arc::make_mut).try_for_each(in_material)?;
        let cookies = self.lights.iter_mut().filter_map(|light| light.cookie.as_mut());
        let lightmaps = self.baked.lightmaps.iter_mut().map(|lightmap| &mut lightmap.color);
        let others = cookies.chain(lightmaps).chain(&mut self.reflection.cubemap);
        textures(&mut self.globals).chain(others).try_for_each(remake)?;
        let for_probe = |settings| ImportSettings { linear_mipmaps, hdr_to_gamma: !linear_mipmaps, ..settings };
        let mut cubemaps = self.reflection_probes.iter_mut().filter_map(|probe| probe.cubemap.as_mut());
        cubemaps.try_for_each(|cubemap| import_again(cubemap, assets, for_probe))
    }
}

fn import_again(
    texture: &mut Texture,
    assets: &mut Assets,
    change: impl FnOnce(ImportSettings) -> ImportSettings,
) -> Result<()> {
    if let Some(source) = &texture.source {
        *texture = assets.texture_from(source.built_in, &source.files, &change(source.settings.clone()))?;
    }
    Ok(())
}

fn textures(values: &mut BTreeMap<String, Value>) -> impl Iterator<Item = &mut Texture> {
    values
        .values_mut()
        .filter_map(|value| if let Value::Texture { texture, .. } = value { texture.as_mut() } else { None })
}
