//! Weights for whole patterns of men. See `docs/training.md`.
//!
//! Whether a man is safe, bound or a shot's first victim depends on several squares at once. A table
//! knows that outright, where weights for single squares would spend most of the network on it.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};

use super::network::SLAB;
use crate::rules::{Bitboard, Board};

/// Blocks of four files by four ranks, each overlapping its neighbours by half.
pub const WINDOWS: usize = 9;
/// Each of a window's eight squares has the mover's man, the other side's, or neither.
pub const PATTERNS: usize = 6561;
/// A pattern's weights count this many times as much as a square's.
pub const PATTERN_UNIT: i16 = 8;

/// What one pattern adds to the sums of the first slab.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i8; SLAB]);

/// A row for each pattern in each window. All stages share them.
#[derive(Clone)]
pub struct Windows(pub Box<[[Row; PATTERNS]; WINDOWS]>);

impl Windows {
    pub fn zeroed() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline(always)]
    pub fn sum(&self, patterns: [u16; WINDOWS]) -> Row {
        let mut sums = Row::zeroed();
        for (rows, pattern) in self.0.iter().zip(patterns) {
            for (sum, &weight) in sums.0.iter_mut().zip(&rows[usize::from(pattern)].0) {
                *sum = sum.saturating_add(weight);
            }
        }
        sums
    }
}

/// By side to move and by the files on which two ranks have men: the ternary digits of the files a to d,
/// c to f and e to h, as that side sees them, in 16 bits each.
static DIGITS: [[u64; 256]; 2] = {
    let mut digits = [[0; 256]; 2];
    let mut case = 0;
    while case < 256 * 12 {
        let (files, window, place) = (case / 12, case % 12 / 4, case % 4);
        let digit = ((files as u64 >> (2 * window + place) & 1) * 3u64.pow(place as u32)) << (16 * window);
        digits[0][files] += digit;
        digits[1][(files as u8).reverse_bits() as usize] += digit;
        case += 1;
    }
    digits
};

/// The pattern in each window, as the side to move sees the board. Kings are left out.
#[inline(always)]
pub fn patterns(board: &Board) -> [u16; WINDOWS] {
    let side = board.side() as usize;
    let digits = |pieces: Bitboard, ranks: usize| {
        let men = (pieces & !board.kings()).bits();
        // Two ranks have their dark squares on different files, so they fit in one byte.
        DIGITS[side][usize::from(((men | men >> 8) >> (16 * (ranks ^ (3 * side)))) as u8)]
    };
    let halves: [u64; 4] = from_fn(|ranks| digits(board.own(), ranks) + 2 * digits(board.enemy(), ranks));
    from_fn(|window| ((halves[window / 3] + 81 * halves[window / 3 + 1]) >> (16 * (window % 3))) as u16)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Color, Role, Square};
    use crate::search::bench_positions;

    #[test]
    fn a_pattern_is_the_ternary_number_of_its_squares() {
        for board in bench_positions() {
            let mut expected = [0; WINDOWS];
            for (window, square) in (0..9).flat_map(|window| Square::all().map(move |square| (window, square))) {
                let (file, rank) =
                    (square.file().wrapping_sub(window % 3 * 2), square.rank().wrapping_sub(window / 3 * 2));
                let man =
                    board.as_white().piece_at(square).filter(|piece| piece.role == Role::Man && file.max(rank) < 4);
                if let Some(man) = man {
                    let digit = if man.color == Color::White { 1 } else { 2 };
                    expected[usize::from(window)] += digit * 3u16.pow((file + rank / 2 * 4).into());
                }
            }
            assert_eq!(patterns(&board), expected, "{board}");
        }
    }
}
