//! The network in plain Rust, in loops that compilers vectorise. This defines its arithmetic.

use super::kernel::{Change, FirstLayers, Kernel, Outputs, Units};
use super::network::{
    FIRST_ONE, HIDDEN_ONE, Head, Network, SECOND, SECOND_SHIFT, SLAB_OUTPUTS, Slab, Stage, Sums, THIRD_SHIFT,
};
use crate::rules::Board;

pub(super) const KERNEL: Kernel = Kernel { name: "portable", evaluate };

fn evaluate(network: &Network, layers: &mut FirstLayers, board: &Board) -> Outputs {
    layers.evaluate(network, board, |stage, units, changes| {
        update(&stage.slabs, units, changes);
        output(stage, units)
    })
}

fn update(slabs: &[Slab], units: &mut [Units], changes: &[Change]) {
    for (slab, units) in slabs.iter().zip(units) {
        for change in changes {
            for (sum, &weight) in units.sums.0.iter_mut().zip(&change.weights(slab).0) {
                *sum = sum.wrapping_add(weight.wrapping_mul(change.sign));
            }
        }
        units.products = multiply_halves(&units.sums);
    }
}

fn output(stage: &Stage, units: &[Units]) -> Outputs {
    let head = &stage.head;
    let mut second = head.second_bias;
    for (slab, units) in stage.slabs.iter().zip(units) {
        for (sum, weights) in second.iter_mut().zip(&slab.second) {
            *sum = sum.wrapping_add(dot(&units.products, weights));
        }
    }
    finish(head, second)
}

#[inline(always)]
pub(super) fn multiply_halves(sums: &Sums) -> [u8; SLAB_OUTPUTS] {
    let clipped = |at: usize| sums.0[at].clamp(0, FIRST_ONE) as u16;
    std::array::from_fn(|at| ((clipped(at) * clipped(at + SLAB_OUTPUTS)) >> 9) as u8)
}

/// Products are below 128, so both factors can be signed bytes.
#[inline(never)]
fn dot(products: &[u8; SLAB_OUTPUTS], weights: &[i8; SLAB_OUTPUTS]) -> i32 {
    products.iter().zip(weights).map(|(&product, &weight)| i32::from(product as i8) * i32::from(weight)).sum()
}

fn finish(head: &Head, second: [i32; SECOND]) -> Outputs {
    let second = second.map(|sum| (sum >> SECOND_SHIFT).clamp(0, HIDDEN_ONE));
    let mut third = head.third_bias;
    for (inputs, weights) in second.as_chunks::<2>().0.iter().zip(&head.third) {
        for (sum, pair) in third.iter_mut().zip(weights) {
            *sum = sum.wrapping_add(inputs[0] * i32::from(pair[0]) + inputs[1] * i32::from(pair[1]));
        }
    }
    third.iter_mut().for_each(|sum| *sum = (*sum >> THIRD_SHIFT).clamp(0, HIDDEN_ONE));
    let mut outputs = head.output_bias;
    for (output, weights) in outputs.iter_mut().zip(&head.output) {
        *output = output.wrapping_add(third.iter().zip(weights).map(|(unit, &weight)| unit * i32::from(weight)).sum());
    }
    outputs
}
