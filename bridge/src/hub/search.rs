//! What a search is asked to do, and what it reports.

use std::fmt;

use super::message::Message;
use crate::board::Move;

/// When a search ends. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Nodes(u64),
    MoveTime(f64),
    /// The increment comes after the move, as on the hosts' clocks.
    Clock {
        remaining: f64,
        increment: f64,
    },
    Infinite,
}

impl Limit {
    /// What is left of the limit once `seconds` have gone, say in starting the engine.
    pub fn less(self, seconds: f64) -> Self {
        match self {
            Self::MoveTime(time) => Self::MoveTime((time - seconds).max(0.0)),
            Self::Clock { remaining, increment } => Self::Clock { remaining: remaining - seconds, increment },
            Self::Nodes(_) | Self::Infinite => self,
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nodes(nodes) => write!(f, "nodes={nodes}"),
            Self::MoveTime(time) => write!(f, "move-time={time:.3}"),
            // Hub adds the increment before the move.
            Self::Clock { remaining, increment } => write!(f, "time={:.3} inc={increment:.3}", remaining - increment),
            Self::Infinite => f.write_str("infinite"),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Search {
    pub limit: Limit,
    /// Whether to score every move, not just the best.
    pub all_moves: bool,
}

impl Search {
    pub fn best_move(limit: Limit) -> Self {
        Self { limit, all_moves: false }
    }

    /// In analysis the engine leaves its book aside, and thinks about forced moves too.
    pub(super) fn is_analysis(self) -> bool {
        self.all_moves || self.limit == Limit::Infinite
    }
}

/// A score for the side to move. The sign of a proved result says who wins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    /// In hundredths of a man.
    Estimate(i32),
    /// Proved by the endgame tables. A smaller distance is better for the winner, but is no count of plies.
    Table {
        sign: i32,
        distance: i32,
    },
    Forced {
        sign: i32,
        plies: i32,
    },
}

impl Score {
    fn from_men(men: f64) -> Self {
        let hundredths = (men.clamp(-100.0, 100.0) * 100.0).round() as i32;
        let sign = hundredths.signum();
        match hundredths.abs() {
            size @ 8001.. => Self::Forced { sign, plies: 10_000 - size },
            size @ 7000.. => Self::Table { sign, distance: 8000 - size },
            _ => Self::Estimate(hundredths),
        }
    }
}

/// A line of play that the engine has scored.
pub struct Line {
    pub score: Score,
    pub depth: i32,
    pub seconds: f64,
    /// In thousands of nodes a second.
    pub speed: i32,
    pub moves: Vec<Move>,
}

impl Line {
    pub(super) fn read(info: &Message) -> Option<Self> {
        Some(Self {
            score: Score::from_men(info.number("score")?),
            depth: info.number("depth").unwrap_or(0),
            seconds: info.number("time").unwrap_or(0.0),
            speed: (info.number("nps").unwrap_or(0.0) * 1000.0) as i32,
            moves: info.list("pv", Move::from_hub).ok().filter(|moves| !moves.is_empty())?,
        })
    }
}

pub struct Outcome {
    pub best: Move,
    /// The reply that the engine expects.
    pub reply: Option<Move>,
    /// The last report, best line first.
    pub lines: Vec<Line>,
}

/// The host's side of a running search.
pub trait Watcher {
    fn wants_stop(&self) -> bool {
        false
    }

    /// Takes the latest lines, of which there is at least one, best first.
    fn report(&self, _lines: &[Line]) {}
}

/// Nobody is watching.
impl Watcher for () {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_sorted_into_kinds() {
        assert_eq!(Score::from_men(-0.29), Score::Estimate(-29));
        assert_eq!(Score::from_men(99.93), Score::Forced { sign: 1, plies: 7 });
        assert_eq!(Score::from_men(-79.5), Score::Table { sign: -1, distance: 50 });
    }

    #[test]
    fn the_engine_never_counts_on_an_increment_that_is_yet_to_come() {
        assert_eq!(Limit::Clock { remaining: 1.0, increment: 5.0 }.less(0.25).to_string(), "time=-4.250 inc=5.000");
    }
}
