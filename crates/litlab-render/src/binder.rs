//! Fills in the uniform blocks and texture lists of draws, and shares them between draws where it can.

use std::hash::BuildHasher;
use std::ops::Range;

use litlab_frame::{Bindings, TextureBinding};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::binding::inputs::ObjectInputs;
use crate::binding::layout::Layout;
use crate::binding::table::Rate;
use crate::setup::{Setup, SetupId};

/// The frame's lists, into which bindings point.
pub struct Pools<'a> {
    pub uniforms: &'a mut Vec<u32>,
    pub textures: &'a mut Vec<TextureBinding>,
}

/// A setup under a light with a weight.
type Lit = (SetupId, Option<u32>, u32);

#[derive(Default)]
pub struct Binder {
    /// The uniform blocks of each setup's stages, one after the other, with their values of [`Rate::Frame`].
    templates: Vec<u32>,
    /// Where those of each setup start, once it has been drawn.
    template_starts: Vec<Option<usize>>,
    /// For each stage, what is not of [`Rate::Object`].
    shared: Vec<Bindings>,
    /// Where the first stage is in that.
    shared_starts: FxHashMap<Lit, usize>,
    /// The latest of those, since draws come in runs.
    latest: Option<(Lit, usize)>,
    blocks: Blocks,
}

impl Binder {
    /// For when the viewpoint or a published target changes.
    pub fn forget_lights(&mut self) {
        // Every object may grab, and clearing would take as long as the table once was.
        self.shared_starts = FxHashMap::default();
        self.shared.clear();
        self.latest = None;
    }

    /// What the vertex stage reads, then any further stages, and the fragment stage.
    pub fn bind(
        &mut self,
        setup: &Setup,
        inputs: &ObjectInputs,
        mut pools: Pools,
    ) -> (Bindings, Vec<Bindings>, Bindings) {
        let mut template = self.template_start(setup, inputs);
        let shared = self.shared_start(setup, inputs, template, &mut pools);
        let mut bind_stage = |stage: usize| {
            let (layout, mut bindings) = (&setup.layouts[stage], self.shared[shared + stage].clone());
            if layout.texture_rate == Rate::Object {
                bindings.textures = add_textures(layout, inputs, pools.textures);
            }
            if layout.uniform_rate == Rate::Object {
                bindings.uniforms = self.blocks.add(layout, &self.templates[template..], inputs, pools.uniforms);
            }
            template += layout.words();
            bindings
        };
        let last = setup.layouts.len() - 1;
        (bind_stage(0), (1..last).map(&mut bind_stage).collect(), bind_stage(last))
    }

    fn template_start(&mut self, setup: &Setup, inputs: &ObjectInputs) -> usize {
        if self.template_starts.len() <= setup.id.index() {
            self.template_starts.resize(setup.id.index() + 1, None);
        }
        *self.template_starts[setup.id.index()].get_or_insert_with(|| {
            let start = self.templates.len();
            setup.layouts.iter().for_each(|layout| layout.write_template(inputs, &mut self.templates));
            start
        })
    }

    fn shared_start(&mut self, setup: &Setup, inputs: &ObjectInputs, mut template: usize, pools: &mut Pools) -> usize {
        let lighting = inputs.light.lighting;
        let lit = (setup.id, lighting.light, lighting.weight.to_bits());
        if let Some((_, start)) = self.latest.filter(|&(latest, _)| latest == lit) {
            return start;
        }
        let start = *self.shared_starts.entry(lit).or_insert_with(|| {
            for layout in &setup.layouts {
                let mut bindings = Bindings::default();
                if layout.texture_rate < Rate::Object {
                    bindings.textures = add_textures(layout, inputs, pools.textures);
                }
                if layout.uniform_rate < Rate::Object {
                    bindings.uniforms = self.blocks.add(layout, &self.templates[template..], inputs, pools.uniforms);
                }
                template += layout.words();
                self.shared.push(bindings);
            }
            self.shared.len() - setup.layouts.len()
        });
        self.latest = Some((lit, start));
        start
    }
}

fn add_textures(layout: &Layout, inputs: &ObjectInputs, textures: &mut Vec<TextureBinding>) -> Range<u32> {
    let start = textures.len() as u32;
    textures.extend(layout.textures(inputs));
    start..textures.len() as u32
}

/// Uniform blocks by the hash of their words.
#[derive(Default)]
struct Blocks(FxHashMap<u64, Range<u32>>);

impl Blocks {
    /// Completes the block that `templates` starts with, and appends it unless an equal one stands earlier.
    fn add(&mut self, layout: &Layout, templates: &[u32], inputs: &ObjectInputs, words: &mut Vec<u32>) -> Range<u32> {
        let start = words.len();
        words.extend_from_slice(&templates[..layout.words()]);
        let new = start as u32..words.len() as u32;
        let (earlier, block) = words.split_at_mut(start);
        layout.complete(inputs, block);
        let known = self.0.entry(FxBuildHasher.hash_one(&*block)).or_insert(new.clone()).clone();
        if earlier.get(known.start as usize..known.end as usize) != Some(block) {
            return new;
        }
        words.truncate(start);
        known
    }
}
