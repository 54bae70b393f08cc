use serde::{Deserialize, Serialize};

/// A field or an option that has been given another key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rename {
    pub from: String,
    pub to: String,
    /// The keys that led to it before the rename, such as `sheet/weapons`.
    pub within: String,
}

impl Rename {
    pub(crate) fn new(within: &str, from: &str, to: &str) -> Self {
        Rename { from: from.to_owned(), to: to.to_owned(), within: within.to_owned() }
    }

    /// A rename in words, given its labels.
    pub(crate) fn told(from: &str, to: &str) -> String {
        format!("{from} is renamed {to}, and keeps its values")
    }

    pub(crate) fn is_of_the_same(&self, other: &Rename) -> bool {
        self.within == other.within && self.from == other.from
    }

    /// The key that the thing at this path had before renames that were made one after another.
    /// It had none if it has only come since, under a name that one of them freed.
    pub(super) fn first_key<'a>(made: &'a [Rename], path: &'a str) -> Option<&'a str> {
        let mut steps: Vec<&str> = path.split('/').collect();
        for rename in made.iter().rev() {
            let within: Vec<&str> = rename.within.split('/').collect();
            let is_within = steps.starts_with(&within);
            match steps.get_mut(within.len()).filter(|_| is_within) {
                Some(step) if *step == rename.to => *step = &rename.from,
                Some(step) if *step == rename.from => return None,
                _ => {}
            }
        }
        steps.pop()
    }

    /// Renames that hold all at once, as ones to make one after another. A swap needs a third name for a moment.
    pub(crate) fn in_turn(renames: &[Rename]) -> Vec<Rename> {
        let depth = |rename: &Rename| rename.within.split('/').count();
        let mut made = Vec::new();
        for level in (1..=renames.iter().map(depth).max().unwrap_or(0)).rev() {
            let at_level = || renames.iter().filter(|rename| depth(rename) == level);
            made.extend(at_level().map(|rename| Rename { to: format!("{}#", rename.to), ..rename.clone() }));
            made.extend(at_level().map(|rename| Rename { from: format!("{}#", rename.to), ..rename.clone() }));
        }
        made
    }
}
