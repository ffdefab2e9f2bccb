//! Looks the names of one pass up in the pipeline's table, the material and the globals.

use std::sync::Arc;

use glam::Vec4;
use litlab_compiler::LightMode;
use litlab_frame::{Dimension, Sampler, TextureBinding, TextureSource};
use litlab_ir::{Stage, TextureSlot, Uniform};
use litlab_source::{Code, Diagnostic};
use rustc_hash::FxHashMap;

use super::layout::{Draft, Functions, Layout, Slot, TextureSupply, UniformSupply, texel_size};
use super::rows::Place;
use super::samplers::inline_sampler;
use super::table::{Applies, Builtin, StandIn, Table, Value};
use crate::material::Values;
use crate::source::{Source, Sources};
use crate::stock;

/// What a full-screen pass reads.
pub const BLIT_SOURCE: &str = "_MainTex";
/// The same in URP.
pub const BLIT_TEXTURE: &str = "_BlitTexture";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Usage {
    Draw,
    Sky,
    /// [`BLIT_SOURCE`] is an earlier target rather than the material's texture.
    Blit,
    /// Likewise [`BLIT_TEXTURE`], which a Full Screen Pass sets in a property block.
    FullScreen,
}

/// For each stage, what its last layout can share with the next.
pub type Shareable = FxHashMap<*const Stage, Option<Arc<Functions>>>;

pub struct Resolver<'a> {
    pub table: &'a Table,
    pub values: Values<'a>,
    pub mode: LightMode,
    pub usage: Usage,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

impl Resolver<'_> {
    pub fn layout(&mut self, stage: &Stage, shareable: &mut Shareable) -> (Layout, Sources) {
        let mut layout = Draft::new(stage.uniform_words() as usize);
        let textures = stage.textures.iter().map(|slot| self.add_slot(slot, &mut layout)).collect();
        let uniforms = stage.uniforms.iter().map(|uniform| self.add_uniform(uniform, &mut layout)).collect();
        (layout.finish(shareable.entry(stage).or_default()), Sources { uniforms, textures })
    }

    fn add_uniform(&mut self, uniform: &Uniform, layout: &mut Draft) -> Source {
        let (name, place) = (uniform.name.as_str(), Place::of(uniform));
        if let Some(builtin) = self.table.get(name)
            && let Value::Uniform(function) = &builtin.value
            && let Some(source) = self.builtin_source(name, builtin)
        {
            layout.carry(builtin.carries());
            layout.add_uniform(place, UniformSupply::Builtin(function));
            return source;
        }
        if let Some((numbers, source)) = self.values.numbers(name) {
            let words = layout.fixed[place.words.clone()].iter_mut();
            words.enumerate().for_each(|(at, word)| *word = place.encode(numbers.at(uniform, at)));
            return source;
        }
        self.add_texture_uniform(name, place, layout).unwrap_or(Source::Unset)
    }

    /// `None` if the built-in does not apply here.
    fn builtin_source(&self, name: &str, builtin: &Builtin) -> Option<Source> {
        match builtin.applies {
            _ if !builtin.is_set_in(self.mode) => None,
            Applies::LeftOverOutside(modes) if !modes.contains(&self.mode) => Some(Source::Leftover),
            Applies::ToSky if self.usage != Usage::Sky => None,
            Applies::ByDefault if self.values.numbers(name).is_some() => None,
            _ => Some(Source::Pipeline),
        }
    }

    /// `name_ST`, `name_TexelSize` and `name_HDR`.
    fn add_texture_uniform(&mut self, name: &str, place: Place, layout: &mut Draft) -> Option<Source> {
        const IDENTITY: Vec4 = Vec4::new(1.0, 1.0, 0.0, 0.0);
        let (texture, suffix) = name.rsplit_once('_')?;
        let (vector, source) = match (suffix, self.values.texture(texture)) {
            ("ST", Some(value)) if value.scale_offset == IDENTITY => (IDENTITY, value.source),
            ("ST", Some(value)) if value.source == Source::Default => (value.scale_offset, Source::Material),
            ("ST", Some(value)) => (value.scale_offset, value.source),
            ("ST", None) if self.is_blit_source(texture) => (IDENTITY, Source::Pipeline),
            ("ST" | "HDR", None) if self.sample(texture, Dimension::D2).is_some() => (IDENTITY, Source::Sample),
            ("HDR", Some(value)) => (IDENTITY, value.source),
            ("TexelSize", _) => match self.own_texture(texture, None) {
                Some((TextureBinding { source: TextureSource::Texture { texture, .. }, .. }, source)) => {
                    (texel_size([texture.size[0], texture.size[1]]), source)
                }
                _ => {
                    let (supply, _) = self.supplied_texture(texture, layout);
                    let fixed = self.sample(texture, Dimension::D2).and_then(|sample| match sample.source {
                        TextureSource::Texture { texture, .. } => Some([texture.size[0], texture.size[1]]),
                        TextureSource::Target(_) => None,
                    });
                    layout.add_uniform(place, UniformSupply::TexelSize(supply, fixed));
                    return Some(Source::Pipeline);
                }
            },
            _ => return None,
        };
        place.write(&vector.into(), &mut layout.fixed);
        Some(source)
    }

    fn add_slot(&mut self, slot: &TextureSlot, layout: &mut Draft) -> Source {
        let TextureSlot { dimension, comparison, .. } = *slot;
        let (supply, fixed, source) = match self.own_texture(&slot.texture, Some(dimension)) {
            Some((fixed, source)) => (None, fixed, source),
            None => {
                let (supply, StandIn { plain, compared, source }) = self.supplied_texture(&slot.texture, layout);
                let solid = if comparison { compared } else { plain };
                let sample = if comparison { None } else { self.sample(&slot.texture, dimension) };
                let fixed = sample.unwrap_or_else(|| stock::solid(solid, dimension, self.values.scene.color_space));
                (Some(supply), fixed, source)
            }
        };
        layout.add_slot(Slot { supply, fixed, sampler: self.separate_sampler(slot), dimension, comparison });
        source
    }

    fn is_blit_source(&self, name: &str) -> bool {
        matches!((self.usage, name), (Usage::Blit, BLIT_SOURCE) | (Usage::FullScreen, BLIT_TEXTURE))
    }

    /// For a name that the pipeline does not look after.
    fn sample(&self, name: &str, dimension: Dimension) -> Option<TextureBinding> {
        let picture = self.values.sample(name, dimension).filter(|_| self.table.get(name).is_none())?;
        stock::picture(picture, dimension, self.values.scene.color_space)
    }

    /// The material's or the global texture of this name. Without a dimension, any will do.
    fn own_texture(&mut self, name: &str, wanted: Option<Dimension>) -> Option<(TextureBinding, Source)> {
        if self.is_blit_source(name) {
            return None;
        }
        let (value, space) = (self.values.texture(name)?, self.values.scene.color_space);
        match (value.texture, wanted) {
            (Some(texture), Some(wanted)) if texture.data.dimension != wanted => {
                // A built-in picture takes whatever shape the shader asks for.
                let built_in = texture.source.as_ref().and_then(|source| source.built_in);
                if let Some(binding) = built_in.and_then(|picture| stock::picture(picture, wanted, space)) {
                    return Some((binding, value.source));
                }
                let [wanted, given] = [wanted, texture.data.dimension].map(dimension_words);
                let message = format!("`{name}` takes {wanted}, but `{}` is {given}", texture.name);
                let location = self.values.material.material.location.clone();
                let warning = Diagnostic::warning(Code::TextureDimension, message).about(name);
                self.diagnostics.push(Diagnostic { location, ..warning });
            }
            (Some(texture), _) => return Some((stock::bind(texture, space), value.source)),
            (None, _) => {
                if let Some(sample) = self.sample(name, wanted.unwrap_or(Dimension::D2)) {
                    return Some((sample, Source::Sample));
                }
            }
        }
        Some((stock::named(value.default, wanted.unwrap_or(Dimension::D2), space), Source::Default))
    }

    /// A name that is not in the table may be that of a grab.
    fn supplied_texture(&self, name: &str, layout: &mut Draft) -> (TextureSupply, StandIn) {
        if let Some(builtin) = self.table.get(name)
            && let Value::Texture(function, stand_in) = &builtin.value
            && builtin.is_set_in(self.mode)
        {
            layout.carry(builtin.carries());
            return (TextureSupply::Builtin(function), *stand_in);
        }
        (TextureSupply::Published(name.into()), StandIn::UNSET)
    }

    /// `sampler_Name` has the settings of the texture `_Name`; any other sampler spells them out in its name.
    fn separate_sampler(&mut self, slot: &TextureSlot) -> Option<Sampler> {
        let name = slot.sampler.as_deref()?;
        match name.strip_prefix("sampler") {
            Some(texture) if texture == slot.texture => None,
            Some(texture) => self.own_texture(texture, None).map(|(it, _)| it.sampler).or_else(|| inline_sampler(name)),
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
