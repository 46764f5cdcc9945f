//! Learning which move is the best.

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};

use super::vectors::{add_scaled, dot, row};
use super::{Model, Trace};
use crate::eval::move_rating::{MOVE_KINDS, MoveWeights, SUM_A_NAT, move_kind};
use crate::eval::network::{PRODUCT_ONE, SLAB_OUTPUTS};
use crate::rules::{Board, MAX_MOVES, Move, MoveList};

/// What stands for 1.0 in the weights.
pub(super) const WEIGHT_ONE: f32 = 64.0;
pub(super) const BOUND: f32 = 127.0 / WEIGHT_ONE;
const SUM_ONE: f32 = WEIGHT_ONE * PRODUCT_ONE;
const NATS_A_UNIT: f32 = SUM_ONE / SUM_A_NAT as f32;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct FloatMoves {
    weights: [[f32; SLAB_OUTPUTS]; MOVE_KINDS],
    bias: [f32; MOVE_KINDS],
}

impl FloatMoves {
    pub fn new(MoveWeights { weights, bias }: &MoveWeights) -> Self {
        Self {
            weights: weights.map(|row| row.map(|weight| f32::from(weight) / WEIGHT_ONE)),
            bias: bias.map(|bias| f32::from(bias) / SUM_ONE),
        }
    }

    pub fn quantise(&self) -> MoveWeights {
        MoveWeights {
            weights: self.weights.map(|row| row.map(|weight| (weight * WEIGHT_ONE).round() as i8)),
            bias: self.bias.map(|bias| (bias * SUM_ONE).round() as i16),
        }
    }
}

impl Model {
    /// Between the two passes, adds `weight` times the cross-entropy of the best move, if there is one, to the loss.
    #[inline(always)]
    pub fn learn_move(
        &self,
        gradient: &mut Self,
        trace: &mut Trace,
        board: &Board,
        is_best: impl Fn(Move) -> bool,
        weight: f32,
    ) {
        let (products, mut rated, mut best) = (trace.products(0), ArrayVec::<(usize, f32), MAX_MOVES>::new(), None);
        let mut moves = MoveList::new();
        board.add_quiet_moves(&mut moves);
        let mut total = 0.0;
        for (index, &mv) in moves.iter().enumerate() {
            let kind = move_kind(board, mv);
            let nats = NATS_A_UNIT * (dot(&products, row(&self.moves.weights[kind])) + self.moves.bias[kind]);
            let odds = nats.clamp(-60.0, 60.0).exp();
            rated.push((kind, odds));
            total += odds;
            best = if is_best(mv) { Some(index) } else { best };
        }
        let Some(best) = best else { return };
        for (index, &(kind, odds)) in rated.iter().enumerate() {
            let slope = weight * NATS_A_UNIT * (odds / total - f32::from(index == best));
            add_scaled(&mut trace.move_slopes, row(&self.moves.weights[kind]), slope);
            add_scaled(row(&mut gradient.moves.weights[kind]), &products, slope);
            gradient.moves.bias[kind] += slope;
        }
    }
}
