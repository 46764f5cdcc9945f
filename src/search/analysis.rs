use std::time::Duration;

use super::Score;
use crate::eval::Chances;
use crate::rules::Move;

/// A result that is certain, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Proved {
    /// It can force a win.
    Win,
    /// Neither side can.
    Draw,
    /// The other side can.
    Loss,
}

impl std::ops::Neg for Proved {
    type Output = Self;
    fn neg(self) -> Self {
        [Self::Loss, Self::Draw, Self::Win][self as usize]
    }
}

impl std::fmt::Display for Proved {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(["win", "draw", "loss"][*self as usize])
    }
}

/// A move with its score and the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The score, for the side that plays the first move.
    pub score: Score,
    /// The moves. There is at least one, and a search shows a win or a loss in `n` plies with `n`.
    pub pv: Vec<Move>,
    /// Whether the endgame tables or a draw rule prove that the first move draws.
    pub is_known_draw: bool,
}

impl Line {
    /// A line whose score claims a length only if `pv` shows it.
    pub fn new(score: Score, pv: Vec<Move>) -> Self {
        let is_cut_short = score.plies_to_end().is_some_and(|plies| plies != pv.len());
        Self { score: if is_cut_short { score.without_end() } else { score }, pv, is_known_draw: false }
    }

    /// The result of the first move, if it is more than an estimate.
    pub fn proved(&self) -> Option<Proved> {
        self.score.proved().or(self.is_known_draw.then_some(Proved::Draw))
    }

    /// The chances of each result.
    pub fn chances(&self) -> Chances {
        if self.is_known_draw { Chances { win: 0.0, draw: 1.0, loss: 0.0 } } else { self.score.chances() }
    }
}

/// What a search has found so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Analysis {
    /// The depth in plies of the last finished iteration.
    pub depth: u32,
    /// The mean distance in plies from the root to the positions that one thread visited.
    pub mean_depth: f64,
    /// The positions visited by all threads.
    pub nodes: u64,
    /// The time spent.
    pub elapsed: Duration,
    /// The best lines, best first. There is none if the side to move has lost.
    pub lines: Vec<Line>,
    /// Whether the endgame tables or a draw rule prove the position drawn.
    pub is_known_draw: bool,
    /// Whether some legal moves were left out, so that the position may be worth more than the lines.
    pub is_partial: bool,
}

impl Analysis {
    /// The move to play, unless the side to move has none.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first().map(|line| line.pv[0])
    }

    /// The score of the position, or of the best move that was searched if the analysis is partial.
    pub fn score(&self) -> Score {
        self.lines.first().map_or(-Score::win_in(0), |line| line.score)
    }

    /// The result of the position, if it is more than an estimate. That some moves lose or draw proves
    /// nothing of the position; [`Line::proved`] tells of those.
    pub fn proved(&self) -> Option<Proved> {
        let by_score = self.score().proved().filter(|&result| result == Proved::Win || !self.is_partial);
        by_score.or(self.is_known_draw.then_some(Proved::Draw))
    }

    /// Puts `line` first if it is a proved win and better than the best. A proof holds at any depth.
    pub(super) fn adopt_win(&mut self, line: &Line) {
        if line.proved() == Some(Proved::Win) && line.score > self.score() {
            let replaced = self.lines.iter().position(|old| old.pv[0] == line.pv[0]).unwrap_or(self.lines.len() - 1);
            self.lines[replaced] = line.clone();
            self.lines[..=replaced].rotate_right(1);
        }
    }

    /// The speed of the search.
    pub fn nodes_per_second(&self) -> f64 {
        self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)
    }
}
