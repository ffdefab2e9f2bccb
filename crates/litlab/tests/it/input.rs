//! Files as people really save them, and files that are wrong.

use litlab::ErrorKind;

use crate::harness::Fixture;

const TINTED: &str = r#"Shader "Test/Tinted" {
    Properties { _Tint ("Tint", Color) = (0.2, 0.4, 0.6, 1) }
    SubShader { Pass {
        CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        fixed4 _Tint; // COMMENT
        float4 vert(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }
        fixed4 frag() : SV_Target { return _Tint; }
        ENDCG
    } }
}
"#;
const SCENE: &str = "# COMMENT\n[camera]\nposition = [0, 0, -2]\n[[objects]]\nshader = \"着色器 1.shader\"\n";
const CENTRE: [u32; 2] = [16, 16];

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let (before, after) = text.split_once("COMMENT").unwrap();
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect();
    vec![
        text.into(),
        format!("\u{FEFF}{text}").into(),
        text.replace('\n', "\r\n").into(),
        [before.as_bytes(), b"\xC2\xFE\xB7\xB4\xC9\xE4", after.as_bytes()].concat(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ]
}

#[test]
fn encodings_and_line_ends_do_not_change_the_picture() {
    for (shader, scene) in saved_forms(TINTED).into_iter().zip(saved_forms(SCENE)) {
        let fixture = Fixture::new().file("我的 项目/着色器 1.shader", shader).file("我的 项目/场景.TOML", scene);
        fixture.render("我的 项目/场景.TOML").expect(CENTRE, &[0.2, 0.4, 0.6]);
    }
}

#[test]
fn full_width_spaces_are_read_as_spaces() {
    let fixture = Fixture::new().file("a.shader", TINTED.replace("    ", "\u{3000}"));
    fixture.render("a.shader").expect(CENTRE, &[0.2, 0.4, 0.6]);
}

/// [`TINTED`] with bytes in place of each `old`.
fn with_bytes(old: &str, bytes: &[u8]) -> Vec<u8> {
    TINTED.split(old).map(str::as_bytes).collect::<Vec<_>>().join(bytes)
}

#[test]
fn full_width_spaces_in_gbk_are_read_as_spaces() {
    let shots = Fixture::new().file("a.shader", with_bytes("    ", b"\xA1\xA1")).render("a.shader");
    shots.expect(CENTRE, &[0.2, 0.4, 0.6]);
    let [warning] = shots.diagnostics() else { panic!("{:?}", shots.diagnostics()) };
    assert_eq!(warning.code.name(), "legacy-encoding");
    assert!(warning.fix.is_none(), "the bytes may be something else than spaces");
}

#[test]
fn code_that_gbk_breaks_gets_a_message_that_names_the_encoding() {
    let semicolon = with_bytes("; // COMMENT", b"\xA3\xBB");
    let include = with_bytes("// COMMENT", b"\n#include \"\xB9\xE2.cginc\"");
    for shader in [semicolon, include] {
        let shots = Fixture::new().file("a.shader", shader).try_render("a.shader");
        shots.expect(CENTRE, &[1.0, 0.0, 1.0]);
        let mut help = shots.diagnostics().iter().flat_map(|diagnostic| &diagnostic.help);
        assert!(help.any(|line| line.contains("as UTF-8")), "{:?}", shots.diagnostics());
    }
}

#[test]
fn a_broken_shader_is_magenta_and_its_error_has_a_place() {
    let shots = Fixture::new().file("a.shader", TINTED.replace("return _Tint", "return _Tnit")).try_render("a.shader");
    shots.expect(CENTRE, &[1.0, 0.0, 1.0]);
    let [error] = shots.diagnostics() else { panic!("{:?}", shots.diagnostics()) };
    assert_eq!(error.location.as_ref().unwrap().line_and_column(), (9, 44));
}

#[test]
fn a_missing_input_is_the_requests_fault_and_a_wrong_key_the_inputs() {
    let fixture = Fixture::new().file("a.toml", "[camera]\nfvo = 3\n");
    let failure = |name: &str| litlab::load(fixture.path(name), &fixture.options).err().unwrap();
    assert_eq!(failure("none.toml").kind(), ErrorKind::Usage);
    let wrong_key = failure("a.toml");
    assert_eq!(wrong_key.kind(), ErrorKind::Input);
    assert!(wrong_key.to_string().contains("a.toml:2:1"), "{wrong_key}");
}

#[test]
fn shaders_are_found_by_name_and_includes_from_the_project_root() {
    let named =
        TINTED.replace("Pass {", "Pass { Name \"Tint\"").replace("fixed4 _Tint;", "#include \"Assets/tint.cginc\"");
    let user =
        r#"Shader "User" { Properties { _Tint ("", Color) = (0, 1, 0, 1) } SubShader { UsePass "Test/Tinted/TINT" } }"#;
    let fixture = Fixture::new()
        .file("Assets/tint.cginc", "fixed4 _Tint;")
        .file("Assets/Shaders/named.shader", named)
        .file("Assets/Other/Assets/user.shader", user);
    fixture.render("Assets/Other/Assets/user.shader").expect(CENTRE, &[0.0, 1.0, 0.0]);
}
