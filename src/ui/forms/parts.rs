//! What every kind of field's control is made with.

use serde_json::Value;

use crate::schema::{Field, Record, limits};
use crate::ui::prelude::*;

/// A field's value in a record, as `read` gives it.
pub(super) fn bound<T: Into<Value> + 'static>(
    field: &Field,
    record: &Bind<Record>,
    read: fn(&Field, &Record) -> T,
) -> Bind<T> {
    let key = field.key.clone();
    let field = field.clone();
    record.part(move |record| read(&field, record), move |record, value| record.set(&key, value))
}

/// Says so where a list cannot hold `count` entries.
pub(super) fn has_room_for(count: usize, title: &str) -> bool {
    if count > limits::LIST {
        app().complain(&format!("{title}: a list holds at most {} entries.", limits::LIST));
    }
    count <= limits::LIST
}

/// A field that grows, under its title.
pub(super) fn titled(title: &str, contents: Vec<AnyView>) -> AnyView {
    view! { <fieldset class="field whole"><legend>{title.to_owned()}</legend>{block("stack", contents)}</fieldset> }
        .into_any()
}
