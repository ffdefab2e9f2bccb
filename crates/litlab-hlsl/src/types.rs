//! Types. Each is complete in itself, and cheap to clone.

use std::fmt;
use std::sync::Arc;

use litlab_syntax::Span;

use crate::{Modifiers, Name, Numeric, ObjectKind, Scalar, Shape};

/// Direct3D 11's limit on the control points of a patch.
pub(crate) const MAX_PATCH_POINTS: u32 = 32;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// The type of something whose error has been reported. It fits everywhere.
    Error,
    Void,
    Numeric(Numeric),
    Array(Arc<Type>, u32),
    Struct(Arc<Struct>),
    Object(Arc<Object>),
}

/// A texture, sampler, buffer, patch or stream.
#[derive(Debug, PartialEq)]
pub struct Object {
    pub kind: ObjectKind,
    /// `float4` where none is written.
    pub element: Type,
    /// The size of a patch, and otherwise zero.
    pub count: u32,
}

#[derive(Debug)]
pub struct Struct {
    pub name: Option<Name>,
    pub base: Option<Arc<Struct>>,
    /// Those of the base come first.
    pub fields: Vec<Field>,
    pub span: Span,
    pub(crate) components: u32,
    /// The same, with each array counted as one element.
    pub(crate) columns: usize,
    pub(crate) depth: u32,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub ty: Type,
    pub modifiers: Modifiers,
    pub semantic: Option<Name>,
}

/// Two definitions are two types, whatever they hold.
impl PartialEq for Struct {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Struct {
    pub fn field_index(&self, name: &str) -> Option<usize> {
        self.fields.iter().rposition(|field| field.name.text == name)
    }

    /// The struct itself, then its base, and so on.
    pub fn lineage(&self) -> impl Iterator<Item = &Struct> {
        std::iter::successors(Some(self), |definition| definition.base.as_deref())
    }
}

impl From<Numeric> for Type {
    fn from(numeric: Numeric) -> Self {
        Self::Numeric(numeric)
    }
}

impl From<Scalar> for Type {
    fn from(scalar: Scalar) -> Self {
        Self::Numeric(Numeric { scalar, shape: Shape::Scalar })
    }
}

impl Type {
    /// A scalar for a width of one.
    pub fn vector(scalar: Scalar, width: u8) -> Self {
        Self::Numeric(Numeric { scalar, shape: Shape::of_width(width) })
    }

    pub(crate) fn plain_object(kind: ObjectKind) -> Self {
        Self::Object(Arc::new(Object { kind, element: Self::vector(Scalar::Float, 4), count: 0 }))
    }

    pub fn is_error(&self) -> bool {
        matches!(self, Self::Error)
    }

    pub fn numeric(&self) -> Option<Numeric> {
        if let Self::Numeric(numeric) = self { Some(*numeric) } else { None }
    }

    pub fn as_struct(&self) -> Option<&Arc<Struct>> {
        if let Self::Struct(definition) = self { Some(definition) } else { None }
    }

    pub fn object(&self) -> Option<&Object> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }

    /// How many numbers and objects a value holds.
    #[inline]
    pub fn components(&self) -> u32 {
        match self {
            Self::Error | Self::Void => 0,
            Self::Numeric(numeric) => numeric.shape.components().into(),
            Self::Array(element, len) => element.components_of(*len),
            Self::Struct(definition) => definition.components,
            Self::Object(_) => 1,
        }
    }

    /// Apart, so that the recursion does not keep [`Self::components`] from being inlined.
    #[inline(never)]
    fn components_of(&self, elements: u32) -> u32 {
        self.components().saturating_mul(elements)
    }

    /// The same, with each array counted as one element.
    pub(crate) fn columns(&self) -> usize {
        match self.innermost() {
            Self::Struct(definition) => definition.columns,
            other => other.components() as usize,
        }
    }

    /// How many arrays, structs and objects are nested in one another.
    pub(crate) fn depth(&self) -> u32 {
        match self {
            Self::Error | Self::Void | Self::Numeric(_) => 0,
            Self::Array(element, _) => element.depth() + 1,
            Self::Struct(definition) => definition.depth,
            Self::Object(object) => object.element.depth() + 1,
        }
    }

    /// The type without its array dimensions.
    pub fn innermost(&self) -> &Self {
        if let Self::Array(element, _) = self { element.innermost() } else { self }
    }

    /// The type of each component in order, matrices row by row; `None` for an object.
    pub(crate) fn scalars(&self) -> Vec<Option<Scalar>> {
        match self {
            _ if self.components() == 0 => Vec::new(),
            Self::Numeric(numeric) => vec![Some(numeric.scalar); numeric.shape.components().into()],
            Self::Array(element, len) => element.scalars().repeat(*len as usize),
            Self::Struct(definition) => definition.fields.iter().flat_map(|field| field.ty.scalars()).collect(),
            _ => vec![None],
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Error => f.write_str("?"),
            Self::Void => f.write_str("void"),
            Self::Numeric(numeric) => numeric.fmt(f),
            Self::Array(..) => {
                self.innermost().fmt(f)?;
                let mut ty = self;
                while let Self::Array(element, len) = ty {
                    write!(f, "[{len}]")?;
                    ty = element;
                }
                Ok(())
            }
            Self::Struct(definition) => f.write_str(definition.name.as_ref().map_or("struct", |name| &name.text)),
            Self::Object(object) if object.kind.is_patch() => {
                write!(f, "{}<{}, {}>", object.kind.name(), object.element, object.count)
            }
            Self::Object(object) if object.kind.has_element() => {
                write!(f, "{}<{}>", object.kind.name(), object.element)
            }
            Self::Object(object) => f.write_str(object.kind.name()),
        }
    }
}
