//! Records a frame into command buffers.

use std::sync::Arc;

use litlab_frame::{Attachment, Draw, EngineError, Frame, Rect};
use wgpu::{LoadOp, Operations, StoreOp};

use crate::batch::{Batch, Packer, alike};
use crate::budget::{BudgetFlag, Loop};
use crate::device::Gpu;
use crate::meshes::Meshes;
use crate::pipelines::Pipelines;
use crate::shader::{self, Variant};
use crate::state::{FixedState, Formats};
use crate::submissions::{Step, Stretch, submissions};
use crate::targets::Targets;
use crate::textures::Textures;
use crate::uniforms::UniformBuffer;

/// All that lasts from one frame to the next.
pub struct Resources {
    pub budget: BudgetFlag,
    pub targets: Targets,
    meshes: Meshes,
    pipelines: Pipelines,
    textures: Textures,
    uniforms: UniformBuffer,
}

/// A pass being recorded. wgpu skips a pipeline or bind group that is already set, unless it has offsets; the rest is
/// remembered here.
struct OpenPass<'a> {
    commands: wgpu::RenderPass<'a>,
    formats: Formats,
    last: Option<&'a Batch<'a>>,
}

impl Resources {
    pub fn new(gpu: &Gpu) -> Result<Self, EngineError> {
        let (budget, uniforms) = (BudgetFlag::new(gpu)?, UniformBuffer::new(gpu)?);
        let pipelines = Pipelines::new(uniforms.layout.clone(), budget.layout.clone());
        let (targets, meshes, textures) = Default::default();
        Ok(Self { budget, targets, meshes, pipelines, textures, uniforms })
    }

    /// Sets the GPU to work, and gives the loops that it may report.
    pub fn submit(&mut self, gpu: &Gpu, frame: &Frame) -> Result<Vec<Loop>, EngineError> {
        self.targets.prepare(gpu, &frame.targets)?;
        let mut packer = Packer::new(frame, gpu.limits.min_uniform_buffer_offset_alignment);
        let submissions = submissions(frame);
        for (index, steps) in submissions.iter().enumerate() {
            let had_loops = !packer.loops.is_empty();
            let mut encoder = self.record(gpu, frame, &mut packer, steps)?;
            if !had_loops && !packer.loops.is_empty() {
                self.budget.reset(gpu);
            }
            if index + 1 == submissions.len() && !packer.loops.is_empty() {
                self.budget.collect(&mut encoder);
            }
            gpu.queue.submit([encoder.finish()]);
        }
        Ok(packer.loops)
    }

    fn record<'a>(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        packer: &mut Packer<'a>,
        steps: &[Step<'a>],
    ) -> Result<wgpu::CommandEncoder, EngineError> {
        packer.begin_submission();
        let batches = steps.iter().map(|step| self.batches(gpu, frame, packer, step));
        let batches = batches.collect::<Result<Vec<_>, _>>()?;
        self.uniforms.upload(gpu, &packer.words)?;
        let mut encoder = gpu.encoder();
        for (step, batches) in steps.iter().zip(&batches) {
            match step {
                &Step::Copy { from, to } => self.targets[from].copy_to(&self.targets[to], &mut encoder),
                Step::Pass(pass) => {
                    let Some(mut open) = self.begin(&mut encoder, pass) else { continue };
                    for batch in batches.iter().filter(|batch| !draws_nothing(batch.draw)) {
                        self.draw(gpu, frame, &mut open, batch)?;
                    }
                }
            }
        }
        Ok(encoder)
    }

    /// Ends a frame, freeing what no later one can need.
    pub fn evict(&mut self) {
        self.meshes.evict();
        self.pipelines.evict();
        self.textures.evict();
    }

    fn batches<'a>(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        packer: &mut Packer<'a>,
        step: &Step<'a>,
    ) -> Result<Vec<Batch<'a>>, EngineError> {
        let Step::Pass(pass) = step else { return Ok(Vec::new()) };
        let mut batches = Vec::new();
        for run in pass.draws.chunk_by(|a, b| alike(frame, a, b)) {
            if !run[0].is_plain() {
                let message = "the GPU engine takes only plain draws; the CPU engine expands others";
                return Err(EngineError::Device(message.into()));
            }
            packer.pack(run, self.pipelines.interface(gpu, &run[0].program)?, &mut batches);
        }
        Ok(batches)
    }

    /// `None` for a pass without attachments.
    fn begin<'a>(&self, encoder: &'a mut wgpu::CommandEncoder, pass: &Stretch) -> Option<OpenPass<'a>> {
        let color = pass.color.map(|attachment| wgpu::RenderPassColorAttachment {
            view: self.face(attachment),
            depth_slice: None,
            resolve_target: None,
            ops: operations(attachment.clear.map(|color| {
                let [r, g, b, a] = color.map(f64::from);
                wgpu::Color { r, g, b, a }
            })),
        });
        let depth = pass.depth.map(|attachment| {
            let view = self.face(attachment);
            let has_stencil = view.texture().format().has_stencil_aspect();
            let stencil_ops = has_stencil.then(|| operations(attachment.clear.map(|_| 0)));
            wgpu::RenderPassDepthStencilAttachment { view, depth_ops: Some(operations(attachment.clear)), stencil_ops }
        });
        let textures = (color.as_ref().map(|to| to.view.texture()), depth.as_ref().map(|to| to.view.texture()));
        let formats = Formats {
            color: textures.0.map(wgpu::Texture::format),
            depth: textures.1.map(wgpu::Texture::format),
            samples: textures.0.or(textures.1)?.sample_count(),
        };
        let commands = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[color],
            depth_stencil_attachment: depth,
            ..Default::default()
        });
        Some(OpenPass { commands, formats, last: None })
    }

    fn face<Clear>(&self, attachment: Attachment<Clear>) -> &wgpu::TextureView {
        &self.targets[attachment.target].faces[usize::from(attachment.face)]
    }

    fn draw<'a>(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        pass: &mut OpenPass<'a>,
        batch: &'a Batch<'a>,
    ) -> Result<(), EngineError> {
        self.set_pipeline_and_textures(gpu, frame, pass, batch)?;
        self.set_geometry(gpu, pass, batch)?;
        if pass.changes(batch, |batch| (batch.offsets, batch.bound_bytes())) {
            let bind_group = self.uniforms.bind_group(gpu, batch.bound_bytes());
            pass.commands.set_bind_group(shader::UNIFORM_GROUP, bind_group, &batch.offsets);
        }
        if batch.interface.has_loops() {
            pass.commands.set_bind_group(shader::BUDGET_GROUP, &self.budget.bind_group, &[]);
        }
        pass.set_dynamic_state(batch);
        pass.commands.draw_indexed(batch.draw.indices.clone(), 0, 0..batch.instances);
        pass.last = Some(batch);
        Ok(())
    }

    fn set_pipeline_and_textures(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        pass: &mut OpenPass,
        batch: &Batch,
    ) -> Result<(), EngineError> {
        let (draw, formats) = (batch.draw, pass.formats);
        let (resources, slots) = self.textures.resolve(gpu, &self.targets, frame, draw)?;
        let variant = Variant {
            per_instance: batch.per_instance,
            slots,
            coverage_samples: (draw.state.alpha_to_coverage || batch.interface.writes_coverage)
                .then_some(formats.samples),
            has_depth: formats.depth.is_some(),
        };
        let key = (variant, FixedState::new(&draw.state, formats));
        let pipeline = self.pipelines.pipeline(gpu, &draw.program, &batch.interface, key)?;
        pass.commands.set_pipeline(&pipeline.handle);
        if let Some(layout) = &pipeline.texture_layout {
            pass.commands.set_bind_group(shader::TEXTURE_GROUP, self.textures.bind_group(gpu, layout, resources), &[]);
        }
        Ok(())
    }

    fn set_geometry(&mut self, gpu: &Gpu, pass: &mut OpenPass, batch: &Batch) -> Result<(), EngineError> {
        let geometry = &batch.draw.geometry;
        let bound = match pass.last {
            Some(last) if Arc::ptr_eq(&last.draw.geometry, geometry) => &last.interface.attributes[..],
            _ => {
                pass.commands
                    .set_index_buffer(self.meshes.indices(gpu, geometry)?.slice(..), wgpu::IndexFormat::Uint32);
                &[]
            }
        };
        for (slot, &attribute) in batch.interface.attributes.iter().enumerate() {
            if bound.get(slot) != Some(&attribute) {
                pass.commands
                    .set_vertex_buffer(slot as u32, self.meshes.attribute(gpu, geometry, attribute)?.slice(..));
            }
        }
        Ok(())
    }
}

impl OpenPass<'_> {
    fn changes<T: PartialEq>(&self, batch: &Batch, part: impl Fn(&Batch) -> T) -> bool {
        self.last.map(&part) != Some(part(batch))
    }

    fn set_dynamic_state(&mut self, batch: &Batch) {
        if self.changes(batch, |batch| batch.draw.viewport) {
            let Rect { x, y, width, height } = batch.draw.viewport;
            self.commands.set_viewport(x as f32, y as f32, width as f32, height as f32, 0.0, 1.0);
        }
        if self.changes(batch, |batch| batch.draw.scissor) {
            let Rect { x, y, width, height } = batch.draw.scissor;
            self.commands.set_scissor_rect(x, y, width, height);
        }
        let reference = |batch: &Batch| batch.draw.state.stencil.map_or(0, |stencil| stencil.reference);
        if self.changes(batch, reference) {
            self.commands.set_stencil_reference(reference(batch).into());
        }
    }
}

fn operations<Clear>(clear: Option<Clear>) -> Operations<Clear> {
    Operations { load: clear.map_or(LoadOp::Load, LoadOp::Clear), store: StoreOp::Store }
}

/// wgpu takes neither an empty buffer nor an empty viewport.
fn draws_nothing(draw: &Draw) -> bool {
    draw.indices.is_empty() || [draw.viewport, draw.scissor].iter().any(|rect| rect.width == 0 || rect.height == 0)
}
