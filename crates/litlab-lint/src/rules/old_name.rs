//! Spellings that Unity rewrites when it imports a file.

use litlab_source::{Code, Diagnostic, Edit, Fix, Location, Severity};
use litlab_syntax::preprocess::Upgrade;

use super::Rule;
use crate::Example;
use crate::program::Program;

pub const RULE: Rule = Rule {
    code: Code::OldName,
    severity: Severity::Note,
    explanation: "\
The code has a spelling from an older Unity, such as `_Object2World`.

It still compiles, because Unity rewrites the file when it imports it, and litlab reads it the same way. `--fix` makes the
same change.",
    example: Example(
        r#" CGPROGRAM
 fixed4 frag(v2f i) : SV_Target {
-    return mul(_World2Object, float4(i.world, 1));
+    return mul(unity_WorldToObject, float4(i.world, 1));
 }
 ENDCG"#,
    ),
    check,
};

fn check(program: &Program) -> Vec<Diagnostic> {
    let sources = program.stages.iter().take(1).flat_map(|code| &code.analysis.translation.preprocessed.sources);
    sources.flat_map(|source| source.upgrades()).map(report).collect()
}

fn report(Upgrade { location, replacement }: &Upgrade) -> Diagnostic {
    let old = location.text().split_whitespace().collect::<Vec<_>>().join(" ");
    let (message, title) = match *replacement {
        "" => (format!("`{old}` declares what is now built in"), "Remove it".to_owned()),
        call if call.contains('(') => (format!("`{old} …)` is now written `{call}…)`"), format!("Write `{call}…)`")),
        new => (format!("`{old}` is now written `{new}`"), format!("Write `{new}`")),
    };
    let Location { file, range } = location;
    let blanks =
        file.text()[range.end..].bytes().take_while(|&byte| byte == b' ' && replacement.ends_with('(')).count();
    let edit =
        Edit { location: Location::new(file, range.start..range.end + blanks), replacement: (*replacement).into() };
    // A comment among the old words would be lost.
    RULE.at(location.clone(), message).with_fix(Fix { title, edits: vec![edit], safe: !old.contains('/') })
}
