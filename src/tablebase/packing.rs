//! Packing blocks of results and distances. See `docs/formats.md`.
//!
//! Impossible placements and pending captures are never looked up, so they take whatever value
//! lengthens a run.

use super::cell::{Cell, Distances};
use super::wdl::Wdl;

/// Positions in a block of results. A probe scans half a block on average.
pub(super) const RESULTS_BLOCK: usize = 1024;
/// Positions in a block of distances. A probe inflates a whole block.
pub(super) const DISTANCES_BLOCK: usize = 4096;

const LONG_RUNS: [u16; 11] = [48, 56, 64, 80, 96, 128, 192, 256, 384, 512, 1024];
const CODES_A_RESULT: usize = 51;

/// The length of the run that each byte stands for.
static RUN_LENGTH: [u16; 256] = {
    let mut lengths = [0; 256];
    let mut code = 0;
    while code < 5 * CODES_A_RESULT {
        let class = code % CODES_A_RESULT;
        lengths[code] = if class < 40 { class as u16 + 1 } else { LONG_RUNS[class - 40] };
        code += 1;
    }
    lengths
};

fn result_of(code: u8) -> Option<Wdl> {
    Wdl::ALL.get(usize::from(code) / CODES_A_RESULT).copied()
}

pub(super) fn pack_results(mut cells: &[Cell]) -> Vec<u8> {
    let mut runs = Vec::new();
    while !cells.is_empty() {
        let wdl = cells.iter().find_map(|cell| cell.stored_wdl()).unwrap_or(Wdl::Draw);
        // The last run may overshoot the block.
        let length =
            cells.iter().position(|cell| cell.stored_wdl().is_some_and(|other| other != wdl)).unwrap_or(RESULTS_BLOCK);
        let class = RUN_LENGTH[..CODES_A_RESULT].partition_point(|&run| usize::from(run) <= length) - 1;
        runs.push((wdl as usize * CODES_A_RESULT + class) as u8);
        cells = cells.get(usize::from(RUN_LENGTH[class])..).unwrap_or_default();
    }
    runs
}

/// The result at `offset` in a packed block.
#[inline]
pub(super) fn find_result(runs: &[u8], offset: usize) -> Option<Wdl> {
    let mut end = 0;
    let covers_offset = |&&code: &&u8| {
        end += usize::from(RUN_LENGTH[usize::from(code)]);
        end > offset
    };
    result_of(*runs.iter().find(covers_offset)?)
}

/// Appends a whole block's results.
pub(super) fn unpack_results(runs: &[u8], results: &mut Vec<Wdl>) -> Option<()> {
    let end = results.len() + RESULTS_BLOCK;
    for &code in runs {
        results.resize(end.min(results.len() + usize::from(RUN_LENGTH[usize::from(code)])), result_of(code)?);
    }
    (results.len() == end).then_some(())
}

pub(super) fn pack_distances(cells: &[Cell]) -> Vec<u8> {
    const LEVEL: u8 = 4;
    let mut planes = vec![0; 3 * DISTANCES_BLOCK];
    let mut last = Distances::default();
    for (at, cell) in cells.iter().enumerate() {
        last = cell.stored_distances().unwrap_or(last);
        planes[at] = last.king_plies;
        planes[DISTANCES_BLOCK + at] = last.plies.wrapping_sub(last.king_plies);
        planes[2 * DISTANCES_BLOCK + at] = last.hurried_plies.wrapping_sub(last.plies);
    }
    miniz_oxide::deflate::compress_to_vec(&planes, LEVEL)
}

/// An inflated block of distances.
pub(super) struct DistanceBlock(Vec<u8>);

impl DistanceBlock {
    pub fn unpack(packed: &[u8]) -> Option<Self> {
        let planes = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, 4 * DISTANCES_BLOCK).ok()?;
        (planes.len() == 3 * DISTANCES_BLOCK).then_some(Self(planes))
    }

    /// The distances of the position with this index in its slice.
    pub fn get(&self, index: usize) -> Distances {
        let plane = |plane: usize| self.0[plane * DISTANCES_BLOCK + index % DISTANCES_BLOCK];
        let plies = plane(0).wrapping_add(plane(1));
        Distances { plies, king_plies: plane(0), hurried_plies: plies.wrapping_add(plane(2)) }
    }
}
