use std::time::Duration;

use super::{Skill, Tuning};
use crate::rules::DrawRules;

/// The most best lines; more than any known position has moves.
pub const MAX_LINES: usize = 128;

/// How a [`Searcher`](super::Searcher) searches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The number of best lines to find.
    pub lines: usize,
    /// The draw rules.
    pub draw_rules: DrawRules,
    /// The playing level. Analysis is always at full strength.
    pub skill: Skill,
    /// Whether play at full strength chooses, among safe moves, the one after which an opponent is most
    /// likely to go wrong. Analysis never does.
    pub presses: bool,
    /// Varies the errors of the lower levels.
    pub seed: u64,
    /// The time kept back for the host's delays.
    pub move_overhead: Duration,
    /// The search's adjustable numbers.
    pub tuning: Tuning,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            lines: 1,
            draw_rules: DrawRules::Official,
            skill: Skill::FULL,
            presses: true,
            seed: 0,
            move_overhead: Duration::from_millis(50),
            tuning: Tuning::default(),
        }
    }
}
