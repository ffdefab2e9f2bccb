//! Opens an adapter, and turns whatever goes wrong on it into an [`EngineError`].

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock, OnceLock, mpsc};
use std::time::{Duration, Instant};

use litlab_frame::EngineError;
use pollster::block_on;
use wgpu::Features;

use crate::shader::Driver;

/// A PCI vendor number.
const NVIDIA: u32 = 0x10de;

/// Each is requested if the adapter has it, and missed only by a frame that needs it.
const WANTED_FEATURES: Features = Features::DEPTH32FLOAT_STENCIL8
    .union(Features::SHADER_EARLY_DEPTH_TEST)
    .union(Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES)
    .union(Features::TEXTURE_FORMAT_16BIT_NORM)
    .union(Features::VERTEX_WRITABLE_STORAGE);

/// For the life of the process, since NVIDIA's driver stops loading after it has been unloaded some twenty times.
static INSTANCE: LazyLock<wgpu::Instance> = LazyLock::new(|| {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
    // There are no indirect draws, and wgpu would compile shaders at every start to check them.
    descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
    wgpu::Instance::new(descriptor)
});

/// How long to keep asking whether the GPU has finished before sleeping, from which waking is slow.
const BUSY_WAIT: Duration = Duration::from_millis(5);

pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub info: wgpu::AdapterInfo,
    pub features: Features,
    pub limits: wgpu::Limits,
    /// The driver's words, once the device is lost.
    lost: Arc<OnceLock<String>>,
}

impl Gpu {
    pub fn open() -> Result<Self, EngineError> {
        let adapter = choose_adapter().map_err(|why| unusable(&why))?;
        let (info, features, limits) = (adapter.get_info(), adapter.features() & WANTED_FEATURES, adapter.limits());
        let descriptor = wgpu::DeviceDescriptor {
            required_features: features,
            required_limits: limits.clone(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = block_on(adapter.request_device(&descriptor))
            .map_err(|error| unusable(&format!("cannot open the GPU `{}` ({error})", info.name)))?;
        let lost = Arc::new(OnceLock::new());
        let reason = Arc::clone(&lost);
        device.set_device_lost_callback(move |_, message| _ = reason.set(message));
        Ok(Self { adapter, device, queue, info, features, limits, lost })
    }

    pub fn is_hardware(&self) -> bool {
        self.info.device_type != wgpu::DeviceType::Cpu
    }

    pub fn driver(&self) -> Driver {
        Driver {
            early_depth: self.features.contains(Features::SHADER_EARLY_DEPTH_TEST),
            // Mesa's driver for the same cards has another compiler.
            direct3d_floats: self.info.vendor == NVIDIA && self.info.driver == "NVIDIA",
            // wgpu takes DXC only if it finds one, and does not say which it took.
            fxc: self.info.backend == wgpu::Backend::Dx12,
        }
    }

    /// Runs `work`. An error that wgpu raises meanwhile takes the place of its result, being the likely cause of any
    /// other.
    pub fn guarded<T>(&self, work: impl FnOnce() -> Result<T, EngineError>) -> Result<T, EngineError> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        self.check_not_lost()?;
        let scopes = [Validation, Internal, OutOfMemory].map(|filter| self.device.push_error_scope(filter));
        let result = work();
        let errors: Vec<_> = scopes.into_iter().rev().filter_map(|scope| block_on(scope.pop())).collect();
        self.check_not_lost()?;
        match errors.first() {
            None => result,
            Some(wgpu::Error::OutOfMemory { .. }) => Err(self.limit("ran out of memory")),
            Some(error) => Err(self.failure(&format!("refused the frame: {}", error.to_string().trim()))),
        }
    }

    fn check_not_lost(&self) -> Result<(), EngineError> {
        self.lost.get().map_or(Ok(()), |reason| Err(self.failure(&format!("was lost ({reason})"))))
    }

    fn failure(&self, what: &str) -> EngineError {
        EngineError::Device(self.sentence(what))
    }

    /// `what` goes on from "the GPU".
    pub fn limit(&self, what: &str) -> EngineError {
        EngineError::Limit(self.sentence(what))
    }

    fn sentence(&self, what: &str) -> String {
        format!("the GPU `{}` {what}{}", self.info.name, EngineError::TRY_CPU)
    }

    /// `unit` names what is counted: "textures in one stage".
    pub fn require(&self, needed: u64, allowed: impl Into<u64>, unit: &str) -> Result<(), EngineError> {
        match allowed.into() {
            allowed if needed > allowed => {
                Err(self.limit(&format!("allows {allowed} {unit}, and {needed} are needed")))
            }
            _ => Ok(()),
        }
    }

    pub fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> Result<wgpu::Buffer, EngineError> {
        self.require(size, self.limits.max_buffer_size, "bytes in one buffer")?;
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        Ok(self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false }))
    }

    pub fn texture(&self, descriptor: &wgpu::TextureDescriptor) -> Result<wgpu::Texture, EngineError> {
        let wgpu::Extent3d { width, height, depth_or_array_layers: depth } = descriptor.size;
        let side = u64::from(width.max(height));
        if descriptor.dimension == wgpu::TextureDimension::D3 {
            self.require(side.max(depth.into()), self.limits.max_texture_dimension_3d, "texels along a 3D texture")?;
        } else {
            self.require(side, self.limits.max_texture_dimension_2d, "pixels along a texture or picture")?;
            self.require(depth.into(), self.limits.max_texture_array_layers, "layers in a texture array")?;
        }
        Ok(self.device.create_texture(descriptor))
    }

    pub fn bind_group_layout(&self, entries: &[wgpu::BindGroupLayoutEntry]) -> wgpu::BindGroupLayout {
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
    }

    /// The resources are numbered from 0.
    pub fn bind_group<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default())
    }

    /// Waits for all that has been submitted.
    pub fn wait(&self) -> Result<(), EngineError> {
        let poll = || {
            let start = Instant::now();
            let busy = || self.device.poll(wgpu::PollType::Poll).is_ok_and(|status| !status.is_queue_empty());
            // A software driver needs the core.
            while self.is_hardware() && start.elapsed() < BUSY_WAIT && busy() {
                std::thread::yield_now();
            }
            self.device.poll(wgpu::PollType::wait_indefinitely())
        };
        // wgpu has no way to wait that does not panic if the driver gives up meanwhile.
        let polled = catch_unwind(AssertUnwindSafe(poll));
        let polled = polled.map_err(|_| self.failure("failed while drawing"))?;
        polled.map(drop).map_err(|error| self.failure(&format!("did not finish ({error})")))
    }

    /// Waits, and shows `read` the contents of a mappable buffer.
    pub fn read<T>(&self, buffer: &wgpu::Buffer, read: impl FnOnce(&[u8]) -> T) -> Result<T, EngineError> {
        let (sender, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
        self.wait()?;
        let view = mapped.try_recv().ok().and_then(Result::ok).and_then(|()| buffer.get_mapped_range(..).ok());
        let result = view.map(|bytes| read(&bytes)).ok_or_else(|| self.failure("cannot be read from"))?;
        buffer.unmap();
        Ok(result)
    }
}

fn unusable(why: &str) -> EngineError {
    EngineError::Device(format!("{why}; use `--engine cpu`, which needs no GPU"))
}

/// Follows `WGPU_BACKEND`, `WGPU_ADAPTER_NAME` and `WGPU_POWER_PREF`. wgpu's own helper panics on an unknown name.
fn choose_adapter() -> Result<wgpu::Adapter, String> {
    let instance = &*INSTANCE;
    if let Ok(name) = std::env::var("WGPU_ADAPTER_NAME") {
        let matches = |adapter: &wgpu::Adapter| adapter.get_info().name.to_lowercase().contains(&name.to_lowercase());
        let found = block_on(instance.enumerate_adapters(wgpu::Backends::all())).into_iter().find(matches);
        return found.ok_or_else(|| format!("no GPU adapter matches WGPU_ADAPTER_NAME={name}"));
    }
    // Either preference puts software adapters last.
    let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
    block_on(instance.request_adapter(&wgpu::RequestAdapterOptions { power_preference, ..Default::default() }))
        .map_err(|_| "no GPU adapter was found for Vulkan, Metal or Direct3D 12".into())
}
