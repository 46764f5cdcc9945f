//! How likely each move is to be the best, read from the outputs of the first slab.

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use multiversion::multiversion;

use super::network::{SLAB_OUTPUTS, Sums};
use super::portable::multiply_halves;
use crate::rules::{Board, Color, MAX_MOVES, Move};

/// A man's step to the left, its step to the right, or a king's move, to each square.
pub const MOVE_KINDS: usize = 96;
/// A sum of this much makes a move e times as likely.
pub const SUM_A_NAT: i32 = 2000;

/// The weights of one stage, by kind of move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct MoveWeights {
    pub weights: [[i8; SLAB_OUTPUTS]; MOVE_KINDS],
    pub bias: [i16; MOVE_KINDS],
}

/// Which weights rate a move that captures nothing, as the side to move sees the board.
#[inline(always)]
pub fn move_kind(board: &Board, mv: Move) -> usize {
    let is_black = board.side() == Color::Black;
    let goes_right = (mv.to().file() > mv.from().file()) != is_black;
    let group = if board.kings().contains(mv.from()) { 2 } else { usize::from(goes_right) };
    32 * group + (mv.to().index() ^ (31 * usize::from(is_black)))
}

/// Lists how much less likely than the favourite each move is, in hundredths of a natural logarithm.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn rate(
    weights: &MoveWeights,
    sums: &Sums,
    board: &Board,
    moves: &[Move],
    surprises: &mut ArrayVec<i32, MAX_MOVES>,
) {
    // The compiler pairs the products well only if it does not see where they come from.
    let (products, mut best) = (std::hint::black_box(multiply_halves(sums).map(i16::from)), i32::MIN);
    for &mv in moves {
        let kind = move_kind(board, mv);
        let terms = products.iter().zip(&weights.weights[kind]);
        let sum: i32 = terms.map(|(&product, &weight)| i32::from(product) * i32::from(weight)).sum();
        let rating = (sum + i32::from(weights.bias[kind])) / (SUM_A_NAT / 100);
        surprises.push(rating);
        best = best.max(rating);
    }
    surprises.iter_mut().for_each(|rating| *rating = best - *rating);
}
