//! Answers the generator's questions about the code that the user wrote for a surface shader.

use litlab_syntax::hlsl::{Declarator, Expr, ExprKind, Function, Item, Stmt, StmtKind, TypeKind, TypeName, Unit};
use litlab_syntax::{Punct, Symbols, Token, TokenKind};
use rustc_hash::FxHashSet;

pub(super) struct UserCode<'a> {
    unit: &'a Unit,
    /// Every name that follows a `.`.
    members_used: FxHashSet<&'a str>,
}

/// The name of a struct type.
pub(super) fn struct_name(ty: &TypeName) -> Option<&str> {
    match &ty.kind {
        TypeKind::Named(path) | TypeKind::Tagged(path) => Some(path.name.text.as_str()),
        _ => None,
    }
}

fn declarators(items: &[Item]) -> impl Iterator<Item = &Declarator> {
    items.iter().flat_map(|item| match item {
        Item::Declaration(declaration) => declaration.declarators.as_slice(),
        _ => &[],
    })
}

impl<'a> UserCode<'a> {
    pub fn new(unit: &'a Unit, tokens: &[Token], symbols: &'a Symbols) -> Self {
        let members = tokens.windows(2).filter(|pair| pair[0].kind == TokenKind::Punct(Punct::Dot));
        Self { unit, members_used: members.map(|pair| symbols[pair[1].text].as_str()).collect() }
    }

    pub fn functions(&self) -> impl Iterator<Item = &'a Function> + use<'a> {
        self.unit.items.iter().filter_map(|item| match item {
            Item::Function(function) if function.body.is_some() => Some(function),
            _ => None,
        })
    }

    pub fn overloads(&self, name: &str) -> impl Iterator<Item = &'a Function> {
        self.functions().filter(move |function| function.path.name.text.as_str() == name)
    }

    pub fn has_global(&self, name: &str) -> bool {
        declarators(&self.unit.items).any(|declarator| declarator.name.text.as_str() == name)
    }

    /// The fields of a struct, by its own name or that of a `typedef` which defines it.
    pub fn fields(&self, name: &str) -> Vec<&'a Declarator> {
        let definition = self.unit.items.iter().find_map(|item| {
            let Item::Declaration(declaration) = item else { return None };
            let TypeKind::Struct(definition) = &declaration.ty.kind else { return None };
            let mut names = definition.name.iter().chain(declaration.declarators.iter().map(|alias| &alias.name));
            names.any(|own| own.text.as_str() == name).then_some(definition)
        });
        definition.map(|definition| declarators(&definition.members).collect()).unwrap_or_default()
    }

    pub fn has_field(&self, structure: &str, name: &str) -> bool {
        self.fields(structure).iter().any(|field| field.name.text.as_str() == name)
    }

    pub fn uses_member(&self, name: &str) -> bool {
        self.members_used.contains(name)
    }

    /// Whether the surface function, or one that it hands its output to, sets the output's `Normal`.
    pub fn writes_normal(&self, surface: &'a Function) -> bool {
        let mut pending = vec![(surface, 1)];
        let mut seen = FxHashSet::default();
        while let Some((function, parameter)) = pending.pop() {
            if !seen.insert((function.span, parameter)) {
                continue;
            }
            let output = &function.parameters[parameter].declarator.name.text;
            let mut expressions = Vec::new();
            function.body.iter().flatten().for_each(|statement| effects(statement, &mut expressions));
            if expressions.into_iter().any(|expression| self.sets_normal(expression, output, &mut pending)) {
                return true;
            }
        }
        false
    }

    /// Calls that get the whole output to change are added to `pending`.
    fn sets_normal(&self, expression: &Expr, output: &str, pending: &mut Vec<(&'a Function, usize)>) -> bool {
        match &expression.kind {
            ExprKind::Assign(_, sides) => {
                is_normal_of(&sides[0], output) || self.sets_normal(&sides[1], output, pending)
            }
            ExprKind::Comma(sides) => sides.iter().any(|side| self.sets_normal(side, output, pending)),
            ExprKind::Call(path, arguments) => self.overloads(path.name.text.as_str()).any(|callee| {
                let passed = callee.parameters.iter().zip(arguments).enumerate();
                passed.filter(|(_, (parameter, _))| parameter.modifiers.is_output()).any(|(index, (_, argument))| {
                    pending.extend(is_variable(argument, output).then_some((callee, index)));
                    is_normal_of(argument, output)
                })
            }),
            _ => false,
        }
    }
}

fn is_variable(expression: &Expr, name: &str) -> bool {
    matches!(&expression.kind, ExprKind::Path(path) if path.name.text == name)
}

/// `output.Normal`, or a part of it.
fn is_normal_of(target: &Expr, output: &str) -> bool {
    match &target.kind {
        ExprKind::Member(base, name) if is_variable(base, output) => name.text.as_str() == "Normal",
        ExprKind::Member(base, _) => is_normal_of(base, output),
        ExprKind::Index(parts) => is_normal_of(&parts[0], output),
        _ => false,
    }
}

/// Collects the expressions that stand as statements or initialisers.
fn effects<'a>(statement: &'a Stmt, found: &mut Vec<&'a Expr>) {
    let mut all = |statements: &mut dyn Iterator<Item = &'a Stmt>| statements.for_each(|inner| effects(inner, found));
    match &statement.kind {
        StmtKind::Block(body) => all(&mut body.iter()),
        StmtKind::If(_, then, otherwise) => all(&mut std::iter::once(&**then).chain(otherwise.as_deref())),
        StmtKind::Loop(repeated) => all(&mut std::iter::once(&repeated.body)),
        StmtKind::Switch(_, cases) => all(&mut cases.iter().flat_map(|case| &case.body)),
        StmtKind::Expr(expression) | StmtKind::Return(Some(expression)) => found.push(expression),
        StmtKind::Declaration(declaration) => {
            found.extend(declaration.declarators.iter().filter_map(|declarator| declarator.initializer.as_ref()));
        }
        _ => {}
    }
}
