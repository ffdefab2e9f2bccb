//! Code from tutorials, as it is pasted.
//!
//! The preview's quad faces the camera under Unity's default light, so the colour of its middle follows from a formula.

use serde_json::Value;

use crate::shell::{Shell, TINTED};

pub const LIGHT: [f32; 3] = [1.0, 0.956_862_75, 0.839_215_7];
pub const AMBIENT: [f32; 3] = [0.212, 0.227, 0.259];
/// The light is turned by (50°, -30°), and the quad's normal and the view are (0, 0, -1).
const TO_LIGHT: [f32; 3] = [0.321_394, 0.766_044, -0.556_670];
pub const LAMBERT: f32 = -TO_LIGHT[2];

pub fn grey(level: f32) -> [f32; 3] {
    [level; 3]
}

pub fn lit(factor: f32, ambient: f32) -> [f32; 3] {
    [0, 1, 2].map(|channel| LIGHT[channel] * factor + AMBIENT[channel] * ambient)
}

pub fn blinn(gloss: f32) -> f32 {
    ((1.0 + LAMBERT) / 2.0).sqrt().powf(gloss)
}

fn diagnostics(result: &Value, code: &str) -> Vec<Value> {
    let all = result.get("diagnostics").unwrap_or_else(|| &result["files"][0]["diagnostics"]);
    all.as_array().unwrap().iter().filter(|found| found["code"] == code).cloned().collect()
}

pub fn middle(shell: &Shell, words: &str) -> [f32; 3] {
    let result =
        shell.run(&format!("render {words} --mesh quad --size 33x33 --probe 16,16 --format json")).exits(0).json();
    [0, 1, 2].map(|channel| result["probes"][0]["color"][channel].as_f64().unwrap() as f32)
}

/// The text gives this colour, and so does the shader that is printed for it, in which `check` finds no error.
#[track_caller]
pub fn draws(text: impl AsRef<[u8]>, flags: &str, expected: [f32; 3]) {
    let shell = Shell::new().file("p.txt", text);
    let found = middle(&shell, &format!("p.txt {flags}"));
    let pipeline = if flags.contains("--pipeline urp") { " --pipeline urp" } else { "" };
    let whole = shell.run(&format!("complete p.txt{pipeline}")).exits(0).stdout;
    let is_near =
        found.iter().zip(expected).all(|(found, expected)| (found - expected.clamp(0.0, 1.0)).abs() < 1.5 / 255.0);
    assert!(is_near, "{found:?} is not {expected:?}:\n{whole}");
    let shell = shell.file("whole.shader", whole);
    assert_eq!(middle(&shell, &format!("whole.shader {flags}")), found);
    shell.run("check whole.shader").exits(0);
}

#[test]
fn a_statement_or_an_expression_shows_its_value() {
    draws("half3 lit = _LightColor0.rgb * saturate(dot(normalWS, lightDir));", "", lit(LAMBERT, 0.0));
    draws("dot(N, L) * 0.5 + 0.5", "", grey(LAMBERT / 2.0 + 0.5));
    draws("`NdotL`", "", grey(LAMBERT));
    draws("-worldNormal", "", [0.0, 0.0, 1.0]);
    draws("float s = pow(dot(worldNormal, halfDir), _Gloss);", "--set _Gloss=4", grey(blinn(4.0)));
    draws("float s = pow(saturate(dot(reflectDir, viewDir)), shininess);", "--set shininess=2", grey(LAMBERT.powi(2)));
    draws("return fixed4(ambient + diffuse + specular, 1);", "", lit(LAMBERT + blinn(20.0), 1.0));
    draws("i.uv * float2(1, 0.5)", "", [0.5, 0.25, 0.0]);
    draws("shade = sin(PI / 6);\nshade *= 0.5;", "", grey(0.25));
}

#[test]
fn a_geometry_function_gets_the_vertices_that_it_expects() {
    let function = |body: &str| {
        format!(
            "[maxvertexcount(3)]\nvoid geom(triangle v2g input[3], inout TriangleStream<g2f> stream) {{\n\
             for (int i = 0; i < 3; i++) {{\ng2f o;\n{body}\nstream.Append(o);\n}}\n}}"
        )
    };
    draws(function("o.pos = UnityObjectToClipPos(input[i].vertex * 0.5);\no.uv = input[i].uv;"), "", [0.5, 0.5, 0.0]);
    draws(function("o.pos = input[i].pos;\no.color = float4(0, 1, 0, 1);\no.uv = input[i].uv;"), "", [0.0, 1.0, 0.0]);
    draws(function("o.pos = mul(UNITY_MATRIX_VP, input[i].pos);"), "", grey(1.0));
    let fragment = "fixed4 frag(g2f i) : SV_Target { return i.shade; }";
    draws(function("o.pos = input[i].pos;\no.shade = 0.25;") + fragment, "", grey(0.25));
}

#[test]
fn use_decides_what_a_name_leaves_open() {
    // With the light behind the quad, the cosine is negative.
    let behind = "--set lights.0.rotation=0,180,0";
    draws("NdotL * 0.25 + 0.5", behind, grey(0.25));
    draws("0.5 + _Color.rgb * NdotL", behind, grey(0.5));
    draws("ambient + light", "", lit(LAMBERT, 1.0));
    draws("light * _Color.rgb", "", LIGHT);
    draws("dot(normal, light)", "", grey(LAMBERT));
    draws("diffuseColor + ambientColor", "", lit(LAMBERT, 1.0));
    draws("reflection", "--set _Cubemap=red", [1.0, 0.0, 0.0]);
    draws("-reflect(I, N)", "", [0.0, 0.0, 1.0]);
    // Turned about the line of sight, the quad is lit as before, in whichever space that is worked out.
    let turned = "--set objects.0.rotation=0,0,90";
    draws("dot(tangentNormal, lightDir)", turned, grey(LAMBERT));
    draws("dot(N, normalize(ObjSpaceLightDir(v.vertex)))", turned, grey(LAMBERT));
    draws("mul((float3x3)unity_ObjectToWorld, tangent)", turned, [0.0, 1.0, 0.0]);
    draws("mul(unity_ObjectToWorld, i.vertex).xyz + 0.5", turned, grey(0.5));
}

#[test]
fn statements_go_to_the_stage_whose_inputs_they_use() {
    draws("float3 facing = -v.normal * 0.5;", "", [0.0, 0.0, 0.5]);
    draws("o.tint = v.texcoord.x * 0.5;\n...\nreturn i.tint + 0.5;", "", grey(0.75));
    draws("o.Albedo = 0;\no.Emission = _Glow.rgb;", "--set _Glow=0.2,0.4,0.6", [0.2, 0.4, 0.6]);
    draws("float3 diffuse = -v.normal * 0.5;\nreturn float4(diffuse, 1);", "", [0.0, 0.0, 0.5]);
    draws("f.color = 0.25;\nreturn f;", "", grey(0.25));
    draws("o.color = dot(worldNormal, worldLight);", "", grey(LAMBERT));
    draws("if (i.uv.x > 2) return 0;\nreturn ambient;", "", AMBIENT);
    draws("v.vertex.xy *= 0.5;", "", lit(LAMBERT, 1.0));
}

#[test]
fn a_fragment_function_gets_its_inputs_by_their_names() {
    let frag = |body: &str| format!("fixed4 shade(Varying f) : SV_Target {{ {body} }}");
    draws(frag("return dot(normalize(f.worldNomalDir), _WorldSpaceLightPos0.xyz);"), "", grey(LAMBERT));
    draws(frag("return fixed4(normalize(_WorldSpaceCameraPos - f.posWS) * -1, 1);"), "", [0.0, 0.0, 1.0]);
    // In tangent space the quad's normal is z, and its tangent is x.
    let bumped = "half3 n = UnpackNormal(tex2D(_Bumps, f.uv)); half3 l = normalize(f.lightDir); return half4(l.xy, dot(n, l), 1);";
    draws(frag(bumped), "", [TO_LIGHT[0], TO_LIGHT[1], LAMBERT]);
    draws(frag("return -float4(f.TtoW1.z, f.TtoW2.z, f.TtoW3.z, f.TtoW1.w);"), "", [0.0, 0.0, 1.0]);
    draws(
        frag("UNITY_LIGHT_ATTENUATION(a, f, f.worldPos); half4 c = a * 0.5; UNITY_APPLY_FOG(f.fogCoord, c); return c;"),
        "",
        grey(0.5),
    );
    draws("float4 frag(float2 st : TEXCOORD0) : COLOR { return float4(st, 1, 1); }", "", [0.5, 0.5, 1.0]);
    draws("float4 frag(v2f_img i) : COLOR { return i.uv.y; }", "", grey(0.5));
}

#[test]
fn a_field_that_means_nothing_is_a_warning() {
    let shell = Shell::new().file("p.txt", "fixed4 frag(v2f i) : SV_Target {\nreturn i.banana.xxyy; }");
    let found = diagnostics(&shell.run("check p.txt --format json").exits(0).json(), "guessed");
    assert!(found.iter().any(|it| it["severity"] == "warning" && it["line"] == 2), "{found:?}");
}

#[test]
fn a_vertex_function_shows_what_it_hands_on() {
    let body = "o.screen = UnityObjectToClipPos(m.vertex); o.uv = m.uv; o.shade = -m.normal * _Strength;";
    draws(format!("Out vert(In m) {{ Out o; {body} return o; }}"), "--set _Strength=0.5", [0.0, 0.0, 0.5]);
    draws(format!("void vert(In m, out Out o) {{ {body} }}"), "", [0.0, 0.0, 1.0]);
}

#[test]
fn helpers_and_the_parts_of_a_surface_shader_are_called() {
    draws(
        "float Wrap(float3 normal, float3 lightDir, float amount) { return dot(normal, lightDir) * amount; }",
        "--set _Amount=0.5",
        grey(LAMBERT / 2.0),
    );
    draws("void Ramp(float2 p, out float3 color) { color = p.x / 2; }", "", grey(0.25));
    draws(
        "void surf(Input IN, inout SurfaceOutput o) { o.Albedo = tex2D(_MainTex, IN.uv_MainTex) / 2; }",
        "",
        lit(LAMBERT / 2.0, 0.5),
    );
    let flat = "half4 LightingFlat(SurfaceOutput s, half3 lightDir, half atten) { return half4(s.Albedo * _LightColor0.rgb / 4, 1); }";
    draws(flat, "", lit(0.25, 1.0));
    draws(
        "half4 LightingGrey(SurfaceOutputStandard s, half3 viewDir, UnityGI gi) { return gi.light.color.r / 2; }",
        "",
        grey(0.5),
    );
    draws("float D_FLAT(float NdotL) { return NdotL; }", "", grey(LAMBERT));
    draws("void Flip(inout Interpolators i) { i.normal = -i.normal; }", "", [0.0, 0.0, 1.0]);
    let light = "UnityLight Make(Interpolators i) { UnityLight l; UNITY_LIGHT_ATTENUATION(a, 0, i.worldPos); l.color = a / 2; l.dir = 0; return l; }";
    draws(light, "", grey(0.5));
}

#[test]
fn a_light_that_a_script_passes_is_on_and_aimed_at_the_object() {
    let shell = Shell::new()
        .file("sun.txt", "saturate(dot(worldNormal, normalize(-_SunDir))) * _SunIntensity")
        .file("lamp.txt", "saturate(dot(worldNormal, normalize(_LightPos - worldPos)))")
        .file("spot.txt", "degrees(acos(dot(normalize(worldPos - _SpotPos), normalize(_SpotDir)))) < _SpotAngle / 2");
    for file in ["sun.txt", "lamp.txt", "spot.txt"] {
        assert!(middle(&shell, file)[0] > 0.5, "{file}");
    }
}

#[test]
fn code_for_other_lights_gets_an_additive_pass() {
    let scene = "[camera]\nposition = [0, 0, -2]\n[[lights]]\ntype = 'point'\nposition = [0, 0, -1]\nrange = 2\n\
                 [[objects]]\nmesh = 'quad'\nshader = 'p.txt'";
    let tested = "#ifdef POINT\nfloat reach = length(mul(unity_WorldToLight, float4(i.worldPos, 1)).xyz);\n#else\nfloat reach = 1;\n#endif";
    let untested = "float reach = length(mul(_LightMatrix0, float4(worldPos, 1)).xyz);";
    let lone = "Pass { Tags { \"LightMode\" = \"ForwardAdd\" } Blend One One\nCGPROGRAM\n...\n\
                fixed4 frag(v2f i) : SV_Target { return _LightColor0 / 2; }\nENDCG }";
    let otherwise = tested
        .replace("ifdef POINT", "ifndef DIRECTIONAL")
        .replace("reach = length(", "reach = 0 * tex2D(_LightTexture0, 0).r + length(");
    for text in [tested, &otherwise, untested, lone] {
        let shell = Shell::new().file("p.txt", text).file("s.toml", scene);
        let result = shell.run("render s.toml --size 33x33 --probe 16,16 --format json").exits(0).json();
        assert!((result["probes"][0]["color"][0].as_f64().unwrap() - 0.5).abs() < 0.005, "{text}: {result}");
        shell.run("check p.txt").exits(0);
    }
}

#[test]
fn what_pages_do_to_code_is_undone() {
    let half = grey(0.5);
    draws(
        "As follows, and you will see that it is grey:\n```hlsl\nfloat x = 0.5;\n```\nI = k * x\nThat is all.",
        "",
        half,
    );
    draws("代码如下：float x = 0.5;这样就得到了灰色（见下图）。", "", half);
    draws(b"\xB4\xFA\xC2\xEB\r\nfloat x = 0.5; //\xBB\xD2\r\n", "", half);
    draws("\u{FEFF}\u{3000}float x\u{A0}= max（0.5，0）；", "", half);
    draws("1. float x = 0;\n2. if (x &lt; 1 &amp;&amp; x &gt;= 0)\n3.     x = 0.5;", "", half);
    draws("> float x = 0.5;\n1\nCopy", "", half);
    draws("```\nTags { \"LightMode\" = \"ForwardBase\" }\n```\n然后：\nfloat x = 0.5;", "", half);
    draws(
        "public class A : MonoBehaviour {\n void Update() { m.SetFloat(\"_X\", 1); }\n}\n着色器：\nfloat x = 0.5;",
        "",
        half,
    );
    draws("1. Start:\n   `float x = 1;`\n2. Halve it: `x = x / 2;`", "", half);
    draws("float x = 1;\n减半 x *= 2;\n再减半：\nx = x / 4", "", half);
    draws("The grey is `max(0.5, 0)`, and nothing else.", "", half);
    draws(" 1 float x = 1;\u{2028}grey:float y = x / 2;", "", half);
    draws("```diff\n-float x = 1;\n+float x = 0.5;\n```", "", half);
    draws(
        "...ShaderLab code...\nhalf4 frag() : SV_Target { return 0.5; }\nIn C#, call m.SetColor(\"_A\", a);",
        "",
        half,
    );
    draws(b"half4 frag() : SV_Target {\nfloat x = 1;\nx = x / 2\xA3\xBB\nreturn x;\n}", "", half);
    draws("half4 frag() : SV_Target {    float x = 1; // all of it    return x / 2; }", "", half);
    draws(TINTED.replace('\n', " "), "", [0.2, 0.4, 0.6]);
}

#[test]
fn dots_are_filled_and_slips_are_mended() {
    let sketch = "Shader \"S\" { Properties { _Tint (\"\", Color) = (0.2, 0.4, 0.6, 1) } SubShader { Pass { CGPROGRAM\n\
                  struct a2v { ... };\nstruct v2f {…};\nv2f vert(a2v v) : SV_POSITION { ... }\n\
                  fixed4 frag(v2f i) : SV_Target {\n......\nreturn i.color * _Tint; }\nENDCG } } }";
    draws(sketch, "", [0.2, 0.4, 0.6]);
    let slips = "struct v2f { float4 pos : SV_POSITION; float3 normal : NORMAL; }\n\
                 v2f vert(appdata_base v) {\no.pos = mul(UNITY_MATRI_MVP, v.vertex)\no.normal = v.normal;\nreturn o; }\n\
                 fixed4 frag(v2f i) : SV_Target {\nflaot3 n = Twice(normlize(i.nromal));\nreturn fixed4(n / -4, 1); }\n\
                 float3 Twice(float3 x) { return x * 2; }";
    draws(slips, "", [0.0, 0.0, 0.5]);
    let result = Shell::new().file("p.txt", slips).run("check p.txt --format json").exits(0).json();
    let lines: Vec<_> = diagnostics(&result, "mended").iter().map(|found| found["line"].as_u64().unwrap()).collect();
    assert_eq!(lines, [1, 3, 3, 3, 7, 7, 7, 9]);
}

#[test]
fn the_lighting_is_never_mended() {
    // Only x survives, and is spread over all three components.
    let text = "fixed4 frag(v2f i) : SV_Target {\n\nfixed normal = i.worldNormal.zyx;\nreturn dot(normal, float3(-0.1, -0.2, -0.3)); }";
    draws(text, "", grey(0.6));
    let result = Shell::new().file("p.md", text).run("check p.md --format json").json();
    let found = &diagnostics(&result, "implicit-truncation")[0];
    assert_eq!((&found["file"], &found["line"]), (&"p.md".into(), &3.into()));
}

#[test]
fn errors_traces_and_false_colour_point_at_the_pasted_lines() {
    let shell =
        Shell::new().file("p.txt", "Some words come before the code.\n\nfloat a = 0.25;\n  a = NdotL;\nfloat b = 1;");
    assert_eq!(middle(&shell, "p.txt --show a@3"), grey(64.0 / 255.0));
    let result = shell.run("debug p.txt --size 33x33 --pixel 16,16 --format json").exits(0).json();
    let trace = result["draws"][0]["trace"].as_array().unwrap().iter().filter(|step| step["file"] == "p.txt");
    let steps: Vec<_> = trace.map(|step| (step["name"].as_str().unwrap(), step["line"].as_u64().unwrap())).collect();
    assert_eq!(steps, [("a", 3), ("a", 4), ("b", 5)]);

    let shell = shell.file("bad.txt", "标题\nfloat a = 1;\nfloat b = a * banana;");
    let found = &diagnostics(&shell.run("render bad.txt --size 8x8 --format json").exits(1).json(), "unknown-name")[0];
    assert_eq!((&found["file"], &found["line"], &found["column"]), (&"bad.txt".into(), &3.into(), &15.into()));
    shell.run("complete bad.txt").exits(1).complains("banana");
}

#[test]
fn inspect_places_a_pass_at_its_pasted_line() {
    let pass = "Pass {\nCGPROGRAM\nhalf4 frag() : SV_Target { return _Color; }\nENDCG\n}";
    let shell = Shell::new().file("p.txt", format!("Some words come before the code.\n\n{pass}"));
    let result = shell.run("inspect p.txt --format json").exits(0).json();
    assert_eq!((&result["passes"][0]["file"], &result["passes"][0]["line"]), (&"p.txt".into(), &3.into()));
}

#[test]
fn an_article_gives_a_picture_for_each_version() {
    let article = format!(
        "{TINTED}Now we halve it, as you can see:\nfixed4 frag() : SV_Target {{ return _Tint / 2; }}\n另一个：\n{}",
        TINTED.replace("0.2,", "1,")
    );
    let shell = Shell::new().file("教程.md", article);
    let reds = [1, 2, 3].map(|number| (middle(&shell, &format!("教程.md#{number}"))[0] * 10.0).round());
    assert_eq!(reds, [2.0, 1.0, 10.0]);
    shell.run("render 教程.md --size 40x40 -o sheet.png").exits(0);
    assert_eq!(shell.image("sheet.png").width() / 40, 3);
    assert_eq!(shell.run("check 教程.md --format json").exits(0).json()["files"].as_array().unwrap().len(), 3);
    assert_eq!(shell.run("complete 教程.md").exits(0).complains("3 shaders").stdout, TINTED);
    shell.run("render 教程.md#4").exits(1).complains("it has 3");
}

#[test]
fn a_later_step_builds_on_the_one_before() {
    let first = "half4 frag(v2f i) : SV_Target {\nfloat base = 0.2;\nfloat diffuse = base * 2;\nreturn diffuse;\n}\n";
    let steps = [
        ("half4 frag(v2f i) : SV_Target {\n...\nreturn diffuse * 2;\n}", 0.8),
        ("float base = 0.1;", 0.2),
        ("diffuse += 0.2;", 0.6),
        ("float twice = diffuse * 2;\nreturn twice + base;", 1.0),
    ];
    for (step, level) in steps {
        let shell = Shell::new().file("p.txt", format!("{first}下一步：\n{step}"));
        assert!((middle(&shell, "p.txt#2")[0] - level).abs() < 0.003, "{step}");
    }
    // A line that is only quoted is no step.
    let shell = Shell::new().file("p.txt", format!("{first}其中：\nfloat base = 0.2;"));
    shell.run("render p.txt#2").exits(1).complains("it has 1");
}

#[test]
fn text_with_nothing_to_draw_is_told_so() {
    let cases = [
        ("Tags { \"LightMode\" = \"ForwardAdd\" }\nBlend One One\n#pragma multi_compile_fwdadd", "only settings"),
        ("SubShader {\n  Pass {\n    Cull Off", "only settings"),
        ("struct v2f { float4 pos : SV_POSITION; };", "declarations"),
        ("Blend Modes\nThere is no code in these lines.", "no shader code"),
        ("", "no shader code"),
    ];
    for (text, words) in cases {
        let shell = Shell::new().file("p.txt", text);
        shell.run("render p.txt --size 8x8").exits(1).complains(words);
        assert_eq!(shell.run("complete p.txt -o p.shader").exits(1).complains(words).stdout, "");
        assert!(!shell.path("p.shader").exists());
    }
}

#[test]
fn a_shader_file_is_completed_only_on_request_and_no_input_is_changed() {
    let part = "fixed4 frag(v2f i) : SV_Target { return mul(_Object2World, _Tint); }";
    let shell = Shell::new().file("part.shader", part).file("p.txt", part);
    shell.run("render part.shader --size 8x8").exits(1).complains("litlab complete");
    shell.run("complete part.shader -o part.shader").exits(2);
    shell.run("complete part.shader -o whole.shader").exits(0);
    shell.run("check whole.shader p.txt --fix").exits(0);
    assert_eq!(std::fs::read_to_string(shell.path("p.txt")).unwrap(), part);
}

#[cfg(target_os = "linux")]
#[test]
fn standard_input_is_pasted_text() {
    let piped = |words| Shell::new().run_by_script("echo 'float x = _Level;' | \"$0\" \"$@\"", words).exits(0);
    let result = piped("render - --set _Level=0.2 --size 9x9 --probe 4,4 --format json").json();
    assert!((result["probes"][0]["color"][0].as_f64().unwrap() - 0.2).abs() < 0.003);
    assert!(piped("complete -").stdout.contains("_Level (\"Level\", Float)"));
    for command in ["check -", "inspect -", "frame - --size 9x9", "debug - --size 9x9 --pixel 4,4"] {
        piped(command);
    }
}

#[test]
fn too_much_text_is_refused_by_name() {
    let cases = [
        ("a b c d\n".repeat(140_000), "MAX_PASTED_BYTES"),
        ("x += 1;\n".repeat(13_000), "MAX_CODE_TOKENS"),
        ((0..257).map(|number| format!("return _A{number};\n")).collect(), "MAX_UNDECLARED_NAMES"),
        (TINTED.repeat(65), "MAX_SHADERS"),
        ("Pass { CGPROGRAM\nfloat x = 1;\nENDCG }\n".repeat(33), "MAX_PROGRAMS"),
    ];
    for (text, name) in cases {
        Shell::new().file("p.txt", text).run("check p.txt").exits(1).complains(name);
    }
}
