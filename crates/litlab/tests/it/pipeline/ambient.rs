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
fn the_ambient_colours_are_uniforms_in_every_mode_and_scale_with_the_intensity() {
    let fixture = showing(
        "",
        "float4(unity_AmbientSky.r, unity_AmbientEquator.g, unity_AmbientGround.b, UNITY_LIGHTMODEL_AMBIENT.r)",
    );
    let gradient = "ambient = { sky = [0.8, 0, 0], equator = [0, 0.6, 0], ground = [0, 0, 0.4], intensity = 0.5 }";
    fixture.one_quad("", gradient).expect(MIDDLE, &[0.4, 0.3, 0.2, 0.4]);
    fixture.one_quad("", "skybox = 'default'\nambient.source = 'skybox'").expect(MIDDLE, &[0.212, 0.125, 0.035, 0.212]);
}

#[test]
fn ambient_from_a_missing_skybox_is_flat_and_its_intensity_is_converted() {
    let shots = hemispheres().one_quad("", "ambient = { source = 'skybox', intensity = 2 }");
    shots.expect(BOTTOM_LEFT, &[0.212, 0.227, 0.259].map(|sky| encoded(linear(sky) * 2.0_f32.powf(2.2))));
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

/// Shows the reflection cubemap.
fn reflecting(direction: &str, level: u32) -> Fixture {
    let texel = format!("UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, {direction}, {level})");
    Fixture::new().passes("test", &base_pass(&format!("float4(DecodeHDR({texel}, unity_SpecCube0_HDR), 1)")))
}

#[test]
fn the_reflection_is_the_sky_or_a_given_cubemap_or_else_black() {
    let fixture =
        with_sky(reflecting("float3(1, uv.y > 0.5 ? 0.2 : -0.2, 0)", 0), "float4(ray.y > 0, ray.x > 0, 0.5, 1)");
    fixture
        .one_quad("", "skybox = 'sky.shader'")
        .expect(TOP_LEFT, &[1.0, 1.0, 0.5])
        .expect(BOTTOM_LEFT, &[0.0, 1.0, 0.5]);
    fixture.one_quad("", "").expect(TOP_LEFT, BLACK);
    let given = "skybox = 'sky.shader'\nreflection = { cubemap = 'faces.png', intensity = 0.5 }";
    fixture.image("faces.png", [12, 2], |_, _| [0, 204, 0, 255]).one_quad("", given).expect(TOP_LEFT, &[0.0, 0.4, 0.0]);
}

/// The mean cosine between the normal and the directions that GGX reflects head-on, weighted by that cosine.
fn mean_cosine(alpha: f32) -> f32 {
    let (mut sum, mut weights) = (0.0, 0.0);
    for step in 0..1000 {
        let half_angle = (step as f32 + 0.5) / 1000.0 * std::f32::consts::FRAC_PI_4;
        let (sin, cos) = half_angle.sin_cos();
        let weight = sin * cos / (1.0 + cos * cos * (alpha * alpha - 1.0)).powi(2) * (2.0 * half_angle).cos();
        (sum, weights) = (sum + weight * (2.0 * half_angle).cos(), weights + weight);
    }
    sum / weights
}

#[test]
fn each_mip_of_the_reflection_is_blurred_for_the_roughness_that_reads_it() {
    // Shaders read level 6p(1.7 - 0.7p) for a perceptual roughness p.
    for (level, roughness) in [(2, 0.2151_f32), (4, 0.4917), (5, 0.6813), (6, 1.0)] {
        // The centre of a texel next to straight up. Blurring scales the slope of a linear sky by the mean cosine.
        let direction = Vec3::new(1.0, (128 >> level) as f32, 1.0);
        let fixture = reflecting(&format!("float3(1, {}, 1)", direction.y), level);
        let fixture = with_sky(fixture, "float4(0.5 + 0.5 * ray.y, 0.5, 0, 1)");
        let expected = 0.5 + 0.5 * direction.normalize().y * mean_cosine(roughness * roughness);
        let shots = fixture.one_quad("", "color_space = 'linear'\nskybox = 'sky.shader'");
        shots.expect_within(MIDDLE, &[encoded(expected), encoded(0.5)], 0.012);
    }
}
