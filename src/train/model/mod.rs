//! One stage of the network in floating point, as the learner sees it.

mod integers;
mod moves;
mod passes;
mod vectors;

use std::array::from_fn;
use std::slice::from_mut;

use bytemuck::{Pod, Zeroable};
use rand::{Rng, RngExt};

use self::moves::FloatMoves;
pub(super) use self::passes::Trace;
use crate::eval::inputs::INPUTS;
use crate::eval::network::*;

const SECOND_ONE: f32 = SECOND_WEIGHT_ONE as f32;
/// Keeps the sums of 24 pieces and a bias within 16 bits.
const FIRST_BOUND: f32 = 4.0;
const SECOND_BOUND: f32 = (SECOND_ONE - 1.0) / SECOND_ONE;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct FloatSlab {
    bias: [f32; SLAB],
    weights: [[f32; SLAB]; INPUTS],
    second: [[f32; SLAB_OUTPUTS]; SECOND],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct FloatHead {
    second_bias: [f32; SECOND],
    third: [[f32; THIRD]; SECOND],
    third_bias: [f32; THIRD],
    output: [[f32; THIRD]; OUTPUTS],
    /// Only the first few are used; the rest leave no padding.
    output_bias: [f32; 16],
}

/// Weights, or anything else with their shape: a gradient, or the optimiser's averages.
#[derive(Clone)]
pub(super) struct Model {
    slabs: Vec<FloatSlab>,
    head: FloatHead,
    moves: FloatMoves,
    /// The second layer by input, which a forward pass can sum without adding across lanes. Only a
    /// model that [`confine`](Self::confine) wrote to has it.
    second_by_input: Vec<[[f32; SECOND]; SLAB_OUTPUTS]>,
}

impl Model {
    pub fn zeros_like(&self) -> Self {
        Self::zeros(self.slabs.len())
    }

    fn zeros(slabs: usize) -> Self {
        Self {
            slabs: vec![Zeroable::zeroed(); slabs],
            head: Zeroable::zeroed(),
            moves: Zeroable::zeroed(),
            second_by_input: Vec::new(),
        }
    }

    /// Small random weights, with biases that leave the units active.
    pub fn random(slabs: usize, random: &mut impl Rng) -> Self {
        let mut near = |centre: f32, spread: f32| centre + random.random_range(-spread..spread);
        let mut model = Self::zeros(slabs);
        for slab in &mut model.slabs {
            slab.bias = from_fn(|_| near(0.3, 0.1));
            slab.weights = from_fn(|_| from_fn(|_| near(0.0, 0.1)));
            slab.second = from_fn(|_| from_fn(|_| near(0.0, 0.2)));
        }
        let (third, output) = (from_fn(|_| from_fn(|_| near(0.0, 0.4))), from_fn(|_| from_fn(|_| near(0.0, 0.4))));
        model.head = FloatHead { second_bias: [0.4; _], third, third_bias: [0.3; _], output, output_bias: [0.0; _] };
        model
    }

    /// Zeroes the weights of inputs that a stage never has, so that its file compresses.
    pub fn keep_inputs(&mut self, is_used: impl Fn(usize) -> bool) {
        for input in (0..INPUTS).filter(|&input| !is_used(input)) {
            self.slabs.iter_mut().for_each(|slab| slab.weights[input] = [0.0; _]);
        }
    }

    /// Adds `other`, and zeroes that.
    pub fn absorb(&mut self, other: &mut Self) {
        for (sums, terms) in self.parts_mut().into_iter().zip(other.parts_mut()) {
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += std::mem::take(term));
        }
    }

    pub fn parts_mut(&mut self) -> [&mut [f32]; 3] {
        use bytemuck::cast_slice_mut as floats;
        [floats(&mut self.slabs), floats(from_mut(&mut self.head)), floats(from_mut(&mut self.moves))]
    }

    /// Keeps the weights within what the integers can hold, and writes them to `rounded` as the
    /// engine will see them. Training through `rounded` lets the network make up for the rounding.
    #[inline(always)]
    pub fn confine(&mut self, rounded: &mut Self) {
        #[inline(always)]
        fn confine(weights: &mut [f32], rounded: &mut [f32], bound: f32, one: f32) {
            for (weight, rounded) in weights.iter_mut().zip(rounded) {
                *weight = weight.clamp(-bound, bound);
                *rounded = (*weight * one).round_ties_even() * one.recip();
            }
        }
        for (slab, rounded) in self.slabs.iter_mut().zip(&mut rounded.slabs) {
            confine(&mut slab.bias, &mut rounded.bias, FIRST_BOUND, FIRST_ONE.into());
            confine(slab.weights.as_flattened_mut(), rounded.weights.as_flattened_mut(), FIRST_BOUND, FIRST_ONE.into());
            confine(
                bytemuck::cast_slice_mut(&mut slab.second),
                bytemuck::cast_slice_mut(&mut rounded.second),
                SECOND_BOUND,
                SECOND_ONE,
            );
        }
        confine(self.parts_mut()[1], rounded.parts_mut()[1], 16.0, (1 << THIRD_SHIFT) as f32);
        confine(self.parts_mut()[2], rounded.parts_mut()[2], moves::BOUND, moves::WEIGHT_ONE);
        let by_input = |slab: &FloatSlab| from_fn(|input| from_fn(|output| slab.second[output][input]));
        rounded.second_by_input = rounded.slabs.iter().map(by_input).collect();
    }
}
