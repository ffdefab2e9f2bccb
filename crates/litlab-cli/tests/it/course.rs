//! The lighting course: its code is the examples', its pictures make their points, and its answers and figures are true.
//!
//! The commands are read from the page, so that no test can pass on a picture that the reader does not get.

use image::RgbImage;
use serde_json::Value;

use crate::manual::{commands, shell_with_examples};
use crate::shell::Shell;

const ENGLISH: &str = include_str!("../../../../docs/course.md");
const CHINESE: &str = include_str!("../../../../docs/course.zh-CN.md");

fn sections(page: &str) -> Vec<&str> {
    page.split("\n## ").skip(1).collect()
}

fn excerpts(text: &str) -> Vec<&str> {
    text.split("```hlsl\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

/// The commands of a section, before its exercise's answer and in it. Sections count from 1.
fn lesson_and_answer(section: usize) -> [Vec<&'static str>; 2] {
    <[_; 2]>::from(sections(ENGLISH)[section - 1].split_once("<details>").unwrap()).map(commands)
}

fn answer(section: usize) -> &'static str {
    lesson_and_answer(section)[1][0]
}

/// The command that writes one of the page's pictures, without its `-o`.
fn command_for(picture: &str) -> &'static str {
    commands(ENGLISH).into_iter().find_map(|command| command.strip_suffix(&format!(" -o {picture}"))).unwrap()
}

fn draw(shell: &Shell, command: &str) -> RgbImage {
    shell.run(&format!("{command} -o drawn.png")).exits(0);
    shell.image("drawn.png").to_rgb8()
}

/// Each input of a sheet, drawn alone.
fn cells<const N: usize>(command: &str) -> [RgbImage; N] {
    let (shell, (inputs, flags)) = (shell_with_examples(), command.split_once(" --").unwrap());
    let each = inputs.split(' ').skip(1).map(|input| draw(&shell, &format!("render {input} --{flags}")));
    each.collect::<Vec<_>>().try_into().unwrap()
}

/// At fractions of the width and the height.
fn at(picture: &RgbImage, x: f32, y: f32) -> [u8; 3] {
    picture.get_pixel((x * picture.width() as f32) as u32, (y * picture.height() as f32) as u32).0
}

fn distance(a: [u8; 3], b: [u8; 3]) -> u8 {
    (0..3).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap()
}

fn report(command: &str) -> Value {
    shell_with_examples().run(&format!("{command} --format json")).exits(0).json()
}

fn stage_cost(inspect: &str, stage: &str) -> u64 {
    report(inspect)["passes"][0][stage]["operations"].as_u64().unwrap()
}

fn total(frame: &Value, key: &str) -> u64 {
    frame["total"][key].as_u64().unwrap()
}

/// In both languages, a line of the section has these numbers one after the other.
#[track_caller]
fn assert_states(section: usize, figures: &[u64]) {
    for page in [ENGLISH, CHINESE] {
        let text = sections(page)[section - 1].replace(',', "");
        let has_them = |line: &str| {
            let numbers: Vec<u64> =
                line.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect();
            numbers.windows(figures.len()).any(|window| window == figures)
        };
        assert!(text.lines().any(has_them), "section {section} should give {figures:?}");
    }
}

#[test]
fn every_section_shows_code_and_a_picture_and_ends_with_an_exercise() {
    for (page, exercise) in [(ENGLISH, "**Exercise.**"), (CHINESE, "**练习**")] {
        assert_eq!(sections(page).len(), 11);
        for section in sections(page) {
            let (lesson, rest) = section.split_once(exercise).unwrap();
            assert!(lesson.contains("](images/") && !excerpts(lesson).is_empty(), "{section}");
            assert!(rest.trim_end().ends_with("</details>") && !commands(rest).is_empty(), "{section}");
        }
    }
}

#[test]
fn every_excerpt_stands_in_the_file_that_it_names() {
    let shell = shell_with_examples();
    for excerpt in excerpts(ENGLISH) {
        let (name, code) = excerpt.strip_prefix("// ").unwrap().split_once('\n').unwrap();
        let file = std::fs::read_to_string(shell.path(name)).unwrap();
        let [file, code] = [&file[..], code].map(|text| text.lines().map(str::trim).collect::<Vec<_>>());
        assert!(file.windows(code.len()).any(|lines| lines == code), "{excerpt}");
    }
    assert_eq!(excerpts(CHINESE), excerpts(ENGLISH));
}

#[test]
fn a_black_ball_keeps_its_emission() {
    assert_eq!(at(&draw(&shell_with_examples(), answer(1)), 0.5, 0.5), [204, 51, 0]);
}

#[test]
fn green_light_blackens_red_and_blue() {
    let picture = draw(&shell_with_examples(), answer(2));
    assert_eq!([0.14, 0.38, 0.62, 0.86].map(|x| at(&picture, x, 0.5)), [[0, 255, 0], [0; 3], [0, 255, 0], [0; 3]]);
}

#[test]
fn light_per_vertex_spills_into_the_half_that_is_black_per_pixel() {
    let [per_vertex, per_pixel] = cells(command_for("lambert.png"));
    assert_eq!(at(&per_pixel, 0.48, 0.46), [0; 3]);
    assert!(at(&per_vertex, 0.48, 0.46)[0] > 64);
}

#[test]
fn the_costs_per_vertex_and_per_pixel_are_as_stated() {
    let [lesson, answer] = lesson_and_answer(3);
    let [_, inspect_vertex, inspect_pixel, frame_vertex, frame_pixel] = lesson[..] else { panic!("{lesson:?}") };
    let [per_vertex, _] = [(inspect_vertex, frame_vertex), (inspect_pixel, frame_pixel)].map(|(inspect, frame)| {
        let frame = report(frame);
        assert_states(3, &[total(&frame, "vertices"), total(&frame, "fragments")]);
        assert_states(
            3,
            &[stage_cost(inspect, "vertex"), stage_cost(inspect, "fragment"), total(&frame, "operations")],
        );
        total(&frame, "operations")
    });
    let small = report(answer[0]);
    assert_states(3, &[total(&small, "fragments"), total(&small, "operations")]);
    assert!(total(&small, "operations") < per_vertex);
}

#[test]
fn the_dark_side_is_black_then_flat_then_shaded() {
    let [lambert, lifted, half] =
        cells(command_for("dark-side.png")).map(|cell| [0.1, 0.45].map(|x| at(&cell, x, 0.5)[0]));
    assert_eq!(lambert, [0, 0]);
    // The colour's red, 0.9, times the lift.
    assert_eq!(lifted, [(0.9 * 0.25 * 255.0) as u8; 2]);
    assert!(0 < half[0] && half[0] + 64 < half[1], "{half:?}");
    assert_eq!(report(answer(4))["max_error"], 0);
}

#[test]
fn the_specular_models_differ_in_their_highlights_alone() {
    let [phong, blinn] = cells(&format!("{} --set _Specular=0,0,0", command_for("highlights.png")));
    assert!(phong == blinn);
    let costs: Vec<_> = lesson_and_answer(5)[1].iter().rev().map(|inspect| stage_cost(inspect, "fragment")).collect();
    assert_states(5, &costs);
}

#[test]
fn phongs_highlight_is_cut_off_where_the_surface_is_still_lit() {
    let show = |name: &str| cells::<2>(&format!("{} --show {name}", command_for("cut-off.png")));
    let ([phong, blinn], [diffuse, _]) = (show("highlight"), show("diffuse"));
    let edge = (50..95).map(|x| x as f32 / 100.0).find(|&x| at(&phong, x, 0.5)[0] == 0).unwrap();
    assert!(at(&phong, edge - 0.03, 0.5)[0] > 64, "the edge is not sharp");
    assert!(at(&blinn, edge, 0.5)[0] > 200 && at(&diffuse, edge, 0.5)[0] > 64);
}

#[test]
fn the_half_vector_varies_and_meets_the_normal_at_the_highlight() {
    let shell = shell_with_examples();
    let show = |name| draw(&shell, &command_for("half-dir.png").replace("normal,halfDir,highlight", name));
    let [normal, half, highlight] = ["normal", "halfDir", "highlight"].map(show);
    assert!(distance(at(&half, 0.05, 0.95), at(&half, 0.95, 0.05)) > 128);
    let history = report(answer(6));
    let trace = history["draws"][0]["trace"].as_array().unwrap();
    let value = &trace.iter().find(|step| step["name"] == "halfDir").unwrap()["value"];
    assert!([0.0, 0.0, -1.0].iter().enumerate().all(|(i, wall)| (value[i].as_f64().unwrap() - wall).abs() < 0.01));
    assert!(distance(normal[(188, 84)].0, half[(188, 84)].0) < 3 && highlight[(188, 84)].0 == [255; 3]);
}

#[test]
fn a_mesh_with_more_vertices_catches_the_pool_of_light() {
    let shell = shell_with_examples();
    let [cube, sphere] = [command_for("script-lights.png"), answer(7)].map(|command| draw(&shell, command));
    let (left, right) = (0.315, 0.685);
    assert!(at(&cube, left, 0.61)[0] < 160);
    assert_eq!([at(&cube, right, 0.61)[0], at(&sphere, left, 0.61)[0]], [255; 2]);
}

#[test]
fn the_passes_add_up_and_without_blending_only_the_last_is_left() {
    let shell = shell_with_examples();
    let [base, point, spot, whole] =
        ["pass-base.png", "pass-point.png", "pass-spot.png", "add-passes.png"].map(|it| draw(&shell, command_for(it)));
    let source = std::fs::read_to_string(shell.path("examples/base-and-add.shader")).unwrap();
    let shell = shell.file("examples/base-and-add.shader", source.replace("Blend One One", ""));
    let unblended = draw(&shell, command_for("add-passes.png"));
    for x in [0.2, 0.5, 0.8] {
        let parts = [&base, &point, &spot].map(|part| at(part, x, 0.5));
        let sum = [0, 1, 2].map(|channel| parts.iter().fold(0u8, |sum, part| sum.saturating_add(part[channel])));
        assert!(distance(sum, at(&whole, x, 0.5)) <= 2);
        assert_eq!(at(&unblended, x, 0.5), parts[2]);
    }
    shell.run(answer(8)).exits(0).complains("Blend One One");
}

#[test]
fn the_costs_of_many_lights_are_as_stated() {
    let draws = |frame: &Value| frame["draws"].as_array().unwrap().len() as u64;
    let frames: Vec<_> = lesson_and_answer(9)[0][1..].iter().map(|command| report(command)).collect();
    for (count, frame) in [0, 4, 8].into_iter().zip(&frames) {
        assert_states(9, &[count, draws(frame), (total(frame, "operations") + 500_000) / 1_000_000]);
    }
    let important = report(answer(9));
    assert_eq!(draws(&important), draws(&frames[0]) + 2);
    assert_eq!(important["draws"][1]["light"], "Lamp 7");
}

#[test]
fn a_shadow_is_blue_with_the_sky_and_black_without() {
    let shell = shell_with_examples();
    let [with, without] = ["render examples/shadows.toml", answer(10)].map(|it| at(&draw(&shell, it), 0.2, 0.58));
    assert!(with[2] > with[0] + 20, "{with:?}");
    assert_eq!(without, [0; 3]);
}

#[test]
fn the_ports_to_urp_give_the_pictures_of_their_originals() {
    let [lambert, urp_lambert, blinn, urp_blinn] = cells(&command_for("urp-ports.png").replace(" --columns 4", ""));
    for (original, port) in [(lambert, urp_lambert), (blinn, urp_blinn)] {
        assert!(original.pixels().zip(port.pixels()).all(|(a, b)| distance(a.0, b.0) <= 1));
    }
}

#[test]
fn forward_drops_four_lamps_until_its_limit_is_raised() {
    let commands = ["lamps-builtin.png", "lamps-forward.png", "lamps-forward-plus.png"].map(command_for);
    let [built_in, forward, plus, raised] = [commands[0], commands[1], commands[2], answer(11)].map(report);
    let draws = |frame: &Value| frame["draws"].as_array().unwrap().len() as u64;
    assert_states(11, &[draws(&built_in), draws(&forward), draws(&plus)]);
    assert_eq!(draws(&raised), draws(&forward));
    let lamps = |frame: &Value| {
        let floor = frame["objects"].as_array().unwrap().iter().find(|object| object["name"] == "Floor").unwrap();
        floor["lights"].as_array().unwrap().iter().filter(|light| light["role"] == "pixel").count()
    };
    assert_eq!([&forward, &plus, &raised].map(lamps), [4, 8, 8]);

    let shell = shell_with_examples();
    let [plus, raised] =
        [commands[2], &format!("{} --set urp.per_object_limit=8", commands[1])].map(|it| draw(&shell, it));
    assert!(plus.pixels().zip(raised.pixels()).all(|(a, b)| distance(a.0, b.0) <= 1));
}
