//! The packed part of a slice, which grows into its two files.

use std::cmp::Reverse;

use multiversion::multiversion;
use rayon::prelude::*;

use super::bands::Spread;
use super::cells::Cells;
use super::packing::{count, pack_distances, pack_results};
use super::solver::{Bundle, seen_by};
use super::value::{self, DRAW, mask};
use crate::tablebase::layout::Layout;
use crate::tablebase::material::Place;
use crate::tablebase::summary::Record;
use crate::tablebase::table::{OFFSET_BYTES, VERSION};
use crate::tablebase::{Material, Summary, TableKind, Wdl};

#[derive(Default)]
struct Blocks {
    lengths: Vec<u32>,
    bytes: Vec<u8>,
}

impl Blocks {
    fn pack(kind: TableKind, cells: &Cells, spread: Spread) -> Self {
        const BLOCKS_A_PART: usize = 64;
        let (size, total) = (kind.block_size(VERSION), cells.values.len());
        let pack = if kind == TableKind::Results { pack_results } else { pack_distances };
        let pack_part = |first: usize| {
            let mut blocks = Self::default();
            for start in (first..total).step_by(size).take(BLOCKS_A_PART) {
                let before = blocks.bytes.len();
                pack(cells, start..total.min(start + size), &mut blocks.bytes);
                blocks.lengths.push((blocks.bytes.len() - before) as u32);
            }
            blocks
        };
        let firsts: Vec<usize> = (0..total).step_by(size * BLOCKS_A_PART).collect();
        let parts_a_thread = if spread.0 { 1 } else { firsts.len() };
        firsts.into_par_iter().with_min_len(parts_a_thread).map(pack_part).reduce(Self::default, |mut all, part| {
            all.extend(&part);
            all
        })
    }

    fn extend(&mut self, more: &Self) {
        self.lengths.extend(&more.lengths);
        self.bytes.extend(&more.bytes);
    }
}

pub(super) struct Draft {
    pub summary: Summary,
    /// By kind.
    blocks: [Blocks; 2],
}

impl Draft {
    pub fn new(material: Material) -> Self {
        Self { summary: Summary::empty(material), blocks: Default::default() }
    }

    /// Packs the side of `bundle` on which `mover` is to move. `so_far` is the summary of the earlier layers.
    pub fn of(bundle: &Bundle<'_>, mover: usize, so_far: &Summary, spread: Spread) -> Self {
        let blocks = TableKind::ALL.map(|kind| Blocks::pack(kind, bundle.cells[mover], spread));
        Self { summary: Summary::of(bundle, mover, so_far), blocks }
    }

    pub fn extend(&mut self, more: &Self) {
        self.summary.extend(&more.summary);
        self.blocks.iter_mut().zip(&more.blocks).for_each(|(blocks, more)| blocks.extend(more));
    }

    /// The bytes of a file. Blocks that are still to come are left empty.
    pub fn file(&self, kind: TableKind) -> Vec<u8> {
        let Blocks { lengths, bytes } = &self.blocks[kind as usize];
        let blocks = Layout::new(self.summary.material, kind.block_size(VERSION)).blocks;
        let mut content = self.summary.to_bytes();
        let mut offset = (Summary::BYTES + OFFSET_BYTES * (blocks + 1)) as u64;
        for &length in lengths.iter().chain(std::iter::repeat(&0)).take(blocks + 1) {
            content.extend(offset_bytes(offset));
            offset += u64::from(length);
        }
        content.extend(bytes);
        kind.format().seal(&content)
    }

    /// Appends it to a record of the journal.
    pub fn write(&self, record: &mut Vec<u8>) {
        record.extend(self.summary.to_bytes());
        for Blocks { lengths, bytes } in &self.blocks {
            record.extend([lengths.len() as u32].iter().chain(lengths).flat_map(|number| number.to_le_bytes()));
            record.extend(bytes);
        }
    }

    /// Takes what [`write`](Self::write) made off the front of `record`.
    pub fn read(record: &mut &[u8]) -> Option<Self> {
        let summary = Summary::from_bytes(record.split_off(..Summary::BYTES)?, Material::RADIX as u64)?;
        let number = |record: &mut &[u8]| Some(u32::from_le_bytes(record.split_off(..4)?.try_into().ok()?));
        let mut blocks = || {
            let lengths: Vec<u32> = (0..number(record)?).map(|_| number(record)).collect::<Option<_>>()?;
            let bytes = record.split_off(..lengths.iter().map(|&length| length as usize).sum())?.to_vec();
            Some(Blocks { lengths, bytes })
        };
        Some(Self { summary, blocks: [blocks()?, blocks()?] })
    }
}

fn offset_bytes(offset: u64) -> [u8; OFFSET_BYTES] {
    std::array::from_fn(|byte| offset.to_le_bytes()[byte])
}

impl Summary {
    pub(super) fn empty(material: Material) -> Self {
        Self::from_words(material, [0; 10])
    }

    /// Of the side of `bundle` on which `mover` is to move. Records short of those `so_far` are left out.
    pub(super) fn of(bundle: &Bundle<'_>, mover: usize, so_far: &Self) -> Self {
        let (cells, material) = (bundle.cells[mover], so_far.material);
        let (counts, [plies, king_plies]) = tally(cells);
        let mut summary = Self { counts, ..Self::empty(material) };
        let is_record = |plies: u8, record: Record| u64::from(plies) >= record.plies.max(1);
        if is_record(plies, so_far.longest_win) || is_record(king_plies, so_far.most_king_moves) {
            let size = material.grid_size();
            let record = |at: usize, plies: u8| {
                let index =
                    material.index(Place { men: seen_by(mover, bundle.placements[at / size]), cell: at % size });
                Record { plies: plies.into(), index: index as u64 }
            };
            cells.for_each_distance(0..cells.values.len(), |at, distances| {
                let wdl = value::wdl(cells.values[at]);
                if distances.plies == plies && wdl == Wdl::Win {
                    summary.longest_win.improve(record(at, plies));
                }
                if distances.king_plies == king_plies && wdl > Wdl::Draw {
                    summary.most_king_moves.improve(record(at, king_plies));
                }
            });
        }
        summary
    }

    pub(super) fn extend(&mut self, more: &Self) {
        self.counts.iter_mut().zip(more.counts).for_each(|(count, more)| *count += more);
        self.longest_win.improve(more.longest_win);
        self.most_king_moves.improve(more.most_king_moves);
    }

    fn to_bytes(self) -> Vec<u8> {
        let records =
            [self.longest_win, self.most_king_moves].into_iter().flat_map(|record| [record.plies, record.index]);
        [self.material.code() as u64].into_iter().chain(self.counts).chain(records).flat_map(u64::to_le_bytes).collect()
    }
}

impl Record {
    /// Among equals the lowest index counts, whatever the order of solving.
    fn improve(&mut self, other: Self) {
        *self = std::cmp::max_by_key(*self, other, |record| (record.plies, Reverse(record.index)));
    }
}

/// The number of positions with each result, and the most plies and king plies of a quiet win.
#[multiversion(targets("x86_64+avx2"))]
fn tally(cells: &Cells) -> ([u64; 5], [u8; 2]) {
    let mut counts = [0; 5];
    for part in cells.values.chunks(1 << 14) {
        for (grade, total) in (0..).zip(&mut counts) {
            *total += count(part, |value| (value != value::IMPOSSIBLE) & (value::grade(value) == grade));
        }
    }
    let (mut most_plies, mut most_king_plies) = (0, 0);
    for ((&value, &quiet), &king_plies) in cells.values.iter().zip(&cells.quiet).zip(&cells.king_plies) {
        most_plies = most_plies.max(value::plies(value) & quiet & mask(value > DRAW + 1));
        most_king_plies = most_king_plies.max(king_plies & quiet & mask(value > DRAW));
    }
    (counts, [most_plies, most_king_plies])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tablebase::table::read_offset;

    #[test]
    fn an_offset_past_32_bits_is_read_back() {
        assert_eq!(read_offset(offset_bytes(0x12_3456_789A)), Some(0x12_3456_789A));
    }
}
