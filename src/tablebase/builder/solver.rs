//! Solving a slice together with its reverse, a layer at a time, from the most advanced men back.
//!
//! A man's move leads into the layer solved last, so only two layers are ever in memory.

use std::sync::Mutex;

use multiversion::multiversion;
use rayon::prelude::*;

use super::bands::{Spread, transpose};
use super::captures::{Men, add_captures};
use super::cells::Cells;
use super::grid::{Grid, Marks, reply_to, settle};
use super::kings::{Columns, Rows};
use super::known::{Conversions, Known};
use super::reader::Reader;
use super::value::{self, DRAW, IMPOSSIBLE, LOST_NOW, mask};
use crate::rules::{Bitboard, Color, MoveList, Square, material_limit};
use crate::storage::FileError;
use crate::tablebase::layout::Layout;
use crate::tablebase::material::{MAN_SQUARES, Material, all_sets, size_and_rank};
use crate::tablebase::table::Table;
use crate::tablebase::{Distances, results};

impl Material {
    /// The slices that are solved together: this one, and its reverse if that is another.
    pub(super) fn with_reverse(self) -> Vec<Self> {
        if self.own == self.enemy { vec![self] } else { vec![self, self.reversed()] }
    }

    /// The indices of those slices.
    pub(super) fn pair_size(self) -> u64 {
        (self.size() * self.with_reverse().len()) as u64
    }
}

/// Turns the ranks of the first and the second side's men into those of the mover's and the other's, and back.
pub(super) fn seen_by(mover: usize, men: [usize; 2]) -> [usize; 2] {
    [men[mover], men[1 - mover]]
}

pub(super) struct Side {
    pub men: Vec<Bitboard>,
    pub rows: Rows,
    /// The same kings, for the other side's grids.
    pub columns: Columns,
    /// And with one more on each square of the last rank.
    crowned: Vec<(Square, Columns)>,
    /// The results after this side's promotions.
    pub promoted: Option<Table>,
}

impl Side {
    fn new(slice: Material, open: impl Fn(Material) -> Result<Table, FileError>) -> Result<Self, FileError> {
        let (army, promoted) = (slice.own, slice.after_promotion().map(open).transpose()?);
        let last_rank = Color::White.crowning_rank().into_iter().filter(|_| army.men > 0);
        Ok(Self {
            men: all_sets(army.men, MAN_SQUARES),
            rows: Rows::new(army.kings),
            columns: Columns::new(army.kings, None),
            crowned: last_rank.map(|square| (square, Columns::new(army.kings, Some(square)))).collect(),
            promoted,
        })
    }
}

/// The memory in which a thread solves one side of a bundle.
#[derive(Default)]
struct Bench {
    cells: Cells,
    marks: Marks,
    promotions: Conversions,
    promotion_worth: Vec<u8>,
}

/// Solved placements of the men.
pub(super) struct Bundle<'a> {
    /// The ranks of the first side's men and of the second's.
    pub placements: &'a [[usize; 2]],
    /// By the side to move, a grid for each placement.
    pub cells: [&'a Cells; 2],
}

pub(super) struct Solver<'a> {
    /// With the greater army, which is the first side, to move.
    pub material: Material,
    pub known: &'a Known,
    pub sides: [Side; 2],
    pub layout: Layout,
    /// The plies within which the material must change.
    pub limit: u8,
    pub spread: Spread,
    /// By the side that moves: what a move into each position of the last layer is worth.
    last_layer: [Vec<u8>; 2],
    /// The memory of the layer before that.
    spare_layer: [Vec<u8>; 2],
    benches: Mutex<Vec<[Bench; 2]>>,
}

impl<'a> Solver<'a> {
    /// `known` must be prepared for `material`, and `open` gives the results of a slice.
    pub fn new(
        material: Material,
        known: &'a Known,
        open: impl Fn(Material) -> Result<Table, FileError>,
    ) -> Result<Self, FileError> {
        let any_board = (0..material.size()).find_map(|index| material.board_at(index));
        Ok(Self {
            material,
            known,
            sides: [Side::new(material, &open)?, Side::new(material.reversed(), &open)?],
            layout: Layout::new(material, results::BLOCK),
            limit: any_board.as_ref().and_then(material_limit).map_or(value::LONGEST, |(_, plies)| plies as u8),
            spread: Spread::of(material),
            last_layer: Default::default(),
            spare_layer: Default::default(),
            benches: Mutex::default(),
        })
    }

    /// Solves the layer after the last, and returns what `take` makes of each of its bundles.
    pub fn solve<T: Send>(
        &mut self,
        layer: usize,
        take: impl Fn(&Self, &Bundle<'_>) -> Result<T, FileError> + Sync,
    ) -> Result<Vec<T>, FileError> {
        self.fill_layer(layer, |solver, placements, replies| {
            let idle = || solver.benches.lock().expect("no thread panics while it holds the lock");
            let mut benches = idle().pop().unwrap_or_default();
            solver.solve_bundle(placements, &mut benches, replies)?;
            let taken = take(solver, &Bundle { placements, cells: benches.each_ref().map(|bench| &bench.cells) });
            idle().push(benches);
            taken
        })
    }

    /// Takes `layer` for the last, from the results and the distances of each side that hold it.
    pub fn recall(&mut self, layer: usize, tables: [&[Table; 2]; 2]) -> Result<(), FileError> {
        let recall = |solver: &Self, placements: &[[usize; 2]], replies: [&mut [u8]; 2]| {
            (0..2)
                .rev()
                .zip(replies)
                .try_for_each(|(mover, replies)| solver.recall_side(mover, placements, tables[mover], replies))
        };
        self.fill_layer(layer, recall).map(drop)
    }

    fn fill_layer<T: Send>(
        &mut self,
        layer: usize,
        fill: impl Fn(&Self, &[[usize; 2]], [&mut [u8]; 2]) -> Result<T, FileError> + Sync,
    ) -> Result<Vec<T>, FileError> {
        let (placements, bundle, grid_size) =
            (self.layout.placements(layer), self.layout.bundle(), self.material.grid_size());
        let mut replies = std::mem::take(&mut self.spare_layer);
        let [first, second] = replies.each_mut().map(|replies| {
            replies.resize(placements.len() * grid_size, IMPOSSIBLE);
            replies.par_chunks_mut(bundle * grid_size)
        });
        let bundles = placements.par_chunks(bundle).zip(first.zip(second));
        let taken = bundles.map(|(placements, (first, second))| fill(self, placements, [first, second])).collect();
        self.spare_layer = std::mem::replace(&mut self.last_layer, replies);
        taken
    }

    /// The men as `mover` sees them, unless two share a square.
    pub fn men(&self, mover: usize, placement: [usize; 2]) -> Option<Men> {
        Men::new(self.sides[mover].men[placement[mover]], self.sides[1 - mover].men[placement[1 - mover]])
    }

    /// For each placement of the kings, what it is worth to `mover` to step so that its men become `after`.
    pub fn step_worth(&self, mover: usize, mut placement: [usize; 2], after: Bitboard) -> &[u8] {
        placement[mover] = size_and_rank(after).1;
        let grid_size = self.material.grid_size();
        &self.last_layer[mover][self.layout.find(placement).1 * grid_size..][..grid_size]
    }

    fn solve_bundle(
        &self,
        placements: &[[usize; 2]],
        benches: &mut [Bench; 2],
        mut replies: [&mut [u8]; 2],
    ) -> Result<(), FileError> {
        let grid_size = self.material.grid_size();
        self.spread.each(benches.iter_mut(), |bench| bench.cells.reset(placements.len() * grid_size));
        for (number, &placement) in placements.iter().enumerate() {
            let [Some(first), Some(second)] = [0, 1].map(|mover| self.men(mover, placement)) else { continue };
            let range = number * grid_size..(number + 1) * grid_size;
            self.set_up(0, placement, first, &mut benches[0], range.clone())?;
            self.set_up(1, placement, second, &mut benches[1], range.clone())?;
            let mut parts = benches.iter_mut().zip(&mut replies);
            let grids = [0, 1].map(|mover| {
                let (Bench { cells, marks, .. }, replies) = parts.next().expect("there are two sides");
                let (rows, width) = (&self.sides[mover].rows, self.sides[1 - mover].columns.width());
                Grid { rows, width, cells, range: range.clone(), replies: &mut replies[range.clone()], marks }
            });
            settle(grids, self.limit, self.spread);
        }
        Ok(())
    }

    /// Sets up round zero, in which only a side without a move has lost.
    fn set_up(
        &self,
        mover: usize,
        placement: [usize; 2],
        men: Men,
        bench: &mut Bench,
        range: std::ops::Range<usize>,
    ) -> Result<(), FileError> {
        let (own, enemy) = (&self.sides[mover], &self.sides[1 - mover]);
        let Cells { values, quiet, exits, .. } = &mut bench.cells;
        let [values, quiet, exits] = [values, quiet, exits].map(|field| &mut field[range.clone()]);
        add_captures(self.known, men, &own.rows.sets, &enemy.columns, exits, self.spread);
        mark_possible(men, &own.rows.sets, &enemy.columns, values, quiet, exits);
        let (mut steps, mut crowning) = (MoveList::new(), None);
        men.with_kings(Bitboard::EMPTY, Bitboard::EMPTY).add_quiet_moves(&mut steps);
        for step in &steps {
            let others = men.own ^ step.from().bitboard();
            let Some((table, (_, columns))) =
                own.promoted.as_ref().zip(own.crowned.iter().find(|it| it.0 == step.to()))
            else {
                raise(exits, quiet, self.step_worth(mover, placement, others | step.to().bitboard()));
                continue;
            };
            if crowning.replace(step.from()) != Some(step.from()) {
                bench.promotions.read(table, [placement[1 - mover], size_and_rank(others).1])?;
            }
            let men = Men { own: men.enemy.turned(), enemy: others.turned() };
            bench.promotion_worth.resize(exits.len(), IMPOSSIBLE);
            bench.promotions.worth(self.known, men, &enemy.rows.sets, columns, &mut bench.promotion_worth, self.spread);
            raise(exits, quiet, &bench.promotion_worth);
        }
        mark_blocked(men, &own.rows, &enemy.columns, values, exits);
        Ok(())
    }

    /// Makes `replies` what it is worth to move into the stored positions in which `mover` is to move.
    fn recall_side(
        &self,
        mover: usize,
        placements: &[[usize; 2]],
        tables: &[Table; 2],
        replies: &mut [u8],
    ) -> Result<(), FileError> {
        let (rows, columns, size) =
            (&self.sides[mover].rows.sets, &self.sides[1 - mover].columns, self.material.grid_size());
        let (mut result_reader, mut distance_reader) = (Reader::<u8>::default(), Reader::<Distances>::default());
        let (mut results, mut distances, mut cells) = (Vec::new(), Vec::new(), Cells::default());
        for (&placement, replies) in placements.iter().zip(replies.chunks_mut(size)) {
            let Some(men) = self.men(mover, placement) else { continue };
            result_reader.read(&tables[0], seen_by(mover, placement), &mut results)?;
            distance_reader.read(&tables[1], seen_by(mover, placement), &mut distances)?;
            cells.reset(size);
            let Cells { values, quiet, exits, .. } = &mut cells;
            add_captures(self.known, men, rows, columns, exits, self.spread);
            mark_possible(men, rows, columns, values, quiet, exits);
            for at in (0..size).filter(|&at| quiet[at] != 0) {
                exits[at] = value::new(value::wdl(results[at]), distances[at].plies);
            }
            reply_to(exits, self.limit, values);
            transpose(values, columns.width(), replies, self.spread);
        }
        Ok(())
    }
}

/// Makes the possible positions draws. Those without a capture in `exits` are quiet, and have no move yet.
#[multiversion(targets("x86_64+avx2"))]
fn mark_possible(
    men: Men,
    rows: &[Bitboard],
    columns: &Columns,
    values: &mut [u8],
    quiet: &mut [u8],
    exits: &mut [u8],
) {
    for (&kings, row) in
        rows.iter().zip(values.chunks_mut(columns.width())).filter(|(kings, _)| (**kings & men.all()).is_empty())
    {
        let blocked = (kings | men.all()).pack();
        for (value, &set) in row.iter_mut().zip(&columns.sets) {
            *value = DRAW & mask(set & blocked == 0);
        }
    }
    for ((&value, quiet), exit) in values.iter().zip(quiet).zip(exits) {
        *quiet = mask(value == DRAW) & mask(*exit == IMPOSSIBLE);
        *exit |= LOST_NOW & *quiet;
    }
}

/// Adds a move that is worth `worth` to the exits of the quiet positions.
#[multiversion(targets("x86_64+avx2"))]
fn raise(exits: &mut [u8], quiet: &[u8], worth: &[u8]) {
    for ((exit, &quiet), &worth) in exits.iter_mut().zip(quiet).zip(worth) {
        *exit = (*exit).max(quiet & worth);
    }
}

/// Makes the positions lost that have no exit, and in which no king can step.
#[multiversion(targets("x86_64+avx2+popcnt"))]
fn mark_blocked(men: Men, rows: &Rows, columns: &Columns, values: &mut [u8], exits: &[u8]) {
    let lines = values.chunks_mut(columns.width()).zip(exits.chunks(columns.width()));
    for (&neighbours, (values, exits)) in rows.neighbours.iter().zip(lines) {
        let ways_out = (neighbours & !men.all()).pack();
        if ways_out.count_ones() <= columns.kings.into() {
            for ((value, &exit), &set) in values.iter_mut().zip(exits).zip(&columns.sets) {
                *value = if (exit == LOST_NOW) & (ways_out & !set == 0) { LOST_NOW } else { *value };
            }
        }
    }
}
