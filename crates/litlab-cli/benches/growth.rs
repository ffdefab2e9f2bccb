//! How much longer the command takes for ten times the input: `cargo bench -p litlab-cli --bench growth`.

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use serde_json::json;

/// Ten, with room for sorting and for caches that overflow.
const MOST_GROWTH: f64 = 14.0;
const RUNS: usize = 3;

/// Writes an input of some size into a folder, and gives the arguments that use it.
type Input = fn(&Path, usize) -> &'static str;

const AXES: [(&str, usize, Input); 9] = [
    ("tests in one folder", 300, tests),
    ("materials to test in one project", 300, materials),
    ("includes of a shader", 1000, includes),
    ("properties that a shader lacks", 3000, unknown_properties),
    ("properties and uniforms that do not match", 3000, unmatched_properties),
    ("corners of a convex polygon", 10_000, |folder, count| polygon(folder, count, |_| 1.0)),
    ("corners of a star", 10_000, |folder, count| polygon(folder, count, |corner| [1.0, 0.5][corner % 2])),
    ("folders to check", 100, folders),
    ("nodes of a graph", 2000, nodes),
];

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

fn shader(properties: &str, code: &str, color: &str) -> String {
    format!(
        "Shader \"Growth\" {{ Properties {{\n{properties}}} SubShader {{ Pass {{ CGPROGRAM\n\
         #pragma vertex vert_img\n#pragma fragment frag\n#include \"UnityCG.cginc\"\n{code}\n\
         float4 frag() : SV_Target {{ float4 c = 1;\n{color}return c; }}\nENDCG }} }} Fallback \"VertexLit\" }}"
    )
}

fn write(folder: &Path, name: &str, text: &str) {
    fs::write(folder.join(name), text).expect("the scratch folder can be written");
}

fn tests(folder: &Path, count: usize) -> &'static str {
    write(folder, "a.shader", &shader("", "", ""));
    (0..count).for_each(|number| write(folder, &format!("{number}.toml"), "[[objects]]\nshader = 'a.shader'"));
    "test . --bless --size 16x16"
}

fn materials(folder: &Path, count: usize) -> &'static str {
    let assets = folder.join("Assets");
    fs::create_dir(&assets).expect("the scratch folder can be written");
    let meta = |name: &str, number: usize| write(&assets, &format!("{name}.meta"), &format!("guid: {number:032x}\n"));
    write(&assets, "a.shader", &shader("", "", ""));
    meta("a.shader", 1);
    let material = format!(
        "%YAML 1.1\n--- !u!21 &2100000\nMaterial:\n  m_Shader: {{fileID: 4800000, guid: {:032x}, type: 3}}\n  \
         m_SavedProperties:\n    m_Colors: []\n",
        1
    );
    for number in 0..count {
        write(&assets, &format!("{number}.mat"), &material);
        write(&assets, &format!("{number}.expected.png"), "to be blessed");
        meta(&format!("{number}.mat"), number + 2);
    }
    "test Assets --bless --size 16x16"
}

fn includes(folder: &Path, count: usize) -> &'static str {
    (0..count).for_each(|it| {
        write(folder, &format!("Part{it}.cginc"), &format!("#pragma once\nfloat f{it}() {{ return 1; }}"))
    });
    write(folder, "a.shader", &shader("", &each(count, |number| format!("#include \"part{number}.cginc\"")), ""));
    "check a.shader"
}

fn unknown_properties(folder: &Path, count: usize) -> &'static str {
    write(folder, "a.shader", &shader(&each(count, |number| format!("_Tint{number} (\"\", Float) = 0")), "", ""));
    let values = each(count, |number| format!("_Gloss{number} = 1"));
    write(folder, "a.toml", &format!("[[objects]]\nshader = 'a.shader'\n[objects.properties]\n{values}"));
    "render a.toml --size 16x16"
}

fn unmatched_properties(folder: &Path, count: usize) -> &'static str {
    let properties = each(count, |number| format!("_Tint{number} (\"\", Float) = 0"));
    let uniforms = each(count, |number| format!("float _Gloss{number};"));
    write(folder, "a.shader", &shader(&properties, &uniforms, &each(count, |number| format!("c += _Gloss{number};"))));
    "check a.shader"
}

fn polygon(folder: &Path, count: usize, radius: fn(usize) -> f64) -> &'static str {
    let corner = |number: usize| {
        let (y, x) = (std::f64::consts::TAU * number as f64 / count as f64).sin_cos();
        format!("v {} {} 0", x * radius(number), y * radius(number))
    };
    let face: String = (1..=count).map(|number| format!(" {number}")).collect();
    write(folder, "a.obj", &format!("{}f{face}\n", each(count, corner)));
    write(folder, "a.shader", &shader("", "", ""));
    "render a.shader --mesh a.obj --size 16x16"
}

fn folders(folder: &Path, count: usize) -> &'static str {
    for inner in (0..count).map(|number| folder.join(number.to_string())) {
        fs::create_dir(&inner).expect("the scratch folder can be written");
        write(&inner, "a.shader", &shader("", "", ""));
    }
    "check ."
}

/// A chain from the UVs to the colour.
fn nodes(folder: &Path, count: usize) -> &'static str {
    let id = |number: usize| json!({ "m_Id": number.to_string() });
    let node = |number: usize| {
        let kind = if number == 0 {
            "Block"
        } else if number == count {
            "UV"
        } else {
            "Sine"
        };
        json!({ "m_Type": format!("UnityEditor.ShaderGraph.{kind}Node"), "m_ObjectId": number.to_string(),
            "m_SerializedDescriptor": "SurfaceDescription.BaseColor" })
    };
    let edge = |from: usize| {
        json!({ "m_OutputSlot": { "m_Node": id(from), "m_SlotId": usize::from(from < count) },
            "m_InputSlot": { "m_Node": id(from - 1), "m_SlotId": 0 } })
    };
    let root = json!({ "m_Type": "UnityEditor.ShaderGraph.GraphData", "m_ActiveTargets": [{ "m_Id": "target" }],
        "m_Nodes": Vec::from_iter((0..=count).map(id)), "m_Edges": Vec::from_iter((1..=count).map(edge)) });
    let target = json!({ "m_Type": "UnityEditor.Rendering.UniversalUnlitSubTarget", "m_ObjectId": "target" });
    write(folder, "a.shadergraph", &format!("{root}{target}{}", each(count + 1, |it| node(it).to_string())));
    "render a.shadergraph --size 16x16"
}

/// The quickest of a few runs.
fn time(input: Input, size: usize) -> Duration {
    let folder = tempfile::tempdir().expect("there is a scratch folder");
    let mut command = Command::new(env!("CARGO_BIN_EXE_litlab"));
    command.args(input(folder.path(), size).split(' ')).current_dir(folder.path());
    let run = |_| {
        let start = Instant::now();
        let output = command.output().expect("litlab starts");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        start.elapsed()
    };
    (0..RUNS).map(run).min().unwrap_or_default()
}

fn main() -> ExitCode {
    let mut worst: f64 = 0.0;
    for (name, size, input) in AXES {
        let [small, large] = [size, 10 * size].map(|size| time(input, size).as_secs_f64() * 1e3);
        let growth = large / small;
        println!("{name}: {size} take {small:.0} ms, {} take {large:.0} ms: {growth:.1} times as long", 10 * size);
        worst = worst.max(growth);
    }
    if worst <= MOST_GROWTH { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
