//! Takes the statements that stand in no function out of a program.

use crate::outline::{Item, ItemKind, Program};
use crate::report::Report;
use crate::text::supplied;
use crate::text::vocabulary::{STATEMENT_WORDS, is_built_in_type, is_hlsl_word, numeric};
use crate::token::{Gap, Kind, Token, place};

/// The variable that takes the value of a lone expression.
pub const SHOWN: &str = "shown";

/// With the `#if` groups that hold any, and the variables that are declared for them.
pub fn take(program: &mut Program, report: &mut Report) -> Vec<Item> {
    let has_functions = program.functions().next().is_some();
    let is_urp = program.is_urp();
    let items = &mut program.items;
    let is_constant = |item: &Item| {
        item.name().is_some() && item.tokens.iter().skip(3).all(|it| !it.is_word() || is_built_in_type(&it.text))
    };
    let function_blocks: Vec<_> =
        items.iter().filter(|item| item.kind == ItemKind::Function).map(Item::block).collect();
    let is_between_functions =
        |item: &Item| has_functions && is_constant(item) && function_blocks.binary_search(&item.block()).is_ok();
    if items.iter().all(|item| item.kind != ItemKind::Statement || is_between_functions(item)) {
        items.iter_mut().filter(|item| item.kind == ItemKind::Statement).for_each(|item| item.kind = ItemKind::Global);
        return Vec::new();
    }
    let is_value = |ty: &Token| {
        numeric(&ty.text).is_some() || (is_urp && !is_hlsl_word(ty) && ty.text.contains(char::is_lowercase))
    };
    let is_variable = |item: &Item| is_value(&item.tokens[0]) && item.name().is_some_and(|name| !name.starts_with('_'));
    let mut moves: Vec<_> = (items.iter())
        .map(|item| {
            item.kind == ItemKind::Statement
                || (item.kind == ItemKind::Global
                    && !has_functions
                    && (is_variable(item) || item.tokens[0].is("const")))
        })
        .collect();
    let (mut depth, mut start) = (0, 0);
    for index in 0..items.len() {
        start = if depth <= 0 { index } else { start };
        depth = (depth + items[index].tokens[0].condition_nesting()).max(0);
        if (depth == 0 || index + 1 == items.len()) && moves[start..=index].contains(&true) {
            (start..=index).for_each(|inside| moves[inside] |= items[inside].tokens[0].is_conditional());
        }
    }
    let mut moves = moves.into_iter();
    let mut body: Vec<_> = items.extract_if(.., |_| moves.next() == Some(true)).collect();
    show_last_expression(&mut body);
    for _ in 0..body.iter().flat_map(|item| &item.tokens).map(Token::condition_nesting).sum::<isize>() {
        report.mend(
            body.last().and_then(|last| place(&last.tokens)),
            "the code breaks off here, and its `#endif` was added",
        );
        body.push(Item::supplied(ItemKind::Directive, "#endif"));
    }
    body
}

fn show_last_expression(body: &mut [Item]) {
    let Some(last) = body.last_mut().filter(|last| last.kind == ItemKind::Statement) else { return };
    let first = &last.tokens[0];
    let is_call_of_macro = first.is_macro()
        && (last.tokens.len() <= 2 || last.tokens[1].is("("))
        && !first.text.contains("TEX")
        && !first.text.contains("AMBIENT");
    let assigns = |token: &Token| {
        token.is_any(&["++", "--"])
            || (token.text.ends_with('=') && token.kind == Kind::Punct && !token.is_any(&["==", "!=", "<=", ">="]))
    };
    let has_effect = first.is_any(&STATEMENT_WORDS)
        || first.is_any(&["clip", "sincos", "{"])
        || is_call_of_macro
        || last.tokens.iter().any(assigns);
    if !has_effect && last.name().is_none() {
        last.tokens[0].gap = Gap::Space;
        last.tokens.splice(0..0, supplied(&format!("{SHOWN} =")));
    }
    // A line that is quoted alone often goes without.
    if !is_call_of_macro && last.tokens.last().is_some_and(|end| !end.is_any(&[";", "}"])) {
        last.tokens.push(Token::semicolon());
    }
}
