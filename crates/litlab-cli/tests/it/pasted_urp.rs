//! Code from tutorials for URP, as it is pasted. The preview's quad faces the camera, and is drawn in Linear.

use crate::pasted::{AMBIENT, LAMBERT, LIGHT, blinn, draws, grey, lit, middle};
use crate::shell::Shell;

/// A white lamp of intensity 0.5 and range 10, one unit before the quad's middle, and no other light.
const LAMP: &str = "--set lights.0.intensity=0 --set ambient.color=0,0,0 --set lights.1.type=point \
                    --set lights.1.position=0,0,-1 --set lights.1.intensity=0.5";
/// What it gives there: its intensity, times (1 - (1 / 10)^4)^2.
const OF_LAMP: f32 = 0.4999;
/// A cube that the camera does not see, between the quad and the sun.
const SHADE: &str = "--set lights.0.shadows=hard --set objects.1.mesh=cube --set objects.1.position=0.64,1.53,-1.11 \
                     --set objects.1.cast_shadows=shadows-only";

fn linear(encoded: f32) -> f32 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

fn encoded(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

fn sunlit(factor: f32, ambient: f32) -> [f32; 3] {
    [0, 1, 2].map(|channel| encoded(linear(LIGHT[channel]) * factor + linear(AMBIENT[channel]) * ambient))
}

fn completed(text: &str, flags: &str) -> String {
    Shell::new().file("p.txt", text).run(&format!("complete p.txt {flags}")).exits(0).stdout
}

#[test]
fn statements_get_urps_values_by_their_names() {
    draws(
        "Light light = GetMainLight();\nhalf3 c = light.color * saturate(dot(normalWS, light.direction));",
        "",
        sunlit(LAMBERT, 0.0),
    );
    draws("LightingLambert(mainLight.color, mainLight.direction, IN.normalWS) + bakedGI", "", sunlit(LAMBERT, 1.0));
    draws(
        "half s = pow(dot(inputData.normalWS, normalize(light.direction + inputData.viewDirectionWS)), 4);",
        "",
        grey(encoded(blinn(4.0))),
    );
    draws("half3 c = SampleSH(N) + diffuse;", "", sunlit(LAMBERT, 1.0));
    draws("float2 at = screenUV + IN.positionWS.xy;", "", [encoded(0.5), encoded(0.5), 0.0]);
    draws("OUT.tint = -TransformObjectToWorldNormal(IN.normalOS);", "", [0.0, 0.0, 1.0]);
    draws("OUT.color = -normalInputs.normalWS + positionInputs.positionWS;", "--pipeline urp", [0.0, 0.0, 1.0]);
}

#[test]
fn a_fragment_function_gets_its_stage_textures_and_buffer() {
    let text = "half4 frag(Varyings IN) : SV_Target {\n\
                half4 map = SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, IN.uv) * _BaseColor;\n\
                map.g = SAMPLE_TEXTURECUBE(_Sky, sampler_Sky, IN.normalWS).r;\nreturn map;\n}";
    draws(text, "--set _BaseColor=0.2,0,0.6 --set _Sky=red", [0.2, 1.0, 0.6]);
    let whole = completed(text, "");
    let buffer = whole.split_once("CBUFFER_START(UnityPerMaterial)").unwrap().1.split_once("CBUFFER_END").unwrap().0;
    assert!(buffer.contains("_BaseMap_ST") && buffer.contains("_BaseColor") && !buffer.contains("TEXTURE"), "{whole}");
    for part in ["\"UniversalPipeline\"", "HLSLPROGRAM", "Core.hlsl", "TEXTURECUBE(_Sky);", "SAMPLER(sampler_BaseMap);"]
    {
        assert!(whole.contains(part), "{part} is not in\n{whole}");
    }
    let shell = Shell::new().file("whole.shader", whole);
    assert_eq!(shell.run("check whole.shader --format json").json()["files"][0]["diagnostics"], serde_json::json!([]));
}

#[test]
fn a_buffer_that_was_pasted_takes_the_other_properties() {
    let text = "CBUFFER_START(UnityPerMaterial)\nfloat _Red;\nCBUFFER_END\n\
                half4 frag(Varyings IN) : SV_Target { return half4(_Red, _Green, 0, 1); }";
    draws(text, "--set _Red=1 --set _Green=0", [1.0, 0.0, 0.0]);
    assert_eq!(completed(text, "").matches("CBUFFER_START").count(), 1);
}

#[test]
fn shadows_and_fog_get_their_keywords() {
    for text in ["GetMainLight(shadowCoord).shadowAttenuation", "return MainLightRealtimeShadow(IN.shadowCoord);"] {
        draws(text, "", grey(1.0));
        draws(text, SHADE, grey(0.0));
        draws(text, &format!("{SHADE} --set urp.cascades=4"), grey(0.0));
    }
    let fog = "--set fog.mode=linear --set fog.start=0 --set fog.end=0.1 --set fog.color=0,1,0";
    draws("return half4(MixFog(half3(1, 0, 0), IN.fogCoord), 1);", fog, [0.0, 1.0, 0.0]);
    draws("MixFog(half3(1, 0, 0), fogFactor)", fog, [0.0, 1.0, 0.0]);
}

#[test]
fn a_light_loop_finds_the_lamp_on_the_paths_that_it_is_written_for() {
    let body = "Light light = GetAdditionalLight(lightIndex, positionWS);\n\
                color += light.color * light.distanceAttenuation * dot(normalWS, light.direction);";
    let by_macros = format!("#ifdef _ADDITIONAL_LIGHTS\nLIGHT_LOOP_BEGIN(n)\n{body}\nLIGHT_LOOP_END\n#endif");
    draws(&by_macros, LAMP, grey(encoded(OF_LAMP)));
    draws(&by_macros, &format!("{LAMP} --set urp.rendering=forward+"), grey(encoded(OF_LAMP)));
    let plain =
        format!("for (int i = 0; i < GetAdditionalLightsCount(); i++) {{\n{}\n}}", body.replace("lightIndex", "i"));
    draws(plain, LAMP, grey(encoded(OF_LAMP)));
}

#[test]
fn the_stock_lighting_gets_the_inputs_of_lit() {
    let shell = Shell::new()
        .file("p.txt", "return UniversalFragmentPBR(inputData, surfaceData);")
        .file("lit.toml", "pipeline = 'urp'\ncolor_space = 'linear'\ncamera.position = [0, 0, -3]\n\
              [[lights]]\ncolor = [1, 0.95686275, 0.8392157]\n[[objects]]\nmesh = 'quad'\nproperties._BaseColor = [1, 0.5, 0]");
    let stock = shell.run("render lit.toml --size 33x33 --probe 16,16 --format json").exits(0).json();
    let pasted = middle(&shell, "p.txt --set _BaseColor=1,0.5,0");
    assert!((0..2).all(|at| (stock["probes"][0]["color"][at].as_f64().unwrap() - f64::from(pasted[at])).abs() < 0.01));
}

#[test]
fn a_helper_is_given_a_light_and_a_lone_pass_its_companion() {
    let helper =
        "half3 Toon(Light light, half3 normalWS) { return light.color * step(0, dot(normalWS, light.direction)); }";
    draws(helper, "", sunlit(1.0, 0.0));
    let pass = |mode: &str, result: &str| {
        format!(
            "Pass {{\nTags {{ \"LightMode\" = \"{mode}\" }}\nHLSLPROGRAM\nhalf4 frag(Varyings IN) : SV_Target {{ return {result}; }}\nENDHLSL\n}}"
        )
    };
    draws(pass("UniversalForward", "half4(0, 1, 0, 1)"), "", [0.0, 1.0, 0.0]);
    draws(pass("DepthOnly", "0"), "", sunlit(LAMBERT, 1.0));
}

#[test]
fn each_shader_of_a_text_has_its_own_pipeline() {
    let text = "fixed4 frag(v2f i) : SV_Target { return _LightColor0 * 0.5; }\n\nAnd in the new pipeline it is this:\n\n\
                Pass {\nHLSLPROGRAM\nhalf4 frag(Varyings IN) : SV_Target { return _MainLightColor * 0.5; }\nENDHLSL\n}";
    let shell = Shell::new().file("p.txt", text);
    let is_near = |a: [f32; 3], b: [f32; 3]| (0..3).all(|at| (a[at] - b[at]).abs() < 0.005);
    assert!(is_near(middle(&shell, "p.txt#1"), lit(0.5, 0.0)));
    assert!(is_near(middle(&shell, "p.txt#2"), sunlit(0.5, 0.0)));
}

#[test]
fn names_that_the_text_declares_or_that_both_pipelines_use_are_no_sign_of_urp() {
    for text in [
        "float3 GetMainLight() { return _LightColor0.rgb; }\nfloat4 frag(v2f i) : SV_Target { return GetMainLight().rgbr; }",
        "fixed4 frag(Varyings IN) : SV_Target { return IN.positionWS.x; }",
        "dot(normalWS, lightDir) // not GetMainLight()",
    ] {
        assert!(completed(text, "").contains("CGPROGRAM"), "{text}");
    }
}

#[test]
fn a_flag_ports_what_can_be_ported_and_explains_the_rest() {
    let lambert = "fixed4 frag(v2f i) : SV_Target {\n\
                   return _LightColor0 * dot(i.worldNormal, normalize(UnityWorldSpaceLightDir(i.worldPos)));\n}";
    draws(lambert, "--pipeline urp", sunlit(LAMBERT, 0.0));
    draws("dot(N, L)", "--pipeline urp", grey(encoded(LAMBERT)));
    let shell = Shell::new().file("surface.txt", "o.Albedo = 1;").file("urp.txt", "GetMainLight().color");
    shell.run("render surface.txt --pipeline urp --size 8x8").complains("wrong-pipeline");
    shell.run("render urp.txt --pipeline builtin --size 8x8").exits(1).complains("`--pipeline urp`");
}

#[test]
fn matrices_are_interpolated_and_kept_in_arrays() {
    let text = "Varyings vert(Attributes IN) {\nVaryings OUT;\nOUT.positionCS = TransformObjectToHClip(IN.positionOS);\n\
                OUT.turn = float3x3(0, 1, 0, 1, 0, 0, 0, 0, 1);\nOUT.uv = IN.uv;\nreturn OUT;\n}\n\
                half4 frag(Varyings IN) : SV_Target {\nfloat4x4 unset = _Bones[1];\n\
                return half4(mul(IN.turn, float3(round(IN.uv.x + 0.25), 0, 0)), 1) + unset[0];\n}";
    draws(text, "", [0.0, 1.0, 0.0]);
}
