//! Parts of values: fields, swizzles and elements, and which of them can be written.

use litlab_source::Code;
use litlab_syntax::Span;
use litlab_syntax::hlsl as ast;

use super::Checker;
use super::call::Site;
use super::conversion::converted;
use super::report::{failed, function_for_member};
use crate::{Call, Callee, Expr, ExprKind, Method, Name, Numeric, ObjectKind, Scalar, Shape, TextureShape, Type};

pub(super) fn field(base: Expr, index: usize, name: Span, span: Span) -> Expr {
    let ty = base.ty.as_struct().map_or(Type::Error, |owner| owner.fields[index].ty.clone());
    Expr { kind: ExprKind::Field { base: Box::new(base), index, name }, ty, span }
}

impl Checker<'_> {
    pub fn member(&mut self, base: &ast::Expr, name: &Name, span: Span) -> Expr {
        let base = self.expr(base);
        self.member_of(base, name, span)
    }

    fn member_of(&mut self, base: Expr, name: &Name, span: Span) -> Expr {
        let length = |len| Expr { kind: ExprKind::Literal(len), ty: Scalar::Uint.into(), span };
        match (&base.ty, name.text.as_str()) {
            (Type::Struct(owner), _) => match owner.field_index(&name.text) {
                Some(index) => field(base, index, name.span, span),
                None => {
                    self.unknown_field(owner, name);
                    failed(span, vec![base])
                }
            },
            (Type::Numeric(numeric), text) => match swizzle(numeric.shape, text) {
                Some(components) => {
                    let ty = Type::vector(numeric.scalar, components.len() as u8);
                    Expr { kind: ExprKind::Swizzle { base: Box::new(base), components }, ty, span }
                }
                None => {
                    self.bad_swizzle(*numeric, name);
                    failed(span, vec![base])
                }
            },
            (Type::Array(_, len), "Length") => length(*len),
            (Type::Object(object), "Length") if object.kind.is_patch() => length(object.count),
            (Type::Object(_), "Length") if let Some((_, None, width)) = element_of(&base.ty) => {
                let call = Call {
                    callee: Callee::Method(Method::GetDimensions),
                    name: name.span,
                    receiver: Some(base),
                    arguments: Vec::new(),
                };
                Expr { kind: ExprKind::Call(Box::new(call)), ty: Type::vector(Scalar::Uint, width), span }
            }
            (Type::Error, _) => failed(span, vec![base]),
            (ty, _) => {
                self.report(self.unknown_member(ty, name, "field"));
                failed(span, vec![base])
            }
        }
    }

    fn bad_swizzle(&mut self, ty: Numeric, name: &Name) {
        if function_for_member(name).is_some() {
            return self.report(self.unknown_member(&ty.into(), name, "field"));
        }
        let help = match ty.shape {
            Shape::Matrix(rows, columns) => format!("Its components run from `_11` to `_{rows}{columns}`."),
            shape => {
                let width = usize::from(shape.components());
                format!(
                    "A swizzle takes up to four letters, all from `{}` or all from `{}`.",
                    &"xyzw"[..width],
                    &"rgba"[..width]
                )
            }
        };
        let error = self.diagnostic(Code::TypeMismatch, name.span, format!("a `{ty}` has no `.{}`", name.text));
        self.report(error.about(format!("{ty}.{}", name.text)).with_help(help));
    }

    pub fn index(&mut self, [base, index]: &[ast::Expr; 2], span: Span) -> Expr {
        let base = if let ast::ExprKind::Index(inner) = &base.kind
            && let [ast::Expr { kind: ast::ExprKind::Member(owner, name), span: member, .. }, part] = &**inner
        {
            let owner = self.expr(owner);
            if let Some(ObjectKind::Texture(shape)) = owner.ty.object().map(|object| object.kind)
                && name.text.as_str() == if shape.is_multisampled() { "sample" } else { "mips" }
            {
                return self.texel(owner, shape, name.span, [part, index], span);
            }
            let array = self.member_of(owner, name, *member);
            self.element(array, part, base.span)
        } else {
            self.expr(base)
        };
        self.element(base, index, span)
    }

    /// `texture.mips[level][at]` and `texture.sample[index][at]` are other ways to write `Load`.
    fn texel(&mut self, texture: Expr, shape: TextureShape, name: Span, indices: [&ast::Expr; 2], span: Span) -> Expr {
        let [part, at] = [(indices[0], 1), (indices[1], shape.coordinates())].map(|(index, width)| {
            let index = self.expr(index);
            self.convert(index, &Type::vector(Scalar::Int, width))
        });
        let arguments = if shape.is_multisampled() {
            vec![at, part]
        } else {
            vec![self.construct(Type::vector(Scalar::Int, shape.coordinates() + 1), vec![at, part], span)]
        };
        let name = Name { text: "Load".into(), span: name };
        self.call_on(texture.ty.clone(), Site { name: &name, receiver: Some(texture), arguments, span })
    }

    fn element(&mut self, base: Expr, index: &ast::Expr, span: Span) -> Expr {
        let index = self.expr(index);
        let Some((ty, len, width)) = element_of(&base.ty) else {
            return self.fail(
                Code::TypeMismatch,
                span,
                format!("a `{}` cannot be indexed", base.ty),
                vec![base, index],
            );
        };
        let index = match index.ty.numeric() {
            _ if len.is_none() => self.convert(index, &Type::vector(Scalar::Uint, width)),
            Some(Numeric { shape: Shape::Scalar, scalar }) if scalar.is_integer() => index,
            Some(Numeric { shape: Shape::Scalar, .. }) => converted(index, &Scalar::Uint.into()),
            _ => {
                let message = format!("an index has to be one number, but this is a `{}`", index.ty);
                self.fail(Code::TypeMismatch, index.span, message, vec![index])
            }
        };
        if !self.context.conditional
            && let Some(len) = len
            && let Some(&[at]) = self.constant(&index).as_deref()
            && at >= len
        {
            let message = format!("index {} is outside a `{}`, which ends at {}", at as i32, base.ty, len - 1);
            self.error(Code::InvalidConstant, index.span, message);
        }
        Expr { kind: ExprKind::Index { base: Box::new(base), index: Box::new(index) }, ty, span }
    }

    /// Reports a target that cannot be written, and notes that its variable is.
    pub fn write_to(&mut self, target: &Expr) {
        match self.obstacle(target) {
            Some(reason) => self.error(Code::NotAssignable, target.span, reason),
            None => self.note_write(target),
        }
    }

    pub fn note_write(&mut self, target: &Expr) {
        if let Some(id) = target.root_variable() {
            self.variable_mut(id).assigned = true;
        }
    }

    /// Why a value cannot be written, if it cannot.
    pub fn obstacle(&self, target: &Expr) -> Option<String> {
        let keeps_scalars = |from: &Type, to: &Type| from.scalars().starts_with(&to.scalars());
        match &target.kind {
            _ if target.ty.is_error() => None,
            ExprKind::Variable(id) => self.module[*id]
                .is_const()
                .then(|| format!("`{}` is `const`, and cannot be changed", self.module[*id].name.text)),
            ExprKind::Swizzle { components, .. }
                if (1..components.len()).any(|at| components[..at].contains(&components[at])) =>
            {
                Some("a swizzle that is written to cannot repeat a component".into())
            }
            ExprKind::Index { base, .. } if let Some(object) = base.ty.object() => {
                (!object.kind.is_writable()).then(|| format!("a `{}` can only be read", object.kind.name()))
            }
            ExprKind::Field { base, .. } | ExprKind::Swizzle { base, .. } | ExprKind::Index { base, .. } => {
                self.obstacle(base)
            }
            ExprKind::Convert { operand, .. } if keeps_scalars(&operand.ty, &target.ty) => self.obstacle(operand),
            _ => Some("this is a computed value, not a variable, and cannot be written to".into()),
        }
    }
}

/// What indexing gives, the length if it is known, and the number of coordinates.
fn element_of(ty: &Type) -> Option<(Type, Option<u32>, u8)> {
    use ObjectKind::*;
    match ty {
        Type::Array(element, len) => Some(((**element).clone(), Some(*len), 1)),
        Type::Numeric(numeric) => match numeric.shape {
            Shape::Scalar => None,
            Shape::Vector(width) => Some((numeric.scalar.into(), Some(width.into()), 1)),
            Shape::Matrix(rows, columns) => {
                Some((numeric.with_shape(Shape::Vector(columns)).into(), Some(rows.into()), 1))
            }
        },
        Type::Object(object) => {
            let (len, width) = match object.kind {
                Texture(shape) | RwTexture(shape) if !shape.is_cube() => (None, shape.coordinates()),
                Buffer | RwBuffer | StructuredBuffer | RwStructuredBuffer => (None, 1),
                InputPatch | OutputPatch => (Some(object.count), 1),
                _ => return None,
            };
            Some((object.element.clone(), len, width))
        }
        _ => None,
    }
}

/// The components that `xy`, `rgb`, `_11_22` or `_m00_m11` picks.
fn swizzle(shape: Shape, text: &str) -> Option<Vec<u8>> {
    let components: Option<Vec<u8>> = match shape {
        Shape::Matrix(rows, columns) => {
            let (separator, first) = if text.starts_with("_m") { ("_m", b'0') } else { ("_", b'1') };
            let cell = |digits: &str| match *digits.as_bytes() {
                [row, column] => {
                    let (row, column) = (row.checked_sub(first)?, column.checked_sub(first)?);
                    (row < rows && column < columns).then(|| row * columns + column)
                }
                _ => None,
            };
            text.strip_prefix(separator)?.split(separator).map(cell).collect()
        }
        _ => [b"xyzw", b"rgba"].into_iter().find_map(|letters| {
            let letters = &letters[..shape.components().into()];
            text.bytes().map(|letter| letters.iter().position(|known| *known == letter).map(|at| at as u8)).collect()
        }),
    };
    components.filter(|components| components.len() <= 4)
}
