//! Proving stored tables right.

use std::path::Path;

use super::known::Known;
use super::plan::{files_of, pairs};
use super::reader::Reader;
use super::solver::{Bundle, Solver, seen_by};
use super::successors::first_misfit;
use super::value;
use crate::rules::Position;
use crate::storage::{FileError, FormatError};
use crate::tablebase::material::{Material, Place};
use crate::tablebase::probe::BUILT_IN_FILES;
use crate::tablebase::table::{Table, TableKind};
use crate::tablebase::{Distances, Summary};

/// Of how many positions the ordinary move generator confirms the value. It is many times slower than solving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// All of up to six pieces, and one in [`Depth::SAMPLE`] of larger slices.
    Sampled,
    /// All.
    Full,
}

impl Depth {
    /// A prime, so that the sample is spread over all placements of the kings.
    pub const SAMPLE: usize = 61;

    fn stride(self, material: Material) -> usize {
        if self == Self::Sampled && material.pieces() > 6 { Self::SAMPLE } else { 1 }
    }
}

/// The indices that [`verify`] reports in all for `slices`.
pub fn total_work(slices: &[Material]) -> u64 {
    pairs(slices).into_iter().map(Material::pair_size).sum()
}

/// Checks the tables of `slices` and their reverses in `folder`, or the built-in ones, and returns the faults.
///
/// Of other slices that they can turn into, only the checksums are tested. Then each slice is solved
/// again from the stored slices that it turns into, and must match. The ordinary move generator, which
/// the solver does not use for kings, confirms that each value is the best of its successors'.
/// `advance` is told of each batch of indices done.
pub fn verify(
    folder: Option<&Path>,
    slices: &[Material],
    depth: Depth,
    advance: impl Fn(Material, u64) + Sync,
) -> Vec<FileError> {
    let open =
        |slice, kind| folder.map_or_else(|| built_in_table(slice, kind), |folder| Table::open(folder, slice, kind));
    let faults: Vec<FileError> = files_of(&Material::with_successors(slices))
        .filter_map(|(slice, kind)| open(slice, kind).and_then(|table| table.check()).err())
        .collect();
    if !faults.is_empty() {
        return faults;
    }
    let (mut known, pairs) = (Known::new(), pairs(slices));
    let check = |(number, &pair): (usize, &Material)| {
        let open_results = |slice| open(slice, TableKind::Results);
        known.prepare(&pairs[number..], open_results)?;
        let tables = |slice| Ok([open_results(slice)?, open(slice, TableKind::Distances)?]);
        let tables = pair.with_reverse().into_iter().map(tables).collect::<Result<Vec<_>, FileError>>()?;
        check_pair(Solver::new(pair, &known, open_results)?, &tables, depth.stride(pair), &|work| advance(pair, work))
    };
    // What is built on a wrong slice cannot be judged, so the first fault ends the check.
    pairs.iter().enumerate().try_for_each(check).err().into_iter().collect()
}

fn built_in_table(material: Material, kind: TableKind) -> Result<Table, FileError> {
    let name = kind.file_name(material);
    let bytes = BUILT_IN_FILES.get_file(&name).map_or(&[][..], |file| file.contents());
    Table::from_bytes(bytes).map_err(|cause| FileError::new(name, cause))
}

/// `tables` has the results and the distances of each slice of the pair.
fn check_pair(
    mut solver: Solver<'_>,
    tables: &[[Table; 2]],
    stride: usize,
    advance: &(impl Fn(u64) + Sync),
) -> Result<(), FileError> {
    let mut summaries: Vec<Summary> =
        tables.iter().map(|[results, _]| Summary::empty(results.summary.material)).collect();
    for layer in 0..solver.layout.layers() {
        let bundles = solver.solve(layer, |solver, bundle| {
            let check_side = |(mover, tables): (usize, &[Table; 2])| {
                compare(solver, bundle, mover, tables)?;
                blame(&tables[0], first_misfit(solver, bundle, mover, stride))?;
                advance(bundle.cells[mover].values.len() as u64);
                Ok(Summary::of(bundle, mover, &summaries[mover]))
            };
            tables.iter().enumerate().map(check_side).collect::<Result<Vec<_>, _>>()
        })?;
        for bundle in bundles {
            summaries.iter_mut().zip(bundle).for_each(|(summary, more)| summary.extend(&more));
        }
    }
    let mut files =
        tables.iter().zip(summaries).flat_map(|(tables, summary)| tables.iter().map(move |table| (table, summary)));
    match files.find(|(table, summary)| table.summary != *summary) {
        Some((table, _)) => Err(FileError::new(&table.path, FormatError::Content("its counts are wrong".into()))),
        None => Ok(()),
    }
}

/// Compares the stored results and distances of one side of `bundle` with those just solved.
fn compare(solver: &Solver<'_>, bundle: &Bundle<'_>, mover: usize, tables: &[Table; 2]) -> Result<(), FileError> {
    let (cells, size) = (bundle.cells[mover], solver.material.grid_size());
    let (mut result_reader, mut distance_reader) = (Reader::<u8>::default(), Reader::<Distances>::default());
    let (mut results, mut distances) = (Vec::new(), Vec::new());
    let mut placements: Vec<_> = bundle.placements.iter().copied().enumerate().collect();
    placements.retain(|&(_, placement)| solver.men(mover, placement).is_some());
    // Version 1 has another order, and a block is to be inflated once.
    placements.sort_by_cached_key(|&(_, placement)| tables[1].find(Place { men: seen_by(mover, placement), cell: 0 }));
    for (number, placement) in placements {
        let (men, range) = (seen_by(mover, placement), number * size..(number + 1) * size);
        result_reader.read(&tables[0], men, &mut results)?;
        let solved = cells.values[range.clone()].iter().zip(&cells.quiet[range.clone()]);
        let mut errors = solved
            .zip(&results)
            .map(|((&value, &quiet), &stored)| quiet & (value::grade(value) ^ value::grade(stored)));
        // Looking at all of them is quicker than looking for the first.
        if errors.clone().fold(0, |all, error| all | error) != 0 {
            return blame(&tables[0], errors.position(|error| error != 0).map(|cell| Place { men, cell }));
        }
        distance_reader.read(&tables[1], men, &mut distances)?;
        let mut wrong = None;
        cells.for_each_distance(range.clone(), |at, solved| {
            if solved != distances[at - range.start] {
                wrong = Some(Place { men, cell: at - range.start });
            }
        });
        blame(&tables[1], wrong)?;
    }
    Ok(())
}

fn blame(table: &Table, wrong: Option<Place>) -> Result<(), FileError> {
    let material = table.summary.material;
    let Some(index) = wrong.map(|place| material.index(place)) else { return Ok(()) };
    let place = material.board_at(index).map_or(format!("index {index}"), |board| Position::from(board).to_string());
    Err(FileError::new(
        &table.path,
        FormatError::Content(format!("the value of {place} does not follow from its successors")),
    ))
}

#[cfg(test)]
mod tests {
    use super::super::cells::Cells;
    use super::*;

    #[test]
    fn the_ordinary_move_generator_finds_any_value_that_is_off_by_one() {
        let (pair, mut known) = ("1m1K-v-0m1K".parse().unwrap(), Known::new());
        let open = |slice| built_in_table(slice, TableKind::Results);
        known.prepare(&[pair], open).unwrap();
        let spoil_each = |solver: &Solver<'_>, bundle: &Bundle<'_>| {
            assert!(first_misfit(solver, bundle, 0, 1).is_none());
            for at in (0..bundle.cells[0].values.len()).step_by(17) {
                let mut cells = Cells { values: bundle.cells[0].values.clone(), ..Cells::default() };
                cells.values[at] ^= 1;
                let wrong = Bundle { cells: [&cells, bundle.cells[1]], ..*bundle };
                assert_eq!(first_misfit(solver, &wrong, 0, 1).map(|place| place.cell), Some(at % pair.grid_size()));
            }
            Ok(())
        };
        assert_eq!(Solver::new(pair, &known, open).unwrap().solve(0, spoil_each).unwrap().len(), 1);
    }
}
