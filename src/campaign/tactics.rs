//! Giving the sheets the best play that the lab found.

use super::Campaign;
use crate::analysis::{Scenario, Tactics};
use crate::dice::Random;
use crate::fight::Side;
use crate::rules::sheet::{NAME, PLAYER};
use crate::schema::{Sheet, SheetId};

impl Campaign {
    /// Has one side, or both, play in the lab as their `tactics` do. `usual` is the lab's fight that those were found for.
    ///
    /// A sheet that fights on both sides cannot hold two ways to play, so the side that it does not belong to gets a copy.
    pub(crate) fn adopt_tactics(
        &mut self,
        usual: &Scenario,
        tactics: &[&Tactics],
        random: &mut Random,
    ) -> Result<(), String> {
        let mut lineup = self.lab_lineup();
        let mut taught: Vec<(&SheetId, Side, Sheet)> = Vec::new();
        for (place, squad) in usual.squads.iter().enumerate() {
            let Some(mut sheet) = self.sheets.get(&squad.pick.source).cloned() else { continue };
            tactics.iter().for_each(|tactics| tactics.teach(self.about(), place, &mut sheet));
            taught.push((&squad.pick.source, squad.pick.side, sheet));
        }
        for (id, side, sheet) in &taught {
            let has_a_twin = taught.iter().any(|(other, _, theirs)| other == id && theirs != sheet);
            if has_a_twin && Side::of(sheet) != *side {
                let copy = self.duplicate_sheet(id, random)?;
                let name = self.sheets[&copy].name().to_owned();
                self.put_sheet(&copy, sheet.clone().with(&NAME.key, name).with(&PLAYER.key, ()));
                let picks = lineup.picks.iter_mut().filter(|pick| pick.source == **id && pick.side == *side);
                picks.for_each(|pick| pick.source.clone_from(&copy));
            } else if self.sheets[*id] != *sheet {
                self.put_sheet(id, sheet.clone());
            }
        }
        for tactics in tactics {
            lineup.targeting[tactics.side] = tactics.scenario.targeting[tactics.side];
        }
        if lineup != self.lab_lineup() {
            self.set_lab_lineup(lineup);
        }
        Ok(())
    }
}
