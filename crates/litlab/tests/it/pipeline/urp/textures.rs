//! The camera's depth, normals and opaque textures.

use super::*;

/// In tenths, from 0 at the camera.
const DEPTH: &str = "lerp(_ProjectionParams.z, _ProjectionParams.y, SampleSceneDepth(screen)) / 10";

/// A pane that shows `color`, before a wall without a depth pass at the top left and a stock one at the top right.
fn through_glass(queue: &str, color: &str, settings: &str) -> (Fixture, Shots) {
    let fixture = Fixture::new()
        .passes("test", &format!("{queue} {}", urp_pass(&format!("{FORWARD} ZWrite Off"), "", color)))
        .passes("bare", &urp_pass(FORWARD, "", "float3(1, 0, 0)"));
    let left = quad("bare", "position = [-0.5, 0.5, 1], scale = 1");
    let right = stock_quad("Lit", BLACK, "position = [0.5, 0.5, 2], scale = 1");
    let shots = fixture.objects(&[left, right, quad("test", "")], settings);
    (fixture, shots)
}

#[test]
fn depth_is_a_copy_which_needs_no_depth_pass() {
    for settings in ["", "msaa = 4", "urp.depth_texture = 'on'"] {
        let (_, shots) = through_glass(TRANSPARENT, DEPTH, settings);
        shots.expect(TOP_LEFT, &[0.6]).expect(TOP_RIGHT, &[0.7]).expect(BOTTOM_LEFT, WHITE);
    }
}

#[test]
fn a_prepass_leaves_out_what_has_no_pass_for_it() {
    let (_, shots) = through_glass(TRANSPARENT, DEPTH, "urp.depth_mode = 'prepass'");
    shots.expect(TOP_LEFT, WHITE).expect(TOP_RIGHT, &[0.7]);
    let (_, shots) = through_glass(TRANSPARENT, "-SampleSceneNormals(screen)", "");
    shots.expect(TOP_LEFT, BLACK).expect(TOP_RIGHT, BLUE);
}

#[test]
fn depth_is_missing_where_the_settings_make_it_too_late_or_not_at_all() {
    let late_opaque = r#"Tags { "Queue" = "AlphaTest" }"#;
    through_glass(late_opaque, DEPTH, "").1.expect(TOP_RIGHT, &[0.7]);
    through_glass(late_opaque, DEPTH, "urp.depth_texture = 'on'").1.expect(TOP_RIGHT, WHITE);
    for settings in ["urp = { depth_texture = 'on', depth_mode = 'after-transparents' }", "urp.depth_texture = 'off'"] {
        through_glass(TRANSPARENT, DEPTH, settings).1.expect(TOP_RIGHT, WHITE);
    }
}

#[test]
fn the_opaque_texture_has_the_picture_before_transparent_objects_at_half_its_size() {
    let swapped = "SampleSceneColor(screen).grb";
    for (settings, side) in [
        ("", 16),
        ("msaa = 4", 16),
        ("urp.opaque_downsampling = 'none'", 32),
        ("urp.opaque_downsampling = 'quarter-box'", 8),
    ] {
        let (fixture, shots) = through_glass(TRANSPARENT, swapped, settings);
        shots.expect(TOP_LEFT, GREEN).expect(BOTTOM_LEFT, BLACK);
        assert!(report(&fixture).targets.iter().any(|it| it.name == "_CameraOpaqueTexture" && it.size == [side; 2]));
    }
}

#[test]
fn a_texture_that_nothing_reads_is_not_made() {
    let (fixture, _) = through_glass(TRANSPARENT, "1", "urp = { depth_texture = 'on', opaque_texture = 'on' }");
    assert_eq!(purposes(&fixture), ["object"]);
}
