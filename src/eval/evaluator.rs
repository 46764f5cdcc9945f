//! Running a network over the positions of a search.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::inputs::{self, INPUTS};
use super::network::{Head, Network, OUTPUT_SHIFT, Slab, Sums};
use super::portable;
use crate::rules::{Board, Color};

/// No evaluation is further from zero than this, in hundredths of a man.
pub const MAX_EVALUATION: i32 = 3000;

/// An input that has come on (1) or gone off (-1).
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub input: u16,
    pub sign: i16,
}

/// The first layer's sums for the last board that had this side to move. Boards met in turn by a
/// search differ in a few pieces, so only those are added and taken away.
struct Memory {
    active: [u64; 2],
    sums: Vec<Sums>,
}

/// Evaluates boards with a network. Each search thread has its own.
pub struct Evaluator {
    network: Arc<Network>,
    memories: [Memory; 2],
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    has_avx2: bool,
}

impl Evaluator {
    /// An evaluator that uses the fastest instructions that this processor has.
    pub fn new(network: Arc<Network>) -> Self {
        #[cfg(target_arch = "x86_64")]
        if super::avx2::is_available() {
            return Self { has_avx2: true, ..Self::portable(network) };
        }
        Self::portable(network)
    }

    /// An evaluator in plain Rust. Its results are the same.
    pub fn portable(network: Arc<Network>) -> Self {
        let memory = |_| Memory { active: [0; 2], sums: network.slabs.iter().map(|slab| slab.bias).collect() };
        Self { memories: Color::ALL.map(memory), network, has_avx2: false }
    }

    /// The worth of `board` for the side to move, in hundredths of a man. It means little while a
    /// capture is compulsory.
    #[inline]
    pub fn evaluate(&mut self, board: &Board) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: `has_avx2` is set only where the processor has the features.
            return unsafe { super::avx2::evaluate(self, board) };
        }
        self.evaluate_with(board, portable::forward)
    }

    #[inline(always)]
    pub(super) fn evaluate_with(&mut self, board: &Board, forward: impl FnOnce(Pass<'_>) -> i32) -> i32 {
        let memory = &mut self.memories[board.side() as usize];
        let active = inputs::active(board);
        let mut changes = ArrayVec::<Change, INPUTS>::new();
        let (now, before) = (join(active), join(memory.active));
        let mut changed = now ^ before;
        while changed != 0 {
            let bit = changed.trailing_zeros();
            let input = inputs::input(board.side(), bit as usize / 64, bit % 64) as u16;
            changes.push(Change { input, sign: (now >> bit & 1) as i16 * 2 - 1 });
            changed &= changed - 1;
        }
        memory.active = active;
        let stage = inputs::stage(board);
        let Network { slabs, heads } = &*self.network;
        let output = forward(Pass { slabs, sums: &mut memory.sums, changes: &changes, stage, head: &heads[stage] });
        (inputs::material(board) + (output >> OUTPUT_SHIFT)).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}

#[inline(always)]
fn join([low, high]: [u64; 2]) -> u128 {
    u128::from(low) | u128::from(high) << 64
}

/// What one pass through the network works on.
pub(super) struct Pass<'a> {
    pub slabs: &'a [Slab],
    pub sums: &'a mut [Sums],
    pub changes: &'a [Change],
    pub stage: usize,
    pub head: &'a Head,
}
