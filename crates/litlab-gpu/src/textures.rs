//! Uploaded textures, samplers, and the bind groups that pair them.

use std::borrow::Cow;

use litlab_frame::color::{from_byte, srgb_to_linear};
use litlab_frame::{Dimension, EngineError, Filter, Sampler, Texels, Texture, TextureBinding, TextureSource, Wrap};
use litlab_ir::TextureSlot;
use rustc_hash::FxHashMap;
use wgpu::{BindingResource, FilterMode, MipmapFilterMode, TextureFormat, TextureView, TextureViewDimension};

use crate::cache::ArcCache;
use crate::device::Gpu;
use crate::shader::SlotUse;
use crate::targets::Targets;

/// What one slot is given.
pub type Pair = (TextureView, wgpu::Sampler);

type BindGroups = FxHashMap<(wgpu::BindGroupLayout, Vec<Pair>), wgpu::BindGroup>;

#[derive(Default)]
pub struct Textures {
    views: ArcCache<Texture, Reading, TextureView>,
    /// By settings, and whether it compares.
    samplers: FxHashMap<(Sampler, bool), wgpu::Sampler>,
    bind_groups: BindGroups,
    /// Those of the last frame that this one has not asked for yet.
    last_bind_groups: BindGroups,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Reading {
    srgb: bool,
    as_depth: bool,
}

impl Textures {
    pub fn resolve(
        &mut self,
        gpu: &Gpu,
        targets: &Targets,
        slot: &TextureSlot,
        binding: &TextureBinding,
    ) -> Result<(Pair, SlotUse), EngineError> {
        let view = match &binding.source {
            &TextureSource::Target(id) => &targets[id].view,
            TextureSource::Texture { texture, srgb } => {
                let reading = Reading { srgb: *srgb, as_depth: slot.comparison };
                self.views.get(texture, reading, |_| upload(gpu, texture, reading))?
            }
        };
        let make = || sampler(gpu, binding.sampler, slot.comparison);
        let sampler = self.samplers.entry((binding.sampler, slot.comparison)).or_insert_with(make);
        let wraps = slot.dimension != Dimension::Cube;
        let mirror_once = binding.sampler.wrap.map(|wrap| wraps && wrap == Wrap::MirrorOnce);
        Ok((
            (view.clone(), sampler.clone()),
            SlotUse { depth: view.texture().format().has_depth_aspect(), mirror_once },
        ))
    }

    pub fn bind_group(&mut self, gpu: &Gpu, layout: &wgpu::BindGroupLayout, pairs: Vec<Pair>) -> &wgpu::BindGroup {
        self.bind_groups.entry((layout.clone(), pairs)).or_insert_with_key(|key| {
            let resources = key
                .1
                .iter()
                .flat_map(|pair| [BindingResource::TextureView(&pair.0), BindingResource::Sampler(&pair.1)]);
            self.last_bind_groups.remove(key).unwrap_or_else(|| gpu.bind_group(layout, resources))
        })
    }

    /// Ends a frame. A bind group keeps its textures alive, so it lasts only while it is used.
    pub fn evict(&mut self) {
        self.views.evict();
        self.last_bind_groups = std::mem::take(&mut self.bind_groups);
    }
}

pub fn view_dimension(dimension: Dimension) -> TextureViewDimension {
    match dimension {
        Dimension::D2 => TextureViewDimension::D2,
        Dimension::D2Array => TextureViewDimension::D2Array,
        Dimension::D3 => TextureViewDimension::D3,
        Dimension::Cube => TextureViewDimension::Cube,
    }
}

fn upload(gpu: &Gpu, texture: &Texture, reading: Reading) -> Result<TextureView, EngineError> {
    let extent = |level| {
        let [width, height, depth_or_array_layers] = texture.level_size(level);
        wgpu::Extent3d { width, height, depth_or_array_layers }
    };
    let format = match texture.levels[0] {
        // Only a depth texture can be compared with, and this is the one depth format that can be written to.
        _ if reading.as_depth => TextureFormat::Depth16Unorm,
        Texels::Rgba8(_) if reading.srgb => TextureFormat::Rgba8UnormSrgb,
        Texels::Rgba8(_) => TextureFormat::Rgba8Unorm,
        Texels::Rgba16Float(_) => TextureFormat::Rgba16Float,
    };
    let dimension = view_dimension(texture.dimension);
    let uploaded = gpu.texture(&wgpu::TextureDescriptor {
        label: None,
        size: extent(0),
        mip_level_count: texture.levels.len() as u32,
        sample_count: 1,
        dimension: dimension.compatible_texture_dimension(),
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    })?;
    for (level, texels) in texture.levels.iter().enumerate() {
        let (size, bytes) = (extent(level), bytes(texels, reading));
        let bytes_per_row = format.block_copy_size(None).map(|texel| texel * size.width);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: Some(size.height) };
        let destination = wgpu::TexelCopyTextureInfo { mip_level: level as u32, ..uploaded.as_image_copy() };
        gpu.queue.write_texture(destination, &bytes, layout, size);
    }
    Ok(uploaded.create_view(&wgpu::TextureViewDescriptor { dimension: Some(dimension), ..Default::default() }))
}

fn bytes(texels: &Texels, Reading { srgb, as_depth }: Reading) -> Cow<'_, [u8]> {
    let depth = |red: f32| ((red * f32::from(u16::MAX) + 0.5) as u16).to_ne_bytes();
    let decode = |byte| if srgb { srgb_to_linear(from_byte(byte)) } else { from_byte(byte) };
    match texels {
        Texels::Rgba8(texels) if as_depth => texels.iter().flat_map(|texel| depth(decode(texel[0]))).collect(),
        Texels::Rgba16Float(texels) if as_depth => texels.iter().flat_map(|texel| depth(texel[0].to_f32())).collect(),
        Texels::Rgba8(texels) => bytemuck::cast_slice(texels).into(),
        Texels::Rgba16Float(texels) => bytemuck::cast_slice(texels).into(),
    }
}

fn sampler(gpu: &Gpu, settings: Sampler, comparison: bool) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v, address_mode_w] = settings.wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        // wgpu has no `MirrorOnce`: the shader mirrors.
        Wrap::Clamp | Wrap::MirrorOnce => wgpu::AddressMode::ClampToEdge,
    });
    let (filter, mipmap_filter, anisotropy) = match settings.filter {
        Filter::Point => (FilterMode::Nearest, MipmapFilterMode::Nearest, 1),
        Filter::Bilinear if settings.anisotropy <= 1 => (FilterMode::Linear, MipmapFilterMode::Nearest, 1),
        Filter::Bilinear | Filter::Trilinear => (FilterMode::Linear, MipmapFilterMode::Linear, settings.anisotropy),
    };
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        address_mode_w,
        mag_filter: filter,
        min_filter: filter,
        mipmap_filter,
        compare: comparison.then_some(wgpu::CompareFunction::GreaterEqual),
        anisotropy_clamp: anisotropy.into(),
        ..Default::default()
    })
}
