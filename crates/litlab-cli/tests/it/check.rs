//! `check` and `explain`.

use crate::shell::{Shell, TINTED};

fn truncating() -> String {
    TINTED.replace("return _Tint +", "float red = _Tint * _Tint.a; return red +")
}

#[test]
fn warnings_fail_only_when_denied() {
    let shell = Shell::new().file("b.shader", truncating());
    let outcome = shell.run("check .").exits(0).complains("warning[implicit-truncation]").complains("b.shader:9:");
    assert!(outcome.stdout.starts_with("checked 2 shaders in 6 variants ("), "{}", outcome.stdout);
    shell.run("check . --deny-warnings").exits(1);
    shell.run("check . --deny implicit-truncation").exits(1).complains("error[implicit-truncation]");
    assert_eq!(shell.run("check . --deny-warnings --allow old-name,implicit-truncation").exits(0).stderr, "");
    shell.run("check . --allow truncation").exits(2).complains("did you mean `implicit-truncation`?");
    shell.run("check nothing.shader").exits(2);
    shell.file("c.cginc", "float f;").run("check c.cginc").exits(2).complains("is an include file");
}

#[test]
fn render_warns_too_and_never_fails_for_a_rule() {
    let shell = Shell::new().file("b.shader", truncating());
    shell.run("render b.shader --size 8x8").exits(0).complains("warning[implicit-truncation]");
    let shell = shell.file("litlab.toml", "rules.implicit-truncation = 'error'");
    shell.run("render b.shader --size 8x8").exits(0).complains("warning[implicit-truncation]");
    let shell = shell.file("litlab.toml", "rules.implicit-truncation = 'allow'");
    assert!(!shell.run("render b.shader --size 8x8").exits(0).stderr.contains("truncation"));
}

#[test]
fn json_has_each_file_with_its_diagnostics_and_their_edits() {
    let json = Shell::new().file("b.shader", truncating()).run("check a.shader b.shader --format json").exits(0).json();
    assert_eq!(json["files"][0]["diagnostics"], serde_json::json!([]));
    let found = &json["files"][1]["diagnostics"][0];
    assert_eq!((&found["file"], &found["line"]), (&"b.shader".into(), &9.into()));
    assert_eq!(found["fix"]["edits"][0]["replacement"], "float4");
}

#[cfg(unix)]
#[test]
fn users_text_cannot_break_out_of_an_annotation_or_steer_the_terminal() {
    let shader = TINTED.replace("fixed4 _Tint;", "#error 100%0A \x1b[2J ::stop-commands::x");
    let shell = Shell::new().file("odd/a,b:c\n::error::.shader", shader);
    let github = shell.run("check ./odd --format github").exits(1).stdout;
    let start = "::error file=odd/a%2Cb%3Ac%0A%3A%3Aerror%3A%3A.shader,line=7,col=10,endColumn=";
    assert!(github.starts_with(start) && github.lines().count() == 1, "{github}");
    assert!(github.contains("title=error-directive::#error 100%250A"), "{github}");
    let text = shell.run("check odd").exits(1);
    assert!(
        !github.contains('\x1b') && !text.stderr.contains('\x1b') && text.stderr.contains("[2J"),
        "{}",
        text.stderr
    );
}

#[test]
fn fix_says_what_it_changed_and_respects_a_read_only_file() {
    let old = TINTED.replace("UnityObjectToClipPos(p)", "mul(UNITY_MATRIX_MVP, p)");
    let shell = Shell::new().file("b.shader", &old).file("locked/c.shader", &old);
    assert!(shell.run("check b.shader").exits(0).stdout.contains("`--fix` can mend 1"));
    assert!(shell.run("check b.shader --fix").exits(0).stdout.starts_with("fixed b.shader:8:"));
    assert_eq!(std::fs::read_to_string(shell.path("b.shader")).unwrap(), TINTED);

    let mut permissions = shell.path("locked/c.shader").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(shell.path("locked/c.shader"), permissions).unwrap();
    shell.run("check locked --fix").exits(2).complains("read-only");
    assert_eq!(std::fs::read_to_string(shell.path("locked/c.shader")).unwrap(), old);
}

#[test]
fn generated_code_is_printed_for_each_pass() {
    let shader = r#"Shader "A" { SubShader {
        CGPROGRAM
        #pragma surface paint Lambert
        struct Input { float3 worldPos; };
        void paint(Input IN, inout SurfaceOutput o) { o.Albedo = 1; }
        ENDCG
        Pass { Color (1, 0, 0, 1) }
    } }"#;
    let code = Shell::new().file("s.shader", shader).run("check s.shader --generated").exits(0).stdout;
    let headings: Vec<_> = code.lines().filter_map(|line| line.strip_prefix("// The ")).collect();
    assert_eq!(
        headings,
        ["ForwardBase pass of s.shader:2:9", "ForwardAdd pass of s.shader:2:9", "Always pass of s.shader:7:9"]
    );
    assert!(code.contains("paint("), "{code}");
}

#[test]
fn explain_prints_a_page_or_the_nearest_code() {
    let shell = Shell::new();
    assert!(shell.run("explain negative-pow").exits(0).stdout.contains("+    return pow(saturate("));
    assert!(shell.run("explain").exits(0).stdout.lines().any(|line| line.starts_with("missing-include ")));
    shell.run("explain negativ-pow").exits(2).complains("did you mean `negative-pow`?");
}

#[test]
fn annotations_name_files_from_the_repositorys_root() {
    let shell = Shell::new().file("repo/.git/HEAD", "").file("repo/game/Assets/b.shader", truncating());
    let shell = shell.file("repo/game/Vendor/.git", "gitdir: ..").file("repo/game/Vendor/c.shader", truncating());
    let stdout = shell.run_in("repo/game/Assets", "check . ../Vendor --format github").exits(0).stdout;
    assert!(
        stdout.contains(" file=game/Assets/b.shader,") && stdout.contains(" file=game/Vendor/c.shader,"),
        "{stdout}"
    );
}
