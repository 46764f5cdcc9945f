//! Guesses at the size of a proof. They choose what is tried first, and decide nothing.

use std::sync::{Arc, LazyLock};

use super::goal::{Aim, Goal};
use crate::eval::inputs::material;
use crate::eval::{Evaluator, Network};
use crate::rules::Board;

/// What one unit of a guiding network's output stands for.
pub(crate) const BITS_AN_OUTPUT: f32 = 8.0;
/// A guiding network learns larger positions with tables of this size, and the others with the built-in ones.
pub(crate) const TAUGHT_TABLE_PIECES: u32 = 6;

/// What tells a [`Solver`](super::Solver) which moves are likely to have the smallest proofs.
#[derive(Clone)]
pub struct Guide {
    /// A network that plays. A rule of thumb makes a size of its score.
    pub scores: Arc<Network>,
    /// A network that `shashki train guide` has taught how far that rule is out.
    pub corrections: Option<Arc<Network>>,
}

impl Guide {
    /// The guide that is part of the program. WebAssembly leaves the corrections out, for their size.
    pub fn built_in() -> Self {
        static CORRECTIONS: LazyLock<Option<Arc<Network>>> = LazyLock::new(|| {
            if cfg!(target_family = "wasm") {
                return None;
            }
            Some(Network::from_bytes(include_bytes!("../../networks/guide.net")).expect("the guide is sound").into())
        });
        Self { scores: Network::built_in(), corrections: CORRECTIONS.clone() }
    }
}

/// The output of a guiding network that speaks of `goal`: for a win, or a hold by the side to move or the other.
#[inline(always)]
pub(crate) fn output_for(goal: Goal, board: &Board) -> usize {
    if goal.aim == Aim::Win { 0 } else { 2 - usize::from(goal.is_provers_turn(board)) }
}

/// The two parts of the binary logarithm of a cost, by the rule of thumb.
#[derive(Clone, Copy)]
pub(super) struct Thumb {
    /// For the proof, if there is one.
    size: f32,
    /// For the chance that there is none.
    risk: f32,
}

impl Thumb {
    pub fn bits(self) -> f32 {
        self.size + self.risk
    }

    /// Then the size no longer matters.
    pub fn is_hopeless(self) -> bool {
        self.risk >= 12.0
    }
}

/// A [`Guide`] at work on one thread.
pub(super) struct Estimator {
    scores: Evaluator,
    corrections: Option<Evaluator>,
    /// The weights of the rule of thumb and of its correction.
    pub weights: (f32, f32),
}

impl Estimator {
    /// One cost that is far too high hides a whole proof, so a search does best with both parts damped.
    const DAMPED: (f32, f32) = (0.75, 0.45);

    pub fn new(guide: &Guide) -> Self {
        let corrections = guide.corrections.clone().map(Evaluator::new);
        Self { scores: Evaluator::new(guide.scores.clone()), corrections, weights: Self::DAMPED }
    }

    /// The positions that a proof of `goal` is likely to expand. No capture may be pending.
    #[inline(always)]
    pub fn cost(&mut self, board: &Board, goal: Goal, table_pieces: u32) -> f32 {
        let thumb = self.rule_of_thumb(board, goal, table_pieces);
        let hundredths = self.corrections.as_mut().filter(|_| !thumb.is_hopeless()).map_or(0, |corrections| {
            let [win, mover, waiter] = corrections.outputs(board);
            [win - material(board), mover, waiter][output_for(goal, board)]
        });
        let correction = BITS_AN_OUTPUT * hundredths as f32 / 100.0;
        cost_of((self.weights.0 * thumb.bits() + self.weights.1 * correction).clamp(0.0, MOST_BITS))
    }

    /// Proofs grow with each piece above the tables and each enemy king, and with the men by which the prover
    /// falls short of the lead that its aim takes.
    #[inline(always)]
    pub fn rule_of_thumb(&mut self, board: &Board, goal: Goal, table_pieces: u32) -> Thumb {
        let score = self.scores.evaluate(board) as f32 / 100.0;
        let lead = if goal.is_provers_turn(board) { score } else { -score };
        let shortfall = if goal.aim == Aim::Win { 1.2 - lead } else { -lead };
        let pieces = board.occupied().count().saturating_sub(table_pieces.min(TAUGHT_TABLE_PIECES)) as f32;
        let enemy_kings = (board.pieces(!goal.prover) & board.kings()).count() as f32;
        let size = 1.3 * pieces + 3.0 * enemy_kings + 1.5 * shortfall.max(-1.5);
        Thumb { size, risk: (6.0 * (shortfall - 0.35)).clamp(0.0, 20.0) }
    }
}

/// Leaves room for sums within an `f32`.
const MOST_BITS: f32 = 60.0;
const ONE_BIT: f32 = (1 << 23) as f32;

/// Two to the power of `bits`, straight between whole powers so that every platform gets the same.
#[inline(always)]
pub(super) fn cost_of(bits: f32) -> f32 {
    f32::from_bits(1f32.to_bits() + (bits * ONE_BIT) as u32)
}

/// The inverse of [`cost_of`].
#[cfg(feature = "tools")]
pub(super) fn bits_of(cost: f32) -> f32 {
    cost.to_bits().saturating_sub(1f32.to_bits()) as f32 / ONE_BIT
}
