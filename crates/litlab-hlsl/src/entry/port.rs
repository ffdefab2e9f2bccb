//! An entry point's inputs and outputs, split into registers of up to four components, and what their semantics mean.

use litlab_ir::{Attribute, StageKind};
use litlab_syntax::Span;

use crate::{Function, Modifier, Modifiers, Name, Scalar, Shape, Type, Variable};

#[derive(Clone)]
pub(crate) struct Semantic {
    /// In upper case, without its index.
    pub stem: String,
    pub index: u32,
    pub written: Name,
}

pub(crate) struct Port {
    /// The parameter, field or function that it belongs to.
    pub owner: Name,
    pub semantic: Option<Semantic>,
    pub scalar: Scalar,
    /// The shape of the value that it is, or is a column of.
    pub shape: Shape,
    /// Where its components stand among those of the whole parameter or result.
    pub components: Vec<usize>,
    pub modifiers: Modifiers,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Attribute(Attribute),
    /// An attribute that no mesh has.
    AbsentAttribute,
    VertexId,
    Position,
    Varying,
    ClipDistance,
    CullDistance,
    Coverage,
    FrontFacing,
    /// `VFACE`: 1 or -1.
    Face,
    /// A system value that never changes here.
    Constant(i32),
    Target(u32),
    Depth,
    Unsupported,
    Invalid,
}

const TEXCOORD_SETS: u32 = 8;
const RENDER_TARGETS: u32 = 8;
/// Direct3D 9's way to write `centroid`, at the end of a semantic.
const CENTROID: &str = "_CENTROID";

/// Whether an entry point's parameter comes from the material, like a global.
pub(crate) fn is_uniform(parameter: &Variable) -> bool {
    parameter.modifiers.has(Modifier::Uniform) || parameter.ty.innermost().object().is_some()
}

pub(crate) fn parameter_ports(parameter: &Variable) -> Vec<Port> {
    ports(&parameter.ty, &parameter.name, &parameter.semantic, parameter.modifiers)
}

pub(crate) fn result_ports(function: &Function) -> Vec<Port> {
    ports(&function.result, &function.name, &function.semantic, Modifiers::default())
}

fn ports(ty: &Type, owner: &Name, semantic: &Option<Name>, modifiers: Modifiers) -> Vec<Port> {
    let mut splitter = Splitter::default();
    splitter.split(ty, owner, &mut semantic.clone().map(Semantic::new), modifiers);
    splitter.ports
}

#[derive(Default)]
struct Splitter {
    ports: Vec<Port>,
    components: usize,
}

impl Splitter {
    /// A semantic counts upward through all that it covers, and overrides those of fields.
    fn split(&mut self, ty: &Type, owner: &Name, semantic: &mut Option<Semantic>, modifiers: Modifiers) {
        match ty {
            _ if ty.components() == 0 => {}
            Type::Array(element, len) => (0..*len).for_each(|_| self.split(element, owner, semantic, modifiers)),
            Type::Struct(definition) => {
                for field in &definition.fields {
                    let mut own = field.semantic.clone().map(Semantic::new);
                    let semantic = if semantic.is_some() { &mut *semantic } else { &mut own };
                    self.split(&field.ty, &field.name, semantic, modifiers.union(field.modifiers));
                }
            }
            Type::Numeric(numeric) => {
                let (rows, columns) = numeric.shape.size();
                let (rows, columns, first) = (usize::from(rows), usize::from(columns), self.components);
                let by_column = numeric.shape.is_matrix() && !modifiers.has(Modifier::RowMajor);
                for register in 0..if by_column { columns } else { rows } {
                    let components = if by_column {
                        (0..rows).map(|row| first + row * columns + register).collect()
                    } else {
                        (0..columns).map(|column| first + register * columns + column).collect()
                    };
                    let (scalar, shape) = (numeric.scalar, numeric.shape);
                    self.ports.push(Port {
                        owner: owner.clone(),
                        semantic: semantic.clone(),
                        scalar,
                        shape,
                        components,
                        modifiers,
                    });
                    semantic.iter_mut().for_each(|semantic| semantic.index = semantic.index.saturating_add(1));
                }
                self.components += rows * columns;
            }
            _ => self.components += 1,
        }
    }
}

impl Semantic {
    fn new(written: Name) -> Self {
        let text = written.text.as_str().to_ascii_uppercase();
        let text = text.strip_suffix(CENTROID).unwrap_or(&text);
        let stem = text.trim_end_matches(|c: char| c.is_ascii_digit());
        Self { stem: stem.to_owned(), index: text[stem.len()..].parse().unwrap_or(0), written }
    }
}

impl Port {
    pub fn span(&self) -> Span {
        self.semantic.as_ref().map_or(self.owner.span, |semantic| semantic.written.span)
    }

    /// As in `TEXCOORD0`.
    pub fn semantic_text(&self) -> String {
        let (stem, index) = self.key();
        format!("{stem}{index}")
    }

    pub fn is_centroid(&self) -> bool {
        let has_suffix = |semantic: &Semantic| semantic.written.text.as_str().to_ascii_uppercase().ends_with(CENTROID);
        self.modifiers.has(Modifier::Centroid) || self.semantic.as_ref().is_some_and(has_suffix)
    }

    fn key(&self) -> (&str, u32) {
        self.semantic.as_ref().map_or(("", 0), |semantic| (&semantic.stem, semantic.index))
    }

    pub fn input_role(&self, stage: StageKind) -> Role {
        match (stage, self.key()) {
            (StageKind::Vertex, ("POSITION" | "SV_POSITION", 0)) => Role::Attribute(Attribute::Position),
            (StageKind::Vertex, ("NORMAL", 0)) => Role::Attribute(Attribute::Normal),
            (StageKind::Vertex, ("TANGENT", 0)) => Role::Attribute(Attribute::Tangent),
            (StageKind::Vertex, ("COLOR", 0)) => Role::Attribute(Attribute::Color),
            (StageKind::Vertex, ("TEXCOORD", set @ ..TEXCOORD_SETS)) => Role::Attribute(Attribute::TexCoord(set as u8)),
            (StageKind::Vertex, ("SV_VERTEXID", _)) => Role::VertexId,
            (StageKind::Vertex, ("SV_INSTANCEID", _)) => Role::Constant(0),
            (StageKind::Vertex, _) => Role::AbsentAttribute,
            (_, ("POSITION" | "SV_POSITION" | "VPOS", 0)) => Role::Position,
            (_, ("VFACE", _)) => Role::Face,
            (_, ("SV_ISFRONTFACE", _)) => Role::FrontFacing,
            (_, ("SV_SAMPLEINDEX", _)) => Role::Constant(0),
            (_, ("SV_COVERAGE", _)) => Role::Coverage,
            (_, ("SV_PRIMITIVEID" | "SV_INNERCOVERAGE" | "SV_BARYCENTRICS" | "SV_SHADINGRATE", _)) => Role::Unsupported,
            _ => Role::Varying,
        }
    }

    pub fn output_role(&self, stage: StageKind) -> Role {
        match (stage, self.key()) {
            (StageKind::Vertex, ("POSITION" | "SV_POSITION", 0)) => Role::Position,
            (StageKind::Vertex, ("SV_POSITION", _)) => Role::Invalid,
            (StageKind::Vertex, ("SV_CLIPDISTANCE", _)) => Role::ClipDistance,
            (StageKind::Vertex, ("SV_CULLDISTANCE", _)) => Role::CullDistance,
            (StageKind::Vertex, _) => Role::Varying,
            (_, ("SV_TARGET" | "COLOR", target @ ..RENDER_TARGETS)) => Role::Target(target),
            (_, ("SV_DEPTH" | "DEPTH" | "SV_DEPTHGREATEREQUAL" | "SV_DEPTHLESSEQUAL", 0)) => Role::Depth,
            (_, ("SV_COVERAGE", 0)) => Role::Coverage,
            (_, ("SV_STENCILREF", 0)) => Role::Unsupported,
            _ => Role::Invalid,
        }
    }
}
