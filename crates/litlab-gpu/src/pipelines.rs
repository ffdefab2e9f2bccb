//! Render pipelines, one for each way in which a program is drawn.

use std::borrow::Cow;
use std::sync::Arc;

use litlab_frame::EngineError;
use litlab_ir::Program;
use wgpu::{BindingType, Features, SamplerBindingType, ShaderStages, TextureSampleType};

use crate::cache::ArcCache;
use crate::device::Gpu;
use crate::shader::{self, Interface, MAX_BLOCK_BYTES, Variant};
use crate::state::FixedState;
use crate::textures::view_dimension;

pub struct Pipelines {
    uniform_layout: wgpu::BindGroupLayout,
    budget_layout: wgpu::BindGroupLayout,
    interfaces: ArcCache<Program, (), Arc<Interface>>,
    pipelines: ArcCache<Program, (Variant, FixedState), Pipeline>,
}

pub struct Pipeline {
    pub handle: wgpu::RenderPipeline,
    /// `None` without textures.
    pub texture_layout: Option<wgpu::BindGroupLayout>,
}

impl Pipelines {
    pub fn new(uniform_layout: wgpu::BindGroupLayout, budget_layout: wgpu::BindGroupLayout) -> Self {
        Self { uniform_layout, budget_layout, interfaces: ArcCache::default(), pipelines: ArcCache::default() }
    }

    /// Fails if the program needs more than the adapter has.
    pub fn interface(&mut self, gpu: &Gpu, program: &Arc<Program>) -> Result<&Arc<Interface>, EngineError> {
        self.interfaces.get(program, (), |()| {
            let interface = Interface::new(program);
            check_limits(gpu, program, &interface)?;
            Ok(Arc::new(interface))
        })
    }

    pub fn pipeline(
        &mut self,
        gpu: &Gpu,
        program: &Arc<Program>,
        interface: &Interface,
        key: (Variant, FixedState),
    ) -> Result<&Pipeline, EngineError> {
        self.pipelines.get(program, key, |(variant, state)| {
            let texture_layout = texture_layout(gpu, program, variant);
            let mut bind_group_layouts = [None; 3];
            bind_group_layouts[shader::UNIFORM_GROUP as usize] = Some(&self.uniform_layout);
            bind_group_layouts[shader::TEXTURE_GROUP as usize] = texture_layout.as_ref();
            bind_group_layouts[shader::BUDGET_GROUP as usize] = interface.has_loops().then_some(&self.budget_layout);
            let descriptor =
                wgpu::PipelineLayoutDescriptor { bind_group_layouts: &bind_group_layouts, ..Default::default() };
            let layout = gpu.device.create_pipeline_layout(&descriptor);
            let modules = shader::lower(program, interface, variant, gpu.driver()).map(|module| {
                let source = wgpu::ShaderSource::Naga(Cow::Owned(module));
                gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
            });
            Ok(Pipeline { handle: create(gpu, &layout, &modules, interface, state), texture_layout })
        })
    }

    pub fn evict(&mut self) {
        self.interfaces.evict();
        self.pipelines.evict();
    }
}

fn check_limits(gpu: &Gpu, program: &Program, interface: &Interface) -> Result<(), EngineError> {
    let limits = &gpu.limits;
    for (stage, block) in shader::stages(program).into_iter().zip(&interface.blocks) {
        let textures = limits.max_sampled_textures_per_shader_stage;
        gpu.require(stage.textures.len() as u64, textures, "textures in one stage")?;
        gpu.require(u64::from(block.vectors()) * 16, MAX_BLOCK_BYTES, "bytes of uniforms in one stage")?;
    }
    gpu.require(interface.varyings.len() as u64, limits.max_inter_stage_shader_variables, "interpolators")?;
    gpu.require(interface.attributes.len() as u64, limits.max_vertex_buffers, "vertex attributes")?;
    if !interface.blocks[0].loops.is_empty() && !gpu.features.contains(Features::VERTEX_WRITABLE_STORAGE) {
        return Err(gpu.limit("cannot guard a loop in a vertex shader"));
    }
    Ok(())
}

fn texture_layout(gpu: &Gpu, program: &Program, variant: &Variant) -> Option<wgpu::BindGroupLayout> {
    let vertex = program.vertex().textures.iter().map(|slot| (ShaderStages::VERTEX, slot));
    let fragment = program.fragment().textures.iter().map(|slot| (ShaderStages::FRAGMENT, slot));
    let mut entries = Vec::new();
    for ((visibility, slot), used) in vertex.chain(fragment).zip(&variant.slots) {
        let sample_type =
            if used.depth { TextureSampleType::Depth } else { TextureSampleType::Float { filterable: true } };
        let texture =
            BindingType::Texture { sample_type, view_dimension: view_dimension(slot.dimension), multisampled: false };
        let sampler = if slot.comparison { SamplerBindingType::Comparison } else { SamplerBindingType::Filtering };
        for ty in [texture].into_iter().chain(used.brings_sampler().then_some(BindingType::Sampler(sampler))) {
            entries.push(wgpu::BindGroupLayoutEntry { binding: entries.len() as u32, visibility, ty, count: None });
        }
    }
    (!entries.is_empty()).then(|| gpu.bind_group_layout(&entries))
}

fn create(
    gpu: &Gpu,
    layout: &wgpu::PipelineLayout,
    [vertex, fragment]: &[wgpu::ShaderModule; 2],
    interface: &Interface,
    state: &FixedState,
) -> wgpu::RenderPipeline {
    let format = wgpu::VertexFormat::Float32x4;
    let attributes: Vec<_> = (0..interface.attributes.len() as u32)
        .map(|shader_location| [wgpu::VertexAttribute { format, offset: 0, shader_location }])
        .collect();
    let step_mode = wgpu::VertexStepMode::Vertex;
    let buffers: Vec<_> = attributes
        .iter()
        .map(|attributes| Some(wgpu::VertexBufferLayout { array_stride: format.size(), step_mode, attributes }))
        .collect();
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module: vertex,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &buffers,
        },
        fragment: Some(wgpu::FragmentState {
            module: fragment,
            entry_point: None,
            compilation_options: Default::default(),
            targets: std::slice::from_ref(&state.color),
        }),
        primitive: state.primitive,
        depth_stencil: state.depth_stencil.clone(),
        multisample: wgpu::MultisampleState { count: state.samples, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}
