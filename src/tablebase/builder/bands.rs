//! Grids of bytes, worked on in bands of rows and runs of columns.
//!
//! A grid has a row for each set of the mover's kings and a column for each set of the other
//! side's. It is thus either one byte or at least a whole run wide, and likewise high.

use multiversion::multiversion;
use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::tablebase::Material;

/// The rows of a band, and the columns of a run. The compiler turns loops over a run into vector instructions.
pub const LANES: usize = 32;
pub type Run = [u8; LANES];

/// Whether the work on one grid is shared among the cores, which pays only where grids are few and large.
#[derive(Clone, Copy)]
pub struct Spread(pub bool);

impl Spread {
    pub fn of(material: Material) -> Self {
        Self(material.own.men + material.enemy.men <= 1 && material.grid_size() > 1 << 16)
    }

    #[inline]
    pub fn each<T: Send>(self, parts: impl Iterator<Item = T> + Send, work: impl Fn(T) + Send + Sync) {
        if self.0 { parts.par_bridge().for_each(work) } else { parts.for_each(work) }
    }
}

/// Where a run of `N` starts in a line of `length`. The last overlaps the one before, to be whole.
#[inline(always)]
pub fn run_start<const N: usize>(run: usize, length: usize) -> usize {
    (run * N).min(length - N)
}

#[inline(always)]
pub fn run_at<const N: usize>(bytes: &[u8], at: usize) -> &[u8; N] {
    bytes[at..].first_chunk().expect("a run lies within its grid")
}

#[inline(always)]
pub fn run_at_mut<const N: usize>(bytes: &mut [u8], at: usize) -> &mut [u8; N] {
    bytes[at..].first_chunk_mut().expect("a run lies within its grid")
}

/// Hands `store` each row of `band`, which is band `number` of the transpose of `source`, at one run.
#[inline(always)]
pub fn transpose_tile(
    (source, source_width): (&[u8], usize),
    (band, number, width): (&mut [u8], usize, usize),
    run: usize,
    mut store: impl FnMut(usize, &mut Run, &Run),
) {
    const HALF: usize = LANES * LANES / 2;
    let (first_row, first_column) = (run_start::<LANES>(number, source_width), run_start::<LANES>(run, width));
    let (mut tile, mut shuffled) = ([0; 2 * HALF], [0; 2 * HALF]);
    for (line, bytes) in tile.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        *bytes = *run_at(source, (first_column + line) * source_width + first_row);
    }
    // A perfect shuffle rotates the ten bits of an index by one, so five of them swap row and column.
    let (mut from, mut to) = (&mut tile, &mut shuffled);
    for _ in 0..LANES.ilog2() {
        for (at, pair) in to.as_chunks_mut().0.iter_mut().enumerate() {
            *pair = [from[at], from[HALF + at]];
        }
        (from, to) = (to, from);
    }
    for (row, bytes) in from.as_chunks().0[number * LANES - first_row..].iter().enumerate() {
        store(row, run_at_mut(band, row * width + first_column), bytes);
    }
}

/// Writes the transpose of `source`, which is `source_width` wide, to `target`.
pub fn transpose(source: &[u8], source_width: usize, target: &mut [u8], spread: Spread) {
    let width = source.len() / source_width;
    if width == 1 || source_width == 1 {
        return target.copy_from_slice(source);
    }
    let bands = target.chunks_mut(LANES * width).enumerate();
    spread.each(bands, |(number, band)| transpose_band((source, source_width), (band, number, width)));
}

#[multiversion(targets("x86_64+avx2"))]
fn transpose_band(source: (&[u8], usize), (band, number, width): (&mut [u8], usize, usize)) {
    for run in 0..width.div_ceil(LANES) {
        transpose_tile(source, (band, number, width), run, |_, target, bytes| *target = *bytes);
    }
}
