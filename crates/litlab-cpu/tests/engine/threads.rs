//! The engine runs on its caller's pool.

use litlab_cpu::CpuEngine;
use litlab_frame::Engine;
use rayon::ThreadPoolBuilder;

use crate::support::*;

/// Fills a dozen tiles with NaN, which each thread counts in its own memory, and gives the engine's name.
fn draw(engine: &mut CpuEngine) -> String {
    let mut scene = Scene::halves([256, 192]);
    scene.draw(&vertex_colors(), &flat(0.5, [f32::NAN, 1.0, 1.0, 1.0]));
    engine.execute(&scene.frame).unwrap();
    assert_eq!(engine.nan_outputs().unwrap().count, 256 * 192);
    assert!(floats(engine.read(COLOR).unwrap()).iter().all(|pixel| pixel[1] == 1.0));
    engine.device()
}

#[test]
fn one_engine_follows_pools_of_any_size() {
    let mut engine = engine();
    for (threads, name) in [(2, "CPU, 2 threads, "), (5, "CPU, 5 threads, "), (1, "CPU, 1 thread, ")] {
        let device = pool(threads).install(|| draw(&mut engine));
        assert!(device.starts_with(name), "{device}");
    }
}

/// This is the pool that rayon falls back to on WebAssembly.
#[test]
fn the_calling_thread_alone_is_enough() {
    let alone = || {
        let builder = ThreadPoolBuilder::new().num_threads(1).use_current_thread();
        let _pool = builder.spawn_handler(|_| Err(std::io::ErrorKind::Unsupported.into())).build().unwrap();
        draw(&mut engine())
    };
    assert!(std::thread::spawn(alone).join().unwrap().starts_with("CPU, 1 thread, "));
}
