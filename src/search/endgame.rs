//! The endgame tables in the search: probes in the tree, and verdicts at the root.

use std::cmp::Reverse;

use super::table::Bound;
use super::worker::{Node, Worker};
use super::{Line, Score};
use crate::rules::{Board, Counters, Game, Move};
use crate::tablebase::{Judge, MoveVerdict, Tablebase, Verdict, Wdl};

impl Worker<'_> {
    /// What the tables prove about `node`.
    #[inline(always)]
    pub fn probe_tables(&self, node: &Node) -> Option<(Score, Bound)> {
        if node.position.occupied().count() > self.table_pieces { None } else { self.probe_small_ending(node) }
    }

    #[inline(never)]
    fn probe_small_ending(&self, node: &Node) -> Option<(Score, Bound)> {
        let wdl = self.shared.tablebase?.probe(&node.position)?;
        // Running counters can spoil a stored win, but they never turn a draw into anything else.
        let is_fresh = node.counters == Counters::default();
        match if self.has_move_limits() { wdl } else { wdl.without_limits() } {
            Wdl::Win => is_fresh.then_some((Score::table_win_in(node.ply), Bound::Lower)),
            Wdl::Loss => is_fresh.then_some((-Score::table_win_in(node.ply), Bound::Upper)),
            _ => Some((Score::DRAW, Bound::Exact)),
        }
    }
}

/// The tables' verdict on the root, which overrules the search. The search adds only the length of
/// wins that it sees to the end.
pub(super) struct RootVerdict(Vec<MoveVerdict>);

impl RootVerdict {
    pub fn new(Verdict { mut moves, .. }: Verdict, board: &Board, tablebase: &Tablebase) -> Self {
        // Among plain draws, the best leaves the opponent the greatest share of losing replies.
        let traps = |mv: Move| {
            let after = board.play(mv);
            let replies = after.legal_moves();
            let losing = replies.iter().filter(|&&reply| tablebase.probe(&after.play(reply)) == Some(Wdl::Win)).count();
            (1000 * losing / replies.len().max(1), !after.must_capture())
        };
        if let Some(first) = moves.iter().position(|verdict| verdict.plies.is_none()) {
            let draws = moves[first..].iter().take_while(|verdict| verdict.plies.is_none()).count();
            moves[first..first + draws].sort_by_cached_key(|verdict| Reverse(traps(verdict.mv)));
        }
        Self(moves)
    }

    pub fn is_decisive(&self) -> bool {
        self.0[0].wdl.is_decisive()
    }

    /// The best `wanted` lines, given the best lines of a search.
    pub fn overrule(&self, searched: &[Line], wanted: usize) -> Vec<Line> {
        // A move that the search did not report loses no later than the last one that it did.
        let ceiling = searched
            .last()
            .map(|line| line.score)
            .filter(|score| score.plies_to_end().is_some() && *score < Score::DRAW);
        let mut last_score = Score::INFINITE;
        let line = |verdict: &MoveVerdict| {
            let distance = Score::table_win_in(verdict.plies.unwrap_or(0) as usize);
            let proved = match verdict.wdl {
                Wdl::Win => distance,
                Wdl::Loss => -distance,
                _ => Score::DRAW,
            };
            // Distances of different kinds must not upset the order that guarantees progress.
            last_score = last_score.min(proved);
            match searched.iter().find(|line| line.pv[0] == verdict.mv) {
                Some(line) if line.score.plies_to_end().is_some() && line.score.0.signum() == proved.0.signum() => {
                    line.clone()
                }
                None if verdict.wdl == Wdl::Loss && ceiling.is_some() => {
                    Line { score: ceiling.unwrap_or(proved).delayed(-1), pv: vec![verdict.mv] }
                }
                _ => Line { score: last_score, pv: vec![verdict.mv] },
            }
        };
        let mut lines: Vec<Line> = self.0.iter().map(line).collect();
        lines.sort_by_key(|line| Reverse(line.score));
        lines.truncate(wanted);
        lines
    }
}

/// Continues a line that the tables decide to the end of the game.
pub(super) fn play_out(line: &mut Line, game: &Game, judge: &mut Judge<'_>) {
    if !line.score.is_decisive() || line.score.plies_to_end().is_some() {
        return;
    }
    let mut played = game.clone();
    for (ply, &mv) in line.pv.iter().enumerate() {
        played.play(mv);
        // Within the tables the search's moves were only a hunt for a quicker win.
        let rest = judge.line(&played);
        if !rest.is_empty() {
            line.pv.truncate(ply + 1);
            line.pv.extend(rest);
            return;
        }
    }
}
