//! Playing captures out at the leaves.

use super::Score;
use super::ordering::gain;
use super::score::Window;
use super::worker::{Node, Worker};
use crate::rules::MoveList;

impl Worker<'_> {
    /// The score of `node` once no capture is pending. Threats are left to the evaluation, which has
    /// learned them.
    #[inline(always)]
    pub fn quiesce<const PV: bool>(&mut self, node: &Node, window: Window) -> Score {
        if let Some(score) = self.enter::<PV>(node) {
            score
        } else if node.position.must_capture() {
            self.play_captures::<PV>(node, window)
        } else if !node.position.can_step() {
            -Score::win_in(node.ply)
        } else {
            self.probe_tables(node, 0).map_or_else(|| self.evaluate(node).score, |(score, _)| score)
        }
    }

    #[inline(never)]
    fn play_captures<const PV: bool>(&mut self, node: &Node, mut window: Window) -> Score {
        let mut captures = MoveList::new();
        node.position.add_captures(&mut captures);
        if captures.len() > 1 && captures.iter().any(|mv| mv.captured().several()) {
            captures.sort_by_key(|&mv| -gain(&node.position, mv));
        }
        let mut best = -Score::INFINITE;
        for &mv in &captures {
            best = best.max(-self.quiesce::<PV>(&node.child(mv), -window));
            if best > window.alpha {
                window.alpha = best;
                self.extend_line::<PV>(node, mv);
                if best >= window.beta {
                    break;
                }
            }
        }
        best
    }
}
