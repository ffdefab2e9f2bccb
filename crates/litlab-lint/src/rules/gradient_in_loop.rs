//! A texture read that picks its own mip level, in a loop of unknown length.

use std::cell::LazyCell;

use litlab_compiler::Stage;
use litlab_hlsl::{Callee, Expr, ExprKind, Loop, Stmt, StmtKind, walk_exprs, walk_statements};
use litlab_source::{Code, Diagnostic, Severity};
use rustc_hash::FxHashSet;

use super::Rule;
use crate::Example;
use crate::flow::{Operation, Sources, literal};
use crate::program::{Program, StageCode};

pub const RULE: Rule = Rule {
    code: Code::GradientInLoop,
    severity: Severity::Note,
    explanation: "\
`tex2D` or `Sample` stands in a loop whose length is no constant.

These pick a mip level by comparing neighbouring pixels, so Direct3D's compiler may try to unroll the loop. With no
constant length that is slow, and on some versions fails with \"unable to unroll loop\". Name the level yourself with
`tex2Dlod` or `SampleLevel`, or bound the loop with `[unroll(n)]`.",
    example: Example(
        r#" CGPROGRAM
 sampler2D _MainTex;
 int _Steps;
 fixed4 frag(v2f i) : SV_Target {
     fixed4 sum = 0;
-    for (int step = 0; step < _Steps; step++) sum += tex2D(_MainTex, i.world.xy * step);
+    for (int step = 0; step < _Steps; step++) sum += tex2Dlod(_MainTex, float4(i.world.xy * step, 0, 0));
     return sum;
 }
 ENDCG"#,
    ),
    check: |program: &Program| program.stage(Stage::Fragment).map(in_stage).unwrap_or_default(),
};

fn in_stage(code: &StageCode) -> Vec<Diagnostic> {
    let varying = LazyCell::new(|| {
        let varies = |operation: &Operation| {
            matches!(operation.expr.kind, ExprKind::Binary { op, .. } if op.is_comparison())
                && operation.operands.iter().any(|fact| fact.sources != Sources::NONE)
        };
        code.flow.operations().filter(varies).map(|it| std::ptr::from_ref(it.expr)).collect::<FxHashSet<_>>()
    });
    let is_unbounded = |repeat: &Loop| match repeat.condition.as_ref().map(Expr::unconverted) {
        Some(condition @ Expr { kind: ExprKind::Binary { op, .. }, .. }) => {
            op.is_comparison() && varying.contains(&std::ptr::from_ref(condition))
        }
        condition => condition.is_none_or(|condition| literal(condition).is_some_and(|number| number != 0.0)),
    };
    let mut found = Vec::new();
    for function in code.own_functions() {
        walk_statements(function.body.as_deref().unwrap_or_default(), &mut |statement| {
            // An attribute shows that its author has thought of this.
            if let Stmt { kind: StmtKind::Loop(repeat), span } = statement
                && repeat.attributes.is_empty()
                && let Some((expr, name, explicit)) =
                    first_gradient(code, &repeat.body).filter(|_| is_unbounded(repeat))
            {
                let message = format!("`{name}` picks a mip level in a loop that cannot be unrolled");
                let end = code.locate(repeat.condition.as_ref().map_or(*span, |condition| condition.span));
                let note = RULE.in_code(code, expr.span, message).with_label(end, "its length is no constant");
                found.push(note.with_help(format!("use `{explicit}`, or put `[unroll(n)]` before the loop")));
            }
        });
    }
    found
}

/// In a block or in the user's functions that it calls: such a read, its name, and the one that takes a level.
fn first_gradient<'a>(code: &StageCode<'a>, block: &'a [Stmt]) -> Option<(&'a Expr, &'static str, String)> {
    let (mut first, mut pending, mut seen) = (None, vec![block], FxHashSet::default());
    while let Some(block) = pending.pop().filter(|_| first.is_none()) {
        walk_exprs(block, &mut |expr| {
            let Some(call) = expr.call().filter(|_| first.is_none()) else { return };
            match call.callee {
                Callee::Intrinsic(it) if it.name().starts_with("tex") && it.needs_derivatives(call.arguments.len()) => {
                    first = Some((expr, it.name(), format!("{}lod", it.name().trim_end_matches(char::is_lowercase))));
                }
                Callee::Method(it) if it.needs_derivatives() => first = Some((expr, it.name(), "SampleLevel".into())),
                Callee::Function(id) if code.is_users(code.module[id].name.span) && seen.insert(id) => {
                    pending.extend(code.module[id].body.as_deref());
                }
                _ => {}
            }
        });
    }
    first
}
