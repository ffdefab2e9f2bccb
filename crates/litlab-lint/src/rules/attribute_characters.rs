//! Text in a property's attribute that some versions of Unity cannot read.

use litlab_compiler::Attribute;
use litlab_source::{Code, Diagnostic, Location, Severity};

use super::Rule;
use crate::Example;
use crate::program::Program;

pub const RULE: Rule = Rule {
    code: Code::AttributeCharacters,
    severity: Severity::Warning,
    explanation: "\
An attribute such as `[Header(...)]` holds a character that Unity is known to refuse.

The text of an attribute is not a string, and Unity refuses Chinese there with a parse error that names no cause. In a
`Header` it also refuses `:`, `+`, `-`, `=` and quotes. Which characters each version accepts is not documented, so litlab only warns. The property's own label, in
quotes, may hold anything.",
    example: Example(
        r#" Shader "Example" {
     Properties {
-        [Header(高光)]
+        [Header(Specular)]
         _Gloss ("光泽度", Float) = 20
     }
     SubShader { Pass {} }
 }"#,
    ),
    check,
};

const REFUSED_IN_HEADERS: [char; 5] = [':', '+', '-', '=', '"'];

fn check(program: &Program) -> Vec<Diagnostic> {
    let attributes = program.subject.shader.properties.iter().flat_map(|property| &property.attributes);
    program.memo.refused_attributes.get_or_init(|| attributes.filter_map(report).collect()).clone()
}

fn report(Attribute { name, location, .. }: &Attribute) -> Option<Diagnostic> {
    let is_header = name.eq_ignore_ascii_case("Header");
    let text = if is_header { location.text() } else { location.text().split('"').next()? };
    let is_refused = |character: char| !character.is_ascii() || is_header && REFUSED_IN_HEADERS.contains(&character);
    let (offset, character) = text.char_indices().find(|&(_, character)| is_refused(character))?;
    let start = location.range.start + offset;
    let place = Location::new(&location.file, start..start + character.len_utf8());
    let found = RULE.at(place, format!("Unity may refuse `{character}` in the attribute `{name}`"));
    Some(found.with_help("keep to ASCII letters, digits and spaces; a property's label, in quotes, may hold any text"))
}
