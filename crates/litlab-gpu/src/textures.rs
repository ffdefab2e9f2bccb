//! Uploaded textures, samplers, and the bind groups that hold them.

use std::borrow::Cow;

use litlab_frame::color::{from_byte, from_short, srgb_to_linear, to_short};
use litlab_frame::{Dimension, Draw, EngineError, Filter, Frame, Sampler, Texels, Texture, TextureSource, Wrap};
use rustc_hash::FxHashMap;
use wgpu::{
    BindingResource, CompareFunction, FilterMode, MipmapFilterMode, TextureFormat, TextureView, TextureViewDimension,
};

use crate::batch;
use crate::cache::ArcCache;
use crate::device::Gpu;
use crate::shader::{self, SlotUse};
use crate::targets::Targets;

#[derive(PartialEq, Eq, Hash)]
pub enum Resource {
    Texture(TextureView),
    Sampler(wgpu::Sampler),
}

type BindGroups = FxHashMap<(wgpu::BindGroupLayout, Vec<Resource>), wgpu::BindGroup>;

#[derive(Default)]
pub struct Textures {
    views: ArcCache<Texture, Reading, TextureView>,
    samplers: FxHashMap<(Sampler, Option<CompareFunction>), wgpu::Sampler>,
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
    /// What a draw binds, in the order of the binding numbers, and how each of its slots uses that.
    pub fn resolve(
        &mut self,
        gpu: &Gpu,
        targets: &Targets,
        frame: &Frame,
        draw: &Draw,
    ) -> Result<(Vec<Resource>, Vec<SlotUse>), EngineError> {
        let (mut resources, mut uses) = (Vec::new(), Vec::new());
        for (stage, bindings) in shader::stages(&draw.program).into_iter().zip(batch::bindings(draw)) {
            let first = resources.len();
            for (slot, binding) in stage.textures.iter().zip(frame.textures_of(bindings)) {
                let view = match &binding.source {
                    &TextureSource::Target(id) => targets[id].view.clone(),
                    TextureSource::Texture { texture, srgb } => {
                        let reading = Reading { srgb: *srgb, as_depth: slot.comparison };
                        self.views.get(texture, reading, |_| upload(gpu, texture, reading))?.clone()
                    }
                };
                let (texture, depth) = (resources.len() as u32, view.texture().format().has_depth_aspect());
                resources.push(Resource::Texture(view));
                let compare = slot.comparison.then_some(CompareFunction::GreaterEqual);
                let make = || sampler(gpu, binding.sampler, compare);
                let wanted = self.samplers.entry((binding.sampler, compare)).or_insert_with(make);
                let wanted = Resource::Sampler(wanted.clone());
                let sampler = (first..resources.len()).find(|&at| resources[at] == wanted).unwrap_or_else(|| {
                    resources.push(wanted);
                    resources.len() - 1
                });
                let wraps = slot.dimension != Dimension::Cube;
                let mirror_once = binding.sampler.wrap.map(|wrap| wraps && wrap == Wrap::MirrorOnce);
                uses.push(SlotUse { texture, sampler: sampler as u32, depth, mirror_once });
            }
            let samplers = (resources.len() - first).saturating_sub(stage.textures.len()) as u64;
            gpu.require(samplers, gpu.limits.max_samplers_per_shader_stage, "different samplers in one stage")?;
        }
        Ok((resources, uses))
    }

    pub fn bind_group(&mut self, gpu: &Gpu, layout: &wgpu::BindGroupLayout, bound: Vec<Resource>) -> &wgpu::BindGroup {
        self.bind_groups.entry((layout.clone(), bound)).or_insert_with_key(|key| {
            let resources = key.1.iter().map(|resource| match resource {
                Resource::Texture(view) => BindingResource::TextureView(view),
                Resource::Sampler(sampler) => BindingResource::Sampler(sampler),
            });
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
        Texels::Rgba16(_) if gpu.features.contains(wgpu::Features::TEXTURE_FORMAT_16BIT_NORM) => {
            TextureFormat::Rgba16Unorm
        }
        Texels::Rgba16(_) => return Err(gpu.limit("has no textures of 16-bit integers")),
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
    let depth = |red: f32| to_short(red).to_ne_bytes();
    // No format of 16 bits decodes sRGB as it is read.
    let linear = |short| if srgb { to_short(srgb_to_linear(from_short(short))) } else { short };
    let decode = |byte| if srgb { srgb_to_linear(from_byte(byte)) } else { from_byte(byte) };
    match texels {
        Texels::Rgba8(texels) if as_depth => texels.iter().flat_map(|texel| depth(decode(texel[0]))).collect(),
        Texels::Rgba16Float(texels) if as_depth => texels.iter().flat_map(|texel| depth(texel[0].to_f32())).collect(),
        Texels::Rgba16(texels) if as_depth => texels.iter().flat_map(|texel| linear(texel[0]).to_ne_bytes()).collect(),
        Texels::Rgba16(texels) => texels
            .iter()
            .flat_map(|&[r, g, b, a]| [linear(r), linear(g), linear(b), a])
            .flat_map(u16::to_ne_bytes)
            .collect(),
        Texels::Rgba8(texels) => bytemuck::cast_slice(texels).into(),
        Texels::Rgba16Float(texels) => bytemuck::cast_slice(texels).into(),
    }
}

fn sampler(gpu: &Gpu, settings: Sampler, compare: Option<CompareFunction>) -> wgpu::Sampler {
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
        compare,
        anisotropy_clamp: anisotropy.into(),
        ..Default::default()
    })
}
