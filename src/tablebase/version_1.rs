//! Reading the blocks of files of version 1, which are in the order of the plain index.

use super::distances::{DistanceBlock, Distances};
use super::wdl::Wdl;

pub(super) const RESULTS_BLOCK: usize = 1024;
pub(super) const DISTANCES_BLOCK: usize = 4096;
/// The base of the material code.
pub(super) const RADIX: u64 = 6;
pub(super) const OFFSET_BYTES: usize = 4;

const LONG_RUNS: [u16; 11] = [48, 56, 64, 80, 96, 128, 192, 256, 384, 512, 1024];
const CODES_A_RESULT: usize = 51;

/// The length of the run that each byte stands for.
pub(super) static RUN_LENGTH: [u16; 256] = {
    let mut lengths = [0; 256];
    let mut code = 0;
    while code < 5 * CODES_A_RESULT {
        let class = code % CODES_A_RESULT;
        lengths[code] = if class < 40 { class as u16 + 1 } else { LONG_RUNS[class - 40] };
        code += 1;
    }
    lengths
};

pub(super) fn result_of(code: u8) -> Option<Wdl> {
    Wdl::ALL.get(usize::from(code) / CODES_A_RESULT).copied()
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

pub(super) fn unpack_distances(packed: &[u8]) -> Option<DistanceBlock> {
    let planes = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, 4 * DISTANCES_BLOCK).ok()?;
    let run = |at: usize| {
        (at as u16 + 1, Distances::from_differences([0, 1, 2].map(|plane| planes[plane * DISTANCES_BLOCK + at])))
    };
    (planes.len() == 3 * DISTANCES_BLOCK).then(|| DistanceBlock((0..DISTANCES_BLOCK).map(run).collect()))
}
