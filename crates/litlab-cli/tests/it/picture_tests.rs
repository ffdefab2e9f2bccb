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
