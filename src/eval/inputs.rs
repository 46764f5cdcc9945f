//! What the network sees of a board. The trainer uses the same functions.

use crate::rules::{Bitboard, Board, Color};

/// One input for each kind of piece on each square, as the side to move sees the board.
pub const INPUTS: usize = 128;
/// Each stage of the game has weights of its own, which adds knowledge but no arithmetic.
pub const STAGES: usize = 12;
const STAGES_WITHOUT_KINGS: usize = 8;

/// The inputs that are on: a word for the mover's pieces and one for the other side's.
///
/// Men keep their bits and kings move one rank forward, onto the light squares. For Black the bits
/// run backwards, which [`input`] undoes more cheaply than turning the board would.
#[inline(always)]
pub fn active(board: &Board) -> [u64; 2] {
    let forward = if board.side() == Color::White { 8 } else { 56 };
    let word =
        |pieces: Bitboard| (pieces & !board.kings()).bits() | (pieces & board.kings()).bits().rotate_left(forward);
    [word(board.own()), word(board.enemy())]
}

/// The input for a bit of a word of [`active`].
#[inline(always)]
pub fn input(side: Color, word: usize, bit: u32) -> usize {
    (64 * word + (bit as usize ^ (63 * side as usize))) % INPUTS
}

/// The positions of the set bits.
#[cfg(feature = "tools")]
#[inline(always)]
pub fn bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// The stage of the game: eight without kings and four with them, by the number of pieces.
#[inline(always)]
pub fn stage(board: &Board) -> usize {
    let pieces = board.occupied().count() as usize;
    if board.kings().any() {
        STAGES_WITHOUT_KINGS + [6, 8, 12].into_iter().filter(|&bound| pieces > bound).count()
    } else {
        (pieces.clamp(7, 21) - 7) / 2
    }
}

/// Whether any board of a stage has this input on.
#[cfg(feature = "tools")]
pub fn has_input(stage: usize, input: usize) -> bool {
    stage >= STAGES_WITHOUT_KINGS || Bitboard::from_bits(1 << (input % 64)).any()
}

/// The mover's lead in material, in hundredths of a man. The network learns what is left over.
#[inline(always)]
pub fn material(board: &Board) -> i32 {
    let worth = |pieces: Bitboard| (100 * pieces.count() + 100 * (pieces & board.kings()).count()) as i32;
    worth(board.own()) - worth(board.enemy())
}
