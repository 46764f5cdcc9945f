//! The network in floating point: its gradient, and its rounding to integers.

use std::array::from_fn;

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use rand::{Rng, RngExt};

use crate::eval::Network;
use crate::eval::inputs::{self, INPUTS, STAGES};
use crate::eval::network::*;
use crate::rules::{Board, Color};

const SECOND_ONE: f32 = SECOND_WEIGHT_ONE as f32;
/// Keeps the sums of 24 pieces and a bias within 16 bits.
const FIRST_BOUND: f32 = 4.0;
const SECOND_BOUND: f32 = (SECOND_ONE - 1.0) / SECOND_ONE;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct FloatSlab {
    bias: [f32; SLAB],
    weights: [[f32; SLAB]; INPUTS],
    second: [[[f32; SLAB_OUTPUTS]; SECOND]; STAGES],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct FloatHead {
    second_bias: [f32; SECOND],
    third: [[f32; THIRD]; SECOND],
    third_bias: [f32; THIRD],
    output: [f32; THIRD],
    /// Only the first is used; the rest keep the next head aligned.
    output_bias: [f32; 16],
}

/// Weights, or anything else with their shape: a gradient, or the optimiser's averages.
#[derive(Clone)]
pub(super) struct Model {
    slabs: Vec<FloatSlab>,
    heads: Vec<FloatHead>,
    /// The second layer by input, which a forward pass can sum without adding across lanes. Only a
    /// model that [`confine`](Self::confine) wrote to has it.
    second_by_input: Vec<[[[f32; SECOND]; SLAB_OUTPUTS]; STAGES]>,
}

/// What a forward pass leaves for the backward one.
pub(super) struct Trace {
    inputs: ArrayVec<usize, INPUTS>,
    stage: usize,
    first: [[f32; SLAB]; MAX_SLABS],
    products: [[f32; SLAB_OUTPUTS]; MAX_SLABS],
    second: [f32; SECOND],
    third: [f32; THIRD],
}

impl Trace {
    pub fn new() -> Self {
        Self {
            inputs: ArrayVec::new(),
            stage: 0,
            first: [[0.0; _]; _],
            products: [[0.0; _]; _],
            second: [0.0; _],
            third: [0.0; _],
        }
    }
}

impl Model {
    pub fn zeros(slabs: usize) -> Self {
        Self {
            slabs: vec![Zeroable::zeroed(); slabs],
            heads: vec![Zeroable::zeroed(); STAGES],
            second_by_input: Vec::new(),
        }
    }

    /// Small random weights, the same for every stage, with biases that leave the units active.
    pub fn random(slabs: usize, random: &mut impl Rng) -> Self {
        let mut near = |centre: f32, spread: f32| centre + random.random_range(-spread..spread);
        let mut model = Self::zeros(slabs);
        for slab in &mut model.slabs {
            slab.bias = from_fn(|_| near(0.3, 0.1));
            slab.weights = from_fn(|_| from_fn(|_| near(0.0, 0.1)));
            slab.second = [from_fn(|_| from_fn(|_| near(0.0, 0.2))); STAGES];
        }
        let (third, output) = (from_fn(|_| from_fn(|_| near(0.0, 0.4))), from_fn(|_| near(0.0, 0.4)));
        model.heads.fill(FloatHead {
            second_bias: [0.4; _],
            third,
            third_bias: [0.3; _],
            output,
            output_bias: [0.0; _],
        });
        model
    }

    pub fn parts(&self) -> [&[f32]; 2] {
        [bytemuck::cast_slice(&self.slabs), bytemuck::cast_slice(&self.heads)]
    }

    pub fn parts_mut(&mut self) -> [&mut [f32]; 2] {
        [bytemuck::cast_slice_mut(&mut self.slabs), bytemuck::cast_slice_mut(&mut self.heads)]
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
        let by_input =
            |slab: &FloatSlab| from_fn(|stage| from_fn(|input| from_fn(|output| slab.second[stage][output][input])));
        rounded.second_by_input = rounded.slabs.iter().map(by_input).collect();
    }

    /// The score in men of a board with White to move.
    #[inline(always)]
    pub fn forward(&self, board: &Board, trace: &mut Trace) -> f32 {
        trace.inputs.clear();
        for (word, bits) in inputs::active(board).into_iter().enumerate() {
            trace.inputs.extend(inputs::bits(bits).map(|bit| inputs::input(Color::White, word, bit)));
        }
        trace.stage = inputs::stage(board);
        let head = &self.heads[trace.stage];
        let mut second = head.second_bias;
        for (number, slab) in self.slabs.iter().enumerate() {
            let (first, products) = (&mut trace.first[number], &mut trace.products[number]);
            let mut sums = slab.bias;
            for &input in &trace.inputs {
                add_scaled(&mut sums, &slab.weights[input], 1.0);
            }
            clip(first, &sums);
            for at in 0..SLAB_OUTPUTS {
                products[at] = first[at] * first[at + SLAB_OUTPUTS];
            }
            // Four sums at a time, so that each addition need not wait for the last.
            let mut parts = [[0.0; SECOND]; 4];
            for (products, weights) in
                products.as_chunks::<4>().0.iter().zip(self.second_by_input[number][trace.stage].as_chunks::<4>().0)
            {
                for ((part, &product), weights) in parts.iter_mut().zip(products).zip(row(weights)) {
                    add_scaled(part, weights, product);
                }
            }
            for part in row(&parts) {
                add_scaled(&mut second, part, 1.0);
            }
        }
        clip(&mut trace.second, &second);
        let mut third = head.third_bias;
        for (&value, weights) in trace.second.iter().zip(&head.third) {
            add_scaled(&mut third, weights, value);
        }
        clip(&mut trace.third, &third);
        inputs::material(board) as f32 / 100.0 + head.output_bias[0] + dot(&trace.third, &head.output)
    }

    /// Adds to `gradient` the effect of each weight on a loss whose slope in the score is `slope`.
    #[inline(always)]
    pub fn backward(&self, trace: &Trace, slope: f32, gradient: &mut Self) {
        let (head, head_gradient) = (&self.heads[trace.stage], &mut gradient.heads[trace.stage]);
        head_gradient.output_bias[0] += slope;
        add_scaled(&mut head_gradient.output, &trace.third, slope);
        let mut third = [0.0; THIRD];
        for (at, third) in third.iter_mut().enumerate() {
            *third = through_clip(trace.third[at], slope * head.output[at]);
        }
        add_scaled(&mut head_gradient.third_bias, &third, 1.0);
        let mut second = [0.0; SECOND];
        for (at, second) in second.iter_mut().enumerate() {
            add_scaled(row(&mut head_gradient.third[at]), &third, trace.second[at]);
            *second = through_clip(trace.second[at], dot(row(&head.third[at]), &third));
        }
        add_scaled(&mut head_gradient.second_bias, &second, 1.0);
        for (number, (slab, gradient)) in self.slabs.iter().zip(&mut gradient.slabs).enumerate() {
            let mut products = [0.0; SLAB_OUTPUTS];
            for (at, &slope) in second.iter().enumerate() {
                add_scaled(&mut products, &slab.second[trace.stage][at], slope);
                add_scaled(row(&mut gradient.second[trace.stage][at]), &trace.products[number], slope);
            }
            let (first, mut sums) = (&trace.first[number], [0.0; SLAB]);
            for (at, &slope) in products.iter().enumerate() {
                let partner = at + SLAB_OUTPUTS;
                sums[at] = through_clip(first[at], slope * first[partner]);
                sums[partner] = through_clip(first[partner], slope * first[at]);
            }
            add_scaled(&mut gradient.bias, &sums, 1.0);
            for &input in &trace.inputs {
                add_scaled(&mut gradient.weights[input], &sums, 1.0);
            }
        }
    }

    pub fn quantise(&self) -> Network {
        let scale = |value: f32, one: f32| (value * one).round() as i32;
        let sums = |weights: &[f32; SLAB]| Sums(weights.map(|weight| scale(weight, FIRST_ONE.into()) as i16));
        let slab = |slab: &FloatSlab| Slab {
            bias: sums(&slab.bias),
            weights: slab.weights.each_ref().map(sums),
            second: slab.second.map(|stage| stage.map(|row| row.map(|weight| scale(weight, SECOND_ONE) as i8))),
        };
        let (hidden_one, third_one, output_one) =
            (HIDDEN_ONE as f32, (1 << THIRD_SHIFT) as f32, (100 << OUTPUT_SHIFT) as f32);
        // Half a unit in each bias makes the shift after it round to the nearest.
        let half = |shift: u32| 1 << (shift - 1);
        let head = |head: &FloatHead| Head {
            second_bias: head.second_bias.map(|bias| scale(bias, PRODUCT_ONE * SECOND_ONE) + half(SECOND_SHIFT)),
            third: from_fn(|pair| {
                from_fn(|output| from_fn(|n| scale(head.third[2 * pair + n][output], third_one) as i16))
            }),
            third_bias: head.third_bias.map(|bias| scale(bias, hidden_one * third_one) + half(THIRD_SHIFT)),
            output: head.output.map(|weight| scale(weight, output_one / hidden_one) as i16),
            output_bias: scale(head.output_bias[0], output_one) + half(OUTPUT_SHIFT),
        };
        Network { slabs: self.slabs.iter().map(slab).collect(), heads: from_fn(|stage| head(&self.heads[stage])) }
    }
}

/// Makes the compiler vectorise along a row of weights. Across rows is several times slower.
#[inline(always)]
fn row<T>(weights: T) -> T {
    std::hint::black_box(weights)
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for at in 0..N {
        sums[at] += terms[at] * factor;
    }
}

/// Summed in eight lanes, since a compiler may not reorder floating-point additions by itself.
#[inline(always)]
fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    let half = |lane: usize| lanes[lane] + lanes[lane + 4];
    (half(0) + half(2)) + (half(1) + half(3))
}

#[inline(always)]
fn clip<const N: usize>(outputs: &mut [f32; N], sums: &[f32; N]) {
    for at in 0..N {
        outputs[at] = sums[at].clamp(0.0, 1.0);
    }
}

#[inline(always)]
fn through_clip(output: f32, slope: f32) -> f32 {
    if (output > 0.0) & (output < 1.0) { slope } else { 0.0 }
}
