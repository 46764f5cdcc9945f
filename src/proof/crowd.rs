//! Where the threads are, so that they can keep out of each other's way.

use std::sync::atomic::{AtomicBool, AtomicU16, Ordering::Relaxed};

use super::goal::Goal;
use super::prover::Branch;
use super::state::subject;
use super::table::Key;

/// A cheaper branch is done before another thread would notice.
const LEAST_COST: f32 = 8.0;
const PLACES: usize = 1 << 14;

/// Counts the threads in each branch. Two branches may share a count, which only changes the order of the work.
pub(super) struct Crowd {
    threads_at: Box<[AtomicU16]>,
    is_dismissed: AtomicBool,
}

/// A thread counts as being in a branch until it drops this.
pub(super) struct Presence<'a>(&'a AtomicU16);

#[cfg_attr(not(feature = "threads"), expect(dead_code))]
impl Crowd {
    pub fn new() -> Self {
        Self { threads_at: bytemuck::zeroed_slice_box(PLACES), is_dismissed: false.into() }
    }

    /// Tells every thread to stop.
    pub fn dismiss(&self) {
        self.is_dismissed.store(true, Relaxed);
    }

    pub fn is_dismissed(&self) -> bool {
        self.is_dismissed.load(Relaxed)
    }

    pub fn enter(&self, branch: &Branch, goal: Goal) -> Option<Presence<'_>> {
        let threads = self.count(branch, goal)?;
        threads.fetch_add(1, Relaxed);
        Some(Presence(threads))
    }

    pub fn is_at(&self, branch: &Branch, goal: Goal) -> bool {
        self.count(branch, goal).is_some_and(|threads| threads.load(Relaxed) > 0)
    }

    fn count(&self, branch: &Branch, goal: Goal) -> Option<&AtomicU16> {
        let hash = || Key { subject: subject(&branch.state.board, goal), plies_left: 0 }.hash();
        (branch.cost >= LEAST_COST).then(|| &self.threads_at[hash() as usize % PLACES])
    }
}

impl Drop for Presence<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}
