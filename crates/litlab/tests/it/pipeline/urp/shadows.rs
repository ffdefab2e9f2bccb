//! A screen hides the left half of the quad from lights on the -Z axis.

use super::*;

fn screen(keys: &str) -> String {
    stock_quad("Lit", WHITE, &format!("position = [-2, 0, -1], scale = 4, cast_shadows = 'shadows-only', {keys}"))
}

fn shadowed(fixture: &Fixture, light: &str, settings: &str) -> Shots {
    let light = format!("{{ position = [0, 0, -3], rotation = [0, 0, 0], range = 20, spot_angle = 80, {light} }}");
    let distance = if settings.contains("shadow_distance") { "" } else { "shadow_distance = 12" };
    fixture.objects(&[quad("test", ""), screen("")], &format!("lights = [{light}]\n{distance}\n{settings}"))
}

#[test]
fn every_kind_of_light_casts_with_every_filter_and_number_of_cascades() {
    let fixture = showing_urp("main + others * 100");
    for (light, settings) in [
        ("shadows = 'hard'", ""),
        ("shadows = 'soft'", "urp = { cascades = 2, shadows.soft = 'low' }"),
        ("shadows = 'soft'", "urp = { cascades = 3, shadows.soft = 'high' }"),
        ("shadows = 'soft'", "urp.cascades = 4"),
        ("shadows = 'hard', type = 'spot'", ""),
        ("shadows = 'soft', type = 'point'", "urp.rendering = 'forward+'"),
    ] {
        shadowed(&fixture, light, settings).expect(TOP_LEFT, BLACK).expect(TOP_RIGHT, WHITE);
    }
}

#[test]
fn a_point_light_casts_through_each_of_its_faces() {
    let fixture = showing_urp("others * 100");
    for turn in ["0, 0", "0, 90", "0, 180", "0, 270", "89, 0", "-89, 0"] {
        let angles: Vec<f32> = turn.split(", ").map(|angle| angle.parse().unwrap()).collect();
        let rotation = litlab_scene::euler_rotation(Vec3::new(angles[0], angles[1], 0.0));
        let place =
            |x, z| format!("position = {:?}, rotation = [{turn}, 0]", (rotation * Vec3::new(x, 0.0, z)).to_array());
        let screen =
            stock_quad("Lit", WHITE, &format!("{}, scale = 4, cast_shadows = 'shadows-only'", place(-2.0, 2.0)));
        let camera = format!("camera = {{ {}, orthographic_size = 1 }}", place(0.0, -2.0));
        let lights = "lights = [{ type = 'spot', position = [0, 9, 0], shadows = 'hard', intensity = 0.002, range = 99, spot_angle = 1 },
            { type = 'point', shadows = 'hard' }]";
        let shots = fixture.objects(&[quad("test", &place(0.0, 3.0)), screen], &format!("{camera}\n{lights}"));
        shots.expect(TOP_LEFT, BLACK).expect(TOP_RIGHT, WHITE);
    }
}

#[test]
fn a_shadow_has_its_strength_and_fades_towards_the_shadow_distance() {
    let fixture = showing_urp("main");
    shadowed(&fixture, "shadows = 'hard', shadow_strength = 0.6", "").expect(TOP_LEFT, &[0.4]);
    let squared = (point_at(TOP_LEFT) + Vec3::Z * 5.0).length_squared();
    let fading = shadowed(&fixture, "shadows = 'hard'", "shadow_distance = 7\nurp.shadows.cascade_border = 0.5");
    fading.expect(TOP_LEFT, &[(squared - 3.5 * 3.5) / (49.0 - 3.5 * 3.5)]);
}

#[test]
fn the_pipelines_switches_take_shadows_away() {
    let fixture = showing_urp("main + others * 100");
    shadowed(&fixture, "shadows = 'hard'", "urp.shadows.main = false").expect(TOP_LEFT, WHITE);
    for settings in ["urp.shadows.additional = false", "urp.additional_lights = 'vertex'"] {
        shadowed(&fixture, "shadows = 'hard', type = 'spot'", settings).expect(TOP_LEFT, WHITE);
    }
    shadowed(&fixture, "shadows = 'hard', shadow_layers = [4]", "urp.light_layers = true").expect(TOP_LEFT, WHITE);

    let glass = Fixture::new().passes("test", &format!("{TRANSPARENT} {}", urp_pass(FORWARD, ALL_KEYWORDS, "main")));
    shadowed(&glass, "shadows = 'hard'", "").expect(TOP_LEFT, BLACK);
    shadowed(&glass, "shadows = 'hard'", "urp.shadows.on_transparents = false").expect(TOP_LEFT, WHITE);
}

#[test]
fn a_shader_without_the_cascade_keyword_loses_its_shadows_under_cascades() {
    let fixture =
        Fixture::new().passes("test", &urp_pass(FORWARD, "#pragma multi_compile _ _MAIN_LIGHT_SHADOWS", "main"));
    shadowed(&fixture, "shadows = 'hard'", "").expect(TOP_LEFT, BLACK);
    shadowed(&fixture, "shadows = 'hard'", "urp.cascades = 4").expect(TOP_LEFT, WHITE);
    assert_eq!(purposes(&fixture), ["object"]);
}

#[test]
fn a_lit_surface_does_not_shadow_itself() {
    let fixture = Fixture::new();
    let wall = [stock_quad("Simple Lit", WHITE, "")];
    for light in [
        "rotation = [0, 70, 0]",
        "type = 'spot', position = [-3, 0, -2], look_at = [0, 0, 0], intensity = 9, spot_angle = 70",
    ] {
        let draw = |shadows| {
            fixture.objects(&wall, &format!("shadow_distance = 20\nlights = [{{ {light}, shadows = '{shadows}' }}]"))
        };
        let plain = draw("none").0.remove(0).1.picture;
        for shots in ["hard", "soft"].map(draw) {
            (2..30).for_each(|at| _ = shots.expect([at, at], &plain.pixel(at, at).unwrap()));
        }
    }
}
