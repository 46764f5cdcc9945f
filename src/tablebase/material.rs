//! Slices of the tables by material, and the index of a position within its slice.
//!
//! Each side's men and kings are ranked as seen from that side. Passing the move then only swaps
//! the two sides' ranks, and one table serves both colours.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use crate::rules::{Bitboard, Board, Color, Square};

/// The most pieces for which tables can be built.
pub const MAX_PIECES: u32 = 7;
/// The tables up to this many pieces are part of the program.
pub const BUILT_IN_PIECES: u32 = 4;
/// A man never stands on the last rank.
pub(super) const MAN_SQUARES: usize = 28;
pub(super) const KING_SQUARES: usize = 32;

/// `CHOOSE[k][n]` is the number of ways to choose `k` squares from `n`.
static CHOOSE: [[u32; 33]; 8] = {
    let mut choose = [[0; 33]; 8];
    choose[0] = [1; 33];
    let mut cell = 33;
    while cell < 8 * 33 {
        let (k, n) = (cell / 33, cell % 33);
        if n > 0 {
            choose[k][n] = choose[k][n - 1] + choose[k - 1][n - 1];
        }
        cell += 1;
    }
    choose
};

/// The size of a set of squares, and its place among the sets of that size.
#[inline(always)]
pub(super) fn size_and_rank(set: Bitboard) -> (u8, usize) {
    set.into_iter().fold((0, 0), |(size, rank), square| {
        (size + 1, rank + CHOOSE[(size as usize + 1) % 8][square.index()] as usize)
    })
}

/// The set of `size` squares that has `rank`.
pub(super) fn set_with_rank(size: u8, mut rank: usize) -> Bitboard {
    let take_highest = |k: usize| {
        let index = CHOOSE[k].partition_point(|&below| below as usize <= rank) - 1;
        rank -= CHOOSE[k][index] as usize;
        Square::from_index(index)
    };
    (1..=size as usize).rev().map(take_highest).collect()
}

/// All sets of `size` among the first `squares`, in the order of their ranks.
pub(super) fn all_sets(size: u8, squares: usize) -> Vec<Bitboard> {
    (0..CHOOSE[size as usize][squares] as usize).map(|rank| set_with_rank(size, rank)).collect()
}

/// One side's pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Army {
    /// The number of men.
    pub men: u8,
    /// The number of kings.
    pub kings: u8,
}

impl Army {
    pub(super) fn man_sets(self) -> usize {
        CHOOSE[self.men as usize][MAN_SQUARES] as usize
    }

    pub(super) fn king_sets(self) -> usize {
        CHOOSE[self.kings as usize][KING_SQUARES] as usize
    }

    /// The number of men and kings.
    pub fn pieces(self) -> u32 {
        u32::from(self.men) + u32::from(self.kings)
    }

    pub(super) fn after_promotion(self) -> Option<Self> {
        Some(Self { men: self.men.checked_sub(1)?, kings: self.kings + 1 })
    }
}

/// Where a position is in its slice.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    /// The ranks of the mover's men and of the other side's.
    pub men: [usize; 2],
    /// The place in the grid of all placements of the kings, in which the mover's give the row.
    pub cell: usize,
}

/// The pieces of a slice. It prints as `2m1K-v-0m1K`, with the side to move first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material {
    /// The side to move.
    pub own: Army,
    /// The side that waits.
    pub enemy: Army,
}

impl Material {
    /// The base in which [`code`](Self::code) has its digits. Files store it.
    pub(super) const RADIX: usize = 8;
    /// One more than the greatest code.
    pub(super) const CODES: usize = Self::RADIX.pow(4);

    /// Every slice of at most `pieces`, each after those that it can turn into.
    pub fn up_to(pieces: u32) -> Vec<Self> {
        let most = MAX_PIECES as u8;
        let armies = || (0..most).flat_map(move |men| (0..most).map(move |kings| Army { men, kings })).skip(1);
        let mut slices: Vec<Self> = armies().flat_map(|own| armies().map(move |enemy| Self { own, enemy })).collect();
        slices.retain(|slice| slice.pieces() <= pieces.min(MAX_PIECES));
        slices.sort_by_key(|slice| {
            let imbalance = slice.own.pieces().abs_diff(slice.enemy.pieces());
            (slice.pieces(), imbalance, slice.own.men + slice.enemy.men, slice.own.max(slice.enemy))
        });
        slices
    }

    /// These slices and all that play can lead to from them, in the order of [`up_to`](Self::up_to).
    pub fn with_successors(slices: &[Self]) -> Vec<Self> {
        Self::reach(slices, |slice| slice.after_captures().chain(slice.after_promotion()).chain([slice.reversed()]))
    }

    /// These slices and all that any number of steps leads to, in the order of [`up_to`](Self::up_to).
    pub(super) fn reach<I: Iterator<Item = Self>>(slices: &[Self], step: impl Fn(Self) -> I) -> Vec<Self> {
        let (mut reached, mut open) = (HashSet::new(), slices.to_vec());
        while let Some(slice) = open.pop() {
            if reached.insert(slice) {
                open.extend(step(slice));
            }
        }
        Self::up_to(MAX_PIECES).into_iter().filter(|slice| reached.contains(slice)).collect()
    }

    /// The slices that a capture can lead to.
    pub(super) fn after_captures(self) -> impl Iterator<Item = Self> {
        let Self { own, enemy } = self;
        let parts = (0..=enemy.men).flat_map(move |men| (0..=enemy.kings).map(move |kings| Army { men, kings }));
        let survivors = parts.skip(1).filter(move |&part| part != enemy);
        survivors.flat_map(move |left| {
            own.after_promotion().into_iter().chain([own]).map(move |enemy| Self { own: left, enemy })
        })
    }

    /// The slice that a promotion without a capture leads to.
    pub(super) fn after_promotion(self) -> Option<Self> {
        Some(Self { own: self.enemy, enemy: self.own.after_promotion()? })
    }

    /// The slice of `board`, if tables can hold it.
    pub fn of(board: &Board) -> Option<Self> {
        (board.occupied().count() <= MAX_PIECES).then(|| Self::locate(board).0).filter(|slice| slice.is_slice())
    }

    /// The number of pieces on the board.
    pub fn pieces(self) -> u32 {
        self.own.pieces() + self.enemy.pieces()
    }

    /// The slice with the other side to move.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { own: self.enemy, enemy: self.own }
    }

    /// The number of indices, including those that put two pieces on one square.
    pub fn size(self) -> usize {
        self.own.man_sets() * self.enemy.man_sets() * self.grid_size()
    }

    /// The number of placements of the kings, including those that put two on one square.
    pub(super) fn grid_size(self) -> usize {
        self.own.king_sets() * self.enemy.king_sets()
    }

    pub(super) fn code(self) -> usize {
        let digits = [self.own.men, self.own.kings, self.enemy.men, self.enemy.kings];
        digits.into_iter().fold(0, |code, digit| code * Self::RADIX + digit as usize)
    }

    pub(super) fn from_code(code: u64, radix: u64) -> Option<Self> {
        let [own_men, own_kings, men, kings] = [3, 2, 1, 0].map(|place| (code / radix.pow(place) % radix) as u8);
        let material = Self { own: Army { men: own_men, kings: own_kings }, enemy: Army { men, kings } };
        (material.is_slice() && code < radix.pow(4)).then_some(material)
    }

    fn is_slice(self) -> bool {
        self.own.pieces() > 0 && self.enemy.pieces() > 0 && self.pieces() <= MAX_PIECES
    }

    /// The slice and place of a board on which both sides have pieces, at most [`MAX_PIECES`] in all.
    #[inline(always)]
    pub(super) fn locate(board: &Board) -> (Self, Place) {
        let ranks = |pieces: Bitboard, kings: Bitboard| {
            let ((men, man_rank), (kings, king_rank)) = (size_and_rank(pieces & !kings), size_and_rank(pieces & kings));
            (Army { men, kings }, man_rank, king_rank)
        };
        let white = ranks(board.pieces(Color::White), board.kings());
        let black = ranks(board.pieces(Color::Black).turned(), board.kings().turned());
        let ((own, own_men, own_kings), (enemy, enemy_men, enemy_kings)) =
            if board.side() == Color::White { (white, black) } else { (black, white) };
        (Self { own, enemy }, Place { men: [own_men, enemy_men], cell: own_kings * enemy.king_sets() + enemy_kings })
    }

    /// The plain index, which has the ranks as its digits.
    #[inline]
    pub(super) fn index(self, Place { men, cell }: Place) -> usize {
        (men[0] * self.enemy.man_sets() + men[1]) * self.grid_size() + cell
    }

    /// The board at a plain `index` with White to move, unless two pieces share a square there.
    pub(super) fn board_at(self, mut index: usize) -> Option<Board> {
        let mut next = |size, sets| {
            let set = set_with_rank(size, index % sets);
            index /= sets;
            set
        };
        let enemy_kings = next(self.enemy.kings, self.enemy.king_sets()).turned();
        let own_kings = next(self.own.kings, self.own.king_sets());
        let enemy = next(self.enemy.men, self.enemy.man_sets()).turned() | enemy_kings;
        let own = next(self.own.men, self.own.man_sets()) | own_kings;
        ((own | enemy).count() == self.pieces())
            .then(|| Board::new_unchecked(own, enemy, own_kings | enemy_kings, Color::White))
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}m{}K-v-{}m{}K", self.own.men, self.own.kings, self.enemy.men, self.enemy.kings))
    }
}

/// Why a text names no slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a slice is written like 2m1K-v-0m1K, with pieces on both sides and at most {MAX_PIECES} in all")]
pub struct NoSuchSlice;

impl FromStr for Material {
    type Err = NoSuchSlice;

    fn from_str(name: &str) -> Result<Self, NoSuchSlice> {
        Self::up_to(MAX_PIECES)
            .into_iter()
            .find(|slice| slice.to_string().eq_ignore_ascii_case(name))
            .ok_or(NoSuchSlice)
    }
}
