//! What the command does where it finds no GPU.

use crate::shell::Shell;

#[test]
fn without_an_adapter_the_error_points_to_the_cpu_engine() {
    // A back end that this build lacks, and a name that no adapter has.
    for variable in [("WGPU_BACKEND", "webgpu"), ("WGPU_ADAPTER_NAME", "no such card")] {
        let shell = Shell::new();
        let outcome = shell.run_with(&[variable], "render a.shader --size 8x8 --engine gpu");
        outcome.exits(2).complains("no GPU").complains("--engine cpu");
        assert!(!shell.path("a.render.png").exists());
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn the_cpu_engine_looks_for_no_graphics_library() {
    let loads_graphics = |engine| {
        let words = format!("render a.shader --size 8x8 --engine {engine}");
        let log = Shell::new().run_with(&[("LD_DEBUG", "libs")], &words).stderr;
        ["libvulkan", "libEGL", "libGL", "libX11", "libwayland"].iter().any(|library| log.contains(library))
    };
    assert!(!loads_graphics("cpu"));
    assert_eq!(loads_graphics("gpu"), cfg!(feature = "gpu"));
}
