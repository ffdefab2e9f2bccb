//! ShaderLab's render state, queues and sorting.

use super::*;

/// Draws (0.6, 0.4, 0.2, 0.25) with these commands over (0.2, 0.3, 0.5, 0.8).
fn over_background(commands: &str) -> Shots {
    let passes = pass("", "", "float4(0.2, 0.3, 0.5, 0.8)") + &pass(commands, "", "float4(0.6, 0.4, 0.2, 0.25)");
    Fixture::new().passes("test", &passes).one_quad("", "")
}

#[test]
fn blend_factors_and_operations_follow_their_formulas() {
    for (commands, expected) in [
        ("Blend SrcAlpha OneMinusSrcAlpha", [0.3, 0.325, 0.425, 0.6625]),
        ("Blend DstColor Zero", [0.12, 0.12, 0.1, 0.2]),
        ("Blend OneMinusDstColor SrcColor", [0.6, 0.4, 0.2, 0.25]),
        ("Blend DstAlpha OneMinusSrcColor", [0.56, 0.5, 0.56, 0.8]),
        ("Blend OneMinusDstAlpha One, Zero One", [0.32, 0.38, 0.54, 0.8]),
        ("Blend SrcAlphaSaturate Zero, One Zero", [0.12, 0.08, 0.04, 0.25]),
        ("Blend One One BlendOp Sub", [0.4, 0.1, 0.0, 0.0]),
        ("Blend One One BlendOp RevSub", [0.0, 0.0, 0.3, 0.55]),
        ("Blend One One BlendOp Min, Max", [0.2, 0.3, 0.2, 0.8]),
        ("ColorMask GA", [0.2, 0.4, 0.5, 0.25]),
        ("ColorMask 0", [0.2, 0.3, 0.5, 0.8]),
    ] {
        over_background(commands).expect(MIDDLE, &expected);
    }
}

#[test]
fn depth_tests_keep_their_meaning_under_reversed_z() {
    // Whether a quad passes that is nearer than, level with and farther than the one before.
    for (test, passes) in [
        ("Less", [true, false, false]),
        ("LEqual", [true, true, false]),
        ("Equal", [false, true, false]),
        ("GEqual", [false, true, true]),
        ("Greater", [false, false, true]),
        ("NotEqual", [true, false, true]),
        ("Always", [true; 3]),
        ("Off", [true; 3]),
    ] {
        let fixture = Fixture::new().paint().passes("test", &pass(&format!("ZTest {test}"), "", "1"));
        let strips = [-1, 0, 1]
            .map(|z| quad("test", &format!("queue = 2001, scale = 0.5, position = [{}, 0, {z}]", z as f32 / 2.0)));
        let shots = fixture.objects(&[&[painted(RED, "")], &strips[..]].concat(), "");
        for (x, passes) in [8, 16, 24].into_iter().zip(passes) {
            shots.expect([x, 16], if passes { WHITE } else { RED });
        }
    }
}

#[test]
fn z_write_and_offset_decide_what_a_later_draw_covers() {
    for (commands, z, expected) in [("", -1, WHITE), ("ZWrite Off", -1, RED), ("", 0, RED), ("Offset 0, -4", 0, WHITE)]
    {
        let fixture = Fixture::new().paint().passes("test", &pass(commands, "", "1"));
        let first = quad("test", &format!("queue = 1999, position = [0, 0, {z}]"));
        fixture.objects(&[painted(RED, ""), first], "").expect(MIDDLE, expected);
    }
    for (offset, expected) in [("Offset 1, 0", RED), ("Offset -1, 0", WHITE)] {
        let fixture = Fixture::new().paint().passes("test", &pass(offset, "", "1"));
        let objects = [painted(RED, "rotation = [40, 0, 0]"), quad("test", "queue = 2001, rotation = [40, 0, 0]")];
        fixture.objects(&objects, "").expect(MIDDLE, expected);
    }
}

#[test]
fn culling_drops_one_side() {
    for (commands, front, back) in [("", WHITE, BLACK), ("Cull Front", BLACK, WHITE), ("Cull Off", WHITE, WHITE)] {
        let fixture = Fixture::new().passes("test", &pass(commands, "", "1"));
        fixture.one_quad("", "").expect(MIDDLE, front);
        fixture.one_quad("rotation = [0, 180, 0]", "").expect(MIDDLE, back);
    }
}

#[test]
fn the_stencil_masks_later_passes() {
    let write = |stencil: &str| pass(&format!("ColorMask 0 Stencil {{ {stencil} }}"), "", "1; clip(0.5 - uv.x)");
    for (writes, test, left, right) in [
        (vec!["Ref 5 Pass Replace"], "Ref 5 Comp Equal", WHITE, BLACK),
        (vec!["Ref 5 Pass Replace"], "Ref 3 Comp Greater", BLACK, WHITE),
        (vec!["Ref 7 WriteMask 6 Pass Replace"], "Ref 10 ReadMask 3 Comp Equal", WHITE, BLACK),
        (vec!["Pass IncrSat", "Pass IncrSat", "Comp Never Fail DecrSat"], "Ref 1 Comp Equal", WHITE, BLACK),
        (vec!["Pass Invert", "Pass IncrWrap", "Pass IncrWrap"], "Ref 1 Comp Equal", WHITE, BLACK),
        (vec!["Pass DecrWrap", "PassBack Zero"], "Ref 255 Comp Equal", WHITE, BLACK),
    ] {
        let passes =
            writes.into_iter().map(write).collect::<String>() + &pass(&format!("Stencil {{ {test} }}"), "", "1");
        Fixture::new().passes("test", &passes).one_quad("", "").expect(TOP_LEFT, left).expect(TOP_RIGHT, right);
    }
}

#[test]
fn the_stencil_counts_back_faces_that_fail_the_depth_test() {
    // A shadow volume: the first cube holds part of the red quad, and the second lies behind it.
    let count = pass("Cull Off ZWrite Off ColorMask 0 Stencil { ZFailBack IncrWrap ZFailFront DecrWrap }", "", "1");
    let fill = pass("ZTest Always Stencil { Ref 1 Comp Equal }", "", "1");
    let fixture = Fixture::new().paint().passes("test", &(count + &fill));
    let cube = |x, z| format!("{{ mesh = 'cube', shader = 'test.shader', queue = 2001, position = [{x}, 0.5, {z}] }}");
    let shots = fixture.objects(&[painted(RED, ""), cube(-0.5, 0), cube(0.5, 2)], "");
    shots.expect(TOP_LEFT, WHITE).expect(TOP_RIGHT, RED);
}

#[test]
fn alpha_to_mask_covers_a_share_of_the_samples() {
    let fixture =
        Fixture::new().passes("test", &pass("AlphaToMask On", "", "float4(1, 1, 1, uv.x < 0.5 ? 0.25 : 0.75)"));
    fixture.one_quad("", "msaa = 4").expect(TOP_LEFT, &[0.25]).expect(TOP_RIGHT, &[0.75]);
}

#[test]
fn state_comes_from_properties_and_from_a_category() {
    let body = format!(
        r#"Properties {{ _Dst ("", Float) = 0 _Mask ("", Float) = 15 }}
        Category {{ Blend One [_Dst] ColorMask [_Mask] SubShader {{ {} }} }}"#,
        pass("", "", "0.25").repeat(2)
    );
    let fixture = Fixture::new().shader("test", &body);
    fixture.one_quad("", "").expect(MIDDLE, &[0.25; 3]);
    fixture.one_quad("properties = { _Dst = 1, _Mask = 10 }", "").expect(MIDDLE, &[0.5, 0.0, 0.5]);
}

#[test]
fn queues_come_first_then_opaque_near_to_far_and_transparent_far_to_near() {
    let last_drawn = |red_queue: &str, green_queue: &str| {
        let tagged = |queue, color| format!(r#"Tags {{ "Queue" = "{queue}" }} {}"#, pass("ZTest Always", "", color));
        let fixture = Fixture::new()
            .passes("near", &tagged(red_queue, "float4(1, 0, 0, 1)"))
            .passes("far", &tagged(green_queue, "float4(0, 1, 0, 1)"));
        let [near, far] = [quad("near", ""), quad("far", "position = [0, 0, 1]")];
        [[near.clone(), far.clone()], [far, near]].map(|objects| fixture.objects(&objects, ""))
    };
    for (near, far, expected) in [
        ("Geometry", "Geometry", GREEN),
        ("Transparent", "Transparent", RED),
        ("Geometry+1", "Geometry", RED),
        ("Transparent - 1", "transparent", GREEN),
        ("AlphaTest", "2449", RED),
        ("Overlay", "Background", RED),
    ] {
        for shots in last_drawn(near, far) {
            shots.expect(MIDDLE, expected);
        }
    }
}

#[test]
fn transparent_objects_finish_their_passes_in_turn_sorted_along_the_axis_if_orthographic() {
    // Each object halves what is there, and then adds its own colour.
    let passes =
        pass("Blend DstColor Zero ZWrite Off", "", "0.5") + &pass("Blend One One ZWrite Off", "float4 _C;", "_C");
    let fixture = Fixture::new().passes("test", &format!(r#"Tags {{ "Queue" = "Transparent" }} {passes}"#));
    // The red one is nearer along the axis, but its centre is farther from the camera.
    let objects = [
        quad("test", "properties._C = [1, 0, 0], position = [9, 0, 0], scale = 30"),
        quad("test", "properties._C = [0, 1, 0], position = [0, 0, 1]"),
    ];
    fixture.objects(&objects, "").expect(MIDDLE, &[1.0, 0.5]);
    fixture.objects(&objects, "camera = { position = [0, 0, -5], background = [0, 0, 0] }").expect(MIDDLE, &[0.5, 1.0]);
}
