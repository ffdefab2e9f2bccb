//! Render state. Values are the numbers of Unity's enums in `UnityEngine.Rendering`, which materials store too.

use super::Located;
use super::cursor::{Cursor, Parsed};
use super::scanner::Kind;

#[derive(Clone, Debug, PartialEq)]
pub enum StateValue {
    Number(f32),
    /// `[_Name]`: the material's value.
    Property(Located<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct RenderState {
    /// `CullMode`: 0 off, 1 front, 2 back.
    pub cull: StateValue,
    /// `CompareFunction`: 0 disabled, 1 never, 2 less, 3 equal, 4 less or equal, 5 greater, 6 not equal,
    /// 7 greater or equal, 8 always.
    pub z_test: StateValue,
    pub z_write: StateValue,
    pub z_clip: StateValue,
    pub offset_factor: StateValue,
    pub offset_units: StateValue,
    /// Of the first render target.
    pub blend: BlendState,
    /// `ColorWriteMask` of the first render target: 8 red, 4 green, 2 blue, 1 alpha.
    pub color_mask: StateValue,
    pub alpha_to_mask: StateValue,
    pub conservative: StateValue,
    pub stencil: StencilState,
}

/// `Blend Off` is `One Zero`.
///
/// Factors are `BlendMode`: 0 zero, 1 one, 2 DstColor, 3 SrcColor, 4 OneMinusDstColor, 5 SrcAlpha, 6 OneMinusSrcColor,
/// 7 DstAlpha, 8 OneMinusDstAlpha, 9 SrcAlphaSaturate, 10 OneMinusSrcAlpha.
/// Operations are `BlendOp`: 0 add, 1 subtract, 2 reverse subtract, 3 min, 4 max; higher ones are logical or advanced.
#[derive(Clone, Debug, PartialEq)]
pub struct BlendState {
    pub source: StateValue,
    pub destination: StateValue,
    pub source_alpha: StateValue,
    pub destination_alpha: StateValue,
    pub op: StateValue,
    pub op_alpha: StateValue,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StencilState {
    pub reference: StateValue,
    pub read_mask: StateValue,
    pub write_mask: StateValue,
    pub front: StencilFace,
    pub back: StencilFace,
}

/// A `CompareFunction` and three `StencilOp`s: 0 keep, 1 zero, 2 replace, 3 increment and saturate, 4 decrement and
/// saturate, 5 invert, 6 increment and wrap, 7 decrement and wrap.
#[derive(Clone, Debug, PartialEq)]
pub struct StencilFace {
    pub compare: StateValue,
    pub pass: StateValue,
    pub fail: StateValue,
    pub z_fail: StateValue,
}

impl From<u8> for StateValue {
    fn from(number: u8) -> Self {
        Self::Number(number.into())
    }
}

impl Default for RenderState {
    fn default() -> Self {
        let face = StencilFace { compare: 8.into(), pass: 0.into(), fail: 0.into(), z_fail: 0.into() };
        Self {
            cull: 2.into(),
            z_test: 4.into(),
            z_write: 1.into(),
            z_clip: 1.into(),
            offset_factor: 0.into(),
            offset_units: 0.into(),
            blend: BlendState {
                source: 1.into(),
                destination: 0.into(),
                source_alpha: 1.into(),
                destination_alpha: 0.into(),
                op: 0.into(),
                op_alpha: 0.into(),
            },
            color_mask: 15.into(),
            alpha_to_mask: 0.into(),
            conservative: 0.into(),
            stencil: StencilState {
                reference: 0.into(),
                read_mask: 255.into(),
                write_mask: 255.into(),
                front: face.clone(),
                back: face,
            },
        }
    }
}

impl BlendState {
    /// Sets the factors for colour and alpha alike.
    pub fn set_factors(&mut self, source: StateValue, destination: StateValue) {
        (self.source_alpha, self.destination_alpha) = (source.clone(), destination.clone());
        (self.source, self.destination) = (source, destination);
    }

    /// Whether the factors are `One Zero` whatever the material says.
    pub fn is_off(&self) -> bool {
        self.source == 1.into() && self.destination == 0.into()
    }
}

impl RenderState {
    /// The names in every `[_Name]`. One that sets several values is repeated.
    pub fn properties(&self) -> impl Iterator<Item = &Located<String>> {
        let Self { blend, stencil, .. } = self;
        let faces = [&stencil.front, &stencil.back].map(|face| [&face.compare, &face.pass, &face.fail, &face.z_fail]);
        [&self.cull, &self.z_test, &self.z_write, &self.z_clip, &self.offset_factor, &self.offset_units]
            .into_iter()
            .chain([&blend.source, &blend.destination, &blend.source_alpha, &blend.destination_alpha])
            .chain([&blend.op, &blend.op_alpha, &self.color_mask, &self.alpha_to_mask, &self.conservative])
            .chain([&stencil.reference, &stencil.read_mask, &stencil.write_mask])
            .chain(faces.into_iter().flatten())
            .filter_map(|value| match value {
                StateValue::Property(name) => Some(name),
                StateValue::Number(_) => None,
            })
    }
}

type Names = &'static [(&'static str, u8)];

pub(super) const SWITCH: Names = &[("Off", 0), ("On", 1), ("False", 0), ("True", 1)];
const CULL: Names = &[("Off", 0), ("Front", 1), ("Back", 2), ("False", 0), ("On", 2), ("True", 2)];
#[rustfmt::skip]
pub(super) const COMPARE: Names = &[
    ("Never", 1), ("Less", 2), ("Equal", 3), ("LEqual", 4), ("Greater", 5), ("NotEqual", 6), ("GEqual", 7),
    ("Always", 8), ("Off", 0), ("False", 0), ("Disabled", 0), ("On", 4), ("True", 4),
];
#[rustfmt::skip]
const FACTORS: Names = &[
    ("Zero", 0), ("One", 1), ("DstColor", 2), ("SrcColor", 3), ("OneMinusDstColor", 4), ("SrcAlpha", 5),
    ("OneMinusSrcColor", 6), ("DstAlpha", 7), ("OneMinusDstAlpha", 8), ("SrcAlphaSaturate", 9),
    ("OneMinusSrcAlpha", 10),
];
#[rustfmt::skip]
const BLEND_OPS: Names = &[
    ("Add", 0), ("Sub", 1), ("RevSub", 2), ("Min", 3), ("Max", 4), ("LogicalClear", 5), ("LogicalSet", 6),
    ("LogicalCopy", 7), ("LogicalCopyInverted", 8), ("LogicalNoop", 9), ("LogicalInvert", 10), ("LogicalAnd", 11),
    ("LogicalNand", 12), ("LogicalOr", 13), ("LogicalNor", 14), ("LogicalXor", 15), ("LogicalEquiv", 16),
    ("LogicalAndReverse", 17), ("LogicalAndInverted", 18), ("LogicalOrReverse", 19), ("LogicalOrInverted", 20),
    ("Multiply", 21), ("Screen", 22), ("Overlay", 23), ("Darken", 24), ("Lighten", 25), ("ColorDodge", 26),
    ("ColorBurn", 27), ("HardLight", 28), ("SoftLight", 29), ("Difference", 30), ("Exclusion", 31), ("HSLHue", 32),
    ("HSLSaturation", 33), ("HSLColor", 34), ("HSLLuminosity", 35),
];
#[rustfmt::skip]
const STENCIL_OPS: Names = &[
    ("Keep", 0), ("Zero", 1), ("Replace", 2), ("IncrSat", 3), ("DecrSat", 4), ("Invert", 5), ("IncrWrap", 6),
    ("DecrWrap", 7),
];

/// Reads a command's arguments into `T`.
pub(super) type Command<T> = fn(&mut Cursor, &mut T) -> Parsed<()>;

pub(super) const COMMANDS: &[(&str, Command<RenderState>)] = &[
    ("Cull", |cursor, state| set(&mut state.cull, cursor, CULL)),
    ("ZTest", |cursor, state| set(&mut state.z_test, cursor, COMPARE)),
    ("ZWrite", |cursor, state| set(&mut state.z_write, cursor, SWITCH)),
    ("ZClip", |cursor, state| set(&mut state.z_clip, cursor, SWITCH)),
    ("AlphaToMask", |cursor, state| set(&mut state.alpha_to_mask, cursor, SWITCH)),
    ("Conservative", |cursor, state| set(&mut state.conservative, cursor, SWITCH)),
    ("Offset", offset),
    ("Blend", blend),
    ("BlendOp", blend_op),
    ("ColorMask", color_mask),
    ("Stencil", stencil),
];

/// One of `names`, a number, or a property.
pub(super) fn value(cursor: &mut Cursor, names: Names) -> Parsed<StateValue> {
    if cursor.at('[') {
        cursor.property_reference().map(StateValue::Property)
    } else if names.is_empty() || matches!(cursor.token.kind, Kind::Number(_)) {
        cursor.number().map(StateValue::Number)
    } else {
        cursor.one_of("a value for this command", names).map(StateValue::from)
    }
}

fn set(field: &mut StateValue, cursor: &mut Cursor, names: Names) -> Parsed<()> {
    *field = value(cursor, names)?;
    Ok(())
}

fn offset(cursor: &mut Cursor, state: &mut RenderState) -> Parsed<()> {
    set(&mut state.offset_factor, cursor, &[])?;
    cursor.expect(',')?;
    set(&mut state.offset_units, cursor, &[])
}

/// Takes an optional render target's index, and says whether the command applies to the first.
fn is_for_first_target(cursor: &mut Cursor) -> bool {
    cursor.eat_number().is_none_or(|index| index == 0.0)
}

fn blend(cursor: &mut Cursor, state: &mut RenderState) -> Parsed<()> {
    let applies = is_for_first_target(cursor);
    let mut blend = state.blend.clone();
    if cursor.eat_word("Off") {
        blend.set_factors(1.into(), 0.into());
    } else {
        blend.set_factors(value(cursor, FACTORS)?, value(cursor, FACTORS)?);
        if cursor.eat(',') {
            set(&mut blend.source_alpha, cursor, FACTORS)?;
            set(&mut blend.destination_alpha, cursor, FACTORS)?;
        }
    }
    if applies {
        state.blend = blend;
    }
    Ok(())
}

fn blend_op(cursor: &mut Cursor, state: &mut RenderState) -> Parsed<()> {
    let applies = is_for_first_target(cursor);
    let op = value(cursor, BLEND_OPS)?;
    let op_alpha = if cursor.eat(',') { value(cursor, BLEND_OPS)? } else { op.clone() };
    if applies {
        (state.blend.op, state.blend.op_alpha) = (op, op_alpha);
    }
    Ok(())
}

fn color_mask(cursor: &mut Cursor, state: &mut RenderState) -> Parsed<()> {
    let mask = if cursor.eat_word("Off") {
        0.into()
    } else if cursor.token.kind == Kind::Word {
        let channel = |letter: char| "ABGR".find(letter.to_ascii_uppercase()).map(|index| 1_u8 << index);
        let bits = cursor.text().chars().try_fold(0, |bits, letter| Some(bits | channel(letter)?));
        let bits = bits.ok_or_else(|| cursor.expected("`0` or letters from `RGBA`"))?;
        cursor.advance();
        bits.into()
    } else {
        value(cursor, &[])?
    };
    if is_for_first_target(cursor) {
        state.color_mask = mask;
    }
    Ok(())
}

/// One of the four values of a face.
type FaceField = fn(&mut StencilFace) -> &mut StateValue;

/// `Comp` overrides `CompFront` and `CompBack` wherever it stands, and so do the operations.
fn stencil(cursor: &mut Cursor, state: &mut RenderState) -> Parsed<()> {
    let mut for_both = Vec::new();
    cursor.braced(|cursor| stencil_entry(cursor, &mut state.stencil, &mut for_both))?;
    for (field, value) in for_both {
        *field(&mut state.stencil.front) = value.clone();
        *field(&mut state.stencil.back) = value;
    }
    Ok(())
}

fn stencil_entry(
    cursor: &mut Cursor,
    stencil: &mut StencilState,
    for_both: &mut Vec<(FaceField, StateValue)>,
) -> Parsed<()> {
    let word = cursor.text().to_ascii_lowercase();
    let side = ["front", "back"].into_iter().find(|side| word.ends_with(side));
    let (field, names): (FaceField, _) = match &word[..word.len() - side.map_or(0, str::len)] {
        "comp" => (|face| &mut face.compare, COMPARE),
        "pass" => (|face| &mut face.pass, STENCIL_OPS),
        "fail" => (|face| &mut face.fail, STENCIL_OPS),
        "zfail" => (|face| &mut face.z_fail, STENCIL_OPS),
        _ => {
            let index = cursor.one_of("a stencil setting", &[("Ref", 0), ("ReadMask", 1), ("WriteMask", 2)])?;
            let fields = [&mut stencil.reference, &mut stencil.read_mask, &mut stencil.write_mask];
            return set(&mut *fields[index], cursor, &[]);
        }
    };
    cursor.advance();
    let value = value(cursor, names)?;
    match side {
        Some("front") => *field(&mut stencil.front) = value,
        Some(_) => *field(&mut stencil.back) = value,
        None => for_both.push((field, value)),
    }
    Ok(())
}
