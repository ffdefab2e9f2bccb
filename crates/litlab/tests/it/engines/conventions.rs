//! Which way is up, which side is the front, and how values cross a triangle.

use std::sync::Arc;

use litlab_frame::{Attribute, Geometry, Rect, TargetFormat};
use litlab_ir::{BinaryOp, Derivative, Input, Interpolation};
use litlab_source::Code;

use super::sketch::{Engines, ONE_LEVEL, Sketch, affine, program, rectangle, uv};
use crate::harness::Fixture;

#[test]
fn the_fragment_position_counts_from_row_zero_and_keeps_clip_w() {
    let program = program(|b| [0, 1, 2, 3].map(|axis| b.input(Input::FragCoord(axis))));
    let mut geometry = Geometry::clone(&rectangle([-1.0, 1.0], [0.25; 2]));
    geometry.attributes.get_mut(&Attribute::Position).unwrap().as_flattened_mut().iter_mut().for_each(|x| *x *= 3.0);
    let mut sketch = Sketch::new([6, 6], TargetFormat::Rgba16Float);
    let draw = sketch.draw(&program, &[], &[]);
    (draw.geometry, draw.viewport) = (Arc::new(geometry), Rect { x: 1, y: 2, width: 4, height: 4 });
    Engines::new().expect(&sketch, 0.01, |x, y| {
        if (1..5).contains(&x) && y >= 2 { [x as f32 + 0.5, y as f32 + 0.5, 0.25, 3.0] } else { [0.0; 4] }
    });
}

#[test]
fn fine_derivatives_point_right_and_to_later_rows() {
    let program = program(|b| {
        let [x, y] = [0, 1].map(|axis| b.input(Input::FragCoord(axis)));
        let (product, v) = (b.binary(BinaryOp::Mul, x, y), uv(b, 1, Interpolation::Perspective));
        let slopes = [
            (Derivative::FineX, product),
            (Derivative::FineY, product),
            (Derivative::CoarseX, v),
            (Derivative::CoarseY, v),
        ];
        slopes.map(|(derivative, of)| b.derivative(derivative, of))
    });
    let mut sketch = Sketch::new([4, 4], TargetFormat::Rgba16Float);
    sketch.draw(&program, &[], &[]);
    Engines::new().expect(&sketch, 0.01, |x, y| [y as f32 + 0.5, x as f32 + 0.5, 0.0, 0.25]);
}

#[test]
fn each_interpolation_has_its_own_formula() {
    // The right edge is three times as far away as the left.
    let mut geometry = Geometry::clone(&rectangle([-1.0, 1.0], [0.5; 2]));
    geometry.attributes.get_mut(&Attribute::Position).unwrap()[1..3]
        .as_flattened_mut()
        .iter_mut()
        .for_each(|x| *x *= 3.0);
    geometry.indices = vec![1, 2, 0, 2, 3, 0];
    let program = program(|b| {
        let modes = [Interpolation::Perspective, Interpolation::Linear, Interpolation::Flat];
        let ([perspective, linear, flat], w) = (modes.map(|mode| uv(b, 0, mode)), b.input(Input::FragCoord(3)));
        [perspective, linear, flat, affine(b, w, 0.25, 0.0)]
    });
    let mut sketch = Sketch::new([8, 8], TargetFormat::Rgba8);
    sketch.draw(&program, &[], &[]).geometry = Arc::new(geometry);
    Engines::new().expect(&sketch, ONE_LEVEL, |x, _| {
        let along = (x as f32 + 0.5) / 8.0;
        let w = 1.0 / (1.0 - along + along / 3.0);
        [along / 3.0 * w, along, 1.0, w / 4.0]
    });
}

/// A quad that fills the picture, seen from its front or its back.
fn quad(fragment: &str, turn: u32) -> crate::harness::Shots {
    let shader = format!(
        r#"Shader "Conventions" {{ SubShader {{ Pass {{ Cull Off
        CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #pragma target 3.0
        #include "UnityCG.cginc"
        void vert(float4 vertex : POSITION, out float height : TEXCOORD0, out float4 position : SV_POSITION) {{
            height = vertex.y;
            position = UnityObjectToClipPos(vertex);
        }}
        fixed4 frag(float height : TEXCOORD0, UNITY_VPOS_TYPE screen : VPOS, fixed facing : VFACE) : SV_Target {{
            return {fragment};
        }}
        ENDCG }} }} }}"#
    );
    Fixture::new().file("a.shader", shader).scene(&format!(
        r#"camera = {{ position = [0, 0, -1], orthographic_size = 0.5 }}
        objects = [{{ mesh = "quad", rotation = [0, {turn}, 0], shader = "a.shader" }}]"#
    ))
}

/// Unity draws upside down into a texture on Direct3D, so row 0 is the bottom of the picture.
#[test]
fn vpos_and_ddy_rise_towards_the_top_of_the_picture() {
    quad("float4(screen.xy / 32, ddy(height) * 16, 1)", 0)
        .expect([3, 0], &[3.5 / 32.0, 31.5 / 32.0, 0.5])
        .expect([20, 31], &[20.5 / 32.0, 0.5 / 32.0, 0.5]);
}

#[test]
fn vface_is_one_in_front_and_minus_one_behind() {
    for (turn, expected) in [(0, 0.75), (180, 0.25)] {
        quad("facing * 0.25 + 0.5", turn).expect([16, 16], &[expected]);
    }
}

#[test]
fn a_runaway_loop_is_an_error_at_its_line() {
    let shader = "Shader \"Runaway\" { SubShader { Pass { CGPROGRAM
        #pragma vertex vert_img
        #pragma fragment frag
        #include \"UnityCG.cginc\"
        fixed4 frag(v2f_img i) : SV_Target {
            while (i.uv.x >= 0) i.uv.x = frac(i.uv.x + 0.1);
            return i.uv.x;
        }
        ENDCG } } }";
    let fixture = Fixture::new().file("a.shader", shader);
    let scene = fixture.load("a.shader");
    for (engine, mut renderer) in crate::harness::renderers() {
        let error = renderer.render(&scene).unwrap_err();
        let found = &error.diagnostics()[0];
        let line = found.location.as_ref().map(|location| location.line_and_column().0);
        assert_eq!((found.code, line), (Code::Limit, Some(6)), "{engine:?}: {error}");
    }
}
