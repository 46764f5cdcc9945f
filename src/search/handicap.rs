//! Choosing among safe moves by the pressure that they put on the opponent.
//!
//! Each first move's score is lowered by a handicap, and the root compares what is left. That takes no further
//! search, and the move that is played is still the one searched most deeply.

use super::score::Window;
use super::{Score, Tuning};

/// What a first move gives away for pressing less than it might.
#[derive(Clone, Copy, Default)]
pub(super) struct Handicap {
    /// For a level score.
    own: i32,
    /// For a score below those. All moves have the same, so no risk is taken for pressure.
    greatest: i32,
    least_level: Score,
    least_winning: Score,
}

impl Handicap {
    pub fn new(shortfall: i32, tuning: &Tuning) -> Self {
        Self {
            own: shortfall.min(tuning.pressure_most),
            greatest: tuning.pressure_most,
            least_level: Score(-tuning.pressure_floor),
            least_winning: Score(tuning.pressure_ceiling),
        }
    }

    /// What the root compares. It rises with the score.
    pub fn merit(self, score: Score) -> Score {
        match score {
            _ if score >= self.least_winning || score.is_decisive() => score,
            _ if score >= self.least_level => score - self.own,
            _ => score - self.greatest,
        }
    }

    /// The scores whose merits are in `window`.
    pub fn scores_for(self, window: Window) -> Window {
        let highest_within = |merit: Score| {
            let higher = (1..=self.greatest).take_while(|&by| self.merit(merit + by) <= merit);
            merit + higher.last().unwrap_or(0)
        };
        Window { alpha: highest_within(window.alpha), beta: highest_within(window.beta - 1) + 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_in_the_shifted_window_just_if_its_merit_is_in_the_plain_one() {
        let scores = || (-40..90).chain([-7990, 7990]).map(Score);
        for handicap in [0, 3, 50].map(|shortfall| Handicap::new(shortfall, &Tuning::default())) {
            for window in scores().map(Window::above).chain([Window::FULL]) {
                let Window { alpha, beta } = handicap.scores_for(window);
                for (score, merit) in scores().map(|score| (score, handicap.merit(score))) {
                    assert_eq!((score > alpha, score >= beta), (merit > window.alpha, merit >= window.beta));
                }
            }
        }
    }

    #[test]
    fn pressure_counts_only_between_level_scores() {
        let [best, worst] = [0, 50].map(|shortfall| Handicap::new(shortfall, &Tuning::default()));
        let prefers = |pressing, other| best.merit(Score(pressing)) > worst.merit(Score(other));
        assert!(prefers(0, 9) && prefers(-10, -1));
        assert!(!prefers(0, 10) && !prefers(-11, -10) && !prefers(24, 25) && !prefers(7990, 7991));
    }
}
