//! The panel where a turn is played.

use super::latest::{earlier_foes, latest, undo_the_foes};
use super::{FightHandle, acting, advice, draft, events, pending};
use crate::browser::page;
use crate::fight::{Draft, FighterAction, FighterId, Outcome, Pending, PendingKind, Side, TableAction};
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
    let awaited = memo(move || handle.get().scene.awaited(&handle.get().system));
    let actor = memo(move || match &handle.get().pending {
        Some(pending) => pending.attacker(),
        None => awaited.get().or_else(|| titled.get().attacker()),
    });
    let title = move || {
        let fight = handle.get();
        let attacker = actor.get();
        match attacker.map(|id| handle.fighter(id)) {
            _ if outcome.read().is_some() && !waits.get() => "The fight is over".to_owned(),
            Some(fighter) if fight.pending.as_ref().is_some_and(|pending| pending.does.is_a_roll()) => {
                format!("{} rolls", fighter.name())
            }
            Some(fighter) if attacker == awaited.get() && !fighter.is_standing(&fight.system) => {
                format!("{} is dying", fighter.name())
            }
            Some(fighter) if attacker == fight.scene.holder(&fight.system) => format!("{}'s turn", fighter.name()),
            Some(fighter) => format!("{}, out of turn", fighter.name()),
            None => "A trap is sprung".to_owned(),
        }
    };
    let heading = view! { <span>{text(title)}</span>" "<small>{text(move || on_deck(handle))}</small> };
    let shows_working = RwSignal::new(false);
    let body = vec![
        events::older_rules(handle),
        when(move || waits.get(), move || pending::pending(handle)),
        when(
            move || !waits.get() && outcome.read().is_none() && awaited.read().is_none(),
            move || declare(handle, &aimed),
        ),
        when(move || !waits.get() && awaited.read().is_some(), move || first_roll(handle, awaited)),
        when(move || !waits.get() && outcome.read().is_some(), move || ending(handle, outcome)),
        when(move || !waits.get(), move || latest(handle, shows_working)),
    ];
    let acting = acting::acting(handle, actor);
    let tools = when(
        move || !waits.get(),
        move || {
            let draft = draft.clone();
            let more = when(move || outcome.read().is_none(), move || more(handle, &draft));
            card(
                "tools no-print",
                "More",
                vec![events::events(handle), block("", vec![more, real_dice(handle), allowance(handle)])],
            )
        },
    );
    [block("column", vec![card("turn no-print", heading, body), tools]), acting]
}

/// "then Huntress".
fn on_deck(handle: FightHandle) -> String {
    let fight = handle.get();
    let is_going = fight.scene.holder(&fight.system).is_some_and(|id| fight.has_turn(id));
    let next = fight.scene.next_to_act(&fight.system).filter(|_| is_going);
    next.map(|fighter| format!("then {}", fighter.name())).unwrap_or_default()
}

fn real_dice(handle: FightHandle) -> AnyView {
    fold("Real dice", move || {
        let of_a_side = |side: Side| {
            let are_typed = move || {
                let fight = handle.get();
                let mut on_side = fight.scene.in_order().filter(|(_, fighter)| fighter.side == side).peekable();
                on_side.peek().is_some() && on_side.all(|(_, fighter)| fighter.types_dice)
            };
            let typed = Bind::new(are_typed, move |typed| handle.act(TableAction::TypeDice(side, typed), ""));
            toggle(&format!("Type the {}' dice", side.name()), typed)
        };
        row(Side::BOTH.map(of_a_side).into())
    })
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
    let chooser = handle.chooser(aimed);
    let [passed, delayed, made, summed, formed] = std::array::from_fn(|_| draft.clone());
    let can_delay = memo(move || handle.get().scene.next_to_wait_for(&handle.get().system).is_some());
    let delay = Button::new("Delay", move || handle.act(TableAction::Delay, &delayed.peek().narration));
    let labelled = chooser.clone();
    let attack = Button::labelled(
        move || labelled.label(),
        move || handle.play(|fight, random| fight.attack(made.peek(), random)),
    );
    let buttons = vec![
        attack.class("button primary big").shortcut("Alt+R").view(),
        Button::new("Pass", move || handle.act(TableAction::Pass, &passed.peek().narration)).shortcut("Alt+N").view(),
        delay.enabled(move || can_delay.get()).view(),
        play_foes(handle),
    ];
    let how = fold(text(move || action_summary(handle, &summed.get())), move || {
        let [watched, formed, narrated] = std::array::from_fn(|_| formed.clone());
        let manner = when(move || watched.get().does == PendingKind::Move, move || draft::manner(handle, &formed));
        block("stack", vec![manner, draft::narration(&narrated)])
    });
    let parts = vec![
        block("row lead", buttons),
        reveal(handle, draft.clone()),
        earlier_foes(handle),
        attack_count(handle, draft.clone()),
        chooser.moves(),
        chooser.targets(),
        undo_the_foes(handle),
        block("", vec![how, advice::on_the_turn(handle, &draft)]),
    ];
    block("stack tight", parts)
}

fn play_foes(handle: FightHandle) -> AnyView {
    let foes = Button::new("Play the foes' turns", move || handle.play(|fight, random| fight.play_foes(random)));
    foes.enabled(move || handle.get().foe_has_the_turn()).shortcut("Alt+P").view()
}

/// The roll that a turn begins with. For one who is down, it is the whole turn.
fn first_roll(handle: FightHandle, awaited: Memo<Option<FighterId>>) -> AnyView {
    let label = move || format!("Roll for {}", handle.fighter(awaited.get().unwrap_or_default()).name());
    let roll = Button::labelled(label, move || handle.act(TableAction::Pass, ""));
    let foes = when(move || handle.get().foe_has_the_turn(), move || play_foes(handle));
    let buttons = vec![roll.class("button primary big").shortcut("Alt+R Alt+N").view(), foes];
    block("stack tight", vec![block("row lead", buttons), earlier_foes(handle), undo_the_foes(handle)])
}

/// Which of their attacks comes next, for one who has several.
fn attack_count(handle: FightHandle, draft: Bind<Pending>) -> AnyView {
    let actor = memo(move || draft.get().attacker());
    let count = memo(move || {
        let fight = handle.get();
        let attacks = fight.attacks_this_turn().filter(|attacks| *attacks > 1 && actor.get() == fight.scene.turn)?;
        Some(format!("Attack {} of {attacks} this turn.", fight.scene.turn_so_far.attacks_made.min(attacks - 1) + 1))
    });
    live(move || count.get().map_or_else(nothing, |count| line("attack-count", count)))
}

/// Offered as a hidden fighter is about to attack, which is when a GM most often wants it.
fn reveal(handle: FightHandle, draft: Bind<Pending>) -> AnyView {
    let lurker = memo(move || draft.get().attacker().filter(|id| handle.fighter(*id).hidden));
    live(move || {
        lurker.get().map_or_else(nothing, |id| {
            let label = format!("Reveal {}", untrack(|| handle.fighter(id)).name());
            row(vec![button(&label, move || handle.act(TableAction::On(id, FighterAction::SetHidden(false)), ""))])
        })
    })
}

/// "How: Sneak, Physical, Poisoned blade".
fn action_summary(handle: FightHandle, pending: &Pending) -> String {
    if pending.does != PendingKind::Move {
        return "Narration".to_owned();
    }
    if draft::choices(&app().about()).is_empty() {
        return "Modifiers and narration".to_owned();
    }
    let sheet = pending.attacker().map(|id| handle.fighter(id).combatant.sheet).unwrap_or_default();
    format!("How: {}", app().about().attack_in_words(&pending.action, &sheet))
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
            earlier_foes(handle),
            undo_the_foes(handle),
            hint("Carrying wounds writes the heroes' HP and the like to their sheets, for the next fight."),
        ],
    )
}
