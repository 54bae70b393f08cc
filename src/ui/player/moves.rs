//! A hero's moves on their player's page: to weigh up, to try, and to send to the GM.

use std::sync::Arc;

use super::rolling::open_trial;
use crate::exchange::handover::{News, PlayerOutlook, SentMove};
use crate::exchange::link::{Link, Shared};
use crate::fight::{Draft, Fight, FighterId, Pending, PendingKind, Side};
use crate::schema::limits;
use crate::ui::fight::{Chooser, Knowledge, action_choices};
use crate::ui::forms::action_form;
use crate::ui::prelude::*;
use crate::ui::sharing::explained_link;

pub(super) fn moves(outlook: PlayerOutlook, news: Option<News>) -> AnyView {
    let Ok(hero) = outlook.fight.scene.fighter(outlook.hero).cloned() else { return nothing() };
    if let Some(absence) = hero.absence(&outlook.fight.system) {
        return line("empty", format!("{} can make no move: {absence}.", hero.name()));
    }
    let outlook = Arc::new(outlook);
    let drafting = RwSignal::new(outlook.fight.clone());
    let keep = move |draft| drafting.update(|fight| Arc::make_mut(fight).keep_draft(draft));
    let draft: Bind<Draft> = Bind::new(move || drafting.read().draft(), keep).cached();
    let pictured = outlook.fight.clone();
    let known = outlook.clone();
    let chooser = Chooser::new(memo(move || pictured.clone()), &draft, Arc::new(move |id| knowledge(&known, id)));
    let pending = draft.part(|draft| draft.attack.clone(), |draft, attack| draft.attack = attack);

    let mut parts = vec![chooser.moves(), chooser.targets(), hint(basis_of_the_odds(&outlook))];
    parts.push(manner(&outlook.fight, outlook.hero, &pending));
    let mut buttons = vec![trial_button(&outlook, &pending)];
    if let Some(news) = news.filter(|_| outlook.is_the_gms).map(Arc::new) {
        let narration = app().bind(
            |copy| copy.taken().map(|taken| taken.narration.clone()).unwrap_or_default(),
            |copy, words| copy.narrate(words),
        );
        parts.push(text_area("Narration", limits::NOTE, narration.clone()));
        let send = move |pending: Option<Pending>| send(&news, &outlook, pending.as_ref(), &narration.peek());
        let pass = send.clone();
        let aimed = pending.clone();
        let main = Button::labelled(move || format!("Send: {}", chooser.label()), move || send(Some(pending.peek())));
        let main = main.class("button primary big").enabled(move || !aimed.get().aims.is_empty());
        buttons.insert(0, main.view());
        buttons.push(button("Pass", move || pass(None)));
    }
    parts.push(block("row lead", buttons));
    card("own-moves", "Moves", parts)
}

fn knowledge(outlook: &PlayerOutlook, id: FighterId) -> Knowledge {
    match outlook.fight.scene.fighter(id) {
        _ if !outlook.has_the_sheet_of(id) => Knowledge::Name,
        Ok(fighter) if fighter.side == Side::Heroes && fighter.in_person => Knowledge::All,
        _ => Knowledge::Sheet,
    }
}

fn basis_of_the_odds(outlook: &PlayerOutlook) -> &'static str {
    let foes = outlook.fight.scene.standing(&outlook.fight.system, Side::Foes);
    match foes.into_iter().any(|foe| outlook.has_the_sheet_of(foe)) {
        true if outlook.is_the_gms => "Odds go by a foe's sheet, and count none of their wounds.",
        true => "",
        false => "You get odds against the foes whose sheets the GM shares.",
    }
}

/// What else there is to choose, such as an approach or a skill.
fn manner(fight: &Fight, hero: FighterId, pending: &Bind<Pending>) -> AnyView {
    let choices = action_choices(fight.system.about());
    if choices.is_empty() {
        return nothing();
    }
    let sheet = fight.scene.fighters[hero.0].combatant.sheet.0.clone();
    let sheet = Bind::new(move || sheet.clone(), drop);
    let action = pending.part(|pending| pending.action.clone(), |pending, action| pending.action = action).converted();
    let pending = pending.clone();
    let choices = Arc::new(choices);
    when(
        move || pending.get().does == PendingKind::Move,
        move || {
            let choices = choices.clone();
            let action = action.clone();
            let sheet = sheet.clone();
            fold("How", move || action_form(&choices, &action, &sheet))
        },
    )
}

/// A roll against a foe whose numbers are unknown would mean nothing.
fn trial_button(outlook: &Arc<PlayerOutlook>, pending: &Bind<Pending>) -> AnyView {
    let known = outlook.clone();
    let aimed = pending.clone();
    let can_be_rolled = move || {
        let targets = aimed.get().targets();
        !targets.is_empty() && targets.into_iter().all(|target| known.has_the_sheet_of(target))
    };
    let outlook = outlook.clone();
    let pending = pending.clone();

    let roll = Button::new("Roll it", move || open_trial(PlayerOutlook::clone(&outlook), pending.peek()));

    roll.enabled(can_be_rolled).view()
}

fn send(news: &News, outlook: &PlayerOutlook, pending: Option<&Pending>, narration: &str) {
    let Some(sent) = SentMove::of(news, outlook, pending, narration) else { return };
    let is_their_turn = news.has_turn(&outlook.fight.scene.fighters[outlook.hero.0].source);
    let when = if is_their_turn { "" } else { " when your turn comes" };
    let carries = format!("{}. The GM opens this link{when}, and rolls for it.", sent.words);
    let link = Link::of(&app().now(), Shared::Move(sent.into()));
    app().open_dialog("Send to the GM", move || explained_link(&carries, link.clone()));
}
