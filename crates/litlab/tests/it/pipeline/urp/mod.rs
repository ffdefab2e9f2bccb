//! URP's frame. Its scenes are Gamma unless they say otherwise, so that a pixel is what the shader returned.

mod choice;
mod debugging;
mod features;
mod lights;
mod passes;
mod shadows;
mod textures;

use litlab_debug::{Capture, FrameReport};

use super::*;

const LIBRARY: &str = "Packages/com.unity.render-pipelines.universal/ShaderLibrary";
const FORWARD: &str = r#"Tags { "LightMode" = "UniversalForward" }"#;
const TRANSPARENT: &str = r#"Tags { "Queue" = "Transparent" }"#;

const ALL_KEYWORDS: &str = "
    #pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE
    #pragma multi_compile _ _ADDITIONAL_LIGHTS_VERTEX _ADDITIONAL_LIGHTS
    #pragma multi_compile _ _FORWARD_PLUS
    #pragma multi_compile _ _ADDITIONAL_LIGHT_SHADOWS
    #pragma multi_compile _ _SHADOWS_SOFT
    #pragma multi_compile _ _LIGHT_COOKIES
    #pragma multi_compile _ _LIGHT_LAYERS";

/// A pass that returns `color`, which can use `uv`, `world`, `screen`, `_Color`, and the light that arrives whatever
/// the normal: `main` and `others`.
fn urp_pass(commands: &str, pragmas: &str, color: &str) -> String {
    format!(
        r#"Pass {{ {commands}
        HLSLPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        {pragmas}
        #include "{LIBRARY}/Core.hlsl"
        #include "{LIBRARY}/Lighting.hlsl"
        #include "{LIBRARY}/DeclareDepthTexture.hlsl"
        #include "{LIBRARY}/DeclareNormalsTexture.hlsl"
        #include "{LIBRARY}/DeclareOpaqueTexture.hlsl"
        float4 _Color;
        struct Varyings {{ float4 position : SV_POSITION; float2 uv : TEXCOORD0; float3 world : TEXCOORD1; }};
        Varyings vert(float3 position : POSITION, float2 uv : TEXCOORD0) {{
            Varyings o = {{ TransformObjectToHClip(position), uv, TransformObjectToWorld(position) }};
            return o;
        }}
        float3 arriving(Light light) {{
            #ifdef _LIGHT_LAYERS
            if (!IsMatchingLightLayer(light.layerMask, GetMeshRenderingLayer())) return 0;
            #endif
            return light.color * light.distanceAttenuation * light.shadowAttenuation;
        }}
        float4 frag(Varyings i) : SV_Target {{
            float2 uv = i.uv, screen = GetNormalizedScreenSpaceUV(i.position);
            float3 world = i.world, others = 0;
            InputData inputData = (InputData)0;
            inputData.positionWS = world;
            inputData.normalizedScreenSpaceUV = screen;
            float3 main = arriving(GetMainLight(TransformWorldToShadowCoord(world), world, 1));
            #if USE_FORWARD_PLUS
            for (uint sun = 0; sun < URP_FP_DIRECTIONAL_LIGHTS_COUNT; sun++) others += arriving(GetAdditionalLight(sun, world, 1));
            #endif
            uint count = GetAdditionalLightsCount();
            LIGHT_LOOP_BEGIN(count)
                others += arriving(GetAdditionalLight(lightIndex, world, 1));
            LIGHT_LOOP_END
            return float4((float3)({color}), 1);
        }}
        ENDHLSL }}"#
    )
}

/// `test.shader`, with every keyword of lighting.
fn showing_urp(color: &str) -> Fixture {
    Fixture::new().passes("test", &urp_pass(FORWARD, ALL_KEYWORDS, color))
}

/// An entry of `objects`.
fn stock_quad(shader: &str, color: &[f32], keys: &str) -> String {
    let scale = if keys.contains("scale") { "" } else { "scale = 2," };
    let material = format!("shader = 'Universal Render Pipeline/{shader}', properties._BaseColor = {color:?}");
    format!("{{ mesh = 'quad', {scale} {material}, {keys} }}")
}

/// Of the scene that was rendered last.
fn report(fixture: &Fixture) -> FrameReport {
    let mut renderer = litlab::Renderer::new(Default::default()).unwrap();
    FrameReport::of(&Capture::new(&mut renderer, &fixture.load("scene.toml")).unwrap())
}

fn purposes(fixture: &Fixture) -> Vec<&'static str> {
    let mut purposes: Vec<_> = report(fixture).draws.iter().map(|draw| draw.name.purpose).collect();
    purposes.dedup();
    purposes
}

/// Of a light on the first object, as `role: reason`.
fn role_of(fixture: &Fixture, light: &str) -> String {
    report(fixture).objects[0].lights.iter().find(|it| it.name == light).unwrap().reason.clone()
}
