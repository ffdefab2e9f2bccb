//! Fills in the uniform blocks and texture lists of draws, and shares them between draws where it can.

use std::hash::BuildHasher;
use std::ops::Range;

use litlab_frame::{Bindings, TextureBinding};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::binding::inputs::ObjectInputs;
use crate::binding::layout::{Blank, Layout};
use crate::binding::table::Rate;
use crate::setup::{Setup, SetupId};

/// The frame's lists, into which bindings point.
pub struct Pools<'a> {
    pub uniforms: &'a mut Vec<u32>,
    pub textures: &'a mut Vec<TextureBinding>,
}

/// A setup under a light with a weight.
type Lit = (SetupId, Option<u32>, u32);

/// What all draws of a [`Lit`] have in common.
#[derive(Clone, Copy)]
struct Common {
    /// Where its first stage is, in [`Binder::templates`] and in [`Binder::shared`].
    template: usize,
    shared: usize,
    /// The number of its vertex stage's [`Blank`], if that has one.
    blank: Option<u32>,
}

#[derive(Default)]
pub struct Binder {
    /// The uniform blocks of each setup's stages, one after the other, with their values of [`Rate::Frame`].
    templates: Vec<u32>,
    /// Where those of each setup start, once it has been drawn.
    template_starts: Vec<Option<usize>>,
    /// For each stage of each [`Lit`], what is not of [`Rate::Object`].
    shared: Vec<Bindings>,
    common: FxHashMap<Lit, Common>,
    /// The last one asked for, since draws come in runs.
    latest: Option<(Lit, Common)>,
    blanks: Blanks,
    /// For each object, the last blank that was filled in for it, and the outcome. Its add passes mostly want the same.
    filled: Vec<Option<(u32, Range<u32>)>>,
    blocks: Blocks,
}

impl Binder {
    /// For when the viewpoint or a published target changes.
    pub fn forget_lights(&mut self) {
        // Every object may grab, and clearing would take as long as the table once was.
        self.common = FxHashMap::default();
        self.shared.clear();
        self.latest = None;
    }

    /// What the vertex stage reads, then any further stages, and the fragment stage.
    #[inline]
    pub fn bind(
        &mut self,
        setup: &Setup,
        inputs: &ObjectInputs,
        mut pools: Pools,
    ) -> (Bindings, Vec<Bindings>, Bindings) {
        let Common { mut template, shared, blank } = self.common(setup, inputs, &mut pools);
        let mut bind_stage = |stage: usize, blank: Option<u32>| {
            let (layout, mut bindings) = (&setup.layouts[stage], self.shared[shared + stage].clone());
            if layout.texture_rate == Rate::Object {
                bindings.textures = add_textures(layout, inputs, pools.textures);
            }
            if layout.uniform_rate == Rate::Object {
                bindings.uniforms = self.object_block(layout, template, blank, inputs, pools.uniforms);
            }
            template += layout.words();
            bindings
        };
        let last = setup.layouts.len() - 1;
        (bind_stage(0, blank), (1..last).map(|stage| bind_stage(stage, None)).collect(), bind_stage(last, None))
    }

    fn object_block(
        &mut self,
        layout: &Layout,
        template: usize,
        blank: Option<u32>,
        inputs: &ObjectInputs,
        words: &mut Vec<u32>,
    ) -> Range<u32> {
        let Some((blank, object)) = blank.zip(inputs.shape.object) else {
            return self.blocks.add(layout, &self.templates[template..][..layout.words()], inputs, words);
        };
        // Objects seldom lie in one place, so looking for an equal block would be in vain.
        match slot(&mut self.filled, object as usize) {
            Some((known, block)) if *known == blank => block.clone(),
            other => other.insert((blank, self.blanks.list[blank as usize].fill_in(inputs, words))).1.clone(),
        }
    }

    fn common(&mut self, setup: &Setup, inputs: &ObjectInputs, pools: &mut Pools) -> Common {
        let lighting = inputs.light.lighting;
        let lit = (setup.id, lighting.light, lighting.weight.to_bits());
        if let Some((_, common)) = self.latest.filter(|&(latest, _)| latest == lit) {
            return common;
        }
        let common = self.common.get(&lit).copied().unwrap_or_else(|| {
            let common = self.new_common(setup, inputs, pools);
            self.common.insert(lit, common);
            common
        });
        self.latest = Some((lit, common));
        common
    }

    fn new_common(&mut self, setup: &Setup, inputs: &ObjectInputs, pools: &mut Pools) -> Common {
        let first = *slot(&mut self.template_starts, setup.id.index()).get_or_insert_with(|| {
            let start = self.templates.len();
            setup.layouts.iter().for_each(|layout| layout.write_template(inputs, &mut self.templates));
            start
        });
        let (shared, vertex, mut templates) = (self.shared.len(), &setup.layouts[0], &self.templates[first..]);
        let blank = self.blanks.number(vertex, &templates[..vertex.words()], inputs);
        for layout in &setup.layouts {
            let (mut bindings, template) = (Bindings::default(), &templates[..layout.words()]);
            if layout.texture_rate < Rate::Object {
                bindings.textures = add_textures(layout, inputs, pools.textures);
            }
            if layout.uniform_rate < Rate::Object {
                bindings.uniforms = self.blocks.add(layout, template, inputs, pools.uniforms);
            }
            self.shared.push(bindings);
            templates = &templates[layout.words()..];
        }
        Common { template: first, shared, blank }
    }
}

/// Grows the list as far as it is needed.
fn slot<T: Clone>(list: &mut Vec<Option<T>>, index: usize) -> &mut Option<T> {
    if list.len() <= index {
        list.resize(index + 1, None);
    }
    &mut list[index]
}

fn add_textures(layout: &Layout, inputs: &ObjectInputs, textures: &mut Vec<TextureBinding>) -> Range<u32> {
    let start = textures.len() as u32;
    textures.extend(layout.textures(inputs));
    start..textures.len() as u32
}

/// The different blanks of a frame.
#[derive(Default)]
struct Blanks {
    list: Vec<Blank>,
    /// By the hash of their words.
    numbers: FxHashMap<u64, u32>,
    /// Kept only for its allocation.
    next: Blank,
}

impl Blanks {
    fn number(&mut self, layout: &Layout, template: &[u32], inputs: &ObjectInputs) -> Option<u32> {
        layout.write_blank(template, inputs, &mut self.next).then(|| {
            let new = self.list.len() as u32;
            let number = self.numbers.entry(FxBuildHasher.hash_one(&self.next.words)).or_insert(new);
            if self.list.get(*number as usize) != Some(&self.next) {
                self.list.push(self.next.clone());
                *number = new;
            }
            *number
        })
    }
}

/// Uniform blocks by the hash of their words.
#[derive(Default)]
struct Blocks(FxHashMap<u64, Range<u32>>);

impl Blocks {
    /// Completes a template, and appends that unless an equal block stands earlier.
    fn add(&mut self, layout: &Layout, template: &[u32], inputs: &ObjectInputs, words: &mut Vec<u32>) -> Range<u32> {
        let start = words.len();
        words.extend_from_slice(template);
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
