//! Reaching into JSON that may not be of the shape expected.

use serde_json::Value;

/// Visits whatever is at a path, in which a `*` is each item of a list or each value of a map.
pub(super) fn each(data: &mut Value, path: &str, visit: &mut dyn FnMut(&mut Value)) {
    if path.is_empty() {
        return visit(data);
    }
    let (key, rest) = path.split_once('/').unwrap_or((path, ""));
    let found: Vec<&mut Value> = match (data, key) {
        (Value::Array(items), "*") => items.iter_mut().collect(),
        (Value::Object(fields), "*") => fields.values_mut().collect(),
        (Value::Array(items), index) => {
            index.parse().ok().and_then(|index: usize| items.get_mut(index)).into_iter().collect()
        }
        (data, key) => data.get_mut(key).into_iter().collect(),
    };
    for inner in found {
        each(inner, rest, visit);
    }
}

/// The items of a list, or none if it is something else.
pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Takes a field out of a map.
pub(super) fn take(map: &mut Value, key: &str) -> Option<Value> {
    map.as_object_mut()?.remove(key)
}
