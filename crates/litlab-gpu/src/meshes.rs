//! Index and vertex buffers, each uploaded when a draw first needs it.

use std::sync::Arc;

use litlab_frame::{Attribute, AttributeData, EngineError, Geometry};
use wgpu::BufferUsages;

use crate::cache::ArcCache;
use crate::device::Gpu;

#[derive(Default)]
pub struct Meshes {
    indices: ArcCache<Geometry, (), wgpu::Buffer>,
    attributes: ArcCache<Geometry, Attribute, wgpu::Buffer>,
}

impl Meshes {
    pub fn indices(&mut self, gpu: &Gpu, geometry: &Arc<Geometry>) -> Result<&wgpu::Buffer, EngineError> {
        self.indices.get(geometry, (), |()| upload(gpu, &geometry.indices, BufferUsages::INDEX))
    }

    /// A constant is repeated for every vertex, so that pipelines do not depend on what a mesh lacks.
    pub fn attribute(
        &mut self,
        gpu: &Gpu,
        geometry: &Arc<Geometry>,
        attribute: Attribute,
    ) -> Result<&wgpu::Buffer, EngineError> {
        self.attributes.get(geometry, attribute, |_| match geometry.attribute(attribute) {
            AttributeData::PerVertex(data) => upload(gpu, data, BufferUsages::VERTEX),
            AttributeData::Constant(value) => upload(gpu, &vec![value; geometry.vertex_count()], BufferUsages::VERTEX),
        })
    }

    pub fn evict(&mut self) {
        self.indices.evict();
        self.attributes.evict();
    }
}

fn upload(gpu: &Gpu, data: &[impl bytemuck::Pod], usage: BufferUsages) -> Result<wgpu::Buffer, EngineError> {
    let buffer = gpu.buffer(size_of_val(data) as u64, usage)?;
    gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(data));
    Ok(buffer)
}
