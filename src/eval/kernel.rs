//! The network's arithmetic, as one set of functions for each kind of processor.

use arrayvec::ArrayVec;

use super::inputs::{self, INPUTS};
use super::network::{Network, SLAB_OUTPUTS, Slab, Sums};
use super::portable;
use crate::rules::Board;

/// The functions for one instruction set. All kernels give exactly the same results.
///
/// The functions are safe to call if the kernel came from [`Kernel::available`].
#[derive(Clone, Copy)]
pub(super) struct Kernel {
    pub name: &'static str,
    /// Brings the first layer to a board.
    pub update: unsafe fn(&[Slab], &mut FirstLayer, &Board),
    /// Runs the later layers of a stage.
    pub output: unsafe fn(&Network, &[Units], usize) -> i32,
}

impl Kernel {
    /// The kernels that this processor can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let special = [super::avx512::kernel(), super::avx2::kernel()];
        #[cfg(not(target_arch = "x86_64"))]
        let special: [Option<Self>; 0] = [];
        special.into_iter().flatten().chain([portable::KERNEL])
    }
}

/// The state of one slab.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Units {
    pub sums: Sums,
    pub products: [u8; SLAB_OUTPUTS],
}

/// An input that has come on (1) or gone off (-1).
#[derive(Clone, Copy)]
pub(super) struct Change {
    input: u16,
    pub sign: i16,
}

impl Change {
    #[inline(always)]
    pub fn weights(self, slab: &Slab) -> &Sums {
        &slab.weights[usize::from(self.input) % INPUTS]
    }
}

/// The first layer for the last board that had one side to move. Boards met in turn by a search
/// differ in a few pieces, so only those are added and taken away.
pub(super) struct FirstLayer {
    active: u128,
    pub units: Vec<Units>,
}

impl FirstLayer {
    pub fn new(network: &Network) -> Self {
        let units = |slab: &Slab| Units { sums: slab.bias, products: [0; _] };
        Self { active: 0, units: network.slabs.iter().map(units).collect() }
    }

    /// Has `apply` make the changes that lead to `board`.
    #[inline(always)]
    pub fn change_to(&mut self, board: &Board, apply: impl FnOnce(&mut [Units], &[Change])) {
        let [low, high] = inputs::active(board);
        let active = u128::from(low) | u128::from(high) << 64;
        let mut changed = active ^ std::mem::replace(&mut self.active, active);
        let mut changes = ArrayVec::<Change, INPUTS>::new();
        while changed != 0 {
            let bit = changed.trailing_zeros();
            let input = inputs::input(board.side(), bit as usize / 64, bit % 64) as u16;
            changes.push(Change { input, sign: (active >> bit & 1) as i16 * 2 - 1 });
            changed &= changed - 1;
        }
        apply(&mut self.units, &changes);
    }
}
