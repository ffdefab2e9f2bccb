//! `frame`, `debug`, `render --show` and the notes of `render`, against values worked out here.

use serde_json::{Value, json};

use crate::shell::{Shell, TINTED};

/// Blinn-Phong for a base and an add pass. The add pass takes a light's direction only.
const LIT: &str = r#"Shader "Test/Lit" { SubShader {
    CGINCLUDE
    #include "Lighting.cginc"
    struct v2f { float4 pos : SV_POSITION; float3 world : TEXCOORD0; };
    v2f vert(float4 p : POSITION) {
        v2f o;
        float height = p.y + 0.5;
        o.pos = UnityObjectToClipPos(p);
        o.world = mul(unity_ObjectToWorld, p).xyz;
        return o;
    }
    float power(float base) {
        float product = 1;
        for (int k = 0; k < 3; k++) product *= base;
        return product;
    }
    float4 frag(v2f i) : SV_Target {
        float3 halfDir = normalize(normalize(_WorldSpaceLightPos0.xyz) + normalize(_WorldSpaceCameraPos - i.world));
        float3 diffuse = 0.5 * _LightColor0.rgb * -_WorldSpaceLightPos0.z;
        float3 specular = 0.25 * _LightColor0.rgb * power(-halfDir.z);
        return float4(diffuse + specular, 1);
    }
    ENDCG
    Pass { Tags { "LightMode" = "ForwardBase" }
        CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        ENDCG
    }
    Pass { Tags { "LightMode" = "ForwardAdd" } Blend One One
        CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #pragma multi_compile_fwdadd
        ENDCG
    }
} }"#;

/// Pixel 4,4 is the origin, on a quad that hides another. The sun is 60 degrees above the camera, and Fill behind it.
const SCENE: &str = r#"
size = [9, 9]
pixel_light_count = 1
camera = { position = [0, 0, -2], orthographic_size = 0.9, background = [0, 0, 0] }
lights = [
    { name = "Sun", rotation = [60, 0, 0] },
    { name = "Fill", rotation = [0, 0, 0], color = [0, 0.4, 0] },
    { name = "Far", type = "point", position = [50, 0, 0] },
]
objects = [
    { name = "Front", mesh = "quad", shader = "lit.shader" },
    { name = "Behind", mesh = "quad", position = [0.05, 0, 1], shader = "a.shader" },
]
"#;

/// The half vector lies 30 degrees above the view direction.
const HALF_DIR: [f64; 3] = [0.0, 0.5, -0.866_025];
const SUN_SPECULAR: f64 = 0.25 * 0.649_519;
const SUN: f64 = 0.25 + SUN_SPECULAR;
const FILL: f64 = 0.4 * 0.75;

fn lit() -> Shell {
    Shell::new().file("lit.shader", LIT).file("scene.toml", SCENE)
}

#[track_caller]
fn assert_near(actual: &Value, expected: &[f64], tolerance: f64) {
    let close =
        expected.iter().enumerate().all(|(index, want)| (actual[index].as_f64().unwrap() - want).abs() <= tolerance);
    assert!(close, "{actual}, expected {expected:?}");
}

fn named<'a>(list: &'a Value, name: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().filter(|item| item["name"] == name).collect()
}

#[test]
fn the_trace_holds_each_value_through_calls_and_loops() {
    let history = lit().run("debug scene.toml --pixel 4,4 --format json").exits(0).json();
    let (base, trace) = (&history["draws"][0], &history["draws"][0]["trace"]);
    assert_near(&named(trace, "i.world")[0]["value"], &[0.0; 3], 1e-2);
    assert_near(&named(trace, "halfDir")[0]["value"], &HALF_DIR, 1e-3);
    assert_near(&named(trace, "diffuse")[0]["value"], &[0.25; 3], 1e-3);
    assert_near(&named(trace, "specular")[0]["value"], &[SUN_SPECULAR; 3], 1e-3);
    assert_eq!(
        [&named(trace, "halfDir")[0]["file"], &named(trace, "halfDir")[0]["line"]],
        [&json!("lit.shader"), &json!(18)]
    );
    let products: Value = named(trace, "product").iter().map(|step| step["value"][0].clone()).collect();
    assert_near(&products, &[1.0, 0.866, 0.75, 0.6495], 1e-3);
    for vertex in base["vertices"].as_array().unwrap() {
        let y = named(&vertex["trace"], "o.world")[0]["value"][1].as_f64().unwrap();
        assert_near(&named(&vertex["trace"], "height")[0]["value"], &[y + 0.5], 0.0);
    }
}

#[test]
fn traced_draws_add_up_to_the_rendered_pixel_and_rejections_are_named() {
    let shell = lit();
    let history = shell.run("debug scene.toml --pixel 4,4 --format json").exits(0).json();
    let draws = history["draws"].as_array().unwrap();
    let sum: Value =
        (0..3).map(|channel| draws.iter().map(|draw| draw["output"][channel].as_f64().unwrap()).sum::<f64>()).collect();
    assert_near(&sum, &[SUN, SUN + FILL, SUN], 1e-3);
    let rendered = shell.run("render scene.toml --probe 4,4 --format json").json();
    assert_eq!(history["color"], rendered["probes"][0]["color"]);
    assert_near(&history["color"], &[SUN, SUN + FILL, SUN], 1.0 / 255.0);
    assert_eq!(draws.iter().find(|draw| draw["object"] == "Behind").unwrap()["fate"], "failed-depth");
    let text = shell.run("debug scene.toml --pixel 4,4").stdout;
    assert!(text.lines().any(|line| line.contains("halfDir = (") && line.ends_with(", 0.5, -0.866)")), "{text}");
    shell.run("debug scene.toml --pixel 9,0").exits(2).complains("outside");
}

#[test]
fn frame_lists_draws_and_the_role_of_each_light() {
    let frame = lit().run("frame scene.toml --format json").exits(0).json();
    let add = frame["draws"].as_array().unwrap().iter().find(|draw| draw["light_mode"] == "ForwardAdd").unwrap();
    assert_eq!(json!([add["object"], add["light"], add["keywords"]]), json!(["Front", "Fill", ["DIRECTIONAL"]]));
    assert_eq!(json!([add["state"]["blend"], add["state"]["z_test"]]), json!(["One One", "LEqual"]));
    assert_near(&named(&add["uniforms"], "_LightColor0")[0]["value"], &[0.0, 0.4, 0.0], 1e-6);
    let lights = &named(&frame["objects"], "Front")[0]["lights"];
    assert_eq!(["Sun", "Fill", "Far"].map(|name| &named(lights, name)[0]["role"]), ["main", "pixel", "culled"]);
}

#[test]
fn frame_writes_the_picture_after_a_draw_and_a_draws_own_share() {
    let shell = lit();
    let frame = shell.run("frame scene.toml --format json").json();
    let add = &frame["draws"].as_array().unwrap().iter().find(|draw| draw["light"] == "Fill").unwrap()["number"];
    for samples in [1, 4] {
        let centre = |flags: &str| {
            shell.run(&format!("frame scene.toml --msaa {samples} {flags}")).exits(0);
            json!(shell.image("scene.frame.png").to_rgb32f()[(4, 4)].0)
        };
        assert_near(&centre("--after 1"), &[SUN; 3], 0.004);
        assert_near(&centre(&format!("--only {add}")), &[0.0, FILL, 0.0], 0.004);
    }
    shell.run("frame scene.toml --after 99").exits(2).complains("no draw 99");
}

#[test]
fn frame_writes_shadow_maps_and_the_depth_texture() {
    let shell = Shell::new();
    shell.run("new b").exits(0);
    for target in ["depth-texture", "shadow-map"] {
        shell.run(&format!("frame b.toml --size 64x48 --target {target}")).exits(0);
        let greys: std::collections::BTreeSet<u8> =
            shell.image("b.frame.png").to_luma8().into_raw().into_iter().collect();
        assert!(greys.len() > 10 && greys.contains(&255), "{target}: {greys:?}");
    }
    shell.run("frame b.toml --target nothing").exits(2).complains("shadow map of Sun");
}

#[test]
fn any_variable_can_be_shown_as_colour() {
    let shell = lit();
    let show =
        |flags: &str| shell.run(&format!("render scene.toml --probe 4,4 --format json --show {flags}")).exits(0).json();
    let centre = |flags: &str| show(flags)["probes"][0]["color"].clone();
    assert_near(&centre("halfDir"), &[0.0, 0.5, 0.0], 0.004);
    assert_near(&centre("halfDir --remap signed"), &HALF_DIR.map(|x| x / 2.0 + 0.5), 0.004);
    assert_near(&centre("halfDir.z --remap 0:-1"), &[0.866; 3], 0.004);
    assert_near(&centre("product"), &[0.6495; 3], 0.004);
    assert_near(&centre("product@13"), &[1.0; 3], 0.0);
    // A vertex stage's variable, over the 5x5 pixels of the quad.
    let range = &show("height")["shown"][0];
    assert_eq!(range["pixels"], 25);
    assert_near(&json!([range["min"][0], range["max"][0]]), &[0.1, 0.9], 0.004);
    shell.run("render scene.toml --show halfdir").exits(2).complains("`halfDir`");
}

#[test]
fn render_notes_what_only_a_picture_can_tell() {
    let notes = |shell: Shell, words: &str| -> Vec<Value> {
        let report = shell.run(&format!("render {words} --size 9x9 --format json")).exits(0).json();
        report["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|found| found["message"].as_str().unwrap().contains("see `litlab"))
            .cloned()
            .collect()
    };
    let only = |notes: Vec<Value>, code: &str, words: &str| {
        assert!(
            notes.len() == 1 && notes[0]["code"] == code && notes[0]["message"].as_str().unwrap().contains(words),
            "{notes:?}"
        );
        notes[0].clone()
    };
    only(notes(lit(), "scene.toml"), "idle-light", "\"Far\" has no effect");
    only(
        notes(Shell::new(), "a.shader --time 2"),
        "clipped-picture",
        "litlab debug a.shader --size 9x9 --time 2 --pixel",
    );
    assert_eq!(notes(Shell::new(), "a.shader --set _Tint=1,1,1"), [] as [Value; 0]);
    only(
        notes(Shell::new().file("b.shader", TINTED.replace("_Tint (", "_Other (")), "b.shader"),
        "unset-uniform",
        "`_Tint`",
    );
    assert_eq!(only(notes(lit(), "lit.shader --lights none"), "nan-pixels", "`halfDir`")["line"], 18);
}
