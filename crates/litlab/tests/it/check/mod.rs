//! Shader text in, diagnostics out.

mod errors;
mod files;
mod fixes;
mod keywords;
mod lighting;
mod misleading;
mod packages;
mod refusals;
mod repeats;
mod rules;
mod slips;
mod urp;
mod variants;

use std::sync::Arc;

use litlab::files::Memory;
use litlab::{CheckOptions, Coverage, Diagnostic, Host, Workers};

fn diagnostics(shader: &str, coverage: Coverage) -> Vec<Diagnostic> {
    let host = Host::new(Arc::new(Memory::from_iter([("a.shader", shader)])), Workers::start(None).unwrap());
    let mut options = CheckOptions::default();
    options.coverage = coverage;
    host.check(&["a.shader"], &options).unwrap().remove(0).diagnostics
}

/// A pass with these commands and this code, which may use `v2f`. The vertex program is there unless it has its own.
fn pass(commands: &str, code: &str) -> String {
    let vertex = "v2f vert(appdata_base v) {
        v2f o;
        o.pos = UnityObjectToClipPos(v.vertex);
        o.normal = UnityObjectToWorldNormal(v.normal);
        o.world = mul(unity_ObjectToWorld, v.vertex).xyz;
        return o;
    }";
    let vertex = if code.contains(" vert(") { "" } else { vertex };
    format!(
        r#"Shader "Test" {{
        Properties {{ _MainTex ("", 2D) = "" {{}} _Color ("", Color) = (1, 1, 1, 1) _Gloss ("", Float) = 8 }}
        SubShader {{ Pass {{
        {commands}
        CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "Lighting.cginc"
        #include "AutoLight.cginc"
        sampler2D _MainTex; float4 _Color; float _Gloss;
        struct v2f {{ float4 pos : SV_POSITION; float3 normal : TEXCOORD0; float3 world : TEXCOORD1; }};
        {vertex}
        {code}
        ENDCG
        }} }}
        Fallback "VertexLit"
        }}"#
    )
}

const BASE: &str = r#"Tags { "LightMode" = "ForwardBase" }"#;
const ADD: &str = r#"Tags { "LightMode" = "ForwardAdd" } Blend One One"#;

/// A base pass whose fragment program has this body, with the unit normal in `n` and the light's direction in `l`.
fn fragment(body: &str) -> String {
    let start = "float3 n = normalize(i.normal), l = _WorldSpaceLightPos0.xyz;";
    pass(BASE, &format!("fixed4 frag(v2f i) : SV_Target {{ {start}\n{body}\n}}"))
}

/// As `warning[code]`, each followed by words that its text has, if any.
#[track_caller]
fn expect_in(found: &[Diagnostic], expected: &[&str]) {
    let text = |found: &Diagnostic| format!("{found} {}", found.help.join(" "));
    let texts: Vec<_> = found.iter().map(text).collect();
    let fits = |(text, wanted): (&String, &&str)| wanted.split(" ~ ").all(|words| text.contains(words));
    assert!(texts.len() == expected.len() && texts.iter().zip(expected).all(fits), "{texts:#?}\nexpected {expected:?}");
}

#[track_caller]
fn expect(shader: &str, expected: &[&str]) {
    expect_in(&diagnostics(shader, Coverage::EachKeyword), expected);
}
