//! What a function uses, directly or through others.

use rustc_hash::FxHashSet;

use crate::lower::may_be_constant;
use crate::{Callee, Expr, ExprKind, FunctionId, Module, VariableId, VariableKind, walk_exprs};

/// Both lists are in the order of declaration.
#[derive(Debug, Default)]
pub struct Reach {
    /// The function itself is among them.
    pub functions: Vec<FunctionId>,
    /// Uniforms and statics.
    pub globals: Vec<VariableId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Used {
    Function(FunctionId),
    Global(VariableId),
}

impl Module {
    /// Follows calls, default arguments, the initialisers of statics, and a hull function's patch function.
    pub fn reach(&self, start: FunctionId) -> Reach {
        let mut reach = Reach::default();
        let starts = std::iter::once(start).chain(self.patch_function(start).filter(|&other| other != start));
        let mut pending: Vec<_> = starts.map(Used::Function).collect();
        let mut seen: FxHashSet<Used> = pending.iter().copied().collect();
        while let Some(used) = pending.pop() {
            match used {
                Used::Function(id) => {
                    reach.functions.push(id);
                    pending.extend(self.uses(id).iter().filter(|&&used| seen.insert(used)));
                }
                Used::Global(id) => {
                    reach.globals.push(id);
                    if let (VariableKind::Static, Some(value)) = (self[id].kind, &self[id].initializer) {
                        value.walk(&mut |expr| pending.extend(self.used_by(expr).filter(|&used| seen.insert(used))));
                    }
                }
            }
        }
        reach.functions.sort_unstable();
        reach.globals.sort_unstable();
        reach
    }

    /// The functions that may be why a global is [assigned](crate::Variable::assigned), and those that call them.
    pub fn writers_of_globals(&self) -> Vec<FunctionId> {
        let names_one = |id: VariableId| self[id].function.is_none() && self[id].assigned;
        let in_bodies = self.variable_uses.iter().filter(|(_, id, _)| names_one(*id)).filter_map(|used| used.2);
        let varies = |id: &VariableId| self[*id].initializer.as_ref().is_some_and(|it| !may_be_constant(self, it));
        let in_defaults = self.function_ids().filter(|&id| self[id].parameters.iter().any(varies));
        let mut pending: Vec<_> = in_bodies.chain(in_defaults).collect();
        let mut callers = vec![Vec::new(); if pending.is_empty() { 0 } else { self.functions.len() }];
        for &(callee, caller) in &self.calls {
            callers.get_mut(callee.0 as usize).into_iter().for_each(|callers| callers.push(caller));
        }
        let mut done = 0;
        while let Some(&FunctionId(id)) = pending.get(done) {
            pending.append(&mut callers[id as usize]);
            done += 1;
        }
        pending
    }

    fn uses(&self, id: FunctionId) -> &[Used] {
        self[id].uses.get_or_init(|| {
            let mut uses = Vec::new();
            let mut visit = |expr: &Expr| uses.extend(self.used_by(expr));
            walk_exprs(self[id].body.as_deref().unwrap_or_default(), &mut visit);
            self.parameters(&self[id]).filter_map(|it| it.initializer.as_ref()).for_each(|it| it.walk(&mut visit));
            uses
        })
    }

    fn used_by(&self, expr: &Expr) -> Option<Used> {
        match &expr.kind {
            ExprKind::Variable(id) if self[*id].is_global() => Some(Used::Global(*id)),
            ExprKind::Call(call) => match call.callee {
                Callee::Function(id) => Some(Used::Function(id)),
                _ => None,
            },
            _ => None,
        }
    }
}
