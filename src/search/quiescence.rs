//! Playing captures out at the leaves.

use super::Score;
use super::ordering::gain;
use super::score::Window;
use super::worker::{Node, Worker};
use crate::rules::MoveList;

impl Worker<'_> {
    /// The score of `node` once no capture is pending. A threatened side has to answer the threat
    /// before it is evaluated, as long as `threats` remain to be looked at.
    pub fn quiesce<const PV: bool>(&mut self, node: &Node, window: Window, threats: i32) -> Score {
        if let Some(score) = self.enter::<PV>(node) {
            return score;
        }
        let position = &node.position;
        if position.must_capture() {
            return self.play_out::<PV>(node, window, threats, true);
        }
        if !position.can_step() {
            return -Score::win_in(node.ply);
        }
        if let Some((score, _)) = self.probe_tables(node) {
            return score;
        }
        if threats > 0 && position.is_threatened() {
            return self.play_out::<PV>(node, window, threats - 1, false);
        }
        self.evaluate(node)
    }

    #[inline(never)]
    fn play_out<const PV: bool>(&mut self, node: &Node, mut window: Window, threats: i32, captures: bool) -> Score {
        let mut moves = MoveList::new();
        if captures {
            node.position.add_captures(&mut moves);
            if moves.len() > 1 && moves.iter().any(|mv| mv.captured().several()) {
                moves.sort_by_key(|&mv| -gain(node, mv));
            }
        } else {
            node.position.add_quiet_moves(&mut moves);
        }
        let mut best = -Score::INFINITE;
        for &mv in &moves {
            best = best.max(-self.quiesce::<PV>(&node.child(mv), -window, threats));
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
