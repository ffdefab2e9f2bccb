//! Shadows of the three kinds of light.
//!
//! The camera looks down on the middle of a floor. An unseen square blocker hangs half way up to the light, so that its
//! shadow covers the top left quarter of the picture.

use super::*;

const FLOOR: &str = "rotation = [90, 0, 0], scale = 8";
const BLOCKER: &str = "rotation = [90, 0, 0], position = [-1, 2, 1]";
const UNSEEN: &str = "cast_shadows = 'shadows-only'";
const KINDS: [&str; 3] = ["type = 'directional'", "type = 'spot', spot_angle = 90", "type = 'point'"];

fn stage() -> Fixture {
    let passes = base_pass("_LightColor0 * atten") + &add_pass("_LightColor0 * atten");
    Fixture::new().paint().shader("floor", &format!(r#"SubShader {{ {passes} }} Fallback "VertexLit""#))
}

fn shoot(fixture: &Fixture, light: &str, floor: &str, blocker: &str, settings: &str) -> Shots {
    // The long range leaves the attenuation at 1.
    let scene = format!(
        "camera = {{ position = [0, 1, 0], rotation = [90, 0, 0], fov = 90 }}
        shadow_resolution = 'very-high'
        lights = [{{ position = [0, 4, 0], rotation = [90, 0, 0], range = 1000, shadow_near_plane = 1, {light} }}]
        {settings}"
    );
    fixture.objects(&[quad("floor", &format!("{FLOOR}, {floor}")), blocker.into()], &scene)
}

fn blocker(shader: &str, keys: &str) -> String {
    quad(shader, &format!("{BLOCKER}, {keys}"))
}

#[test]
fn every_kind_of_light_casts_hard_and_soft_shadows_of_its_strength() {
    for (kind, softness) in KINDS.into_iter().flat_map(|kind| [(kind, "hard"), (kind, "soft")]) {
        let light = format!("{kind}, shadows = '{softness}', shadow_strength = 0.75");
        let shots = shoot(&stage(), &light, "", &blocker("paint", UNSEEN), "shadow_distance = 10");
        shots.expect([4, 4], &[0.25]).expect([28, 4], WHITE).expect([4, 28], WHITE).expect([28, 28], WHITE);
    }
}

/// The camera shows 2 units of the floor, and its one cascade is a sphere around the depths from 0.3 to 7.3.
const ONE_CASCADE: &str = "camera = { position = [0, 1, 0], rotation = [90, 0, 0], orthographic_size = 1 }
    shadow_cascades = 1
    shadow_distance = 7.3
    shadow_resolution = 'high'";

/// The width in the world of a texel of that cascade's map, which has 32 x 1/2 x 3.8 of them, rounded up to 64.
fn texel() -> f32 {
    2.0 * Vec3::new(1.0, 1.0, 7.0 / 2.0).length() / 64.0
}

#[test]
fn an_edge_is_filtered_over_one_texel_if_hard_and_by_a_tent_of_seven_if_soft() {
    let half_floor = quad("paint", &format!("rotation = [90, 0, 0], position = [-4, 2, 0], scale = 8, {UNSEEN}"));
    for softness in ["hard", "soft"] {
        let scene = format!("{ONE_CASCADE}\nlights = [{{ rotation = [90, 0, 0], shadows = '{softness}' }}]");
        let shots = stage().objects(&[quad("floor", FLOOR), half_floor.clone()], &scene);
        for x in 6..26 {
            let past_edge = point_at([x, 16]).x / texel();
            let tail = (1.0 - (past_edge.abs() / 3.5).min(1.0)).powi(2) / 2.0;
            let soft = if past_edge < 0.0 { tail } else { 1.0 - tail };
            shots.expect_within(
                [x, 16],
                &[if softness == "soft" { soft } else { (past_edge + 0.5).clamp(0.0, 1.0) }],
                0.015,
            );
        }
    }
}

#[test]
fn normal_bias_moves_a_caster_inward_by_texels_times_the_sine_of_the_lights_angle() {
    // Tilted by 45 degrees, this blocker has its +X edge over x = 0, and its normal leans to +X.
    let tilted = format!("position = [-1, 3, 0], look_at = [-2, 2, 0], scale = [8, {}, 1], {UNSEEN}", 8.0_f32.sqrt());
    for (normal_bias, texels) in [(0, 0.0), (4, 2.0), (8, 4.0)] {
        let light = format!("rotation = [90, 0, 0], shadows = 'hard', shadow_normal_bias = {normal_bias}");
        let shots = stage().objects(
            &[quad("floor", FLOOR), quad("paint", &tilted)],
            &format!("{ONE_CASCADE}\nlights = [{{ {light} }}]"),
        );
        for x in 4..20 {
            shots.expect_within([x, 16], &[(point_at([x, 16]).x / texel() + texels + 0.5).clamp(0.0, 1.0)], 0.015);
        }
    }
}

#[test]
fn only_passes_with_the_shadow_variants_receive() {
    let lit = |mode, code| pass(&format!(r#"Tags {{ "LightMode" = "{mode}" }}"#), code, "_LightColor0 * atten");
    let passes = lit("ForwardBase", "") + &lit("ForwardAdd", "#pragma multi_compile_fwdadd");
    let fixture = stage().shader("floor", &format!(r#"SubShader {{ {passes} }} Fallback "VertexLit""#));
    for kind in KINDS {
        let light = format!("{kind}, shadows = 'hard'");
        shoot(&fixture, &light, "", &blocker("paint", UNSEEN), "shadow_distance = 10").expect([4, 4], WHITE);
    }
}

#[test]
fn a_receiver_without_a_caster_pass_shows_the_shadows_of_what_is_behind_it() {
    // The blocker lies under the receiver, where it could never shade it.
    let fixture = stage().passes("bare", &base_pass("atten"));
    let objects = [
        quad("bare", "rotation = [90, 0, 0], position = [0, 0.6, 0]"),
        quad("paint", &format!("rotation = [90, 0, 0], position = [-1, 0.4, 1], {UNSEEN}")),
        quad("floor", FLOOR),
    ];
    let shots =
        fixture.objects(&objects, &format!("{ONE_CASCADE}\nlights = [{{ rotation = [90, 0, 0], shadows = 'hard' }}]"));
    shots.expect(TOP_LEFT, BLACK).expect(TOP_RIGHT, WHITE);
}

#[test]
fn each_directional_light_has_a_mask_of_its_own() {
    // The green light comes from -X at 45 degrees, so that its shadow falls 2 further to the right.
    let lights = "lights = [
        { rotation = [90, 0, 0], color = [1, 0, 0], shadows = 'hard' },
        { rotation = [45, 90, 0], color = [0, 1, 0], shadows = 'hard' },
    ]";
    let floor = quad("floor", &format!("{FLOOR}, cast_shadows = 'off'"));
    let shots = stage().objects(&[floor, blocker("paint", UNSEEN)], &format!("{ONE_CASCADE}\n{lights}"));
    shots.expect(TOP_LEFT, GREEN).expect(TOP_RIGHT, RED).expect(BOTTOM_LEFT, &[1.0, 1.0, 0.0]);
}

#[test]
fn every_cascade_count_and_an_orthographic_camera_show_the_same_shadow() {
    for cascades in [1, 2, 4] {
        let settings = format!("shadow_distance = 5\nshadow_cascades = {cascades}");
        let shots = shoot(&stage(), "shadows = 'hard'", "", &blocker("paint", UNSEEN), &settings);
        shots.expect(TOP_LEFT, BLACK).expect(TOP_RIGHT, WHITE).expect(BOTTOM_LEFT, WHITE);
    }
    // From these heights the floor lies in the first to the fourth cascade.
    for height in [0.5, 2.0, 4.0, 7.5] {
        let scene = format!(
            "camera = {{ position = [0, {height}, 0], rotation = [90, 0, 0], orthographic_size = 1 }}
            shadow_distance = 12
            lights = [{{ rotation = [90, 0, 0], shadows = 'hard' }}]"
        );
        let shots = stage().objects(&[quad("floor", FLOOR), blocker("paint", UNSEEN)], &scene);
        shots.expect(TOP_LEFT, BLACK).expect(TOP_RIGHT, WHITE).expect(BOTTOM_LEFT, WHITE);
    }
}

#[test]
fn shadows_fade_out_towards_the_shadow_distance() {
    let shots =
        shoot(&stage(), "type = 'point', shadows = 'hard'", "", &blocker("paint", UNSEEN), "shadow_distance = 1.5");
    // With a field of view of 90 degrees, the fade is centred 0.2 of the distance ahead: 0.7 above the floor.
    for pixel in [[12, 12], [6, 6], [4, 4]] {
        let distance = point_at(pixel).truncate().extend(0.7).length();
        shots.expect_within(pixel, &[(5.0 * distance / 1.5 - 3.0).clamp(0.0, 1.0)], 0.01);
    }
}

#[test]
fn bias_lifts_a_shadow_whose_caster_is_nearer_than_that() {
    let low = quad("paint", &format!("rotation = [90, 0, 0], position = [-1, 0.3, 1], {UNSEEN}"));
    for (bias, expected) in [(0.25, BLACK), (0.35, WHITE)] {
        let light = format!("shadows = 'hard', shadow_bias = {bias}");
        shoot(&stage(), &light, "cast_shadows = 'off'", &low, "shadow_distance = 10").expect(TOP_LEFT, expected);
    }
}

#[test]
fn what_casts_and_receives_is_up_to_objects_shaders_and_queues() {
    let fixture = stage().passes("bare", &pass("", "", "1"));
    let away =
        |cast: &str| quad("paint", &format!("rotation = [-90, 0, 0], position = [-1, 2, 1], cast_shadows = '{cast}'"));
    let built_in = |name: &str| blocker("x", UNSEEN).replace("x.shader", name);
    for (floor, blocker, expected) in [
        ("", blocker("paint", "cast_shadows = 'off'"), WHITE),
        ("", blocker("bare", UNSEEN), WHITE),
        ("", built_in("Unlit/Color"), WHITE),
        ("", built_in("Diffuse"), BLACK),
        ("", away("on"), WHITE),
        ("", away("two-sided"), BLACK),
        ("receive_shadows = false", blocker("paint", UNSEEN), WHITE),
        ("queue = 2501", blocker("paint", UNSEEN), WHITE),
    ] {
        shoot(&fixture, "shadows = 'hard'", floor, &blocker, "shadow_distance = 10").expect(TOP_LEFT, expected);
    }
}

#[test]
fn a_cutout_fallback_casts_with_the_materials_own_texture() {
    let properties =
        r#"Properties { _MainTex ("", 2D) = "" {} _Color ("", Color) = (1, 1, 1, 1) _Cutoff ("", Float) = 0.5 }"#;
    let body = format!(r#"{properties} SubShader {{ {} }} Fallback "Transparent/Cutout/VertexLit""#, pass("", "", "1"));
    let fixture =
        stage().shader("leaf", &body).image("leaf.png", [8, 8], |x, _| [9, 9, 9, if x < 4 { 255 } else { 0 }]);
    let leaf = quad(
        "leaf",
        &format!("rotation = [90, 0, 0], position = [0, 2, 0], {UNSEEN}, properties._MainTex = 'leaf.png'"),
    );
    shoot(&fixture, "shadows = 'hard'", "", &leaf, "shadow_distance = 10")
        .expect(TOP_LEFT, BLACK)
        .expect(TOP_RIGHT, WHITE);
}
