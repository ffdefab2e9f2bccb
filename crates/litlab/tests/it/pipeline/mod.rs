//! The forward pipeline, with answers worked out from Unity's formulas.
//!
//! Unless a scene has a camera of its own, it is seen from -Z through the square from -1 to 1, on black. A `quad`
//! object fills that square and faces the camera.

mod ambient;
mod camera;
mod effects;
mod lightmaps;
mod lights;
mod materials;
mod notes;
mod passes;
mod probes;
mod settings;
mod shadows;
mod stages;
mod state;
mod textures;
mod urp;

use glam::Vec3;

use crate::harness::{Fixture, Shots};

const CAMERA: &str = "camera = { position = [0, 0, -5], orthographic_size = 1, background = [0, 0, 0, 0] }";

const MIDDLE: [u32; 2] = [16, 16];
const TOP_LEFT: [u32; 2] = [8, 8];
const TOP_RIGHT: [u32; 2] = [24, 8];
const BOTTOM_LEFT: [u32; 2] = [8, 24];
const BOTTOM_RIGHT: [u32; 2] = [24, 24];

const BLACK: &[f32] = &[0.0, 0.0, 0.0];
const WHITE: &[f32] = &[1.0, 1.0, 1.0];
const RED: &[f32] = &[1.0, 0.0, 0.0];
const GREEN: &[f32] = &[0.0, 1.0, 0.0];
const BLUE: &[f32] = &[0.0, 0.0, 1.0];
const MAGENTA: &[f32] = &[1.0, 0.0, 1.0];

/// The point of the plane z = 0 that the standard camera shows at a pixel.
fn point_at([x, y]: [u32; 2]) -> Vec3 {
    Vec3::new((x as f32 + 0.5) / 16.0 - 1.0, 1.0 - (y as f32 + 0.5) / 16.0, 0.0)
}

fn linear(encoded: f32) -> f32 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

fn encoded(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

/// A pass with these ShaderLab commands that returns `color`. `code` comes before its functions, and the colour can use
/// `uv`, `world`, `normal`, `screen`, `grab` and `atten`.
fn pass(commands: &str, code: &str, color: &str) -> String {
    format!(
        r#"Pass {{ {commands}
        CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "Lighting.cginc"
        #include "AutoLight.cginc"
        {code}
        struct v2f {{
            float4 pos : SV_POSITION; float2 uv : TEXCOORD0; float3 world : TEXCOORD1; float3 normal : TEXCOORD2;
            float4 screen : TEXCOORD3; float4 grab : TEXCOORD4; UNITY_SHADOW_COORDS(5) UNITY_FOG_COORDS(6)
        }};
        v2f vert(appdata_full v) {{
            v2f o = (v2f)0;
            o.pos = UnityObjectToClipPos(v.vertex);
            o.uv = v.texcoord.xy;
            o.world = mul(unity_ObjectToWorld, v.vertex).xyz;
            o.normal = UnityObjectToWorldNormal(v.normal);
            o.screen = ComputeScreenPos(o.pos);
            o.grab = ComputeGrabScreenPos(o.pos);
            UNITY_TRANSFER_SHADOW(o, v.texcoord1);
            UNITY_TRANSFER_FOG(o, o.pos);
            return o;
        }}
        float4 frag(v2f i) : SV_Target {{
            float2 uv = i.uv, screen = i.screen.xy / i.screen.w, grab = i.grab.xy / i.grab.w;
            float3 world = i.world, normal = normalize(i.normal);
            UNITY_LIGHT_ATTENUATION(atten, i, world);
            float4 color = {color};
            UNITY_APPLY_FOG(i.fogCoord, color);
            return color;
        }}
        ENDCG }}"#
    )
}

fn base_pass(color: &str) -> String {
    pass(r#"Tags { "LightMode" = "ForwardBase" }"#, "#pragma multi_compile_fwdbase", color)
}

fn add_pass(color: &str) -> String {
    pass(r#"Tags { "LightMode" = "ForwardAdd" } Blend One One"#, "#pragma multi_compile_fwdadd_fullshadows", color)
}

/// An entry of `objects`, for `NAME.shader`.
fn quad(name: &str, keys: &str) -> String {
    let scale = if keys.contains("scale") { "" } else { "scale = 2," };
    format!(r#"{{ mesh = "quad", {scale} shader = "{name}.shader", {keys} }}"#)
}

fn with_camera(scene: &str) -> String {
    if scene.contains("camera") { scene.into() } else { format!("{CAMERA}\n{scene}") }
}

impl Fixture {
    /// Writes `NAME.shader`, which holds the shader `NAME`.
    fn shader(self, name: &str, body: &str) -> Self {
        self.file(&format!("{name}.shader"), format!("Shader \"{name}\" {{ {body} }}"))
    }

    fn passes(self, name: &str, passes: &str) -> Self {
        self.shader(name, &format!("SubShader {{ {passes} }}"))
    }

    /// Adds `paint.shader`, which draws `_Color` and has a `ShadowCaster` pass.
    fn paint(self) -> Self {
        let pass = pass("", "float4 _Color;", "_Color");
        let body = format!(r#"SubShader {{ Tags {{ "RenderType" = "Opaque" }} {pass} }} Fallback "VertexLit""#);
        self.shader("paint", &format!(r#"Properties {{ _Color ("", Color) = (1, 1, 1, 1) }} {body}"#))
    }

    fn objects(&self, objects: &[String], settings: &str) -> Shots {
        self.scene(&with_camera(&format!("objects = [{}]\n{settings}", objects.join(",\n"))))
    }

    /// One quad with `test.shader`.
    fn one_quad(&self, keys: &str, settings: &str) -> Shots {
        self.objects(&[quad("test", keys)], settings)
    }
}

/// A quad of one colour.
fn painted(color: &[f32], keys: &str) -> String {
    quad("paint", &format!("properties._Color = {color:?}, {keys}"))
}

/// A fixture whose `test.shader` has one plain pass.
fn showing(code: &str, color: &str) -> Fixture {
    Fixture::new().passes("test", &pass("", code, color))
}

fn codes(shots: &Shots) -> Vec<&str> {
    shots.diagnostics().iter().map(|diagnostic| diagnostic.code.name()).collect()
}
