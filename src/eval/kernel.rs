//! The network's arithmetic, as one function for each kind of processor.

use arrayvec::ArrayVec;

use super::inputs::{self, INPUTS, STAGES};
use super::network::{Network, OUTPUT_SHIFT, OUTPUTS, SLAB_OUTPUTS, Slab, Stage, Sums};
use super::portable;
use super::windows::{PATTERN_UNIT, Row, patterns};
use crate::rules::{Board, Color};

pub(crate) type Outputs = [i32; OUTPUTS];

/// The code for one instruction set. All kernels give exactly the same results.
///
/// The function is safe to call if the kernel came from [`Kernel::available`].
#[derive(Clone, Copy)]
pub(super) struct Kernel {
    pub name: &'static str,
    pub evaluate: unsafe fn(&Network, &mut FirstLayers, &Board) -> Outputs,
}

impl Kernel {
    /// The kernels that this processor can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let special = [super::avx512::kernel(), super::avx2::kernel()];
        #[cfg(target_feature = "simd128")]
        let special = [Some(super::simd128::KERNEL)];
        #[cfg(not(any(target_arch = "x86_64", target_feature = "simd128")))]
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

/// The first layer for the last board of each stage and side to move. Boards met in turn by a search
/// differ in a few pieces, so only those are added and taken away.
pub(super) struct FirstLayers([[FirstLayer; 2]; STAGES]);

struct FirstLayer {
    active: [u64; 2],
    /// What the windows have added to the first slab.
    from_windows: Row,
    units: Vec<Units>,
}

impl FirstLayer {
    #[inline(always)]
    fn replace_patterns(&mut self, now: Row) {
        let before = std::mem::replace(&mut self.from_windows, now);
        for (at, sum) in self.units[0].sums.0.iter_mut().enumerate() {
            *sum = sum.wrapping_add((i16::from(now.0[at]) - i16::from(before.0[at])) * PATTERN_UNIT);
        }
    }
}

impl FirstLayers {
    pub fn new(network: &Network) -> Self {
        let units = |slab: &Slab| Units { sums: slab.bias, products: [0; _] };
        let empty_board = |stage: &Stage| FirstLayer {
            active: [0; 2],
            from_windows: Row([0; _]),
            units: stage.slabs.iter().map(units).collect(),
        };
        Self(network.stages.each_ref().map(|stage| Color::ALL.map(|_| empty_board(stage))))
    }

    /// The sums of the first slab, if there is one and `board` is the last of its kind that was evaluated.
    #[inline(always)]
    pub fn first_sums(&self, stage: usize, board: &Board) -> Option<&Sums> {
        let layer = &self.0[stage][board.side() as usize];
        layer.units.first().filter(|_| layer.active == inputs::active(board)).map(|units| &units.sums)
    }

    /// What all kernels share. `forward` applies the changes and runs the later layers.
    #[inline(always)]
    pub fn evaluate(
        &mut self,
        network: &Network,
        board: &Board,
        forward: impl FnOnce(&Stage, &mut [Units], &[Change]) -> Outputs,
    ) -> Outputs {
        let stage = inputs::stage(board);
        let layer = &mut self.0[stage][board.side() as usize];
        if let Some(windows) = &network.windows {
            layer.replace_patterns(windows.sum(patterns(board)));
        }
        let active = inputs::active(board);
        let (now, before) = (join(active), join(std::mem::replace(&mut layer.active, active)));
        let (mut changed, mut changes) = (now ^ before, ArrayVec::<Change, INPUTS>::new());
        while changed != 0 {
            let bit = changed.trailing_zeros();
            let input = inputs::input(board.side(), bit as usize / 64, bit % 64) as u16;
            changes.push(Change { input, sign: (now >> bit & 1) as i16 * 2 - 1 });
            changed &= changed - 1;
        }
        let [score, fall, rise] =
            forward(&network.stages[stage], &mut layer.units, &changes).map(|sum| sum >> OUTPUT_SHIFT);
        [inputs::material(board) + score, fall, rise]
    }
}

#[inline(always)]
fn join([low, high]: [u64; 2]) -> u128 {
    u128::from(low) | u128::from(high) << 64
}
