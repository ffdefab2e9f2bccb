//! Errors that FXC finds only as it optimises, and so only in code that runs. What is in any doubt is let pass.

use litlab_source::{Code, Diagnostic};
use rustc_hash::FxHashSet;

use super::Entry;
use crate::{BinaryOp, Expr, ExprKind, Shape, StmtKind, VariableId, VariableKind, lower};

impl Entry<'_> {
    /// Looks at the entry point's own statements, up to the first that branches.
    pub(super) fn folding_error(&self) -> Option<Diagnostic> {
        let mut zeros = FxHashSet::default();
        for statement in self.function.body.as_ref()? {
            let value = match &statement.kind {
                StmtKind::Declare(_, None) => continue,
                StmtKind::Declare(_, Some(value)) | StmtKind::Expr(value) | StmtKind::Return(Some(value)) => value,
                _ => return None,
            };
            if let Some(error) = self.first_error(value, &zeros) {
                return Some(error);
            }
            match statement.kind {
                StmtKind::Declare(id, _) if !self.module[id].assigned && self.is_zero(value, &zeros) => {
                    zeros.insert(id);
                }
                StmtKind::Return(_) => break,
                _ => {}
            }
        }
        None
    }

    fn first_error(&self, expr: &Expr, zeros: &FxHashSet<VariableId>) -> Option<Diagnostic> {
        let mut found = match &expr.kind {
            ExprKind::Conditional { .. } => return None,
            ExprKind::Binary { op: BinaryOp::Div | BinaryOp::Rem, right, .. }
                if right.ty.numeric().is_some_and(|ty| ty.scalar.is_integer()) && self.is_zero(right, zeros) =>
            {
                Some(self.error(Code::InvalidConstant, right.span, "an integer is divided by zero"))
            }
            ExprKind::Assign { target, .. } if self.is_unaddressable(target) => Some(
                self.error(Code::NotAssignable, target.span, "a component that a uniform picks cannot be written")
                    .with_help("Choose with `?:` instead, as in `v = i == int4(0, 1, 2, 3) ? x : v`."),
            ),
            _ => None,
        };
        expr.for_each_operand(&mut |operand| found = found.take().or_else(|| self.first_error(operand, zeros)));
        found
    }

    /// Whether all components are known to be zero. `zeros` are the locals that are.
    fn is_zero(&self, value: &Expr, zeros: &FxHashSet<VariableId>) -> bool {
        let is_unset = |id: VariableId| {
            let variable = &self.module[id];
            variable.kind == VariableKind::Static
                && variable.function.is_none()
                && variable.initializer.is_none()
                && !variable.assigned
        };
        matches!(value.unconverted().kind, ExprKind::Variable(id) if zeros.contains(&id) || is_unset(id))
            || lower::fold(self.module, self.map, value).is_some_and(|all| all.iter().all(|&bits| bits == 0))
    }

    /// A register's components have no addresses, so a write to one needs an index that unrolling makes constant.
    fn is_unaddressable(&self, target: &Expr) -> bool {
        let ExprKind::Index { base, index } = &target.kind else { return false };
        let (ExprKind::Variable(vector), ExprKind::Variable(at)) = (&base.kind, &index.unconverted().kind) else {
            return false;
        };
        base.ty.numeric().is_some_and(|ty| matches!(ty.shape, Shape::Vector(2..)))
            && self.module[*vector].kind == VariableKind::Local
            && self.module[*at].kind == VariableKind::Uniform
            && !self.module[*at].assigned
    }
}
