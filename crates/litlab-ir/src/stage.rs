//! Instructions, statements and the stage that holds them.

use litlab_source::Location;

use crate::{
    BinaryOp, Derivative, Input, Intake, NumberKind, Output, Product, StageKind, TextureSlot, Type, UnaryOp, Uniform,
    Varying,
};

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

handles! {
    /// An index into [`Stage::insts`]. An instruction refers only to earlier ones.
    Value
    /// An index into [`Stage::variables`].
    Variable
    /// An index into [`Stage::arrays`].
    Array
    /// An index into [`Stage::uniforms`].
    UniformId
    /// An index into [`Stage::textures`].
    TextureId
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Inst {
    /// The bits of a constant.
    Constant(u32),
    Input(Input),
    /// A word of a uniform, counted from its `offset`.
    Uniform(UniformId, u32),
    /// The same with an `Int` for the word; zero outside the uniform.
    UniformAt(UniformId, Value),
    Load(Variable),
    LoadElement(Array, Value),
    Unary(UnaryOp, Value),
    Binary(BinaryOp, Value, Value),
    /// A condition, the value if it is true, and the value if it is not.
    Select(Value, Value, Value),
    /// Only in a fragment stage.
    Derivative(Derivative, Value),
    Sample(Box<Sample>),
    /// One component of a [`Type::Texel`].
    Channel(Value, u8),
    /// An `Int`, measured at the mip level that an `Int` names; zero past the last level.
    TextureSize(TextureId, Extent, Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extent {
    Width,
    Height,
    /// Slices or layers.
    Depth,
    /// The number of mip levels, whichever level is named.
    Levels,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sample {
    pub texture: TextureId,
    /// Two for `D2`, otherwise three. An array's layer is the last, and is rounded and clamped.
    pub coordinates: Vec<Value>,
    pub mode: SampleMode,
    /// Whole texels added to the coordinates.
    pub offset: [i8; 3],
    /// With a reference depth, each texel of level 0 counts 1 where `reference >= texel` and 0 elsewhere, before
    /// filtering; all four channels hold the result. The mode is `Level` or `Gather`.
    pub reference: Option<Value>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SampleMode {
    /// The level comes from the quad's derivatives. Only in a fragment stage.
    Implicit,
    /// The same, plus a bias.
    Bias(Value),
    Level(Value),
    /// The coordinates' derivatives in x and in y, without an array's layer.
    Gradient(Vec<Value>, Vec<Value>),
    /// One texel, unfiltered. Coordinates and level are `Int`; outside the texture all channels are zero.
    Fetch(Value),
    /// One channel of the four texels of level 0 that a bilinear sample reads, in the order (-,+) (+,+) (+,-) (-,-).
    Gather(u8),
}

pub type Block = Vec<Statement>;

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Let(Value),
    Store(Variable, Value),
    /// The array, an `Int` index and the value.
    StoreElement(Array, Value, Value),
    If {
        condition: Value,
        then: Block,
        otherwise: Block,
    },
    /// Repeats until a `Break`. The location is for the report of a spent loop budget.
    Loop {
        body: Block,
        location: Option<Location>,
    },
    /// Leaves the innermost loop.
    Break,
    /// Drops the pixel. The invocation runs on, so that its neighbours' derivatives hold, but leaves every loop at the
    /// start of the next iteration.
    Discard,
    /// Shows values to a debugger, and does nothing else.
    Mark(Box<Mark>),
}

/// A named assignment in the source.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// What was assigned, as written: `halfDir`, `o.color.rgb`.
    pub name: String,
    pub location: Location,
    /// The function that holds the assignment, and how many calls deep it is.
    pub function: String,
    pub call_depth: u32,
    pub kind: NumberKind,
    pub values: Vec<Value>,
}

impl Mark {
    /// The name of the mark that a geometry stage leaves as it appends a vertex. Its value is that vertex's number.
    pub const APPENDED: &str = "appended vertex";
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub kind: StageKind,
    pub intake: Intake,
    pub product: Product,
    pub insts: Vec<Inst>,
    /// The type of each instruction's value.
    pub types: Vec<Type>,
    pub variables: Vec<Type>,
    /// Element type and length.
    pub arrays: Vec<(Type, u32)>,
    pub uniforms: Vec<Uniform>,
    pub textures: Vec<TextureSlot>,
    /// Those that it writes, or in a fragment stage those that it reads.
    pub varyings: Vec<Varying>,
    pub body: Block,
    /// Values that are visible at the end of `body`.
    pub outputs: Vec<(Output, Value)>,
}

impl Stage {
    pub fn inst(&self, value: Value) -> &Inst {
        &self.insts[value.index()]
    }

    pub fn ty(&self, value: Value) -> Type {
        self.types[value.index()]
    }

    /// The bits of a value that is a constant.
    pub fn constant(&self, value: Value) -> Option<u32> {
        if let Inst::Constant(bits) = *self.inst(value) { Some(bits) } else { None }
    }

    /// The length of the uniform block.
    pub fn uniform_words(&self) -> u32 {
        self.uniforms.last().map_or(0, |last| last.offset + last.words())
    }

    /// How many times its outputs are repeated.
    pub fn vertices(&self) -> usize {
        if let Product::Stream(stream) = self.product { stream.most_vertices } else { 1 }
    }

    pub fn output(&self, output: Output) -> Option<Value> {
        self.outputs.iter().find(|(which, _)| *which == output).map(|&(_, value)| value)
    }

    pub fn discards(&self) -> bool {
        let mut discards = false;
        self.walk(&mut |statement| discards |= matches!(statement, Statement::Discard));
        discards
    }

    /// Whether it may keep a pixel, or some of its samples, from being written.
    pub fn drops_samples(&self) -> bool {
        self.output(Output::Coverage).is_some() || self.discards()
    }

    /// Visits every statement in source order, each before those nested in it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Statement)) {
        walk(&self.body, visit);
    }

    /// Visits the body, and each block that is nested in it.
    pub fn for_each_block(&self, visit: &mut dyn FnMut(&Block)) {
        visit(&self.body);
        self.walk(&mut |statement| match statement {
            Statement::If { then, otherwise, .. } => [then, otherwise].into_iter().for_each(&mut *visit),
            Statement::Loop { body, .. } => visit(body),
            _ => {}
        });
    }
}

/// Visits every statement of a block in source order, each before those nested in it.
pub fn walk<'a>(block: &'a [Statement], visit: &mut impl FnMut(&'a Statement)) {
    for statement in block {
        visit(statement);
        match statement {
            Statement::If { then, otherwise, .. } => {
                walk(then, visit);
                walk(otherwise, visit);
            }
            Statement::Loop { body, .. } => walk(body, visit),
            _ => {}
        }
    }
}

/// One list of operands serves both the shared and the mutable visitor.
macro_rules! visit_operands {
    ($inst:expr, $visit:expr, $($borrow:tt)+) => {
        match $inst {
            Inst::Constant(_) | Inst::Input(_) | Inst::Uniform(..) | Inst::Load(_) => {}
            Inst::UniformAt(_, a)
            | Inst::LoadElement(_, a)
            | Inst::Unary(_, a)
            | Inst::Derivative(_, a)
            | Inst::Channel(a, _)
            | Inst::TextureSize(_, _, a) => $visit(a),
            Inst::Binary(_, a, b) => [a, b].into_iter().for_each($visit),
            Inst::Select(a, b, c) => [a, b, c].into_iter().for_each($visit),
            Inst::Sample(sample) => {
                let Sample { coordinates, mode, reference, .. } = $($borrow)+ **sample;
                coordinates.into_iter().chain(reference).for_each(&mut $visit);
                match mode {
                    SampleMode::Implicit | SampleMode::Gather(_) => {}
                    SampleMode::Bias(a) | SampleMode::Level(a) | SampleMode::Fetch(a) => $visit(a),
                    SampleMode::Gradient(x, y) => x.into_iter().chain(y).for_each($visit),
                }
            }
        }
    };
}

impl Inst {
    /// Whether it does work, instead of naming a value that is already somewhere.
    pub(crate) fn is_computation(&self) -> bool {
        !matches!(self, Self::Constant(_) | Self::Input(_) | Self::Uniform(..) | Self::Load(_) | Self::Channel(..))
    }

    /// Whether its value is the same for a whole draw, given that for each earlier one.
    pub(crate) fn is_uniform(&self, earlier: &[bool]) -> bool {
        let mut uniform = !matches!(self, Self::Input(_) | Self::Load(_) | Self::LoadElement(..) | Self::Sample(_));
        self.for_each_operand(|operand| uniform &= earlier[operand.index()]);
        uniform
    }

    pub fn for_each_operand(&self, mut visit: impl FnMut(Value)) {
        let mut visit = |value: &Value| visit(*value);
        visit_operands!(self, visit, &);
    }

    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut Value)) {
        visit_operands!(self, visit, &mut);
    }
}
