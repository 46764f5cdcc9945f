//! The evaluations of recent positions. Iterations, second searches and transposed moves meet many again.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::static_eval::StaticEval;
use crate::eval::{Evaluator, Network};
use crate::rules::{MAX_MOVES, Move, Position};

/// Few enough entries to stay in the core's own cache.
const INDEX_BITS: u32 = 14;

/// An evaluator that remembers.
pub(super) struct EvalCache {
    evaluator: Evaluator,
    /// The low half of a key, and a packed evaluation.
    entries: Box<[[u32; 2]; 1 << INDEX_BITS]>,
}

impl EvalCache {
    pub fn new(network: Arc<Network>) -> Self {
        Self { evaluator: Evaluator::new(network), entries: bytemuck::zeroed_box() }
    }

    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> StaticEval {
        let key = position.key();
        let [check, packed] = &mut self.entries[(key >> (u64::BITS - INDEX_BITS)) as usize];
        if *check != key as u32 {
            (*check, *packed) = (key as u32, StaticEval::from(self.evaluator.appraise(position)).pack());
        }
        StaticEval::unpack(*packed)
    }

    #[inline(always)]
    pub fn rate_moves(&mut self, position: &Position, moves: &[Move], surprises: &mut ArrayVec<i32, MAX_MOVES>) {
        self.evaluator.rate_moves(position, moves, surprises);
    }
}
