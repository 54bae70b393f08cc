//! When a batch of runs stops short.

use web_time::{Duration, Instant};

/// Reading the clock takes a tenth as long as a quick fight, so it is read only this often at most.
const RUNS_BETWEEN_READINGS: u32 = 16;

/// The work and the time that some runs may take. A run's dice hang on its number alone, so where a batch stops changes no
/// result.
pub(in crate::analysis) struct RunBudget {
    labour_left: u64,
    deadline: Option<Instant>,
    runs: u32,
    next_reading: u32,
}

impl RunBudget {
    pub(in crate::analysis) fn of(labour: u64) -> Self {
        RunBudget { labour_left: labour, deadline: None, runs: 0, next_reading: RUNS_BETWEEN_READINGS }
    }

    /// The time counts from now.
    pub(in crate::analysis) fn within(self, most_ms: Option<u64>) -> Self {
        RunBudget { deadline: most_ms.map(|most| Instant::now() + Duration::from_millis(most)), ..self }
    }

    /// Counts a run that took this much labour, and says whether there is room for another.
    #[inline]
    pub(super) fn spend(&mut self, labour: u64) -> bool {
        self.labour_left = self.labour_left.saturating_sub(labour);
        self.runs += 1;
        self.labour_left > 0 && (self.runs < self.next_reading || self.has_time_left())
    }

    #[inline(never)]
    fn has_time_left(&mut self) -> bool {
        self.next_reading = self.runs + RUNS_BETWEEN_READINGS.max(self.runs / 8);
        self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }
}
