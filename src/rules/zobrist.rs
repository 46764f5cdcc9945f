//! Zobrist keys: one random number for each piece on each square, combined by exclusive or.

use super::{Board, Color, Move, Square};

/// Indexed by colour, by whether the piece is a king, and by square.
static PIECE_KEYS: [[[u64; 32]; 2]; 2] = {
    let mut keys = [[[0; 32]; 2]; 2];
    let mut n = 0;
    while n < 128 {
        keys[n / 64][n / 32 % 2][n % 32] = split_mix(n as u64 + 1);
        n += 1;
    }
    keys
};
const BLACK_TO_MOVE: u64 = split_mix(129);

/// The `n`th output of SplitMix64, which can run at compile time.
const fn split_mix(n: u64) -> u64 {
    let z = n.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ z >> 31
}

#[inline(always)]
fn piece_key(color: Color, is_king: bool, square: Square) -> u64 {
    PIECE_KEYS[color as usize][usize::from(is_king)][square.index()]
}

pub(super) fn key_of(board: &Board) -> u64 {
    let mut key = if board.side() == Color::Black { BLACK_TO_MOVE } else { 0 };
    for color in Color::ALL {
        for square in board.pieces(color) {
            key ^= piece_key(color, board.kings().contains(square), square);
        }
    }
    key
}

/// What playing `mv` on `board` does to the key.
#[inline(always)]
pub(super) fn change(board: &Board, mv: Move) -> u64 {
    let side = board.side();
    let is_king = board.kings().contains(mv.from());
    let mut change =
        BLACK_TO_MOVE ^ piece_key(side, is_king, mv.from()) ^ piece_key(side, is_king | mv.crowns(), mv.to());
    for victim in mv.captured() {
        change ^= piece_key(!side, board.kings().contains(victim), victim);
    }
    change
}
