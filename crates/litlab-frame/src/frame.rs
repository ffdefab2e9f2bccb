//! Targets, and the ordered commands that fill them.

use std::ops::Range;
use std::sync::Arc;

use litlab_ir::{Program, Stage, StageKind, Topology};

use crate::geometry::as_triangles;
use crate::{Cull, Geometry, RenderState, Sampler, Texture};

#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// A target's first use clears it or copies into it; nothing carries over between frames.
    pub targets: Vec<Target>,
    pub commands: Vec<Command>,
    /// The uniform blocks of all draws.
    pub uniforms: Vec<u32>,
    /// The texture lists of all draws.
    pub textures: Vec<TextureBinding>,
}

/// An index into [`Frame::targets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TargetId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// For people.
    pub name: String,
    pub size: [u32; 2],
    pub format: TargetFormat,
    /// 1, 2, 4 or 8. Only a target with one sample can be bound as a texture.
    pub samples: u8,
    /// Six square faces instead of one picture.
    pub cube: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TargetFormat {
    Rgba8,
    /// Stores encoded colour; blending, sampling, resolving and the clear colour are linear.
    Rgba8Srgb,
    Rgba16Float,
    /// A 32-bit float, sampled as (depth, 0, 0, 1).
    Depth,
    /// The same with 8 bits of stencil.
    DepthStencil,
}

#[derive(Clone, Debug)]
pub enum Command {
    Pass(Pass),
    /// Between colour targets of one size and format. `to` has one sample; those of `from` are averaged.
    Copy {
        from: TargetId,
        to: TargetId,
    },
}

/// Draws into attachments of one size and sample count, none of which they read.
#[derive(Clone, Debug, Default)]
pub struct Pass {
    pub color: Option<Attachment<[f32; 4]>>,
    /// Clearing depth also sets stencil to 0. Without this attachment, depth and stencil tests pass.
    pub depth: Option<Attachment<f32>>,
    pub draws: Vec<Draw>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attachment<Clear> {
    pub target: TargetId,
    /// 0 unless the target is a cube.
    pub face: u8,
    /// `None` keeps what is there.
    pub clear: Option<Clear>,
}

#[derive(Clone, Debug)]
pub struct Draw {
    pub program: Arc<Program>,
    pub geometry: Arc<Geometry>,
    /// Whole primitives of [`Geometry::indices`], of one topology.
    pub indices: Range<u32>,
    pub state: RenderState,
    /// Both lie within the attachments. No pixel outside either is touched.
    pub viewport: Rect,
    pub scissor: Rect,
    pub vertex: Bindings,
    /// One for each of [`Program::further`].
    pub further: Vec<Bindings>,
    pub fragment: Bindings,
    /// Draws of a pass that have the same number are one object's. Drawing each of them right after the one before,
    /// ahead of the draws between them, gives the same picture.
    pub bundle: Option<u32>,
}

impl Draw {
    /// Each stage of its program, with what that reads.
    pub fn stages(&self) -> impl Iterator<Item = (&Stage, &Bindings)> + Clone {
        self.program.stages().iter().zip(std::iter::once(&self.vertex).chain(&self.further).chain([&self.fragment]))
    }

    /// As in Unity, quads are pairs of triangles to all but a hull stage.
    pub fn topology(&self) -> Topology {
        match self.geometry.topology_at(self.indices.start) {
            Topology::Quads if self.program.stages()[1].kind != StageKind::Hull => Topology::Triangles,
            topology => topology,
        }
    }

    /// How many its mesh gives it.
    pub fn primitives(&self) -> usize {
        self.indices.len() / as_triangles(self.topology()).len()
    }

    /// The vertices of one of those, given [`Self::topology`].
    pub fn corners(&self, topology: Topology, primitive: usize) -> impl Iterator<Item = u32> {
        let own = &self.geometry.indices[self.indices.start as usize + primitive * as_triangles(topology).len()..];
        [0, 1, 2, 5][..topology.corners()].iter().map(|&at| own[at])
    }

    /// Whether it is triangles that go from the vertex stage straight to the rasteriser.
    pub fn is_plain(&self) -> bool {
        self.program.is_plain() && self.topology() == Topology::Triangles
    }

    /// The plain draw of triangles that have been made for this one. Those of lines and points wind clockwise.
    pub fn relayed(&self, geometry: Geometry) -> Self {
        let mut state = self.state;
        if self.program.rasterised(self.topology()).is_ok_and(|made| made != Topology::Triangles) {
            (state.cull, state.front_is_clockwise, state.depth_bias, state.slope_bias) = (Cull::Off, true, 0, 0.0);
        }
        Self {
            program: self.program.relay().clone(),
            indices: 0..geometry.indices.len() as u32,
            geometry: Arc::new(geometry),
            state,
            vertex: Bindings::default(),
            further: Vec::new(),
            fragment: self.fragment.clone(),
            bundle: None,
            ..*self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Rect {
    pub fn of_size([width, height]: [u32; 2]) -> Self {
        Self { x: 0, y: 0, width, height }
    }
}

/// What one stage of a draw reads. Draws may share ranges.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bindings {
    /// The stage's uniform block, in [`Frame::uniforms`].
    pub uniforms: Range<u32>,
    /// One entry of [`Frame::textures`] for each of the stage's slots.
    pub textures: Range<u32>,
}

/// It has the slot's dimension. A comparison slot gets a depth target, or a texture whose red is taken for depth.
#[derive(Clone, Debug, PartialEq)]
pub struct TextureBinding {
    pub source: TextureSource,
    pub sampler: Sampler,
}

#[derive(Clone, Debug)]
pub enum TextureSource {
    /// With `srgb`, the colour of 8-bit texels is decoded before filtering.
    Texture {
        texture: Arc<Texture>,
        srgb: bool,
    },
    Target(TargetId),
}

/// Textures are compared by address, as engines know them.
impl PartialEq for TextureSource {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Target(a), Self::Target(b)) => a == b,
            (Self::Texture { texture: a, srgb: x }, Self::Texture { texture: b, srgb: y }) => {
                Arc::ptr_eq(a, b) && x == y
            }
            _ => false,
        }
    }
}

impl Frame {
    pub fn add_target(&mut self, target: Target) -> TargetId {
        self.targets.push(target);
        TargetId(self.targets.len() as u32 - 1)
    }

    pub fn target(&self, id: TargetId) -> &Target {
        &self.targets[id.0 as usize]
    }

    /// Every draw in order. A draw's place in this list is its number.
    pub fn draws(&self) -> impl Iterator<Item = (&Pass, &Draw)> {
        let passes = self.commands.iter().filter_map(|command| match command {
            Command::Pass(pass) => Some(pass),
            Command::Copy { .. } => None,
        });
        passes.flat_map(|pass| pass.draws.iter().map(move |draw| (pass, draw)))
    }

    pub fn uniforms_of(&self, bindings: &Bindings) -> &[u32] {
        &self.uniforms[bindings.uniforms.start as usize..bindings.uniforms.end as usize]
    }

    pub fn textures_of(&self, bindings: &Bindings) -> &[TextureBinding] {
        &self.textures[bindings.textures.start as usize..bindings.textures.end as usize]
    }
}
