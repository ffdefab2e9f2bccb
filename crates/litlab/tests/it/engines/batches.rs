//! Long runs of draws that differ only in their uniforms, which the GPU engine instances.

use litlab_frame::{Rect, TargetFormat};
use litlab_ir::{BinaryOp, Builder, NumberKind, UnaryOp, Value};

use super::sketch::{Engines, ONE_LEVEL, Sketch, flat_color, program_with_vertex, rectangle, uniforms};
use crate::harness::Fixture;

const WIDTH: u32 = 40;
/// So many that one binding holds only a few instances.
const VERTEX_WORDS: usize = 1001;

/// Moves right by the uniform that the last one names.
fn place(b: &mut Builder, [x, y, z, w]: [Value; 4]) -> [Value; 4] {
    let table = b.declare_uniform("_Table", NumberKind::Float, 1, 1, VERTEX_WORDS as u32);
    let last = b.int(VERTEX_WORDS as i32 - 1);
    let index = b.uniform(table, last);
    let index = b.unary(UnaryOp::FloatToSigned, index);
    let shift = b.uniform(table, index);
    [b.binary(BinaryOp::Add, x, shift), y, z, w]
}

#[test]
fn each_draw_keeps_its_own_uniforms_and_its_place_in_the_order() {
    let program = program_with_vertex(place, uniforms::<4>);
    let screen = rectangle([-1.0, 1.0], [0.5; 2]);
    let mut engines = Engines::new();
    for (moves, changes_color) in [(true, true), (true, false), (false, true), (false, false)] {
        let color = |draw: u32| [if changes_color { draw as f32 / WIDTH as f32 } else { 0.5 }, 0.25, 0.0, 1.0];
        let left_edge = |draw: u32| if moves { draw } else { 3 };
        let mut sketch = Sketch::new([WIDTH, 2], TargetFormat::Rgba8);
        for number in 0..WIDTH {
            let (mut table, column) = ([0.0; VERTEX_WORDS], left_edge(number));
            table[column as usize] = 2.0 * column as f32 / WIDTH as f32;
            table[VERTEX_WORDS - 1] = column as f32;
            let vertex = sketch.bind(&table, &[]);
            let draw = sketch.draw(&program, &color(number), &[]);
            (draw.vertex, draw.geometry) = (vertex, screen.clone());
        }
        engines
            .expect(&sketch, ONE_LEVEL, |x, _| (0..WIDTH).rfind(|&draw| left_edge(draw) <= x).map_or([0.0; 4], color));
    }
}

/// The GPU engine submits so long a pass in pieces, of which only the first may clear.
#[test]
fn thousands_of_draws_each_leave_their_own_pixel() {
    let (mut sketch, program) = (Sketch::new([64, 48], TargetFormat::Rgba8), flat_color());
    let color = |x: u32, y: u32| [x as f32 / 64.0, y as f32 / 48.0, 0.0, 1.0];
    for (x, y) in (0..48).flat_map(|y| (0..64).map(move |x| (x, y))) {
        sketch.draw(&program, &color(x, y), &[]).scissor = Rect { x, y, width: 1, height: 1 };
    }
    sketch.copy();
    Engines::new().expect(&sketch, ONE_LEVEL, color);
}

/// The base pass draws 0.2 in red, and the add pass adds 0.2 in green. The arguments go into their code.
fn lit(base_fragment: &str, add_vertex: &str) -> String {
    let pass = |setup, vertex, fragment, color| {
        format!(
            "Pass {{ {setup}
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            float4 vert(float4 p : POSITION) : SV_POSITION {{ {vertex} return UnityObjectToClipPos(p); }}
            fixed4 frag(float4 p : SV_POSITION) : SV_Target {{ {fragment} return fixed4({color}, 0, 1); }}
            ENDCG }}"
        )
    };
    let base = pass(r#"Tags { "LightMode" = "ForwardBase" }"#, "", base_fragment, "0.2, 0");
    let add = pass(r#"Tags { "LightMode" = "ForwardAdd" } Blend One One ZWrite Off"#, add_vertex, "", "0, 0.2");
    format!(r#"Shader "Lit" {{ SubShader {{ {base} {add} }} }}"#)
}

/// All base passes may come ahead of all add passes only where nobody can tell.
#[test]
fn add_passes_land_on_their_own_object() {
    for (case, shader, step) in [
        ("one behind another", lit("", ""), 0.1),
        ("in one plane", lit("", ""), 0.0),
        ("with holes in the base pass", lit("clip(p.x - 16 + unity_ObjectToWorld._m23 * 100);", ""), 0.1),
        ("with an add pass that is wider", lit("", "p.x *= 2;"), 0.1),
    ] {
        let quad = |n| {
            let (z, width) = (n as f32 * step, if case.contains("wider") && n == 0 { 0.5 } else { 2.0 });
            format!(r#"{{ mesh = "quad", position = [0, 0, {z}], scale = [{width}, 2, 1], shader = "a.shader" }},"#)
        };
        let quads: String = (0..10).map(quad).collect();
        let shots = Fixture::new().file("a.shader", shader).scene(&format!(
            r#"camera = {{ position = [0, 0, -1], orthographic_size = 0.5 }}
            lights = [{{ type = "point", range = 100 }}, {{ type = "point", range = 100 }}]
            objects = [{quads}]"#
        ));
        for (x, (engine, picture)) in [2, 16, 29].into_iter().flat_map(|x| shots.pictures().map(move |shot| (x, shot)))
        {
            assert_eq!(picture.to_rgba8()[16 * 32 + x], [51, 102, 0, 255], "{engine:?}: quads {case}, column {x}");
        }
    }
}
