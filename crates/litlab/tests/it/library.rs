//! The include library, the built-in shaders and the examples. Expected colours come from the models' formulas.

use std::f32::consts::PI;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use litlab_compiler::{Compiler, LightMode, Mode, Options, Pass, Pipeline, Shader, library};
use litlab_files::Memory;
use litlab_source::{Origin, SourceFile};

use crate::harness::{Fixture, Shots};

// ---- Everything compiles

const BASE_VARIANTS: &[&str] = &[
    "DIRECTIONAL LIGHTPROBE_SH SHADOWS_SCREEN VERTEXLIGHT_ON FOG_EXP2",
    "DIRECTIONAL LIGHTMAP_ON DIRLIGHTMAP_COMBINED DYNAMICLIGHTMAP_ON SHADOWS_SCREEN LIGHTMAP_SHADOW_MIXING",
    "DIRECTIONAL LIGHTPROBE_SH LIGHTMAP_ON SHADOWS_SHADOWMASK FOG_LINEAR",
];
const ADD_VARIANTS: &[&str] = &[
    "POINT SHADOWS_CUBE SHADOWS_SOFT FOG_EXP",
    "POINT_COOKIE SHADOWS_CUBE",
    "SPOT SHADOWS_DEPTH SHADOWS_SOFT",
    "SPOT SHADOWS_DEPTH SHADOWS_SHADOWMASK",
    "DIRECTIONAL_COOKIE SHADOWS_SCREEN SHADOWS_SHADOWMASK",
];
const DRAW_VARIANTS: &[&str] =
    &["INSTANCING_ON LOD_FADE_CROSSFADE", "STEREO_INSTANCING_ON", "UNITY_SINGLE_PASS_STEREO EDITOR_VISUALIZATION"];
const STANDARD_VARIANTS: &[&str] = &[
    "_NORMALMAP _DETAIL_MULX2 _EMISSION _ALPHATEST_ON",
    "_PARALLAXMAP _ALPHAPREMULTIPLY_ON _METALLICGLOSSMAP _SPECGLOSSMAP",
    "_ALPHABLEND_ON _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A _SPECULARHIGHLIGHTS_OFF _GLOSSYREFLECTIONS_OFF",
];

fn compiler() -> Compiler {
    Compiler::new(Arc::new(Memory::default()), Options::default())
}

fn passes(shader: &Shader) -> impl Iterator<Item = &Arc<Pass>> {
    assert!(shader.diagnostics.is_empty(), "{}", shader.diagnostics[0]);
    shader.active_sub_shader(i32::MAX).unwrap().own_passes()
}

fn first_fault(pass: &Pass, keywords: &str, linear: bool) -> Option<String> {
    let variant = pass.variant(&keywords.split_whitespace().collect::<Vec<_>>(), Mode { linear, ..Mode::default() });
    variant.diagnostics.first().map(ToString::to_string)
}

fn one_pass(program: &str) -> String {
    format!(
        "Shader \"Test\" {{ SubShader {{ Pass {{ CGPROGRAM\n#pragma vertex vert_test\n#pragma fragment frag_test\n\
         {program}\nENDCG }} }} }}"
    )
}

/// A pass that has one variant, with these keywords.
fn pass_with(program: &str, keywords: &str) -> Arc<Pass> {
    let pragmas: String = keywords.split_whitespace().map(|name| format!("#pragma multi_compile {name}\n")).collect();
    let file = SourceFile::new("test.shader", Origin::User, one_pass(&(pragmas + program)));
    passes(&compiler().load(&file)).next().unwrap().clone()
}

fn program_fault(program: &str, keywords: &str) -> Option<String> {
    first_fault(&pass_with(program, keywords), keywords, false)
}

/// Unlike a normal compile, this checks the library functions that the program never calls.
fn library_fault(program: &str, keywords: &str, linear: bool) -> Option<String> {
    let text =
        pass_with(program, keywords).translations(&[""; 0], Mode { linear, ..Mode::default() }).remove(0).preprocessed;
    let (unit, syntax_faults) = litlab_syntax::hlsl::parse(&text.tokens, &text.source_map);
    let (_, type_faults) = litlab_hlsl::check_with_library(&unit, &text.source_map);
    text.diagnostics.iter().chain(&syntax_faults).chain(&type_faults).next().map(ToString::to_string)
}

const EMPTY_PROGRAMS: &str = "
    float4 vert_test(float4 p : POSITION) : SV_POSITION { return p; }
    float4 frag_test() : SV_Target { return 0; }";

#[test]
fn every_include_compiles_in_every_kind_of_variant() {
    let variants = [&[""], BASE_VARIANTS, ADD_VARIANTS, DRAW_VARIANTS].concat();
    for name in library::include_names().filter(|name| !name.contains('/')) {
        // The terrain's shared code builds on what a surface shader includes.
        let first = if name.starts_with("TerrainSplatmap") { "Lighting.cginc" } else { "UnityCG.cginc" };
        let pass = if name.contains("Meta") { "UNITY_PASS_META" } else { "" };
        for (index, keywords) in variants.iter().enumerate() {
            let keywords = &format!("{keywords} {pass}");
            let target = if index % 3 == 1 { "2.0" } else { "3.0" };
            let program = format!("#pragma target {target}\n#include \"{first}\"\n#include \"{name}\"{EMPTY_PROGRAMS}");
            assert_eq!(library_fault(&program, keywords, index % 2 == 1), None, "{name} with {keywords}");
        }
    }
}

#[test]
fn every_built_in_shader_compiles_and_finds_its_fallback() {
    let built_in = compiler();
    let urp = Compiler::new(Arc::new(Memory::default()), Options { pipeline: Pipeline::Urp, ..Options::default() });
    for name in library::shader_names() {
        let shader = if library::is_urp_shader(name) { &urp } else { &built_in }.builtin(name).unwrap();
        if let Some(fallback) = &shader.fallback {
            assert!(library::shader(&fallback.value).is_some(), "{name}");
        }
        for pass in passes(&shader) {
            let lighting = if pass.light_mode == LightMode::ForwardAdd { ADD_VARIANTS[2] } else { BASE_VARIANTS[0] };
            assert_eq!(first_fault(pass, lighting, false), None, "{name}");
        }
    }
}

#[test]
fn standard_compiles_with_each_light_and_each_material_keyword() {
    for name in ["Standard", "Standard (Specular setup)"] {
        for pass in passes(&compiler().builtin(name).unwrap()) {
            let lighting = if pass.light_mode == LightMode::ForwardAdd { ADD_VARIANTS } else { BASE_VARIANTS };
            for (index, (lighting, material)) in lighting.iter().zip(STANDARD_VARIANTS.iter().cycle()).enumerate() {
                let keywords = format!("{lighting} {material}");
                assert_eq!(first_fault(pass, &keywords, index % 2 == 1), None, "{name} with {keywords}");
            }
        }
    }
}

#[test]
fn every_public_macro_has_a_comment_above_it() {
    let is_for_generated_code = |name: &str| name.contains("programs/") || name.starts_with("litlab/graph/");
    for name in library::include_names().filter(|name| !is_for_generated_code(name) && !name.starts_with("Packages/")) {
        let file = library::include(name).unwrap();
        let lines: Vec<_> = file.text().lines().map(str::trim).collect();
        for pair in lines.windows(2) {
            let is_public = pair[1].starts_with("#define ") && !pair[1].starts_with("#define LITLAB_");
            assert!(!is_public || pair[0].starts_with("//") || pair[1].ends_with("_INCLUDED"), "{name}: {}", pair[1]);
        }
    }
}

// ---- Macros ask of the user's code what Unity's do

/// Both families of light macros, with instancing, stereo and fog; `{position}` names the clip-space field.
const LIT_PROGRAM: &str = r#"
    #include "UnityCG.cginc"
    #include "AutoLight.cginc"
    struct v2f {
        float4 {position} : SV_POSITION; float3 world : TEXCOORD0;
        {coords}(1, 2) UNITY_FOG_COORDS(3) UNITY_VERTEX_INPUT_INSTANCE_ID UNITY_VERTEX_OUTPUT_STEREO
    };
    v2f vert_test(appdata_full v) {
        v2f o; UNITY_INITIALIZE_OUTPUT(v2f, o) UNITY_SETUP_INSTANCE_ID(v)
        UNITY_TRANSFER_INSTANCE_ID(v, o); UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o);
        o.{position} = UnityObjectToClipPos(v.vertex);
        TANGENT_SPACE_ROTATION; o.world = mul(rotation, binormal);
        {transfer} UNITY_TRANSFER_FOG(o, o.{position});
        return o;
    }
    float4 frag_test(v2f i) : SV_Target {
        UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i)
        {read} float4 color = atten; UNITY_APPLY_FOG(i.fogCoord, color);
        return color;
    }"#;

const OLDER: [&str; 3] = ["LIGHTING_COORDS", "TRANSFER_VERTEX_TO_FRAGMENT(o)", "float atten = LIGHT_ATTENUATION(i);"];
const NEWER: [&str; 3] =
    ["UNITY_LIGHTING_COORDS", "UNITY_TRANSFER_LIGHTING(o, v.texcoord1)", "UNITY_LIGHT_ATTENUATION(atten, i, i.world)"];

fn lit_program([coords, transfer, read]: [&str; 3], position: &str) -> String {
    let filled = LIT_PROGRAM.replace("{coords}", coords).replace("{transfer}", transfer);
    filled.replace("{read}", read).replace("{position}", position)
}

#[test]
fn both_families_of_light_macros_compile_in_every_kind_of_variant() {
    for family in [OLDER, NEWER] {
        for keywords in [BASE_VARIANTS, ADD_VARIANTS, DRAW_VARIANTS].concat() {
            assert_eq!(program_fault(&lit_program(family, "pos"), keywords), None, "{keywords}");
        }
    }
}

#[test]
fn screen_shadows_need_a_field_named_pos() {
    let program = lit_program(OLDER, "vertex");
    assert_eq!(program_fault(&program, "DIRECTIONAL"), None);
    assert!(program_fault(&program, "DIRECTIONAL SHADOWS_SCREEN").unwrap().contains("pos"));
}

#[test]
fn mixed_shadow_macros_fail_only_with_a_shadow_mask() {
    let program = lit_program([OLDER[0], OLDER[1], NEWER[2]], "pos");
    assert_eq!(program_fault(&program, "DIRECTIONAL SHADOWS_SCREEN"), None);
    assert!(program_fault(&program, "DIRECTIONAL SHADOWS_SHADOWMASK").unwrap().contains("_ShadowCoord"));
}

#[test]
fn light_attenuation_declares_its_locals_for_positional_lights_only() {
    let read = "UNITY_LIGHT_ATTENUATION(atten, i, i.world) atten += lightCoord.x * shadow;";
    let program = lit_program([NEWER[0], NEWER[1], read], "pos");
    assert_eq!(program_fault(&program, "POINT"), None);
    assert!(program_fault(&program, "DIRECTIONAL").unwrap().contains("lightCoord"));
}

#[test]
fn an_instanced_property_is_hidden_in_the_instanced_variant() {
    let program = |value: &str| {
        let list = "UNITY_INSTANCING_BUFFER_START(Props) UNITY_DEFINE_INSTANCED_PROP(float4, _Tint) \
                    UNITY_INSTANCING_BUFFER_END(Props)";
        format!("#include \"UnityCG.cginc\"\n{list}{}", EMPTY_PROGRAMS.replace("return 0", &format!("return {value}")))
    };
    assert_eq!(program_fault(&program("UNITY_ACCESS_INSTANCED_PROP(Props, _Tint)"), "INSTANCING_ON"), None);
    assert_eq!(program_fault(&program("_Tint"), ""), None);
    assert!(program_fault(&program("_Tint"), "INSTANCING_ON").unwrap().contains("_Tint"));
}

// ---- Values

/// The middle of a 33x33 picture lies exactly on the camera's axis.
const CENTRE: [u32; 2] = [16, 16];

fn fixture() -> Fixture {
    let mut fixture = Fixture::new();
    fixture.options.size = Some([33, 33]);
    fixture
}

/// A quad that faces the camera, in front of a blue background, lit from `degrees` to one side.
fn quad_scene(settings: &str, ambient: f32, degrees: f32, material: &str) -> String {
    format!(
        "{settings}
        camera = {{ position = [0, 0, -1], fov = 40, background = [0, 0, 1] }}
        ambient = {{ color = [{ambient}, {ambient}, {ambient}] }}
        lights = [{{ rotation = [0, {degrees}, 0] }}]
        [[objects]]
        mesh = 'quad'
        {material}"
    )
}

/// Draws the `float3` that `expression` gives after `preamble`.
fn evaluate(preamble: &str, expression: &str) -> Shots {
    let program = format!(
        "{preamble}
        float4 vert_test(float4 p : POSITION) : SV_POSITION {{ return UnityObjectToClipPos(p); }}
        float4 frag_test() : SV_Target {{ float3 value = {expression}; return float4(value, 1); }}"
    );
    fixture().file("a.shader", one_pass(&program)).scene(&quad_scene("", 0.0, 0.0, "shader = 'a.shader'"))
}

fn encode(linear: f32) -> f32 {
    1.055 * linear.powf(1.0 / 2.4) - 0.055
}

fn decode(encoded: f32) -> f32 {
    ((encoded + 0.055) / 1.055).powf(2.4)
}

#[test]
fn encodings_round_trip_and_follow_their_curves() {
    let cases = [
        ("DecodeViewNormalStereo(EncodeDepthNormal(0.3, float3(0.48, 0.6, 0.64)))", [0.48, 0.6, 0.64]),
        ("DecodeFloatRG(EncodeFloatRG(0.3)) * float3(1, 2, DecodeFloatRGBA(EncodeFloatRGBA(0.7)))", [0.3, 0.6, 0.21]),
        ("DecodeHDR(UnityEncodeRGBM(float3(4, 2, 1), 8), float4(8, 1, 0, 1)) / 5", [0.8, 0.4, 0.2]),
        ("UnpackNormal(float4(1, 0.8, 0, 0.74))", [0.48, 0.6, 0.64]),
        ("GammaToLinearSpace(float3(0.2, 0.5, 0.9))", [0.2, 0.5, 0.9].map(decode)),
        ("LinearToGammaSpace(float3(0.05, 0.2, 0.7))", [0.05, 0.2, 0.7].map(encode)),
    ];
    for (expression, expected) in cases {
        evaluate("#include \"UnityCG.cginc\"", expression).expect(CENTRE, &expected);
    }
}

#[test]
fn a_soft_shadow_edge_is_the_integral_of_a_tent() {
    // A stand-in for the comparison sampler: the map is 64 texels wide, and lit from texel 32 on.
    let preamble = "
        #undef UNITY_SAMPLE_SHADOW
        #define UNITY_SAMPLE_SHADOW(map, coord) saturate(coord.x * 64 - 31.5)
        #define SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED
        static float4 _ShadowMapTexture_TexelSize = float4(1.0 / 64, 1.0 / 64, 64, 64);
        #include \"UnityShadowLibrary.cginc\"";
    for past_edge in [-1.3_f32, 0.2, 0.9, 2.6] {
        let filters = ["3x3", "5x5", "7x7"].map(|size| {
            format!("UnitySampleShadowmap_PCF{size}(float4({}, 0.37, 0, 1), 0)", (32.0 + past_edge) / 64.0)
        });
        let expected = [1.5, 2.5, 3.5].map(|radius| {
            let tail = (1.0 - (past_edge.abs() / radius).min(1.0)).powi(2) / 2.0;
            if past_edge < 0.0 { tail } else { 1.0 - tail }
        });
        evaluate(preamble, &format!("float3({})", filters.join(", "))).expect(CENTRE, &expected);
    }
}

/// One channel of Disney diffuse plus a GGX highlight, seen along the normal and lit from `degrees` off it.
fn standard_model(diffuse: f32, specular: f32, smoothness: f32, degrees: f32, gamma: bool) -> f32 {
    let (n_l, n_h) = (degrees.to_radians().cos(), (degrees / 2.0).to_radians().cos());
    let alpha = (1.0 - smoothness).powi(2);
    let distribution = alpha.powi(2) / (PI * (n_h.powi(2) * (alpha.powi(2) - 1.0) + 1.0).powi(2));
    let visibility = 0.5 / (n_l + n_l * (1.0 - alpha) + alpha);
    let lobe = (PI * distribution * visibility).powf(if gamma { 0.5 } else { 1.0 });
    let fresnel = specular + (1.0 - specular) * (1.0 - n_h).powi(5);
    let retro = 1.0 + (2.0 * (1.0 - smoothness) * n_h.powi(2) - 0.5) * (1.0 - n_l).powi(5);
    n_l * (diffuse * retro + lobe * fresnel)
}

const ALBEDO: [f32; 3] = [0.8, 0.4, 0.2];
const GAMMA_DIELECTRIC: f32 = 0.220_916_3;

fn lit_quad(settings: &str, ambient: f32, degrees: f32, shader: &str, properties: &str) -> Shots {
    let material = format!("shader = '{shader}'\nproperties = {{ _Color = [0.8, 0.4, 0.2, 0.5], {properties} }}");
    fixture().scene(&quad_scene(settings, ambient, degrees, &material))
}

#[test]
fn standard_follows_its_model_in_both_colour_spaces() {
    for (metallic, smoothness, degrees) in [(0.0, 0.5, 40.0), (1.0, 0.3, 30.0), (0.5, 0.1, 75.0)] {
        let channel = |albedo: f32, metallic: f32, dielectric: f32, gamma| {
            let diffuse = albedo * (1.0 - dielectric) * (1.0 - metallic);
            standard_model(diffuse, dielectric + (albedo - dielectric) * metallic, smoothness, degrees, gamma)
        };
        let properties = format!("_Metallic = {metallic}, _Glossiness = {smoothness}");
        lit_quad("", 0.0, degrees, "Standard", &properties)
            .expect(CENTRE, &ALBEDO.map(|albedo| channel(albedo, metallic, GAMMA_DIELECTRIC, true)));
        lit_quad("color_space = 'linear'", 0.0, degrees, "Standard", &properties)
            .expect(CENTRE, &ALBEDO.map(|albedo| encode(channel(decode(albedo), decode(metallic), 0.04, false))));
    }
}

#[test]
fn the_specular_set_up_takes_its_strongest_channel_from_the_diffuse_colour() {
    let specular = [0.1, 0.3, 0.2];
    let expected = [0, 1, 2].map(|index| standard_model(ALBEDO[index] * 0.7, specular[index], 0.5, 40.0, true));
    lit_quad("", 0.0, 40.0, "Standard (Specular setup)", "_SpecColor = [0.1, 0.3, 0.2]").expect(CENTRE, &expected);
}

#[test]
fn standard_has_four_blend_modes() {
    let shade = |share: f32| {
        ALBEDO
            .map(|albedo| standard_model(albedo * (1.0 - GAMMA_DIELECTRIC) * share, GAMMA_DIELECTRIC, 0.5, 40.0, true))
    };
    let [red, green, blue] = shade(1.0);
    let mode = |properties| lit_quad("", 0.0, 40.0, "Standard", properties);
    mode("_Mode = 0, _EmissionColor = [0, 0.25, 0]").expect(CENTRE, &[red, green + 0.25, blue]);
    mode("_Mode = 1, _Cutoff = 0.4").expect(CENTRE, &[red, green, blue]);
    mode("_Mode = 1, _Cutoff = 0.6").expect(CENTRE, &[0.0, 0.0, 1.0]);
    mode("_Mode = 2").expect(CENTRE, &[red / 2.0, green / 2.0, blue / 2.0 + 0.5]);
    // Glass keeps its whole highlight, and lets through half of what it does not mirror.
    let [red, green, blue] = shade(0.5);
    mode("_Mode = 3").expect(CENTRE, &[red, green, blue + (1.0 - GAMMA_DIELECTRIC) / 2.0]);
}

#[test]
fn a_normal_map_turns_the_surface_towards_the_light() {
    // The normal leans 30 degrees to -X, straight at the light.
    let fixture = fixture().image("bump.png", [2, 2], |_, _| [64, 128, 238, 255]);
    let scene = |shader: &str, more: &str| {
        let properties = format!("_Color = [0.8, 0.4, 0.2], _BumpMap = 'bump.png', {more}");
        fixture.scene(&quad_scene("", 0.0, 30.0, &format!("shader = '{shader}'\nproperties = {{ {properties} }}")))
    };
    scene("Standard (Specular setup)", "_SpecColor = [0, 0, 0]").expect(CENTRE, &ALBEDO);
    scene("Bumped Specular", "_SpecColor = [0, 0, 0]").expect(CENTRE, &ALBEDO);
}

#[test]
fn legacy_shaders_follow_lambert_and_blinn_phong() {
    let lambert = ALBEDO.map(|albedo| albedo * (0.2 + 60_f32.to_radians().cos()));
    let highlight = 0.5 * 30_f32.to_radians().cos().powi(8);
    let draw = |shader, properties| lit_quad("", 0.2, 60.0, shader, properties);
    draw("Diffuse", "").expect(CENTRE, &lambert);
    draw("VertexLit", "_SpecColor = [0, 0, 0]").expect(CENTRE, &lambert);
    draw("Specular", "_Shininess = 0.0625").expect(CENTRE, &lambert.map(|diffuse| diffuse + highlight));
    draw("Transparent/Diffuse", "").expect(CENTRE, &[lambert[0] / 2.0, lambert[1] / 2.0, lambert[2] / 2.0 + 0.5]);
    draw("Transparent/Cutout/Diffuse", "_Cutoff = 0.6").expect(CENTRE, &[0.0, 0.0, 1.0]);
    draw("Self-Illumin/Diffuse", "").expect(CENTRE, &[1.0, lambert[1] + 0.4, lambert[2] + 0.2]);
}

#[test]
fn unlit_and_particle_shaders_blend_as_their_names_say() {
    let fixture = fixture().image("a.png", [2, 2], |_, _| [204, 102, 51, 102]);
    let blended = [0.32, 0.16, 0.68];
    let cases = [
        ("Unlit/Texture", ALBEDO),
        ("Unlit/Transparent", blended),
        ("Unlit/Transparent Cutout", [0.0, 0.0, 1.0]),
        ("Sprites/Default", blended),
        ("UI/Default", blended),
        ("Particles/Alpha Blended", blended),
        ("Particles/Additive", [0.32, 0.16, 1.0]),
        ("Particles/Multiply", [0.0, 0.0, 0.68]),
    ];
    for (shader, expected) in cases {
        let material = format!("shader = '{shader}'\nproperties = {{ _MainTex = 'a.png' }}");
        fixture.scene(&quad_scene("", 0.0, 0.0, &material)).expect(CENTRE, &expected);
    }
}

#[test]
fn a_panorama_is_laid_out_by_longitude_and_turns_with_its_rotation() {
    // Red is u and green is v, so each pixel says where it was read.
    let fixture = fixture().image("sky.png", [256, 256], |x, y| [x as u8, 255 - y as u8, 0, 255]);
    let look = |pitch: f32, yaw: f32, rotation: f32| {
        fixture.scene(&format!(
            "camera = {{ rotation = [{pitch}, {yaw}, 0] }}
            skybox = {{ shader = 'Skybox/Panoramic', properties = {{ _MainTex = 'sky.png', _Rotation = {rotation} }} }}"
        ))
    };
    look(0.0, 90.0, 0.0).expect(CENTRE, &[0.5, 0.5]);
    look(-45.0, 0.0, 0.0).expect(CENTRE, &[0.25, 0.75]);
    look(0.0, 0.0, 90.0).expect(CENTRE, &[0.5, 0.5]);
}

#[test]
fn each_side_of_a_six_sided_sky_is_upright_and_in_its_place() {
    let sides =
        [("Left", 0, 90), ("Right", 0, -90), ("Up", -90, 0), ("Down", 90, 0), ("Front", 0, 0), ("Back", 0, 180)];
    for (side, pitch, yaw) in sides {
        let fixture =
            fixture().image("side.png", [8, 8], |x, y| [255 * u8::from(x > 3), 255 * u8::from(y < 4), 0, 255]);
        let shots = fixture.scene(&format!(
            "camera = {{ rotation = [{pitch}, {yaw}, 0] }}
            skybox = {{ shader = 'Skybox/6 Sided', properties = {{ _{side}Tex = 'side.png' }} }}"
        ));
        shots.expect([2, 2], &[0.0, 1.0, 0.0]).expect([30, 30], &[1.0, 0.0, 0.0]);
    }
}

#[test]
fn the_procedural_sky_matches_a_probe_that_unity_baked() {
    // Levels read from SimpleViewer's ReflectionProbe-0.exr in vrm-c/UniVRM, down the middle of its +Z face.
    let baked: [(u32, [u8; 3]); 6] = [
        (0, [103, 129, 172]),
        (50, [154, 186, 229]),
        (61, [215, 246, 255]),
        (66, [150, 160, 161]),
        (70, [106, 100, 98]),
        (100, [103, 97, 91]),
    ];
    let mut fixture = Fixture::new();
    fixture.options.size = Some([128, 128]);
    let shots = fixture.scene(
        "color_space = 'linear'
        camera = { fov = 90 }
        lights = [{ rotation = [50, 150, 0] }]
        skybox = { shader = 'Skybox/Procedural', properties = { _SunDisk = 0 } }",
    );
    for (row, levels) in baked {
        shots.expect_within([64, row], &levels.map(|level| f32::from(level) / 255.0), 4.0 / 255.0);
    }
}

// ---- Examples

fn examples(extension: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

#[test]
fn example_shaders_have_nothing_to_report() {
    for report in litlab::check(&examples("shader"), &litlab::CheckOptions::default()).unwrap() {
        assert!(report.diagnostics.is_empty(), "{}", report.diagnostics[0]);
    }
}

#[test]
fn example_scenes_render_with_nothing_to_report() {
    for path in examples("toml") {
        let shots = fixture().render(path.to_str().unwrap());
        assert!(shots.diagnostics().is_empty(), "{}", shots.diagnostics()[0]);
    }
}
