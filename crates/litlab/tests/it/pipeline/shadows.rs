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

#[test]
fn a_soft_edge_is_wider_than_a_hard_one() {
    let penumbra = |softness: &str| {
        let shots =
            shoot(&stage(), &format!("shadows = '{softness}'"), "", &blocker("paint", UNSEEN), "shadow_distance = 20");
        let (_, picture) = shots.pictures().next().unwrap();
        (0..32).filter(|&x| (0.02..0.98).contains(&picture.pixel(x, 4).unwrap()[0])).count()
    };
    let [hard, soft] = ["hard", "soft"].map(penumbra);
    assert!(hard <= 1 && soft >= 3, "{hard} and {soft} pixels");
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
