//! The nodes that read textures.

use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use serde_json::{Value, json};

use super::{Cases, UV};
use crate::graph::builder::{Graph, Port, picture};
use crate::graph::{FLAT, meta};
use crate::harness::Fixture;

/// Of the 4 by 4 picture, counted from the bottom left. Its slices, in a strip of six, differ in alpha.
fn texel(x: u32, y: u32, slice: u32) -> [u8; 4] {
    [40 + 50 * x, 30 + 60 * y, 10 * (x + 4 * y), 255 - 20 * slice].map(|it| it as u8)
}

fn read(uv: Vec2, slice: u32) -> Vec4 {
    let at = (uv.fract_gl() * 4.0).as_uvec2();
    Vec4::from(texel(at.x, at.y, slice).map(f32::from)) / 255.0
}

pub fn with_pictures(fixture: Fixture) -> Fixture {
    let settings = |shape: u32| {
        let sampling = "  mipmaps: {sRGBTexture: 0}\n  textureSettings: {filterMode: 0}\n  flipbookColumns: 6\n  flipbookRows: 1\n";
        format!(
            "{}TextureImporter:\n{sampling}  textureShape: {shape}\n  generateCubemap: 6\n  nPOTScale: 0\n",
            meta(shape)
        )
    };
    let mut fixture = fixture.image("1.png", [4, 4], |x, y| texel(x, 3 - y, 0)).file("1.png.meta", settings(1));
    for shape in [2, 4, 8] {
        let name = format!("{shape}.png");
        fixture = fixture
            .image(&name, [24, 4], |x, y| texel(x % 4, 3 - y, x / 4))
            .file(&format!("{name}.meta"), settings(shape));
    }
    fixture
}

/// Each with the GUID of its picture, and the field that holds that.
fn asset(graph: &mut Graph, kind: &str) -> Port {
    let (guid, field) = match kind {
        "CubemapAsset" => (2, "m_Cubemap"),
        "Texture2DArrayAsset" => (4, "m_Texture"),
        "Texture3DAsset" => (8, "m_Texture"),
        _ => (1, "m_Texture"),
    };
    (graph.node(kind, json!({ field: picture(guid) })), 0)
}

impl Cases {
    /// A node with an asset's texture at one input.
    fn reading(
        &mut self,
        (kind, fields): (&'static str, Value),
        texture: (i64, &'static str),
        inputs: &[(i64, &[f32])],
        output: i64,
        expected: impl AsRef<[f32]>,
    ) {
        let build = |graph: &mut Graph| {
            let mut inputs = Vec::from_iter(inputs.iter().map(|&(slot, numbers)| (slot, graph.constant(numbers))));
            inputs.push((texture.0, asset(graph, texture.1)));
            (graph.fed(kind, fields.clone(), &inputs), output)
        };
        self.build(kind, &expected, build).about(fields.clone()).within(3e-3);
        if self.all.iter().all(|case| case.kind != texture.1) {
            self.build(texture.1, expected, build).within(3e-3);
        }
    }
}

#[test]
fn they_follow_their_formulas() {
    cases().run();
}

pub fn cases() -> Cases {
    let mut cases = Cases::new();
    let (flat, here, plain) = ((1, "Texture2DAsset"), read(UV.into(), 0), |kind| (kind, json!({})));
    cases.reading(plain("SampleTexture2D"), flat, &[], 0, here.to_array());
    let mean = (0..16).map(|at| read(vec2((at % 4) as f32, (at / 4) as f32) / 4.0, 0)).sum::<Vec4>() / 16.0;
    for (channel, value) in (0..).zip(here.to_array()) {
        cases.reading(plain("SampleTexture2D"), flat, &[], 4 + channel, [value]);
        cases.reading(plain("SampleTexture2DLOD"), flat, &[(4, &[2.0])], 5 + channel, [mean[channel as usize]]);
    }
    for (mode, inputs) in
        [(1, &[(9, &[2.0][..])][..]), (2, &[(10, &[1.0, 0.0]), (11, &[0.0, 1.0])]), (3, &[(8, &[9.0])])]
    {
        cases.reading(("SampleTexture2D", json!({ "m_MipSamplingMode": mode })), flat, inputs, 0, mean.to_array());
    }
    let unpacked = |texel: Vec4| {
        let xy = vec2(texel.x * texel.w, texel.y) * 2.0 - 1.0;
        xy.extend((1.0 - xy.length_squared()).max(0.0).sqrt())
    };
    for (space, normal) in [(0, unpacked(here)), (1, here.truncate() * 2.0 - 1.0)] {
        let fields = json!({ "m_TextureType": 1, "m_NormalMapSpace": space });
        cases.reading(("SampleTexture2D", fields), flat, &[], 0, normal.extend(1.0).to_array());
    }
    cases.reading(
        plain("SampleTexture2DArray"),
        (1, "Texture2DArrayAsset"),
        &[(8, &[3.0])],
        0,
        read(UV.into(), 3).to_array(),
    );
    cases.reading(
        plain("SampleTexture3D"),
        (1, "Texture3DAsset"),
        &[(2, &[0.3, 0.9, 0.75])],
        0,
        read(vec2(0.3, 0.9), 4).to_array(),
    );
    // The faces are in the order +X, -X, +Y, -Y, +Z, -Z; the second ray is mirrored to -Y.
    let alpha_of = |kind, inputs: &'static [(i64, &'static [f32])]| {
        move |graph: &mut Graph| {
            let mut inputs = Vec::from_iter(inputs.iter().map(|&(slot, numbers)| (slot, graph.constant(numbers))));
            inputs.push((1, asset(graph, "CubemapAsset")));
            let color = (graph.fed(kind, json!({}), &inputs), 0);
            (graph.fed("Split", json!({}), &[(0, color)]), 4)
        }
    };
    for (kind, face) in [("SampleRawCubemap", 5), ("CubemapAsset", 5)] {
        cases.build(kind, [read(Vec2::ZERO, face).w], alpha_of("SampleRawCubemap", &[(2, &[0.1, 0.2, -1.0])]));
    }
    cases.build(
        "SampleCubemap",
        [read(Vec2::ZERO, 3).w],
        alpha_of("SampleCubemap", &[(2, &[0.3, 1.0, 0.0]), (3, &[1.0, 0.0, 0.0])]),
    );

    let red = |x, y| f32::from(texel(x, y, 0)[0]) / 255.0;
    cases.reading(
        plain("GatherTexture2D"),
        flat,
        &[(2, &[0.25, 0.5]), (4, &[1.0, 0.0])],
        0,
        [red(1, 2), red(2, 2), red(2, 1), red(1, 1)],
    );
    // A texel is eight pixels wide.
    for (clamps, level) in [(true, 0.0), (false, -3.0)] {
        cases.reading(("CalculateLevelOfDetailTexture2D", json!({ "m_Clamp": clamps })), flat, &[], 0, [level]);
    }
    for (output, expected) in [(0, 4.0), (2, 4.0), (3, 0.25), (4, 0.25)] {
        cases.reading(plain("Texture2DProperties"), flat, &[], output, [expected]);
    }
    let rise = (read(Vec2::from(UV) + vec2(0.1, 0.0), 0).x - here.x) * 3.0;
    let normal = vec3(1.0, 0.0, rise).cross(Vec3::Y).normalize();
    cases.reading(plain("NormalFromTexture"), (0, "Texture2DAsset"), &[(3, &[1.0]), (4, &[3.0])], 5, normal.to_array());

    let (position, normal) = (vec3(0.1, 0.3, 0.45), vec3(0.48, -0.6, 0.64));
    let shares = normal.abs().powf(3.0) / normal.abs().powf(3.0).element_sum();
    let at = position * 2.0;
    let [x, y, z] = [vec2(at.z, at.y), vec2(at.x, at.z), vec2(at.x, at.y)].map(|uv| read(uv, 0));
    let inputs = [(3, &position.to_array()[..]), (4, &normal.to_array()), (5, &[2.0]), (6, &[3.0])];
    cases.reading(plain("Triplanar"), flat, &inputs, 0, (x * shares.x + y * shares.y + z * shares.z).to_array());
    let [x, y, z] = [x, y, z].map(unpacked);
    let whiteout = shares.x * vec3(x.z * normal.x, x.y + normal.y, x.x + normal.z)
        + shares.y * vec3(y.x + normal.x, y.z * normal.y, y.y + normal.z)
        + shares.z * vec3(z.x + normal.x, z.y + normal.y, z.z * normal.z);
    // The quad's tangent space is the world's, with z turned round.
    let expected = (whiteout * vec3(1.0, 1.0, -1.0)).normalize().extend(1.0);
    cases.reading(("Triplanar", json!({ "m_TextureType": 1 })), flat, &inputs, 0, expected.to_array());

    for (wrap, x) in [(0, 0.3), (1, 0.99), (2, 0.7)] {
        cases.build("SamplerState", read(vec2(x, 0.6), 0).to_array(), |graph| {
            let sampler = (graph.node("SamplerState", json!({ "m_filter": 1, "m_wrap": wrap })), 0);
            let inputs = [(1, asset(graph, "Texture2DAsset")), (2, graph.constant(&[1.3, 0.6])), (3, sampler)];
            (graph.fed("SampleTexture2D", json!({}), &inputs), 0)
        });
    }
    tiled(&mut cases);
    parallax(&mut cases);
    cases
}

fn tiled(cases: &mut Cases) {
    cases.scene = format!("{FLAT}properties._Map = {{ texture = '1.png', tiling = [2, 3], offset = [0.1, 0.2] }}");
    let placed = read(Vec2::from(UV) * vec2(2.0, 3.0) + vec2(0.1, 0.2), 0);
    let map = |graph: &mut Graph| graph.property("Texture2D", "_Map", json!({ "useTilingAndOffset": true }));
    let sampled = |graph: &mut Graph, texture| (graph.fed("SampleTexture2D", json!({}), &[(1, texture)]), 0);
    cases.build("SampleTexture2D", placed.to_array(), |graph| Some(map(graph)).map(|it| sampled(graph, it)).unwrap());
    for (output, expected) in [(1, &[2.0, 3.0][..]), (2, &[0.1, 0.2]), (3, &read(UV.into(), 0).to_array())] {
        cases.build("SplitTextureTransform", expected, |graph| {
            let texture = map(graph);
            let port = (graph.fed("SplitTextureTransform", json!({}), &[(0, texture)]), output);
            if output == 3 { sampled(graph, port) } else { port }
        });
    }
}

/// The quad is seen at 45°, so the way to the camera in tangent space is (1, 0, 1) / √2.
fn parallax(cases: &mut Cases) {
    cases.scene = format!("{FLAT}rotation = [0, 45, 0]");
    let (view, uv) = (0.5_f32.sqrt(), vec2(0.6, 0.6));
    let shifted = uv.x + 0.05 * (read(uv, 0).y - 0.5) * view / (view + 0.42);
    cases.reading(
        ("ParallaxMapping", json!({})),
        (1, "Texture2DAsset"),
        &[(3, &[5.0]), (4, &[0.6, 0.6])],
        0,
        [shifted, uv.y],
    );
    // Green does not change along u. The ray sinks to its height, of 10 cm in all.
    let sunk = 0.1 * (1.0 - read(vec2(0.5, 0.625), 0).y);
    for (output, expected) in [(1, &[0.6 - sunk, 0.625][..]), (0, &[sunk / view])] {
        let fields = json!({ "m_Channel": 1 });
        cases.reading(
            ("ParallaxOcclusionMapping", fields),
            (2, "Texture2DAsset"),
            &[(4, &[10.0]), (6, &[0.6, 0.625])],
            output,
            expected,
        );
    }
}
