//! The main light, additional lights, and their limits.

use super::*;

fn attenuation(distance: f32, range: f32) -> f32 {
    (1.0 - (distance / range).powi(4)).powi(2) / (distance * distance)
}

/// Point lights 2 in front of the quad's middle. Light n gives n hundredths there.
fn lamps(count: u32) -> String {
    let lamp = |n| {
        format!(
            "{{ name = '{n}', type = 'point', position = [0, 0, -2], range = 100, intensity = {} }}",
            n as f32 * 0.04
        )
    };
    format!("lights = [{}]", Vec::from_iter((1..=count).map(lamp)).join(", "))
}

#[test]
fn the_main_light_is_the_sun_or_else_the_brightest_directional_light() {
    let fixture = showing_urp("main");
    let lights = |keys| {
        format!("lights = [{{ name = 'Red', color = [1, 0, 0], intensity = 0.2, {keys} }}, {{ color = [0, 1, 0] }}]")
    };
    fixture.one_quad("", &lights("")).expect(MIDDLE, GREEN);
    assert!(role_of(&fixture, "Red").starts_with("per-pixel: 1st additional light"));
    fixture.one_quad("", &lights("sun = true")).expect(MIDDLE, &[0.2, 0.0, 0.0]);
    assert_eq!(role_of(&fixture, "Red"), "main light: the scene names it as its sun");
    fixture.one_quad("", &lamps(1)).expect(MIDDLE, BLACK);
    fixture.one_quad("", "urp.main_light = false\nlights = [{}]").expect(MIDDLE, BLACK);
    fixture.one_quad("layer = 3", "lights = [{ culling_mask = [0] }]").expect(MIDDLE, BLACK);
}

#[test]
fn intensity_and_temperature_multiply_the_linear_colour() {
    let light = "color_space = 'linear'\nlights = [{ color = [0.5, 0.5, 0.5], intensity = 2, temperature = 5000 }]";
    let expected = [1.0, 0.79, 0.63].map(|tint| encoded(linear(0.5) * 2.0 * tint));
    showing_urp("main").one_quad("", light).expect(MIDDLE, &expected);
}

#[test]
fn local_lights_fall_off_with_distance_and_between_their_cones() {
    let fixture = showing_urp("others");
    let to_light = point_at(TOP_LEFT) + Vec3::Z * 1.5;
    let light = |keys| format!("lights = [{{ position = [0, 0, -1.5], rotation = [0, 0, 0], range = 2.5, {keys} }}]");
    let point = attenuation(to_light.length(), 2.5);
    fixture.one_quad("", &light("type = 'point'")).expect(TOP_LEFT, &[point]);
    let [inner, outer] = [10.0_f32, 30.0].map(|half| half.to_radians().cos());
    let cone = ((to_light.normalize().z - outer) / (inner - outer)).powi(2);
    let spot = light("type = 'spot', spot_angle = 60, inner_spot_angle = 20, intensity = 8");
    fixture.one_quad("", &spot).expect(TOP_LEFT, &[8.0 * point * cone]).expect([0, 0], BLACK);
}

#[test]
fn an_object_gets_its_most_important_lights_up_to_the_limit() {
    let fixture = showing_urp("others");
    fixture.one_quad("", &lamps(10)).expect(MIDDLE, &[0.34]);
    assert_eq!(role_of(&fixture, "6"), "culled: 5th additional light by importance, and the per-object limit is 4");
    fixture.one_quad("", &format!("urp.per_object_limit = 8\n{}", lamps(10))).expect(MIDDLE, &[0.52]);
    fixture.one_quad("", &format!("urp.additional_lights = 'off'\n{}", lamps(10))).expect(MIDDLE, BLACK);
    assert_eq!(role_of(&fixture, "6"), "culled: the pipeline has additional lights switched off");
}

#[test]
fn forward_plus_has_no_limit_but_the_cameras_and_no_culling_masks() {
    let plus = "urp.rendering = 'forward+'";
    let fixture = showing_urp("others");
    fixture.one_quad("", &format!("{plus}\n{}", lamps(10))).expect(MIDDLE, &[0.55]);
    let suns = "lights = [{}, { intensity = 0.25, culling_mask = [5] }]";
    fixture.one_quad("", &format!("{plus}\n{suns}")).expect(MIDDLE, &[0.25]);

    let fixture = showing_urp("others / 1000");
    fixture.one_quad("", &format!("{plus}\n{}", lamps(300))).expect(MIDDLE, &[(45..=300).sum::<u32>() as f32 / 1e5]);
    assert!(role_of(&fixture, "44").starts_with("culled: a camera gets only the 256"));
}

#[test]
fn under_forward_plus_a_shader_without_its_keyword_gets_no_light() {
    let fixture = Fixture::new()
        .passes("test", &urp_pass(FORWARD, "#pragma multi_compile _ _ADDITIONAL_LIGHTS", "main + others"));
    let lights = "lights = [{}, { name = 'Lamp', type = 'point', position = [0, 0, -1] }]";
    fixture.one_quad("", &format!("urp.rendering = 'forward+'\n{lights}")).expect(MIDDLE, BLACK);
    assert!(role_of(&fixture, "Lamp").contains("the shader has no variant"));
}

#[test]
fn light_layers_count_only_when_they_are_on() {
    let fixture = showing_urp("main + others");
    let lights = "lights = [{ name = 'Red', color = [1, 0, 0], rendering_layers = [1] },
        { color = [0, 0, 1], rendering_layers = [0, 31] }, { color = [0, 1, 0], rendering_layers = [30] }]";
    fixture.one_quad("", lights).expect(MIDDLE, WHITE);
    fixture
        .one_quad("rendering_layers = [1, 30]", &format!("urp.light_layers = true\n{lights}"))
        .expect(MIDDLE, &[1.0, 1.0, 0.0]);
    fixture.one_quad("rendering_layers = [31]", &format!("urp.light_layers = true\n{lights}")).expect(MIDDLE, BLUE);
    assert_eq!(role_of(&fixture, "Red"), "culled: it shares no rendering layer with the object");
}

#[test]
fn cookies_colour_all_kinds_of_light() {
    let texel = |is_in| if is_in { [255, 0, 0, 255] } else { [0, 0, 0, 255] };
    let fixture = showing_urp("(main + others) * 10")
        .image("corner.png", [32, 32], |x, y| texel(x < 16 && y < 16))
        .image("dark.png", [4, 4], |_, _| texel(false))
        // A strip of faces, of which the fifth is +Z.
        .image("faces.png", [192, 32], |x, y| texel((128..144).contains(&x) && y < 16));
    for (light, other) in [
        ("cookie = 'corner.png', cookie_size = 2", ""),
        ("cookie = 'corner.png', cookie_size = 2", "sun = true"),
        ("type = 'spot', cookie = 'corner.png', spot_angle = 90, inner_spot_angle = 89", ""),
        ("type = 'point', cookie = { texture = 'faces.png', shape = 'cube' }", ""),
    ] {
        let dark =
            format!("{{ cookie = 'dark.png', intensity = 0.5, {other} }}, {{ cookie = 'dark.png', intensity = 0.1 }}");
        let lights =
            format!("lights = [{dark}, {{ position = [0, 0, -1], rotation = [0, 0, 0], range = 1000, {light} }}]");
        let shots = fixture.one_quad("", &lights);
        shots.expect(TOP_LEFT, RED).expect(TOP_RIGHT, BLACK).expect(BOTTOM_LEFT, BLACK).expect(BOTTOM_RIGHT, BLACK);
    }
}

#[test]
fn only_the_sky_gets_the_built_in_pipelines_light() {
    let fixture = Fixture::new().passes("test", &pass("", "", "_LightColor0"));
    let sun = "pipeline = 'urp'\nlights = [{ color = [0, 1, 0] }]";
    fixture.one_quad("", sun).expect(MIDDLE, BLACK);
    fixture.objects(&[], &format!("{sun}\nskybox = {{ shader = 'test.shader' }}")).expect(MIDDLE, GREEN);
}

#[test]
fn lights_are_baked_masked_or_subtracted_as_their_mode_says() {
    let fixture =
        Fixture::new()
            .image("gray.png", [1, 1], |_, _| [100, 100, 100, 255])
            .image("mask.png", [2, 1], |x, _| if x == 0 { [255, 0, 255, 255] } else { [255; 4] });
    let wall = [stock_quad("Simple Lit", WHITE, "lightmap = 0")];
    let scene = |mixed, mode| {
        let maps = "lightmaps = [{ color = 'gray.png', shadowmask = { texture = 'mask.png', filter = 'point' } }]";
        let sun =
            format!("rotation = [0, 0, 0], intensity = 0.5, shadows = 'hard', mode = '{mode}', shadowmask_channel = 1");
        fixture.objects(&wall, &format!("{maps}\nmixed_lighting = '{mixed}'\nlights = [{{ {sun} }}]"))
    };
    let baked = 100.0 / 255.0;
    scene("shadowmask", "baked").expect(TOP_RIGHT, &[baked]);
    scene("subtractive", "mixed").expect(TOP_RIGHT, &[baked]);
    scene("baked-indirect", "mixed").expect(TOP_LEFT, &[baked + 0.5]);
    scene("shadowmask", "mixed").expect(TOP_LEFT, &[baked]).expect(TOP_RIGHT, &[baked + 0.5]);
}

#[test]
fn the_pipeline_cannot_switch_a_local_keyword_on() {
    let shown = |pragma: &str| {
        let keywords = format!("#pragma {pragma} _ _ADDITIONAL_LIGHTS\n#ifdef _ADDITIONAL_LIGHTS\n#define ON 1");
        let pass = urp_pass(FORWARD, &format!("{keywords}\n#else\n#define ON 0\n#endif"), "float3(1 - ON, ON, 0)");
        Fixture::new().passes("test", &pass).one_quad("", &lamps(1))
    };
    shown("multi_compile").expect(MIDDLE, GREEN);
    shown("multi_compile_local").expect(MIDDLE, RED);
}

#[test]
fn a_layer_that_the_renderer_leaves_out_is_given_as_the_reason() {
    let fixture = showing_urp("main");
    fixture.one_quad("", "urp.opaque_layers = [1]\nlights = [{ name = 'Sun' }]");
    assert_eq!(role_of(&fixture, "Sun"), "culled: the renderer's layer mask leaves the object out");
}
