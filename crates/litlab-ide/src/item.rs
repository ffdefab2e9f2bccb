//! What a name stands for, as the editor shows it.

use litlab_compiler::{Pipeline, library};
use litlab_hlsl::{Field, FunctionId, Intrinsic, Method, Name, ObjectKind, Struct, Type, Typedef, Variable};
use litlab_source::{Location, Origin};
use litlab_syntax::preprocess::Macro;

use crate::cursor::line_comment;
use crate::program::Program;

/// A longer declaration is cut.
const MOST_LINES: usize = 16;

#[derive(Clone)]
pub struct Item {
    pub name: String,
    pub kind: Kind,
    /// In HLSL; a built-in function may have several.
    pub declarations: Vec<String>,
    /// In Markdown.
    pub documentation: String,
    /// Where its name is declared.
    pub place: Option<Location>,
    /// Of its value, or of its result.
    pub(crate) ty: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Keyword,
    /// One of the words that may follow a command, a pragma or a colon.
    Value,
    Property,
    Shader,
    File,
    Macro,
    Type,
    Variable,
    Field,
    Function,
    Method,
}

impl Item {
    /// One line that says what it is.
    pub fn detail(&self) -> Option<&str> {
        self.declarations.first()?.lines().next()
    }

    /// And neither the include library's nor the language's.
    pub fn is_users(&self) -> bool {
        self.place.as_ref().is_some_and(|place| place.file.origin() == Origin::User)
    }

    pub(crate) fn word(name: &str, kind: Kind, documentation: &str) -> Self {
        let (name, documentation) = (name.into(), documentation.into());
        Self { name, kind, declarations: Vec::new(), documentation, place: None, ty: Type::Error }
    }

    pub(crate) fn intrinsic(intrinsic: Intrinsic) -> Self {
        let declarations = intrinsic.signatures().iter().map(|&signature| signature.into()).collect();
        Self { declarations, ..Self::word(intrinsic.name(), Kind::Function, intrinsic.summary()) }
    }

    pub(crate) fn method(method: Method, object: ObjectKind) -> Option<Self> {
        let declarations: Vec<String> = method.signatures(object).into_iter().map(String::from).collect();
        let documentation = format!("A method of `{}`.", object.name());
        (!declarations.is_empty())
            .then(|| Self { declarations, ..Self::word(method.name(), Kind::Method, &documentation) })
    }

    pub(crate) fn swizzle(letters: &str, ty: Type) -> Self {
        Self { declarations: vec![format!("{ty} {letters}")], ty, ..Self::word(letters, Kind::Field, "") }
    }
}

fn with_semantic(declaration: String, semantic: &Option<Name>) -> String {
    semantic.as_ref().map_or_else(|| declaration.clone(), |semantic| format!("{declaration} : {}", semantic.text))
}

fn field_declaration(field: &Field) -> String {
    with_semantic(format!("{} {}", field.ty, field.name.text), &field.semantic)
}

impl Program {
    fn declared(&self, name: &Name, kind: Kind, declaration: &str, ty: &Type) -> Item {
        let place = self.map().locate(name.span);
        let mut lines: Vec<&str> = declaration.lines().take(MOST_LINES + 1).collect();
        lines.get_mut(MOST_LINES).into_iter().for_each(|last| *last = "…");
        Item {
            name: name.text.as_str().into(),
            kind,
            declarations: vec![lines.join("\n")],
            documentation: self.documentation(name, kind, &place),
            place: Some(place),
            ty: ty.clone(),
        }
    }

    /// A real copy of URP has few comments, and the embedded one has them for the same names.
    fn documentation(&self, name: &Name, kind: Kind, place: &Location) -> String {
        let is_real = place.file.origin() == Origin::Library && !place.file.path().starts_with(library::FOLDER);
        let own = comment_at(place);
        if !(own.is_empty() && is_real && self.is_in_urp_style) || matches!(kind, Kind::Field | Kind::Function) {
            return own;
        }
        embedded_comment(name.text.as_str())
    }

    pub fn variable(&self, variable: &Variable) -> Item {
        let declaration = with_semantic(variable.declaration(), &variable.semantic);
        let mut item = self.declared(&variable.name, Kind::Variable, &declaration, &variable.ty);
        if variable.is_global()
            && let Some(property) = self.shader.property(&item.name)
        {
            item.documentation = format!("The property \"{}\". {}", escape(&property.label), item.documentation);
        }
        item
    }

    pub fn field(&self, field: &Field) -> Item {
        self.declared(&field.name, Kind::Field, &field_declaration(field), &field.ty)
    }

    /// Overloads share the comment above the first of them.
    pub fn function(&self, id: FunctionId) -> Item {
        let function = &self.module[id];
        let mut item = self.declared(&function.name, Kind::Function, &self.module.signature(id), &function.result);
        if item.documentation.is_empty()
            && let Some(first) = self.module.functions_named(&item.name).next()
        {
            item.documentation = comment_at(&self.map().locate(self.module[first].name.span));
        }
        if item.documentation.is_empty() && self.is_in_urp_style && !item.is_users() {
            item.documentation = embedded_comment(&item.name);
        }
        item
    }

    pub fn structure(&self, definition: &Struct) -> Option<Item> {
        let name = definition.name.as_ref()?;
        let fields: String =
            definition.fields.iter().map(|field| format!("    {};\n", field_declaration(field))).collect();
        Some(self.declared(name, Kind::Type, &format!("struct {} {{\n{fields}}}", name.text), &Type::Error))
    }

    pub fn typedef(&self, Typedef { name, ty }: &Typedef) -> Item {
        self.declared(name, Kind::Type, &format!("typedef {ty} {}", name.text), ty)
    }

    pub fn definition(&self, defined: &Macro) -> Item {
        let text = format!("#define {}", self.map().spelling(defined.definition).text());
        self.declared(&Name { text: defined.name.clone(), span: defined.name_span }, Kind::Macro, &text, &Type::Error)
    }
}

fn embedded_comment(name: &str) -> String {
    library::declaration_of(Pipeline::Urp, name).map(comment_at).unwrap_or_default()
}

/// The `//` comment at the end of a declaration's line, or else those right above it.
fn comment_at(place: &Location) -> String {
    let (file, (line, _)) = (&place.file, place.line_and_column());
    let text = |line: usize| file.line_range(line).map_or("", |range| file.text()[range].trim());
    let above = (1..line).rev().map_while(|line| text(line).strip_prefix("//")).take(MOST_LINES);
    let mut lines: Vec<&str> = line_comment(text(line)).map_or_else(|| above.collect(), |comment| vec![comment]);
    lines.reverse();
    escape(&lines.iter().map(|line| line.trim_start_matches('/').trim()).collect::<Vec<_>>().join(" "))
}

/// A comment may use backticks for code, but must not become a link, a picture or HTML.
fn escape(text: &str) -> String {
    let is_paired = text.matches('`').count().is_multiple_of(2) && !text.contains("``");
    let mut in_code = false;
    let escaped = text.chars().flat_map(|character| {
        in_code ^= character == '`' && is_paired;
        let is_markup = !in_code && r"\<[*#".contains(character) || character == '`' && !is_paired;
        is_markup.then_some('\\').into_iter().chain([character])
    });
    escaped.collect()
}
