//! The lab's tabs, grouped under the questions that people come with.

use super::{compare, fair, forecast, matchups, moves, series, sweep, tactics};
use crate::analysis::Scenario;
use crate::ui::prelude::*;

const WHO_WINS: &str = "Who wins";
const FAIR: &str = "Make it fair";
const WHAT_IF: &str = "What if";
const PLAY: &str = "How to play it";

/// What a tab asks about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TabTopic {
    /// It needs someone standing on each of the lab's sides.
    TheFight,
    Sheets,
    PreparedFights,
}

pub(super) struct LabTab {
    /// Its routes. The first is the one that the app writes.
    pub keys: &'static [&'static str],
    question: &'static str,
    pub title: &'static str,
    pub purpose: &'static str,
    pub topic: TabTopic,
    pub view: fn(Memo<Scenario>) -> AnyView,
}

/// A question's tabs are together, and it opens on its first.
pub(super) static TABS: &[LabTab] = &[
    LabTab {
        keys: &["forecast"],
        question: WHO_WINS,
        title: "Forecast",
        purpose: "Who wins this fight, how soon, and who falls.",
        topic: TabTopic::TheFight,
        view: forecast::forecast,
    },
    LabTab {
        keys: &["matchups"],
        question: WHO_WINS,
        title: "Matchups",
        purpose: "Each hero against each foe, one on one.",
        topic: TabTopic::Sheets,
        view: matchups::matchups,
    },
    LabTab {
        keys: &["series"],
        question: WHO_WINS,
        title: "Fights in a row",
        purpose: "Whether the party gets through your prepared fights, with wounds carried.",
        topic: TabTopic::PreparedFights,
        view: series::series,
    },
    LabTab {
        keys: &["fair"],
        question: FAIR,
        title: FAIR,
        purpose: "Finds the change to the foes, or to one of them, that gives the heroes the chance you choose.",
        topic: TabTopic::TheFight,
        view: fair::fair,
    },
    LabTab {
        keys: &["sweep"],
        question: WHAT_IF,
        title: "Sweep",
        purpose: "How much a number matters: the same fight, with that number lower and higher.",
        topic: TabTopic::TheFight,
        view: sweep::sweep,
    },
    LabTab {
        keys: &["rules", "compare"],
        question: WHAT_IF,
        title: "Compare rules",
        purpose: "The same fight under other rules. Nothing here changes yours.",
        topic: TabTopic::TheFight,
        view: compare::compare,
    },
    LabTab {
        keys: &["tactics"],
        question: PLAY,
        title: "Tactics",
        purpose: "Each side's best play, and what it is worth.",
        topic: TabTopic::TheFight,
        view: tactics::tactics,
    },
    LabTab {
        keys: &["moves"],
        question: PLAY,
        title: "Moves",
        purpose: "What each move does for its cost, and which are too strong or never worth making.",
        topic: TabTopic::TheFight,
        view: moves::moves,
    },
];

/// A row of the questions, and below it the tabs of the one that is open, if it has several. `open` is a place in `TABS`.
pub(super) fn navigation(open: Memo<usize>) -> AnyView {
    let question = memo(move || TABS[open.get()].question);
    let firsts = TABS.chunk_by(|one, next| one.question == next.question).map(|tabs| &tabs[0]);
    let to_question = |tab: &'static LabTab| link_to(tab, tab.question, memo(move || question.get() == tab.question));
    let tabs = live(move || {
        let tabs = TABS.iter().enumerate().filter(|(_, tab)| tab.question == question.get());
        let links: Vec<_> =
            tabs.map(|(place, tab)| link_to(tab, tab.title, memo(move || open.get() == place))).collect();
        if links.len() > 1 { links_in_a_row("views", question.get(), links) } else { nothing() }
    });
    block(
        "stack tight",
        vec![links_in_a_row("subtabs questions", "Questions", firsts.map(to_question).collect()), tabs],
    )
}

fn link_to(tab: &LabTab, label: &'static str, is_current: Memo<bool>) -> AnyView {
    let current = following(move || is_current.get().then_some("page"));
    view! { <a href=Route::Lab(tab.keys[0].to_owned()).hash() aria-current=current>{label}</a> }.into_any()
}

fn links_in_a_row(class: &'static str, name: &'static str, links: Vec<AnyView>) -> AnyView {
    view! { <nav class=class aria-label=name>{links}</nav> }.into_any()
}
