//! A statement that computes a value and drops it.

use litlab_hlsl::{
    BinaryOp, Call, Callee, Expr, ExprKind, FunctionId, Node, Stmt, StmtKind, Type, walk, walk_statements,
};
use litlab_source::{Code, Diagnostic, Severity};
use rustc_hash::FxHashMap;

use super::Rule;
use crate::Example;
use crate::program::{Program, StageCode};

pub const RULE: Rule = Rule {
    code: Code::NoEffect,
    severity: Severity::Warning,
    explanation: "\
A statement computes a value and does nothing with it.

Functions such as `normalize` and `saturate` return their result, and leave their argument as it is. Other usual causes
are `==` for `=`, `+` for `+=`, and a `;` that cuts a formula in two.",
    example: Example(
        r#" CGPROGRAM
 fixed4 frag(v2f i) : SV_Target {
     float height = i.world.y;
-    saturate(height);
+    height = saturate(height);
     return height;
 }
 ENDCG"#,
    ),
    check: |program: &Program| program.stages.iter().flat_map(in_stage).collect(),
};

/// Parts of the names of the library's functions that clip under some keyword.
const CLIPPING_WORDS: [&str; 4] = ["Alpha", "Discard", "Dither", "Fade"];

fn in_stage(code: &StageCode) -> Vec<Diagnostic> {
    let (mut found, mut purity) = (Vec::new(), Purity { code, known: FxHashMap::default() });
    for function in code.own_functions() {
        walk_statements(function.body.as_deref().unwrap_or_default(), &mut |statement| {
            if let StmtKind::Expr(expr) = &statement.kind
                && is_written_for_its_value(code, expr)
                && purity.of(expr)
            {
                let message = format!("{} has no effect", code.quote(expr));
                found.push(RULE.in_code(code, expr.span, message).with_help(advice(expr)));
            }
            found.extend(empty_if(code, statement));
        });
    }
    found
}

fn empty_if(code: &StageCode, Stmt { kind, span }: &Stmt) -> Option<Diagnostic> {
    let StmtKind::If { condition, then, .. } = kind else { return None };
    if !then.is_empty() {
        return None;
    }
    let (whole, test) = (code.spelling(*span), code.spelling(condition.span));
    let rest = whole.file.text().get(test.range.end..whole.range.end).filter(|_| span.expansion.is_none())?;
    let is_empty = rest.trim_start_matches(|c: char| c == ')' || c.is_whitespace()) == ";";
    is_empty.then(|| RULE.at(whole.clone(), "this `if` has no effect: the `;` ends it").with_help("take the `;` away"))
}

/// A macro may leave a bare name or number where another variant has work to do.
fn is_written_for_its_value(code: &StageCode, expr: &Expr) -> bool {
    let is_bare =
        expr.root_variable().is_some() || matches!(expr.kind, ExprKind::Literal(_) | ExprKind::Convert { .. });
    let changes_a_copy = |call: &Call| matches!(call.callee, Callee::Function(id) if code.library_callee(expr).is_none() && code.module.parameters(&code.module[id]).any(|it| it.assigned));
    (expr.ty != Type::Void || expr.call().is_some_and(changes_a_copy)) && !is_bare
}

fn advice(expr: &Expr) -> &'static str {
    match expr.kind {
        ExprKind::Binary { op: BinaryOp::Equal, .. } => "`==` compares; to assign, write `=`",
        ExprKind::Unary(..) => "if it continues the line above, take that line's `;` away",
        ExprKind::Call(_) if expr.ty == Type::Void => "it changes only its own copy; declare the parameter `inout`",
        _ => "assign the result to a variable, or remove the statement",
    }
}

struct Purity<'a> {
    code: &'a StageCode<'a>,
    known: FxHashMap<FunctionId, bool>,
}

impl Purity<'_> {
    fn of(&mut self, expr: &Expr) -> bool {
        expr.targets().next().is_none()
            && self.of_call(expr)
            && (0..).map_while(|at| expr.operand(at)).all(|it| self.of(it))
    }

    fn of_call(&mut self, expr: &Expr) -> bool {
        match expr.call().map(|call| (call.callee, &call.receiver)) {
            Some((Callee::Function(id), None)) => self.of_function(id),
            Some((Callee::Function(_), Some(_))) => false,
            Some((_, Some(receiver))) if receiver.ty.object().is_some_and(|it| it.kind.is_writable()) => false,
            _ => expr.ty != Type::Void,
        }
    }

    /// Checking has ruled out recursion.
    fn of_function(&mut self, id: FunctionId) -> bool {
        if let Some(&known) = self.known.get(&id) {
            return known;
        }
        let module = self.code.module;
        // In another variant it may clip.
        let mut is_pure = match self.code.is_users(module[id].name.span) {
            true => !self.code.spelling(module[id].span).text().contains('#'),
            false => !CLIPPING_WORDS.iter().any(|word| module[id].name.text.contains(word)),
        };
        walk(module[id].body.as_deref().unwrap_or_default(), &mut |node| match node {
            Node::Stmt(statement) => is_pure &= !matches!(statement.kind, StmtKind::Discard),
            Node::Expr(expr) => {
                let is_global = |target: &Expr| target.root_variable().is_none_or(|id| module[id].is_global());
                is_pure = is_pure && !expr.targets().any(is_global) && self.of_call(expr);
            }
        });
        self.known.insert(id, is_pure);
        is_pure
    }
}
