//! The Artistic nodes, colours and gradients.

use glam::{Mat3, Vec3, vec3};
use serde_json::json;

use super::{Cases, PIXEL, STEP, lerp, saturate};
use crate::graph::builder::{color, vector};
use crate::graph::{to_linear, to_srgb};

const BASE: [f32; 4] = [0.2, 0.7, 0.4, 0.9];
const TOP: [f32; 4] = [0.6, 0.35, 0.1, 0.8];
/// Its hue is 30°, its saturation 0.75 and its value 0.8.
const ORANGE: [f32; 3] = [0.8, 0.5, 0.2];
const ORANGE_HSV: [f32; 3] = [30.0 / 360.0, 0.75, 0.8];

#[test]
fn they_follow_their_formulas() {
    cases().run();
}

pub fn cases() -> Cases {
    let mut cases = Cases::new();
    blends(&mut cases);
    adjustments(&mut cases);
    normals(&mut cases);
    gradients(&mut cases);
    cases
}

fn blends(cases: &mut Cases) {
    fn overlay(base: f32, top: f32, is_dark: bool) -> f32 {
        if is_dark { 2.0 * base * top } else { 1.0 - 2.0 * (1.0 - base) * (1.0 - top) }
    }
    let modes: [fn(f32, f32) -> f32; 22] = [
        |base, top| 1.0 - (1.0 - top) / base,
        f32::min,
        |base, top| (top - base).abs(),
        |base, top| base / (1.0 - top),
        |base, top| base / top,
        |base, top| top + base - 2.0 * top * base,
        |base, top| overlay(base, top, top <= 0.5),
        |base, top| f32::from(top >= 1.0 - base),
        f32::max,
        |base, top| base + top - 1.0,
        |base, top| base + top,
        |base, top| if top < 0.5 { (base + 2.0 * top - 1.0).max(0.0) } else { (base + 2.0 * (top - 0.5)).min(1.0) },
        |base, top| top + 2.0 * base - 1.0,
        |base, top| base * top,
        |base, top| 1.0 - (1.0 - top - base).abs(),
        |base, top| overlay(base, top, base <= 0.5),
        |base, top| if top >= 0.5 { (2.0 * (base - 0.5)).max(top) } else { (2.0 * base).min(top) },
        |base, top| 1.0 - (1.0 - top) * (1.0 - base),
        |base, top| match top >= 0.5 {
            true => base.sqrt() * (2.0 * top - 1.0) + 2.0 * base * (1.0 - top),
            false => 2.0 * base * top + base * base * (1.0 - 2.0 * top),
        },
        |base, top| base - top,
        |base, top| if base >= 0.5 { top / (2.0 * (1.0 - base)) } else { 1.0 - (1.0 - top) / (2.0 * base) },
        |_, top| top,
    ];
    for (mode, formula) in modes.into_iter().enumerate() {
        let expected = [0, 1, 2, 3].map(|at| lerp(BASE[at], formula(BASE[at], TOP[at]), 0.75));
        cases.add("Blend", json!({ "m_BlendMode": mode }), &[(0, &BASE), (1, &TOP), (3, &[0.75])], 2, expected);
    }
}

fn adjustments(cases: &mut Cases) {
    let (orange, input) = (Vec3::from(ORANGE), (0, &ORANGE[..]));
    let mixer = json!({ "outRed": vector(&[0.0, 1.0, 0.5]), "outGreen": vector(&[2.0, 0.0, 0.0]), "outBlue": vector(&[1.0, 1.0, 1.0]) });
    cases.add("ChannelMixer", json!({ "m_ChannelMixer": mixer }), &[input], 1, [0.6, 1.6, 1.5]);
    let middle = 0.5_f32.powf(2.2);
    cases.plain("Contrast", &[input, (1, &[1.5])], 2, ORANGE.map(|x| (x - middle) * 1.5 + middle));
    let luma = orange.dot(vec3(0.212_672_9, 0.715_152_2, 0.072_175));
    cases.plain("Saturation", &[input, (1, &[0.3])], 2, ORANGE.map(|x| luma + 0.3 * (x - luma)));
    cases.add(
        "InvertColors",
        json!({ "m_RedChannel": true, "m_AlphaChannel": true }),
        &[(0, &BASE)],
        1,
        [0.8, 0.7, 0.4, 0.1],
    );
    cases.add("ChannelMask", json!({ "m_ChannelMask": 10 }), &[(0, &BASE)], 1, [0.0, 0.7, 0.0, 0.9]);
    cases.add("ChannelMask", json!({ "m_ChannelMask": 10 }), &[input], 1, ORANGE);
    cases.add("Hue", json!({ "m_HueMode": 0 }), &[input, (1, &[-120.0])], 2, [0.5, 0.2, 0.8]);
    cases.add("Hue", json!({ "m_HueMode": 1 }), &[input, (1, &[0.5])], 2, [0.2, 0.5, 0.8]);
    let forms = [ORANGE, ORANGE.map(to_linear), ORANGE_HSV];
    for (from, to) in (0..9).map(|pair| (pair / 3, pair % 3)) {
        cases.add(
            "ColorspaceConversion",
            json!({ "m_Conversion": { "from": from, "to": to } }),
            &[(0, &forms[from])],
            1,
            forms[to],
        );
    }

    // The two colours are 0.3 apart.
    let (near, beyond) = (&[0.8, 0.5, 0.5][..], (0.3 - 0.1) / 0.8);
    cases.plain("ColorMask", &[input, (1, near), (2, &[0.1]), (4, &[0.8])], 3, [1.0 - beyond]);
    cases.plain(
        "ReplaceColor",
        &[input, (1, near), (2, &[0.0]), (3, &[0.1]), (5, &[0.8])],
        4,
        ORANGE.map(|x| x * beyond),
    );
    cases.plain("FadeTransition", &[(1, &[0.7]), (2, &[0.4]), (3, &[2.0])], 0, [0.4 * 3.0 + (0.7 - 1.0) * 2.0]);

    for temperature in [-0.3, 0.4] {
        let (t1, t2): (f32, f32) = (temperature * 10.0 / 6.0, 0.2 * 10.0 / 6.0);
        let x = 0.31271 - t1 * if t1 < 0.0 { 0.1 } else { 0.05 };
        let y = 2.87 * x - 3.0 * x * x - 0.275_095_07 + t2 * 0.05;
        let rows = |rows| Mat3::from_cols_array(&rows).transpose();
        let white = rows([0.7328, 0.4296, -0.1624, -0.7036, 1.6975, 0.0061, 0.003, 0.0136, 0.9834])
            * vec3(x / y, 1.0, (1.0 - x - y) / y);
        let to_cones = rows([
            0.390_405,
            0.549_941,
            0.008_926_32,
            0.070_841_6,
            0.963_172,
            0.001_357_75,
            0.023_108_2,
            0.128_021,
            0.936_245,
        ]);
        let expected = to_cones.inverse() * (to_cones * orange * vec3(0.949_237, 1.03542, 1.08728) / white);
        cases.plain("WhiteBalance", &[input, (1, &[temperature]), (2, &[0.2])], 3, expected.to_array());
    }

    let thresholds = [1.0, 9.0, 3.0, 11.0, 13.0, 5.0, 15.0, 7.0, 4.0, 12.0, 2.0, 10.0, 16.0, 8.0, 14.0, 6.0];
    let threshold = |x: u32, y: u32| thresholds[(x % 4 * 4 + y % 4) as usize] / 17.0;
    cases.plain("Dither", &[(0, &[0.5])], 2, [0.5 - threshold(PIXEL[0], 31 - PIXEL[1])]);
    for (x, y) in [(1, 0), (0, 3), (7, 6)] {
        cases.plain(
            "Dither",
            &[(0, &[0.5]), (1, &[x, y].map(|it| (it as f32 + 0.5) * STEP))],
            2,
            [0.5 - threshold(x, y)],
        );
    }
}

fn normals(cases: &mut Cases) {
    let (a, b) = (vec3(0.3, -0.2, 0.9).normalize(), vec3(-0.1, 0.5, 0.8).normalize());
    let both = [(0, &a.to_array()[..]), (1, &b.to_array()[..])];
    cases.plain("NormalBlend", &both, 2, vec3(a.x + b.x, a.y + b.y, a.z * b.z).normalize().to_array());
    let reoriented = glam::Quat::from_rotation_arc(Vec3::Z, a) * b;
    cases.add("NormalBlend", json!({ "m_BlendMode": 1 }), &both, 2, reoriented.to_array());
    cases.plain("NormalReconstructZ", &[(0, &[a.x, a.y])], 2, a.to_array());
    cases.plain("NormalStrength", &[both[0], (1, &[0.5])], 2, [0.5 * a.x, 0.5 * a.y, lerp(1.0, a.z, 0.5)]);
    let packed = a * 0.5 + 0.5;
    cases.plain("NormalUnpack", &[(0, &[1.0, packed.y, 0.0, packed.x])], 1, a.to_array());
    cases.add("NormalUnpack", json!({ "m_NormalMapSpace": 1 }), &[(0, &packed.to_array())], 1, a.to_array());
    // The height is u, which rises by 1 over the quad's width. The quad faces -z.
    let tilted = vec3(-0.5, 0.0, 1.0).normalize();
    for (space, expected) in [(0, tilted), (1, tilted.with_z(-tilted.z))] {
        cases.build("NormalFromHeight", expected.to_array(), |graph| {
            let inputs = [(0, (graph.node("UV", json!({})), 0)), (2, graph.constant(&[0.5]))];
            (graph.fed("NormalFromHeight", json!({ "m_OutputSpace": space }), &inputs), 1)
        });
    }
}

fn gradients(cases: &mut Cases) {
    let as_srgb = [to_linear(0.2), to_linear(0.7), to_linear(0.4), 0.9];
    for (version, mode, expected) in [(1, 0, as_srgb), (1, 1, BASE), (0, 1, as_srgb)] {
        cases.add(
            "Color",
            json!({ "m_SGVersion": version, "m_Color": { "color": color(BASE), "mode": mode } }),
            &[],
            0,
            expected,
        );
    }
    for kelvin in [800.0_f32, 3000.0, 9000.0] {
        let green =
            if kelvin > 6500.0 { 35_200_000.0 * kelvin.powf(-1.5) + 184.0 } else { 100.04 * kelvin.ln() - 623.6 };
        let bytes = [56_100_000.0 * kelvin.powf(-1.5) + 148.0, green, 194.18 * kelvin.ln() - 1448.6];
        cases.plain(
            "Blackbody",
            &[(0, &[kelvin])],
            1,
            bytes.map(|byte| saturate(byte / 255.0) * saturate(kelvin / 1000.0)),
        );
    }

    // Halfway from the second key to the third, and a quarter of the way through the alphas.
    let keys = [[1.0, 0.0, 0.0, 0.0], [0.2, 0.2, 0.2, 0.2], [0.8, 0.8, 0.8, 0.6]].map(|key| vector(&key));
    let perceptual = ((0.2_f32.cbrt() + 0.8_f32.cbrt()) / 2.0).powi(3);
    let mut sample = |kind, version: i32, mode: i32, grey: f32, alpha: f32| {
        let gradient = json!({ "m_SerializableColorKeys": keys, "m_SerializableMode": mode,
            "m_SerializableAlphaKeys": [vector(&[1.0, 0.2]), vector(&[0.0, 1.0])] });
        cases.build(kind, [grey, grey, grey, alpha], |graph| {
            let inputs = [(0, (graph.node("Gradient", gradient), 0)), (1, graph.constant(&[0.4]))];
            (graph.fed("SampleGradient", json!({ "m_SGVersion": version }), &inputs), 2)
        });
    };
    sample("Gradient", 1, 0, 0.5, 0.75);
    sample("SampleGradient", 0, 0, to_linear(0.5), 0.75);
    sample("SampleGradient", 1, 1, 0.8, 0.0);
    sample("SampleGradient", 1, 2, perceptual, 0.75);
    cases.scene = format!("color_space = 'gamma'\n{}", cases.scene);
    let hdr = json!({ "m_SGVersion": 1, "m_Color": { "color": color(BASE), "mode": 1 } });
    cases.add("Color", hdr, &[], 0, [to_srgb(0.2), to_srgb(0.7), to_srgb(0.4), 0.9]);
    cases.add("Color", json!({ "m_Color": { "color": color(BASE) } }), &[], 0, BASE);
}
