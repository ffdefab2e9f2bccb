//! Post-processing, against the formulas of each effect. An HDR camera's pixels are linear values.

use glam::{Mat3, Vec2, Vec3};

use crate::harness::{Fixture, Shots};

const MIDDLE: [u32; 2] = [16, 16];
const LUMINANCE: Vec3 = Vec3::new(0.212_672_9, 0.715_152_2, 0.072_175);
/// The colour table has 32 steps of 8 bits.
const TABLE_ERROR: f32 = 0.005;

/// The whole picture in `color`, which may use `pixel`, counted from the bottom left.
fn painted(color: &str) -> Fixture {
    let shader = format!(
        r#"Shader "Test" {{ SubShader {{ Pass {{ Cull Off HLSLPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        float4 vert(float4 corner : POSITION) : SV_POSITION {{ return float4(2 * corner.xy, 0.5, 1); }}
        float4 frag(float4 pixel : SV_POSITION) : SV_Target {{ return float4((float3)({color}), 0.5); }}
        ENDHLSL }} }} }}"#
    );
    Fixture::new().file("a.shader", shader)
}

const QUAD: &str = "pipeline = 'urp'\nobjects = [{ mesh = 'quad', shader = 'a.shader' }]";

fn processed(fixture: &Fixture, post: &str) -> Shots {
    fixture
        .scene(&format!("{QUAD}\ncolor_space = 'linear'\ncamera.hdr = true\nurp.hdr_alpha = true\n[urp.post]\n{post}"))
}

#[track_caller]
fn expect_graded(color: Vec3, post: &str, expected: Vec3, tolerance: f32) {
    let fixture = painted(&format!("float3({}, {}, {})", color.x, color.y, color.z));
    processed(&fixture, post).expect_within(MIDDLE, &expected.extend(1.0).to_array(), tolerance);
}

fn linear(encoded: f32) -> f32 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

fn encoded(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

fn neutral(value: f32) -> f32 {
    let curve = |x: f32| (0.2 * x * x + 0.0696 * x + 0.00544) / (0.2 * x * x + 0.29 * x + 0.0816) - 1.0 / 15.0;
    curve(value / curve(5.3)) / curve(5.3)
}

#[test]
fn with_no_effect_colours_are_only_clamped_and_white_is_not_quite_white() {
    expect_graded(Vec3::new(0.1, 0.5, 3.0), "", Vec3::new(0.1, 0.5, 253.0 / 255.0), 0.0025);
}

#[test]
fn dark_colours_pass_smoothly_between_the_bytes_of_the_table() {
    // Its second step, 1/31, is stored as 8/255.
    let color = Vec3::new(0.001, 0.003, 0.01);
    expect_graded(color, "", color * 31.0 * 8.0 / 255.0, 0.0002);
}

#[test]
fn exposure_comes_before_the_tonemap() {
    let color = Vec3::new(0.05, 0.4, 1.5);
    let post = "tonemapping = 'neutral'\nadjustments.exposure = 1";
    expect_graded(color, post, (2.0 * color).map(neutral), TABLE_ERROR);
}

#[test]
fn aces_follows_the_curve_of_the_version() {
    // A grey has no glow, no red and no saturation to lose, which leaves the curve and the dim surround.
    let newer = |x: f32| (x * x + 0.024_578_6 * x - 0.000_090_537) / (0.983_729 * x * x + 0.432_951 * x + 0.238_081);
    let older = |x: f32| x * (2.785_085 * x + 0.107_772) / (2.936_045 * x * x + 0.887_122 * x + 0.806_889);
    for grey in [0.18, 2.0] {
        let mut fixture = painted(&grey.to_string());
        for post in ["", "hdr_grading = true"] {
            let shots = processed(&fixture, &format!("tonemapping = 'aces'\n{post}"));
            shots.expect_within(MIDDLE, &[newer(grey).powf(0.9811); 3], TABLE_ERROR);
        }
        fixture.options.compile.unity_version = Some("2021.3".parse().unwrap());
        let shots = processed(&fixture, "tonemapping = 'aces'");
        shots.expect_within(MIDDLE, &[older(grey).powf(0.9811); 3], TABLE_ERROR);
    }
}

#[test]
fn contrast_filter_hue_and_saturation_apply_in_that_order() {
    let color = Vec3::new(0.5, 0.3, 0.2);
    let contrasted = color.map(|x| {
        let log = 0.244_161 * (5.555_556 * x + 0.047_996).log10() + 0.386_036;
        (10_f32.powf(((log - 0.413_588_4) * 1.3 + 0.413_588_4 - 0.386_036) / 0.244_161) - 0.047_996) / 5.555_556
    });
    let filtered = contrasted * Vec3::new(1.0, 0.8, 0.6).map(linear);
    // A third of a turn takes red to green, and green to blue.
    let turned = Vec3::new(filtered.z, filtered.x, filtered.y);
    let expected = Vec3::splat(turned.dot(LUMINANCE)).lerp(turned, 0.6);
    let post = "adjustments = { contrast = 30, filter = [1, 0.8, 0.6], hue_shift = 120, saturation = -40 }";
    expect_graded(color, post, expected, TABLE_ERROR);
}

#[test]
fn white_balance_scales_the_cone_responses() {
    let rows = |numbers: [f32; 9]| Mat3::from_cols_array(&numbers).transpose();
    let from_xyz = rows([0.7328, 0.4296, -0.1624, -0.7036, 1.6975, 0.0061, 0.003, 0.0136, 0.9834]);
    let from_rgb = rows([0.3904, 0.54994, 0.00893, 0.07084, 0.96317, 0.00136, 0.02311, 0.12802, 0.93625]);
    let color = Vec3::new(0.3, 0.4, 0.2);
    for (temperature, tint, x) in [(39.0, 13.0, 0.31271 - 0.03), (-39.0, -13.0, 0.31271 + 0.06)] {
        let y = 2.87 * x - 3.0 * x * x - 0.275_095 + 0.05 * tint / 65.0;
        let gains = Vec3::new(0.949_237, 1.03542, 1.08728) / (from_xyz * Vec3::new(x, y, 1.0 - x - y) / y);
        let post = format!("white_balance = {{ temperature = {temperature}, tint = {tint} }}");
        expect_graded(color, &post, from_rgb.inverse() * (gains * (from_rgb * color)), TABLE_ERROR);
    }
}

#[test]
fn hdr_grading_comes_before_the_tonemap() {
    let (color, post) = (Vec3::splat(2.0), "tonemapping = 'neutral'\nadjustments.filter = [1, 0.5, 0.25]");
    let filter = Vec3::new(1.0, 0.5, 0.25).map(linear);
    expect_graded(color, post, color.map(neutral) * filter, TABLE_ERROR);
    expect_graded(color, &format!("{post}\nhdr_grading = true"), (color * filter).map(neutral), TABLE_ERROR);
}

#[test]
fn the_vignette_tints_by_distance_from_its_centre() {
    let mut fixture = painted("0.8");
    fixture.options.size = Some([64, 32]);
    for (rounded, aspect) in [(false, 1.0), (true, 2.0)] {
        let shape = format!("intensity = 0.3, smoothness = 0.4, center = [0.4, 0.7], rounded = {rounded}");
        let shots = processed(&fixture, &format!("vignette = {{ {shape}, color = [0.5, 0, 0] }}"));
        for [x, y] in [[25, 9], [50, 4], [5, 28], [63, 31]] {
            let uv = Vec2::new((x as f32 + 0.5) / 64.0, 1.0 - (y as f32 + 0.5) / 32.0);
            let outwards = 0.9 * (uv - Vec2::new(0.4, 0.7)) * Vec2::new(aspect, 1.0);
            let kept = (1.0 - outwards.length_squared()).max(0.0).powf(2.0);
            let expected = 0.8 * Vec3::new(0.5, 0.0, 0.0).lerp(Vec3::ONE, kept);
            shots.expect_within([x, y], &expected.to_array(), TABLE_ERROR);
        }
    }
}

#[test]
fn a_gamma_project_and_a_multisampled_camera_are_processed_in_linear_values() {
    for (space, color) in [("gamma", 0.4), ("linear", linear(0.4))] {
        let scene = format!("{QUAD}\nmsaa = 4\ncolor_space = '{space}'\nurp.post.adjustments.exposure = 1");
        painted(&color.to_string()).scene(&scene).expect(MIDDLE, &[encoded(2.0 * linear(0.4)); 3]);
    }
}

// ---- Bloom

/// A grey picture whose row 0 is the bottom.
struct Level {
    size: [i32; 2],
    values: Vec<f32>,
}

impl Level {
    fn new(size: [i32; 2], value_at: impl Fn(Vec2) -> f32) -> Self {
        let uv = |at: i32| (Vec2::new((at % size[0]) as f32, (at / size[0]) as f32) + 0.5) / Self::extent(size);
        Self { size, values: (0..size[0] * size[1]).map(|at| value_at(uv(at))).collect() }
    }

    fn extent([width, height]: [i32; 2]) -> Vec2 {
        Vec2::new(width as f32, height as f32)
    }

    /// Filtered by a kernel of at most two texels' radius, at a UV moved by some texels.
    fn read(&self, uv: Vec2, texels: [f32; 2], kernel: fn(f32) -> f32) -> f32 {
        let at = uv * Self::extent(self.size) - 0.5 + Vec2::from(texels);
        let around = |centre: f32| centre.floor() as i32 - 1..=centre.floor() as i32 + 2;
        let texel = |x: i32, y: i32| y.clamp(0, self.size[1] - 1) * self.size[0] + x.clamp(0, self.size[0] - 1);
        let weighed = |(x, y)| {
            self.values[texel(x, y) as usize] * kernel((x as f32 - at.x).abs()) * kernel((y as f32 - at.y).abs())
        };
        around(at.x).flat_map(|x| around(at.y).map(move |y| (x, y))).map(weighed).sum()
    }
}

fn tent(distance: f32) -> f32 {
    (1.0 - distance).max(0.0)
}

fn b_spline(distance: f32) -> f32 {
    ((2.0 - distance).max(0.0).powi(3) - 4.0 * tent(distance).powi(3)) / 6.0
}

/// The glow that a picture gets from a threshold of 1 and a scatter of 0.5, starting at 1/`shrink` of its size.
fn glow(picture: &Level, shrink: i32, levels: usize, high_quality: bool) -> Level {
    let first = Level::new(picture.size.map(|side| side / shrink), |uv| {
        let square = |[x, y]: [f32; 2]| {
            [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]].map(|[u, v]| picture.read(uv, [x + u, y + v], tent))
        };
        let mean = |centre| square(centre).iter().sum::<f32>() / 4.0;
        let outer: f32 = [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]].map(mean).iter().sum();
        let value = if high_quality { mean([0.0; 2]) / 2.0 + outer / 8.0 } else { picture.read(uv, [0.0; 2], tent) };
        (value - 1.0).max((value - 0.5).clamp(0.0, 1.0).powi(2) / 2.0)
    });
    let gaussian = |read: &dyn Fn(f32) -> f32| {
        (-4..=4_i32)
            .map(|at| [0.227, 0.1946, 0.1216, 0.0541, 0.0162][at.unsigned_abs() as usize] * read(at as f32))
            .sum()
    };
    let smaller = |level: &Level| {
        let size = level.size.map(|side| (side / 2).max(1));
        let across = Level::new(size, |uv| gaussian(&|step| level.read(uv, [2.0 * step, 0.0], tent)));
        Some(Level::new(size, |uv| gaussian(&|step| across.read(uv, [0.0, step], tent))))
    };
    let enlarge = if high_quality { b_spline } else { tent };
    let mix = |below: Level, level: Level| {
        Level::new(level.size, |uv| (level.read(uv, [0.0; 2], tent) + below.read(uv, [0.0; 2], enlarge)) / 2.0)
    };
    let pyramid: Vec<_> = std::iter::successors(Some(first), smaller).take(levels).collect();
    let top = pyramid.into_iter().rev().reduce(mix).unwrap();
    Level::new(picture.size, |uv| top.read(uv, [0.0; 2], enlarge))
}

#[test]
fn bloom_is_a_pyramid_of_blurs() {
    let mut fixture = painted("all(abs(pixel.xy - float2(21.5, 30.5)) < 3) ? 12 : 0.25");
    fixture.options.size = Some([72, 48]);
    let is_bright = |uv: Vec2| (uv * Vec2::new(72.0, 48.0) - Vec2::new(21.5, 30.5)).abs().max_element() < 2.9;
    let picture = Level::new([72, 48], |uv| if is_bright(uv) { 12.0 } else { 0.25 });
    // The first level is 36 wide, which gives floor(log2(36) - 1) levels.
    for (keys, shrink, levels) in [
        ("high_quality = false", 2, 4),
        ("high_quality = true", 2, 4),
        ("max_levels = 2", 2, 2),
        ("skipped_levels = 1", 2, 3),
        ("skipped_levels = 9", 2, 1),
        ("quarter_size = true", 4, 3),
    ] {
        let shots =
            processed(&fixture, &format!("bloom = {{ threshold = 1, scatter = 0.5, intensity = 0.5, {keys} }}"));
        let glow = glow(&picture, shrink, levels, keys == "high_quality = true");
        for (at, (own, glow)) in (0..).zip(picture.values.iter().zip(&glow.values)) {
            shots.expect_within([at % 72, 47 - at / 72], &[(own + 0.5 * glow).min(0.992); 3], 0.012);
        }
    }
}

#[test]
fn bloom_has_a_soft_threshold_a_limit_and_a_tint_of_the_same_luminance() {
    let (color, threshold) = (Vec3::new(0.2, 0.1, 0.05), linear(0.5));
    let share = (0.2 - threshold / 2.0).powi(2) / (2.0 * threshold) / 0.2;
    let tint = Vec3::new(1.0, 0.5, 1.0).map(linear);
    let expected = color + color * share * 4.0 * tint / tint.dot(LUMINANCE);
    expect_graded(color, "bloom = { threshold = 0.5, intensity = 4, tint = [1, 0.5, 1] }", expected, TABLE_ERROR);
    let post = "bloom = { threshold = 0, intensity = 1, clamp = 0.1 }";
    expect_graded(color, post, color + color.min(Vec3::splat(0.1)), TABLE_ERROR);
}

#[test]
fn a_picture_of_one_pixel_blooms() {
    let mut fixture = painted("0.25");
    fixture.options.size = Some([1, 1]);
    processed(&fixture, "bloom = { threshold = 0, intensity = 1 }").expect_within([0, 0], &[0.5; 3], TABLE_ERROR);
}
