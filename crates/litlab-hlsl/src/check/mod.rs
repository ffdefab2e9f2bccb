//! The type checker: from a syntax tree to a [`Module`].

mod access;
mod advice;
mod builtin_call;
mod call;
mod constant;
mod conversion;
mod expression;
mod function;
mod initializer;
mod operator;
mod report;
mod scope;
mod statement;
mod type_name;
mod variable;

use litlab_source::Diagnostic;
use litlab_syntax::hlsl::{self as ast, Unit};
use litlab_syntax::{SourceMap, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use self::function::Deferred;
use self::scope::{Context, Scopes};
use crate::{FunctionId, Module};

/// Roughly. A variable is large, so that moving them all to a longer list takes time.
const VARIABLES_PER_ITEM: usize = 3;

/// Checks a program. The body of a function of the library is checked only if other code uses it, or if it has the
/// semantics of an entry point.
pub fn check(unit: &Unit, map: &SourceMap) -> (Module, Vec<Diagnostic>) {
    Checker::new(unit, map).run()
}

/// Like [`check`], but checks all of the library too.
pub fn check_with_library(unit: &Unit, map: &SourceMap) -> (Module, Vec<Diagnostic>) {
    Checker { whole_library: true, ..Checker::new(unit, map) }.run()
}

struct Checker<'a> {
    map: &'a SourceMap,
    items: &'a [ast::Item],
    /// Names that a syntax error may have kept from being declared.
    skipped: &'a FxHashSet<Symbol>,
    whole_library: bool,
    module: Module,
    scopes: Scopes,
    context: Context,
    /// Bodies that are checked once something calls them.
    deferred: FxHashMap<FunctionId, Deferred<'a>>,
    defined: FxHashSet<FunctionId>,
    called: FxHashSet<FunctionId>,
    /// The library's `extern` functions, which only some versions of Unity have. A shader may define its own.
    giving_way: FxHashSet<FunctionId>,
    /// Bodies to check at the end of the current item.
    ready: Vec<Deferred<'a>>,
    /// Unknown names that have been reported.
    unknown: FxHashSet<Symbol>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    fn new(unit: &'a Unit, map: &'a SourceMap) -> Self {
        Self {
            map,
            items: &unit.items,
            skipped: &unit.skipped,
            whole_library: false,
            module: Module {
                variables: Vec::with_capacity(VARIABLES_PER_ITEM * unit.items.len()),
                ..Module::default()
            },
            scopes: Scopes::with_capacity(unit.items.len()),
            context: Context::default(),
            deferred: FxHashMap::default(),
            defined: FxHashSet::default(),
            called: FxHashSet::default(),
            giving_way: FxHashSet::default(),
            ready: Vec::new(),
            unknown: FxHashSet::default(),
            diagnostics: Vec::new(),
        }
    }

    fn run(mut self) -> (Module, Vec<Diagnostic>) {
        self.items(self.items);
        (self.module, self.diagnostics)
    }

    fn items(&mut self, items: &'a [ast::Item]) {
        for item in items {
            match item {
                ast::Item::Declaration(declaration) => self.declaration(declaration, &mut Vec::new()),
                ast::Item::Function(function) => self.function(function),
                ast::Item::Namespace(name, items) => {
                    let inner = self.open_namespace(name);
                    let outer = std::mem::replace(&mut self.context.namespace, inner);
                    self.items(items);
                    self.context.namespace = outer;
                }
            }
            self.check_ready_bodies();
        }
    }
}
