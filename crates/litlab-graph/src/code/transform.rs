//! The Transform node, which goes from any space to any other by way of the world.

use litlab_source::{Code, Diagnostic};

use super::step::Step;
use crate::Result;
use crate::read::Fields;
use crate::value::Kind;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Space {
    Object,
    View,
    World,
    Tangent,
    /// The same as the world, but in HDRP.
    Absolute,
    Screen,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Position,
    Direction,
    Normal,
}

pub fn write(step: &mut Step) -> Result<()> {
    use Space::{Absolute, Object, Screen, Tangent, View, World};
    let fields = step.fields();
    let space = |field, default| {
        [Object, View, World, Tangent, Absolute, Screen].get(fields.whole(field, default) as usize).copied()
    };
    let sort = [Sort::Position, Sort::Direction, Sort::Normal].get(fields.whole("m_ConversionType", 0) as usize);
    let (Some(from), Some(to), Some(&sort)) = (space("m_Conversion.from", 0), space("m_Conversion.to", 2), sort) else {
        return Err(Diagnostic::error(Code::Unsupported, "litlab does not know this conversion").into());
    };
    let input = step.input(0, Kind::Vector(3), None)?.code;
    let is_old = fields.whole("m_SGVersion", 0) < 2;
    let unit_if = |is_unit: bool, code: String| if is_unit { format!("SafeNormalize({code})") } else { code };
    let is_unit = !is_old && sort != Sort::Position && fields.flag("m_Normalize", true);
    let code = if from == to {
        unit_if(is_unit, input)
    } else if !is_old {
        let world = to_world(from, sort, &input);
        match to {
            Screen if sort != Sort::Position => {
                format!("Node_ClipToScreen(float4(TransformWorldToHClipDir({world}, {is_unit}), 1.0))")
            }
            _ => unit_if(is_unit, from_world(to, sort, &world)),
        }
    } else {
        // Versions 0 and 1 normalise in some spaces only, and take some directions for positions or normals.
        let is_direction = sort == Sort::Direction;
        let world = match from {
            Tangent => unit_if(is_direction && to == World, to_world(from, Sort::Normal, &input)),
            View if matches!(to, Tangent | Absolute) => to_world(from, Sort::Position, &input),
            _ => unit_if(is_direction && from == Object, to_world(from, sort, &input)),
        };
        let code = from_world(to, if to == Tangent { Sort::Normal } else { sort }, &world);
        unit_if(to == Tangent || (is_direction && to == Object), code)
    };
    step.finish(1, Kind::Vector(3), &code)
}

fn to_world(from: Space, sort: Sort, v: &str) -> String {
    match (from, sort) {
        (Space::World | Space::Absolute, _) => v.into(),
        (Space::Object, Sort::Position) => format!("TransformObjectToWorld({v})"),
        (Space::Object, Sort::Direction) => format!("TransformObjectToWorldDir({v}, false)"),
        (Space::Object, Sort::Normal) => format!("TransformObjectToWorldNormal({v}, false)"),
        (Space::View, Sort::Position) => format!("mul(UNITY_MATRIX_I_V, float4({v}, 1.0)).xyz"),
        (Space::View, _) => format!("mul((float3x3)UNITY_MATRIX_I_V, {v})"),
        (Space::Tangent, Sort::Position) => format!("mul({v}, Node_DualFrame(IN.frame)) + IN.positionWS"),
        (Space::Tangent, Sort::Direction) => format!("mul({v}, Node_DualFrame(IN.frame))"),
        (Space::Tangent, Sort::Normal) => format!("mul({v}, IN.frame)"),
        (Space::Screen, Sort::Position) => format!("ComputeWorldSpacePosition({v}.xy, {v}.z, UNITY_MATRIX_I_VP)"),
        (Space::Screen, _) => format!("Node_ScreenToWorldDir({v})"),
    }
}

fn from_world(to: Space, sort: Sort, v: &str) -> String {
    match (to, sort) {
        (Space::World | Space::Absolute, _) => v.into(),
        (Space::Object, Sort::Position) => format!("TransformWorldToObject({v})"),
        (Space::Object, Sort::Direction) => format!("TransformWorldToObjectDir({v}, false)"),
        (Space::Object, Sort::Normal) => format!("TransformWorldToObjectNormal({v}, false)"),
        (Space::View, Sort::Position) => format!("TransformWorldToView({v})"),
        (Space::View, _) => format!("TransformWorldToViewDir({v})"),
        (Space::Tangent, Sort::Position) => format!("mul(IN.frame, {v} - IN.positionWS)"),
        (Space::Tangent, Sort::Direction) => format!("mul(IN.frame, {v})"),
        (Space::Tangent, Sort::Normal) => format!("mul(Node_DualFrame(IN.frame), {v})"),
        (Space::Screen, _) => format!("Node_ClipToScreen(TransformWorldToHClip({v}))"),
    }
}
