//! Probes of the endgame tables within the tree.

use std::time::Duration;

use web_time::Instant;

use super::Score;
use super::table::Bound;
use super::worker::{Node, Worker};
use crate::rules::Counters;
use crate::tablebase::Wdl;

/// The results of up to this many pieces are so small that they are soon all in memory.
const SMALL_TABLE_PIECES: u32 = 6;
/// A probe that takes longer has had to wait for its file.
const SLOW_PROBE: Duration = Duration::from_micros(20);
/// A search with a time limit waits for large tables for one part in this many of its time.
const WAITING_SHARE: u32 = 16;

/// The time that a thread has lost to reading large tables.
pub(super) struct DiskWait {
    started: Instant,
    waited: Duration,
}

impl DiskWait {
    pub fn new() -> Self {
        Self { started: Instant::now(), waited: Duration::ZERO }
    }

    /// Runs `probe`, unless earlier ones have used up their share of the time by `clock`.
    fn allow<T>(&mut self, clock: impl Fn() -> Instant, probe: impl FnOnce() -> Option<T>) -> Option<T> {
        let asked = clock();
        if self.waited * WAITING_SHARE > asked - self.started {
            return None;
        }
        let found = probe();
        self.waited += Some(clock() - asked).filter(|&time| time > SLOW_PROBE).unwrap_or_default();
        found
    }
}

impl Worker<'_> {
    /// What the tables prove about `node`, which has `depth` left to search. Large tables are not
    /// worth a look at a leaf, since it may cost as much as a thousand nodes.
    #[inline(always)]
    pub fn probe_tables(&mut self, node: &Node, depth: i32) -> Option<(Score, Bound)> {
        let most = if depth > 0 { self.table_pieces } else { self.table_pieces.min(SMALL_TABLE_PIECES) };
        if node.position.occupied().count() > most { None } else { self.probe_ending(node) }
    }

    #[inline(never)]
    fn probe_ending(&mut self, node: &Node) -> Option<(Score, Bound)> {
        let tablebase = self.shared.tablebase?;
        let probe = || tablebase.probe(&node.position);
        // A search without a time limit does not look at the clock, so that it comes out the same each time.
        let is_rationed = self.shared.budget.is_some() && node.position.occupied().count() > SMALL_TABLE_PIECES;
        let wdl = if is_rationed { self.disk_wait.allow(Instant::now, probe) } else { probe() }?;
        // Running counters can spoil a stored win, but they never turn a draw into anything else.
        let is_fresh = node.counters == Counters::default();
        match if self.has_move_limits() { wdl } else { wdl.without_limits() } {
            Wdl::Win => is_fresh.then_some((Score::table_win_in(node.ply), Bound::Lower)),
            Wdl::Loss => is_fresh.then_some((-Score::table_win_in(node.ply), Bound::Upper)),
            _ => Some((Score::DRAW, Bound::Exact)),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// The probes that 100 ms allow, if one is wanted every 10 microseconds and each takes `cost`.
    fn probes_allowed(cost: Duration) -> u32 {
        let mut wait = DiskWait::new();
        let (now, end, mut probes) = (Cell::new(wait.started), wait.started + Duration::from_millis(100), 0);
        while now.get() < end {
            now.set(now.get() + Duration::from_micros(10));
            probes += wait.allow(|| now.get(), || Some(now.replace(now.get() + cost))).map_or(0, |_| 1);
        }
        probes
    }

    #[test]
    fn only_probes_that_wait_are_rationed() {
        assert_eq!(probes_allowed(Duration::from_micros(10)), 5000);
        assert_eq!(probes_allowed(Duration::from_millis(1)), 7);
        assert_eq!(probes_allowed(Duration::from_millis(10)), 1);
    }
}
