use std::time::Duration;

use super::Score;
use crate::rules::Move;

/// A move with its score and the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The score, for the side that plays the first move.
    pub score: Score,
    /// The moves. There is at least one.
    pub pv: Vec<Move>,
}

/// What a search has found so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// The depth in plies of the last finished iteration.
    pub depth: u32,
    /// The positions visited by all threads.
    pub nodes: u64,
    /// The time spent.
    pub elapsed: Duration,
    /// The best lines, best first. There is none if the side to move has lost.
    pub lines: Vec<Line>,
    /// Whether the endgame tables or a draw rule prove the position drawn.
    pub is_known_draw: bool,
}

impl Analysis {
    /// The move to play, unless the side to move has none.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first().map(|line| line.pv[0])
    }

    /// The score of the position.
    pub fn score(&self) -> Score {
        self.lines.first().map_or(-Score::win_in(0), |line| line.score)
    }

    /// The speed of the search.
    pub fn nodes_per_second(&self) -> f64 {
        self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)
    }
}
