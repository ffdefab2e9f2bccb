//! Follows values through a stage, from its inputs to its outputs.

mod fact;
mod lighting;
mod operations;
mod run;
pub mod unity;
mod unwritten;
pub mod urp;

use std::ops::Range;

use litlab_hlsl::{BinaryOp, Callee, Expr, ExprKind, FunctionId, Intrinsic, Module, Name, Type, VariableId};

use self::fact::Value;
pub use self::fact::{Fact, Kind, Sources, Space, components_of};
pub use self::lighting::{Lighting, Site};
pub use self::operations::{Transform, is_same, literal, skews_normal};
pub use self::run::Run;
pub use self::unwritten::{Unfilled, UnwrittenRead};

/// An expression in the user's text, as one chain of calls reaches it.
pub struct Operation<'a> {
    pub expr: &'a Expr,
    pub function: FunctionId,
    /// In the order of [`Expr::operand`].
    pub operands: &'a [Fact],
    /// Its place among [`Flow::operations`].
    pub number: usize,
}

/// An [`Operation`], with its operands in the one list of all.
struct Record<'a> {
    expr: &'a Expr,
    function: FunctionId,
    operands: Range<u32>,
}

impl<'a> Operation<'a> {
    pub fn intrinsic(&self) -> Option<Intrinsic> {
        if let Callee::Intrinsic(intrinsic) = self.expr.call()?.callee { Some(intrinsic) } else { None }
    }

    /// The cosine that it takes as it is: clamped, raised to a power, or taken from 1. A mere test of its sign is none.
    pub fn cosine(&self) -> Option<&Fact> {
        use Intrinsic::{Clamp, Max, Pow, Saturate};
        let takes_it = match &self.expr.kind {
            ExprKind::Binary { op: BinaryOp::Sub, left, .. } => literal(left) == Some(1.0),
            ExprKind::Binary { op: BinaryOp::Mul, right, .. } => literal(right) == Some(0.5),
            _ => matches!(self.intrinsic(), Some(Saturate | Max | Clamp | Pow)),
        };
        self.operands.iter().find(|fact| takes_it && matches!(fact.kind, Kind::Cosine | Kind::Facing))
    }

    pub fn operand(&self, index: usize) -> &'a Expr {
        self.expr.operand(index).unwrap_or(self.expr)
    }
}

/// A field, `out` parameter or result that has a semantic.
pub struct Output<'a> {
    pub name: &'a Name,
    pub ty: &'a Type,
    /// As [`semantic`] gives it.
    pub semantic: String,
    pub fact: Fact,
}

pub struct Flow<'a> {
    records: Vec<Record<'a>>,
    operands: Vec<Fact>,
    /// The numbers of the operations with an operand that [is geometric](Fact::is_geometric).
    geometric: Vec<usize>,
    /// How many operations it has, with those of repeated calls.
    pub size: usize,
    pub outputs: Vec<Output<'a>>,
    /// What the conditions of branches depend on.
    pub steering: Sources,
    /// The textures that have a sampler of their name, and that the stage's result seems to depend on.
    pub read_textures: Vec<VariableId>,
    pub unwritten_reads: Vec<UnwrittenRead<'a>>,
    pub unfilled: Vec<Unfilled<'a>>,
}

/// In upper case and with its index: `COLOR0` for `Color`.
pub fn semantic(name: &Name) -> String {
    let text = name.text.as_str().to_ascii_uppercase();
    if text.ends_with(|c: char| c.is_ascii_digit()) { text } else { text + "0" }
}

impl<'a> Flow<'a> {
    pub fn operation(&self, number: usize) -> Option<Operation<'_>> {
        let Record { expr, function, operands } = self.records.get(number)?;
        let operands = &self.operands[operands.start as usize..operands.end as usize];
        Some(Operation { expr, function: *function, operands, number })
    }

    /// Each after its operands. A call that repeats an earlier one adds none.
    pub fn operations(&self) -> impl Iterator<Item = Operation<'_>> {
        (0..).map_while(|number| self.operation(number))
    }

    /// Those that take a place, a direction, a cosine or a matrix. They are few, and all that most rules are about.
    pub fn geometry(&self) -> impl Iterator<Item = Operation<'_>> {
        self.geometric.iter().filter_map(|&number| self.operation(number))
    }

    /// `input` tells what arrives under a semantic.
    pub fn follow(mut run: Run<'a, '_>, module: &'a Module, entry: FunctionId, input: &dyn Fn(&str) -> Fact) -> Self {
        let function = &module[entry];
        let arriving = |name: &Option<Name>| name.as_ref().map_or_else(Fact::default, |name| input(&semantic(name)));
        let arguments = function.parameters.iter().map(|&id| match module[id].ty.as_struct() {
            Some(definition) => {
                Value::Fields(definition.fields.iter().map(|field| arriving(&field.semantic)).collect())
            }
            None => Value::Whole(arriving(&module[id].semantic)),
        });
        let (result, parameters) = run.function(entry, arguments.collect());

        let mut outputs = outputs_of(&function.name, &function.result, &function.semantic, &result);
        for (&id, value) in function.parameters.iter().zip(&parameters) {
            if module[id].modifiers.is_output() {
                outputs.extend(outputs_of(&module[id].name, &module[id].ty, &module[id].semantic, value));
            }
        }
        run.finish(outputs)
    }
}

fn outputs_of<'a>(name: &'a Name, ty: &'a Type, bound_to: &Option<Name>, value: &Value) -> Vec<Output<'a>> {
    let output = |name, ty, bound_to: &Option<Name>, fact| {
        Some(Output { name, ty, semantic: semantic(bound_to.as_ref()?), fact })
    };
    let Some(definition) = ty.as_struct() else {
        return output(name, ty, bound_to, value.fact()).into_iter().collect();
    };
    let fields = definition.fields.iter().enumerate();
    fields.filter_map(|(index, field)| output(&field.name, &field.ty, &field.semantic, value.field(index))).collect()
}
