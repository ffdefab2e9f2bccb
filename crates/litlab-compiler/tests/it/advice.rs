//! What a fault is about, and the advice that follows from that.

use litlab_source::Diagnostic;

use crate::support::*;

fn fault(code: &str) -> Diagnostic {
    let properties = r#"Properties { _Tint ("", Color) = (1, 1, 1, 1) _Map ("", 2D) = "" {} }"#;
    faults(&load(&format!("{properties} {}", with_code(code))), NONE).remove(0)
}

#[test]
fn a_fault_about_a_name_has_it_as_its_subject() {
    for (code, subject) in [
        ("static float a = absent;", "absent"),
        ("static float a = absent(1);", "absent"),
        ("Absent a;", "Absent"),
        ("struct S { float a; }; float f(S s) { return s.b; }", "S.b"),
        ("Texture2D t; float4 f() { return t.Read(0); }", "Texture2D.Read"),
        ("float a; float a;", "a"),
        ("static float a = lerp(0);", "lerp"),
        ("#include \"Absent.cginc\"", "Absent.cginc"),
    ] {
        assert_eq!(fault(code).subject.as_deref(), Some(subject), "{code}");
    }
}

#[test]
fn advice_tells_a_variable_from_a_field_and_code_from_a_comment() {
    for (code, advice, applies) in [
        ("static float4 a = _Tint;", "add `float4 _Tint;`", true),
        ("struct S { float a; }; float f(S s) { return s._Tint; }", "is a property", false),
        ("#include \"UnityCG.cginc\"\nstatic float2 a = TRANSFORM_TEX(float2(0, 0), _Map);", "`float4 _Map_ST;`", true),
        ("struct S { float a; }; float f(S s) { return s.fogCoord; }", "UNITY_FOG_COORDS", true),
        ("struct fogCoord { float a; }; float f(fogCoord s) { return s.b; }", "UNITY_FOG_COORDS", false),
        ("struct S { float a; SHADOW_COORDS(1) };", "AutoLight.cginc", true),
        ("struct S { float a; /* SHADOW_COORDS */ ) };", "AutoLight.cginc", false),
        ("#define JOIN(a) a##2\n#define NAME tone\nstatic float a = JOIN(NAME);", "`##` joins `NAME`", true),
        ("#define NAME tone\nstatic float a = NAME2;", "`##` joins", false),
        ("#define GLOWING 1\nstatic float a = GLOWNIG;", "`GLOWING`", true),
        ("/*\n#define GLOWING 1\n*/\nstatic float a = GLOWNIG;", "`GLOWING`", false),
    ] {
        let help = fault(code).help.join(" ");
        assert_eq!(help.contains(advice), applies, "{code}: {help}");
    }
}
