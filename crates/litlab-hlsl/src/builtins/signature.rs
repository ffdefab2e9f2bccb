//! The notation of built-in signatures, such as `T lerp(T a, T b, T s)`. A `?` marks an optional parameter.

use std::ops::RangeInclusive;

use crate::{Numeric, ObjectKind, Scalar, Type};

pub(crate) struct Signature {
    pub result: Word,
    pub parameters: Vec<Parameter>,
}

#[derive(Clone)]
pub(crate) struct Parameter {
    pub word: Word,
    pub is_output: bool,
    pub is_optional: bool,
}

/// A type in a signature.
#[derive(Clone, PartialEq)]
pub(crate) enum Word {
    Exact(Type),
    /// `T`: the arguments' common shape and scalar type.
    Common,
    /// `V`: the same, but never a matrix.
    CommonVector,
    /// `boolT`: the common shape with a fixed scalar type.
    CommonShape(Scalar),
    /// `S`, `S3`: the common scalar type with a fixed width.
    CommonScalar(u8),
    /// `M`: the common scalar type, in the argument's own shape.
    OwnShape,
    /// `Element`: what the object holds.
    Element,
    /// `Element4`: four of its components.
    Gathered,
    /// `Coordinates`: floats for a texture's axes and layer.
    Coordinates,
    /// `Direction`: floats for its axes.
    Direction,
    /// `Offset`: integers for its axes.
    Offset,
    /// `Address`: integers for its axes, its layer and, if it has any, the mip level.
    Address,
}

impl Signature {
    pub fn parse(text: &str) -> Self {
        let (head, list) = text.trim_end_matches(')').split_once('(').expect("a signature has a parameter list");
        let parameters = list.split_terminator(", ").map(|text| {
            let output = text.strip_prefix("out ");
            Parameter {
                word: Word::first_in(output.unwrap_or(text)),
                is_output: output.is_some(),
                is_optional: text.ends_with('?'),
            }
        });
        Self { result: Word::first_in(head), parameters: parameters.collect() }
    }

    /// How many arguments it may be given.
    pub fn counts(&self) -> RangeInclusive<usize> {
        self.parameters.iter().filter(|parameter| !parameter.is_optional).count()..=self.parameters.len()
    }

    pub fn takes(&self, count: usize) -> bool {
        self.counts().contains(&count)
    }
}

impl Word {
    fn first_in(text: &str) -> Self {
        match text.split(' ').next().unwrap_or(text) {
            "void" => Self::Exact(Type::Void),
            "T" => Self::Common,
            "V" => Self::CommonVector,
            "boolT" => Self::CommonShape(Scalar::Bool),
            "intT" => Self::CommonShape(Scalar::Int),
            "uintT" => Self::CommonShape(Scalar::Uint),
            "floatT" => Self::CommonShape(Scalar::Float),
            "S" => Self::CommonScalar(1),
            "S3" => Self::CommonScalar(3),
            "S4" => Self::CommonScalar(4),
            "M" => Self::OwnShape,
            "Element" => Self::Element,
            "Element4" => Self::Gathered,
            "Coordinates" => Self::Coordinates,
            "Direction" => Self::Direction,
            "Offset" => Self::Offset,
            "Address" => Self::Address,
            name => {
                let object = || ObjectKind::from_name(name).map(Type::plain_object);
                Self::Exact(Numeric::from_name(name).map(Type::from).or_else(object).expect("a signature names types"))
            }
        }
    }
}
