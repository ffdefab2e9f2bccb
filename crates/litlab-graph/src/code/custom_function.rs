//! The Custom Function node, which calls the user's own HLSL: from a file, or from a string in the graph.

use std::cmp::Ordering;

use litlab_source::{Code, Diagnostic};

use super::step::Step;
use crate::Result;
use crate::read::{Fields, Object, blame, checked_name};
use crate::text::{Names, Text, joined};
use crate::value::{Kind, Value};

/// What the editor fills in until the user has.
const PLACEHOLDERS: [&str; 3] = ["", "Enter function name here...", "Enter function body here..."];

struct Parameter<'g> {
    number: i64,
    slot: &'g Object,
    kind: Kind,
    /// Whether a texture or a sampler comes without its struct.
    is_bare: bool,
}

pub fn write(step: &mut Step) -> Result<()> {
    let (fields, node) = (step.fields(), step.node);
    let precision = if step.is_half() { "half" } else { "float" };
    let name = format!("{}_{precision}", checked_name(filled_in(fields.text("m_FunctionName"), "name")?)?);
    let parameters = |are_outputs| -> Result<Vec<_>> {
        node.slots_that(are_outputs)
            .map(|(number, slot)| Parameter::new(number, slot, fields.whole("m_SGVersion", 0)))
            .collect()
    };
    let (inputs, outputs) = (parameters(false)?, parameters(true)?);
    if fields.flag("m_SourceType", false) {
        define(step, &name, precision, &inputs, &outputs)?;
    } else {
        include(step)?;
    }
    let (mut arguments, mut suffixes) = (Vec::new(), Names::default());
    for input in &inputs {
        arguments.push(input.argument(&step.input(input.number, input.kind, None)?));
    }
    for output in &outputs {
        let suffix = (outputs.len() > 1).then(|| suffixes.claim(joined(&output.slot.title())));
        let variable = Value::new(output.kind, step.variable(suffix.as_deref()));
        step.statement(&format!("{} {};", output.kind.hlsl(), variable.code))?;
        if output.is_bare && output.kind != Kind::Sampler {
            let sampler = step.program.material.sampler(&Default::default())?.member("samplerstate");
            step.statement(&format!("{} = {sampler};", variable.member("samplerstate")))?;
        }
        arguments.push(output.argument(&variable));
        step.give(output.number, variable);
    }
    step.statement(&format!("{name}({});", arguments.join(", ")))
}

fn filled_in<'t>(text: &'t str, what: &str) -> Result<&'t str> {
    if PLACEHOLDERS.contains(&text.trim()) {
        return Err(Diagnostic::error(Code::InvalidValue, format!("the function has no {what}")).into());
    }
    Ok(text.trim())
}

fn define(step: &mut Step, name: &str, precision: &str, inputs: &[Parameter], outputs: &[Parameter]) -> Result<()> {
    let declared = inputs.iter().map(|it| it.declaration("")).chain(outputs.iter().map(|it| it.declaration("out ")));
    let heading = format!("void {name}({})", declared.collect::<Result<Vec<_>>>()?.join(", "));
    let body = filled_in(step.fields().text("m_FunctionBody"), "body")?;
    let body = body.replace("\r\n", "\n").replace('\r', "\n").replace("$precision", precision);
    if let Some((opening, closing)) = left_open(&body) {
        return Err(
            Diagnostic::error(Code::Preprocessor, format!("the function has {opening} without {closing}")).into()
        );
    }
    let whole = format!("{heading}{body}");
    match step.program.custom_code.get(name) {
        Some(known) if known.split_whitespace().eq(whole.split_whitespace()) => {}
        Some(_) => {
            let clash = format!("an earlier node has another function `{name}`, and that one is called");
            step.program.report(*blame(&step.maker, Diagnostic::warning(Code::Redeclaration, clash)));
        }
        None => {
            step.program.count_code(whole.len())?;
            step.program.definitions.paragraph(Text::of([body]).within(&heading).made_for(&step.maker));
            step.program.custom_code.insert(name.into(), whole);
        }
    }
    Ok(())
}

/// What would swallow the code after a body, so that the compiler blamed that.
fn left_open(body: &str) -> Option<(&'static str, &'static str)> {
    let (mut code, mut rest) = (String::new(), body);
    while let Some(at) = rest.find('/') {
        code.push_str(&rest[..at]);
        rest = match rest[at..].get(..2) {
            Some("//") => rest[at..].find('\n').map_or("", |end| &rest[at + end..]),
            Some("/*") => match rest[at + 2..].split_once("*/") {
                Some((_, after)) => after,
                None => return Some(("a `/*`", "its `*/`")),
            },
            _ => &rest[at + 1..],
        };
    }
    code.push_str(rest);
    let directives = code.lines().filter_map(|line| Some(line.trim_start().strip_prefix('#')?.trim_start()));
    let [opened, closed] = ["if", "endif"].map(|word| directives.clone().filter(|it| it.starts_with(word)).count());
    match opened.cmp(&closed) {
        Ordering::Greater => Some(("an `#if`", "its `#endif`")),
        Ordering::Less => Some(("an `#endif`", "its `#if`")),
        Ordering::Equal => None,
    }
}

fn include(step: &mut Step) -> Result<()> {
    let (source, program) = (filled_in(step.fields().text("m_FunctionSource"), "file")?, &mut *step.program);
    let path = match program.assets.path_of(source) {
        Some(path) => program.assets.include_name(&path),
        // The first versions of the node kept a path.
        None if source.contains('.') => source.to_owned(),
        None => {
            return Err(super::missing(Code::MissingInclude, "the function's file", source).into());
        }
    };
    let has_pragmas = step.node.object.fields.flag("m_FunctionSourceUsePragmas", program.request.version >= Some(1700));
    let line = format!(
        "#include{} \"{}\"",
        if has_pragmas { "_with_pragmas" } else { "" },
        path.replace(['"', '\n', '\r'], "?")
    );
    if program.custom_code.insert(path.clone(), line.clone()).is_none() {
        program.include_lines.add_for(&step.maker, line);
        program.includes.push((path, step.maker.clone()));
    }
    Ok(())
}

impl<'g> Parameter<'g> {
    fn new(number: i64, slot: &'g Object, node_version: i64) -> Result<Self> {
        let kind = super::sub_graph::kind_of_slot(slot)?;
        let is_resource = matches!(kind, Kind::Texture(_) | Kind::Sampler);
        Ok(Self {
            number,
            slot,
            kind,
            is_bare: is_resource && (node_version == 0 || slot.fields.flag("m_BareResource", false)),
        })
    }

    fn declaration(&self, modifier: &str) -> Result<String> {
        let ty = self.kind.hlsl();
        let ty = if self.is_bare { ty.trim_start_matches("Unity") } else { &ty };
        Ok(format!("{modifier}{ty} {}", checked_name(self.slot.fields.text("m_ShaderOutputName"))?))
    }

    fn argument(&self, value: &Value) -> String {
        match self.kind {
            Kind::Sampler if self.is_bare => value.member("samplerstate"),
            _ if self.is_bare => value.member("tex"),
            _ => value.code.clone(),
        }
    }
}
