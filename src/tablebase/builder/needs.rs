//! What a build will take, from rates that were measured and rounded up.

use std::time::Duration;

use super::known::Known;
use crate::tablebase::Material;

const BYTES_AN_INDEX: f64 = 0.15;
const SECONDS_AN_INDEX: f64 = 25e-9;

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
    pub(super) fn of(pairs: &[Material]) -> Self {
        let indices = |pair: &Material| pair.size() as u64 * pair.with_reverse().len() as u64;
        let (work, largest) = (pairs.iter().map(indices).sum::<u64>(), pairs.iter().map(indices).max().unwrap_or(0));
        Self {
            slices: pairs.iter().map(|pair| pair.with_reverse().len()).sum(),
            work,
            // A pair is on disk twice while its journal turns into its files.
            disk: ((work + largest) as f64 * BYTES_AN_INDEX) as u64,
            memory: pairs.iter().map(|&pair| memory(pair)).max().unwrap_or(0),
            time: Duration::from_secs_f64(work as f64 * SECONDS_AN_INDEX),
        }
    }
}

fn memory(pair: Material) -> u64 {
    let known: u64 = Known::needed_for(pair).into_iter().map(|slice| slice.size() as u64).sum();
    known + pair.size() as u64
}
