//! The smaller slices that captures lead to, unpacked and with their own captures played out.

use rayon::prelude::*;

use super::bands::{Spread, transpose};
use super::captures::{Men, add_captures};
use super::kings::Columns;
use super::reader::Reader;
use super::value;
use crate::rules::{Bitboard, Board, Square};
use crate::storage::FileError;
use crate::tablebase::Wdl;
use crate::tablebase::material::{KING_SQUARES, MAN_SQUARES, Material, Place, all_sets, size_and_rank};
use crate::tablebase::table::Table;

pub(super) struct Known {
    /// What a capture into each position is worth, by the code and the plain index of the position
    /// with the capturing side to move. That side's kings thus give the row, as they do before the capture.
    worth: Vec<Vec<u8>>,
    /// By the size of a set of kings, a square in it and its rank: the rank of the rest.
    ranks_without: Vec<Vec<Vec<u32>>>,
}

impl Known {
    pub fn new() -> Self {
        Self { worth: vec![Vec::new(); Material::CODES], ranks_without: Vec::new() }
    }

    /// The slices that solving `pair` looks into, each after those that it needs itself.
    fn needed_for(pair: Material) -> Vec<Material> {
        let sides = [pair, pair.reversed()];
        let roots: Vec<_> = sides.into_iter().chain(sides.into_iter().filter_map(Material::after_promotion)).collect();
        let mut slices = Material::reach(&roots, Material::after_captures);
        slices.retain(|slice| slice.pieces() < pair.pieces());
        slices
    }

    /// The slices that may be held while the first of `pairs` is solved: its own and those of the next few.
    pub fn held_for(pairs: &[Material]) -> Vec<Material> {
        let needed: Vec<_> = pairs.iter().take(4).flat_map(|&pair| Self::needed_for(pair)).collect();
        Material::reach(&needed, |_| std::iter::empty())
    }

    /// Takes in what the first of `pairs` needs, and drops what is not [held](Self::held_for) for it.
    pub fn prepare(
        &mut self,
        pairs: &[Material],
        open: impl Fn(Material) -> Result<Table, FileError>,
    ) -> Result<(), FileError> {
        let (pair, mut kept) = (pairs[0], vec![Vec::new(); Material::CODES]);
        for code in Self::held_for(pairs).into_iter().map(|slice| slice.reversed().code()) {
            kept[code] = std::mem::take(&mut self.worth[code]);
        }
        self.worth = kept;
        // Captures that crown can turn every man into a king.
        for kings in self.ranks_without.len() as u8..=pair.own.pieces().max(pair.enemy.pieces()) as u8 {
            let sets = all_sets(kings, KING_SQUARES);
            let without =
                |square: Square| sets.iter().map(|&set| size_and_rank(set & !square.bitboard()).1 as u32).collect();
            self.ranks_without.push(Square::all().map(without).collect());
        }
        for slice in Self::needed_for(pair) {
            if self.worth[slice.reversed().code()].is_empty() {
                self.worth[slice.reversed().code()] = self.unpack(&open(slice)?)?;
            }
        }
        Ok(())
    }

    fn unpack(&self, table: &Table) -> Result<Vec<u8>, FileError> {
        let material @ Material { own, enemy } = table.summary.material;
        let [own_men, enemy_men] = [own, enemy].map(|army| all_sets(army.men, MAN_SQUARES));
        let (rows, columns) = (all_sets(own.kings, KING_SQUARES), Columns::new(enemy.kings, None));
        let mut worth = vec![0; material.size()];
        let grids = worth.par_chunks_mut(material.grid_size()).enumerate();
        grids.try_for_each_init(Conversions::default, |conversions, (placement, grid)| {
            let ranks = [placement % own_men.len(), placement / own_men.len()];
            let Some(men) = Men::new(own_men[ranks[0]], enemy_men[ranks[1]]) else { return Ok(()) };
            conversions.read(table, ranks)?;
            conversions.worth(self, men, &rows, &columns, grid, Spread::of(material));
            Ok::<(), FileError>(())
        })?;
        Ok(worth)
    }

    /// What is known from `place` on, where `material` has the capturing side first.
    #[inline(always)]
    pub fn from(&self, material: Material, place: Place) -> &[u8] {
        &self.worth[material.code()][material.index(place)..]
    }

    /// What the capture that has led to `board` is worth.
    #[inline(always)]
    pub fn worth(&self, board: &Board) -> u8 {
        if board.own().is_empty() {
            return value::new(Wdl::Win, 1);
        }
        let (material, place) = Material::locate(&board.pass());
        self.from(material, place)[0]
    }

    /// By the rank of a set of `kings` that holds `square`, the rank of the rest.
    #[inline(always)]
    pub fn ranks_without(&self, kings: u8, square: Square) -> &[u32] {
        &self.ranks_without[usize::from(kings)][square.index()]
    }
}

/// Tells what a move into each position of a stored grid is worth, if that move changes the material.
#[derive(Default)]
pub(super) struct Conversions {
    reader: Reader<u8>,
    stored: Vec<u8>,
    resolved: Vec<u8>,
}

impl Conversions {
    /// Turns to the grid with men of these ranks. The table must always be the same.
    pub fn read(&mut self, table: &Table, men: [usize; 2]) -> Result<(), FileError> {
        self.reader.read(table, men, &mut self.stored)
    }

    /// Fills `worth`, which has a row for each of `columns`. It is impossible where a king of those shares a square.
    pub fn worth(
        &mut self,
        known: &Known,
        men: Men,
        rows: &[Bitboard],
        columns: &Columns,
        worth: &mut [u8],
        spread: Spread,
    ) {
        self.resolved.clear();
        self.resolved.resize(worth.len(), value::IMPOSSIBLE);
        add_captures(known, men, rows, columns, &mut self.resolved, spread);
        let stored = self.stored.chunks(self.stored.len() / rows.len());
        for ((&kings, row), stored) in rows.iter().zip(self.resolved.chunks_mut(columns.width())).zip(stored) {
            let blocked = (kings | men.all()).pack();
            for ((cell, &set), &rank) in row.iter_mut().zip(&columns.sets).zip(&columns.ranks) {
                let quiet = stored[rank as usize] & value::mask(*cell == value::IMPOSSIBLE && set & blocked == 0);
                *cell = value::negated(*cell | quiet);
            }
        }
        transpose(&self.resolved, columns.width(), worth, spread);
    }
}
