//! Values that nothing has been written to.

use litlab_hlsl::{Callee, Expr, ExprKind, FunctionId, Module, Name, VariableId};

use super::fact::{ALL_COMPONENTS, Fact, Value, components_of};

/// What a variable holds that is declared without a value.
pub fn value(variable: VariableId) -> Value {
    Value::Whole(Fact { unwritten: ALL_COMPONENTS, unwritten_in: Some(variable), ..Fact::default() })
}

/// Gives `result` the unwritten components that a swizzle or a conversion only hands on.
pub fn pass_on(expr: &Expr, operands: &[Fact], result: &mut Fact) {
    let Some(&Fact { unwritten: before, unwritten_in, .. }) = operands.first() else { return };
    let unwritten = match &expr.kind {
        ExprKind::Swizzle { components, .. } => {
            components.iter().rev().fold(0, |mask, &from| mask << 1 | before.checked_shr(from.into()).unwrap_or(0) & 1)
        }
        ExprKind::Convert { operand, .. } if operand.ty.components() == 1 => (before & 1) * ALL_COMPONENTS,
        ExprKind::Convert { .. } => before,
        _ => 0,
    };
    (result.unwritten, result.unwritten_in) = (unwritten, unwritten_in);
}

/// An operand with a component that no path has written.
pub struct UnwrittenRead<'a> {
    pub operand: &'a Expr,
    /// The one that was declared without a value.
    pub variable: VariableId,
    /// Whether it is a struct that is given to the library, which may not read all of it.
    pub is_handed_over: bool,
}

impl<'a> UnwrittenRead<'a> {
    /// Adds those among the operands of an expression that is not stepped into.
    pub fn note(module: &Module, expr: &'a Expr, values: &[Value], found: &mut Vec<Self>) {
        if !values.iter().flat_map(Value::parts).any(|fact| fact.unwritten != 0) {
            return;
        }
        let is_read = |index: usize| match &expr.kind {
            ExprKind::Binary { .. } | ExprKind::Unary(..) | ExprKind::Step { .. } | ExprKind::Construct(_) => true,
            ExprKind::Assign { op, .. } => op.is_some(),
            ExprKind::Call(call) => match (index.checked_sub(usize::from(call.receiver.is_some())), call.callee) {
                (None, _) => false,
                (Some(index), Callee::Function(id)) => module[module[id].parameters[index]].modifiers.is_input(),
                (Some(index), _) => !call.arguments[index].is_output,
            },
            _ => false,
        };
        let mut index = 0;
        expr.for_each_operand(&mut |operand| {
            if let Some((variable, _)) = gaps(&operand.ty, &values[index]).next().filter(|_| is_read(index)) {
                found.push(Self { operand, variable, is_handed_over: operand.ty.as_struct().is_some() });
            }
            index += 1;
        });
    }
}

/// An `out` parameter of which a function leaves a part unwritten on every path.
pub struct Unfilled<'a> {
    pub function: FunctionId,
    pub parameter: VariableId,
    /// The first such field, if it is a struct.
    pub field: Option<&'a Name>,
}

impl<'a> Unfilled<'a> {
    /// `values` are those of the function's parameters when it ends.
    pub fn among(module: &'a Module, function: FunctionId, values: &[Value]) -> impl Iterator<Item = Self> {
        module[function].parameters.iter().zip(values).filter_map(move |(&parameter, value)| {
            if module[parameter].modifiers.is_input() {
                return None;
            }
            let is_own = |&(variable, _): &(VariableId, _)| variable == parameter;
            let (_, field) = gaps(&module[parameter].ty, value).find(is_own)?;
            Some(Self { function, parameter, field })
        })
    }
}

/// For the value, or each of its fields, that is not wholly written: the variable that it comes from, and the field.
fn gaps<'a>(ty: &'a litlab_hlsl::Type, value: &Value) -> impl Iterator<Item = (VariableId, Option<&'a Name>)> {
    let fields = ty.as_struct().into_iter().flat_map(|definition| definition.fields.iter().enumerate());
    let fields = fields.map(|(index, field)| (&field.ty, value.field(index), Some(&field.name)));
    let whole = ty.as_struct().is_none().then(|| (ty, value.fact(), None));
    fields.chain(whole).filter_map(|(ty, fact, name)| {
        let is_gap = fact.unwritten & components_of(ty) != 0 && ty.innermost().object().is_none();
        Some((fact.unwritten_in.filter(|_| is_gap)?, name))
    })
}
