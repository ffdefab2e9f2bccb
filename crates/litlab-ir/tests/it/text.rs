//! Short ways to build a stage, and to compare it with text.

use std::fmt::Display;

use litlab_ir::*;
use litlab_source::{Location, Origin, SourceFile};

/// `expected` starts on a line of its own, and may be indented.
#[track_caller]
pub fn expect(printed: &impl Display, expected: &str) {
    let expected = expected.trim_start_matches('\n');
    let indent = expected.len() - expected.trim_start().len();
    let expected: String = expected.trim_end().lines().map(|line| format!("{}\n", &line[indent..])).collect();
    assert!(printed.to_string() == expected, "found\n{printed}\nexpected\n{expected}");
}

pub fn link_fragment(fragment: Stage) -> Stage {
    Program::link(Builder::new(StageKind::Vertex).finish(), fragment).unwrap().fragment().clone()
}

pub fn block(b: &mut Builder, fill: impl FnOnce(&mut Builder)) -> Block {
    b.begin_block();
    fill(b);
    b.end_block()
}

/// It prints as `a.hlsl:2:3`.
pub fn location() -> Location {
    Location::new(&SourceFile::new("a.hlsl", Origin::User, "\n  x"), 3..4)
}

pub fn mark(b: &mut Builder, name: &str, values: Vec<Value>) {
    let (name, function) = (name.into(), "frag".into());
    b.mark(Mark { name, location: location(), function, call_depth: 1, kind: NumberKind::Float, values });
}

pub fn slot(texture: &str) -> TextureSlot {
    TextureSlot { texture: texture.into(), dimension: Dimension::D2, sampler: None, comparison: false }
}

pub fn varying(index: u8) -> Varying {
    let (semantic, interpolation) = (format!("TEXCOORD{index}"), Interpolation::Perspective);
    Varying { semantic, component: 0, ty: Type::Float, interpolation }
}
