//! The parameters of the call that is being typed.

use lsp_types::{Documentation, ParameterInformation, ParameterLabel, SignatureHelp, SignatureInformation};

use crate::cursor::Cursor;
use crate::item::Item;
use crate::program::Program;
use crate::protocol::markdown;
use crate::workspace::Workspace;

pub fn signature_help(workspace: &Workspace, cursor: &Cursor) -> Option<SignatureHelp> {
    if !cursor.in_program {
        return None;
    }
    let (name, preceding, argument) = cursor.enclosing_call()?;
    let program = Program::around(workspace, cursor.document, cursor.offset)?;
    let candidates = program.candidates(&cursor.before[..preceding], cursor.offset);
    let overloads = candidates.iter().filter(|item| item.name == name);
    let signatures: Vec<_> =
        overloads.flat_map(|item| item.declarations.iter().filter_map(move |text| signature(item, text))).collect();
    let fitting = signatures.iter().position(|it| it.parameters.as_ref().is_some_and(|all| argument < all.len()));
    let active_signature = Some(fitting.unwrap_or(0) as u32);
    (!signatures.is_empty()).then_some(SignatureHelp {
        signatures,
        active_signature,
        active_parameter: Some(argument as u32),
    })
}

/// `None` for what takes no arguments, such as a variable. A macro's body is left out.
fn signature(item: &Item, declaration: &str) -> Option<SignatureInformation> {
    let opening = format!("{}(", item.name);
    let (result, rest) = match declaration.strip_prefix("#define ") {
        Some(definition) => ("", definition.strip_prefix(&opening)?),
        None => declaration.split_once(&opening)?,
    };
    let (list, _) = rest.split_once(')')?;
    let parameters = list.split(',').map(str::trim).filter(|parameter| !parameter.is_empty());
    let described =
        |text: &str| ParameterInformation { label: ParameterLabel::Simple(text.into()), documentation: None };
    Some(SignatureInformation {
        label: format!("{result}{opening}{list})"),
        documentation: Some(Documentation::MarkupContent(markdown(item.documentation.clone()))),
        parameters: Some(parameters.map(described).collect()),
        active_parameter: None,
    })
}
