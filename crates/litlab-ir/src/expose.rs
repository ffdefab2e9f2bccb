//! Turns a program with marks into one that draws a marked value.

use crate::{
    Block, Builder, Input, Interpolation, Invalid, Mark, NumberKind, Output, Program, Stage, StageKind, Statement,
    Type, UnaryOp, Value, Variable, Varying,
};

/// For each of red, green and blue, the place in a mark's values that goes there, if any does.
pub type Channels = [Option<usize>; 3];

impl Program {
    /// The same program, with each colour channel replaced by the last marked value of one stage that `choose` sent
    /// there. Alpha is 1 where there was one, and otherwise 0. A vertex stage's values are interpolated.
    pub fn exposing(&self, kind: StageKind, choose: &dyn Fn(&Mark) -> Channels) -> Result<Self, Invalid> {
        let (vertex, mut fragment) = (self.vertex().clone(), self.fragment().clone());
        fragment.outputs.retain(|(output, _)| !matches!(output, Output::Color(_)));
        let (vertex, mut fragment, colors) = match kind {
            StageKind::Fragment => {
                let (fragment, colors) = capture(fragment, choose);
                (vertex, fragment, colors)
            }
            StageKind::Vertex => {
                let ((mut vertex, values), mut fragment) = (capture(vertex, choose), Builder::resume(fragment));
                let colors = [0, 1, 2, 3].map(|component| {
                    let interpolation = Interpolation::Perspective;
                    let varying = Varying { semantic: "(exposed)".into(), component, ty: Type::Float, interpolation };
                    let written = vertex.declare_varying(varying.clone());
                    vertex.output(Output::Varying(written), values[usize::from(component)]);
                    let read = fragment.declare_varying(varying);
                    fragment.input(Input::Varying(read))
                });
                (vertex.finish(), fragment, colors)
            }
        };
        colors.into_iter().zip(0..).for_each(|(value, channel)| fragment.output(Output::Color(channel), value));
        Self::link(vertex, fragment.finish())
    }
}

/// Replaces a stage's marks by stores, and loads the result at its end.
fn capture(mut stage: Stage, choose: &dyn Fn(&Mark) -> Channels) -> (Builder, [Value; 4]) {
    let body = std::mem::take(&mut stage.body);
    let mut builder = Builder::resume(stage);
    let color = [(); 4].map(|()| builder.variable(Type::Float));
    let mut capture = Capture { builder, color, choose };
    capture.statements(body);
    let values = color.map(|channel| capture.builder.load(channel));
    (capture.builder, values)
}

struct Capture<'a> {
    builder: Builder,
    color: [Variable; 4],
    choose: &'a dyn Fn(&Mark) -> Channels,
}

impl Capture<'_> {
    fn block(&mut self, block: Block) -> Block {
        self.builder.begin_block();
        self.statements(block);
        self.builder.end_block()
    }

    fn statements(&mut self, block: Block) {
        for statement in block {
            match statement {
                Statement::Mark(mark) => self.store(&mark),
                Statement::If { condition, then, otherwise } => {
                    let (then, otherwise) = (self.block(then), self.block(otherwise));
                    self.builder.branch(condition, then, otherwise);
                }
                Statement::Loop { body, location } => {
                    let body = self.block(body);
                    self.builder.repeat(body, location);
                }
                other => self.builder.push(other),
            }
        }
    }

    fn store(&mut self, mark: &Mark) {
        let (zero, one) = (self.builder.float(0.0), self.builder.float(1.0));
        for (channel, place) in self.color.into_iter().zip((self.choose)(mark)) {
            let Some(&value) = place.and_then(|place| mark.values.get(place)) else { continue };
            let number = match mark.kind {
                NumberKind::Float => value,
                NumberKind::Signed => self.builder.unary(UnaryOp::SignedToFloat, value),
                NumberKind::Unsigned => self.builder.unary(UnaryOp::UnsignedToFloat, value),
                NumberKind::Bool => self.builder.select(value, one, zero),
            };
            self.builder.store(channel, number);
            self.builder.store(self.color[3], one);
        }
    }
}
