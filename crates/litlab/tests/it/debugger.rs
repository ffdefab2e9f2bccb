//! False colour against the pixel debugger, and the notes of a render.

use litlab::{Diagnostic, Renderer};
use litlab_debug::{Debugger, Remap, Shown};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::harness::{Fixture, renderers};

/// Each variable needs other uniforms and textures than the picture does.
const LIT: &str = r#"Shader "Lit" {
    Properties {
        _First ("", 2D) = "red" {} _Second ("", 2D) = "bump" {} _Tint ("", Color) = (0.9, 0.5, 0.2, 0.7) _Gloss ("", Float) = 9
    }
    SubShader { Pass {
        Tags { "LightMode" = "ForwardBase" }
        CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "Lighting.cginc"
        sampler2D _First, _Second; float4 _Tint; float _Gloss;
        struct v2f { float4 pos : SV_POSITION; float3 normal : TEXCOORD0; float3 world : TEXCOORD1; };
        v2f vert(appdata_base v) {
            v2f o;
            o.normal = UnityObjectToWorldNormal(v.normal);
            o.world = mul(unity_ObjectToWorld, v.vertex).xyz;
            float3 shared_by_all = _Tint.bgr;
            o.pos = UnityObjectToClipPos(v.vertex);
            return o;
        }
        float4 frag(v2f i) : SV_Target {
            float3 n = normalize(i.normal), view = normalize(_WorldSpaceCameraPos - i.world);
            float4 first = tex2D(_First, n.xy);
            float2 second = tex2D(_Second, n.xy).gb;
            float3 ambient = UNITY_LIGHTMODEL_AMBIENT.rgb * _Tint.rgb;
            float lambert = dot(n, _WorldSpaceLightPos0.xyz);
            float3 specular = _LightColor0.rgb * pow(saturate(dot(n, normalize(view + _WorldSpaceLightPos0.xyz))), _Gloss);
            float far = 70000 + 64 * n.x;
            int band = n.y * 3;
            return float4(ambient + lambert * first.rgb * second.x + specular, 1);
        }
        ENDCG
    } }
}"#;

fn traced(renderer: &mut Renderer, scene: &litlab::Scene, pixel: [u32; 2], name: &str) -> Vec<f32> {
    let history = Debugger::new(renderer).pixel(scene, pixel).unwrap();
    let fragment = &history.draws[0].decisive;
    let mut steps = fragment.vertices[0].trace.assignments.iter().chain(&fragment.trace.assignments);
    let last = steps.rfind(|step| step.name == name).unwrap_or_else(|| panic!("no `{name}`"));
    let numbers = serde_json::to_value(&last.value).unwrap();
    numbers.as_array().unwrap().iter().map(|number| number.as_f64().unwrap() as f32).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn false_colour_at_a_pixel_is_the_value_that_the_debugger_gives(x in 11..21_u32, y in 11..21_u32, linear: bool) {
        let mut fixture = Fixture::new().file("lit.shader", LIT);
        fixture.options.set.push(("color_space".into(), if linear { "linear" } else { "gamma" }.into()));
        let scene = fixture.load("lit.shader");
        let usual = ["n", "view", "first", "second", "ambient", "lambert", "specular", "shared_by_all", "band"];
        let cases = usual.map(|name| (name, -2.0, 2.0)).into_iter().chain([("far", 69936.0, 70064.0)]);
        for (engine, mut renderer) in renderers() {
            for (name, black, white) in cases.clone() {
                let shown = Shown { name: name.into(), line: None };
                let drawn = Debugger::new(&mut renderer).false_color(&scene, &shown, Remap::Between(black, white)).unwrap();
                let color = drawn.picture.pixel(x, y).unwrap();
                for (value, level) in traced(&mut renderer, &scene, [x, y], name).into_iter().zip(&color[..3]) {
                    let levels = if engine == litlab::EngineKind::Cpu { 0.501 } else { 1.0 };
                    let expected = (value - black) / (white - black);
                    prop_assert!((level - expected).abs() <= levels / 255.0, "{engine:?}: {name} is {value}, drawn as {level}");
                }
            }
        }
    }
}

fn cpu() -> Renderer {
    Renderer::new(Default::default()).unwrap()
}

const CAMERA: &str = "lights = [{}]\ncamera.position = [0, 0, -1.2]\n";

#[test]
fn standard_is_traced_through_the_library_without_hiding_the_users_names() {
    let fixture = Fixture::new()
        .file("lit.shader", LIT)
        .file("alone.toml", format!("{CAMERA}objects = [{{}}]"))
        .file("both.toml", format!("{CAMERA}objects = [{{}}, {{ shader = 'lit.shader', position = [0, 0, 3] }}]"));
    let (scene, mut renderer) = (fixture.load("alone.toml"), cpu());
    let history = Debugger::new(&mut renderer).pixel(&scene, [16, 16]).unwrap();
    let fragment = &history.draws[0].decisive;
    assert!(fragment.trace.assignments.len() > 20 && !fragment.vertices[0].trace.assignments.is_empty());
    let plain = renderer.render(&scene).unwrap().picture.pixel(16, 16).unwrap();
    assert_eq!(
        serde_json::to_value(&history.color).unwrap(),
        serde_json::to_value(litlab_debug::Numbers::floats(&plain)).unwrap()
    );

    let of_standard = Debugger::new(&mut renderer).variables(&scene).unwrap();
    let of_both = Debugger::new(&mut renderer).variables(&fixture.load("both.toml")).unwrap();
    assert!(of_both.contains("shared_by_all") && of_both.len() < 30 && of_standard.len() > 30);
}

fn notes(fixture: &Fixture, name: &str, code: &str) -> Vec<Diagnostic> {
    let all = Debugger::new(&mut cpu()).render(&fixture.load(name)).unwrap().diagnostics;
    all.into_iter().filter(|found| found.code == code).collect()
}

#[test]
fn buffers_and_unitys_own_names_are_noted_when_nothing_sets_them() {
    let cases = [
        ("StructuredBuffer<float4> _Points;", "_Points[0]", "`_Points`"),
        ("float4 unity_LightData;", "unity_LightData", "`unity_LightData`"),
        ("", "UNITY_SAMPLE_TEX2D(unity_Lightmap, n.xy)", "`unity_Lightmap`"),
    ];
    for (declaration, value, named) in cases {
        let shader = LIT.replace("float _Gloss;", &format!("float _Gloss; {declaration}"));
        let fixture =
            Fixture::new().file("a.shader", shader.replace("return float4(", &format!("return {value} + float4(")));
        let found = notes(&fixture, "a.shader", "unset-uniform");
        assert!(found.len() == 1 && found[0].message.contains(named), "{found:?}");
    }
    let surface = r#"Shader "S" { SubShader { CGPROGRAM
        #pragma surface surf Standard fullforwardshadows
        #pragma target 3.5
        struct Input { float3 worldPos; };
        void surf(Input i, inout SurfaceOutputStandard o) { o.Albedo = 1; }
        ENDCG } Fallback "Diffuse" }"#;
    let mut fixture = Fixture::new().file("a.shader", surface);
    fixture.options.lights = Some(litlab::Rig::Three);
    assert_eq!(notes(&fixture, "a.shader", "unset-uniform"), []);
}

#[test]
fn a_picture_in_which_nothing_shows_says_why() {
    let back = "objects = [{ mesh = 'quad', rotation = [0, 180, 0] }]";
    let cases = [
        (String::new(), Some("no objects")),
        ("objects = [{ position = [0, 100, 0] }]".into(), Some("outside the camera's view")),
        ("objects = [{ shader = 'meta.shader' }]".into(), Some("no object in view has a pass")),
        (back.into(), Some("culled")),
        (format!("skybox = 'default'\n{back}"), Some("culled")),
        ("skybox = 'default'\nobjects = [{}]".into(), None),
        ("objects = [{ mesh = 'quad', scale = 9, shader = 'Unlit/Color' }]".into(), None),
    ];
    for (scene, reason) in cases {
        let meta = r#"Shader "M" { SubShader { Pass { Tags { "LightMode" = "Meta" } } } }"#;
        let fixture = Fixture::new().file("meta.shader", meta).file("a.toml", format!("{CAMERA}{scene}"));
        let found = notes(&fixture, "a.toml", "nothing-drawn");
        assert_eq!(found.len(), usize::from(reason.is_some()), "{scene}");
        assert!(reason.is_none_or(|reason| found[0].message.contains(reason)), "{found:?}");
    }
}
