//! Follows the parts of a lighting formula: which way a vector points, and which terms a colour is the sum of.

use std::num::NonZeroU32;

use litlab_compiler::Stage;
use litlab_hlsl::{BinaryOp, Callee, Expr, ExprKind, Intrinsic, Module, UnaryOp};

use super::fact::{Fact, Kind, Sources};
use super::operations::{Transform, is_same, literal};

/// All by which a value may depend on the light of its pass.
const LIGHT: Sources = STRENGTH.with(Sources::LIGHT_POSITION).with(Sources::MAIN_SHADOW);
const STRENGTH: Sources = Sources::LIGHT_COLOR.with(Sources::FALLOFF);
/// What other rules judge, or Unity may set to zero in an add pass.
const SURROUNDINGS: Sources = Sources::AMBIENT.with(Sources::PROBE).with(Sources::INDIRECT);

/// One of a stage's [`super::Flow::operations`]. It is packed, since a fact has five and is copied all the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site(NonZeroU32);

impl Site {
    const STAGES: usize = Stage::ALL.len();

    pub fn new(stage: Stage, operation: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add((operation * Self::STAGES + stage as usize) as u32))
    }

    pub fn stage(self) -> Stage {
        Stage::ALL[(self.0.get() - 1) as usize % Self::STAGES]
    }

    pub fn operation(self) -> usize {
        (self.0.get() - 1) as usize / Self::STAGES
    }
}

/// What a vector leads to from the surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Light,
    Camera,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Ray {
    end: End,
    /// Whether it leads from its end to the surface instead.
    is_reversed: bool,
    /// The `reflect` that it has been through.
    mirror: Option<Site>,
}

/// The default knows nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lighting {
    ray: Option<Ray>,
    /// Where the vector was made, or one of a cosine's two, that is still as long as the distance to its end,
    /// or as the sum of two unit vectors.
    pub long: Option<Site>,
    /// For a cosine, the `reflect` whose result points into the surface.
    pub backwards: Option<Site>,
    /// Whether it is a half vector or a mirrored ray, or a cosine of one.
    is_specular: bool,
    /// Where a term was added that no light scales.
    pub unlit_term: Option<Site>,
    /// What makes a highlight, if that is a term which no shadow scales.
    pub bare_highlight: Option<Site>,
}

impl Fact {
    pub(super) fn towards(self, end: End) -> Self {
        Self { lighting: Lighting::towards(end, false, None), ..self }
    }

    /// Whether it is something of the material's own, and stays the same from light to light.
    pub fn is_unlit(self) -> bool {
        !self.sources.has(LIGHT.with(SURROUNDINGS)) && !self.is_zero && self.unwritten == 0
    }
}

impl Lighting {
    fn towards(end: End, is_reversed: bool, long: Option<Site>) -> Self {
        Self { ray: Some(Ray { end, is_reversed, mirror: None }), long, ..Self::default() }
    }

    /// Whether it is a ray, or a cosine with a fault.
    pub(super) fn is_geometric(&self) -> bool {
        self.ray.is_some() || self.long.is_some() || self.backwards.is_some()
    }

    /// Whether it points at this operation of a stage, or at a later one.
    pub(super) fn is_from(&self, stage: Stage, first: usize) -> bool {
        let sites =
            [self.ray.and_then(|ray| ray.mirror), self.long, self.backwards, self.unlit_term, self.bare_highlight];
        sites.iter().flatten().any(|site| site.operation() >= first && site.stage() == stage)
    }

    /// Where it leads, unless it has been mirrored.
    pub fn end(self) -> Option<End> {
        self.ray.filter(|ray| ray.mirror.is_none()).map(|ray| ray.end)
    }

    /// The `reflect` that made it, if it is the way to the camera, mirrored into the surface.
    pub fn view_mirrored_inwards(self) -> Option<Site> {
        self.ray.filter(|ray| ray.end == End::Camera && !ray.is_reversed)?.mirror
    }

    /// A vector's traits hold on both paths, and a term is there on either.
    pub(super) fn join(self, other: Self) -> Self {
        let ray = self.ray.filter(|_| self.ray == other.ray);
        let (long, backwards) = (self.long.and(other.long), self.backwards.and(other.backwards));
        Self { ray, long, backwards, is_specular: self.is_specular && other.is_specular, ..self.plus(other) }
    }

    /// The terms of a sum.
    fn plus(self, other: Self) -> Self {
        let unlit_term = self.unlit_term.or(other.unlit_term);
        Self { unlit_term, bare_highlight: self.bare_highlight.or(other.bare_highlight), ..Self::default() }
    }

    /// The terms that are still what they were after a multiplication.
    fn times(self, factor: Fact) -> Self {
        let is_spared_by = |sources| !factor.is_zero && !factor.sources.has(sources);
        Self {
            unlit_term: self.unlit_term.filter(|_| is_spared_by(LIGHT)),
            bare_highlight: self.bare_highlight.filter(|_| is_spared_by(Sources::MAIN_SHADOW)),
            ..Self::default()
        }
    }

    /// The traits of a vector, without any terms.
    fn of_vector(self) -> Self {
        Self { ray: self.ray, long: self.long, is_specular: self.is_specular, ..Self::default() }
    }
}

/// One operation.
pub struct Step<'a> {
    pub module: &'a Module,
    /// Only the user's have one.
    pub site: Option<Site>,
    /// Whether the pass's light is a point or a spot light.
    pub is_lamp: bool,
}

impl Step<'_> {
    /// For an expression that is no assignment, and is not stepped into.
    pub fn result(&self, expr: &Expr, operands: &[Fact]) -> Lighting {
        let Some(first) = operands.first().map(|fact| fact.lighting) else { return Lighting::default() };
        match (&expr.kind, operands) {
            (ExprKind::Convert { operand, .. }, _) if expr.ty.components() >= operand.ty.components().min(3) => first,
            (ExprKind::Swizzle { base, components }, _)
                if components.starts_with(&[0, 1, 2]) || base.ty.components() == 1 =>
            {
                first
            }
            (ExprKind::Swizzle { .. }, _) => Lighting { is_specular: first.is_specular, ..Lighting::default() },
            (ExprKind::Construct(parts), _)
                if parts[0].ty.components() >= 3 || parts.iter().take(3).all(|part| is_same(&parts[0], part)) =>
            {
                first
            }
            (ExprKind::Unary(UnaryOp::Negate, _), _) => {
                Lighting { ray: first.ray.map(|ray| Ray { is_reversed: !ray.is_reversed, ..ray }), ..first.of_vector() }
            }
            (ExprKind::Conditional { .. }, [_, then, otherwise]) => then.lighting.join(otherwise.lighting),
            (ExprKind::Binary { op, .. }, &[left, right]) => self.binary(*op, left, right),
            (ExprKind::Call(call), _) => match call.callee {
                Callee::Intrinsic(intrinsic) => self.intrinsic(intrinsic, expr, operands),
                Callee::Function(id) => self.library(self.module[id].name.text.as_str(), operands[0]),
                Callee::Method(_) => Lighting::default(),
            },
            _ => Lighting::default(),
        }
    }

    pub fn binary(&self, op: BinaryOp, left: Fact, right: Fact) -> Lighting {
        let place_of = |fact: Fact| fact.lighting.end().filter(|_| matches!(fact.kind, Kind::Position | Kind::Light));
        match op {
            BinaryOp::Add => {
                let is_lit = |fact: Fact| fact.sources.has(STRENGTH);
                let is_mixed = (is_lit(left) && right.is_unlit()) || (is_lit(right) && left.is_unlit());
                let new = Lighting { unlit_term: self.site.filter(|_| is_mixed), ..Lighting::default() };
                let ends = left
                    .lighting
                    .end()
                    .zip(right.lighting.end())
                    .filter(|_| left.is_direction() && right.is_direction());
                let is_half_vector =
                    ends.is_some_and(|(a, b)| a != b) && left.lighting.long.or(right.lighting.long).is_none();
                let is_specular = only_end(left).zip(only_end(right)).is_some_and(|(a, b)| a != b);
                let long = self.site.filter(|_| is_half_vector);
                Lighting { long, is_specular, ..left.lighting.plus(right.lighting).plus(new) }
            }
            BinaryOp::Sub => match (place_of(left), place_of(right)) {
                (Some(end), None) if right.kind == Kind::Position => self.way_to(end, false),
                (None, Some(end)) if left.kind == Kind::Position => self.way_to(end, true),
                _ => Lighting::default(),
            },
            BinaryOp::Mul => left.lighting.times(right).plus(right.lighting.times(left)),
            BinaryOp::Div => left.lighting.times(right),
            _ => Lighting::default(),
        }
    }

    fn way_to(&self, end: End, is_reversed: bool) -> Lighting {
        Lighting::towards(end, is_reversed, self.site.filter(|_| end == End::Camera || self.is_lamp))
    }

    fn highlight_unless_shadowed(&self, input: Fact) -> Lighting {
        Lighting {
            bare_highlight: self.site.filter(|_| !input.sources.has(Sources::MAIN_SHADOW)),
            ..Lighting::default()
        }
    }

    fn library(&self, name: &str, argument: Fact) -> Lighting {
        let first = argument.lighting;
        match name {
            "UnityWorldSpaceViewDir" | "WorldSpaceViewDir" | "ObjSpaceViewDir" | "GetWorldSpaceViewDir" => {
                self.way_to(End::Camera, false)
            }
            "UnityWorldSpaceLightDir" | "WorldSpaceLightDir" | "ObjSpaceLightDir" => self.way_to(End::Light, false),
            "GetWorldSpaceNormalizeViewDir" | "GetObjectSpaceNormalizeViewDir" | "GetCameraPositionWS" => {
                Lighting::towards(End::Camera, false, None)
            }
            "SafeNormalize" | "Unity_SafeNormalize" => Lighting { long: None, ..first.of_vector() },
            "LightingSpecular" => self.highlight_unless_shadowed(argument),
            "MixFog" | "MixFogColor" => first.times(Fact::default()),
            _ => Lighting::default(),
        }
    }

    fn intrinsic(&self, intrinsic: Intrinsic, expr: &Expr, operands: &[Fact]) -> Lighting {
        match (intrinsic, operands) {
            (Intrinsic::Normalize, [vector]) => Lighting { long: None, ..vector.lighting.of_vector() },
            (Intrinsic::Mul, &[a, b]) => {
                Transform::of(a, b).map(|it| it.vector.lighting.of_vector()).unwrap_or_default()
            }
            (Intrinsic::Reflect, &[arriving @ Fact { lighting, .. }, _]) => {
                let ray = lighting.ray.filter(|ray| ray.mirror.is_none() && self.site.is_some());
                let ray = ray.map(|ray| Ray { mirror: self.site, ..ray });
                Lighting { ray, is_specular: only_end(arriving).is_some(), ..lighting.of_vector() }
            }
            (Intrinsic::Dot, &[a, b]) => Lighting {
                long: long_against(a, b).or(long_against(b, a)),
                is_specular: a.lighting.is_specular || b.lighting.is_specular,
                backwards: backwards_against(a, b).or(backwards_against(b, a)),
                ..Lighting::default()
            },
            (Intrinsic::Abs, [cosine]) => Lighting { ray: None, ..cosine.lighting.of_vector() },
            (Intrinsic::Max | Intrinsic::Clamp, _) => {
                Lighting { is_specular: operands.iter().any(|it| it.lighting.is_specular), ..Lighting::default() }
            }
            (Intrinsic::Pow, &[base, _]) if is_sharp(expr) && expr.ty.components() == 1 && is_specular(base) => {
                self.highlight_unless_shadowed(base)
            }
            (Intrinsic::Step | Intrinsic::SmoothStep, &[.., cosine]) if is_specular(cosine) => {
                self.highlight_unless_shadowed(Fact::from_all(operands))
            }
            (Intrinsic::Saturate, [Fact { lighting, .. }]) => {
                Lighting { is_specular: lighting.is_specular, ..lighting.times(Fact::default()) }
            }
            (Intrinsic::Lerp, &[a, b, share]) => a.lighting.plus(b.lighting).times(Fact { is_zero: false, ..share }),
            _ => Lighting::default(),
        }
    }
}

fn is_specular(Fact { sources, lighting, .. }: Fact) -> bool {
    lighting.is_specular && sources.has(Sources::VIEW) && sources.has(Sources::LIGHT_POSITION)
}

/// The end that a value depends on, if it is just one. That outlasts a change of basis, which a [`Ray`] does not.
fn only_end(Fact { sources, .. }: Fact) -> Option<End> {
    match (sources.has(Sources::LIGHT_POSITION), sources.has(Sources::VIEW)) {
        (true, false) => Some(End::Light),
        (false, true) => Some(End::Camera),
        _ => None,
    }
}

/// Whether a `pow` may narrow its base to a spot. A small exponent only shapes a gradient.
fn is_sharp(power: &Expr) -> bool {
    let exponent = power.call().and_then(|call| literal(&call.arguments.get(1)?.value));
    exponent.is_none_or(|exponent| exponent > 5.0)
}

/// Against any other direction, a long vector may be meant to give a distance.
fn long_against(vector: Fact, other: Fact) -> Option<Site> {
    let is_lighting =
        other.kind == Kind::Normal || other.lighting.ray.is_some_and(|ray| Some(ray.end) != vector.lighting.end());
    vector.lighting.long.filter(|_| is_lighting)
}

/// Of the ways to the light and to the camera, exactly one has to be reversed when the other is mirrored.
fn backwards_against(mirrored: Fact, other: Fact) -> Option<Site> {
    let (a, b) = (mirrored.lighting.ray?, other.lighting.ray?);
    a.mirror.filter(|_| b.mirror.is_none() && a.end != b.end && a.is_reversed == b.is_reversed)
}
