//! How far long work has got, and how long it has to go.

/// Before this, starting the workers is most of the time that has passed, and says little about the rest.
const SETTLING_MS: u64 = 1_000;

/// Work is counted in whatever unit suits it, which is usually fights.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct WorkProgress {
    done: u64,
    left: u64,
    /// From 0 to 1. It never goes back, though a search may find that it has more to do.
    share: f64,
    elapsed_ms: u64,
}

impl WorkProgress {
    /// About this much is still to do.
    pub(crate) fn expect(&mut self, left: u64) {
        self.left = left;
    }

    pub(crate) fn expect_at_least(&mut self, left: u64) {
        self.left = self.left.max(left);
    }

    /// This much more is done, so long after the work began.
    pub(crate) fn count(&mut self, done: u64, elapsed_ms: u64) {
        let counted = done.min(self.left);
        self.share += (1.0 - self.share) * counted as f64 / self.left.max(1) as f64;
        self.left -= counted;
        self.done += done;
        self.elapsed_ms = elapsed_ms;
    }

    pub(crate) fn share(&self) -> f64 {
        self.share
    }

    /// "About 20 seconds left", once there is a pace to go by.
    pub(crate) fn time_left(&self) -> Option<String> {
        if self.elapsed_ms < SETTLING_MS || self.done == 0 {
            return None;
        }
        let seconds = (self.elapsed_ms as f64 / 1_000.0 * self.left as f64 / self.done as f64) as u64;
        Some(match seconds {
            0..5 => "A few seconds left".to_owned(),
            5..90 => format!("About {} seconds left", (seconds + 2) / 5 * 5),
            90..5_400 => format!("About {} minutes left", (seconds + 30) / 60),
            _ => format!("About {} hours left", (seconds + 1_800) / 3_600),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(done: u64, of: u64, elapsed_ms: u64) -> WorkProgress {
        let mut progress = WorkProgress::default();
        progress.expect(of);
        progress.count(done, elapsed_ms);
        progress
    }

    #[test]
    fn the_time_left_goes_by_the_pace_so_far() {
        let left = |done, elapsed_ms| after(done, 20_000, elapsed_ms).time_left();
        assert_eq!([left(5_000, 300), left(0, 3_000)], [None, None]);
        assert_eq!(
            [left(10_000, 2_000), left(2_000, 2_000), left(39, 4_700), left(2, 1_000)].map(Option::unwrap),
            ["A few seconds left", "About 20 seconds left", "About 40 minutes left", "About 3 hours left"]
        );
    }

    #[test]
    fn the_bar_never_goes_back_when_a_search_finds_more_to_do() {
        let mut progress = after(50, 100, 10);
        progress.expect(1_000);
        assert_eq!(progress.share(), 0.5);
        progress.count(500, 20);
        assert_eq!(progress.share(), 0.75);
        progress.count(900, 30);
        assert_eq!(progress.share(), 1.0);
    }
}
