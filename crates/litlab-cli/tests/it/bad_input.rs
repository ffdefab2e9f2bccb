//! Broken geometry draws what it can, and a mistaken output path costs no file.

use crate::shell::{Shell, TINTED};

const TRIANGLE: &str = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\nf 3 2 1\n";

#[test]
fn broken_geometry_leaves_the_rest_of_the_picture_as_it_is() {
    let draw = |more_obj: &str, more_scene: &str| {
        let scene = format!("size = [32, 32]\n[[lights]]\n[[objects]]\nmesh = 'a.obj'\nscale = 4\n{more_scene}");
        let shell = Shell::new().file("a.obj", format!("{TRIANGLE}{more_obj}")).file("empty.obj", "# nothing\n");
        let shell = shell.file("a.toml", scene);
        shell.run("render a.toml").exits(0);
        shell.image("a.render.png").into_rgb8()
    };
    let clean = draw("", "");
    assert_ne!(clean[(16, 20)], clean[(0, 0)]);
    for faces in ["v nan 0 0\nf 1 2 4\n", "v inf -inf 0\nf 1 2 4\n", "f 1 1 1\nf 1 2 2\n"] {
        assert!(draw(faces, "") == clean, "{faces}");
    }
    for object in ["[[objects]]\nscale = 0", "[[objects]]\nmesh = 'empty.obj'"] {
        assert!(draw("", object) == clean, "{object}");
    }
}

#[test]
fn an_empty_model_is_a_warning() {
    for text in ["", "v 0 0 0\n"] {
        let shell = Shell::new().file("empty.obj", text);
        shell.run("render a.shader --size 8x8 --mesh empty.obj").exits(0).complains("no visible triangles");
    }
}

#[test]
fn an_include_is_never_overwritten() {
    let shell = Shell::new().file("b.shader", TINTED.replace("fixed4 _Tint;", "#include \"tint.png\""));
    let shell = shell.file("tint.png", "fixed4 _Tint;").file("b.toml", "[[objects]]\nshader = 'b.shader'");
    for command in ["render b.shader -o", "render b.shader --frames 2 -o", "frame b.shader -o"] {
        shell.run(&format!("{command} tint.png --size 8x8")).exits(2).complains("one of the inputs");
    }
    assert_eq!(std::fs::read(shell.path("tint.png")).unwrap(), b"fixed4 _Tint;");
    let shell = shell.file("b.shader", TINTED.replace("fixed4 _Tint;", "#include \"tint.xml\""));
    shell.file("tint.xml", "fixed4 _Tint;").run("test b.toml --junit tint.xml").exits(2).complains("one of the inputs");
}

#[cfg(unix)]
#[test]
fn a_shader_is_never_overwritten_through_a_link() {
    let shell = Shell::new();
    std::os::unix::fs::symlink("a.shader", shell.path("link.png")).unwrap();
    shell.run("render a.shader --size 8x8 -o link.png").exits(2).complains("one of the inputs");
    assert_eq!(std::fs::read(shell.path("a.shader")).unwrap(), TINTED.as_bytes());
}

#[test]
fn a_closed_pipe_is_no_fault() {
    let shell = Shell::new();
    for words in ["frame a.shader --size 8x8", "check a.shader --format json", "completions bash", "schema", "explain"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_litlab"));
        command.args(words.split(' ')).current_dir(shell.path("")).stdout(writer);
        assert_eq!(command.output().unwrap().status.code(), Some(0), "{words}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_a_failure() {
    let shell = Shell::new();
    let commands =
        ["check a.shader", "check a.shader --format json", "frame a.shader", "schema", "explain io", "--help"];
    for command in commands {
        shell.run_by_script("exec \"$0\" \"$@\" > /dev/full", command).exits(2).complains("cannot write the output");
    }
    shell.run_by_script("exec \"$0\" \"$@\" 2> /dev/full", "render a.shader --size 8x8").exits(2);
    assert_eq!(shell.run_by_script("\"$0\" \"$@\" | true", "explain --all").stderr, "");
}
