//! The model's output and its gradient.
//!
//! Both passes take a block of boards one slab at a time, so that the slab stays in the fastest cache.

use arrayvec::ArrayVec;

use super::vectors::{add_scaled, clip, dot, row, through_clip};
use super::{FloatHead, FloatSlab, Model};
use crate::eval::inputs::{self, INPUTS};
use crate::eval::network::*;
use crate::eval::windows::{PATTERN_UNIT, Row};
use crate::rules::{Board, Color};

/// One board on its way through the model and back.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Trace {
    first: [[f32; SLAB]; MAX_SLABS],
    /// What the windows add to the first slab; after the backward pass, the slopes of the loss in that.
    pub from_windows: [f32; SLAB],
    /// The slopes of the loss in the first slab's products, through the rating of moves.
    pub(super) move_slopes: [f32; SLAB_OUTPUTS],
    second: [f32; SECOND],
    second_slopes: [f32; SECOND],
    third: [f32; THIRD],
    inputs: ArrayVec<u8, INPUTS>,
    /// After the forward pass. The score is in men.
    pub outputs: [f32; OUTPUTS],
    /// The slope of the loss in each output, for the backward pass.
    pub slopes: [f32; OUTPUTS],
}

impl Trace {
    pub fn new() -> Self {
        Self {
            first: [[0.0; _]; _],
            from_windows: [0.0; _],
            move_slopes: [0.0; _],
            second: [0.0; _],
            second_slopes: [0.0; _],
            third: [0.0; _],
            inputs: ArrayVec::new(),
            outputs: [0.0; _],
            slopes: [0.0; _],
        }
    }

    /// Starts afresh with a board that has White to move.
    #[inline(always)]
    pub fn start(&mut self, board: &Board, from_windows: &Row) {
        self.from_windows = from_windows.0.map(|sum| f32::from(sum) * (f32::from(PATTERN_UNIT) / f32::from(FIRST_ONE)));
        self.move_slopes = [0.0; _];
        self.inputs.clear();
        for (word, bits) in inputs::active(board).into_iter().enumerate() {
            self.inputs.extend(inputs::bits(bits).map(|bit| inputs::input(Color::White, word, bit) as u8));
        }
        (self.outputs, self.second) = ([inputs::material(board) as f32 / 100.0, 0.0, 0.0], [0.0; _]);
    }

    #[inline(always)]
    fn inputs(&self) -> impl Iterator<Item = usize> {
        self.inputs.iter().map(|&input| usize::from(input) % INPUTS)
    }

    /// Rounded down as in the engine, where the many small losses would otherwise add up.
    #[inline(always)]
    pub(super) fn products(&self, slab: usize) -> [f32; SLAB_OUTPUTS] {
        let (first, mut products) = (&self.first[slab], [0.0; _]);
        for (at, product) in products.iter_mut().enumerate() {
            *product = (first[at] * first[at + SLAB_OUTPUTS] * PRODUCT_ONE).floor() * PRODUCT_ONE.recip();
        }
        products
    }
}

impl Model {
    /// Works out the outputs for each board.
    #[inline(always)]
    pub fn forward(&self, traces: &mut [Trace]) {
        for (number, (slab, second)) in self.slabs.iter().zip(&self.second_by_input).enumerate() {
            for trace in traces.iter_mut() {
                slab.forward(second, number, trace);
            }
        }
        for trace in traces {
            self.head.forward(trace);
        }
    }

    /// Adds to `gradient` the effect of each weight on the loss.
    #[inline(always)]
    pub fn backward(&self, traces: &mut [Trace], gradient: &mut Self) {
        for trace in traces.iter_mut() {
            self.head.backward(&mut gradient.head, trace);
        }
        for (number, (slab, gradient)) in self.slabs.iter().zip(&mut gradient.slabs).enumerate() {
            for trace in traces.iter_mut() {
                slab.backward(gradient, number, trace);
            }
        }
    }
}

impl FloatSlab {
    #[inline(always)]
    fn forward(&self, second_by_input: &[[f32; SECOND]; SLAB_OUTPUTS], number: usize, trace: &mut Trace) {
        let mut sums = self.bias;
        if number == 0 {
            add_scaled(&mut sums, &trace.from_windows, 1.0);
        }
        for input in trace.inputs() {
            add_scaled(&mut sums, &self.weights[input], 1.0);
        }
        clip(&mut trace.first[number], &sums);
        let products = trace.products(number);
        // Two sums at a time, so that each addition need not wait for the last.
        let (mut even, mut odd) = (trace.second, [0.0; SECOND]);
        for (products, weights) in row(&products).as_chunks::<2>().0.iter().zip(second_by_input.as_chunks::<2>().0) {
            let weights = row(weights);
            add_scaled(&mut even, &weights[0], products[0]);
            add_scaled(&mut odd, &weights[1], products[1]);
        }
        add_scaled(&mut even, &odd, 1.0);
        trace.second = even;
    }

    #[inline(always)]
    fn backward(&self, gradient: &mut Self, number: usize, trace: &mut Trace) {
        let (products, mut product_slopes) =
            (trace.products(number), if number == 0 { trace.move_slopes } else { [0.0; _] });
        for (at, &slope) in trace.second_slopes.iter().enumerate() {
            add_scaled(&mut product_slopes, &self.second[at], slope);
            add_scaled(row(&mut gradient.second[at]), &products, slope);
        }
        let (first, mut sums) = (&trace.first[number], [0.0; SLAB]);
        for (at, &slope) in product_slopes.iter().enumerate() {
            let partner = at + SLAB_OUTPUTS;
            sums[at] = through_clip(first[at], slope * first[partner]);
            sums[partner] = through_clip(first[partner], slope * first[at]);
        }
        add_scaled(&mut gradient.bias, &sums, 1.0);
        for input in trace.inputs() {
            add_scaled(&mut gradient.weights[input], &sums, 1.0);
        }
        if number == 0 {
            trace.from_windows = sums;
        }
    }
}

impl FloatHead {
    #[inline(always)]
    fn forward(&self, trace: &mut Trace) {
        let mut second = self.second_bias;
        add_scaled(&mut second, &trace.second, 1.0);
        clip(&mut trace.second, &second);
        let mut third = self.third_bias;
        for (&value, weights) in trace.second.iter().zip(&self.third) {
            add_scaled(&mut third, row(weights), value);
        }
        clip(&mut trace.third, &third);
        for (at, output) in trace.outputs.iter_mut().enumerate() {
            *output += self.output_bias[at] + dot(&trace.third, row(&self.output[at]));
        }
    }

    #[inline(always)]
    fn backward(&self, gradient: &mut Self, trace: &mut Trace) {
        let mut third = [0.0; THIRD];
        for (at, &slope) in trace.slopes.iter().enumerate() {
            gradient.output_bias[at] += slope;
            add_scaled(row(&mut gradient.output[at]), &trace.third, slope);
            add_scaled(&mut third, row(&self.output[at]), slope);
        }
        for (third, &unit) in third.iter_mut().zip(&trace.third) {
            *third = through_clip(unit, *third);
        }
        add_scaled(&mut gradient.third_bias, &third, 1.0);
        for (at, slope) in trace.second_slopes.iter_mut().enumerate() {
            add_scaled(row(&mut gradient.third[at]), &third, trace.second[at]);
            *slope = through_clip(trace.second[at], dot(row(&self.third[at]), &third));
        }
        add_scaled(&mut gradient.second_bias, &trace.second_slopes, 1.0);
    }
}
