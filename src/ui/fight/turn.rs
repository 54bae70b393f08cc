//! The panel where a turn is played.

use super::latest::{foes_recap, latest};
use super::{FightHandle, acting, advice, draft, events, items, pending};
use crate::browser::page;
use crate::fight::{Autoplay, Draft, FighterAction, FighterId, Outcome, Pending, Side, TableAction};
use crate::rules::sheet;
use crate::ui::attack::focus_prompt;
use crate::ui::lineup;
use crate::ui::prelude::*;

/// The turn's card with the GM's other tools under it, and the card of whoever acts.
pub(super) fn turn(handle: FightHandle) -> [AnyView; 2] {
    let aimed =
        Bind::new(move || handle.get().draft(), move |draft| handle.edit(|fight| fight.keep_draft(draft))).cached();
    let draft = draft::attack_of(&aimed);
    let outcome = memo(move || handle.get().scene.outcome(&handle.get().system));
    let waits = memo(move || handle.get().pending.is_some());
    // The panel is replaced as an attack starts or stops waiting, and the button that did it may be a long way down.
    Effect::new(move |waited: Option<bool>| {
        match waited {
            None => page::scroll_to_top(),
            Some(waited) if waited != waits.get() => {
                page::return_to_soon(".turn");
                focus_prompt();
            }
            Some(_) => {}
        }
        waits.get()
    });
    let titled = draft.clone();
    let actor = memo(move || handle.get().pending.clone().unwrap_or_else(|| titled.get()).attacker());
    let title = move || {
        let (fight, attacker) = (handle.get(), actor.get());
        match attacker.map(|id| handle.fighter(id)) {
            _ if outcome.read().is_some() && !waits.get() => "The fight is over".to_owned(),
            Some(fighter) if attacker == fight.scene.turn => format!("{}'s turn", fighter.name()),
            Some(fighter) => format!("{}, out of turn", fighter.name()),
            None => "A trap is sprung".to_owned(),
        }
    };
    let heading = view! { <span>{text(title)}</span>" "<small>{text(move || on_deck(handle))}</small> };
    let shows_working = RwSignal::new(false);
    let body = vec![
        events::older_rules(handle),
        when(move || waits.get(), move || pending::pending(handle)),
        when(move || !waits.get() && outcome.read().is_none(), move || declare(handle, &aimed)),
        when(move || !waits.get() && outcome.read().is_some(), move || ending(handle, outcome)),
        when(move || !waits.get(), move || latest(handle, shows_working)),
    ];
    let acting = acting::acting(handle, actor);
    let tools = when(
        move || !waits.get(),
        move || {
            card(
                "tools no-print",
                "More",
                vec![events::events(handle), block("", vec![more(handle, &draft), allowance(handle)])],
            )
        },
    );
    [block("column", vec![card("turn no-print", heading, body), tools]), acting]
}

/// "then Huntress".
fn on_deck(handle: FightHandle) -> String {
    let fight = handle.get();
    let is_going = fight.scene.turn.is_some_and(|id| fight.has_turn(id));
    let next = fight.scene.next_to_act(&fight.system, &|_| true).filter(|_| is_going);
    next.map(|(id, _)| format!("then {}", handle.fighter(id).name())).unwrap_or_default()
}

fn allowance(handle: FightHandle) -> AnyView {
    fold("What the players see of the foes", move || {
        let allowed =
            Bind::new(move || handle.get().allowance, move |allowed| handle.edit(|fight| fight.allowance = allowed));
        let toggles = vec![
            toggle("How hurt they look", allowed.part(|allowed| allowed.health, |allowed, on| allowed.health = on)),
            toggle("Their dice", allowed.part(|allowed| allowed.dice, |allowed, on| allowed.dice = on)),
        ];
        let reach = hint("In the player view, the players' link, and posts that leave out the foes' numbers.");
        block("stack tight", vec![row(toggles), reach])
    })
}

fn declare(handle: FightHandle, aimed: &Bind<Draft>) -> AnyView {
    let draft = draft::attack_of(aimed);
    let (passed, delayed) = (draft.clone(), draft.clone());
    let can_delay = memo(move || handle.get().scene.yet_to_act(&handle.get().system).next().is_some());
    let delay = Button::new("Delay", move || handle.act(TableAction::Delay, &delayed.peek().narration));
    let (labelled, made, summed, formed) = (draft.clone(), draft.clone(), draft.clone(), draft.clone());
    let label = move || match labelled.get().aims.as_slice() {
        [] => "Attack".to_owned(),
        [aim] => format!("Attack {}", handle.fighter(aim.target).name()),
        aims => format!("Attack {} targets", aims.len()),
    };
    let attack = Button::labelled(label, move || handle.play(|fight, random| fight.attack(made.peek(), random)));
    let foes = Button::new("Play the foes' turns", move || {
        handle.play(|fight, random| fight.play_foes(Autoplay::default(), random))
    });
    let buttons = vec![
        attack.class("button primary big").shortcut("Alt+R").view(),
        Button::new("Pass", move || handle.act(TableAction::Pass, &passed.peek().narration)).shortcut("Alt+N").view(),
        delay.enabled(move || can_delay.get()).view(),
        foes.enabled(move || handle.get().foe_has_the_turn()).shortcut("Alt+P").view(),
        reveal(handle, draft.clone()),
    ];
    let how = fold(text(move || action_summary(handle, &summed.get())), move || {
        block("stack", vec![draft::manner(handle, &formed), draft::narration(&formed)])
    });
    block(
        "stack tight",
        vec![
            block("row lead", buttons),
            foes_recap(handle),
            items::turn_aids(handle),
            draft::targets(handle, aimed),
            block("", vec![how, advice::on_the_turn(handle, &draft)]),
        ],
    )
}

/// Offered as a hidden fighter is about to attack, which is when a GM most often wants it.
fn reveal(handle: FightHandle, draft: Bind<Pending>) -> AnyView {
    let lurker = memo(move || draft.get().attacker().filter(|id| handle.fighter(*id).hidden));
    live(move || {
        lurker.get().map_or_else(nothing, |id| {
            let label = format!("Reveal {}", untrack(|| handle.fighter(id)).name());
            button(&label, move || handle.act(TableAction::On(id, FighterAction::SetHidden(false)), ""))
        })
    })
}

/// "How: Sneak, Physical, Poisoned blade".
fn action_summary(handle: FightHandle, pending: &Pending) -> String {
    let sheet = pending.attacker().map(|id| handle.fighter(id).combatant.sheet).unwrap_or_default();
    format!("How: {}", sheet::attack_in_words(&app().about(), &pending.action, &sheet))
}

fn more(handle: FightHandle, draft: &Bind<Pending>) -> AnyView {
    let draft = draft.clone();
    fold("Attack out of turn, or say whom each side aims at", move || {
        let standing = move || {
            let fight = handle.get();
            let standing = fight.scene.in_order().filter(|(_, fighter)| fighter.is_standing(&fight.system));
            standing.map(|(id, fighter)| (id.0.to_string(), fighter.name().to_owned())).collect()
        };
        let actor = draft.part(
            |pending| pending.attacker().unwrap_or_default().0.to_string(),
            move |pending, key| {
                let narration = std::mem::take(&mut pending.narration);
                *pending = Pending { narration, ..handle.now().next_attack(key.parse().ok().map(FighterId)) };
            },
        );
        let aim = |side| {
            let change = move |rule| {
                handle.act(TableAction::Aim(side, rule), "");
            };
            lineup::targeting(side, Bind::new(move || handle.get().scene.targeting[side], change))
        };
        let fields = block("fields", vec![select("Who attacks", standing, actor), aim(Side::Foes), aim(Side::Heroes)]);
        block("stack", vec![fields, hint("The foes' automatic turns and the forecast go by these aims.")])
    })
}

fn ending(handle: FightHandle, outcome: Memo<Option<Outcome>>) -> AnyView {
    let finish = move || {
        handle.step(|campaign, id, random| {
            campaign.play(id, |fight| fight.act(TableAction::Finish, "", random))?;
            if campaign.characters(&handle.now()).is_empty() { Ok(()) } else { campaign.carry_wounds(id, random) }
        });
    };
    let buttons = vec![
        Button::new("Finish and carry wounds", finish).class("button primary big").view(),
        button("Finish only", move || handle.act(TableAction::Finish, "")),
    ];
    block(
        "stack",
        vec![
            line("verdict", text(move || outcome.get().map(Outcome::sentence).unwrap_or_default())),
            row(buttons),
            foes_recap(handle),
            hint("Carrying wounds writes the heroes' HP and the like to their sheets, for the next fight."),
        ],
    )
}
