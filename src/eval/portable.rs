//! The network in plain Rust, in loops that compilers vectorise. This defines its arithmetic.

use super::evaluator::Pass;
use super::inputs::INPUTS;
use super::network::{FIRST_ONE, HIDDEN_ONE, Head, SECOND, SECOND_SHIFT, SLAB_OUTPUTS, Sums, THIRD_SHIFT};

pub(super) fn forward(Pass { slabs, sums, changes, stage, head }: Pass<'_>) -> i32 {
    let mut second = head.second_bias;
    for (slab, sums) in slabs.iter().zip(sums) {
        for change in changes {
            for (sum, &weight) in sums.0.iter_mut().zip(&slab.weights[usize::from(change.input) % INPUTS].0) {
                *sum = sum.wrapping_add(weight.wrapping_mul(change.sign));
            }
        }
        let products = multiply_halves(sums);
        for (sum, weights) in second.iter_mut().zip(&slab.second[stage]) {
            *sum = sum.wrapping_add(dot(&products, weights));
        }
    }
    finish(head, second)
}

fn multiply_halves(sums: &Sums) -> [i16; SLAB_OUTPUTS] {
    let clipped = |at: usize| sums.0[at].clamp(0, FIRST_ONE) as u16;
    std::array::from_fn(|at| ((clipped(at) * clipped(at + SLAB_OUTPUTS)) >> 9) as i16)
}

#[inline(never)]
fn dot(products: &[i16; SLAB_OUTPUTS], weights: &[i8; SLAB_OUTPUTS]) -> i32 {
    products.iter().zip(weights).map(|(&product, &weight)| i32::from(product) * i32::from(weight)).sum()
}

fn finish(head: &Head, second: [i32; SECOND]) -> i32 {
    let second = second.map(|sum| (sum >> SECOND_SHIFT).clamp(0, HIDDEN_ONE));
    let mut third = head.third_bias;
    for (inputs, weights) in second.as_chunks::<2>().0.iter().zip(&head.third) {
        for (sum, pair) in third.iter_mut().zip(weights) {
            *sum = sum.wrapping_add(inputs[0] * i32::from(pair[0]) + inputs[1] * i32::from(pair[1]));
        }
    }
    let term = |(&sum, &weight): (&i32, &i16)| (sum >> THIRD_SHIFT).clamp(0, HIDDEN_ONE) * i32::from(weight);
    third.iter().zip(&head.output).map(term).fold(head.output_bias, i32::wrapping_add)
}
