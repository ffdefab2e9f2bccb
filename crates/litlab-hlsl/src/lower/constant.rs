//! Constants are worked out by lowering them, so that they agree with what the same code computes at run time.

use litlab_ir::StageKind;
use litlab_syntax::SourceMap;

use super::Lowerer;
use crate::{Callee, Expr, ExprKind, Module, Scalar};

/// A larger value is left to run time. One short line can copy a huge array, and each copy would be kept.
const MOST_FOLDED_COMPONENTS: u32 = 1024;

/// The bits of each component, if the value is made of constants alone.
pub(crate) fn fold(module: &Module, map: &SourceMap, expr: &Expr) -> Option<Vec<u32>> {
    match expr.kind {
        ExprKind::Literal(bits) if expr.ty != Scalar::Bool.into() => Some(vec![bits]),
        _ if may_be_constant(module, expr) => {
            let mut lowerer = Lowerer::new(module, map, StageKind::Fragment);
            let values = lowerer.expr(expr).ok()?;
            values.into_iter().map(|value| lowerer.ir.stage().constant(value)).collect()
        }
        _ => None,
    }
}

pub(crate) fn may_be_constant(module: &Module, expr: &Expr) -> bool {
    let mut possible = match &expr.kind {
        _ if expr.ty.is_error() || expr.targets().next().is_some() => false,
        _ if expr.ty.components() > MOST_FOLDED_COMPONENTS => false,
        ExprKind::Variable(id) => module[*id].constant.is_some(),
        ExprKind::Call(call) => matches!(call.callee, Callee::Intrinsic(_)),
        _ => true,
    };
    expr.for_each_operand(&mut |operand| possible = possible && may_be_constant(module, operand));
    possible
}
