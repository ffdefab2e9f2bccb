//! Declarations and definitions of functions and methods.

use litlab_source::Code;
use litlab_syntax::hlsl as ast;

use super::Checker;
use super::conversion::converted;
use super::report::Wanted;
use super::scope::{Context, Entity, Extent, NamespaceId};
use super::variable::Head;
use crate::{
    Attribute, AttributeValue, Function, FunctionId, Modifier, Modifiers, Name, Node, Scalar, Shape, Stmt, StmtKind,
    Type, VariableId, VariableKind, walk,
};

/// Functions of one name in one scope. Each call weighs them all.
const MAX_OVERLOADS: usize = 1024;

/// A body that has not been checked yet, and the place where it stands.
pub(super) struct Deferred<'a> {
    id: FunctionId,
    body: &'a [ast::Stmt],
    namespace: NamespaceId,
    horizon: usize,
}

impl<'a> Checker<'a> {
    pub fn function(&mut self, function: &'a ast::Function) {
        let namespace = match function.path.qualifiers.last() {
            None => self.context.namespace,
            Some(qualifier) => match self.qualifier(&function.path) {
                Some(namespace) => namespace,
                None => return self.unknown_name(qualifier, Wanted::Type),
            },
        };
        let id = self.signature(namespace, function);
        self.defer(id, namespace, function);
    }

    /// Each method sees all the others.
    pub fn methods(&mut self, namespace: NamespaceId, members: &'a [ast::Item]) {
        let functions = members.iter().filter_map(|member| match member {
            ast::Item::Function(function) => Some(function),
            _ => None,
        });
        let declared: Vec<_> = functions.map(|function| (self.signature(namespace, function), function)).collect();
        for (id, function) in declared {
            self.defer(id, namespace, function);
        }
    }

    fn defer(&mut self, id: FunctionId, namespace: NamespaceId, function: &'a ast::Function) {
        let Some(body) = &function.body else { return self.module.prototypes.push((function.path.name.span, id)) };
        let deferred = Deferred { id, body, namespace, horizon: self.scopes.declared };
        if self.whole_library
            || !self.map.is_library(function.span)
            || self.called.contains(&id)
            || self.may_be_entry(id)
        {
            self.ready.push(deferred);
        } else {
            self.deferred.insert(id, deferred);
        }
    }

    /// Whether all that it takes and gives has a semantic.
    fn may_be_entry(&self, id: FunctionId) -> bool {
        let is_bound = |ty: &Type, semantic: &Option<Name>| {
            semantic.is_some()
                || ty.as_struct().is_some_and(|owner| owner.fields.iter().any(|field| field.semantic.is_some()))
        };
        let function = &self.module[id];
        let mut parameters = function.parameters.iter().map(|&id| &self.module[id]);
        (function.result == Type::Void || is_bound(&function.result, &function.semantic))
            && parameters.all(|parameter| {
                is_bound(&parameter.ty, &parameter.semantic) || parameter.modifiers.has(Modifier::Uniform)
            })
    }

    pub fn note_call(&mut self, id: FunctionId) {
        self.module.calls.extend(self.context.function.map(|caller| (id, caller)));
        if self.called.insert(id) {
            self.ready.extend(self.deferred.remove(&id));
        }
    }

    /// Declares a function, or finds its prototype.
    fn signature(&mut self, namespace: NamespaceId, function: &'a ast::Function) -> FunctionId {
        let name = &function.path.name;
        let outer = std::mem::replace(&mut self.context.namespace, namespace);
        let made = self.function_head(function);
        self.context.namespace = outer;

        let overloads: Vec<_> = self.scopes.own(namespace, &name.text, None).filter_map(Entity::function).collect();
        let gives_way = function.modifiers.has(Modifier::Extern) && self.map.is_library(name.span);
        let mut rivals = overloads.iter().filter(|other| self.giving_way.contains(other) == gives_way);
        let id = match rivals.find(|&&other| self.same_parameters(&self.module[other], &made)) {
            Some(&earlier) if function.body.is_none() => return earlier,
            Some(&earlier) if self.defined.contains(&earlier) => {
                self.report(self.redeclared(name, &self.module[earlier].name));
                self.add_function(made)
            }
            Some(&prototype) => self.complete(prototype, made),
            None if overloads.len() == MAX_OVERLOADS => {
                let message = format!("`{}` has more than {MAX_OVERLOADS} overloads (MAX_OVERLOADS)", name.text);
                self.error(Code::Limit, name.span, message);
                self.add_function(made)
            }
            None => {
                let id = self.add_function(made);
                self.scopes.add(namespace, &name.text, Entity::Function(id));
                id
            }
        };
        if function.body.is_some() {
            self.defined.insert(id);
        }
        if gives_way {
            self.giving_way.insert(id);
        }
        for variable in self.module[id].parameters.clone().into_iter().chain(self.module[id].this) {
            self.variable_mut(variable).function = Some(id);
        }
        id
    }

    fn add_function(&mut self, function: Function) -> FunctionId {
        self.module.functions.push(function);
        FunctionId(self.module.functions.len() as u32 - 1)
    }

    fn same_parameters(&self, a: &Function, b: &Function) -> bool {
        let key = |id: &VariableId| (&self.module[*id].ty, self.module[*id].modifiers.is_output());
        let known = a.parameters.iter().all(|id| !self.module[*id].ty.is_error());
        known && a.parameters.iter().map(key).eq(b.parameters.iter().map(key))
    }

    /// Puts a definition in its prototype's place, keeping the prototype's default arguments.
    fn complete(&mut self, prototype: FunctionId, mut definition: Function) -> FunctionId {
        let earlier = &self.module[prototype];
        definition.this = earlier.this.and(definition.this);
        if earlier.result != definition.result && !earlier.result.is_error() && !definition.result.is_error() {
            let message = format!("`{}` was declared to return `{}`", earlier.name.text, earlier.result);
            let error =
                self.diagnostic(Code::Redeclaration, definition.result_span, message).about(earlier.name.text.as_str());
            self.report(error.with_label(self.map.locate(earlier.result_span), "declared here"));
        }
        for (old, new) in self.module[prototype].parameters.clone().into_iter().zip(&definition.parameters) {
            if let Some(default) = self.variable_mut(old).initializer.take() {
                self.variable_mut(*new).initializer = Some(default);
            }
        }
        self.module.functions[prototype.0 as usize] = definition;
        prototype
    }

    fn function_head(&mut self, function: &'a ast::Function) -> Function {
        let name = &function.path.name;
        let (result, modifiers) = self.modified_type(function.modifiers, &function.result);
        if let Some(modifier) = modifiers.any_of(&[Modifier::Uniform, Modifier::In, Modifier::Out, Modifier::InOut]) {
            self.error(Code::InvalidDeclaration, name.span, format!("a function cannot be `{}`", modifier.name()));
        }
        if let (Type::Void, Some(semantic)) = (&result, &function.semantic) {
            self.error(Code::InvalidSemantic, semantic.span, "a function that returns `void` cannot have a semantic");
        }
        let attributes = function.attributes.iter().map(|attribute| self.attribute(attribute)).collect();
        let owner =
            if modifiers.has(Modifier::Static) { None } else { self.scopes.owner(self.context.namespace).cloned() };
        let this = owner.map(|owner| {
            let (ty, name) = (Type::Struct(owner), Name { text: "this".into(), span: name.span });
            let head = Head {
                ty: ty.clone(),
                type_span: name.span,
                modifiers: Modifiers::default(),
                kind: VariableKind::This,
            };
            let declarator = ast::Declarator { name, dimensions: Vec::new(), semantic: None, initializer: None };
            self.add_variable(&head, &declarator, ty)
        });
        let mut after_default = false;
        let parameters =
            function.parameters.iter().map(|parameter| self.parameter(parameter, &mut after_default)).collect();
        Function {
            name: name.clone(),
            result,
            result_span: function.result.span,
            semantic: function.semantic.clone(),
            this,
            parameters,
            attributes,
            body: None,
            span: function.span,
            uses: Default::default(),
        }
    }

    fn attribute(&mut self, attribute: &ast::Attribute) -> Attribute {
        let checked: Vec<_> = attribute.arguments.iter().map(|argument| self.expr(argument)).collect();
        let value = attribute.arguments.iter().zip(checked).next().and_then(|(written, value)| match &written.kind {
            ast::ExprKind::String(text) => Some(AttributeValue::Text(text.clone())),
            _ if value.ty.numeric()?.shape != Shape::Scalar => None,
            _ => {
                let bits = self.constant(&converted(value, &Scalar::Float.into()))?;
                Some(AttributeValue::Number(f32::from_bits(bits[0])))
            }
        });
        Attribute { name: attribute.name.clone(), value }
    }

    fn parameter(&mut self, parameter: &'a ast::Parameter, after_default: &mut bool) -> VariableId {
        let ast::Declarator { name, dimensions, initializer, .. } = &parameter.declarator;
        let (base, modifiers) = self.modified_type(parameter.modifiers, &parameter.ty);
        let ty = self.storable_type(&base, dimensions, name);
        let fixing: &[_] = match (modifiers.is_input(), modifiers.is_output()) {
            (_, false) => &[],
            (true, true) => &[Modifier::Uniform],
            (false, true) => &[Modifier::Uniform, Modifier::Const],
        };
        let problem = match (modifiers.any_of(fixing), initializer) {
            (Some(modifier), _) => Some(format!("an output parameter cannot be `{}`", modifier.name())),
            (_, Some(_)) if modifiers.is_output() => Some("an output parameter cannot have a default value".into()),
            (_, None) if *after_default => Some(format!("`{}` needs a default value, as one before it has", name.text)),
            _ => None,
        };
        if let Some(problem) = problem {
            self.error(Code::InvalidDeclaration, name.span, problem);
        }
        *after_default = initializer.is_some();
        let default = initializer.as_ref().map(|value| self.initializer(&ty, value));
        let head = Head { ty: base, type_span: parameter.ty.span, modifiers, kind: VariableKind::Parameter };
        let id = self.add_variable(&head, &parameter.declarator, ty);
        self.variable_mut(id).initializer = default;
        self.check_string(id);
        id
    }

    pub fn check_ready_bodies(&mut self) {
        while !self.ready.is_empty() {
            for deferred in std::mem::take(&mut self.ready) {
                self.body(deferred);
            }
        }
    }

    fn body(&mut self, Deferred { id, body, namespace, horizon }: Deferred<'a>) {
        // All its entries are empty between bodies, and most names come again.
        let locals = std::mem::take(&mut self.context.locals);
        let context = Context { namespace, function: Some(id), horizon: Some(horizon), locals, ..Context::default() };
        let outer = std::mem::replace(&mut self.context, context);
        let body = self.in_block(|checker| {
            for variable in checker.module[id].parameters.clone().into_iter().chain(checker.module[id].this) {
                let name = checker.module[variable].name.clone();
                checker.declare(&name, Entity::Variable(variable), Extent::Block);
            }
            checker.statements(body)
        });
        self.context.locals = std::mem::replace(&mut self.context, outer).locals;
        let Function { name, result, .. } = &self.module[id];
        // Unity lets a body that an `#if` has emptied pass, unless an entry point reaches it.
        if !matches!(result, Type::Void | Type::Error) && !body.is_empty() && !may_return(&body) {
            self.error(
                Code::ControlFlow,
                name.span,
                format!("`{}` has to return a `{result}`, but has no `return`", name.text),
            );
        }
        self.module.functions[id.0 as usize].body = Some(body);
    }
}

fn may_return(body: &[Stmt]) -> bool {
    let returns = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Return(_) | StmtKind::Error);
    let mut found = body.last().is_some_and(returns);
    if !found {
        walk(body, &mut |node| found |= matches!(node, Node::Stmt(stmt) if returns(stmt)));
    }
    found
}
