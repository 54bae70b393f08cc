use std::sync::Arc;

use super::die::{DieMarks, die, resting_dice};
use super::face_entry::face_entry;
use crate::browser::page;
use crate::dice::{Face, Role};
use crate::rules::Report;
use crate::ui::dice_entry::DiceEntry;
use crate::ui::prelude::*;

/// However many were rolled, no more are drawn. The working has their sums.
const MOST_DRAWN: usize = 60;
/// How many dice a tray shows until it is asked for more. A d100 is two.
const ROOMY: usize = 24;
/// As many as fit on one row of a phone.
pub(super) const ONE_ROW: usize = 6;

/// Replaces the die at a place in the tray with a typed one.
pub(in crate::ui) type Retype = Arc<dyn Fn(usize, Face) + Send + Sync>;

#[derive(Clone, PartialEq)]
pub(super) struct TrayDie {
    /// Its owner's name.
    owner: String,
    /// What the dice that it lies with are called: its owner's name, or "on Ogre" for one target of several.
    hand: String,
    pub face: Face,
}

/// `None` before anything is rolled.
pub(super) type TrayDice = Option<Vec<TrayDie>>;

pub(super) fn thrown(reports: &[Report]) -> TrayDice {
    let mut dice = Vec::new();
    for (place, report) in reports.iter().enumerate() {
        let on_others: Vec<&Report> = reports
            .iter()
            .filter(|other| other.attacker == report.attacker && other.defender != report.defender)
            .collect();
        // What is rolled once for all the targets comes before the first one's own dice, and no other target has its like.
        let is_rolled_once =
            |face: &&Face| on_others.iter().flat_map(|other| &other.faces).all(|other| other.purpose != face.purpose);
        let shared = if place == 0 { report.faces.iter().take_while(is_rolled_once).count() } else { 0 };
        for (index, face) in report.faces.iter().enumerate() {
            let owner = report.names().of(face.owner).to_owned();
            let is_for_one = face.owner == Role::Attacker && !on_others.is_empty() && index >= shared;
            let hand = if is_for_one { format!("on {}", report.defender) } else { owner.clone() };
            dice.push(TrayDie { owner, hand, face: face.clone() });
        }
    }
    (!reports.is_empty()).then_some(dice)
}

/// The dice of an attack, on felt. They tumble when they arrive, and all of them do when `throw` changes.
pub(in crate::ui) fn tray(report: Memo<Option<Report>>, throw: Getter<u32>, retype: Option<Retype>) -> AnyView {
    tray_of(memo(move || thrown(report.read().as_slice())), throw, retype, ROOMY)
}

/// The places of the dice that fit in so much room.
fn drawn(dice: &[TrayDie], room: usize) -> usize {
    let mut used = 0;
    let widths = dice.iter().map(|die| if die.face.kind() == "d100" { 2 } else { 1 });
    let ends: Vec<usize> = widths
        .take(room + 1)
        .map(|width| {
            used += width;
            used
        })
        .collect();
    // The button for the rest takes the room of one, and so do the gaps and names of a move at several targets.
    let first = &dice[..dice.len().min(room - 1)];
    let is_at_several =
        first.iter().any(|die| die.hand != die.owner) || first.chunk_by(|a, b| a.hand == b.hand).count() > 2;
    let spare = 1 + usize::from(is_at_several);
    if used <= room { dice.len() } else { ends.iter().take_while(|end| **end + spare <= room).count() }
}

/// Each hand's dice lie together, under its name.
pub(super) fn tray_of(dice: Memo<TrayDice>, throw: Getter<u32>, retype: Option<Retype>, room: usize) -> AnyView {
    let count = memo(move || dice.read().as_ref().map_or(0, Vec::len));
    let spread = RwSignal::new(None::<u32>);
    let thrown = throw.clone();
    let shown = memo(move || {
        let room = if spread.get() == Some(thrown()) { MOST_DRAWN } else { room };
        dice.read().as_ref().map(|dice| dice[..drawn(dice, room)].to_vec()).unwrap_or_default()
    });
    let chosen = RwSignal::new(None::<usize>);
    let hands = move || {
        let mut hands: Vec<String> = Vec::new();
        for TrayDie { hand, .. } in shown.read().iter() {
            if !hands.contains(hand) {
                hands.push(hand.clone());
            }
        }
        hands
    };
    let editable = retype.is_some();
    let thrown = throw.clone();
    let hand = move |hand: String| {
        let name = hand.clone();
        let thrown = thrown.clone();
        let keys = move || {
            let theirs = shown.get().into_iter().enumerate().filter(|(_, die)| die.hand == hand);
            let key = |(index, TrayDie { face, .. }): (usize, TrayDie)| {
                format!("{index} {} {} {} {} {}", thrown(), face.value, face.typed, face.purpose, face.kind())
            };
            theirs.map(key).collect()
        };
        let one = move |key: String| {
            let index = key.split(' ').next().and_then(|index| index.parse().ok()).unwrap_or(0);
            placed(shown, index, editable.then_some(chosen))
        };
        block("hand", vec![line("hand-name", name), block("hand-dice", vec![each(keys, one)])])
    };
    let more = live(move || match count.get() - shown.read().len() {
        0 => nothing(),
        rest if shown.read().len() + 2 >= MOST_DRAWN / 2 => line("more-dice", format!("and {rest} more")),
        rest => {
            let throw = throw.clone();
            let press = move || spread.set(Some(untrack(|| throw())));
            Button::new(&format!("+{rest}"), press)
                .named(&format!("+{rest} more dice"))
                .class("more-dice")
                .never_held()
                .view()
        }
    });
    let empty = when(
        move || count.get() == 0,
        move || {
            let words = move || if dice.read().is_some() { "No dice yet" } else { "The dice land here" }.to_owned();
            block("tray-empty", vec![resting_dice(), line("", text(words))])
        },
    );
    let crowded = move || shown.read().len() > 12;
    let felt = view! {
        <div class="tray" class:crowded=following(crowded) role="group" aria-label="Dice">{each(hands, hand)}{more}{empty}</div>
    };
    block("tray-area stack", vec![felt.into_any(), retype.map_or_else(nothing, |retype| editor(shown, chosen, retype))])
}

fn placed(shown: Memo<Vec<TrayDie>>, index: usize, chosen: Option<RwSignal<Option<usize>>>) -> AnyView {
    let Some(TrayDie { hand, face, .. }) = shown.read().get(index).cloned() else { return nothing() };
    let class = if face.owner == Role::Attacker { "placed" } else { "placed defender" };
    // A die is dropped only once its fellows have fallen, and must not tumble again then.
    let marks = memo(move || {
        let marks = |TrayDie { face, .. }: &TrayDie| DieMarks { dropped: face.dropped, exploded: face.exploded };
        shown.read().get(index).map(marks).unwrap_or_default()
    });
    let mut parts = vec![die(&face, marks), label(hand, &face, marks)];
    let Some(chosen) = chosen else { return block(class, parts) };
    parts.push(view! { <span class="visually-hidden">". Type another face"</span> }.into_any());
    let choose = Arc::new(move || {
        chosen.set(Some(index));
        page::focus_soon(".tray-area .prompt input");
    });
    Button::around(parts, choose).class(class).pressed(move || chosen.get() == Some(index)).view()
}

fn editor(shown: Memo<Vec<TrayDie>>, chosen: RwSignal<Option<usize>>, retype: Retype) -> AnyView {
    let die = memo(move || shown.read().get(chosen.get()?).cloned());
    let face = memo(move || die.get().map(|die| die.face));
    let box_for_it = move || {
        let retype = retype.clone();
        let typed = move |face| {
            if let Some(index) = chosen.try_update(Option::take).flatten() {
                retype(index, face);
            }
            false
        };
        let keep = Button::new("Keep it", move || chosen.set(None)).never_held().view();
        let owner = Arc::new(move || die.get().map(|die| die.owner).unwrap_or_default());
        face_entry(owner, face, DiceEntry::default(), Arc::new(typed), vec![keep])
    };
    when(move || face.read().is_some(), box_for_it)
}

fn label(hand: String, face: &Face, marks: Memo<DieMarks>) -> AnyView {
    // A rulebook tells like-named dice apart by their lines, which says nothing at the table.
    let named = face.purpose.split(", line ").next().unwrap_or_default();
    let purpose = match (face.low, face.high, face.count) {
        (1, 10, 1) if !named.is_empty() => named.to_owned(),
        (1, 100, 1) => format!("{named} d100: {}", face.value),
        _ => format!("{named} {}", face.kind()),
    };
    let became = live(move || marks.get().words().map(|words| view! { " "<i>{words}</i> }).into_any());
    let typed = face.typed.then(|| view! { <i>"typed"</i> });
    view! { <span class="die-label"><b class="visually-hidden">{hand}</b>" "<span>{purpose}</span>" "{typed}{became}</span> }
        .into_any()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Die;

    #[test]
    fn a_die_for_one_target_of_several_lies_under_that_targets_name() {
        let report = |attacker: &str, defender: &str, dice: &[(Role, &str)]| Report {
            attacker: attacker.to_owned(),
            defender: defender.to_owned(),
            faces: dice.iter().map(|(owner, purpose)| Face::of(Die::new(*owner, "", purpose, 6), 1, 1)).collect(),
            ..Report::default()
        };
        let [blow, roll, harm] = ["Blow", "Roll", "Harm"].map(|purpose| (Role::Attacker, purpose));
        let reports = [
            report("Ana", "Orc", &[blow, roll, harm]),
            report("Orc", "Ana", &[roll]),
            report("Ana", "Rat", &[roll, (Role::Defender, "Save")]),
        ];
        let hands = |reports| thrown(reports).unwrap().into_iter().map(|die| die.hand).collect::<Vec<_>>();
        assert_eq!(hands(&reports), ["Ana", "on Orc", "on Orc", "Orc", "on Rat", "Rat"]);
        assert_eq!(hands(&reports[..2]), ["Ana", "Ana", "Ana", "Orc"]);
    }

    #[test]
    fn a_tray_draws_only_the_dice_that_it_has_room_for() {
        let dice = |count, sides| {
            let faces = vec![Face::of(Die::new(Role::Attacker, "", "", sides), 1, 1); count];
            thrown(&[Report { faces, ..Report::default() }]).unwrap()
        };
        let counts = [(6, 10), (7, 10), (3, 100), (4, 100)].map(|(count, sides)| drawn(&dice(count, sides), ONE_ROW));
        assert_eq!((counts, drawn(&dice(595, 6), MOST_DRAWN)), ([6, 5, 3, 2], 59));
    }
}
