//! Calls of intrinsics and of objects' methods, whose types follow from their arguments.

use litlab_source::{Code, Diagnostic};

use super::Checker;
use super::call::{Site, Slot, refusal};
use super::conversion::{common_scalar, common_shape};
use super::operator::promoted;
use crate::builtins::{Domain, Parameter, Signature, Word};
use crate::{Callee, Expr, Intrinsic, Method, Numeric, Object, ObjectKind, Scalar, Shape, TextureShape, Type};

/// A signature with types in the place of its words.
struct Instance {
    slots: Vec<Slot>,
    result: Type,
}

impl Instance {
    fn new(signature: &Signature, resolve: impl Fn(&Word) -> Type) -> Self {
        let slot = |parameter: &Parameter| Slot {
            ty: resolve(&parameter.word),
            is_input: !parameter.is_output,
            is_output: parameter.is_output,
        };
        Self { slots: signature.parameters.iter().map(slot).collect(), result: resolve(&signature.result) }
    }

    fn accepts(&self, arguments: &[Expr]) -> bool {
        self.slots.iter().zip(arguments).all(|(slot, argument)| slot.accepts(&argument.ty))
    }
}

impl Checker<'_> {
    pub fn fits(&self, intrinsic: Intrinsic, arguments: &[Expr]) -> bool {
        instantiate(intrinsic, arguments).is_some_and(|instance| instance.accepts(arguments))
    }

    pub fn intrinsic_call(&mut self, intrinsic: Intrinsic, site: Site) -> Expr {
        let instance = instantiate(intrinsic, &site.arguments);
        self.builtin_call(Callee::Intrinsic(intrinsic), instance, intrinsic.signatures(), site)
    }

    pub fn object_call(&mut self, object: &Object, site: Site) -> Expr {
        let applies = |method: &Method| !method.signatures(object.kind).is_empty();
        let Some(method) = Method::from_name(site.name.text.as_str()).filter(applies) else {
            let message = format!("a `{}` has no method `{}`", object.kind.name(), site.name.text);
            let known = Method::ALL.iter().copied().filter(applies).map(Method::name);
            let error = self.diagnostic(Code::UnknownName, site.name.span, message).about(format!(
                "{}.{}",
                object.kind.name(),
                site.name.text
            ));
            self.report(match object.kind {
                ObjectKind::Sampler(_) => error.with_help("Read it with a function such as `tex2D(s, uv)`."),
                _ => self.suggest_or_list(error, site.name, known),
            });
            return site.failed();
        };
        let signature = method.parsed_signatures(object.kind).into_iter().find(|one| one.takes(site.arguments.len()));
        let instance = signature.map(|signature| Instance::new(&signature, |word| object_word(word, object)));
        self.builtin_call(Callee::Method(method), instance, &method.signatures(object.kind), site)
    }

    fn builtin_call(&mut self, callee: Callee, instance: Option<Instance>, signatures: &[&str], site: Site) -> Expr {
        let slots = match instance {
            _ if site.has_error() => return site.failed(),
            Some(instance) if instance.accepts(&site.arguments) => {
                return self.finish_call(callee, instance.slots, instance.result, site);
            }
            other => other.map(|instance| instance.slots).unwrap_or_default(),
        };
        let counts: Vec<_> = match callee {
            Callee::Intrinsic(intrinsic) => intrinsic.parsed_signatures().iter().map(Signature::counts).collect(),
            _ => Vec::new(),
        };
        let (span, message) = match &counts[..] {
            [first, ..] if !counts.iter().any(|counts| counts.contains(&site.arguments.len())) => site.miscount(first),
            _ => refusal(site.name.text.as_str(), slots.into_iter(), &site),
        };
        let error = self.diagnostic(Code::InvalidCall, span, message).about(site.name.text.as_str());
        let listed = signatures.iter().map(|signature| format!("There is `{signature}`."));
        self.report(
            alternative(callee, &site).map(String::from).into_iter().chain(listed).fold(error, Diagnostic::with_help),
        );
        site.failed()
    }
}

/// What is likely to be meant by a call that is often got wrong.
fn alternative(callee: Callee, site: &Site) -> Option<&'static str> {
    let Callee::Intrinsic(intrinsic) = callee else { return None };
    let first = site.arguments.first()?.ty.object().map(|object| object.kind);
    match (intrinsic, first, &site.arguments[1..]) {
        (Intrinsic::Atan, _, [_]) => Some("The one with two arguments is `atan2(y, x)`."),
        (Intrinsic::Max | Intrinsic::Min, _, [_, _, ..]) => Some("For more values, nest the calls."),
        (Intrinsic::Tex2DLod, Some(ObjectKind::Sampler(TextureShape::D2)), _) => {
            Some("The level goes with the coordinates: `tex2Dlod(s, float4(uv, 0, level))`.")
        }
        (Intrinsic::Tex2D, Some(ObjectKind::Sampler(TextureShape::Cube)), _) => {
            Some("A cube map is read by `texCUBE`.")
        }
        (_, Some(ObjectKind::Texture(_)), _) => Some("A texture object is read by a method: `t.Sample(sampler, uv)`."),
        _ => None,
    }
}

fn object_word(word: &Word, object: &Object) -> Type {
    let (axes, coordinates, mips) = match object.kind {
        ObjectKind::Texture(shape) => (shape.axes(), shape.coordinates(), !shape.is_multisampled()),
        ObjectKind::RwTexture(shape) => (shape.axes(), shape.coordinates(), false),
        _ => (1, 1, false),
    };
    match word {
        Word::Exact(ty) => ty.clone(),
        Word::Gathered => Type::vector(object.element.numeric().map_or(Scalar::Float, |texel| texel.scalar), 4),
        Word::Coordinates => Type::vector(Scalar::Float, coordinates),
        Word::Direction => Type::vector(Scalar::Float, axes),
        Word::Offset => Type::vector(Scalar::Int, axes),
        Word::Address => Type::vector(Scalar::Int, coordinates + u8::from(mips)),
        _ => object.element.clone(),
    }
}

fn instantiate(intrinsic: Intrinsic, arguments: &[Expr]) -> Option<Instance> {
    let signature = intrinsic.parsed_signatures().iter().find(|signature| signature.takes(arguments.len()))?;
    let common = common_type(intrinsic, signature, arguments)?;
    let shape_of = |at: usize| Some(arguments.get(at)?.ty.numeric()?.shape);
    let shaped = |inputs: &[Shape], result: Shape| {
        let slot = |&shape| Slot { ty: common.with_shape(shape).into(), is_input: true, is_output: false };
        Some(Instance { slots: inputs.iter().map(slot).collect(), result: common.with_shape(result).into() })
    };
    let all_shapes =
        |allowed: &[Shape]| (0..arguments.len()).all(|at| shape_of(at).is_some_and(|s| allowed.contains(&s)));
    match (intrinsic, shape_of(0)) {
        (Intrinsic::Mul, Some(left)) => {
            let [left, right, result] = product_shapes(left, shape_of(1)?);
            shaped(&[left, right], result)
        }
        (Intrinsic::Transpose, Some(shape @ Shape::Matrix(rows, columns))) => {
            shaped(&[shape], Shape::Matrix(columns, rows))
        }
        (Intrinsic::Determinant, Some(Shape::Matrix(rows, columns))) => {
            shaped(&[Shape::Matrix(rows.min(columns), rows.min(columns))], Shape::Scalar)
        }
        (Intrinsic::Transpose | Intrinsic::Determinant, Some(Shape::Scalar)) => shaped(&[Shape::Scalar], Shape::Scalar),
        (Intrinsic::Transpose | Intrinsic::Determinant, _) => None,
        (Intrinsic::Lit, _) if !all_shapes(&[Shape::Scalar]) => None,
        (Intrinsic::Dst, _) if !all_shapes(&[Shape::Scalar, Shape::Vector(4)]) => None,
        _ => Some(Instance::new(signature, |word| match word {
            Word::Exact(ty) => ty.clone(),
            Word::CommonShape(scalar) => common.with_scalar(*scalar).into(),
            Word::CommonScalar(width) => Type::vector(common.scalar, *width),
            _ => common.into(),
        })),
    }
}

/// What `T` stands for in one call.
fn common_type(intrinsic: Intrinsic, signature: &Signature, arguments: &[Expr]) -> Option<Numeric> {
    let takes_matrices = signature.parameters.iter().all(|parameter| parameter.word != Word::CommonVector);
    let (mut scalar, mut shape) = (None, Shape::Scalar);
    for (parameter, argument) in signature.parameters.iter().zip(arguments) {
        if parameter.is_output || matches!(parameter.word, Word::Exact(_)) {
            continue;
        }
        let given = argument.ty.numeric().filter(|given| takes_matrices || !given.shape.is_matrix())?;
        scalar = Some(scalar.map_or(given.scalar, |scalar| common_scalar(scalar, given.scalar)));
        if !matches!(parameter.word, Word::CommonScalar(_) | Word::OwnShape) {
            let mixed =
                shape != Shape::Scalar && given.shape != Shape::Scalar && shape.is_matrix() != given.shape.is_matrix();
            shape = match (shape, given.shape) {
                (Shape::Matrix(a, b), Shape::Matrix(c, d)) if a * b > 1 && c * d > 1 => {
                    Shape::Matrix(a.min(c), b.min(d))
                }
                _ if mixed => return None,
                _ => common_shape(shape, given.shape)?,
            };
        }
    }
    let scalar = match (intrinsic.domain(), scalar.unwrap_or(Scalar::Float)) {
        (Domain::Bits, Scalar::Double) if signature.result == Word::Exact(Type::Void) => Scalar::Double,
        (Domain::Bits, Scalar::Bool | Scalar::Double) => return None,
        (Domain::Float, scalar) if !scalar.is_float() => Scalar::Float,
        (Domain::Integer, scalar) if !scalar.is_integer() => Scalar::Uint,
        (Domain::Number, scalar) => promoted(scalar),
        (_, scalar) => scalar,
    };
    Some(Numeric { scalar: scalar.concrete(), shape })
}

/// The shapes of `mul`'s operands, cut down until they fit each other, and of its result.
fn product_shapes(left: Shape, right: Shape) -> [Shape; 3] {
    use Shape::{Matrix, Scalar, Vector};
    match (left, right) {
        (Scalar, other) | (other, Scalar) => [left, right, other],
        (Vector(a), Vector(b)) => [Vector(a.min(b)), Vector(a.min(b)), Scalar],
        (Vector(a), Matrix(b, columns)) => [Vector(a.min(b)), Matrix(a.min(b), columns), Vector(columns)],
        (Matrix(rows, a), Vector(b)) => [Matrix(rows, a.min(b)), Vector(a.min(b)), Vector(rows)],
        (Matrix(rows, a), Matrix(b, columns)) => {
            [Matrix(rows, a.min(b)), Matrix(a.min(b), columns), Matrix(rows, columns)]
        }
    }
}
