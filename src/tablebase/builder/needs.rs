//! What a build will take, from rates that were measured and rounded up.

use std::time::Duration;

use super::known::Known;
use crate::tablebase::Material;

/// An estimate of what a build will take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    /// The slices to build.
    pub slices: usize,
    /// Their indices, which the build reports as it goes.
    pub work: u64,
    /// The most bytes of disk at any time.
    pub disk: u64,
    /// The most bytes of memory at any time.
    pub memory: u64,
    /// The time on one core.
    pub time: Duration,
}

impl Needs {
    pub(super) fn of(pairs: &[Material], threads: usize) -> Self {
        let files = || pairs.iter().map(|&pair| file_bytes(pair));
        Self {
            slices: pairs.iter().map(|pair| pair.with_reverse().len()).sum(),
            work: pairs.iter().map(|pair| pair.pair_size()).sum(),
            // A pair is on disk twice while its journal turns into its files.
            disk: files().sum::<u64>() + files().max().unwrap_or(0),
            memory: (0..pairs.len()).map(|first| memory(&pairs[first..], threads)).max().unwrap_or(0),
            time: pairs.iter().map(|&pair| time(pair)).sum(),
        }
    }
}

/// Draws have no distances, so level material takes least room. A lone piece loses soon, which packs well too.
fn file_bytes(pair: Material) -> u64 {
    let bytes_a_thousand = match (pair.pieces(), pair.own.pieces().min(pair.enemy.pieces())) {
        (7, 3) => 75,
        (6, 3) | (6.., 1) => 100,
        _ => 200,
    };
    pair.pair_size() * bytes_a_thousand / 1000
}

/// The fewer the kings, the less of the work is shared among the positions of a row or of a grid.
fn time(pair: Material) -> Duration {
    let size = pair.size() as u64;
    let rows = size / pair.own.king_sets() as u64 + size / pair.enemy.king_sets() as u64;
    Duration::from_nanos(50 * size + 160 * rows + 800 * (size / pair.grid_size() as u64))
}

/// While the first of `pairs` is solved.
fn memory(pairs: &[Material], threads: usize) -> u64 {
    const PROGRAM: u64 = 30_000_000;
    let (pair, known) = (pairs[0], Known::held_for(pairs).into_iter().map(|slice| slice.size() as u64).sum::<u64>());
    // A layer has up to a seventh of the placements, and two are held for each side.
    let layer = (pair.size() / pair.grid_size()).div_ceil(7);
    let grids = 4 * layer + 20 * layer.min(threads);
    PROGRAM + known + (grids * pair.grid_size()) as u64 + 2 * file_bytes(pair)
}
