//! Requests in, answers and pixels out. The browser's tests, in `web/tests`, cover the page around them.

use litlab_web::Lab;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

const BLINN_PHONG: &str = include_str!("../../../examples/blinn-phong.shader");
const URP_BLINN_PHONG: &str = include_str!("../../../examples/urp-blinn-phong.shader");

fn lab_with(files: &[(&str, &str)]) -> Lab {
    let mut lab = Lab::new().unwrap();
    files.iter().for_each(|(name, text)| lab.put(name, text.as_bytes().into()));
    lab
}

fn ask(lab: &mut Lab, request: Value) -> Value {
    serde_json::from_str(&lab.ask(&request.to_string()).unwrap()).unwrap()
}

/// Asks at the `|` of a text.
fn ask_at(question: &str, name: &str, marked: &str) -> Value {
    let before = marked.split('|').next().unwrap();
    let at = [before.matches('\n').count(), before.rsplit('\n').next().unwrap().encode_utf16().count()];
    let mut lab = lab_with(&[(name, &marked.replace('|', ""))]);
    ask(&mut lab, json!({ "ask": question, "text": { "name": name }, "at": at }))
}

fn offered(name: &str, marked: &str) -> Vec<String> {
    let answer = ask_at("complete", name, marked);
    answer["options"].as_array().unwrap().iter().map(|option| option["label"].as_str().unwrap().into()).collect()
}

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect()
}

fn assert_near(found: &[f64], expected: &[f64]) {
    let is_near = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 2e-3);
    assert!(is_near, "{found:?} is not {expected:?}");
}

#[test]
fn a_fragment_is_understood_through_its_whole_shader() {
    let fragment = |line: &str| {
        format!(
            "先求漫反射😀：\n\nfixed4 frag(v2f i) : SV_Target {{\nfloat3 n = i.worldNormal;\n{line}\nreturn n.xyzz;\n}}"
        )
    };
    let fields = offered("a.txt", &fragment("float3 m = i.wor|"));
    assert!(fields.contains(&"worldNormal".into()) && !fields.contains(&"wor".into()), "{fields:?}");
    assert!(offered("a.txt", &fragment("n = |;")).contains(&"n".into()));
    assert!(offered("a.txt", "float3 first = 1;\nreturn fi|").contains(&"first".into()));

    let hover = ask_at("hover", "a.txt", &fragment("/* 😀 */ n = i.world|Normal;"));
    assert!(hover["markdown"].as_str().unwrap().contains("float3 worldNormal"));
    assert_eq!(hover["place"], json!({ "file": "a.txt", "from": [4, 15], "to": [4, 26] }));
}

#[test]
fn the_settings_of_a_fragment_are_shaderlab() {
    let text = "Pass {\nCull |Off\nCGPROGRAM\nfixed4 frag() : SV_Target { return 1; }\nENDCG\n}";
    assert_eq!(offered("a.txt", text), ["Back", "Front", "Off"]);
}

#[test]
fn pasted_text_is_whole_only_if_nothing_was_supplied() {
    let check =
        |text: &str| ask(&mut lab_with(&[("a.txt", text)]), json!({ "ask": "check", "text": { "name": "a.txt" } }));
    let wholeness = [BLINN_PHONG, &BLINN_PHONG.replacen("normalize", "normlize", 1), "return 1;", "", "prose"];
    assert_eq!(wholeness.map(|text| check(text)["is_whole"] == true), [true, false, false, false, false]);
}

#[test]
fn a_problem_names_its_file_as_the_page_does() {
    let scene = "[[objects]]\nshader = '../shaders/a.shader'";
    let mut lab =
        lab_with(&[("scenes/a.toml", scene), ("shaders/a.shader", &BLINN_PHONG.replace("+ specular", "+ no"))]);
    let answer = ask(&mut lab, json!({ "ask": "draw", "drawing": { "input": "scenes/a.toml", "size": [8, 8] } }));
    assert_eq!(answer["problems"][0]["place"]["file"], "shaders/a.shader");
}

/// A quad that faces the camera from 2 away, with a lamp 1 before its middle.
#[test]
fn the_vectors_at_a_pixel_follow_from_the_geometry() {
    let lamp_only = BLINN_PHONG.replace("ForwardBase", "ForwardAdd");
    let unit = |[x, y, z]: [f64; 3]| [x, y, z].map(|part| part / (x * x + y * y + z * z).sqrt());
    // Both see 4 units of height there, so the middle of pixel 14,2 of 20x10 is the point (1.8, 1, 0).
    for (projection, slant) in [("fov = 90", [0.9, -0.5]), ("orthographic_size = 2", [0.0, 0.0])] {
        let scene = format!(
            "size = [20, 10]\ncamera = {{ position = [0, 0, -2], {projection} }}\n\
             lights = [{{ type = 'point', position = [0, 0, -1] }}]\n\
             objects = [{{ mesh = 'quad', scale = [9, 5, 1], shader = 'a.shader' }}]"
        );
        let mut lab = lab_with(&[("a.toml", &scene), ("a.shader", &lamp_only)]);
        let answer = ask(&mut lab, json!({ "ask": "pixel", "drawing": { "input": "a.toml" }, "pixel": [14, 2] }));
        let vectors = &answer["draws"][0]["vectors"];
        let (light, view) = (unit([-1.8, -1.0, -1.0]), unit([-1.8, -1.0, -2.0]));
        assert_near(&numbers(&vectors["normal"]["world"]), &[0.0, 0.0, -1.0]);
        assert_near(&numbers(&vectors["light"]["world"]), &light);
        assert_near(&numbers(&vectors["view"]["world"]), &view);
        assert_near(&numbers(&vectors["half"]["world"]), &unit([0, 1, 2].map(|axis| light[axis] + view[axis])));
        // In perspective, what comes towards the camera's plane leans away from the middle of the picture.
        assert_near(&numbers(&vectors["normal"]["seen"]), &slant);
    }
}

#[test]
fn the_vectors_agree_with_a_shader_on_a_squashed_and_turned_ball() {
    let scene = "size = [60, 40]\ncamera = { position = [1, 2, -3], look_at = [0, 0, 0], fov = 30 }\nlights = [{}]\n\
                 objects = [{ rotation = [20, 30, 40], scale = [2, 1, 1.5], shader = 'a.shader' }]";
    let for_urp = URP_BLINN_PHONG.replace("float3 toCamera", "float3 toLight = light.direction;\nfloat3 toCamera");
    for shader in [BLINN_PHONG, &for_urp] {
        let mut lab = lab_with(&[("a.toml", scene), ("a.shader", shader)]);
        let answer = ask(&mut lab, json!({ "ask": "pixel", "drawing": { "input": "a.toml" }, "pixel": [36, 14] }));
        let draw = &answer["draws"][0];
        for (vector, variable) in
            [("normal", "normal"), ("light", "toLight"), ("view", "toCamera"), ("half", "halfDir")]
        {
            let value =
                draw["stages"][0]["values"].as_array().unwrap().iter().find(|it| it["name"] == variable).unwrap();
            assert_near(&numbers(&draw["vectors"][vector]["world"]), &numbers(&value["numbers"]));
        }
    }
}

/// Every field of the scene's settings, its lights and the selection.
fn fields(answer: &Value) -> Vec<&Value> {
    let picture = &answer["picture"];
    let items = ["settings", "lights"].iter().flat_map(|list| picture[list].as_array().unwrap());
    let sections = items.chain([&picture["selected"]]).flat_map(|item| item["sections"].as_array().unwrap());
    sections.flat_map(|section| section["fields"].as_array().unwrap()).collect()
}

#[test]
fn each_field_of_urp_takes_the_values_that_it_offers_and_has_a_chinese_label() {
    let scene = "pipeline = 'urp'\nsize = [2, 2]\nurp = { post = {}, ssao = {} }\nobjects = [{}]\nlights = [\
                 { type = 'spot', shadows = 'hard', shadow_bias = 1, temperature = 3000, position = [0, 0, 99] }, {}]";
    let mut lab = lab_with(&[("a.toml", scene)]);
    let mut draw = |actions: Value| {
        ask(&mut lab, json!({ "ask": "draw", "language": "zh", "drawing": { "input": "a.toml" }, "actions": actions }))
    };
    let first = draw(json!([]));
    let path = |field: &Value| field["key"]["path"].as_str().unwrap().to_owned();
    let paths: Vec<_> = fields(&first).into_iter().map(path).collect();
    assert!(!paths.contains(&"pixel_light_count".into()) && !paths.contains(&"receive_shadows".into()));
    let of_lights = ["sun", "inner_spot_angle", "temperature", "own_bias", "shadow_bias"];
    let is_urps = |field: &&Value| path(field).starts_with("urp.") || of_lights.contains(&&*path(field));
    assert!(fields(&first).into_iter().filter(is_urps).count() > 30);
    for field in fields(&first).into_iter().filter(is_urps) {
        assert!(!field["label"].as_str().unwrap().contains(|c: char| c.is_ascii_lowercase()), "{field}");
        let control = &field["control"];
        let offered: Vec<_> = match control["kind"].as_str().unwrap() {
            "choice" => control["with"].as_array().unwrap().iter().map(|entry| entry[1].clone()).collect(),
            "slider" => ["start", "end"].map(|end| json!({ "numbers": [control["with"]["range"][end]] })).into(),
            "toggle" => vec![json!({ "switch": field["value"]["switch"] == false })],
            _ => vec![field["value"].clone()],
        };
        for value in offered {
            let answer = draw(json!([{ "do": "set", "key": field["key"], "to": value }]));
            let now = fields(&answer).into_iter().find(|other| other["key"] == field["key"]).unwrap();
            assert_eq!(now["value"], value, "{}: {}", path(field), answer["problems"]);
        }
    }
}

#[test]
fn under_urp_a_feature_has_its_material_and_only_a_scripts_uniforms_are_globals() {
    let scene = "pipeline = 'urp'\nsize = [2, 2]\nurp.full_screen = [{ shader = 'tint.txt' }]";
    let tint = "float _Gain;\nhalf4 frag(Varyings IN) : SV_Target {\n\
                return SAMPLE_TEXTURE2D(_BlitTexture, sampler_LinearClamp, IN.texcoord) * _Gain + _MainLightColor * _Wind[1];\n}";
    let mut lab = lab_with(&[("a.toml", scene), ("tint.txt", tint)]);
    let mut request = json!({ "ask": "draw", "drawing": { "input": "a.toml" }, "selection": { "feature": 0 } });
    let answer = ask(&mut lab, request.clone());
    let sections = &answer["picture"]["selected"]["sections"];
    let unset: Vec<_> = sections[1]["fields"].as_array().unwrap().iter().map(|field| &field["label"]).collect();
    assert_eq!(unset, ["_Wind"]);
    assert_eq!(lab.take_bytes()[..3], [0x31, 0x4d, 0x79]);
    request["actions"] = json!([{ "do": "set", "key": sections[0]["fields"][0]["key"], "to": { "numbers": [0] } }]);
    ask(&mut lab, request);
    assert_eq!(lab.take_bytes()[..3], [0; 3]);
}

#[test]
fn pasted_text_is_completed_for_the_pipeline_that_is_chosen() {
    let mut lab = lab_with(&[("a.txt", "dot(N, L)")]);
    let choice = json!({ "do": "set", "key": { "owner": "scene", "path": "pipeline" }, "to": { "word": "urp" } });
    let answer =
        ask(&mut lab, json!({ "ask": "draw", "drawing": { "input": "a.txt", "size": [4, 4] }, "actions": [choice] }));
    assert_eq!(answer["picture"]["pipeline"], "urp");
    for (edits, word) in [(&Value::Null, "CGPROGRAM"), (&answer["edits"], "UniversalForward")] {
        let whole = ask(&mut lab, json!({ "ask": "whole-shader", "text": { "name": "a.txt", "edits": edits } }));
        assert!(whole.as_str().unwrap().contains(word));
    }
}

#[test]
fn a_line_in_a_loop_gives_its_last_value_and_its_count() {
    let mut lab = lab_with(&[("a.txt", "float sum = 0;\nfor (int n = 0; n < 5; n++)\n    sum += 0.125;\nreturn sum;")]);
    let answer =
        ask(&mut lab, json!({ "ask": "pixel", "drawing": { "input": "a.txt", "size": [9, 9] }, "pixel": [4, 4] }));
    let values = answer["draws"][0]["stages"][0]["values"].as_array().unwrap();
    let on_line = |value: &&Value| value["file"] == "a.txt" && value["line"] == 3;
    let found: Vec<_> = values.iter().filter(on_line).map(|value| [&value["text"], &value["times"]]).collect();
    assert_eq!(json!(found), json!([["0.625", 5]]));
}

fn action() -> impl Strategy<Value = Value> {
    let number = || prop_oneof![9 => -1.0..1.0, 1 => Just(3e38), 1 => Just(0.0)];
    let sun = || json!({ "light": { "text": "Directional Light" } });
    let set = |path: &str, to: Value| json!({ "do": "set", "key": { "owner": "preview", "path": path }, "to": to });
    prop_oneof![
        (number(), number()).prop_map(|by| json!({ "do": "move-camera", "motion": { "orbit": by } })),
        (number(), number()).prop_map(|by| json!({ "do": "move-camera", "motion": { "pan": by } })),
        number().prop_map(|by| json!({ "do": "move-camera", "motion": { "zoom": by } })),
        (number(), number()).prop_map(move |by| json!({ "do": "drag-light", "owner": sun(), "by": by })),
        Just(json!({ "do": "add-light", "kind": "spot" })),
        Just(json!({ "do": "reset-all", "owner": "camera" })),
        "cube|quad|nothing".prop_map(move |mesh| set("mesh", json!({ "word": mesh }))),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..Default::default() })]

    /// That is what lets a page replace a worker, and follow a link.
    #[test]
    fn a_new_lab_draws_the_same_from_the_edits_alone(turns in prop::collection::vec(prop::collection::vec(action(), 1..4), 1..5)) {
        let [mut old, mut new] = [(); 2].map(|()| lab_with(&[("a.shader", BLINN_PHONG)]));
        let (mut drawing, mut answer) = (json!({ "input": "a.shader", "size": [16, 16] }), Value::Null);
        for actions in turns {
            answer = ask(&mut old, json!({ "ask": "draw", "drawing": drawing, "actions": actions }));
            drawing["edits"] = answer["edits"].clone();
        }
        let again = ask(&mut new, json!({ "ask": "draw", "drawing": drawing }));
        prop_assert!(!again["problems"].to_string().contains("damaged"));
        prop_assert_eq!(&again["picture"], &answer["picture"]);
        prop_assert_eq!(new.take_bytes(), old.take_bytes());
    }

    #[test]
    fn no_cut_of_a_shader_and_no_cursor_is_a_panic(from in 0..2100usize, length in 0..900usize, line in 0..30u32, character in 0..60u32) {
        let text: String = BLINN_PHONG.replace("camera", "相机").chars().skip(from).take(length).collect();
        let mut lab = lab_with(&[("a.txt", &text)]);
        for question in ["check", "hover", "complete"] {
            let request = json!({ "ask": question, "text": { "name": "a.txt" }, "at": [line, character] });
            prop_assert!(lab.ask(&request.to_string()).is_ok());
        }
    }
}
