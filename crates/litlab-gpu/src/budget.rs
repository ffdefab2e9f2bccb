//! The flag through which shaders report a spent loop budget.
//!
//! Every loop of every draw has a ticket: its place in the frame's list of [`Loop`]s. The flag holds the complement of
//! the lowest ticket reported, so that an atomic maximum finds the first draw. It is never zero, which is what Mesa 22's
//! software driver reads for the pixels that a triangle does not cover.

use litlab_frame::EngineError;
use litlab_source::Location;
use wgpu::BufferUsages;

use crate::device::Gpu;

const FLAG_BYTES: u64 = 4;
/// The complement of a ticket that no loop has.
const NONE_REPORTED: u32 = 1;

pub struct Loop {
    pub draw: usize,
    pub location: Option<Location>,
}

pub struct BudgetFlag {
    pub layout: wgpu::BindGroupLayout,
    pub bind_group: wgpu::BindGroup,
    flag: wgpu::Buffer,
    copy: wgpu::Buffer,
}

impl BudgetFlag {
    pub fn new(gpu: &Gpu) -> Result<Self, EngineError> {
        let mut visibility = wgpu::ShaderStages::FRAGMENT;
        visibility.set(wgpu::ShaderStages::VERTEX, gpu.features.contains(wgpu::Features::VERTEX_WRITABLE_STORAGE));
        let ty = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage { read_only: false },
            has_dynamic_offset: false,
            min_binding_size: wgpu::BufferSize::new(FLAG_BYTES),
        };
        let layout = gpu.bind_group_layout(&[wgpu::BindGroupLayoutEntry { binding: 0, visibility, ty, count: None }]);
        let flag = gpu.buffer(FLAG_BYTES, BufferUsages::STORAGE | BufferUsages::COPY_SRC)?;
        let bind_group = gpu.bind_group(&layout, [flag.as_entire_binding()]);
        Ok(Self { layout, bind_group, flag, copy: gpu.buffer(FLAG_BYTES, BufferUsages::MAP_READ)? })
    }

    /// Comes before a frame's first draw with a loop is submitted.
    pub fn reset(&self, gpu: &Gpu) {
        gpu.queue.write_buffer(&self.flag, 0, bytemuck::bytes_of(&NONE_REPORTED));
    }

    /// Ends a frame that has loops: saves the flag for [`Self::runaway`].
    pub fn collect(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.copy_buffer_to_buffer(&self.flag, 0, &self.copy, 0, FLAG_BYTES);
    }

    /// The error for the first of the last frame's loops that ran away.
    pub fn runaway(&self, gpu: &Gpu, loops: &[Loop]) -> Result<Option<EngineError>, EngineError> {
        if loops.is_empty() {
            return Ok(None);
        }
        let ticket = !gpu.read(&self.copy, bytemuck::pod_read_unaligned::<u32>)?;
        let error = |found: &Loop| EngineError::LoopBudget { draw: found.draw, location: found.location.clone() };
        Ok(loops.get(ticket as usize).map(error))
    }
}
