//! The best capture in every position of a grid.
//!
//! A row fixes all pieces but the other side's kings. A capture is followed once for the row,
//! together with the set of the columns in which it is possible. `verify` compares the outcome
//! with that of the ordinary move generator.

use std::ops::{BitAnd, BitOr, Not};

use arrayvec::ArrayVec;
use multiversion::multiversion;

use super::bands::{LANES, Spread};
use super::kings::{Columns, WIDE};
use super::known::Known;
use super::value;
use crate::rules::{Bitboard, Board, Color, MoveList, Square};
use crate::tablebase::Wdl;
use crate::tablebase::material::{Army, KING_SQUARES, MAX_PIECES, Material, Place, size_and_rank};

/// The men of the mover and of the other side, as the mover sees them.
#[derive(Clone, Copy)]
pub(super) struct Men {
    pub own: Bitboard,
    pub enemy: Bitboard,
}

impl Men {
    /// From each side's men as it sees them itself, unless two share a square.
    pub fn new(own: Bitboard, enemy: Bitboard) -> Option<Self> {
        Some(Self { own, enemy: enemy.turned() }).filter(|men| (men.own & men.enemy).is_empty())
    }

    pub fn all(self) -> Bitboard {
        self.own | self.enemy
    }

    pub fn with_kings(self, own: Bitboard, enemy: Bitboard) -> Board {
        Board::new_unchecked(self.own | own, self.enemy | enemy, own | enemy, Color::White)
    }
}

/// Raises each cell of `grid` to the value of its best capture, if it has one.
pub(super) fn add_captures(
    known: &Known,
    men: Men,
    rows: &[Bitboard],
    columns: &Columns,
    grid: &mut [u8],
    spread: Spread,
) {
    let rows_a_part = if spread.0 { LANES } else { rows.len() };
    let parts = rows.chunks(rows_a_part).zip(grid.chunks_mut(rows_a_part * columns.width()));
    spread.each(parts, |(rows, cells)| match (columns.kings, columns.words) {
        (0, _) => capture_men(known, men, rows, cells),
        (_, 1) => capture_in_columns::<1>(known, men, rows, columns, cells),
        _ => capture_in_columns::<WIDE>(known, men, rows, columns, cells),
    });
}

/// Without kings to capture a row is one position.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn capture_men(known: &Known, men: Men, rows: &[Bitboard], cells: &mut [u8]) {
    let mut captures = MoveList::new();
    for (&kings, cell) in rows.iter().zip(cells).filter(|(kings, _)| (**kings & men.all()).is_empty()) {
        let board = men.with_kings(kings, Bitboard::EMPTY);
        board.add_captures(&mut captures);
        for capture in captures.drain(..) {
            *cell = (*cell).max(known.worth(&board.play_unchecked(capture)));
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn capture_in_columns<const W: usize>(known: &Known, men: Men, rows: &[Bitboard], columns: &Columns, cells: &mut [u8]) {
    let (mut jumps, width) = (Vec::new(), columns.width());
    let (own_men, enemy_men) = (size_and_rank(men.own), size_and_rank(men.enemy.turned()));
    for (&kings, row) in rows.iter().zip(cells.chunks_mut(width)).filter(|(kings, _)| (**kings & men.all()).is_empty())
    {
        let stretches = columns.stretches::<W>().iter().zip(columns.ranks.chunks(64 * W)).zip(row.chunks_mut(64 * W));
        for ((holders, ranks), cells) in stretches {
            let mut possible = Set(holders[KING_SQUARES]);
            for square in men.all() | kings {
                possible = possible & !Set(holders[square.index()]);
            }
            if !possible.any() {
                continue;
            }
            for from in men.own | kings {
                let was_man = men.own.contains(from);
                let (other_men, other_kings) = (men.own & !from.bitboard(), kings & !from.bitboard());
                let mut hunt = Hunt {
                    known,
                    holders,
                    ranks,
                    cells,
                    jumps: &mut jumps,
                    other_men,
                    other_kings,
                    own_men,
                    enemy_men,
                    was_man,
                    prey: men.enemy,
                    enemy_kings: columns.kings,
                };
                hunt.run(from.bitboard().bits(), possible);
            }
        }
    }
}

/// A set of columns.
#[derive(Clone, Copy)]
struct Set<const W: usize>([u64; W]);

impl<const W: usize> Set<W> {
    const EMPTY: Self = Self([0; W]);

    #[inline(always)]
    fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    /// Raises each of its `cells` to the `worth` of its rank.
    #[inline(always)]
    fn raise(self, cells: &mut [u8], ranks: &[u32], worth: impl Fn(usize) -> u8) {
        let (ranks, mut words) = (&ranks[..cells.len()], 0u32);
        for word in 0..W {
            words |= u32::from(self.0[word] != 0) << word;
        }
        while words != 0 {
            let word = words.trailing_zeros() as usize % W;
            let mut bits = self.0[word];
            while bits != 0 {
                let column = 64 * word + bits.trailing_zeros() as usize;
                cells[column] = cells[column].max(worth(ranks[column] as usize));
                bits &= bits - 1;
            }
            words &= words - 1;
        }
    }

    #[inline(always)]
    fn combine(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..W {
            self.0[word] = combine(self.0[word], other.0[word]);
        }
        self
    }
}

impl<const W: usize> BitAnd for Set<W> {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, u64::bitand)
    }
}

impl<const W: usize> BitOr for Set<W> {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, u64::bitor)
    }
}

impl<const W: usize> Not for Set<W> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self.combine(self, |word, _| !word)
    }
}

/// The rotations of a square's bit that make a diagonal step, once round the compass.
const WAYS: [u32; 4] = [9, 7, 64 - 9, 64 - 7];
/// The squares on which a piece can be jumped. One step from them never wraps round the board.
const INNER: u64 = Bitboard::from_bits(0x007E_7E7E_7E7E_7E00).bits();

/// A jump whose landing is still to be followed up.
struct Jump<const W: usize> {
    /// Where it is possible.
    columns: Set<W>,
    /// The square just behind the victim.
    behind: u64,
    /// The victims so far, who stay on the board until the move ends.
    taken: u64,
    way: usize,
    is_king: bool,
}

/// The captures of one piece.
struct Hunt<'a, const W: usize> {
    known: &'a Known,
    holders: &'a [[u64; W]; KING_SQUARES + 1],
    ranks: &'a [u32],
    cells: &'a mut [u8],
    jumps: &'a mut Vec<Jump<W>>,
    other_men: Bitboard,
    other_kings: Bitboard,
    /// The number and the rank of each side's men before the capture.
    own_men: (u8, usize),
    enemy_men: (u8, usize),
    was_man: bool,
    /// The other side's men.
    prey: Bitboard,
    enemy_kings: u8,
}

impl<const W: usize> Hunt<'_, W> {
    #[inline(always)]
    fn run(&mut self, from: u64, columns: Set<W>) {
        for way in 0..WAYS.len() {
            self.look(from, way, !self.was_man, 0, columns);
        }
        while let Some(jump) = self.jumps.pop() {
            self.land(&jump);
        }
    }

    /// The columns in which a king of the other side stands on `square`.
    #[inline(always)]
    fn held(&self, square: u64) -> Set<W> {
        Set(self.holders[square.trailing_zeros() as usize / 2 % KING_SQUARES])
    }

    /// The squares with no piece of the mover's, and no victim.
    #[inline(always)]
    fn open(&self, taken: u64) -> u64 {
        (!(self.other_men | self.other_kings)).bits() & !taken
    }

    /// Notes the jumps from `at` in one direction, and returns the columns that have one.
    #[inline(always)]
    fn look(&mut self, mut at: u64, way: usize, is_king: bool, taken: u64, mut columns: Set<W>) -> Set<W> {
        let (open, prey, mut jumping) = (self.open(taken), self.prey.bits(), Set::EMPTY);
        loop {
            at = at.rotate_left(WAYS[way % 4]) & open & INNER;
            if at == 0 {
                return jumping;
            }
            let (behind, is_prey) = (at.rotate_left(WAYS[way % 4]), at & prey != 0);
            if behind & open & !prey != 0 {
                let victims = if is_prey { columns } else { columns & self.held(at) };
                let columns = victims & !self.held(behind);
                if columns.any() {
                    jumping = jumping | columns;
                    self.jumps.push(Jump { columns, behind, taken: taken | at, way, is_king });
                }
            }
            if is_prey || !is_king {
                return jumping;
            }
            columns = columns & !self.held(at);
        }
    }

    /// A king may stop behind its victim only if none of the squares there lets it go on.
    #[inline(always)]
    fn land(&mut self, &Jump { columns, behind, taken, way, is_king }: &Jump<W>) {
        let is_king = is_king || behind & Color::White.crowning_rank().bits() != 0;
        let (prey, free) = (self.prey.bits(), self.open(taken) & !self.prey.bits());
        let next = |at: u64| if is_king && at & INNER != 0 { at.rotate_left(WAYS[way % 4]) & free } else { 0 };
        let mut going_on = Set::EMPTY;
        if prey & INNER & !taken != 0 || (taken & !prey).count_ones() < self.enemy_kings.into() {
            going_on = self.look(behind, way, is_king, taken, columns);
            let (mut at, mut reaching) = (behind, columns);
            while at != 0 {
                reaching = reaching & !self.held(at);
                going_on = going_on | self.look(at, way + 1, is_king, taken, reaching);
                going_on = going_on | self.look(at, way + 3, is_king, taken, reaching);
                at = next(at);
            }
        }
        let (mut at, mut stopping) = (behind, columns & !going_on);
        while at != 0 {
            stopping = stopping & !self.held(at);
            if !stopping.any() {
                break;
            }
            self.finish(Bitboard::from_bits(at), is_king, Bitboard::from_bits(taken), stopping);
            at = next(at);
        }
    }

    /// Looks up what the capture that ends on `to` is worth in each of `columns`.
    #[inline(always)]
    fn finish(&mut self, to: Bitboard, is_king: bool, taken: Bitboard, columns: Set<W>) {
        let (new_man, new_king) = if is_king { (Bitboard::EMPTY, to) } else { (to, Bitboard::EMPTY) };
        let own_men = if self.was_man { size_and_rank(self.other_men | new_man) } else { self.own_men };
        let own_kings = size_and_rank(self.other_kings | new_king);
        let enemy_men =
            if (taken & self.prey).any() { size_and_rank((self.prey & !taken).turned()) } else { self.enemy_men };
        let taken_kings = taken & !self.prey;
        let enemy = Army { men: enemy_men.0, kings: self.enemy_kings - taken_kings.count() as u8 };
        let (known, ranks, kings, cells) = (self.known, self.ranks, self.enemy_kings, &mut *self.cells);
        if enemy.pieces() == 0 {
            return columns.raise(cells, ranks, |_| value::new(Wdl::Win, 1));
        }
        let material = Material { own: Army { men: own_men.0, kings: own_kings.0 }, enemy };
        let row = known.from(material, Place { men: [own_men.1, enemy_men.1], cell: own_kings.1 * enemy.king_sets() });
        let mut victims = taken_kings.into_iter().map(Square::turned);
        match (enemy.kings, kings - enemy.kings) {
            (0, _) => columns.raise(cells, ranks, |_| row[0]),
            (_, 0) => columns.raise(cells, ranks, |rank| row[rank]),
            (_, 1) => {
                let without = victims.next().map_or(&[][..], |victim| known.ranks_without(kings, victim));
                columns.raise(cells, ranks, |rank| row[without[rank] as usize]);
            }
            _ => {
                let withouts = victims.zip((0..=kings).rev()).map(|(victim, kings)| known.ranks_without(kings, victim));
                let withouts: ArrayVec<_, { MAX_PIECES as usize }> = withouts.collect();
                columns.raise(cells, ranks, |rank| row[withouts.iter().fold(rank, |rank, it| it[rank] as usize)]);
            }
        }
    }
}
