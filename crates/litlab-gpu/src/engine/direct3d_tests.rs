//! The code that Direct3D 12 gets: what FXC would refuse in it, and what it draws on whichever adapter there is.

use std::sync::Arc;

use litlab_compiler::{Compiler, Mode};
use litlab_cpu::CpuEngine;
use litlab_files::Memory;
use litlab_frame::*;
use litlab_ir::Program;
use litlab_source::{Origin, SourceFile};
use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};
use wgpu::naga::{self, Expression, SampleLevel, Statement};

use super::GpuEngine;
use crate::shader::{self, Driver, Interface, SlotUse, Variant};

/// Of the picture, and of the texture, whose red is an eighth of the level.
const SIDE: u32 = 16;

type Formula = fn(f32, f32) -> f32;

/// Code with a loop that litlab keeps, and what it leaves in `sum` at the centre of a pixel. `uv` runs
/// from 0 to 1 and `p` counts pixels; `N` is 3.
const CASES: [(&str, Formula); 14] = [
    ("for (int i = 0; i < N; i++) sum += tex2D(_Tex, uv * (1 << i)).r;", |_, _| (0.0 + 1.0 + 2.0) / 8.0),
    ("for (int i = 0; i < N; i++) { uv *= 2; sum += tex2D(_Tex, uv).r; }", |_, _| (1.0 + 2.0 + 3.0) / 8.0),
    ("for (int i = 0; i < N; i++) sum += tex2Dbias(_Tex, float4(uv * 2, 0, i)).r;", |_, _| (1.0 + 2.0 + 3.0) / 8.0),
    ("for (int i = 0; i < 100; i++) { sum += tex2D(_Tex, uv * 4).r; if (i + 1 > p.x) break; }", |x, _| {
        x.ceil() * 2.0 / 8.0
    }),
    ("for (int i = 0; i < N; i++) sum += tex2D(_Tex, uv * tex2D(_Tex, uv * (2 << i)).r * 16 / (i + 1)).r;", |_, _| {
        3.0 / 8.0
    }),
    ("float4 t = tex2D(_Tex, uv * 4); for (int i = 0; i < N; i++) sum += tex2D(_Tex, uv * t.r * 16 + i).r;", |_, _| {
        6.0 / 8.0
    }),
    ("for (int i = 0; i < N; i++) for (int j = 0; j < N; j++) sum += ddx(p.x * i) + ddy(p.y * j);", |_, _| 18.0),
    ("for (int i = 0; i < N; i++) sum += ddx_fine(p.x * p.y * i) + 2 * ddy_fine(p.x * p.y * i);", |x, y| {
        3.0 * y + 6.0 * x
    }),
    ("for (int i = 0; i < N; i++) sum += ddy_fine(ddx_fine(p.x * p.y * i));", |_, _| 3.0),
    (
        "int n = p.x * 70000; bool far = p.y > 5; for (int i = 0; i < N; i++) sum += ddx((n + i) / 35000) + ddy(far ? i : 0);",
        |_, y| 6.0 + if (4.0..6.0).contains(&y) { 3.0 } else { 0.0 },
    ),
    (
        "float a[3] = { p.x, 0, 0 }; for (int i = 0; i < N; i++) { sum += ddx(a[i]); a[(i + 1) % 3] = a[i] * 2; }",
        |_, _| 1.0 + 2.0 + 4.0,
    ),
    ("float n = 0; while (n < p.x) n++; for (int i = 0; i < N; i++) sum += ddx(n * i);", |_, _| 3.0),
    ("for (int i = 0; i < N; i++) uv *= 2; sum = tex2D(_Tex, uv).r;", |_, _| 3.0 / 8.0),
    ("if (N > 1) for (int i = 0; i < N; i++) { clip(p.x - 1 - i); sum += ddy(p.y * i); }", |x, _| {
        if x > 3.0 { 3.0 } else { 0.0 }
    }),
];

fn compile(body: &str) -> Arc<Program> {
    let text = format!(
        "Shader \"Loop\" {{ SubShader {{ Pass {{ CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #pragma target 5.0
        sampler2D _Tex; float N;
        float4 vert(float4 p : POSITION) : SV_POSITION {{ return p; }}
        float4 frag(float4 p : SV_POSITION) : SV_Target {{ float2 uv = p.xy / {SIDE}; float sum = 0; {body} return sum; }}
        ENDCG }} }} }}"
    );
    let shader =
        Compiler::new(Arc::new(Memory::default()), Default::default()).load(&SourceFile::new("a", Origin::User, text));
    let variant = shader.sub_shaders[0].own_passes().next().unwrap().variant(&[""; 0], Mode::default());
    variant.program.clone().unwrap_or_else(|| panic!("{body}: {:?}", variant.diagnostics))
}

fn frame(program: Arc<Program>, count: f32) -> Frame {
    let level = |level: u32| vec![[level as f32 / 8.0; 4].map(half::f16::from_f32); (SIDE >> level).pow(2) as usize];
    let levels = (0..=SIDE.ilog2()).map(level).map(Texels::Rgba16Float).collect();
    let texture = Arc::new(Texture { dimension: Dimension::D2, size: [SIDE, SIDE, 1], levels });
    let (source, sampler) =
        (TextureSource::Texture { texture, srgb: false }, Sampler::new(Filter::Point, Wrap::Repeat));
    let textures = vec![TextureBinding { source, sampler }];
    let mut frame = Frame { uniforms: vec![count.to_bits()], textures, ..Frame::default() };
    let (size, format) = ([SIDE; 2], TargetFormat::Rgba16Float);
    let target = frame.add_target(Target { name: "Sum".into(), size, format, samples: 1, cube: false });
    let corners = [[-1.0, 1.0], [3.0, 1.0], [-1.0, -3.0]].map(|[x, y]| [x, y, 0.5, 1.0]);
    let stage = program.fragment();
    let draw = Draw {
        bundle: None,
        further: Vec::new(),
        geometry: Arc::new(Geometry {
            topologies: Vec::new(),
            attributes: [(Attribute::Position, corners.into())].into(),
            indices: vec![0, 1, 2],
        }),
        indices: 0..3,
        state: RenderState::default(),
        viewport: Rect::of_size(size),
        scissor: Rect::of_size(size),
        vertex: Bindings::default(),
        fragment: Bindings { uniforms: 0..stage.uniform_words(), textures: 0..stage.textures.len() as u32 },
        program,
    };
    let color = Some(Attachment { target, face: 0, clear: Some([0.0; 4]) });
    frame.commands.push(Command::Pass(Pass { color, depth: None, draws: vec![draw] }));
    frame
}

/// It takes its adapter for one of Direct3D 12.
fn direct3d_engine() -> GpuEngine {
    let mut engine = GpuEngine::new().unwrap();
    engine.gpu.info.backend = wgpu::Backend::Dx12;
    engine
}

const COLOR_SLOT: SlotUse = SlotUse { texture: 0, sampler: 1, depth: false, mirror_once: [false; 3] };

/// Both stages are validated on the way.
fn fragment_module(body: &str, slot: SlotUse) -> naga::Module {
    let program = compile(body);
    let variant = Variant { per_instance: [false; 2], slots: vec![slot], coverage_samples: None, has_depth: false };
    let driver = Driver { early_depth: false, direct3d_floats: false, fxc: true };
    let [_, fragment] = shader::lower(&program, &Interface::new(&program), &variant, driver).map(|module| {
        let validated = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module);
        validated.unwrap_or_else(|error| panic!("{body}: {error:?}\n{program}"));
        module
    });
    fragment
}

/// What a fragment function does, in source order.
#[derive(Debug, PartialEq)]
enum Event {
    ReadsFlag,
    Derivative,
    LoopStarts,
    LoopEnds,
}

fn events(function: &naga::Function, block: &naga::Block) -> Vec<Event> {
    let of_expression = |handle| match function.expressions[handle] {
        Expression::Load { pointer } if matches!(function.expressions[pointer], Expression::GlobalVariable(_)) => {
            Some(Event::ReadsFlag)
        }
        Expression::Derivative { .. }
        | Expression::ImageSample { level: SampleLevel::Auto | SampleLevel::Bias(_), .. } => Some(Event::Derivative),
        _ => None,
    };
    let of_statement = |statement: &Statement| match statement {
        Statement::Emit(range) => range.clone().filter_map(of_expression).collect(),
        Statement::If { accept, reject, .. } => {
            [accept, reject].into_iter().flat_map(|it| events(function, it)).collect()
        }
        Statement::Loop { body, .. } => {
            [Event::LoopStarts].into_iter().chain(events(function, body)).chain([Event::LoopEnds]).collect()
        }
        _ => Vec::new(),
    };
    block.iter().flat_map(of_statement).collect()
}

#[test]
fn no_derivative_stands_in_a_loop_or_depends_on_the_flag() {
    for (body, _) in CASES {
        let module = fragment_module(body, COLOR_SLOT);
        let function = &module.entry_points[0].function;
        let (mut depth, mut reads_flag, mut loops) = (0, false, 0);
        for event in events(function, &function.body) {
            match event {
                Event::ReadsFlag => reads_flag = true,
                Event::LoopStarts => depth += 1,
                Event::LoopEnds => (depth, loops) = (depth - 1, loops + 1),
                Event::Derivative => assert!(depth == 0 && !(reads_flag && loops > 0), "{body}"),
            }
        }
        assert!(loops > 0, "{body}");
    }
}

/// For level `Zero`, naga would call `SampleLevelZero`, which HLSL does not have.
#[test]
fn a_depth_texture_is_read_at_a_numbered_level() {
    let module = fragment_module("sum = tex2D(_Tex, uv).r;", SlotUse { depth: true, ..COLOR_SLOT });
    let levels = module.entry_points[0].function.expressions.iter().filter_map(|(_, expression)| match *expression {
        Expression::ImageSample { level, .. } => Some(level),
        _ => None,
    });
    assert!(matches!(levels.collect::<Vec<_>>()[..], [SampleLevel::Exact(_)]));
}

fn expect_the_formulas(mut engine: impl Engine) {
    for (body, expected) in CASES {
        engine.execute(&frame(compile(body), 3.0)).unwrap_or_else(|error| panic!("{body}: {error}"));
        let Pixels::Floats(pixels) = engine.read(TargetId(0)).unwrap().pixels else { unreachable!() };
        for ([sum, ..], index) in pixels.into_iter().zip(0..) {
            let [x, y] = [index % SIDE, index / SIDE].map(|cell| cell as f32 + 0.5);
            assert_eq!(sum, expected(x, y), "at {x},{y} on {}: {body}", engine.device());
        }
    }
}

#[test]
fn the_cpu_engine_follows_the_same_formulas() {
    expect_the_formulas(CpuEngine::new(Default::default()).unwrap());
}

#[test]
#[ignore = "needs a GPU adapter; run with --include-ignored"]
fn derivatives_in_loops_keep_their_values() {
    expect_the_formulas(direct3d_engine());
}

#[test]
#[ignore = "needs a GPU adapter; run with --include-ignored"]
fn a_runaway_is_reported_whether_or_not_the_flag_is_read() {
    let mut engine = direct3d_engine();
    for after in ["", "sum = ddx(sum);"] {
        let program = compile(&format!("for (int i = 0; i < N; i++) sum += ddx(p.x * i); {after}"));
        let outcome = engine.execute(&frame(program, f32::INFINITY));
        assert!(matches!(outcome, Err(EngineError::LoopBudget { draw: 0, .. })), "{outcome:?}");
    }
}
