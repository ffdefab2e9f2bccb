//! The nodes that read the geometry, the camera and the scene.

use glam::{Mat3, Mat4, Quat, Vec2, Vec3, Vec4, vec2, vec3};
use serde_json::json;

use super::{Cases, PIXEL, UV, frac};
use crate::graph::{FLAT, to_linear};

/// A turned and stretched quad, seen in perspective from the side.
const TILTED: &str = "time = 2.5
    fog = { mode = 'linear', color = [0.5, 0.25, 1], start = 1, end = 11 }
    ambient = { sky = [0.9, 0.9, 0.9], equator = [0.5, 0.5, 0.5], ground = [0.1, 0.1, 0.1] }
    lights = [{ rotation = [0, 90, 0] }]
    camera = { position = [1, 0, -3], rotation = [0, -20, 0], fov = 40, near = 0.5, far = 50 }
    [[objects]]
    mesh = 'quad'
    shader = 'a.shadergraph'
    position = [0.2, 0.1, 0.5]
    rotation = [0, 30, 0]
    scale = [4, 3, 2]";
const EYE: Vec3 = vec3(1.0, 0.0, -3.0);
const ORIGIN: Vec3 = vec3(0.2, 0.1, 0.5);
const SCALE: Vec3 = vec3(4.0, 3.0, 2.0);

/// What holds at the pixel.
struct Spot {
    model: Mat4,
    view: Mat4,
    position: Vec3,
    /// Its columns are the tangent, the bitangent and the normal.
    frame: Mat3,
}

impl Spot {
    fn new() -> Self {
        let [turn, gaze] = [30.0_f32, -20.0].map(|degrees| Quat::from_rotation_y(degrees.to_radians()));
        let ray = gaze * ((2.0 * Vec2::from(UV) - 1.0) * 20.0_f32.to_radians().tan()).extend(1.0);
        let frame = Mat3::from_cols(turn * Vec3::X, Vec3::Y, turn * -Vec3::Z);
        Self {
            model: Mat4::from_scale_rotation_translation(SCALE, turn, ORIGIN),
            view: Mat4::from_scale(vec3(1.0, 1.0, -1.0)) * Mat4::from_rotation_translation(gaze, EYE).inverse(),
            position: EYE + ray * (ORIGIN - EYE).dot(frame.z_axis) / ray.dot(frame.z_axis),
            frame,
        }
    }

    /// To object, view, world and tangent space, as `m_Space` counts them.
    fn spaces(&self) -> [Mat4; 4] {
        let tangent = Mat4::from_mat3(self.frame.transpose()) * Mat4::from_translation(-self.position);
        [self.model.inverse(), self.view, Mat4::IDENTITY, tangent]
    }

    fn depth(&self) -> f32 {
        -self.view.transform_point3(self.position).z
    }
}

#[test]
fn they_follow_their_formulas() {
    cases().run();
}

pub fn cases() -> Cases {
    let (mut cases, spot) = (Cases { scene: TILTED.into(), ..Cases::new() }, Spot::new());
    geometry(&mut cases, &spot);
    transforms(&mut cases, &spot);
    surroundings(&mut cases, &spot);
    camera_textures(&mut cases);
    cases
}

fn geometry(cases: &mut Cases, spot: &Spot) {
    let to_camera = EYE - spot.position;
    for (space, matrix) in spot.spaces().into_iter().enumerate() {
        let fields = json!({ "m_Space": space });
        cases.add("Position", fields.clone(), &[], 0, matrix.transform_point3(spot.position).to_array()).within(1e-3);
        cases.add("ViewVector", fields.clone(), &[], 0, matrix.transform_vector3(to_camera).to_array()).within(1e-3);
        let Mat3 { x_axis, y_axis, z_axis } = spot.frame;
        for (kind, world) in [
            ("TangentVector", x_axis),
            ("BitangentVector", y_axis),
            ("NormalVector", z_axis),
            ("ViewDirection", to_camera),
        ] {
            cases
                .add(kind, fields.clone(), &[], 0, matrix.transform_vector3(world).normalize().to_array())
                .within(1e-3);
        }
    }
    let uv = spot.model.inverse().transform_point3(spot.position).truncate() + 0.5;
    cases.plain("UV", &[], 0, [uv.x, uv.y, 0.0, 1.0]).within(1e-3);
    cases.plain("VertexColor", &[], 0, [1.0; 4]);
    cases.plain("IsFrontFace", &[], 0, [1.0]);
    cases.plain("InstanceID", &[], 0, [0.0]);
    cases.plain("EyeIndex", &[], 0, [0.0]);
    let (screen, centred) = (Vec2::from(UV), 2.0 * Vec2::from(UV) - 1.0);
    let pixel = vec2(PIXEL[0] as f32, PIXEL[1] as f32) + 0.5;
    for (mode, expected) in [(0, screen), (2, centred), (3, centred.map(frac)), (4, pixel)] {
        cases.add("ScreenPosition", json!({ "m_ScreenSpaceType": mode }), &[], 0, [expected.x, expected.y, 0.0, 0.0]);
    }
    // Reversed depth: z / w is 1 at the near plane and 0 at the far one.
    let (w, z) = (spot.depth(), 0.5 * (50.0 - spot.depth()) / 49.5);
    cases
        .add("ScreenPosition", json!({ "m_ScreenSpaceType": 1 }), &[], 0, [screen.x * w, screen.y * w, z, w])
        .within(1e-3);
    // The quad's vertices count along x, and then along y.
    cases
        .build("VertexID", [uv.x + 2.0 * uv.y], |graph| {
            let number = (graph.node("VertexID", json!({})), 0);
            graph.block("Number#1", number);
            (graph.node("CustomInterpolator", json!({ "customBlockNodeName": "Number" })), 0)
        })
        .within(1e-3);
}

fn transforms(cases: &mut Cases, spot: &Spot) {
    let (v, spaces) = (vec3(0.3, -0.7, 1.1), spot.spaces());
    let mut convert = |version: i32, [from, to]: [usize; 2], sort: i32, normalizes: bool, expected: Vec3| {
        let fields = json!({ "m_SGVersion": version, "m_Conversion": { "from": from, "to": to }, "m_ConversionType": sort, "m_Normalize": normalizes });
        cases.add("Transform", fields, &[(0, &v.to_array())], 1, expected.to_array()).within(1e-3);
    };
    for [from, to] in [[0, 1], [1, 0], [2, 3], [3, 0], [0, 2]] {
        let matrix = spaces[to] * spaces[from].inverse();
        convert(2, [from, to], 0, true, matrix.transform_point3(v));
        convert(2, [from, to], 1, false, matrix.transform_vector3(v));
        convert(2, [from, to], 2, true, matrix.inverse().transpose().transform_vector3(v).normalize());
    }
    convert(1, [0, 2], 1, false, spot.model.transform_vector3(v).normalize());
    convert(1, [2, 3], 0, false, spaces[3].transform_vector3(v).normalize());
    let seen = spot.view.transform_point3(v);
    let screen = 0.5 + 0.5 * seen.truncate() / -seen.z / 20.0_f32.to_radians().tan();
    convert(2, [2, 5], 0, false, screen.extend(0.5 * (50.0 + seen.z) / 49.5 / -seen.z));

    let point = Vec4::new(0.3, -0.7, 1.1, 1.0);
    let matrices = [spot.model, spot.model.inverse(), spot.view, spot.view.inverse()];
    let choices = (0..).zip(matrices).map(|(kind, it)| (json!({ "m_matrix": -1, "m_MatrixType": kind }), it));
    for (fields, matrix) in choices.chain([(json!({ "m_matrix": 7 }), spot.model.inverse())]) {
        cases.build("TransformationMatrix", (matrix * point).to_array(), |graph| {
            let inputs = [(0, (graph.node("TransformationMatrix", fields), 0)), (1, graph.constant(&point.to_array()))];
            (graph.fed("Multiply", json!({}), &inputs), 2)
        });
    }
}

fn surroundings(cases: &mut Cases, spot: &Spot) {
    let mut outputs =
        |kind, all: &[&[f32]]| (0..).zip(all).for_each(|(output, value)| _ = cases.plain(kind, &[], output, value));
    outputs("Time", &[&[2.5], &[2.5_f32.sin()], &[2.5_f32.cos()]]);
    outputs("Screen", &[&[32.0], &[32.0]]);
    outputs("Camera", &[&EYE.to_array(), &(-spot.view.row(2).truncate()).to_array(), &[0.0], &[0.5], &[50.0], &[-1.0]]);
    let reach = spot.model.transform_vector3(vec3(0.5, 0.5, 0.0)).abs();
    outputs(
        "Object",
        &[ORIGIN, SCALE, ORIGIN - reach, ORIGIN + reach, 2.0 * reach]
            .map(|it| it.to_array())
            .each_ref()
            .map(|it| &it[..]),
    );
    outputs("MainLightDirection", &[&[1.0, 0.0, 0.0]]);
    outputs("Ambient", &[&[to_linear(0.9); 3], &[to_linear(0.5); 3], &[to_linear(0.1); 3]]);
    // URP counts the fog's distance from the near plane.
    outputs("Fog", &[&[to_linear(0.5), to_linear(0.25), 1.0, 1.0], &[(spot.depth() - 0.5 - 1.0) / 10.0]]);

    cases.scene = format!("ambient.color = [0.5, 0.5, 0.5]\n{FLAT}");
    cases.plain("BakedGI", &[], 1, [to_linear(0.5); 3]).within(1e-3);
    cases.plain("Camera", &[], 2, [1.0]);
    cases.scene = format!("skybox = {{ cubemap = 'white', properties = {{ _Exposure = 0.5 }} }}\n{FLAT}");
    cases.plain("ReflectionProbe", &[], 3, [to_linear(0.5) * 4.594_794 * to_linear(0.5); 3]).within(0.01);
}

/// The graph is transparent, in front of a red wall at a depth of 5.
fn camera_textures(cases: &mut Cases) {
    let wall = "[[objects]]\nmesh = 'quad'\nposition = [0, 0, 3]\nscale = 20
        shader = 'Universal Render Pipeline/Unlit'\nproperties._BaseColor = [1, 0, 0]";
    let scene = |lens: &str| {
        let camera = format!("camera = {{ position = [0, 0, -2], near = 1, far = 21, {lens} }}");
        format!("{camera}\n{wall}\n[[objects]]\nmesh = 'quad'\nscale = 4\nshader = 'a.shadergraph'\nqueue = 3000")
    };
    cases.scene = scene("orthographic_size = 0.5");
    cases.add("SceneDepth", json!({ "m_DepthSamplingMode": 2 }), &[], 1, [5.0]);
    cases.scene = scene("fov = 60");
    let raw = |depth: f32| (21.0 - depth) / 20.0 / depth;
    for (mode, expected) in [5.0 / 21.0, raw(5.0), 5.0].into_iter().enumerate() {
        cases.add("SceneDepth", json!({ "m_DepthSamplingMode": mode }), &[], 1, [expected]);
    }
    for (mode, expected) in
        [5.0 / 21.0 - (4.0 - 1.0) / 20.0, raw(6.0) - raw(5.0), 5.0 - 32.0_f32.sqrt()].into_iter().enumerate()
    {
        cases.add(
            "SceneDepthDifference",
            json!({ "m_DepthSamplingMode": mode }),
            &[(2, &[4.0, 0.0, 4.0])],
            0,
            [expected],
        );
    }
    cases.plain("SceneColor", &[], 1, [1.0, 0.0, 0.0]);

    cases.scene = format!(
        "urp.full_screen = [{{ shader = 'a.shadergraph', needs_normals = true }}]\ncamera.position = [0, 0, -2]\n{wall}"
    );
    for (buffer, expected) in [(0, &[0.0, 0.0, -1.0][..]), (2, &[1.0, 0.0, 0.0, 1.0])] {
        cases
            .build("UniversalSampleBuffer", expected, |graph| {
                graph.target("UniversalFullscreen", json!({}));
                (
                    graph.node(
                        "UnityEditor.Rendering.Universal.UniversalSampleBufferNode",
                        json!({ "m_BufferType": buffer }),
                    ),
                    2,
                )
            })
            .within(0.01);
    }
}
