//! The placements of one side's kings, as the rows of a grid and as the columns of the other side's.

use crate::rules::bitboard::Direction;
use crate::rules::{Bitboard, Square};
use crate::tablebase::material::{KING_SQUARES, all_sets, size_and_rank};

/// A king's move that no king of its own side blocks.
#[derive(Clone, Copy)]
pub(super) struct KingMove {
    /// The row that it leads to.
    pub row: u32,
    /// All ones if it passes the square of the move listed before it.
    pub goes_on: u8,
}

/// The sets of the mover's kings, with the moves between them.
pub(super) struct Rows {
    pub sets: Vec<Bitboard>,
    /// For each set, the squares that one step can reach.
    pub neighbours: Vec<Bitboard>,
    moves: Vec<KingMove>,
    first_move: Vec<u32>,
}

impl Rows {
    pub fn new(kings: u8) -> Self {
        let sets = all_sets(kings, KING_SQUARES);
        let (mut neighbours, mut moves, mut first_move) = (Vec::new(), Vec::new(), vec![0]);
        for &set in &sets {
            neighbours.push(Direction::ALL.into_iter().fold(Bitboard::EMPTY, |near, way| near | set.step(way, !set)));
            for (from, way) in set.into_iter().flat_map(|from| Direction::ALL.map(|way| (from.bitboard(), way))) {
                let (mut to, mut goes_on) = (from.step(way, !set), 0);
                while to.any() {
                    moves.push(KingMove { row: size_and_rank(set ^ from ^ to).1 as u32, goes_on });
                    (to, goes_on) = (to.step(way, !set), u8::MAX);
                }
            }
            first_move.push(moves.len() as u32);
        }
        Self { sets, neighbours, moves, first_move }
    }

    #[inline(always)]
    pub fn moves(&self, row: usize) -> &[KingMove] {
        &self.moves[self.first_move[row] as usize..self.first_move[row + 1] as usize]
    }
}

/// The words of a wide set of columns, one bit to a column.
pub(super) const WIDE: usize = 8;

/// Sets of the waiting side's kings.
pub(super) struct Columns {
    pub kings: u8,
    /// Packed, as the mover sees them. One that has two kings on a square is the whole board.
    pub sets: Vec<u32>,
    /// Their ranks, as their owner sees them.
    pub ranks: Vec<u32>,
    /// The words of a set of columns: one if that holds all, and else [`WIDE`].
    pub words: usize,
    /// For each stretch of that many words, the columns with a king on each square, and then all that are possible.
    holders: Vec<u64>,
}

impl Columns {
    const SETS_A_STRETCH: usize = KING_SQUARES + 1;

    /// Every set of `kings`, each with one more on `crowned` if that is given.
    pub fn new(kings: u8, crowned: Option<Square>) -> Self {
        let (plain, crowned) = (all_sets(kings, KING_SQUARES), crowned.into_iter().collect::<Bitboard>());
        let words = if plain.len() <= 64 { 1 } else { WIDE };
        let mut holders = vec![0; plain.len().div_ceil(64 * words) * Self::SETS_A_STRETCH * words];
        let (mut sets, mut ranks) = (vec![u32::MAX; plain.len()], vec![0; plain.len()]);
        for (column, set) in plain.into_iter().enumerate().filter(|(_, set)| (*set & crowned).is_empty()) {
            let seen = (set | crowned).turned();
            (sets[column], ranks[column]) = (seen.pack(), size_and_rank(set | crowned).1 as u32);
            let (stretch, word) = (column / 64 / words, column / 64 % words);
            for square in seen.into_iter().map(Square::index).chain([KING_SQUARES]) {
                holders[(stretch * Self::SETS_A_STRETCH + square) * words + word] |= 1 << (column % 64);
            }
        }
        Self { kings: kings + crowned.count() as u8, sets, ranks, words, holders }
    }

    pub fn width(&self) -> usize {
        self.sets.len()
    }

    /// The stretches of `W` words, which must be [`words`](Self::words).
    #[inline(always)]
    pub fn stretches<const W: usize>(&self) -> &[[[u64; W]; Self::SETS_A_STRETCH]] {
        self.holders.as_chunks().0.as_chunks().0
    }
}
