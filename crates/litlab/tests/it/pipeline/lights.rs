//! What each kind of light adds to a pixel.

use super::*;

const LIGHT: &str = "_LightColor0 * atten";

fn lit() -> Fixture {
    Fixture::new().passes("test", &(base_pass(LIGHT) + &add_pass(LIGHT)))
}

fn attenuation(distance: f32, range: f32) -> f32 {
    let q = (distance / range).powi(2);
    ((1.0 - q) / 0.36).clamp(0.0, 1.0) / (1.0 + 25.0 * q)
}

#[test]
fn the_main_light_points_at_the_sun_and_is_left_over_for_plain_passes() {
    let direction = "_WorldSpaceLightPos0 * 0.5 + 0.5";
    for pass in [base_pass(direction), pass("", "", direction)] {
        let shots = Fixture::new().passes("test", &pass).one_quad("", "lights = [{}]");
        shots.expect(MIDDLE, &[0.3214, 0.7660, -0.5567, 0.0].map(|value| value / 2.0 + 0.5));
    }
}

#[test]
fn directional_lights_add_up_and_without_one_the_base_pass_is_black() {
    let lights = "lights = [{ color = [0.5, 0.1, 0] }, { color = [0, 0.2, 0.4], intensity = 1.5 }]";
    lit().one_quad("", lights).expect(MIDDLE, &[0.5, 0.4, 0.6]);
    lit().one_quad("", "camera = { position = [0, 0, -1], background = [1, 1, 1] }").expect(MIDDLE, BLACK);
}

#[test]
fn a_linear_project_converts_colour_times_intensity() {
    let fixture = Fixture::new().passes("test", &base_pass("_LightColor0 / 4"));
    let scene = "color_space = 'linear'\nlights = [{ color = [1, 0.5, 0], intensity = 1.5 }]";
    fixture.one_quad("", scene).expect(MIDDLE, &[encoded(2.44 / 4.0), encoded(linear(0.75) / 4.0)]);
    let shots = fixture.one_quad("", &format!("linear_light_intensity = true\n{scene}"));
    shots.expect(MIDDLE, &[encoded(1.5 / 4.0), encoded(linear(0.5) * 1.5 / 4.0)]);
}

#[test]
fn a_point_light_follows_the_attenuation_curve() {
    let shots = lit().one_quad("", "lights = [{ type = 'point', position = [-1, 0, -0.2], range = 1.8 }]");
    for x in 0..32 {
        let distance = point_at([x, 16]).distance(Vec3::new(-1.0, 0.0, -0.2));
        shots.expect_within([x, 16], &[attenuation(distance, 1.8)], 0.01);
    }
}

#[test]
fn a_spot_light_has_the_default_cookie_and_nothing_behind_it() {
    let spot = |turn| {
        format!("lights = [{{ type = 'spot', position = [0, 0, -0.8], rotation = [0, {turn}, 0], spot_angle = 90 }}]")
    };
    let shots = lit().one_quad("", &spot(0));
    for x in 16..32 {
        let point = point_at([x, 16]);
        let t = ((point.length() / 0.8 - 0.66) / 0.33).clamp(0.0, 1.0);
        let expected = (1.0 - t * t * (3.0 - 2.0 * t)) * attenuation(point.distance(Vec3::NEG_Z * 0.8), 10.0);
        shots.expect_within([x, 16], &[expected], 0.015);
    }
    lit().one_quad("", &spot(120)).expect(TOP_LEFT, BLACK);
}

#[test]
fn cookies_mask_all_three_kinds_of_light() {
    let fixture = lit()
        .image("corner.png", [8, 8], |x, y| [255, 255, 255, if x < 4 && y < 4 { 255 } else { 0 }])
        // A strip of faces, of which the fifth is +Z.
        .image("faces.png", [48, 8], |x, y| [255, 255, 255, if (32..36).contains(&x) && y < 4 { 255 } else { 0 }]);
    for light in [
        "type = 'directional', cookie = 'corner.png', cookie_size = 2",
        "type = 'spot', cookie = 'corner.png', spot_angle = 90",
        "type = 'point', cookie = { texture = 'faces.png', shape = 'cube' }",
    ] {
        let lights = format!("lights = [{{ position = [0, 0, -1], rotation = [0, 0, 0], range = 1000, {light} }}]");
        let shots = fixture.one_quad("", &lights);
        shots.expect(TOP_LEFT, WHITE).expect(TOP_RIGHT, BLACK).expect(BOTTOM_LEFT, BLACK);
    }
}

const VERTEX_LIGHTS: &str = "Shade4PointLights(unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0,
    unity_LightColor[0].rgb, unity_LightColor[1].rgb, unity_LightColor[2].rgb, unity_LightColor[3].rgb,
    unity_4LightAtten0, world, normal)";

#[test]
fn a_vertex_light_falls_off_without_the_fade_at_its_range() {
    let fixture = Fixture::new().passes("test", &base_pass(&format!("float4({VERTEX_LIGHTS}, 1)")));
    let lights = "lights = [{ type = 'point', position = [0, 0, -9], color = [8, 4, 0] }]";
    let falloff = 1.0 / (1.0 + 25.0 * 0.81);
    fixture.one_quad("", lights).expect(MIDDLE, &[8.0 * falloff, 4.0 * falloff, 0.0]);
}

#[test]
fn a_lesser_directional_light_is_folded_into_harmonics_unless_the_pass_is_only_directional() {
    let pass = base_pass("ShadeSH9(float4(0, uv.y > 0.5 ? 1 : -1, 0, 1)).r");
    let scene = "color_space = 'linear'\nambient.color = [0, 0, 0]
        lights = [{ rotation = [90, 0, 0], intensity = 0.8, render_mode = 'not-important' }]";
    // The lobe is 17/16 towards the light and 1/16 away from it, scaled so that its peak is the light's colour.
    let shots = Fixture::new().passes("test", &pass).one_quad("", scene);
    shots.expect(TOP_LEFT, &[0.8]).expect(BOTTOM_LEFT, &[encoded(linear(0.8) / 17.0)]);
    let only_directional = pass.replace("Tags {", r#"Tags { "PassFlags" = "OnlyDirectional""#);
    Fixture::new().passes("test", &only_directional).one_quad("", scene).expect(TOP_LEFT, BLACK);
}

#[test]
fn a_vertex_pass_gets_its_lights_in_view_space() {
    let color = "float4(ShadeVertexLightsFull(float4(0, 0, 0, 1), float3(0, 0, -1), 8, true), 1)";
    let fixture = Fixture::new().passes("test", &pass(r#"Tags { "LightMode" = "Vertex" }"#, "", color));
    let scene = "ambient.color = [0, 0, 0]
        lights = [
            { rotation = [60, 0, 0], color = [1, 0, 0] },
            { type = 'point', position = [0, 0, -2], color = [0, 1, 0] },
            { type = 'spot', position = [0, 0, -4], rotation = [20, 0, 0], spot_angle = 60, color = [0, 0, 1] },
        ]";
    let cos = |degrees: f32| degrees.to_radians().cos();
    let cone = (cos(20.0) - cos(30.0)) / (cos(15.0) - cos(30.0));
    fixture.one_quad("", scene).expect(MIDDLE, &[0.5, 1.0 / 2.0, cone / 5.0]);
}

#[test]
fn ten_lights_each_add_what_their_role_gives() {
    // Per-pixel light is red, per-vertex light green and harmonics blue. The base pass has the main light in alpha.
    let harmonics = "SHEvalLinearL0L1(float4(normal, 1)).r + SHEvalLinearL2(float4(normal, 1)).r";
    let base = base_pass(&format!("float4(0, {VERTEX_LIGHTS}.r / 4, {harmonics}, _LightColor0.r)"));
    let fixture = Fixture::new().passes("test", &(base + &add_pass("float4(_LightColor0.r * atten / 4, 0, 0, 0)")));
    // Each score is the intensity times the falloff: 1.6, 1.2, 1, 0.8, 0.6, 0.5, 0.3 and 0.2.
    let points = [(2.0, 1), (2.4, 2), (1.25, 1), (4.0, 4), (1.2, 2), (2.5, 4), (0.6, 2), (1.0, 4)];
    let points =
        points.map(|(intensity, z)| format!("{{ type = 'point', intensity = {intensity}, position = [0, 0, -{z}] }},"));
    let scene = format!(
        "pixel_light_count = 3
        ambient.color = [0, 0, 0]
        camera = {{ position = [0, 0, -5], orthographic_size = 0.01, hdr = true }}
        lights = [{} {{ intensity = 0.7 }}, {{ type = 'point', position = [0, 0, -11], intensity = 8 }}]",
        points.concat()
    );
    // The third light is the last per-pixel one and the first per-vertex one; the sixth fades into the harmonics.
    let (third, sixth) = ((1.0 - 0.8) / (1.2 - 0.8 + 0.001), (0.5 - 0.3) / (0.6 - 0.3 + 0.001));
    let pixel = 1.6 + 1.2 + third;
    let vertex = (1.0 - third) + 0.8 + 0.6 + 0.5 * sixth;
    let harmonics = (1.0 - sixth) * 2.5_f32.powf(2.2) / 5.0 + linear(0.6) / 2.0 + 1.0 / 5.0;
    fixture.one_quad("", &scene).expect(MIDDLE, &[pixel / 4.0, vertex / 4.0, harmonics, 0.7]);
}

#[test]
fn an_add_pass_without_its_variants_has_no_falloff_and_without_a_blend_overwrites() {
    let lights = "lights = [{ color = [0.5, 0, 0] }, { type = 'point', position = [0, 0, -2], color = [0, 0.8, 0] }]";
    for (blend, code, expected) in [
        ("Blend One One", "#pragma multi_compile_fwdadd", [0.5, 0.4]),
        ("Blend One One", "", [0.5, 0.8]),
        ("", "#pragma multi_compile_fwdadd", [0.0, 0.4]),
    ] {
        let add = pass(&format!(r#"Tags {{ "LightMode" = "ForwardAdd" }} {blend}"#), code, LIGHT);
        Fixture::new().passes("test", &(base_pass(LIGHT) + &add)).one_quad("", lights).expect(MIDDLE, &expected);
    }
}

#[test]
fn a_directional_light_with_a_cookie_leaves_the_base_pass_with_no_direction() {
    let passes = base_pass("float4(length(_WorldSpaceLightPos0), 0, 1, 1)") + &add_pass("float4(0, atten, 0, 0)");
    let fixture = Fixture::new().passes("test", &passes).image("half.png", [2, 2], |_, _| [255, 255, 255, 102]);
    fixture.one_quad("", "lights = [{ cookie = 'half.png' }]").expect(MIDDLE, &[0.0, 0.4, 1.0]);
}

#[test]
fn a_plain_pass_after_a_vertex_pass_finds_the_main_light_too() {
    let passes = pass(r#"Tags { "LightMode" = "Vertex" }"#, "", "0") + &pass("", "", "_LightColor0");
    Fixture::new().passes("test", &passes).one_quad("", "lights = [{ color = [0, 1, 0] }]").expect(MIDDLE, GREEN);
}

#[test]
fn a_light_makes_no_jump_as_it_moves_through_the_ranking() {
    // Per-pixel light is red, per-vertex light green and harmonics blue, so that a change of role would show as a jump.
    let base = base_pass(&format!("float4(0, {VERTEX_LIGHTS}.r, SHEvalLinearL0L1(float4(normal, 1)).r, 1)"));
    let mut fixture = Fixture::new().passes("test", &(base + &add_pass("float4(_LightColor0.r * atten, 0, 0, 0)")));
    fixture.options.size = Some([300, 1]);
    // Each pixel shows an object of its own, 0.01 further from the lights than the one before.
    let objects: Vec<_> = (0..300)
        .map(|x| {
            quad(
                "test",
                &format!("scale = 2e-4, position = [{}, 0, {}]", (x as f32 - 149.5) * 2e-4, 2.5 + x as f32 / 100.0),
            )
        })
        .collect();
    // Only the last light has red, and only its score changes: from 2.4 to 0.7, past the others' 2.2, 2.0 and so on to 0.8.
    let others: String = (4..12)
        .map(|step| {
            format!("{{ type = 'point', range = 1e4, color = [0, 1, 0], intensity = {} }},", step as f32 * 0.2 / 0.59)
        })
        .collect();
    let scene = format!(
        "camera = {{ position = [0, 0, 0], orthographic_size = 1e-4 }}
        pixel_light_count = 3
        ambient.color = [0, 0, 0]
        lights = [{others} {{ type = 'point', color = [1, 10, 0] }}]"
    );
    for (_, picture) in fixture.objects(&objects, &scene).pictures() {
        let colors: Vec<_> = (0..300).map(|x| Vec3::from_slice(&picture.pixel(x, 0).unwrap())).collect();
        let (first, last) = (colors[0], colors[299]);
        assert!(first.x > 0.3 && first.y == 0.0 && last.y == 0.0 && last.z > 0.05, "{first} {last}");
        assert!(colors.iter().any(|color| color.y > 0.2 && color.x == 0.0 && color.z == 0.0));
        // A change of role with no fade would be a step of 0.15 or more.
        let largest_step = colors.windows(2).map(|pair| (pair[1] - pair[0]).abs().max_element()).fold(0.0, f32::max);
        assert!(largest_step < 0.03, "{largest_step}");
    }
}

#[test]
fn an_object_that_hides_another_like_it_is_lit_once() {
    let objects = [
        quad("test", "position = [0, 0, 1]"),
        quad("test", "position = [-1, 0, 0]"),
        quad("test", "position = [0, 0, 2]"),
    ];
    let shots =
        lit().objects(&objects, "lights = [{ color = [0.5, 0, 0] }, { color = [0, 0.2, 0] }, { color = [0, 0, 0.3] }]");
    shots.expect(TOP_LEFT, &[0.5, 0.2, 0.3]).expect(TOP_RIGHT, &[0.5, 0.2, 0.3]);
}
