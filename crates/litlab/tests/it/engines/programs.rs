//! Seeded, well-typed HLSL programs give, on each engine, what a plain evaluation of their unoptimised IR gives.
//!
//! GPUs may fuse and reorder arithmetic, and one last bit can flip a branch. So a float that is stored or compared is
//! a small multiple of 1/16, on which the generated operations are exact. Inexact functions come only at the end.

use std::sync::Arc;

use litlab_frame::color::to_byte;
use litlab_frame::{Pixels, TargetFormat};
use litlab_ir::{Stage, StageKind};
use litlab_source::{Diagnostic, Origin, SourceFile};
use litlab_syntax::preprocess::{Preprocessor, Resolver, Source};

use super::reference;
use super::sketch::{Dice, Engines, Sketch, link};

const PROGRAMS: u64 = 24;
const SIDE: u32 = 32;
const FLOATS: [f32; 4] = [0.25, -1.5, 2.0, 0.0625];

#[derive(Clone, Copy)]
enum Kind {
    Float,
    Vector,
    Int,
    Uint,
    Bool,
}

/// In a pattern, `F`, `V`, `I`, `U` and `B` stand for expressions of each kind, and `S` for statements.
fn patterns(kind: Kind) -> (&'static [&'static str], &'static [&'static str]) {
    match kind {
        Kind::Float => (
            &["f", "g", "v.x", "v.z", "0.5", "-1.25", "3.0", "_Floats[2]"],
            &[
                "(F + F)",
                "(F - F)",
                "snap(F * F)",
                "(- F)",
                "abs(F)",
                "min(F, F)",
                "max(F, F)",
                "saturate(F)",
                "clamp(F, -1, 2)",
                "floor(F)",
                "ceil(F)",
                "round(F)",
                "trunc(F)",
                "frac(F)",
                "sign(F)",
                "step(F, F)",
                "snap(dot(V, V))",
                "snap(lerp(F, F, 0.25))",
                "fmod(F, 2)",
                "(B ? F : F)",
                "(float)(I % 8)",
                "(float)B",
                "list[(I + i) % 6]",
                "_Floats[(I + i) % 6]",
                "(V)[U % 3u]",
                "pick(F, I)",
            ],
        ),
        Kind::Vector => (
            &["v", "v.zxy", "float3(f, g, 1)"],
            &[
                "float3(F, F, F)",
                "(V + V)",
                "(V - F)",
                "snap(V * V)",
                "snap(cross(V, V))",
                "min(V, F)",
                "abs(V).yyx",
                "snap(mul(float3x3(V, v, v.yzx), v))",
                "(V < V ? v : V)",
                "floor(V)",
            ],
        ),
        Kind::Int => (
            &["i", "j", "1", "-3", "7", "2147483647"],
            &[
                "(I + I)",
                "(I - I)",
                "(I * I)",
                "(I / (i % 3))",
                "(I % (j % 3))",
                "(I / (I | 1))",
                "(I & I)",
                "(I ^ I)",
                "(~I)",
                "(I << I)",
                "(I >> I)",
                "min(I, I)",
                "abs(I)",
                "(int)F",
                "(int)U",
                "(B ? I : I)",
            ],
        ),
        Kind::Uint => (
            &["u", "5u", "0x9e3779b9u"],
            &[
                "(U + U)",
                "(U * U)",
                "(U / (u % 4u))",
                "(U % (u & 6u))",
                "(U >> U)",
                "(U | U)",
                "max(U, U)",
                "countbits(U)",
                "reversebits(U)",
                "firstbitlow(U)",
                "(uint)I",
                "(uint)F",
                "asuint(abs(F))",
            ],
        ),
        Kind::Bool => (
            &["b", "(f < g)", "(i > j)"],
            &[
                "(F < F)",
                "(F >= F)",
                "(F == F)",
                "(F != F)",
                "(I <= I)",
                "(I != I)",
                "(U > U)",
                "(!B)",
                "(B && B)",
                "(B || B)",
                "(B != B)",
                "any(V > V)",
                "all(V)",
            ],
        ),
    }
}

const ASSIGNMENTS: &[&str] = &[
    "f = snap(F);",
    "g = snap(g + F);",
    "v = snap(V);",
    "v.zx = snap(V).xy;",
    "v[U % 3u] = snap(F);",
    "i += I;",
    "j = I;",
    "u ^= U;",
    "b = B;",
    "list[(I + i) % 6] = snap(F);",
    "exchange(f, list[U % 4u]);",
];

const COMPOUNDS: &[&str] = &[
    "if (B) { S }",
    "if (B) { S } else { S }",
    "for (int n = 0; n < 3; n++) { S j += n; }",
    "for (uint n = U % 5u; n > 0u; n--) { S if (B) continue; S if (B) break; }",
    "{ int n = 0; do { S } while (++n < 4 && B); }",
    "switch (I & 3) { case 0: S break; case 1: case 2: S break; default: S break; }",
    "if (B && (u & 7u) == 1u) return float4(frac(V) * 240 / 255, 1);",
    "if (B && (u & 15u) == 2u) discard;",
];

const ENDINGS: &[&str] = &[
    "sin(F)",
    "cos(F)",
    "exp2(-abs(F))",
    "rsqrt(1 + abs(F))",
    "atan(F) / 2",
    "pow(saturate(F), 1.5)",
    "smoothstep(-2, 2, F)",
];

fn expand(pattern: &str, depth: u32, dice: &mut Dice) -> String {
    let mut text = String::new();
    for (index, letter) in pattern.char_indices() {
        // `_Floats` is no placeholder.
        let kind = match if pattern[..index].ends_with('_') { ' ' } else { letter } {
            'F' => Kind::Float,
            'V' => Kind::Vector,
            'I' => Kind::Int,
            'U' => Kind::Uint,
            'B' => Kind::Bool,
            'S' => {
                text += &statements(2, depth.saturating_sub(1), dice);
                continue;
            }
            _ => {
                text.push(letter);
                continue;
            }
        };
        let (leaves, branches) = patterns(kind);
        let pattern = dice.pick(if depth == 0 { leaves } else { branches });
        text += &expand(pattern, dice.below(depth.max(1) as usize) as u32, dice);
    }
    text
}

fn statements(count: usize, depth: u32, dice: &mut Dice) -> String {
    let statement = |_| match dice.below(3) {
        0 if depth > 0 => expand(dice.pick(COMPOUNDS), depth, dice) + "\n",
        _ => expand(dice.pick(ASSIGNMENTS), 3, dice) + "\n",
    };
    (0..count).map(statement).collect()
}

fn shader(dice: &mut Dice) -> String {
    let (body, ending) = (statements(12, 2, dice), expand(dice.pick(ENDINGS), 1, dice));
    format!(
        "float _Floats[4];
float snap(float x) {{ return frac(floor(x * 16) / 256 + 0.5) * 16 - 8; }}
float3 snap(float3 x) {{ return float3(snap(x.x), snap(x.y), snap(x.z)); }}
float pick(float x, int n) {{ if (n & 1) return x; if (n & 2) return -x; return 1; }}
void exchange(inout float x, inout float y) {{ float old = x; x = y; y = old; }}
float4 frag(float4 position : SV_POSITION) : SV_Target {{
int i = (int)position.x - 16, j = (int)position.y - 16;
uint u = (uint)(i * 73 + j * 1009);
float f = i / 4.0, g = j / 8.0, list[4] = {{ g, 1, f, -2 }};
float3 v = float3(g, 0.75, f);
bool b = (i + j) & 1;
{body}
float floats = f + g * 3 + dot(v, float3(5, 7, 9)) + list[0] + list[1] * 3 + list[2] * 5 + list[3] * 7;
uint bits = ((uint)i * 31u + (uint)j) * 31u + u + b;
return float4((uint)(floats * 16 + 8192) * 37u % 251u / 255.0, bits * 2654435761u % 251u / 255.0, {ending} / 2 + 0.5, 1);
}}"
    )
}

struct NoIncludes;

impl Resolver for NoIncludes {
    fn include(&self, name: &str, _: &SourceFile) -> Result<Arc<Source>, Diagnostic> {
        panic!("no program includes {name}")
    }
}

fn lower(shader: &str) -> Stage {
    let mut preprocessor = Preprocessor::new(&NoIncludes);
    preprocessor.run(&Source::whole(&SourceFile::new("generated.hlsl", Origin::User, shader)));
    let text = preprocessor.finish();
    let (unit, syntax_faults) = litlab_syntax::hlsl::parse(&text.tokens, &text.source_map);
    let (module, type_faults) = litlab_hlsl::check(&unit, &text.source_map);
    let faults = [syntax_faults, type_faults].concat();
    assert!(!faults.iter().any(Diagnostic::is_error), "{faults:?}\n{shader}");
    litlab_hlsl::lower(&module, &text.source_map, "frag", StageKind::Fragment, litlab_hlsl::Marks::None).unwrap()
}

#[test]
fn generated_programs_match_a_plain_evaluation() {
    let (mut engines, mut varied) = (Engines::new(), 0);
    for seed in 0..PROGRAMS {
        let shader = shader(&mut Dice(seed));
        let stage = lower(&shader);
        let evaluate = |index| {
            let [x, y] = [index % SIDE, index / SIDE].map(|cell| cell as f32 + 0.5);
            let outcome = reference::run(&stage, [x, y, 0.5, 1.0], &FLOATS.map(f32::to_bits));
            if outcome.discarded { [0; 4] } else { outcome.color.map(to_byte) }
        };
        let expected: Vec<_> = (0..SIDE * SIDE).map(evaluate).collect();
        varied += u64::from(expected.iter().any(|pixel| *pixel != expected[0]));

        let (mut sketch, program) = (Sketch::new([SIDE; 2], TargetFormat::Rgba8), link(|_, position| position, stage));
        sketch.draw(&program, &FLOATS[..program.fragment().uniform_words() as usize], &[]);
        for (engine, readback) in engines.draw(&sketch) {
            let Pixels::Bytes(pixels) = readback.pixels else { panic!("an 8-bit target reads back as bytes") };
            for (index, (found, expected)) in pixels.iter().zip(&expected).enumerate() {
                let same = found[..2] == expected[..2] && found[2].abs_diff(expected[2]) <= 1;
                assert!(
                    same,
                    "seed {seed} on {engine}: pixel {index} is {found:?}, not {expected:?}\n{shader}\n{program}"
                );
            }
        }
    }
    assert!(varied > PROGRAMS * 3 / 4, "only {varied} programs drew more than one colour");
}
