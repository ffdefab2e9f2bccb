//! What an operation makes of the facts about its operands.

use litlab_hlsl::{BinaryOp, Callee, Expr, ExprKind, Intrinsic, UnaryOp};

use super::fact::{Fact, Kind, Sources, Space};

/// For an expression that is no literal, reads no variable itself, and calls no function with a body.
pub fn result(expr: &Expr, operands: &[Fact]) -> Fact {
    let mut known = match (&expr.kind, operands) {
        (ExprKind::Convert { operand, .. }, &[fact]) => converted(fact, operand, expr),
        (ExprKind::Swizzle { components, .. }, &[fact]) => swizzled(fact, components),
        (ExprKind::Unary(UnaryOp::Negate, _), &[fact]) | (ExprKind::Comma(..), &[_, fact]) => fact,
        (ExprKind::Binary { op: BinaryOp::Sub, left, .. }, [_, right])
            if literal(left) == Some(1.0) && matches!(right.kind, Kind::Cosine | Kind::Facing) =>
        {
            Fact { kind: Kind::Rim, ..Fact::default() }
        }
        (ExprKind::Binary { op, .. }, &[left, right]) => binary(*op, left, right),
        (ExprKind::Conditional { .. }, &[_, then, otherwise]) => then.join(otherwise),
        (ExprKind::Construct(parts), _) => constructed(expr, parts, operands),
        (ExprKind::Call(call), _) => match call.callee {
            Callee::Intrinsic(intrinsic) => intrinsic_result(intrinsic, expr, operands),
            _ => channels(),
        },
        (ExprKind::Index { base, .. }, _) if base.ty.object().is_some() => channels(),
        (ExprKind::Unary(..), _) => by_component(operands),
        _ => Fact::default(),
    };
    known.is_zero = is_zero(expr, operands);
    known.sources = operands.iter().fold(known.sources, |all, fact| all.with(fact.sources));
    super::unwritten::pass_on(expr, operands, &mut known);
    known
}

pub fn of_literal(expr: &Expr) -> Fact {
    Fact { is_zero: literal(expr).is_some_and(|number| number.abs() < SMALLEST_VISIBLE), ..Fact::default() }
}

/// Smaller numbers are there to keep a divisor from zero.
const SMALLEST_VISIBLE: f32 = 0.002;

fn is_zero(expr: &Expr, operands: &[Fact]) -> bool {
    match (&expr.kind, operands) {
        (ExprKind::Convert { .. } | ExprKind::Swizzle { .. }, [fact]) => fact.is_zero,
        (ExprKind::Construct(parts), [first, ..]) if parts[0].ty.components() >= 3 => first.is_zero,
        (ExprKind::Construct(_), _) => operands.iter().take(3).all(|fact| fact.is_zero),
        (ExprKind::Conditional { .. }, [_, a, b]) => a.is_zero && b.is_zero,
        (ExprKind::Binary { op, .. }, [a, b]) => gives_zero(*op, a, b),
        (ExprKind::Call(call), [first, rest @ ..]) => match call.callee {
            Callee::Intrinsic(Intrinsic::Saturate | Intrinsic::Abs | Intrinsic::Pow) => first.is_zero,
            Callee::Intrinsic(Intrinsic::Lerp | Intrinsic::Max) => first.is_zero && rest.iter().any(|it| it.is_zero),
            _ => false,
        },
        _ => false,
    }
}

/// The number, if one is written there.
pub fn literal(expr: &Expr) -> Option<f32> {
    let expr = expr.unconverted();
    let (ExprKind::Literal(bits), Some(numeric)) = (&expr.kind, expr.ty.numeric()) else { return None };
    Some(if numeric.scalar.is_float() { f32::from_bits(*bits) } else { *bits as f32 })
}

fn channels() -> Fact {
    Fact { kind: Kind::Channels, ..Fact::default() }
}

/// Whether two expressions are plainly the same value, as in `dot(v, v)`.
pub fn is_same(a: &Expr, b: &Expr) -> bool {
    match (&a.unconverted().kind, &b.unconverted().kind) {
        (ExprKind::Literal(a), ExprKind::Literal(b)) => a == b,
        (ExprKind::Variable(a), ExprKind::Variable(b)) => a == b,
        (ExprKind::Field { base: a, index: i, .. }, ExprKind::Field { base: b, index: j, .. }) => {
            i == j && is_same(a, b)
        }
        (ExprKind::Swizzle { base: a, components: i }, ExprKind::Swizzle { base: b, components: j }) => {
            i == j && is_same(a, b)
        }
        _ => false,
    }
}

fn converted(fact: Fact, from: &Expr, to: &Expr) -> Fact {
    let loses_shape = to.ty.components() < from.ty.components().min(3);
    if loses_shape { by_component(&[fact]) } else { fact }
}

fn swizzled(fact: Fact, components: &[u8]) -> Fact {
    match components {
        [0, 1, 2, ..] if !matches!(fact.kind, Kind::Matrix(_)) => fact,
        [first, rest @ ..] if rest.iter().all(|other| other == first) => {
            Fact { uniform_components: true, ..Fact::default() }
        }
        _ => by_component(&[fact]),
    }
}

/// An operation that treats each component alike.
fn by_component(operands: &[Fact]) -> Fact {
    match operands.iter().filter(|fact| !fact.uniform_components).map(|fact| fact.kind == Kind::Channels).min() {
        None => Fact { uniform_components: true, ..Fact::default() },
        Some(true) => channels(),
        Some(false) => Fact::default(),
    }
}

pub fn binary(op: BinaryOp, left: Fact, right: Fact) -> Fact {
    let scaled = |vector: Fact, factor: Fact| {
        let kind = match vector.kind {
            Kind::Light | Kind::ToLight => Kind::ToLight,
            Kind::Normal | Kind::Direction => Kind::Direction,
            Kind::Position | Kind::Tangent => vector.kind,
            _ => return None,
        };
        factor.uniform_components.then_some(Fact { kind, space: vector.space, ..Fact::default() })
    };
    let geometric = match op {
        BinaryOp::Mul => scaled(left, right).or_else(|| scaled(right, left)),
        BinaryOp::Div => scaled(left, right),
        BinaryOp::Add | BinaryOp::Sub if left.space == right.space => {
            sum_kind(op, left, right).map(|kind| Fact { kind, space: left.space, ..Fact::default() })
        }
        _ => None,
    };
    // A texture sample that is scaled by anything but light is still read for its first channel.
    let is_sample = || matches!(op, BinaryOp::Mul | BinaryOp::Div) && [left.kind, right.kind].contains(&Kind::Channels);
    let is_light = || left.sources.with(right.sources).has(Sources::LIGHT_COLOR.with(Sources::LIGHT_POSITION));
    let plain = || if is_sample() && !is_light() { channels() } else { by_component(&[left, right]) };
    let is_zero = gives_zero(op, &left, &right);
    Fact { is_zero, ..geometric.unwrap_or_else(plain).with_sources(left.sources.with(right.sources)) }
}

fn gives_zero(op: BinaryOp, left: &Fact, right: &Fact) -> bool {
    match op {
        BinaryOp::Mul => left.is_zero || right.is_zero,
        BinaryOp::Div => left.is_zero,
        BinaryOp::Add | BinaryOp::Sub => left.is_zero && right.is_zero,
        _ => false,
    }
}

fn sum_kind(op: BinaryOp, left: Fact, right: Fact) -> Option<Kind> {
    match (left.kind, right.kind) {
        (Kind::Position, Kind::Position) => (op == BinaryOp::Sub).then_some(Kind::Direction),
        (Kind::Light, Kind::Position) | (Kind::Position, Kind::Light) if op == BinaryOp::Sub => Some(Kind::ToLight),
        (Kind::Position, _) | (_, Kind::Position) => {
            (left.is_direction() || right.is_direction()).then_some(Kind::Position)
        }
        _ => (left.is_direction() && right.is_direction()).then_some(Kind::Direction),
    }
}

fn constructed(expr: &Expr, parts: &[Expr], facts: &[Fact]) -> Fact {
    let is_matrix = expr.ty.numeric().is_some_and(|numeric| numeric.shape.is_matrix());
    match (parts, facts) {
        (_, [tangent, _, normal]) if is_matrix && tangent.kind == Kind::Tangent && normal.kind == Kind::Normal => {
            let space = if normal.space == tangent.space { normal.space } else { None };
            space.map_or_else(Fact::default, |space| Fact::new(Kind::Matrix(space), Space::Tangent))
        }
        _ if is_matrix || expr.ty.numeric().is_none() => Fact::default(),
        ([first, ..], [fact, ..]) if first.ty.components() >= 3 => *fact,
        // The fourth may differ, as the alpha of a grey does.
        ([first, ..], [fact, ..]) if parts.iter().take(3).all(|part| is_same(first, part)) => by_component(&[*fact]),
        _ => Fact::default(),
    }
}

pub fn normalized(vector: Fact) -> Fact {
    match vector.kind {
        _ if vector.is_direction() => Fact { interpolated: false, ..vector },
        Kind::Position => Fact { kind: Kind::Direction, space: vector.space, ..Fact::default() },
        _ => Fact { kind: Kind::Direction, ..Fact::default() },
    }
}

fn intrinsic_result(intrinsic: Intrinsic, expr: &Expr, operands: &[Fact]) -> Fact {
    let is_square =
        || expr.call().is_some_and(|call| matches!(&call.arguments[..], [a, b] if is_same(&a.value, &b.value)));
    let distance = || {
        let is_to_light = operands.iter().any(|fact| fact.sources.has(Sources::LIGHT_POSITION));
        Fact::default().with_sources(if is_to_light { Sources::FALLOFF } else { Sources::NONE })
    };
    let direction = |a: Fact, b: Fact| Fact {
        kind: Kind::Direction,
        space: if a.space == b.space { a.space } else { None },
        ..Fact::default()
    };
    match (intrinsic, operands) {
        (Intrinsic::Normalize, &[vector]) => normalized(vector),
        (Intrinsic::Length | Intrinsic::Distance, _) => distance(),
        (Intrinsic::Dot, _) if is_square() => distance(),
        (Intrinsic::Dot, [a, b]) if a.is_direction() || b.is_direction() => {
            Fact { kind: Kind::Cosine, ..Fact::default() }
        }
        (Intrinsic::Abs | Intrinsic::Max, _) if operands.iter().any(|fact| fact.kind == Kind::Cosine) => {
            Fact { kind: Kind::Facing, ..Fact::default() }
        }
        (Intrinsic::Cross, &[a, b]) if a.kind == Kind::Tangent || b.kind == Kind::Tangent => {
            Fact { kind: Kind::Tangent, ..direction(a, b) }
        }
        (Intrinsic::Cross | Intrinsic::Reflect | Intrinsic::Refract, &[a, b, ..]) => direction(a, b),
        (Intrinsic::Mul, &[a, b]) if a.uniform_components || b.uniform_components => binary(BinaryOp::Mul, a, b),
        (Intrinsic::Mul, &[a, b]) => product(a, b),
        (Intrinsic::Transpose, &[Fact { kind: Kind::Matrix(from), space: Some(to), .. }]) => {
            Fact { is_transposed: !operands[0].is_transposed, ..Fact::new(Kind::Matrix(to), from) }
        }
        _ if intrinsic.name().starts_with("tex") => channels(),
        _ => by_component(operands),
    }
}

/// Whether `mul` of these takes the mesh's normal through the object-to-world matrix, from either side.
pub fn skews_normal(a: Fact, b: Fact) -> bool {
    let is_model_matrix = |fact: Fact| {
        (fact.kind, fact.space, fact.is_transposed) == (Kind::Matrix(Space::Object), Some(Space::World), false)
    };
    let is_normal = |fact: Fact| (fact.kind, fact.space) == (Kind::Normal, Some(Space::Object));
    (is_model_matrix(a) && is_normal(b)) || (is_normal(a) && is_model_matrix(b))
}

/// `mul` of a vector and a matrix whose spaces are known.
pub struct Transform {
    pub vector: Fact,
    /// Which operand that is.
    pub index: usize,
    pub from: Option<Space>,
    pub to: Option<Space>,
}

impl Transform {
    /// A vector on the left meets the transpose, which leads the other way.
    pub fn of(a: Fact, b: Fact) -> Option<Self> {
        match (a.kind, b.kind) {
            (Kind::Matrix(_), Kind::Matrix(_)) => None,
            (Kind::Matrix(from), _) => Some(Self { vector: b, index: 1, from: Some(from), to: a.space }),
            (_, Kind::Matrix(to)) => Some(Self { vector: a, index: 0, from: b.space, to: Some(to) }),
            _ => None,
        }
    }
}

fn product(a: Fact, b: Fact) -> Fact {
    let Some(Transform { vector, from, to, .. }) = Transform::of(a, b) else { return Fact::default() };
    let kind = match vector.kind {
        Kind::Light => Kind::ToLight,
        Kind::Cosine | Kind::Facing | Kind::Rim | Kind::Channels => Kind::Unknown,
        kind => kind,
    };
    let space = if vector.space == from && kind != Kind::Unknown { to } else { None };
    let sources = if skews_normal(a, b) { Sources::SKEWED_NORMAL } else { Sources::NONE };
    Fact { kind, space, interpolated: vector.interpolated, sources, ..Fact::default() }
}
