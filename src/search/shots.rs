//! A hunt for long sacrifices at the root, which the search's pruning is slow to see.
//!
//! It tries every line in which the opponent can only capture. It leaves what it finds in the table, so the next
//! iteration follows the line and has the last word on it. Games hardly ever hold such a line, so only analyses hunt.

use super::Score;
use super::score::Window;
use super::table::{Bound, Entry};
use super::worker::{Node, Worker};
use crate::rules::{Board, Move};

/// The search itself sees a shot with fewer offers at once.
const FEWEST_OFFERS: u32 = 3;
/// A shorter search is left alone.
const LEAST_SEARCH_NODES: u64 = 1000;
/// With a lead of this much, no shot is needed.
const CLEAR_LEAD: Score = Score(250);

/// How far the hunt has come in one search.
pub(super) struct Hunt {
    /// The most offers in a line of the next pass.
    offers: u32,
    nodes: u64,
    /// Whether the last pass left lines unfinished.
    has_more: bool,
    /// The score that a shot must reach.
    bar: Score,
    /// The count of nodes at which this pass is given up.
    last_node: u64,
}

impl Hunt {
    pub fn new() -> Self {
        Self { offers: FEWEST_OFFERS, nodes: 0, has_more: true, bar: Score::DRAW, last_node: 0 }
    }
}

impl Worker<'_> {
    /// Looks among `moves` for a shot that beats `score` within `depth`, if the hunt has nodes to spare.
    pub fn hunt(&mut self, hunt: &mut Hunt, moves: impl Iterator<Item = Move> + Clone, score: Score, depth: i32) {
        let (root, share) = (Node::root(self.shared.game), self.tuning.hunt_share as u64);
        let is_wanted = score < CLEAR_LEAD && !score.is_decisive() && self.nodes >= LEAST_SEARCH_NODES;
        while is_wanted && hunt.has_more && !self.is_aborted && 100 * hunt.nodes < share * self.nodes {
            let (before, offers) = (self.nodes, hunt.offers);
            (hunt.bar, hunt.has_more, hunt.last_node) = (score + self.tuning.hunt_gain, false, 2 * before);
            let is_found = moves.clone().any(|mv| self.offer(hunt, &root, mv, depth - 1, offers).is_some());
            hunt.nodes += self.nodes - before;
            if is_found || self.nodes >= hunt.last_node || offers >= depth as u32 {
                hunt.has_more |= is_found;
                return;
            }
            hunt.offers += 1;
        }
    }

    /// The attacker's score after `mv`, if that forces the reply and reaches the bar.
    fn offer(&mut self, hunt: &mut Hunt, node: &Node, mv: Move, depth: i32, offers: u32) -> Option<Score> {
        if !mv.is_capture() && !Board::play_unchecked(&node.position, mv).must_capture() {
            return None;
        }
        let (child, offers) = (node.child(mv), offers - u32::from(!mv.is_capture()));
        if !child.position.must_capture() {
            return self.stand(&child, -Window::below(hunt.bar), depth, -1);
        }
        let replies = child.position.legal_moves();
        let depth = depth - i32::from(replies.len() > 1);
        self.enter::<false>(&child).is_none().then_some(())?;
        let mut scores = replies.iter().map(|&reply| self.attack(hunt, &child.child(reply), depth, offers));
        scores.try_fold(Score::INFINITE, |least, score| Some(least.min(score?)))
    }

    /// The same for the attacker's best move.
    fn attack(&mut self, hunt: &mut Hunt, node: &Node, depth: i32, offers: u32) -> Option<Score> {
        if node.position.must_capture() {
            self.enter::<false>(node).is_none().then_some(())?;
        } else if let Some(score) = self.stand(node, Window::below(hunt.bar), depth, 1) {
            return Some(score);
        } else if offers == 0 || depth <= 0 || self.nodes >= hunt.last_node || self.is_aborted {
            hunt.has_more = true;
            return None;
        }
        let moves = node.position.legal_moves();
        let left = depth - i32::from(moves.len() > 1);
        let (best, score) = moves
            .iter()
            .enumerate()
            .find_map(|(index, &mv)| Some((index, self.offer(hunt, node, mv, left, offers)?)))?;
        let entry = Entry { score, bound: Bound::Lower, depth, best: Some(best) };
        self.table_for(depth).store(self.table_key(node, depth), node.ply, entry);
        Some(score)
    }

    /// The attacker's score where no capture is pending, if both the evaluation and a search reach the bar.
    /// `sign` is negative where the defender is to move.
    fn stand(&mut self, node: &Node, window: Window, depth: i32, sign: i32) -> Option<Score> {
        let slack = sign * self.tuning.hunt_slack;
        let mut reached = |depth, window: Window| {
            let score = self.search::<false>(node, window, depth);
            ((score >= window.beta) == (sign > 0) && !self.is_aborted).then_some(Score(sign * score.0))
        };
        if depth > 0 {
            reached(0, Window::below(window.beta - slack))?;
        }
        reached(depth, window)
    }
}
