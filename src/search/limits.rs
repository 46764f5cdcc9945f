//! What ends a search.

use std::time::Duration;

/// The deepest iteration.
pub const MAX_DEPTH: u32 = 100;

/// The mover's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time that this move must not exceed.
    pub left: Duration,
    /// The time added for each later move.
    pub increment: Duration,
    /// The moves, counting this one, until the clock is refilled.
    pub moves_to_go: Option<u32>,
}

/// Why a search is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// To learn about the position: the whole limit is used, and wins are shown to the end.
    #[default]
    Analyse,
    /// To choose a move: no time is spent where the choice is clear.
    Play,
    /// To score one of many positions: nothing is proved or hunted for, and no opponent is pressed.
    Score,
}

/// The limits of a search. It ends at the first that it reaches; with none, it runs until stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The depth in plies.
    pub depth: Option<u32>,
    /// The number of nodes.
    pub nodes: Option<u64>,
    /// The number of nodes after which no new iteration starts.
    pub soft_nodes: Option<u64>,
    /// The time for this move.
    pub move_time: Option<Duration>,
    /// The clock, from which the search takes what it sees fit.
    pub clock: Option<Clock>,
    /// Why the search is made.
    pub purpose: Purpose,
}

impl Limits {
    /// An analysis to a fixed depth.
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// An analysis of a fixed number of nodes.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// An analysis for a fixed time.
    pub fn time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    /// The same limits, for choosing a move in a game.
    #[must_use]
    pub fn to_play(self) -> Self {
        Self { purpose: Purpose::Play, ..self }
    }

    /// The same limits, for the score and the best move alone.
    #[must_use]
    pub fn to_score(self) -> Self {
        Self { purpose: Purpose::Score, ..self }
    }

    /// Whether time is limited.
    pub fn is_timed(&self) -> bool {
        self.move_time.is_some() || self.clock.is_some()
    }

    /// How many of `jobs` to run at once on `threads`, and on how many threads each. Threads that share
    /// a search would make one by depth or nodes differ on each run, so only timed ones get several.
    pub fn share_threads(&self, threads: usize, jobs: usize) -> (usize, usize) {
        let at_once = jobs.min(threads).max(1);
        (at_once, if self.is_timed() { (threads / at_once).max(1) } else { 1 })
    }

    /// Whether depth or nodes are limited.
    pub fn is_counted(&self) -> bool {
        self.depth.is_some() || self.nodes.or(self.soft_nodes).is_some()
    }
}
