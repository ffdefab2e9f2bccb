//! Large programs run, and larger ones are refused with the limit's name.

use litlab_ir::StageKind;

use crate::{check, expect, on_large_stack, program};

#[track_caller]
fn refused(source: &str, limit: &str) {
    let checked = check(source);
    let diagnostics = match checked.diagnostics.is_empty() {
        true => checked.lower(StageKind::Fragment, false).map(drop).unwrap_err(),
        false => checked.diagnostics,
    };
    assert!(
        matches!(&diagnostics[..], [only] if only.code == "limit" && only.message.contains(limit)),
        "{diagnostics:?}"
    );
}

fn numbered(count: usize, line: impl Fn(usize, usize) -> String) -> String {
    (1..=count).map(|at| line(at, at - 1)).collect()
}

#[test]
fn nesting_and_chains() {
    on_large_stack(|| {
        let brackets = |depth| format!("return {}1{};", "abs(".repeat(depth), ")".repeat(depth));
        expect("", &brackets(500), [1; 4]);
        refused(&program("", &brackets(100_000)), "MAX_NESTING");
        refused(&program("", &"{".repeat(100_000)), "MAX_NESTING");
        refused(&program("", &format!("return {}1;", "- ".repeat(100_000))), "MAX_NESTING");
        expect("", &format!("return 0{};", " + 1".repeat(1990)), [1990; 4]);
        refused(&program("", &format!("return 0{};", " + 1".repeat(100_000))), "MAX_OPERATOR_CHAIN");
        check(&program("int u;", &format!("{} return 0;", "if (u == 1) return 1; else ".repeat(500))))
            .fragment_program(false);
        check(&program("int u;", &format!("{} return 0;", "if (u++ == 1) return 1;".repeat(5000))))
            .fragment_program(false);
    });
}

#[test]
fn types() {
    refused("float4x4 a[65536][65536];", "MAX_COMPONENTS");
    refused(&numbered(1025, |n, _| format!("void f(float a[{n}]);")), "MAX_OVERLOADS");
    refused(
        &format!("struct S0 {{}}; {}", numbered(100, |n, m| format!("struct S{n} {{ S{m} a, b; }};"))),
        "MAX_TYPE_DEPTH",
    );
}

#[test]
fn inlining() {
    on_large_stack(|| {
        let calls = |count, line: fn(usize, usize) -> String| {
            program(
                &format!("float4x4 f0(float4x4 x) {{ return x; }} {}", numbered(count, line)),
                &format!("return f{count}(1)[0];"),
            )
        };
        refused(
            &calls(40, |n, m| format!("float4x4 f{n}(float4x4 x) {{ return f{m}(f{m}(x)); }}")),
            "MAX_INLINED_SIZE",
        );
        refused(&calls(5000, |n, m| format!("float4x4 f{n}(float4x4 x) {{ return f{m}(x); }}")), "MAX_INLINED_DEPTH");
        let branching = |n, m| format!("float4x4 f{n}(float4x4 x) {{ if (ddx(x._11)) x = f{m}(x); return x; }}");
        refused(&calls(600, branching), "MAX_BRANCH_DEPTH");
        refused(&program("int u;", &format!("{} u++; return u;", "while (u < 9) ".repeat(65))), "MAX_LOOP_DEPTH");
    });
}
