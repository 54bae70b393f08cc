use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::rules::sheet::PLAYER;
use crate::schema::Sheet;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Side {
    #[default]
    Heroes,
    Foes,
}

impl Side {
    pub(crate) const BOTH: [Side; 2] = [Side::Heroes, Side::Foes];

    pub(crate) fn of(sheet: &Sheet) -> Side {
        if PLAYER.is_on(sheet) { Side::Heroes } else { Side::Foes }
    }

    #[inline]
    pub(crate) fn other(self) -> Side {
        if self == Side::Heroes { Side::Foes } else { Side::Heroes }
    }

    pub(crate) fn name(self) -> &'static str {
        if self == Side::Heroes { "heroes" } else { "foes" }
    }

    pub(crate) fn title(self) -> &'static str {
        if self == Side::Heroes { "Heroes" } else { "Foes" }
    }
}

/// One `T` for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BySide<T> {
    pub heroes: T,
    pub foes: T,
}

impl<T: Clone> BySide<T> {
    pub(crate) fn both(value: T) -> Self {
        BySide { heroes: value.clone(), foes: value }
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        if side == Side::Heroes { &self.heroes } else { &self.foes }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        if side == Side::Heroes { &mut self.heroes } else { &mut self.foes }
    }
}
