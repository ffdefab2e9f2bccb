//! What a program declares.

use std::ops::Index;
use std::sync::{Arc, OnceLock};

use litlab_syntax::Span;

use crate::reach::Used;
use crate::{Expr, Modifier, Modifiers, Name, Stmt, Struct, Type};

/// A checked program. Its spans belong to the source map that it was checked with.
#[derive(Debug, Default)]
pub struct Module {
    /// Globals, parameters and locals alike.
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    pub structs: Vec<Arc<Struct>>,
    pub typedefs: Vec<Typedef>,
    /// Each place outside the library that names a struct or a typedef.
    pub type_uses: Vec<TypeUse>,
    /// Each place that names a variable, with the function that it is in. The tree lacks those in constants.
    pub variable_uses: Vec<(Span, VariableId, Option<FunctionId>)>,
    /// Each call of a function in the body of another: the callee, and then the caller.
    pub(crate) calls: Vec<(FunctionId, FunctionId)>,
    /// Where functions are named by their prototypes.
    pub prototypes: Vec<(Span, FunctionId)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VariableId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FunctionId(pub u32);

#[derive(Debug)]
pub struct Variable {
    pub name: Name,
    pub ty: Type,
    /// Where the type is written.
    pub type_span: Span,
    pub kind: VariableKind,
    pub modifiers: Modifiers,
    pub semantic: Option<Name>,
    /// A static's first value, a parameter's default, or a uniform's initialiser, which has no effect. That of a local
    /// is in its [`crate::StmtKind::Declare`].
    pub initializer: Option<Expr>,
    /// The function in which it is declared.
    pub function: Option<FunctionId>,
    /// Whether any checked code writes to it, its initialiser aside.
    pub assigned: bool,
    /// The bits of each component, for a `const` whose value is known.
    pub constant: Option<Arc<[u32]>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    /// A global that is not `static`: its value comes from outside.
    Uniform,
    /// Global or local, it lives for a whole invocation.
    Static,
    Local,
    Parameter,
    /// The struct that a method is called on.
    This,
}

#[derive(Debug)]
pub struct Function {
    /// At the definition, if there is one.
    pub name: Name,
    pub result: Type,
    /// Where the result's type is written.
    pub result_span: Span,
    pub semantic: Option<Name>,
    /// The struct that a method is called on. It is not among the parameters.
    pub this: Option<VariableId>,
    pub parameters: Vec<VariableId>,
    pub attributes: Vec<Attribute>,
    /// `None` for a prototype, and for a function of the library that nothing uses.
    pub body: Option<Vec<Stmt>>,
    pub span: Span,
    /// What its body and its defaults name, once that has been asked for.
    pub(crate) uses: OnceLock<Vec<Used>>,
}

/// As in `[maxvertexcount(3)]`.
#[derive(Debug)]
pub struct Attribute {
    pub name: Name,
    /// Its first argument, if that is a constant.
    pub value: Option<AttributeValue>,
}

#[derive(Debug)]
pub enum AttributeValue {
    Number(f32),
    Text(String),
}

#[derive(Clone, Debug)]
pub struct Typedef {
    pub name: Name,
    pub ty: Type,
}

#[derive(Clone, Debug)]
pub struct TypeUse {
    pub span: Span,
    pub ty: Type,
    /// The name in the struct's or the typedef's definition.
    pub definition: Name,
}

impl Index<VariableId> for Module {
    type Output = Variable;

    fn index(&self, id: VariableId) -> &Variable {
        &self.variables[id.0 as usize]
    }
}

impl Index<FunctionId> for Module {
    type Output = Function;

    fn index(&self, id: FunctionId) -> &Function {
        &self.functions[id.0 as usize]
    }
}

impl Module {
    pub fn variable_ids(&self) -> impl DoubleEndedIterator<Item = VariableId> + use<> {
        (0..self.variables.len() as u32).map(VariableId)
    }

    pub fn function_ids(&self) -> impl DoubleEndedIterator<Item = FunctionId> + use<> {
        (0..self.functions.len() as u32).map(FunctionId)
    }

    /// Every overload with this name, methods aside, in the order of declaration.
    pub fn functions_named<'a>(&'a self, name: &'a str) -> impl DoubleEndedIterator<Item = FunctionId> + 'a {
        self.function_ids().filter(move |&id| self[id].name.text.as_str() == name && self[id].this.is_none())
    }

    /// The function that `#pragma vertex name` and its kin mean: the last of that name with a body.
    pub fn entry_point(&self, name: &str) -> Option<FunctionId> {
        self.functions_named(name).rfind(|&id| self[id].body.is_some())
    }

    /// The function that works out the factors and constants of a hull function's patches.
    pub fn patch_function(&self, hull: FunctionId) -> Option<FunctionId> {
        self.entry_point(self[hull].attribute(Function::PATCH_FUNCTION)?.text()?)
    }

    pub fn parameters<'a>(&'a self, function: &'a Function) -> impl Iterator<Item = &'a Variable> + Clone {
        function.parameters.iter().map(|&id| &self[id])
    }

    /// As in `float3 shade(float3 normal, out float alpha)`.
    pub fn signature(&self, id: FunctionId) -> String {
        let function = &self[id];
        let parameters: Vec<_> = self.parameters(function).map(Variable::declaration).collect();
        format!("{} {}({})", function.result, function.name.text, parameters.join(", "))
    }
}

impl Function {
    pub(crate) const PATCH_FUNCTION: &str = "patchconstantfunc";

    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name.text.as_str().eq_ignore_ascii_case(name))
    }
}

impl Attribute {
    pub fn text(&self) -> Option<&str> {
        if let Some(AttributeValue::Text(text)) = &self.value { Some(text) } else { None }
    }
}

impl Variable {
    /// As in `out float3 normal`.
    pub fn declaration(&self) -> String {
        let direction = match (self.modifiers.is_input(), self.modifiers.is_output()) {
            (true, true) => "inout ",
            (false, _) => "out ",
            (true, false) => "",
        };
        format!("{direction}{} {}", self.ty, self.name.text)
    }

    pub fn is_const(&self) -> bool {
        self.modifiers.has(Modifier::Const)
    }

    /// Whether it outlives a call: a uniform or a static.
    pub fn is_global(&self) -> bool {
        matches!(self.kind, VariableKind::Uniform | VariableKind::Static)
    }
}
