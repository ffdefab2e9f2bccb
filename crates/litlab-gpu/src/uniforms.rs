//! The one buffer that holds the uniforms of every draw.

use litlab_frame::EngineError;
use rustc_hash::FxHashMap;

use crate::device::Gpu;
use crate::shader::MAX_BLOCK_BYTES;

pub struct UniformBuffer {
    pub layout: wgpu::BindGroupLayout,
    buffer: wgpu::Buffer,
    /// By the bytes that each stage sees. Some drivers copy all that is bound, so no more is bound than is needed.
    bind_groups: FxHashMap<[u32; 2], wgpu::BindGroup>,
}

impl UniformBuffer {
    pub fn new(gpu: &Gpu) -> Result<Self, EngineError> {
        let ty = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        };
        let entry = |binding, visibility| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let layout =
            gpu.bind_group_layout(&[entry(0, wgpu::ShaderStages::VERTEX), entry(1, wgpu::ShaderStages::FRAGMENT)]);
        Ok(Self { layout, buffer: gpu.buffer(0, wgpu::BufferUsages::UNIFORM)?, bind_groups: FxHashMap::default() })
    }

    /// Takes effect after the submissions made so far.
    pub fn upload(&mut self, gpu: &Gpu, words: &[u32]) -> Result<(), EngineError> {
        // The last binding may reach past what is written.
        let needed = size_of_val(words) as u64 + u64::from(MAX_BLOCK_BYTES);
        gpu.require(needed, u32::MAX, "bytes of uniforms at a time")?;
        if needed > self.buffer.size() {
            self.buffer = gpu.buffer(needed.next_power_of_two(), wgpu::BufferUsages::UNIFORM)?;
            self.bind_groups.clear();
        }
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(words));
        Ok(())
    }

    pub fn bind_group(&mut self, gpu: &Gpu, sizes: [u32; 2]) -> &wgpu::BindGroup {
        let window = |size: u32| {
            let size = wgpu::BufferSize::new(size.into());
            wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.buffer, offset: 0, size })
        };
        self.bind_groups.entry(sizes).or_insert_with(|| gpu.bind_group(&self.layout, sizes.map(window)))
    }
}
