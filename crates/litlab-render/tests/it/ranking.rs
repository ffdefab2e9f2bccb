//! The role of each light, and the reason given for it.

use glam::Vec3;
use litlab_render::{LightMode, Plan, Reason, Role};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::planner::load;
use crate::{Planner, base_and_add, pass};

const OBJECT: &str = r#"objects = [{ shader = "Test" }]"#;

/// Each light's role and its explanation, in the scene's order.
fn roles(plan: &Plan, pixel_light_count: u32) -> Vec<(Role, String)> {
    let mut uses = plan.lights_of(&plan.objects[0]).to_vec();
    uses.sort_by_key(|entry| entry.light);
    uses.iter().map(|entry| (entry.role, entry.explain(pixel_light_count))).collect()
}

fn only_roles(plan: &Plan) -> Vec<Role> {
    roles(plan, 0).into_iter().map(|(role, _)| role).collect()
}

/// Point lights of these intensities, two units away with a range of 10, where the falloff is one half.
fn points(intensities: &[f32]) -> String {
    let point = |intensity| format!(r#"{{ type = "point", position = [0, 2, 0], intensity = {intensity} }},"#);
    intensities.iter().map(point).collect()
}

#[test]
fn ten_lights_each_get_their_role() {
    let plan = Planner::new(&base_and_add()).plan(&format!(
        r#"{OBJECT}
        pixel_light_count = 3
        lights = [
            {{ type = "point", position = [0, 2, 0], intensity = 9, render_mode = "not-important" }},
            {{ intensity = 0.05 }},
            {{ intensity = 0.1 }},
            {{ type = "spot", position = [0, 2, 0], look_at = [0, 0, 0], intensity = 0.01, render_mode = "important" }},
            {{ type = "point", position = [0, 11, 0], intensity = 8 }},
            {}
        ]"#,
        points(&[1.0, 2.0, 3.0, 4.0, 5.0])
    ));
    use Role::*;
    assert_eq!(only_roles(&plan), [Sh, Sh, Main, Pixel, Culled, Vertex, Vertex, Vertex, Pixel, Pixel]);
    let words = roles(&plan, 3);
    assert_eq!(words[7].1, "per-vertex: 4th by importance, and the pixel light count is 3");
    assert_eq!(words[4].1, "culled: the object's bounds are out of its reach");
    assert!(words[0].1.contains("Not Important") && words[1].1.contains("never per-vertex"), "{words:?}");

    // Scores 2.5, 2 and 1.5: the last pixel light is half way between its neighbours.
    let last_pixel = plan.lights_of(&plan.objects[0]).iter().find(|entry| entry.light == 8).unwrap();
    assert!((last_pixel.weight - 0.5 / 1.001).abs() < 1e-5 && last_pixel.fades_into == Some(Vertex), "{last_pixel:?}");

    let draws: Vec<_> = plan.draws.iter().map(|draw| (draw.pass.light_mode, draw.light.unwrap())).collect();
    let add = LightMode::ForwardAdd;
    assert_eq!(draws, [(LightMode::ForwardBase, 2), (add, 3), (add, 9), (add, 8)]);
    let has = |draw: usize, keyword: &str| plan.draws[draw].pass.variant.keywords.iter().any(|it| it == keyword);
    assert!(has(0, "VERTEXLIGHT_ON") && has(1, "SPOT") && has(2, "POINT"));
}

#[test]
fn shadows_count_sixteenfold_for_the_main_light_and_not_important_rules_it_out() {
    let mut planner = Planner::new(&base_and_add());
    let mut roles_with =
        |second: &str| only_roles(&planner.plan(&format!("{OBJECT}\nlights = [{{}}, {{ {second} }}]")));
    assert_eq!(roles_with(r#"intensity = 0.07, shadows = "hard""#), [Role::Pixel, Role::Main]);
    assert_eq!(roles_with(r#"intensity = 0.06, shadows = "hard""#), [Role::Main, Role::Pixel]);
    assert_eq!(roles_with(r#"intensity = 5, render_mode = "not-important""#), [Role::Main, Role::Sh]);
}

#[test]
fn lights_are_culled_by_layer_intensity_and_cone() {
    let plan = Planner::new(&base_and_add()).plan(
        r#"objects = [{ shader = "Test", layer = 3 }]
        lights = [
            { culling_mask = [0] }, { intensity = 0 }, { culling_mask = [3] },
            { type = "spot", position = [0, 2, 0], look_at = [5, 2, 0] },
            { type = "spot", position = [0, 2, 0], look_at = [0, 0, 0] },
        ]"#,
    );
    assert_eq!(only_roles(&plan), [Role::Culled, Role::Culled, Role::Main, Role::Culled, Role::Pixel]);
    let reasons: Vec<_> = plan.lights_of(&plan.objects[0])[2..].iter().map(|entry| entry.reason).collect();
    assert_eq!(reasons, [Reason::OtherLayer, Reason::TooDim, Reason::OutOfReach]);
}

#[test]
fn important_lights_are_per_pixel_whatever_the_count() {
    let important = r#"{ type = "point", render_mode = "important" },"#.repeat(2);
    let scene = format!("{OBJECT}\npixel_light_count = 0\nlights = [{important} {}]", points(&[9.0]));
    assert_eq!(only_roles(&Planner::new(&base_and_add()).plan(&scene)), [Role::Pixel, Role::Pixel, Role::Vertex]);
}

#[test]
fn a_shader_decides_which_roles_there_are() {
    let scene = format!("{OBJECT}\nlights = [{{}}, {}]", points(&[1.0]));
    let roles_with = |passes: String| only_roles(&Planner::new(&format!("SubShader {{ {passes} }}")).plan(&scene));
    let base = pass("ForwardBase", "", "1");
    assert_eq!(roles_with(base.clone()), [Role::Main, Role::Vertex]);
    assert_eq!(
        roles_with(base.replace("Tags {", r#"Tags { "PassFlags" = "OnlyDirectional""#)),
        [Role::Main, Role::Culled]
    );
    assert_eq!(roles_with(pass("Vertex", "", "1")), [Role::Vertex, Role::Vertex]);
    assert_eq!(roles_with(pass("Always", "", "1")), [Role::Main, Role::Culled]);
}

#[test]
fn a_vertex_pass_takes_the_eight_best_lights() {
    let scene = format!("{OBJECT}\nlights = [{}]", points(&[1.0, 2.0, 3.0, 4.0, 0.5, 5.0, 6.0, 7.0, 8.0]));
    let roles = only_roles(&Planner::new(&format!("SubShader {{ {} }}", pass("Vertex", "", "1"))).plan(&scene));
    let expected: Vec<_> = (0..9).map(|light| if light == 4 { Role::Culled } else { Role::Vertex }).collect();
    assert_eq!(roles, expected);
}

#[test]
fn the_score_weighs_the_channels_and_the_distance_and_ties_keep_the_scenes_order() {
    // 0.3, 0.59, 0.11, 1 / (1 + 25 x 9 / 100) = 0.308, and 0.3 again.
    let lights =
        ["color = [1, 0, 0]", "color = [0, 1, 0]", "color = [0, 0, 1]", "position = [0, 3, 0]", "color = [1, 0, 0]"];
    let lights = lights.map(|keys| format!("{{ type = 'point', {keys} }},")).concat();
    let plan = Planner::new(&base_and_add()).plan(&format!("{OBJECT}\nlights = [{lights}]"));
    let order: Vec<_> = plan.lights_of(&plan.objects[0]).iter().map(|entry| entry.light).collect();
    assert_eq!(order, [1, 3, 0, 4, 2]);
}

#[test]
fn the_main_light_takes_no_slot_but_is_a_neighbour_in_the_fade() {
    let scene = format!("{OBJECT}\npixel_light_count = 1\nlights = [{{ intensity = 2 }}, {}]", points(&[2.0, 1.0]));
    let plan = Planner::new(&base_and_add()).plan(&scene);
    let pixel = plan.lights_of(&plan.objects[0])[1];
    assert!(pixel.role == Role::Pixel && (pixel.weight - (1.0 - 0.5) / (2.0 - 0.5 + 0.001)).abs() < 1e-5, "{pixel:?}");
}

#[test]
fn no_light_jumps_between_roles_as_another_moves_through_the_ranking() {
    let mut planner = Planner::new(&base_and_add());
    let others = points(&[1.0, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0, 4.5]);
    let mut scene =
        load(&format!("{OBJECT}\npixel_light_count = 2\nlights = [{others} {{ type = 'point', intensity = 3 }}]"));
    // The last light's score sinks from 3 to 0.3, by less than 0.01 at a time, past the others' 2.25, 2 and so on to 0.5.
    let steps = (0..=600).map(|step| {
        scene.lights[8].position = Vec3::Y * step as f32 / 100.0;
        let plan = planner.plan_loaded(&scene);
        let mut uses = plan.lights_of(&plan.objects[0]).to_vec();
        uses.sort_by_key(|entry| entry.light);
        let shares =
            uses.iter().map(|entry| [Role::Pixel, Role::Vertex, Role::Sh].map(|role| entry.share(role).unwrap_or(0.0)));
        shares.map(Vec3::from).collect::<Vec<_>>()
    });
    let steps: Vec<_> = steps.collect();
    assert_eq!([steps[0][8], steps[600][8]], [Vec3::X, Vec3::Z]);
    assert!(steps.iter().any(|shares| shares[8] == Vec3::Y));
    for (step, pair) in steps.windows(2).enumerate() {
        // A fade is spread over a gap of at least 0.25 in score.
        let jump = pair[0].iter().zip(&pair[1]).map(|(a, b)| (*a - *b).abs().max_element()).fold(0.0, f32::max);
        assert!(jump < 0.01 / 0.25, "step {step}: {jump}");
    }
}

fn any_light() -> impl Strategy<Value = String> {
    let kind = prop::sample::select(vec!["directional", "point", "spot"]);
    let mode = prop::sample::select(vec!["auto", "auto", "auto", "important", "not-important"]);
    (kind, mode, 0.1f32..4.0, 1.0f32..9.0).prop_map(|(kind, mode, intensity, height)| {
        let place = format!("position = [0, {height}, 0], look_at = [0, 0, 0]");
        format!("{{ type = '{kind}', render_mode = '{mode}', intensity = {intensity}, {place} }},")
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn among_many_point_lights_those_whose_sphere_touches_the_box_are_in_reach(
        lights in prop::collection::vec((prop::array::uniform3(-9.0f32..9.0), 1.0f32..12.0), 0..100),
    ) {
        let light = |(position, range): &_| format!("{{ type = 'point', position = {position:?}, range = {range} }},");
        let plan = Planner::new(&base_and_add()).plan(&format!("{OBJECT}\nlights = [{}]", lights.iter().map(light).collect::<String>()));
        let touches = lights.iter().map(|&(at, range)| Vec3::from(at).distance(Vec3::from(at).map(|x| x.clamp(-0.5, 0.5))) < range);
        prop_assert!(only_roles(&plan).into_iter().map(|role| role != Role::Culled).eq(touches));
    }

    #[test]
    fn every_light_in_reach_is_counted_exactly_once(lights in prop::collection::vec(any_light(), 0..14), count in 0u32..5) {
        let scene = format!("{OBJECT}\npixel_light_count = {count}\nlights = [{}]", lights.concat());
        let plan = Planner::new(&base_and_add()).plan(&scene);
        let uses = plan.lights_of(&plan.objects[0]);
        prop_assert_eq!(uses.len(), lights.len());
        for entry in uses {
            let shares = [Role::Main, Role::Pixel, Role::Vertex, Role::Sh].map(|role| entry.share(role).unwrap_or(0.0));
            prop_assert!(shares.iter().all(|&share| share >= 0.0) && (shares.iter().sum::<f32>() - 1.0).abs() < 1e-6);
        }
        let with_role = |role| uses.iter().filter(|entry| entry.share(role).is_some()).count();
        let important = lights.iter().filter(|light| light.contains("'important'")).count();
        prop_assert!(with_role(Role::Main) <= 1 && with_role(Role::Vertex) <= 4);
        prop_assert!(with_role(Role::Pixel) <= important.max(count as usize));
        prop_assert_eq!(plan.draws.len(), 1 + with_role(Role::Pixel));
    }
}
