//! The stock shaders, the passes that people borrow from them, and their Inspector.

use std::sync::Arc;

use glam::Vec3;
use litlab_compiler::{Compiler, Mode, Options, Pipeline, VersionSource, library};
use litlab_files::Memory;

use crate::harness::{Fixture, Shots};

const MIDDLE: [u32; 2] = [16, 16];
const BACKGROUND: Vec3 = Vec3::new(0.2, 0.4, 0.6);
const BASE: Vec3 = Vec3::new(0.8, 0.4, 0.2);
const TINT: &str = "_BaseColor = [0.8, 0.4, 0.2]";
const HALF_CLEAR: &str = "_BaseColor = [0.8, 0.4, 0.2, 0.5], _Surface = 1";

/// The direction to the camera, and the normal of a quad that faces it.
const FACING: Vec3 = Vec3::NEG_Z;
/// The direction to the sun of `SUN`.
const LIGHT: Vec3 = Vec3::new(0.0, 0.5, -0.866_025_4);
const SUN: &str = "ambient.color = [0, 0, 0]\nlights = [{ rotation = [30, 0, 0] }]";
/// Unity 2021.3 has URP 12.
const OLDEST: &str = "2021.3";
const NEWEST: &str = "6000.3";

fn in_unity(version: &str) -> Fixture {
    let mut fixture = Fixture::new();
    fixture.options.compile.unity_version = Some(version.parse().unwrap());
    fixture
}

fn stock(shader: &str, properties: &str, keys: &str) -> String {
    let shader =
        if shader.ends_with(".shader") { shader.into() } else { format!("Universal Render Pipeline/{shader}") };
    format!(r#"{{ mesh = "quad", scale = 2, shader = "{shader}", properties = {{ {properties} }}, {keys} }}"#)
}

/// In Gamma space, so that colours arrive as written, unless the settings say otherwise.
fn draw(fixture: &Fixture, objects: &[String], settings: &str) -> Shots {
    let space = if settings.contains("color_space") { "" } else { r#"color_space = "gamma""# };
    let camera = "camera = { position = [0, 0, -5], orthographic_size = 1, background = [0.2, 0.4, 0.6, 0.5] }";
    let camera = if settings.contains("camera") { "" } else { camera };
    fixture.scene(&format!("pipeline = \"urp\"\n{space}\n{camera}\nobjects = [{}]\n{settings}", objects.join(",\n")))
}

#[track_caller]
fn expect(fixture: &Fixture, shader: &str, properties: &str, settings: &str, color: Vec3) {
    println!("{shader}: {properties}");
    draw(fixture, &[stock(shader, properties, "")], settings).expect(MIDDLE, &color.min(Vec3::ONE).to_array());
}

fn flat_map(fixture: Fixture, name: &str, texel: [u8; 4]) -> Fixture {
    fixture.image(name, [2, 2], |_, _| texel)
}

/// What Lit multiplies its specular colour by.
fn highlight(normal: Vec3, smoothness: f32) -> f32 {
    let (a, half) = ((1.0 - smoothness).powi(2).max(1.0 / 128.0), (LIGHT + FACING).normalize());
    let q = normal.dot(half).powi(2) * (a * a - 1.0) + 1.00001;
    a * a / (q * q * LIGHT.dot(half).powi(2).max(0.1) * (4.0 * a + 2.0))
}

/// Lit's metallic workflow, under `SUN`.
fn lit(albedo: Vec3, metallic: f32, smoothness: f32, normal: Vec3) -> Vec3 {
    let specular = Vec3::splat(0.04).lerp(albedo, metallic);
    normal.dot(LIGHT) * (albedo * 0.96 * (1.0 - metallic) + specular * highlight(normal, smoothness))
}

// ---- Lit

#[test]
fn lit_follows_its_formula_in_both_workflows() {
    let (cosine, specular) = (FACING.dot(LIGHT), Vec3::new(0.1, 0.2, 0.3));
    let cases = [
        ("", lit(BASE, 0.0, 0.5, FACING)),
        ("_Metallic = 0.7, _Smoothness = 0.3", lit(BASE, 0.7, 0.3, FACING)),
        ("_SpecularHighlights = 0", cosine * 0.96 * BASE),
        ("_WorkflowMode = 0, _SpecColor = [0.1, 0.2, 0.3]", cosine * (0.7 * BASE + specular * highlight(FACING, 0.5))),
        ("_EmissionColor = [0, 0.25, 0]", lit(BASE, 0.0, 0.5, FACING) + 0.25 * Vec3::Y),
    ];
    for (properties, color) in cases {
        expect(&Fixture::new(), "Lit", &format!("{TINT}, {properties}"), SUN, color);
    }
    for fixture in [in_unity(OLDEST), in_unity(NEWEST)] {
        for shader in ["Lit", "Complex Lit", "Particles/Lit"] {
            expect(&fixture, shader, TINT, SUN, lit(BASE, 0.0, 0.5, FACING));
        }
    }
}

#[test]
fn each_map_of_lit_sets_its_keyword() {
    let fixture = flat_map(flat_map(Fixture::new(), "map.png", [204, 51, 102, 153]), "up.png", [128, 204, 230, 255]);
    let (texel, plain) = (Vec3::new(0.8, 0.2, 0.4), |albedo| lit(albedo, 0.0, 0.5, FACING));
    let tilted = Vec3::new(0.0, 0.6, -0.8);
    let specular = FACING.dot(LIGHT) * (0.2 * BASE + texel * highlight(FACING, 0.3));
    let cases = [
        (r#"_MetallicGlossMap = "map.png""#, lit(BASE, 0.8, 0.3, FACING)),
        (r#"_SpecGlossMap = "map.png""#, plain(BASE)),
        (r#"_SpecGlossMap = "map.png", _WorkflowMode = 0"#, specular),
        (r#"_BaseMap = "map.png", _SmoothnessTextureChannel = 1, _Metallic = 1"#, lit(BASE * texel, 1.0, 0.3, FACING)),
        (r#"_BumpMap = { texture = "up.png", normal_map = true }"#, lit(BASE, 0.0, 0.5, tilted)),
        (r#"_DetailNormalMap = { texture = "up.png", normal_map = true }"#, lit(BASE, 0.0, 0.5, tilted)),
        (r#"_DetailAlbedoMap = "map.png""#, plain(BASE * 2.0 * texel)),
        (r#"_DetailAlbedoMap = "map.png", _DetailAlbedoMapScale = 0.5"#, plain(BASE * (texel + 0.5))),
        (r#"_EmissionMap = "map.png", _EmissionColor = [0, 1, 1]"#, plain(BASE) + texel.with_x(0.0)),
    ];
    for (properties, color) in cases {
        expect(&fixture, "Lit", &format!("{TINT}, {properties}"), SUN, color);
    }
}

#[test]
fn indirect_light_is_occluded_by_the_maps_green() {
    let fixture = flat_map(Fixture::new(), "map.png", [255, 0, 255, 255]);
    let settings = "color_space = \"linear\"\nambient.color = [1, 1, 1]";
    let encoded = |linear: f32| Vec3::splat(1.055 * linear.powf(1.0 / 2.4) - 0.055);
    // Without reflections, the ambient colour stands in for them.
    let indirect = 0.96 + 0.04 / (1.0 + 0.25 * 0.25);
    let occluded = r#"_OcclusionMap = "map.png", _OcclusionStrength = 0.75"#;
    expect(&fixture, "Lit", &format!("_EnvironmentReflections = 0, {occluded}"), settings, encoded(0.25 * indirect));
    expect(&fixture, "Simple Lit", "_BaseColor = [0.5, 0.5, 0.5]", settings, Vec3::splat(0.5));
    expect(&fixture, "Baked Lit", TINT, &format!("{settings}\nlights = [{{ rotation = [30, 0, 0] }}]"), BASE);
}

#[test]
fn a_clear_coat_adds_its_own_highlight() {
    // A black metal reflects nothing itself.
    let properties = "_BaseColor = [0, 0, 0], _Metallic = 1, _ClearCoatMask = 1, _ClearCoatSmoothness = 0.6";
    let coat = Vec3::splat(FACING.dot(LIGHT) * 0.04 * highlight(FACING, 0.6));
    let fixture = flat_map(Fixture::new(), "map.png", [102, 255, 0, 255]);
    let bright = SUN.replace("rotation", "intensity = 10, rotation");
    let cases = [("", 0.0), ("_ClearCoat = 1", 10.0), (r#"_ClearCoat = 1, _ClearCoatMap = "map.png""#, 4.0)];
    for (switch, share) in cases {
        expect(&fixture, "Complex Lit", &format!("{properties}, {switch}"), &bright, share * coat);
    }
}

// ---- The others

#[test]
fn simple_lit_shines_when_its_highlights_are_zero() {
    let diffuse = BASE * FACING.dot(LIGHT);
    let shine = 0.25 * FACING.dot((LIGHT + FACING).normalize()).powf(2_f32.powf(10.0 * 0.2 + 1.0));
    let properties = format!("{TINT}, _SpecColor = [0.25, 0.25, 0.25], _Smoothness = 0.2");
    for shader in ["Simple Lit", "Particles/Simple Lit"] {
        expect(&Fixture::new(), shader, &properties, SUN, diffuse);
        expect(&Fixture::new(), shader, &format!("{properties}, _SpecularHighlights = 0"), SUN, diffuse + shine);
    }
}

#[test]
fn fog_starts_at_the_near_plane() {
    let fog = "camera = { position = [0, 0, -5], near = 1 }\nfog = { mode = \"linear\", color = [0, 0, 1], end = 16 }";
    for shader in ["Unlit", "Particles/Unlit"] {
        expect(&Fixture::new(), shader, TINT, fog, BASE.lerp(Vec3::Z, 4.0 / 16.0));
    }
    for shader in ["Lit", "Simple Lit", "Baked Lit"] {
        expect(&Fixture::new(), shader, TINT, &format!("{fog}\nambient.color = [0, 0, 0]"), 4.0 / 16.0 * Vec3::Z);
    }
}

#[test]
fn particles_mix_the_vertex_colour_by_their_colour_mode() {
    // A primitive's vertices are white.
    let base = Vec3::new(0.8, 0.4, 0.2);
    let modes = [base, Vec3::ONE, Vec3::ZERO, Vec3::new(1.0, 0.8, 0.4), Vec3::splat(0.8), 1.0 - base];
    for (mode, color) in modes.into_iter().enumerate() {
        expect(&Fixture::new(), "Particles/Unlit", &format!("{TINT}, _ColorMode = {mode}"), "", color);
    }
}

#[test]
fn particles_fade_near_the_scene_and_near_the_camera() {
    let wall = stock("Unlit", "_BaseColor = [0, 0, 0]", "position = [0, 0, 1]");
    let soft = "_SoftParticlesEnabled = 1, _SoftParticlesFarFadeDistance = 4";
    let near = "_CameraFadingEnabled = 1, _CameraNearFadeDistance = 2, _CameraFarFadeDistance = 8";
    let cases = [(format!("_Surface = 1, {soft}"), 0.25), (format!("_Surface = 1, {near}"), 0.5), (soft.into(), 1.0)];
    for (properties, share) in cases {
        let objects = [wall.clone(), stock("Particles/Unlit", &properties, "")];
        draw(&Fixture::new(), &objects, "camera.position = [0, 0, -5]").expect(MIDDLE, &[share; 3]);
    }
}

#[test]
fn distortion_shows_the_opaque_picture() {
    let wall = stock("Unlit", TINT, "position = [0, 0, 1]");
    let haze = stock("Particles/Unlit", "_Surface = 1, _DistortionEnabled = 1, _DistortionBlend = 0.75", "");
    draw(&Fixture::new(), &[wall, haze], "").expect(MIDDLE, &BASE.lerp(Vec3::ONE, 0.25).to_array());
}

// ---- Surface options

#[test]
fn each_blend_mode_sets_its_state() {
    let (behind, clear) = (0.5 * BACKGROUND, 0.5 * BASE);
    let modes = [clear + behind, BASE + behind, clear + BACKGROUND, BACKGROUND * (clear + 0.5)];
    for (mode, color) in modes.into_iter().enumerate() {
        expect(&Fixture::new(), "Unlit", &format!("{HALF_CLEAR}, _Blend = {mode}"), "", color);
    }
    expect(&Fixture::new(), "Unlit", &format!("{HALF_CLEAR}, _DstBlend = 0"), "", clear);
    expect(&in_unity(OLDEST), "Unlit", &format!("{HALF_CLEAR}, _Blend = 1"), "", clear + behind);
    expect(&in_unity(OLDEST), "Unlit", &format!("{HALF_CLEAR}, _Blend = 3"), "", BACKGROUND * BASE);
}

#[test]
fn glass_keeps_its_highlight_by_the_rule_of_its_version() {
    let glass = "_BaseColor = [0, 0, 0, 0.5], _Surface = 1";
    let (sun, shine) = (SUN.replace("rotation", "intensity = 8, rotation"), 8.0 * lit(Vec3::ZERO, 0.0, 0.5, FACING));
    let faded = 0.5 * (shine + BACKGROUND);
    expect(&Fixture::new(), "Lit", glass, &sun, shine + 0.5 * BACKGROUND);
    expect(&Fixture::new(), "Lit", &format!("{glass}, _BlendModePreserveSpecular = 0"), &sun, faded);
    expect(&in_unity(OLDEST), "Lit", glass, &sun, faded);
    // URP 12 raises alpha by the reflectivity.
    expect(&in_unity(OLDEST), "Lit", &format!("{glass}, _Blend = 1"), &sun, shine + 0.48 * BACKGROUND);
}

#[test]
fn alpha_is_clipped_only_when_asked() {
    let faint = "_BaseColor = [0.8, 0.4, 0.2, 0.4]";
    expect(&Fixture::new(), "Unlit", faint, "", BASE);
    expect(&Fixture::new(), "Unlit", &format!("{faint}, _AlphaClip = 1, _Cutoff = 0.3"), "", BASE);
    for shader in ["Unlit", "Lit", "Simple Lit", "Baked Lit", "Particles/Unlit"] {
        expect(&Fixture::new(), shader, &format!("{faint}, _AlphaClip = 1"), "", BACKGROUND);
    }
    let named = stock("Unlit", faint, r#"keywords = ["_ALPHATEST_ON"]"#);
    draw(&Fixture::new(), &[named], "").expect(MIDDLE, &BACKGROUND.to_array());
}

#[test]
fn the_queue_offset_reorders_and_cull_chooses_the_face() {
    let far = |offset| {
        let properties = format!("_BaseColor = [1, 0, 0], _Surface = 1, _QueueOffset = {offset}");
        stock("Unlit", &properties, "position = [0, 0, 1]")
    };
    let near = stock("Unlit", "_BaseColor = [0, 1, 0], _Surface = 1", "");
    draw(&Fixture::new(), &[far(0), near.clone()], "").expect(MIDDLE, &[0.0, 1.0, 0.0]);
    draw(&Fixture::new(), &[far(1), near], "").expect(MIDDLE, &[1.0, 0.0, 0.0]);
    expect(&Fixture::new(), "Unlit", &format!("{TINT}, _Cull = 1"), "", BACKGROUND);
}

#[test]
fn only_what_is_opaque_casts_a_shadow() {
    let sun = SUN.replace("rotation", "shadows = \"hard\", rotation");
    let shade = |caster: &str, receiver: &str, color: Vec3| {
        let caster = stock("Lit", caster, "position = [0, 1.5, -2.6], cast_shadows = \"shadows-only\"");
        let receiver = stock("Lit", &format!("{TINT}, {receiver}"), "");
        draw(&Fixture::new(), &[caster, receiver], &sun).expect(MIDDLE, &color.to_array());
    };
    let sunny = lit(BASE, 0.0, 0.5, FACING);
    shade("", "", Vec3::ZERO);
    shade("", "_ReceiveShadows = 0", sunny);
    shade("_Surface = 1", "", sunny);
    shade("_AlphaClip = 1, _BaseColor = [1, 1, 1, 0]", "", sunny);
}

/// Half-clear Lit with Premultiply, as URP 12 saves it.
const SAVED_GLASS: &str = "%YAML 1.1\n--- !u!21 &1\nMaterial:
  m_Shader: {fileID: 4800000, guid: 933532a4fcc9baf4fa0491de14d08ed7, type: 3}
  m_ShaderKeywords: _ALPHAPREMULTIPLY_ON _SURFACE_TYPE_TRANSPARENT _SPECULARHIGHLIGHTS_OFF
  m_CustomRenderQueue: 3000
  m_SavedProperties:
    m_Floats: [{_Surface: 1}, {_Blend: 1}, {_SrcBlend: 1}, {_DstBlend: 10}, {_ZWrite: 0}]
    m_Colors: [{_BaseColor: {r: 0.8, g: 0.4, b: 0.2, a: 0.5}}]\n";

#[test]
fn a_material_saved_by_urp_12_blends_its_alpha_too() {
    let diffuse = FACING.dot(LIGHT) * 0.96 * BASE;
    let saved =
        |properties: &str| [format!(r#"{{ mesh = "quad", material = "a.mat", properties = {{ {properties} }} }}"#)];
    for (fixture, alpha) in [(in_unity(OLDEST), 0.52), (in_unity(NEWEST), 0.5)] {
        let fixture = fixture.file("a.mat", SAVED_GLASS);
        let blended = (0.5 * diffuse + (1.0 - alpha) * BACKGROUND).extend(alpha + (1.0 - alpha) * 0.5);
        draw(&fixture, &saved(""), SUN).expect(MIDDLE, &blended.to_array());
        // An edit changes only what follows from it: the highlights stay off.
        draw(&fixture, &saved("_Surface = 0"), SUN).expect(MIDDLE, &diffuse.extend(1.0).to_array());
    }
}

// ---- Borrowing

/// A shader with Lit's Inspector and inputs, whose fragment program `own` is given.
fn borrower(fragment: &str) -> String {
    format!(
        r#"Shader "Borrower" {{
        Properties {{
            _BaseMap ("", 2D) = "white" {{}} _BaseColor ("", Color) = (1, 1, 1, 1) _Smoothness ("", Float) = 0.5
            _Surface ("", Float) = 0 _SrcBlend ("", Float) = 1 _DstBlend ("", Float) = 0
        }}
        SubShader {{ Pass {{
            Blend [_SrcBlend] [_DstBlend]
            HLSLPROGRAM
            #pragma vertex LitPassVertex
            #pragma fragment own
            #include "Packages/com.unity.render-pipelines.universal/Shaders/LitInput.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/Shaders/LitForwardPass.hlsl"
            half4 own(Varyings input) : SV_Target {{ {fragment} }}
            ENDHLSL
        }} }}
        CustomEditor "UnityEditor.Rendering.Universal.ShaderGUI.LitShader" }}"#
    )
}

#[test]
fn lits_fragment_program_can_be_called_in_the_form_of_each_version() {
    let returning = borrower("return LitPassFragment(input).bgra;");
    let writing = borrower("half4 color; LitPassFragment(input, color); return color.bgra;");
    let color = lit(BASE, 0.0, 0.5, FACING);
    let expected = Vec3::new(color.z, color.y, color.x).lerp(BACKGROUND, 0.5);
    let cases = [
        (in_unity(OLDEST), &returning),
        (in_unity(NEWEST), &writing),
        (Fixture::new(), &returning),
        (Fixture::new(), &writing),
    ];
    for (fixture, shader) in cases {
        expect(&fixture.file("own.shader", shader), "own.shader", HALF_CLEAR, SUN, expected);
    }
}

#[test]
fn use_pass_reaches_the_stock_passes_by_unitys_names() {
    let passes = "Lit/ForwardLit Lit/ShadowCaster Lit/GBuffer Lit/DepthOnly Lit/DepthNormals Lit/Meta Lit/Universal2D \
        Lit/MotionVectors Unlit/DepthNormalsOnly Particles/Unlit/DepthOnly";
    let passes = passes.split(' ').chain(["Simple Lit/ShadowCaster", "Complex Lit/ShadowCaster", "Baked Lit/Meta"]);
    let uses: String = passes.map(|pass| format!("UsePass \"Universal Render Pipeline/{pass}\"\n")).collect();
    let properties =
        r#"_BaseMap ("", 2D) = "white" {} _BaseColor ("", Color) = (1, 1, 1, 1) _SrcBlend ("", Float) = 1"#;
    let shader = format!("Shader \"User\" {{ Properties {{ {properties} }} SubShader {{ {uses} }} }}");
    expect(&Fixture::new().file("own.shader", shader), "own.shader", TINT, SUN, lit(BASE, 0.0, 0.0, FACING));
}

/// A shader of one pass, which includes a file of `Shaders` and returns `color` for `input`.
fn including(file: &str, vertex: &str, code: &str, color: &str) -> Fixture {
    let program = format!(
        "#pragma vertex {vertex}\n#pragma fragment own\n\
         #include \"Packages/com.unity.render-pipelines.universal/Shaders/{file}\"\n\
         {code} half4 own(Varyings input) : SV_Target {{ return half4({color}, 1); }}"
    );
    Fixture::new()
        .file("own.shader", format!("Shader \"Own\" {{ SubShader {{ Pass {{ HLSLPROGRAM\n{program}\nENDHLSL }} }} }}"))
}

#[test]
fn passes_without_an_alpha_test_need_no_properties() {
    let normals = including("DepthNormalsPass.hlsl", "DepthNormalsVertex", "", "-input.normalWS");
    expect(&normals, "own.shader", "", "", -FACING);
    for (file, vertex) in [("DepthOnlyPass.hlsl", "DepthOnlyVertex"), ("ShadowCasterPass.hlsl", "ShadowPassVertex")] {
        expect(&including(file, vertex, "", "input.uv, 0"), "own.shader", "", "", Vec3::new(16.5, 15.5, 0.0) / 32.0);
    }
}

#[test]
fn a_shader_can_borrow_the_vignette() {
    let color = "ApplyVignette(1, float2(0.75, 0.25), 0.5, 1, 2, 3, half3(1, 0, 0))";
    let settings = r#"urp.full_screen = [{ shader = "own.shader" }]"#;
    let kept = (1.0_f32 - 0.5 * 0.5 - 0.25 * 0.25).powi(3);
    draw(&including("PostProcessing/Common.hlsl", "Vert", "", color), &[], settings).expect(MIDDLE, &[1.0, kept, kept]);
}

#[test]
fn a_copy_of_urp_14_finds_the_lights_in_its_depth_bins() {
    // A bin has two words of header, and then a bit for each light.
    let fixture = including(
        "DepthOnlyPass.hlsl",
        "DepthOnlyVertex",
        "float4 URP_ZBins[1024];",
        "asuint(URP_ZBins[0].z) & 1, 0, 0",
    );
    let settings = "urp.rendering = \"forward+\"\nlights = [{ type = \"point\", position = [0, 0, -1] }]";
    expect(&fixture, "own.shader", "", settings, Vec3::X);
}

// ---- Everything compiles

fn compiler(editor_version: [u32; 3], unity_version: u32) -> Compiler {
    let (pipeline, version_source) = (Pipeline::Urp, VersionSource::User);
    let options = Options { pipeline, editor_version, unity_version, version_source, ..Options::default() };
    Compiler::new(Arc::new(Memory::default()), options)
}

#[test]
fn a_forward_pass_has_the_keywords_of_its_version() {
    let compilers = [compiler([2021, 3, 0], 202130), compiler([2022, 3, 0], 202230), compiler([6000, 3, 0], 60030000)];
    let cases = [
        ("Lit", "_FORWARD_PLUS", [false, true, false]),
        ("Simple Lit", "_CLUSTER_LIGHT_LOOP", [false, false, true]),
        ("Lit", "EVALUATE_SH_MIXED", [false, true, true]),
        ("Baked Lit", "EVALUATE_SH_MIXED", [false, false, true]),
        ("Particles/Lit", "EVALUATE_SH_MIXED", [false, false, true]),
        ("Complex Lit", "SHADOWS_SHADOWMASK", [false, true, true]),
    ];
    for (name, keyword, expected) in cases {
        let has = |compiler: &Compiler| {
            let shader = compiler.builtin(&format!("{}{name}", library::URP_PREFIX)).unwrap();
            shader.all_passes().next().unwrap().choose_keywords(&[keyword]).iter().any(|chosen| chosen == keyword)
        };
        assert_eq!(compilers.each_ref().map(has), expected, "{keyword} in {name}");
    }
}

#[test]
fn every_stock_pass_compiles_with_each_keyword_in_the_oldest_and_newest_version() {
    for (editor_version, unity_version) in [([2021, 3, 0], 202130), ([6000, 3, 0], 60030000)] {
        let compiler = compiler(editor_version, unity_version);
        let names: Vec<_> = library::shader_names().filter(|name| name.starts_with(library::URP_PREFIX)).collect();
        assert_eq!(names.len(), 8);
        for name in names {
            let shader = compiler.builtin(name).unwrap();
            assert!(shader.diagnostics.is_empty(), "{}", shader.diagnostics[0]);
            assert!(compiler.builtin(&shader.fallback.as_ref().unwrap().value).is_some(), "{name}");
            for pass in shader.all_passes() {
                // Variant n takes choice n of every set, so a few of them cover all keywords.
                for variant in 0..pass.keyword_sets.iter().map(|set| set.choices.len()).max().unwrap_or(1) {
                    let choices = pass.keyword_sets.iter().map(|set| &set.choices[variant % set.choices.len()]);
                    let keywords: Vec<_> = choices.flatten().collect();
                    let compiled = pass.variant(&keywords, Mode::default());
                    let fault = compiled.diagnostics.first().map(ToString::to_string);
                    assert_eq!(fault, None, "{name}, {:?}, in {editor_version:?} with {keywords:?}", pass.name);
                }
            }
        }
    }
}
