//! Gives each uniform and texture of a program its value. Names are looked up once for a program and a material; what
//! is left for each draw is a block to copy and a short list of built-ins to write into it.

mod builtins;
mod constants;
mod inputs;
mod textures;

use glam::{Mat4, Vec4};
use litlab_frame::{TextureBinding, TextureSource};
use litlab_ir::{NumberKind, Stage, Uniform};
use litlab_source::Diagnostic;

use self::builtins::Builtin;
pub use self::constants::Constants;
pub use self::inputs::{Environment, Inputs, Lighting, Viewpoint};
use self::textures::Slot;
pub use self::textures::{Supplied, bind};
use crate::material::Values;
use crate::plan::Sources;
use crate::{LightMode, Source};

pub const DEPTH_TEXTURE: &str = "_CameraDepthTexture";
pub const DEPTH_NORMALS_TEXTURE: &str = "_CameraDepthNormalsTexture";
/// What a full-screen pass reads.
pub const BLIT_SOURCE: &str = "_MainTex";

/// How to fill in what one stage reads.
pub struct Layout {
    /// The uniform block, with everything but `per_draw` in it.
    template: Vec<u32>,
    per_draw: Vec<(Uniform, Builtin)>,
    slots: Vec<Slot>,
    pub depends_on_object: bool,
}

impl Layout {
    pub fn append_uniforms(&self, inputs: &Inputs, scratch: &mut Vec<Vec4>, words: &mut Vec<u32>) {
        let start = words.len();
        words.extend_from_slice(&self.template);
        for (uniform, builtin) in &self.per_draw {
            scratch.clear();
            builtin.rows(inputs, scratch);
            write_rows(uniform, scratch, &mut words[start..]);
        }
    }

    pub fn textures(&self, inputs: &Inputs) -> impl Iterator<Item = TextureBinding> {
        self.slots.iter().map(|slot| slot.binding(inputs))
    }

    pub fn reads(&self, texture: &Supplied) -> bool {
        self.slots.iter().any(|slot| slot.supplied.as_ref() == Some(texture))
            || self.per_draw.iter().any(|(_, builtin)| matches!(builtin, Builtin::TexelSize(of) if of == texture))
    }

    /// Whether it reads the ambient probe, or the mean of the reflection.
    pub fn reads_mean_light(&self) -> bool {
        self.per_draw.iter().any(|(_, builtin)| matches!(builtin, Builtin::Probe(..) | Builtin::ReflectedColor))
    }
}

/// Looks up the names of one pass of one material.
pub struct Resolver<'a> {
    pub constants: &'a Constants<'a>,
    pub values: Values<'a>,
    pub mode: LightMode,
    /// Whether [`BLIT_SOURCE`] is the pipeline's rather than the material's.
    pub is_blit: bool,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

impl Resolver<'_> {
    pub fn layout(&mut self, stage: &Stage) -> (Layout, Sources) {
        let (slots, textures) = stage.textures.iter().map(|slot| self.slot(slot)).unzip();
        let template = vec![0; stage.uniform_words() as usize];
        let mut layout = Layout { template, per_draw: Vec::new(), slots, depends_on_object: false };
        let uniforms = stage.uniforms.iter().map(|uniform| self.fill(uniform, &mut layout)).collect();
        layout.depends_on_object = layout.per_draw.iter().any(|(_, builtin)| builtin.depends_on_object());
        (layout, Sources { uniforms, textures })
    }

    fn fill(&mut self, uniform: &Uniform, layout: &mut Layout) -> Source {
        let name = uniform.name.as_str();
        if let Some((builtin, source)) = Builtin::named(name, self.mode) {
            layout.per_draw.push((uniform.clone(), builtin));
            return source;
        }
        if let Some(rows) = self.constants.rows(name) {
            write_rows(uniform, &rows, &mut layout.template);
            return Source::Pipeline;
        }
        if let Some((numbers, source)) = self.values.numbers(name) {
            let words = &mut layout.template[uniform.offset as usize..][..uniform.words() as usize];
            words.iter_mut().enumerate().for_each(|(at, word)| *word = encode(uniform.kind, numbers.at(uniform, at)));
            return source;
        }
        // What a sprite's renderer would set.
        if matches!(name, "_RendererColor" | "_Flip") {
            write_rows(uniform, &[Vec4::ONE], &mut layout.template);
            return Source::Pipeline;
        }
        self.fill_from_texture(uniform, layout).unwrap_or(Source::Unset)
    }

    /// `name_ST`, `name_TexelSize` and `name_HDR`.
    fn fill_from_texture(&mut self, uniform: &Uniform, layout: &mut Layout) -> Option<Source> {
        const IDENTITY: Vec4 = Vec4::new(1.0, 1.0, 0.0, 0.0);
        let (texture, suffix) = uniform.name.rsplit_once('_')?;
        let (vector, source) = match (suffix, self.values.texture(texture)) {
            ("ST", Some(value)) if value.scale_offset == IDENTITY => (IDENTITY, value.source),
            ("ST", Some(value)) if value.source == Source::Default => (value.scale_offset, Source::Material),
            ("ST", Some(value)) => (value.scale_offset, value.source),
            ("ST", None) if self.is_blit && texture == BLIT_SOURCE => (IDENTITY, Source::Pipeline),
            ("HDR", Some(value)) => (IDENTITY, value.source),
            ("TexelSize", _) => match self.fixed_texture(texture, None) {
                Some((TextureBinding { source: TextureSource::Texture { texture, .. }, .. }, source)) => {
                    (texel_size([texture.size[0], texture.size[1]]), source)
                }
                _ => {
                    layout.per_draw.push((uniform.clone(), Builtin::TexelSize(Supplied::named(texture))));
                    return Some(Source::Pipeline);
                }
            },
            _ => return None,
        };
        write_rows(uniform, &[vector], &mut layout.template);
        Some(source)
    }
}

fn rows_of(matrix: &Mat4) -> [Vec4; 4] {
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = matrix.transpose();
    [x_axis, y_axis, z_axis, w_axis]
}

fn texel_size(size: [u32; 2]) -> Vec4 {
    let [width, height] = size.map(|extent| extent as f32);
    Vec4::new(1.0 / width, 1.0 / height, width, height)
}

/// `rows` holds vectors or whole 4x4 matrices, of which a smaller uniform takes the upper left.
fn write_rows(uniform: &Uniform, rows: &[Vec4], block: &mut [u32]) {
    let words = &mut block[uniform.offset as usize..][..uniform.words() as usize];
    if uniform.kind == NumberKind::Float && uniform.columns == 4 && matches!(uniform.rows, 1 | 4) {
        let rows = words.as_chunks_mut().0.iter_mut().zip(rows);
        return rows.for_each(|(words, row)| *words = row.to_array().map(f32::to_bits));
    }
    let elements = rows.chunks(if uniform.rows > 1 { 4 } else { 1 });
    let rows = elements.flat_map(|element| element.iter().take(uniform.rows.into()));
    for (words, row) in words.chunks_mut(uniform.columns.into()).zip(rows) {
        words.iter_mut().zip(row.to_array()).for_each(|(word, number)| *word = encode(uniform.kind, number.into()));
    }
}

fn encode(kind: NumberKind, number: f64) -> u32 {
    match kind {
        NumberKind::Float => (number as f32).to_bits(),
        NumberKind::Signed | NumberKind::Unsigned => number as i64 as u32,
        NumberKind::Bool if number == 0.0 => 0,
        NumberKind::Bool => u32::MAX,
    }
}
