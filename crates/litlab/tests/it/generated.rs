//! Surface shaders and fixed-function passes, against their formulas.
//!
//! A quad at the origin fills the view of a camera on −Z. Its normal is −Z, its tangent +X and its binormal +Y.

use crate::harness::{Fixture, Shots};

const CENTRE: [u32; 2] = [16, 16];
const AMBIENT: f32 = 0.2;
const BACKGROUND: f32 = 0.4;

/// White light at 60° from the normal, from the upper side: N·L is 0.5.
const SUN: &str = "[[lights]]\nrotation = [60, 0, 0]\n";
/// At a fifth of its range, where half of the light is left.
const LAMP: &str = "[[lights]]\ntype = 'point'\nposition = [0, 0, -20]\nrange = 100\ncolor = [1, 0, 0]\n";

fn render(sub_shader: &str, lights: &str) -> Shots {
    let shader = format!(
        r#"Shader "Test" {{
            Properties {{ _MainTex ("", 2D) = "white" {{}} _Color ("", Color) = (0.8, 0.6, 0.4, 0.5) _Cutoff ("", Float) = 0.6 }}
            SubShader {{ {sub_shader} }}
        }}"#
    );
    Fixture::new().file("test.shader", shader).image("texel.png", [1, 1], |_, _| [51, 102, 204, 51]).scene(&format!(
        "camera = {{ position = [0, 0, -100], orthographic_size = 0.5, background = [{BACKGROUND}, {BACKGROUND}, {BACKGROUND}] }}
        ambient.color = [{AMBIENT}, {AMBIENT}, {AMBIENT}]
        {lights}
        [[objects]]
        mesh = 'quad'
        shader = 'test.shader'
        properties._MainTex = {{ texture = 'texel.png', tiling = [0.5, 1], offset = [0.25, 0] }}"
    ))
}

fn surface(pragma: &str, input: &str, helpers: &str, body: &str, lights: &str) -> Shots {
    let program = format!(
        "CGPROGRAM\n#pragma surface surf {pragma}\nfixed4 _Color; struct Input {{ {input} }};\n{helpers}
        void surf(Input IN, inout SurfaceOutput o) {{ {body} }}\nENDCG"
    );
    render(&program, lights)
}

fn painted(pragma: &str, lights: &str) -> Shots {
    surface(pragma, "float unused;", "", "o.Albedo = _Color.rgb; o.Alpha = _Color.a;", lights)
}

fn times(factor: f32) -> [f32; 3] {
    [0.8, 0.6, 0.4].map(|channel| channel * factor)
}

#[test]
fn lambert_adds_ambient_the_sun_and_each_further_light() {
    painted("Lambert", SUN).expect(CENTRE, &times(AMBIENT + 0.5));
    painted("Lambert noambient", SUN).expect(CENTRE, &times(0.5));
    painted("Lambert", LAMP).expect(CENTRE, &[0.8 * (AMBIENT + 0.5), 0.6 * AMBIENT]);
    painted("Lambert noforwardadd novertexlights noambient", LAMP).expect(CENTRE, &[0.0; 3]);
}

#[test]
fn a_written_normal_is_in_tangent_space() {
    let facing_the_sun = "o.Albedo = 0.5; o.Normal = float3(0, sqrt(3), 1);";
    surface("Lambert", "float unused;", "", facing_the_sun, SUN).expect(CENTRE, &[0.5 * (AMBIENT + 1.0)]);
    let show = "o.Normal = float3(0.6, 0, 0.8); o.Emission = WorldNormalVector(IN, o.Normal) * 0.5 + 0.5;";
    surface("Lambert", "float3 worldNormal; INTERNAL_DATA", "", show, "").expect(CENTRE, &[0.8, 0.5, 0.1]);
}

#[test]
fn input_fields_get_their_values() {
    let shows = |input: &str, value: &str, expected: [f32; 3]| {
        surface("Lambert", input, "", &format!("o.Emission = {value};"), "").expect([8, 7], &expected);
    };
    let (u, v) = (8.5 / 32.0, 24.5 / 32.0);
    shows("float2 uv_MainTex;", "float3(IN.uv_MainTex, 0)", [u * 0.5 + 0.25, v, 0.0]);
    shows("float3 worldPos;", "IN.worldPos + 0.5", [u, v, 0.5]);
    shows("float4 screenPos;", "float3(IN.screenPos.xy / IN.screenPos.w, 0)", [u, v, 0.0]);
    shows("float3 viewDir;", "IN.viewDir * 0.5 + 0.5", [0.5, 0.5, 0.0]);
    shows("float3 viewDir;", "IN.viewDir * 0.5 + 0.5; o.Normal = float3(0, 0, 1)", [0.5, 0.5, 1.0]);
    shows("float3 worldRefl;", "normalize(IN.worldRefl) * 0.5 + 0.5", [0.5, 0.5, 0.0]);
    shows("float4 tint : COLOR; float side : VFACE;", "IN.tint.rgb * IN.side * 0.25", [0.25; 3]);
}

#[test]
fn custom_functions_run_in_order() {
    let helpers = "void vert(inout appdata_full v, out Input o) { o.own = 0.5; }
        half4 LightingWrap(SurfaceOutput s, half3 lightDir, half3 viewDir, half atten) {
            return half4(s.Albedo * (dot(s.Normal, lightDir) * 0.5 + 0.5) * dot(s.Normal, viewDir) * atten, 1);
        }
        void last(Input IN, SurfaceOutput o, inout fixed4 color) { color.rgb *= _Color.rgb; }";
    let shots = surface("Wrap vertex:vert finalcolor:last", "float own;", helpers, "o.Albedo = IN.own;", SUN);
    shots.expect(CENTRE, &times(0.5 * (AMBIENT + 0.75)));
}

#[test]
fn alpha_blends_or_cuts() {
    painted("Lambert alpha:fade", SUN).expect(CENTRE, &times(AMBIENT + 0.5).map(|lit| (lit + BACKGROUND) / 2.0));
    painted("Lambert alphatest:_Cutoff", SUN).expect(CENTRE, &[BACKGROUND; 3]);
}

#[test]
fn a_pass_with_no_program_draws_its_colour() {
    render("Pass { }", "").expect(CENTRE, &[1.0; 3]);
    render("Pass { Color [_Color] }", "").expect(CENTRE, &times(1.0));
    render("Pass { Color [_Color] AlphaTest Greater [_Cutoff] }", "").expect(CENTRE, &[BACKGROUND; 3]);
    render("Pass { Color [_Color] AlphaTest LEqual 0.6 }", "").expect(CENTRE, &times(1.0));
}

#[test]
fn fixed_function_lighting_is_half_as_bright_until_doubled() {
    let lit = |rest: &str| {
        render(&format!("Pass {{ Lighting On Material {{ Diffuse [_Color] Ambient [_Color] }} {rest} }}"), SUN)
    };
    lit("").expect(CENTRE, &times((AMBIENT + 0.5) / 2.0));
    lit("SetTexture [_MainTex] { combine primary double }").expect(CENTRE, &times(AMBIENT + 0.5));
    // The half vector is 30° from the normal, and the exponent is 128 / 64.
    let shiny = "Pass { Lighting On SeparateSpecular On Material { Specular (1, 1, 1) Shininess 0.015625 } }";
    render(shiny, SUN).expect(CENTRE, &[0.75 / 2.0; 3]);
}

#[test]
fn combiners_follow_their_formulas() {
    let combines = |formula: &str, expected: fn(f32, f32) -> f32| {
        let pass = format!(
            "Pass {{ Color [_Color] SetTexture [_MainTex] {{ constantColor (0.1, 0.1, 0.1, 0.25) {formula} }} }}"
        );
        render(&pass, "").expect(CENTRE, &[expected(0.2, 0.8), expected(0.4, 0.6), expected(0.8, 0.4)]);
    };
    combines("", |texel, color| texel * color);
    combines("combine texture +- primary", |texel, color| texel + color - 0.5);
    combines("combine one - texture * constant quad", |texel, _| (1.0 - texel) * 0.4);
    combines("combine texture lerp (constant) previous", |texel, color| texel * 0.25 + color * 0.75);
    combines("combine previous * texture + constant", |_, color| color * 0.2 + 0.1);
    combines("combine texture, constant } SetTexture [_MainTex] { combine previous alpha", |_, _| 0.25);
}
