//! Goes through a program's declarations and statements, keeping track of what is in scope.

use std::collections::BTreeMap;
use std::sync::Arc;

use litlab_source::{Origin, SourceFile, Stitches};
use litlab_syntax::hlsl::{
    self, Declaration, Declarator, Function, Modifier, ObjectKind, Shape, Stmt, StmtKind, TypeKind, TypeName,
};
use litlab_syntax::{SourceMap, Span, Symbol};
use rustc_hash::FxHashMap;

use super::{Field, FunctionFacts, Key, StructFacts, Survey, Ty, Usage, Use};
use crate::names::Space;

/// A function's result, and each parameter with whether it is written.
pub(super) type Overload = (Ty, Vec<(Ty, bool)>);

pub(super) struct Walker<'a> {
    map: &'a SourceMap,
    file: &'a Arc<SourceFile>,
    stitches: &'a Stitches,
    /// The struct that the vertex function is given.
    pub mesh: Option<&'a Symbol>,
    pub earlier: &'a BTreeMap<Key, Usage>,
    pub survey: &'a mut Survey,
    /// Each with whether the pasted text declares it.
    pub globals: FxHashMap<Symbol, (Ty, bool)>,
    pub overloads: FxHashMap<Symbol, Vec<Overload>>,
    pub aliases: FxHashMap<Symbol, Ty>,
    pub scopes: Vec<FxHashMap<Symbol, Ty>>,
    /// Of the variables whose values tell.
    pub spaces: FxHashMap<Symbol, Option<Space>>,
    pub function: Symbol,
    pub result: Ty,
    pub facts: FunctionFacts,
}

impl<'a> Walker<'a> {
    pub fn new(
        map: &'a SourceMap,
        file: &'a Arc<SourceFile>,
        stitches: &'a Stitches,
        mesh: Option<&'a Symbol>,
        earlier: &'a BTreeMap<Key, Usage>,
        survey: &'a mut Survey,
    ) -> Self {
        let (globals, overloads, aliases, scopes, spaces, function, result, facts) = Default::default();
        Self {
            map,
            file,
            stitches,
            mesh,
            earlier,
            survey,
            globals,
            overloads,
            aliases,
            scopes,
            spaces,
            function,
            result,
            facts,
        }
    }

    fn is_pasted(&self, span: Span) -> bool {
        self.map.in_user_text(span).is_some_and(|span| Arc::ptr_eq(self.map.file(span.file), self.file))
    }

    /// Notes one more use.
    pub fn meet(&mut self, key: &Key, span: Span) -> &mut Usage {
        let place = self.map.locate(span);
        let at = self.stitches.original(&place.range).filter(|_| Arc::ptr_eq(&place.file, self.file));
        let (order, is_urp) = (self.survey.usages.len(), self.survey.is_urp);
        // A matrix shows as one only while its type is unknown.
        let required = || self.earlier.get(key)?.required.clone().filter(|ty| ty.width().is_none());
        let new = || Usage { order, is_urp, required: required(), ..Usage::default() };
        let usage = self.survey.usages.entry(key.clone()).or_insert_with(new);
        if usage.at.is_some() && at.is_some() && usage.at != at {
            usage.uses.insert(Use::Repeated);
        }
        usage.at = usage.at.take().or(at);
        usage.functions.insert(self.function.clone());
        usage
    }

    pub fn unit(mut self, unit: &hlsl::Unit) {
        for item in &unit.items {
            match item {
                hlsl::Item::Declaration(declaration) => self.declaration(declaration),
                hlsl::Item::Function(function) => self.define(function),
                hlsl::Item::Namespace(..) => {}
            }
        }
        // Text that could not be read may declare any name that it holds.
        self.survey.usages.retain(
            |key, _| !matches!(key, Key::Variable(name) if unit.skipped.contains(name) && !name.starts_with('_')),
        );
    }

    pub fn ty(&mut self, name: &TypeName) -> Ty {
        match &name.kind {
            TypeKind::Numeric(numeric) => match numeric.shape {
                Shape::Matrix(rows, columns) => Ty::Matrix(rows, columns),
                shape => Ty::Vector(shape.components()),
            },
            TypeKind::Object(ObjectKind::Sampler(shape), ..) => Ty::Sampler(*shape),
            TypeKind::Object(ObjectKind::Texture(shape), ..) => Ty::Texture(*shape),
            TypeKind::Object(kind, element, _) => match element.as_ref().map(|element| self.ty(element)) {
                Some(element @ Ty::Struct(_)) if !kind.is_stream() => Ty::Array(element.into()),
                _ => Ty::Other(kind.name()),
            },
            TypeKind::Named(path) | TypeKind::Tagged(path) => {
                let text = &path.name.text;
                if !self.aliases.contains_key(text) && self.map.in_user_text(path.name.span).is_some() {
                    self.meet(&Key::Type(text.clone()), path.name.span);
                }
                self.aliases.get(text).cloned().unwrap_or_else(|| Ty::Struct(text.clone()))
            }
            TypeKind::Struct(definition) => self.define_struct(definition),
            TypeKind::Void => Ty::Other("void"),
            TypeKind::Sized(..) => Ty::Unknown,
        }
    }

    fn define_struct(&mut self, definition: &hlsl::Struct) -> Ty {
        let Some(name) = &definition.name else { return Ty::Unknown };
        let mut facts = self.survey.structs.remove(&name.text).unwrap_or_default();
        for member in &definition.members {
            let hlsl::Item::Declaration(declaration) = member else { continue };
            let base = self.ty(&declaration.ty);
            for declarator in &declaration.declarators {
                let semantic = declarator.semantic.as_ref().map(|it| it.text.to_ascii_uppercase().into());
                facts.fields.retain(|field| field.name != declarator.name.text);
                facts.fields.push(Field {
                    name: declarator.name.text.clone(),
                    ty: shaped(&base, declarator),
                    semantic,
                });
            }
        }
        self.survey.structs.insert(name.text.clone(), StructFacts { is_users: self.is_pasted(name.span), ..facts });
        self.aliases.insert(name.text.clone(), Ty::Struct(name.text.clone()));
        Ty::Struct(name.text.clone())
    }

    fn declaration(&mut self, declaration: &Declaration) {
        let base = self.ty(&declaration.ty);
        for declarator in &declaration.declarators {
            let (name, ty) = (declarator.name.text.clone(), shaped(&base, declarator));
            if declaration.modifiers.has(Modifier::Typedef) {
                self.aliases.insert(name, ty);
                continue;
            }
            let is_pasted = self.is_pasted(declarator.name.span);
            if let Some(initializer) = declarator.initializer.as_ref().filter(|_| is_pasted || !self.scopes.is_empty())
            {
                let value = self.value(initializer);
                self.flow(&value, &ty, Some(&name));
                self.spaces.insert(name.clone(), value.space);
            }
            if self.scopes.is_empty() {
                let is_uniform = is_pasted && !declaration.modifiers.has(Modifier::Static);
                self.globals.insert(name, (ty, is_uniform));
            } else {
                if declarator.initializer.is_some() && self.scopes.len() == 1 {
                    self.show(name.to_string(), &ty);
                }
                self.declare(name, ty);
            }
        }
    }

    fn declare(&mut self, name: Symbol, ty: Ty) {
        self.facts.variables.insert(name.clone(), ty.clone());
        self.scopes.last_mut().map(|scope| scope.insert(name, ty));
    }

    /// Takes note of a value that could be shown as a colour.
    pub fn show(&mut self, name: String, ty: &Ty) {
        if matches!(ty, Ty::Vector(_) | Ty::Matrix(..)) {
            self.facts.last_value = Some((name, ty.clone()));
        }
    }

    fn define(&mut self, function: &Function) {
        let result = self.ty(&function.result);
        let parameter = |it: &hlsl::Parameter| {
            let is_written = it.modifiers.has(Modifier::Out) || it.modifiers.has(Modifier::InOut);
            (shaped(&self.ty(&it.ty), &it.declarator), is_written)
        };
        let parameters: Vec<_> = function.parameters.iter().map(parameter).collect();
        let name = &function.path.name;
        self.overloads.entry(name.text.clone()).or_default().push((result.clone(), parameters.clone()));
        let is_users = self.map.locate(name.span).file.origin() == Origin::User;
        let Some(body) = function.body.as_ref().filter(|_| is_users) else { return };

        (self.function, self.result, self.scopes) = (name.text.clone(), result, vec![FxHashMap::default()]);
        for (parameter, (ty, _)) in function.parameters.iter().zip(parameters) {
            self.declare(parameter.declarator.name.text.clone(), ty);
        }
        body.iter().for_each(|statement| self.statement(statement));
        self.scopes.clear();
        self.spaces.clear();
        let facts = FunctionFacts { is_open: !body.iter().any(returns), ..std::mem::take(&mut self.facts) };
        // The first variant is the one that is drawn by default.
        let known = self.survey.functions.entry(std::mem::take(&mut self.function)).or_insert_with(|| facts.clone());
        known.is_open |= facts.is_open;
        known.variables.extend(facts.variables);
        known.last_value = known.last_value.take().or(facts.last_value);
    }

    fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Declaration(declaration) => self.declaration(declaration),
            StmtKind::Expr(expression) => _ = self.value(expression),
            StmtKind::Block(body) => self.block(body),
            StmtKind::If(condition, then, otherwise) => {
                self.value(condition);
                self.block([then].into_iter().chain(otherwise).map(Box::as_ref));
            }
            StmtKind::Loop(repeat) => {
                // FXC lets a loop's counter outlive the loop.
                let shown = self.facts.last_value.clone();
                repeat.start.iter().for_each(|start| self.statement(start));
                repeat.condition.iter().chain(&repeat.step).for_each(|expression| _ = self.value(expression));
                self.facts.last_value = shown;
                self.block([&repeat.body]);
            }
            StmtKind::Switch(selector, cases) => {
                self.value(selector);
                self.block(cases.iter().flat_map(|case| &case.body));
            }
            StmtKind::Return(Some(expression)) => {
                let value = self.value(expression);
                self.flow(&value, &self.result.clone(), None);
                self.facts.returned = Some(value.ty);
            }
            _ => {}
        }
    }

    fn block<'b>(&mut self, body: impl IntoIterator<Item = &'b Stmt>) {
        self.scopes.push(FxHashMap::default());
        body.into_iter().for_each(|statement| self.statement(statement));
        self.scopes.pop();
    }
}

fn shaped(base: &Ty, declarator: &Declarator) -> Ty {
    if declarator.dimensions.is_empty() { base.clone() } else { Ty::Array(base.clone().into()) }
}

/// What cannot be read, or is too involved to tell, is taken to return.
fn returns(statement: &Stmt) -> bool {
    match &statement.kind {
        StmtKind::Return(_) | StmtKind::Error | StmtKind::Switch(..) => true,
        StmtKind::Block(body) => body.iter().any(returns),
        StmtKind::If(_, then, Some(otherwise)) => returns(then) && returns(otherwise),
        _ => false,
    }
}
