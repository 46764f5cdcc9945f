//! The network's shape and its weights. See `docs/training.md`.

use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};

use super::inputs::{INPUTS, STAGES};
use super::move_rating::MoveWeights;
use super::windows::Windows;

/// The first layer's width is a multiple of this: as much as fits in vector registers at once.
pub const SLAB: usize = 128;
/// A slab's two halves are multiplied to give its outputs.
pub const SLAB_OUTPUTS: usize = SLAB / 2;
/// The widest first layer, in slabs.
pub const MAX_SLABS: usize = 8;
/// The width of the second layer.
pub const SECOND: usize = 16;
/// The width of the third layer.
pub const THIRD: usize = 32;
/// The score, and the binary logarithms of its expected fall and rise in a search.
pub const OUTPUTS: usize = 3;

/// What stands for 1.0 in the first layer's weights and sums.
pub const FIRST_ONE: i16 = 255;
/// What stands for 1.0 in the first layer's outputs.
#[cfg(feature = "tools")]
pub const PRODUCT_ONE: f32 = 255.0 * 255.0 / 512.0;
/// What stands for 1.0 in the second layer's weights. They stay below it, so that four products
/// can be summed in 16 bits.
pub const SECOND_WEIGHT_ONE: i8 = 64;
/// What stands for 1.0 in the second and third layers' outputs.
pub const HIDDEN_ONE: i32 = 1016;
/// The shift from the second layer's sums to its outputs.
pub const SECOND_SHIFT: u32 = 3;
/// The third layer's weights are scaled by this power of two.
pub const THIRD_SHIFT: u32 = 10;
/// The outputs, in hundredths, are scaled by this power of two.
pub const OUTPUT_SHIFT: u32 = 14;

/// The sums of one slab, or one input's weights in it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Sums(pub [i16; SLAB]);

/// A part of the first layer, with the second layer's weights for its outputs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Slab {
    pub bias: Sums,
    pub weights: [Sums; INPUTS],
    pub second: [[i8; SLAB_OUTPUTS]; SECOND],
}

/// The layers after the second.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub second_bias: [i32; SECOND],
    /// By pair of inputs, then output.
    pub third: [[[i16; 2]; THIRD]; SECOND / 2],
    pub third_bias: [i32; THIRD],
    pub output: [[i16; THIRD]; OUTPUTS],
    pub output_bias: [i32; OUTPUTS],
}

/// The weights for one stage of the game. All are on the heap, as a network may be loaded on a small stack.
#[derive(Clone)]
pub struct Stage {
    pub slabs: Vec<Slab>,
    pub head: Box<Head>,
    /// All zero in a network that has not learned to rate moves.
    pub moves: Box<MoveWeights>,
    #[cfg(target_feature = "simd128")]
    pub(super) second_by_pair: Vec<super::simd128::PairWeights>,
}

impl Stage {
    pub fn new(slabs: Vec<Slab>, head: Head) -> Self {
        Self {
            #[cfg(target_feature = "simd128")]
            second_by_pair: super::simd128::by_pair(&slabs),
            slabs,
            head: Box::new(head),
            moves: bytemuck::zeroed_box(),
        }
    }
}

/// The weights of an evaluation.
pub struct Network {
    pub(crate) stages: [Stage; STAGES],
    pub(crate) windows: Option<Windows>,
}

impl Network {
    /// The network that is part of the program.
    pub fn built_in() -> Arc<Self> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = Network::from_bytes(include_bytes!("../../networks/default.net"));
            Arc::new(network.expect("the built-in network is sound"))
        });
        NETWORK.clone()
    }

    /// A network that knows nothing, which leaves the count of material. Training starts from it.
    pub fn blank() -> Self {
        Self { stages: std::array::from_fn(|_| Stage::new(Vec::new(), Zeroable::zeroed())), windows: None }
    }

    /// The width of the first layer.
    pub fn width(&self) -> usize {
        self.stages[0].slabs.len() * SLAB
    }
}
