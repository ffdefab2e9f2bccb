//! Finds the texture and the sampler for each slot of a program.

use litlab_frame::{Dimension, Filter, Sampler, TextureBinding, TextureSource, Wrap};
use litlab_ir::TextureSlot;
use litlab_scene::LightKind;
use litlab_source::{Code, Diagnostic};

use super::{Inputs, Resolver};
use crate::Source;
use crate::stock::{CLAMPED, Solid};

/// A texture that the pipeline provides as the frame goes on.
#[derive(Clone, PartialEq, Eq)]
pub enum Supplied {
    ShadowMap,
    /// `_LightTexture0`: the light's cookie, or the falloff of a point light that has none.
    Cookie,
    Falloff,
    Reflection,
    /// The target that an earlier pass published under this name, if any did.
    Published(String),
}

impl Supplied {
    pub fn named(name: &str) -> Self {
        match name {
            "_ShadowMapTexture" => Self::ShadowMap,
            "_LightTexture0" => Self::Cookie,
            "_LightTextureB0" => Self::Falloff,
            "unity_SpecCube0" | "unity_SpecCube1" => Self::Reflection,
            "_LastCameraDepthTexture" => Self::Published(super::DEPTH_TEXTURE.into()),
            _ => Self::Published(name.into()),
        }
    }

    pub fn binding(&self, inputs: &Inputs) -> Option<TextureBinding> {
        let stock = inputs.world.stock;
        match self {
            Self::ShadowMap => {
                Some(TextureBinding { source: TextureSource::Target(inputs.lighting.shadow?.target), sampler: CLAMPED })
            }
            Self::Cookie => {
                let lamp = inputs.lamp()?;
                match (lamp.light.kind, lamp.cookie.map(|cookie| bind(cookie, inputs.world.mode.linear))) {
                    (LightKind::Spot, Some(mut cookie)) => {
                        cookie.sampler.wrap = CLAMPED.wrap;
                        Some(cookie)
                    }
                    (LightKind::Spot, None) => Some(stock.spot_cookie()),
                    (LightKind::Point, None) => Some(stock.attenuation()),
                    (_, cookie) => cookie,
                }
            }
            Self::Falloff => Some(stock.attenuation()),
            Self::Reflection => inputs.environment.reflection.clone(),
            Self::Published(name) => inputs.published.get(name).cloned(),
        }
    }
}

pub fn bind(texture: &litlab_scene::Texture, linear: bool) -> TextureBinding {
    let source = TextureSource::Texture { texture: texture.data.clone(), srgb: texture.srgb && linear };
    TextureBinding { source, sampler: texture.sampler }
}

/// What one texture slot gets.
pub struct Slot {
    pub supplied: Option<Supplied>,
    /// Applies unless something that fits is supplied.
    fixed: TextureBinding,
    /// Replaces the texture's own.
    sampler: Option<Sampler>,
    dimension: Dimension,
    comparison: bool,
}

impl Slot {
    pub fn binding(&self, inputs: &Inputs) -> TextureBinding {
        let supplied = self.supplied.as_ref().and_then(|supplied| supplied.binding(inputs));
        let binding = supplied.filter(|binding| self.fits(binding, inputs)).unwrap_or_else(|| self.fixed.clone());
        TextureBinding { sampler: self.sampler.unwrap_or(binding.sampler), ..binding }
    }

    fn fits(&self, binding: &TextureBinding, inputs: &Inputs) -> bool {
        match &binding.source {
            TextureSource::Texture { texture, .. } => texture.dimension == self.dimension,
            TextureSource::Target(id) => {
                let target = inputs.target(*id);
                self.dimension == if target.cube { Dimension::Cube } else { Dimension::D2 }
                    && (!self.comparison || target.format == litlab_frame::TargetFormat::Depth)
            }
        }
    }
}

impl Resolver<'_> {
    pub(super) fn slot(&mut self, slot: &TextureSlot) -> (Slot, Source) {
        let TextureSlot { dimension, comparison, .. } = *slot;
        let (supplied, fixed, source) = match self.fixed_texture(&slot.texture, Some(dimension)) {
            Some((fixed, source)) => (None, fixed, source),
            None => {
                let supplied = Supplied::named(&slot.texture);
                let (solid, source) = match supplied {
                    // Black is the far plane, which hides nothing.
                    Supplied::ShadowMap if comparison => (Solid::Black, Source::Unset),
                    Supplied::ShadowMap => (Solid::White, Source::Unset),
                    Supplied::Cookie | Supplied::Falloff => (Solid::White, Source::Pipeline),
                    Supplied::Reflection => (Solid::Black, Source::Pipeline),
                    Supplied::Published(_) => (Solid::Gray, Source::Unset),
                };
                let world = self.constants.world;
                (Some(supplied), world.stock.solid(solid, dimension, solid == Solid::Gray && world.mode.linear), source)
            }
        };
        (Slot { supplied, fixed, sampler: self.separate_sampler(slot), dimension, comparison }, source)
    }

    /// The texture of this name, if it is known before anything is drawn. Without a dimension, any will do.
    pub(super) fn fixed_texture(&mut self, name: &str, wanted: Option<Dimension>) -> Option<(TextureBinding, Source)> {
        let (stock, linear) = (self.constants.world.stock, self.constants.world.mode.linear);
        if self.is_blit && name == super::BLIT_SOURCE {
            return None;
        }
        let Some(value) = self.values.texture(name) else {
            return match (name, wanted) {
                ("_DitherMaskLOD", Some(Dimension::D3)) => Some((stock.dither_volume(), Source::Pipeline)),
                ("unity_NHxRoughness", Some(Dimension::D2)) => Some((stock.highlight_table(), Source::Pipeline)),
                ("unity_DitherMask", Some(Dimension::D2)) => Some((stock.dither_mask(), Source::Pipeline)),
                _ => None,
            };
        };
        match (value.texture, wanted) {
            (Some(texture), Some(wanted)) if texture.data.dimension != wanted => {
                let [wanted, given] = [wanted, texture.data.dimension].map(dimension_words);
                let message = format!("`{name}` takes {wanted}, but `{}` is {given}", texture.name);
                let location = self.values.material.material.location.clone();
                self.diagnostics.push(Diagnostic { location, ..Diagnostic::warning(Code::TextureDimension, message) });
            }
            (Some(texture), _) => return Some((bind(texture, linear), value.source)),
            (None, _) => {}
        }
        Some((stock.named(value.default, wanted.unwrap_or(Dimension::D2), linear), Source::Default))
    }

    /// `sampler_Name` has the settings of the texture `_Name`; any other sampler spells them out in its name.
    fn separate_sampler(&mut self, slot: &TextureSlot) -> Option<Sampler> {
        let name = slot.sampler.as_deref()?;
        match name.strip_prefix("sampler") {
            Some(texture) if texture == slot.texture => None,
            Some(texture) => {
                self.fixed_texture(texture, None).map(|(it, _)| it.sampler).or_else(|| inline_sampler(name))
            }
            None => inline_sampler(name),
        }
    }
}

fn dimension_words(dimension: Dimension) -> &'static str {
    match dimension {
        Dimension::D2 => "a 2D texture",
        Dimension::D2Array => "a texture array",
        Dimension::D3 => "a 3D texture",
        Dimension::Cube => "a cubemap",
    }
}

/// Reads a name such as `my_point_clamp_sampler` or `TrilinearClampU_RepeatV_Aniso4`.
fn inline_sampler(name: &str) -> Option<Sampler> {
    let name = name.to_ascii_lowercase();
    let filters = [("trilinear", Filter::Trilinear), ("linear", Filter::Bilinear), ("point", Filter::Point)];
    let (_, filter) = filters.into_iter().find(|(word, _)| name.contains(word))?;

    let wraps =
        [("mirroronce", Wrap::MirrorOnce), ("mirror", Wrap::Mirror), ("clamp", Wrap::Clamp), ("repeat", Wrap::Repeat)];
    let mut wrap = [None; 3];
    for (at, _) in name.char_indices() {
        let Some((rest, mode)) = wraps.iter().find_map(|(word, mode)| Some((name[at..].strip_prefix(word)?, *mode)))
        else {
            continue;
        };
        let axes: Vec<usize> = rest.chars().map_while(|axis| "uvw".find(axis)).collect();
        for (axis, wrap) in wrap.iter_mut().enumerate() {
            if axes.contains(&axis) || (axes.is_empty() && wrap.is_none()) {
                *wrap = Some(mode);
            }
        }
    }
    let anisotropy = [16, 8, 4, 2].into_iter().find(|level| name.contains(&format!("aniso{level}"))).unwrap_or(1);
    Some(Sampler { filter, wrap: wrap.map(|wrap| wrap.unwrap_or(Wrap::Repeat)), anisotropy })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_inline_sampler_names() {
        assert_eq!(inline_sampler("my_point_clamp_sampler"), Some(Sampler::new(Filter::Point, Wrap::Clamp)));
        assert_eq!(inline_sampler("sampler_LinearMirrorOnce"), Some(Sampler::new(Filter::Bilinear, Wrap::MirrorOnce)));
        let wrap = [Wrap::Clamp, Wrap::Mirror, Wrap::Mirror];
        assert_eq!(
            inline_sampler("TrilinearClampU_MirrorVW_Aniso8"),
            Some(Sampler { filter: Filter::Trilinear, wrap, anisotropy: 8 })
        );
        assert_eq!(inline_sampler("sampler_MainTex"), None);
    }
}
