//! How much of the clock a move gets.

use std::time::Duration;

use super::{Clock, Limits, Tuning};

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Budget {
    /// What a move of ordinary difficulty should take. A fixed time a move has none.
    pub target: Option<Duration>,
    /// The search is cut off here.
    pub most: Duration,
}

impl Budget {
    pub fn new(limits: &Limits, overhead: Duration, tuning: &Tuning) -> Option<Self> {
        // No flag falls on a fixed time, so the whole overhead would waste a short one.
        let fixed = limits.move_time.map(|time| time - overhead.min(time / 20));
        match limits.clock.map(|clock| Self::from_clock(clock, overhead, tuning)) {
            Some(budget) => Some(Self { most: budget.most.min(fixed.unwrap_or(Duration::MAX)), ..budget }),
            None => fixed.map(|most| Self { target: None, most }),
        }
    }

    fn from_clock(clock: Clock, overhead: Duration, tuning: &Tuning) -> Self {
        let usable = clock.left.saturating_sub(overhead);
        let horizon = tuning.clock_moves as u32;
        let moves = clock.moves_to_go.filter(|&moves| moves > 0).map_or(horizon, |moves| moves.min(horizon));
        let target = (usable / moves).saturating_add(clock.increment / moves * (moves - 1));
        let ceiling = if moves == 1 { usable / 10 * 9 } else { usable / 2 };
        let most = (target / 100).saturating_mul(tuning.clock_most as u32).min(ceiling);
        Self { target: Some(target.min(most)), most }
    }

    /// Whether to start no further iteration. `effort` is the best move's share of the nodes, which
    /// is high where the choice is clear, and `drop` is how far the score has just fallen.
    pub fn is_spent(&self, elapsed: Duration, effort: f64, drop: i32, tuning: &Tuning) -> bool {
        let share = f64::from(tuning.clock_clear) * effort + f64::from(tuning.clock_unclear) * (1.0 - effort);
        let scale = share / 100.0 * (1.0 + f64::from(drop.clamp(0, 20) * tuning.clock_drop) / 100.0);
        self.target.is_some_and(|target| elapsed.as_secs_f64() >= target.as_secs_f64() * scale)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_always_leaves_the_overhead_on_the_clock() {
        let overhead = Duration::from_millis(30);
        for left in [0, 1, 29, 31, 100, 1000, 60_000, u64::MAX].map(Duration::from_millis) {
            for increment in [0, 10, 5000, u64::MAX].map(Duration::from_millis) {
                for moves_to_go in [None, Some(0), Some(1), Some(2), Some(40)] {
                    let limits = Limits { clock: Some(Clock { left, increment, moves_to_go }), ..Limits::default() };
                    let budget = Budget::new(&limits, overhead, &Tuning::default()).unwrap();
                    assert!(budget.most <= left.saturating_sub(overhead), "{limits:?}");
                    assert!(budget.target.unwrap() <= budget.most);
                    assert_eq!(budget.most.is_zero(), left <= overhead);
                }
            }
        }
    }
}
