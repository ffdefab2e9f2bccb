//! `test`.

use serde_json::{Value, json};

use crate::shell::{Shell, TINTED};

const SCENE: &str = "size = [8, 8]\n[camera]\nposition = [0, 0, -0.9]\nfov = 10\n[[objects]]\nshader = \"a.shader\"\n";

fn blessed() -> Shell {
    let shell = Shell::new().file("one.toml", SCENE).file("litlab.toml", "");
    shell.run("test . --bless").exits(0);
    shell
}

fn verdicts(report: &Value) -> Value {
    let verdict = |test: &Value| json!([test["status"], test["max_error"], test["differing_pixels"]]);
    report["tests"].as_array().unwrap().iter().map(verdict).collect()
}

#[test]
fn a_missing_picture_fails_until_it_is_blessed() {
    let shell = Shell::new().file("one.toml", SCENE);
    assert_eq!(verdicts(&shell.run("test . --format json").exits(1).json()), json!([["missing", 0, 0]]));
    shell.run("test one.toml --bless").exits(0);
    assert_eq!(shell.image("one.expected.png").to_rgb8()[(0, 0)].0, [51, 102, 153]);
    assert_eq!(verdicts(&shell.run("test . --format json").exits(0).json()), json!([["pass", 0, 0]]));
}

#[test]
fn comparison_is_exact_unless_told_otherwise() {
    let shell = blessed().file("a.shader", TINTED.replace("0.2,", "0.208,"));
    assert_eq!(verdicts(&shell.run("test . --format json").exits(1).json()), json!([["fail", 2, 64]]));
    shell.run("test . --tolerance 1").exits(1);
    shell.run("test . --tolerance 2").exits(0);
    shell.run("test . --max-differing-pixels 64").exits(0);
    shell.run("test . --size 4x4 --max-differing-pixels 64").exits(1);
    shell.file("one.toml", format!("{SCENE}[test]\ntolerance = 2\n")).run("test .").exits(0);
}

#[test]
fn a_broken_scene_is_never_blessed() {
    let shell = blessed().file("a.shader", TINTED.replace("return", "retrun"));
    assert_eq!(shell.run("test . --bless --format json").exits(1).json()["tests"][0]["status"], "error");
    assert_eq!(shell.image("one.expected.png").to_rgb8()[(0, 0)].0, [51, 102, 153]);
}

#[test]
fn shards_share_out_what_the_filter_leaves() {
    let shell =
        ["x1", "x2", "x3", "y"].iter().fold(Shell::new(), |shell, name| shell.file(&format!("{name}.toml"), SCENE));
    let names = |shard: &str| {
        let report =
            shell.run(&format!("test y.toml x3.toml x2.toml x1.toml --filter x --shard {shard} --format json")).json();
        report["tests"].as_array().unwrap().iter().map(|test| test["scene"].clone()).collect::<Value>()
    };
    assert_eq!(
        [names("1/2"), names("2/2"), names("4/4")],
        [json!(["x1.toml", "x3.toml"]), json!(["x2.toml"]), json!([])]
    );
    shell.run("test . --filter z").exits(2);
    shell.run("test . --shard 0/2").exits(2);
}

#[test]
fn reports_hold_the_pictures_and_keep_users_text_as_text() {
    let shell = blessed().file("a.shader", TINTED.replace("0.2,", "0.9,")).file("two.toml", "\"<script>&\" = 1");
    shell.run("test . --junit out.xml --html out.html").exits(1);
    let [xml, html] = ["out.xml", "out.html"].map(|name| std::fs::read_to_string(shell.path(name)).unwrap());
    assert!(xml.contains(r#"tests="2""#) && xml.contains(r#"failures="1""#) && xml.contains(r#"errors="1""#), "{xml}");
    assert_eq!(html.matches("data:image/png").count(), 3);
    for report in [xml, html] {
        assert!(report.contains("&lt;script&gt;&amp;") && !report.contains("<script>"));
    }
    shell.run("test . --html one.expected.png").exits(2);
}

fn bytes(shell: &Shell, name: &str) -> Vec<u8> {
    std::fs::read(shell.path(name)).unwrap()
}

#[test]
fn a_report_never_takes_the_place_of_an_input() {
    let shell = blessed().file("two.toml", SCENE).file("notes.txt", "mine").file("old.txt", "<testsuites/>");
    for flag in ["--html", "--junit"] {
        for name in ["two.toml", "a.shader", "one.expected.png", "notes.txt"] {
            let before = bytes(&shell, name);
            shell.run(&format!("test {flag} {name} one.toml")).exits(2).complains("no report");
            assert_eq!(bytes(&shell, name), before);
        }
        shell.run(&format!("test {flag} NEW.TOML one.toml")).exits(2);
        shell.run(&format!("test {flag} old.txt one.toml")).exits(0);
    }
    shell.run("test one.toml --html both --junit ./both").exits(2);
}

#[test]
fn inputs_with_one_stem_each_have_a_picture() {
    let shell = Shell::new().file("a.toml", SCENE);
    for order in ["a.shader a.toml", "a.toml a.shader"] {
        let report = shell.run(&format!("test {order} ./a.toml --bless --size 8x8 --format json")).exits(0).json();
        assert_eq!(verdicts(&report).as_array().unwrap().len(), 2);
    }
    assert_ne!(bytes(&shell, "a.expected.png"), bytes(&shell, "a.shader.expected.png"));
    let report = shell.run("test . --size 8x8 --format json").exits(0).json();
    assert_eq!(verdicts(&report), json!([["pass", 0, 0], ["pass", 0, 0]]));
}

#[test]
fn a_picture_stays_with_its_input_when_a_namesake_comes() {
    let shell = Shell::new();
    shell.run("test a.shader --bless --size 8x8").exits(0);
    let of_shader = bytes(&shell, "a.expected.png");
    let shell = shell.file("a.toml", SCENE);
    shell.run("test a.shader --size 8x8").exits(0);
    shell.run("test a.toml --bless --size 8x8").exits(0).complains("kept as `a.shader.expected.png`");
    assert_eq!(bytes(&shell, "a.shader.expected.png"), of_shader);
    assert!(shell.run("test . --size 8x8").exits(0).stdout.ends_with("2 passed, 0 failed\n"));
}

#[test]
fn a_picture_whose_input_is_gone_fails_and_is_kept() {
    let shell = blessed();
    std::fs::copy(shell.path("one.expected.png"), shell.path("gone.expected.png")).unwrap();
    for flags in ["", "--bless"] {
        let report = shell.run(&format!("test . {flags} --format json")).exits(1).json();
        assert_eq!(verdicts(&report), json!([["error", 0, 0], ["pass", 0, 0]]));
        assert_eq!(report["tests"][0]["diagnostics"][0]["code"], "stored-picture");
    }
    assert!(shell.path("gone.expected.png").exists());
}

#[test]
fn warnings_show_when_blessing_and_when_passing() {
    let shell =
        Shell::new().file("empty.toml", "size = [8, 8]").file("typo.toml", format!("{SCENE}properties._Tnit = 1"));
    shell.run("test . --bless --deny-warnings").exits(1);
    assert!(!shell.path("empty.expected.png").exists());
    for flags in ["--bless", "--junit out.xml"] {
        let outcome = shell.run(&format!("test . {flags}")).exits(0);
        assert_eq!(
            outcome.complains("[nothing-drawn]").complains("[unknown-property]").stdout.matches("(1 warning)").count(),
            2
        );
    }
    assert!(String::from_utf8(bytes(&shell, "out.xml")).unwrap().contains("nothing was drawn"));
}

#[test]
fn alpha_counts_on_request() {
    for (flag, key) in [("--alpha", ""), ("", "[test]\nalpha = true")] {
        let shell = Shell::new().file("one.toml", format!("{SCENE}{key}"));
        shell.run(&format!("test . --bless {flag}")).exits(0);
        shell.run(&format!("test . {flag}")).exits(0);
        let shell = shell.file("a.shader", TINTED.replace("0.8)", "0.4)"));
        let report = shell.run(&format!("test . {flag} --format json")).exits(1).json();
        assert_eq!(verdicts(&report), json!([["fail", 102, 64]]));
        shell.file("one.toml", SCENE).run("test .").exits(0);
    }
}

#[test]
fn a_failure_gives_the_command_that_shows_its_pictures() {
    let shell = blessed();
    let stdout = shell.run("test . --set _Tint=1,0,0 --junit out.xml").exits(1).stdout;
    let command = stdout.lines().find_map(|line| line.split_once("litlab ")).unwrap().1;
    assert!(String::from_utf8(bytes(&shell, "out.xml")).unwrap().contains(command));
    shell.run(command).exits(1);
    assert_eq!(String::from_utf8(bytes(&shell, "report.html")).unwrap().matches("data:image/png").count(), 3);
}
