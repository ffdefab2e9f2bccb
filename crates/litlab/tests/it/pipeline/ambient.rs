//! Ambient light, skyboxes and the reflection cubemap.

use super::*;

/// The ambient light for a normal that points up in the top half and down in the bottom half, but ahead on the right.
fn hemispheres() -> Fixture {
    let normal = "uv.x > 0.5 ? float4(0, 0, 1, 1) : float4(0, uv.y > 0.5 ? 1 : -1, 0, 1)";
    Fixture::new().passes("test", &base_pass(&format!("float4(ShadeSH9({normal}), 1)")))
}

/// `sky.shader` shows `color` for each `ray`.
fn with_sky(fixture: Fixture, color: &str) -> Fixture {
    fixture.passes("sky", &pass("Cull Off ZWrite Off", "#define ray normalize(world - _WorldSpaceCameraPos)", color))
}

#[test]
fn flat_ambient_reaches_the_macro_and_the_harmonics_in_both_colour_spaces() {
    for space in ["gamma", "linear"] {
        let scene = format!("color_space = '{space}'\nambient.color = [0.2, 0.4, 0.6]");
        hemispheres().one_quad("", &scene).expect(TOP_LEFT, &[0.2, 0.4, 0.6]);
        showing("", "UNITY_LIGHTMODEL_AMBIENT").one_quad("", &scene).expect(MIDDLE, &[0.2, 0.4, 0.6]);
    }
}

#[test]
fn gradient_ambient_follows_its_coefficients() {
    let shots = hemispheres().one_quad("", "ambient = { sky = [1, 0, 0], equator = [0, 1, 0], ground = [0, 0, 1] }");
    let (mean, slope, bulge) = (Vec3::new(1.0, 4.0, 1.0) / 6.0, (2.0_f32 / 27.0).sqrt(), Vec3::new(-1.0, 2.0, -1.0));
    let up = mean + Vec3::new(slope, 0.0, -slope) - bulge * (5.0 / 192.0 + 5.0 / 64.0);
    let ahead = mean + bulge * 10.0 / 192.0;
    shots
        .expect(TOP_LEFT, &up.max(Vec3::ZERO).map(encoded).to_array())
        .expect(TOP_RIGHT, &ahead.map(encoded).to_array());
}

#[test]
fn the_sky_lights_objects_by_its_cosine_weighted_mean() {
    // Radiance a + b·y gives a + (2/3)·b·y.
    let fixture = with_sky(hemispheres(), "float4(0.4 + 0.3 * ray.y, 0.4 + 0.3 * ray.z, 0.5, 1)");
    let shots = fixture.one_quad("", "color_space = 'linear'\nskybox = 'sky.shader'\nambient.source = 'skybox'");
    shots.expect(TOP_LEFT, &[0.6, 0.4, 0.5].map(encoded)).expect(BOTTOM_LEFT, &[0.2, 0.4, 0.5].map(encoded));
    shots.expect(TOP_RIGHT, &[0.4, 0.6, 0.5].map(encoded));
}

#[test]
fn the_default_sky_bakes_to_the_probe_that_unity_stores() {
    let constant =
        "float4(unity_SHAr.w, unity_SHAg.w, unity_SHAb.w, 0) + float4(unity_SHBr.z, unity_SHBg.z, unity_SHBb.z, 0) / 3";
    let upward = "float4(unity_SHAr.y, unity_SHAg.y, unity_SHAb.y, 0) + 0.5";
    let fixture = Fixture::new().passes("test", &base_pass(&format!("uv.x < 0.5 ? {constant} : {upward}")));
    let shots = fixture.one_quad("", "skybox = 'default'\nambient.source = 'skybox'\nlights = [{ color = '#fff4d6' }]");
    shots.expect_within(TOP_LEFT, &[0.1679, 0.2107, 0.2899], 0.02);
    shots.expect_within(TOP_RIGHT, &[0.5 - 0.0166, 0.5 + 0.0270, 0.5 + 0.1100], 0.02);
}

#[test]
fn the_sky_is_drawn_behind_opaque_objects_and_under_transparent_ones() {
    let fixture = with_sky(Fixture::new().paint(), "float4(0, 0, ray.y > 0, 1)").passes(
        "veil",
        &format!(
            r#"Tags {{ "Queue" = "Transparent" }} {}"#,
            pass("Blend One One ZWrite Off", "", "float4(0, 1, 0, 1)")
        ),
    );
    let objects =
        [painted(RED, "position = [-500, 0, 990], scale = [1000, 2000, 1]"), quad("veil", "position = [0, 1, 0]")];
    let shots = fixture.objects(&objects, "skybox = 'sky.shader'\ncamera.position = [0, 0, -1]");
    shots.expect(BOTTOM_LEFT, RED).expect(BOTTOM_RIGHT, BLACK).expect(TOP_RIGHT, &[0.0, 1.0, 1.0]);
}

const FACE_COLORS: [[u8; 3]; 6] = [[1, 0, 0], [0, 1, 1], [0, 1, 0], [1, 0, 1], [0, 0, 1], [1, 1, 0]];
/// Camera rotations that look along +X, -X, +Y, -Y, +Z and -Z.
const FACE_VIEWS: [&str; 6] = ["0, 90, 0", "0, -90, 0", "-90, 0, 0", "90, 0, 0", "0, 0, 0", "0, 180, 0"];

/// Every face has its colour, and a black top left quarter.
fn expect_faces(fixture: &Fixture, skybox: &str, faces: [usize; 6]) {
    for (view, face) in FACE_VIEWS.into_iter().zip(faces) {
        let shots = fixture.objects(&[], &format!("skybox = {skybox}\ncamera = {{ rotation = [{view}], fov = 90 }}"));
        let color = FACE_COLORS[face].map(f32::from);
        shots.expect(TOP_LEFT, BLACK).expect(TOP_RIGHT, &color).expect(BOTTOM_LEFT, &color);
    }
}

#[test]
fn cubemap_and_six_sided_skies_are_the_right_way_round() {
    let fixture = (0..6).fold(Fixture::new(), |fixture, face| {
        let [r, g, b] = FACE_COLORS[face].map(|channel| channel * 255);
        fixture.image(
            &format!("{face}.png"),
            [8, 8],
            |x, y| if x < 4 && y < 4 { [0, 0, 0, 255] } else { [r, g, b, 255] },
        )
    });
    let files = "['0.png', '1.png', '2.png', '3.png', '4.png', '5.png']";
    expect_faces(&fixture, &format!("{{ cubemap = {{ texture = {files}, shape = 'cube' }} }}"), [0, 1, 2, 3, 4, 5]);
    expect_faces(&fixture, &format!("{{ faces = {files} }}"), [0, 1, 2, 3, 4, 5]);

    // A user's sky with six passes gets a side for each, with its UVs.
    let sides =
        FACE_COLORS.map(|[r, g, b]| pass("", "", &format!("float4({r}, {g}, {b}, 1) * (uv.x > 0.5 || uv.y < 0.5)")));
    expect_faces(&fixture.passes("sides", &sides.concat()), "'sides.shader'", [2, 3, 4, 5, 0, 1]);
}

#[test]
fn a_panorama_has_its_top_half_above_the_horizon() {
    let fixture =
        Fixture::new().image("sky.png", [64, 32], |_, y| if y < 16 { [0, 0, 255, 255] } else { [0, 255, 0, 255] });
    fixture.objects(&[], "skybox = 'sky.png'\ncamera.fov = 90").expect(TOP_LEFT, BLUE).expect(BOTTOM_LEFT, GREEN);
}

#[test]
fn the_reflection_is_the_sky_and_its_mips_grow_blurrier() {
    let reflect = |level: u32| {
        let texel =
            format!("UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, float3(1, uv.y > 0.5 ? 0.2 : -0.2, 0), {level})");
        let color = format!("float4(DecodeHDR({texel}, unity_SpecCube0_HDR), 1)");
        let fixture =
            with_sky(Fixture::new().passes("test", &base_pass(&color)), "float4(ray.y > 0, ray.x > 0, 0.5, 1)");
        fixture.one_quad("", "color_space = 'linear'\nskybox = 'sky.shader'")
    };
    reflect(0).expect(TOP_LEFT, &[1.0, 1.0, encoded(0.5)]).expect(BOTTOM_LEFT, &[0.0, 1.0, encoded(0.5)]);
    // Just above the horizon, ever more of the dark ground comes in, up to nearly half; a constant stays as it is.
    let mut brighter = 1.01;
    for level in [2, 4, 6] {
        let shots = reflect(level);
        let [red, _, blue, _] = shots.pictures().next().unwrap().1.pixel(8, 8).unwrap().map(linear);
        assert!(red < brighter - 0.02 && red > 0.5 && (blue - 0.5).abs() < 0.01, "level {level}: {red}, {blue}");
        brighter = red;
    }
    assert!(brighter < 0.65, "{brighter}");
}
