//! The textures behind a frame's targets: making, copying and reading them.

use half::f16;
use litlab_frame::{EngineError, Pixels, Readback, Target, TargetFormat, TargetId};
use wgpu::{TextureAspect, TextureFormat, TextureUsages, TextureViewDimension};

use crate::device::Gpu;

/// Those of the current frame, in its order.
#[derive(Default)]
pub struct Targets(Vec<GpuTarget>);

pub struct GpuTarget {
    description: Target,
    pub texture: wgpu::Texture,
    /// To draw into.
    pub faces: Vec<wgpu::TextureView>,
    /// To sample.
    pub view: wgpu::TextureView,
}

impl Targets {
    /// Takes over the textures of the last frame that fit, and frees the rest before it makes new ones.
    pub fn prepare(&mut self, gpu: &Gpu, wanted: &[Target]) -> Result<(), EngineError> {
        let mut old = std::mem::take(&mut self.0);
        let take = |target: &Target| old.extract_if(.., |old| old.description == *target).next();
        let reused: Vec<_> = wanted.iter().map(take).collect();
        drop(old);
        for (target, reused) in wanted.iter().zip(reused) {
            self.0.push(reused.map_or_else(|| GpuTarget::new(gpu, target), Ok)?);
        }
        Ok(())
    }

    pub fn find(&self, id: TargetId) -> Option<&GpuTarget> {
        self.0.get(id.0 as usize)
    }
}

impl std::ops::Index<TargetId> for Targets {
    type Output = GpuTarget;

    fn index(&self, id: TargetId) -> &GpuTarget {
        &self.0[id.0 as usize]
    }
}

impl GpuTarget {
    fn new(gpu: &Gpu, target: &Target) -> Result<Self, EngineError> {
        let format = supported_format(gpu, target)?;
        let ([width, height], layers) = (target.size, if target.cube { 6 } else { 1 });
        let mut usage = TextureUsages::RENDER_ATTACHMENT;
        usage.set(
            TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST,
            target.samples == 1,
        );
        let texture = gpu.texture(&wgpu::TextureDescriptor {
            label: Some(&target.name),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
            mip_level_count: 1,
            sample_count: target.samples.into(),
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })?;
        let face = |base_array_layer| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(TextureViewDimension::D2),
                base_array_layer,
                array_layer_count: Some(1),
                ..Default::default()
            })
        };
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(if target.cube { TextureViewDimension::Cube } else { TextureViewDimension::D2 }),
            aspect: readable_aspect(format),
            ..Default::default()
        });
        Ok(Self { description: target.clone(), faces: (0..layers).map(face).collect(), view, texture })
    }

    pub fn copy_to(&self, to: &Self, encoder: &mut wgpu::CommandEncoder) {
        if self.description.samples == 1 {
            return encoder.copy_texture_to_texture(
                self.texture.as_image_copy(),
                to.texture.as_image_copy(),
                self.texture.size(),
            );
        }
        // A pass without draws is the only way to resolve.
        let attachment = wgpu::RenderPassColorAttachment {
            view: &self.faces[0],
            depth_slice: None,
            resolve_target: Some(&to.faces[0]),
            ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
        };
        let color_attachments = &[Some(attachment)];
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() });
    }

    pub fn read(&self, gpu: &Gpu) -> Result<Readback, EngineError> {
        let pixels = match self.description.format {
            TargetFormat::Rgba8 | TargetFormat::Rgba8Srgb => Pixels::Bytes(self.texels(gpu, |texel| texel)?),
            TargetFormat::Rgba16Float => Pixels::Floats(self.texels(gpu, |texel: [f16; 4]| texel.map(f16::to_f32))?),
            TargetFormat::Depth | TargetFormat::DepthStencil => {
                Pixels::Floats(self.texels(gpu, |depth| [depth, 0.0, 0.0, 1.0])?)
            }
        };
        let [width, height] = self.description.size;
        Ok(Readback { size: [width, height * self.faces.len() as u32], pixels })
    }

    fn texels<Stored: bytemuck::Pod, T>(
        &self,
        gpu: &Gpu,
        convert: impl Fn(Stored) -> T,
    ) -> Result<Vec<T>, EngineError> {
        let size = self.texture.size();
        let (row_bytes, rows) = (size.width as usize * size_of::<Stored>(), size.height * size.depth_or_array_layers);
        let pitch = (row_bytes as u32).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.buffer(u64::from(pitch) * u64::from(rows), wgpu::BufferUsages::MAP_READ)?;
        let source = wgpu::TexelCopyTextureInfo {
            aspect: readable_aspect(self.texture.format()),
            ..self.texture.as_image_copy()
        };
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(pitch), rows_per_image: Some(size.height) };
        let mut encoder = gpu.encoder();
        encoder.copy_texture_to_buffer(source, wgpu::TexelCopyBufferInfo { buffer: &buffer, layout }, size);
        gpu.queue.submit([encoder.finish()]);
        gpu.read(&buffer, |bytes| {
            let mut texels = Vec::with_capacity(size.width as usize * rows as usize);
            for row in bytes.chunks_exact(pitch as usize) {
                let stored = row[..row_bytes].chunks_exact(size_of::<Stored>()).map(bytemuck::pod_read_unaligned);
                texels.extend(stored.map(&convert));
            }
            texels
        })
    }
}

fn readable_aspect(format: TextureFormat) -> TextureAspect {
    if format.has_depth_aspect() { TextureAspect::DepthOnly } else { TextureAspect::All }
}

fn texture_format(format: TargetFormat) -> TextureFormat {
    match format {
        TargetFormat::Rgba8 => TextureFormat::Rgba8Unorm,
        TargetFormat::Rgba8Srgb => TextureFormat::Rgba8UnormSrgb,
        TargetFormat::Rgba16Float => TextureFormat::Rgba16Float,
        TargetFormat::Depth => TextureFormat::Depth32Float,
        TargetFormat::DepthStencil => TextureFormat::Depth32FloatStencil8,
    }
}

/// Those that the adapter has in every format of a camera's targets, which may be more than WebGPU's 1 and 4.
pub fn sample_counts(gpu: &Gpu) -> Vec<u8> {
    let formats = [TargetFormat::Rgba8, TargetFormat::Rgba8Srgb, TargetFormat::Rgba16Float, TargetFormat::DepthStencil];
    let flags = formats.map(|format| gpu.adapter.get_texture_format_features(texture_format(format)).flags);
    let is_common = |&count: &u8| flags.iter().all(|flags| flags.sample_count_supported(count.into()));
    [1, 2, 4, 8].into_iter().filter(is_common).collect()
}

fn supported_format(gpu: &Gpu, target: &Target) -> Result<TextureFormat, EngineError> {
    let format = texture_format(target.format);
    if !gpu.features.contains(format.required_features()) {
        return Err(gpu.limit("has no 32-bit depth buffer with stencil"));
    }
    if !sample_counts(gpu).contains(&target.samples) {
        return Err(gpu.limit(&format!("has no {}x MSAA", target.samples)));
    }
    Ok(format)
}
