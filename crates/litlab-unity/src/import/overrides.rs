//! A prefab instance's changes to the fields of its source.

use litlab_scene::Result;

use crate::limits::check;
use crate::serialized::Value;

/// Applies one entry of `m_Modifications`, and returns how many list items that added. As in Unity, a path that no
/// longer fits the object does nothing.
pub fn apply(fields: &mut Value, modification: &Value) -> Result<usize> {
    let path = modification["propertyPath"].text();
    check!(path.split('.').count(), "levels of nesting", MAX_VALUE_NESTING)?;
    if let Some(list) = path.strip_suffix(".Array.size") {
        let length = modification["value"].count();
        let Some(Value::List(items)) = field_at(fields, list) else { return Ok(0) };
        check!(length, "list items", MAX_OVERRIDDEN_LIST)?;
        let added = length.saturating_sub(items.len());
        // Unity repeats the last item, which for the lists that are read here is a reference or a number.
        items.resize(length, items.last().filter(|last| last.weight() == 1).cloned().unwrap_or_default());
        return Ok(added);
    }
    if let Some(field) = field_at(fields, path) {
        *field = match &modification["objectReference"] {
            Value::Null if matches!(field, Value::Reference(_)) => Value::Null,
            reference => reference.or(&modification["value"]).clone(),
        };
    }
    Ok(0)
}

/// A path such as `m_LocalPosition.x` or `m_Materials.Array.data[0]`.
fn field_at<'a>(fields: &'a mut Value, path: &str) -> Option<&'a mut Value> {
    path.split('.').filter(|step| *step != "Array").try_fold(fields, |value, step| {
        match (step.strip_prefix("data[").and_then(|rest| rest.strip_suffix(']')), value) {
            (Some(index), Value::List(items)) => items.get_mut(index.parse::<usize>().ok()?),
            (Some(_), _) => None,
            (None, value) => value.field_mut(step),
        }
    })
}
