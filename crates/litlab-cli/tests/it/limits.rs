//! Input past a limit is refused by name, and the command lives within the limits of its process.

use crate::shell::{Shell, TINTED};

/// [`TINTED`] with more declarations, and statements at the start of its fragment program.
fn shader(declarations: &str, statements: &str) -> String {
    let declared = TINTED.replace("fixed4 _Tint;", &format!("fixed4 _Tint;\n{declarations}\n"));
    declared.replace("{ return _Tint", &format!("{{ float x = _Time.y; {statements} return x + _Tint"))
}

/// Both `render` and `check` fail on `b.shader` with these words.
#[track_caller]
fn refused(shell: Shell, shader: &str, words: &str) {
    let shell = shell.file("b.shader", shader);
    for command in ["render b.shader --size 8x8", "check b.shader"] {
        let outcome = shell.run(command).exits(1);
        let printed = outcome.stdout + &outcome.stderr;
        assert!(printed.contains(words), "`{command}` does not say `{words}`:\n{printed}");
    }
}

#[test]
fn a_huge_source_file_is_refused_as_a_shader_and_as_an_include() {
    let huge = " ".repeat((16 << 20) + 1);
    refused(Shell::new(), &huge, "MAX_SOURCE_BYTES");
    refused(Shell::new().file("huge.cginc", &huge), &shader("#include \"huge.cginc\"", ""), "MAX_SOURCE_BYTES");
}

#[test]
fn code_that_doubles_at_each_step_is_refused() {
    let steps = |step: fn(u32, u32) -> String| (0..40).map(|at| step(at + 1, at)).collect::<String>();
    let macros = steps(|new, old| format!("#define M{new} M{old} M{old}\n"));
    refused(Shell::new(), &shader(&format!("#define M0\n{macros}"), "M40"), "MAX_TOKENS");
    let functions = steps(|new, old| format!("void f{new}() {{ f{old}(); f{old}(); }}\n"));
    refused(Shell::new(), &shader(&format!("void f0() {{}}\n{functions}"), "f40();"), "MAX_INLINED_SIZE");
}

#[test]
fn deep_or_large_code_is_refused() {
    refused(Shell::new(), &shader("", &format!("{}{}", "{".repeat(10_000), "}".repeat(10_000))), "MAX_NESTING");
    refused(Shell::new(), &shader("", "float a[1000000000];"), "limit of 65536");
    refused(Shell::new(), &format!("Shader \"B\" {{ SubShader {{ {} }} }}", "Pass {}".repeat(1001)), "MAX_PASSES");
}

#[test]
fn a_limit_is_reached_in_one_variant_and_not_in_each() {
    let shell = Shell::new().file("b.shader", shader("#pragma multi_compile A B C D", "float a[1000000000];"));
    let outcome = shell.run("check b.shader").exits(1);
    assert!((outcome.stdout + &outcome.stderr).contains(" in 1 variant"));
}

#[test]
fn cycles_are_errors() {
    let include = "#include \"again.cginc\"";
    refused(Shell::new().file("again.cginc", include), &shader(include, ""), "MAX_INCLUDE_DEPTH");
    refused(Shell::new(), &shader("float f(float x) { return f(x); }", "x = f(x);"), "call itself");
    refused(Shell::new(), r#"Shader "B" { SubShader { UsePass "B/MAIN" } }"#, "circle");
    let other = Shell::new().file("c.shader", r#"Shader "C" { Fallback "B" }"#);
    refused(other, r#"Shader "B" { Fallback "C" }"#, "circle");
}

#[cfg(unix)]
#[test]
fn a_pipe_is_never_opened() {
    let shell = Shell::new();
    assert!(std::process::Command::new("mkfifo").arg(shell.path("pipe.png")).status().unwrap().success());
    shell.run("render a.shader --set _MainTex=pipe.png").exits(2).complains("a device or a pipe");
    refused(shell, &shader("#include \"pipe.png\"", ""), "a device or a pipe");
}

#[test]
fn a_runaway_loop_ends_the_whole_picture() {
    let shell = Shell::new().file("b.shader", shader("", "while (x < 1) { x *= 2; }"));
    shell.run("render b.shader --size 1920x1080").exits(1).complains("limit of 60000 iterations");
}

#[test]
fn an_obj_file_is_measured_before_it_is_parsed() {
    let shell = Shell::new().file("huge.obj", format!("v 0 0 0\nf{}\n", " 1".repeat((1 << 23) + 3)));
    shell.run("render a.shader --mesh huge.obj").exits(2).complains("MAX_MESH_TRIANGLES");
}

#[test]
fn one_mistake_made_many_times_is_reported_a_hundred_times() {
    let statements = "x = _WorldSpaceCameraPos;\n".repeat(300);
    let report = Shell::new().file("b.shader", shader("", &statements)).run("check b.shader --format json").json();
    let found = report["files"][0]["diagnostics"].as_array().unwrap();
    assert_eq!(found.iter().filter(|found| found["code"] == "implicit-truncation").count(), 100);
}

#[cfg(target_os = "linux")]
#[test]
fn many_threads_fit_under_a_memory_cap_and_a_picture_that_does_not_is_an_error() {
    let (shell, cap) = (Shell::new(), "-v 2000000");
    shell.run_within(cap, "render a.shader --threads 64").exits(0);
    shell.run_within(cap, "check a.shader --threads 64").exits(0);
    shell.run_within(cap, "render a.shader --size 8192x8192 --msaa 8").exits(1).complains("memory limit");
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_picture_and_nothing_else() {
    let shell = Shell::new();
    shell.run("render a.shader --size 8x8").exits(0);
    shell.run_within("-f 1", "render a.shader").exits(2).complains("cannot write `a.render.png`");
    assert_eq!(shell.image("a.render.png").width(), 8);
    assert_eq!(std::fs::read_dir(shell.path("")).unwrap().count(), 2);
}
