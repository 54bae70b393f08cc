use std::sync::Arc;

use crate::rules::Report;
use crate::ui::prelude::*;

/// Part of a result, which fades in once the dice of its `throw` have settled. That is only a style: the attack is
/// done, and everything can be tapped at once.
pub(in crate::ui) fn after_the_dice(
    report: Memo<Option<Report>>,
    throw: Getter<u32>,
    view: Getter<AnyView>,
) -> AnyView {
    let fall = move || {
        let faces = &report.get()?.faces;
        Some((format!("{} {}", throw(), faces.len()), faces.last().is_some_and(|face| !face.typed)))
    };
    settling(Arc::new(fall), view)
}

/// `fall` tells one fall of the dice from another, and says whether the last of them tumbled.
pub(super) fn settling(fall: Getter<Option<(String, bool)>>, view: Getter<AnyView>) -> AnyView {
    let fall = memo(move || fall());
    each(
        move || fall.get().map(|(key, _)| key).into_iter().collect(),
        move |_: String| {
            let was_rolled = fall.get().is_some_and(|(_, was_rolled)| was_rolled);
            block(if was_rolled { "stack tight settling" } else { "stack tight" }, vec![view()])
        },
    )
}
