//! The rulings that hold in every system, and the test that keeps docs/rules.md equal to the Rules page.

use std::sync::LazyLock;

use super::Lore::Ruling;
use super::{About, Topic};

static COMMON: LazyLock<Topic> = LazyLock::new(|| {
    Topic {
    title: "In every system".into(),
    lore: vec![
        Ruling(
            "Arithmetic is in whole numbers. Damage never heals, and HP stops at 0, where a fighter is down.".into(),
        ),
        Ruling(
            "In a round all standing fighters of one side act, then all of the other, unless the fight goes by a \
             rulebook's initiative. The GM can reorder anyone, and overrule any result."
                .into(),
        ),
        Ruling(
            "A modifier, or a condition's change to a stat, may be negative. It never moves a pool's maximum, and never \
             takes Luck or Golden Rule's Attack below 0."
                .into(),
        ),
        Ruling(
            "An attack with several targets is paid for once and resolved against each in turn, with fresh dice and \
             skill checks."
                .into(),
        ),
        Ruling(
            "Type and skill names match whatever their letter case. Characters never convert between systems.".into(),
        ),
    ],
}
});

impl About {
    pub(crate) fn topics(&self) -> impl Iterator<Item = &Topic> {
        self.lore.iter().chain([&*COMMON])
    }
}

#[cfg(test)]
mod tests {
    use super::COMMON;
    use crate::rules::{Lore, SystemId, Topic};

    fn markdown(topic: &Topic, heading: &str) -> String {
        let paragraphs = topic.lore.iter().map(|lore| match lore {
            Lore::Rule(text) => format!("\n{text}\n"),
            Lore::Ruling(text) => format!("\n**Ruling.** {text}\n"),
            Lore::Line { statement, note, .. } => format!("\n`{statement}` {note}\n"),
            Lore::Step(_) | Lore::Table(_) => String::new(),
            Lore::Switch(field) => {
                let values =
                    field.choices().iter().map(|choice| format!("- `{}`: {}\n", choice.key, choice.explanation));
                let intro = format!("**Rule option `{}`** ({}). {}", field.key, field.label, field.hint);
                format!("\n{}\n{}", intro.trim_end(), values.collect::<String>())
            }
        });
        format!("\n{heading} {}\n{}", topic.title, paragraphs.collect::<String>())
    }

    #[test]
    fn the_rules_doc_says_what_the_rules_page_says() {
        let mut doc = "# Rules and rulings\n\n\
             Plain statements are each author's rules, in our words. A **ruling** is our reading where the text is silent \
             or unclear. A **rule option** is the table's choice: its default is its first value, or off.\n\n\
             This page is written from the source of the app's Rules page by `UPDATE_DOCS=1 cargo test rules_doc`.\n"
            .to_owned();
        doc += &markdown(&COMMON, "##");
        for about in SystemId::ALL.map(SystemId::about) {
            doc += &format!("\n## {} (`{}`)\n\n{}\n", about.name, about.key, about.credit);
            doc.extend(about.lore.iter().map(|topic| markdown(topic, "###")));
        }
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md");
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, &doc).unwrap();
        }
        assert!(std::fs::read_to_string(path).unwrap() == doc, "docs/rules.md is stale: run with UPDATE_DOCS=1");
    }

    #[test]
    fn every_switch_is_explained_on_the_rules_page() {
        for about in SystemId::ALL.map(SystemId::about) {
            for switch in &about.switches {
                let mut lore = about.topics().flat_map(|topic| &topic.lore);
                assert!(lore.any(|lore| matches!(lore, Lore::Switch(field) if field == switch)), "{}", switch.key);
            }
        }
    }
}
