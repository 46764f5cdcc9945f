//! How long a search of a review is: the more hangs on its score, and the nearer that is to the
//! border between held and lost, the longer.

use super::judgement::Choice;
use crate::rules::Board;
use crate::search::{Limits, Line, MAX_DEPTH, Score};

/// How much longer each step makes a search, in time or nodes and in plies.
const STEP_FACTOR: u32 = 3;
const STEP_PLIES: u32 = 3;
/// A time limit is to say how long the review takes, so most of it is kept for the longer searches.
const FIRST_TIME_DIVISOR: u32 = 4;
/// What a score counts for less once the search has gone back on it.
const HOPE_MARGIN: i32 = 6;

/// The steps by which a search is longer than the first one of each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Effort(u32);

impl Effort {
    pub const FIRST: Self = Self(0);
    /// For a detail of a remark.
    pub const DETAIL: Self = Self(1);
    /// For a mark, or to keep up a proof.
    pub const MARK: Self = Self(2);
    /// For a move that changes the result.
    pub const TURN: Self = Self(3);

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub fn lengthen(self, limits: Limits) -> Limits {
        let factor = STEP_FACTOR.pow(self.0);
        Limits {
            depth: limits.depth.map(|depth| depth.saturating_add(STEP_PLIES * self.0).min(MAX_DEPTH)),
            nodes: limits.nodes.map(|nodes| nodes.saturating_mul(factor.into())),
            move_time: limits.move_time.map(|time| time.saturating_mul(factor) / FIRST_TIME_DIVISOR),
            ..limits
        }
    }

    /// What the search of the moves that were not played needs, where `rival` is their best so far, and
    /// `hope` the best score that they had at any depth of the first search.
    pub fn for_rival(rival: &Line, hope: Score, choice: &Choice, board: &Board) -> Self {
        let for_result = match choice.played.score.chances() {
            played if played.is_won() => Self::FIRST,
            played if played.is_lost() => Self::to_find_a_defence(rival.score),
            // A lead that came and went in the first search often comes back in a longer one.
            _ => Self::to_find_a_win(rival.score).max(Self::to_find_a_win(hope - HOPE_MARGIN).min(Self::MARK)),
        };
        for_result.max(if choice.verdict(board).is_some() { Self::MARK } else { Self::FIRST })
    }

    /// What the last position needs, where `best` has been found. Every score before it may hang on it.
    pub fn for_the_end(best: &Line) -> Self {
        let deficit = best.score.min(-best.score);
        let doubt =
            if deficit.chances().is_lost() { Self::to_find_a_defence(deficit) } else { Self::to_find_a_win(-deficit) };
        doubt.max(Self::MARK)
    }

    /// A game is taken as lost from about -55.
    fn to_find_a_defence(score: Score) -> Self {
        Self(match score.0 {
            ..-250 => 0,
            -250..-150 => 1,
            -150..-100 => 2,
            -100..-75 => 3,
            -75..-65 => 4,
            -65..-18 => 5,
            -18..-10 => 4,
            -10.. => 3,
        })
    }

    /// A deep win first shows as a small lead that grows.
    fn to_find_a_win(score: Score) -> Self {
        Self(match score.0 {
            ..9 => 0,
            9..15 => 1,
            15..21 => 2,
            21..35 => 3,
            35..90 => 4,
            90.. => 3,
        })
    }
}
