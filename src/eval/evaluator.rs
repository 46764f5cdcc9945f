//! Running a network over the positions of a search.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::kernel::{FirstLayers, Kernel, Outputs};
use super::network::{Network, Sums};
use super::{inputs, move_rating};
use crate::rules::{Board, MAX_MOVES, Move};

/// No evaluation is further from zero than this, in hundredths of a man.
pub const MAX_EVALUATION: i32 = 3000;

/// What the network makes of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appraisal {
    /// The worth for the side to move, in hundredths of a man.
    pub score: i32,
    /// How far a short search is expected to fall below the score, in thousandths of a man. A rise
    /// counts as no fall.
    pub fall: i32,
    /// The same for a rise above it.
    pub rise: i32,
}

/// Evaluates boards with a network. Each search thread has its own.
pub struct Evaluator {
    network: Arc<Network>,
    kernel: Kernel,
    first_layers: FirstLayers,
}

impl Evaluator {
    /// An evaluator that uses the fastest instructions that this processor has.
    pub fn new(network: Arc<Network>) -> Self {
        Self::for_each_instruction_set(network).next().expect("the portable kernel runs anywhere")
    }

    /// An evaluator for each instruction set that this processor has, from the fastest to plain
    /// Rust. Their results are the same.
    pub fn for_each_instruction_set(network: Arc<Network>) -> impl Iterator<Item = Self> {
        Kernel::available().map(move |kernel| Self {
            first_layers: FirstLayers::new(&network),
            network: network.clone(),
            kernel,
        })
    }

    /// The name of the instruction set in use.
    pub fn instruction_set(&self) -> &'static str {
        self.kernel.name
    }

    /// The worth of `board` for the side to move, in hundredths of a man. It means little while a
    /// capture is compulsory.
    #[inline]
    pub fn evaluate(&mut self, board: &Board) -> i32 {
        self.appraise(board).score
    }

    /// The worth of `board`, and how far a search is likely to move it.
    #[inline]
    pub fn appraise(&mut self, board: &Board) -> Appraisal {
        let [score, fall, rise] = self.outputs(board);
        Appraisal {
            score: score.clamp(-MAX_EVALUATION, MAX_EVALUATION),
            fall: expected_change(fall),
            rise: expected_change(rise),
        }
    }

    /// Lists how much less likely to be the best each of `moves` is than the favourite, in hundredths of a natural
    /// logarithm. They must not be captures.
    #[inline(always)]
    pub(crate) fn rate_moves(&mut self, board: &Board, moves: &[Move], surprises: &mut ArrayVec<i32, MAX_MOVES>) {
        let stage = inputs::stage(board);
        if self.first_layers.first_sums(stage, board).is_none() {
            self.outputs(board);
        }
        let sums = self.first_layers.first_sums(stage, board).unwrap_or(&Sums([0; _]));
        move_rating::rate(&self.network.stages[stage].moves, sums, board, moves, surprises);
    }

    /// The network's outputs as they are, in hundredths.
    #[inline(always)]
    pub(crate) fn outputs(&mut self, board: &Board) -> Outputs {
        // SAFETY: the kernel is one of those available.
        unsafe { (self.kernel.evaluate)(&self.network, &mut self.first_layers, board) }
    }
}

/// From the binary logarithm of a change in hundredths of a man, which is itself in hundredths, to
/// thousandths of a man. The curve is straight between whole powers.
#[inline(always)]
fn expected_change(logarithm: i32) -> i32 {
    let logarithm = logarithm.clamp(0, 700) as u32;
    (((100 + logarithm % 100) << (logarithm / 100)) / 10) as i32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Game;
    use crate::search::{Limits, Searcher, bench_positions};

    #[test]
    fn the_favourite_is_often_the_searchs_choice_for_either_colour() {
        let (mut evaluator, mut searcher) = (Evaluator::new(Network::built_in()), Searcher::new(1).unwrap());
        let (mut hits, mut by_chance) = ([0.0; 2], [0.0; 2]);
        for mut game in bench_positions().map(Game::new) {
            while game.outcome().is_none() && game.position().occupied().count() > 6 {
                let (position, mut surprises) = (*game.position(), ArrayVec::new());
                let best = searcher.search(&game, &Limits::nodes(2000)).best_move().unwrap();
                if !best.is_capture() {
                    let moves = position.legal_moves();
                    evaluator.rate_moves(&position, &moves, &mut surprises);
                    hits[position.side() as usize] +=
                        f32::from(moves.iter().zip(&surprises).any(|it| it == (&best, &0)));
                    by_chance[position.side() as usize] += 1.0 / moves.len() as f32;
                }
                game.play(best);
            }
        }
        assert!(hits[0] > 1.8 * by_chance[0] && hits[1] > 1.8 * by_chance[1], "{hits:?} {by_chance:?}");
    }
}
