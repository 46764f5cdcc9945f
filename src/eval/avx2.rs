//! The network in AVX2, giving exactly what `portable` gives.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::evaluator::{Change, Evaluator, Pass};
use super::inputs::INPUTS;
use super::network::{FIRST_ONE, HIDDEN_ONE, Head, SECOND_SHIFT, SLAB_OUTPUTS, Slab, Sums, THIRD_SHIFT};
use crate::rules::Board;

/// Packing works within each half of a register; this order of quarters undoes that.
const UNSHUFFLE: i32 = 0b11_01_10_00;

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn evaluate(evaluator: &mut Evaluator, board: &Board) -> i32 {
    evaluator.evaluate_with(board, |Pass { slabs, sums, changes, stage, head }| {
        let mut second: [__m256i; 2] = cast(head.second_bias);
        for (slab, sums) in slabs.iter().zip(sums) {
            let products = multiply_halves(update(slab, sums, changes));
            for (sums, weights) in second.iter_mut().zip(slab.second[stage].as_chunks().0) {
                *sums = _mm256_add_epi32(*sums, eight_dots(products, weights));
            }
        }
        finish(head, second)
    })
}

#[inline]
#[target_feature(enable = "avx2")]
fn update(slab: &Slab, stored: &mut Sums, changes: &[Change]) -> [__m256i; 8] {
    let mut sums: [__m256i; 8] = cast(*stored);
    for change in changes {
        let weights: &[__m256i; 8] = bytemuck::cast_ref(&slab.weights[usize::from(change.input) % INPUTS]);
        let sign = _mm256_set1_epi16(change.sign);
        for (sum, &weight) in sums.iter_mut().zip(weights) {
            *sum = _mm256_add_epi16(*sum, _mm256_mullo_epi16(weight, sign));
        }
    }
    *stored = cast(sums);
    sums
}

#[inline]
#[target_feature(enable = "avx2")]
fn multiply_halves(sums: [__m256i; 8]) -> [__m256i; 2] {
    let one = _mm256_set1_epi16(FIRST_ONE);
    // The second factor needs no floor: packing turns a negative product into zero.
    let product = |at: usize| {
        let first = _mm256_min_epi16(_mm256_max_epi16(sums[at], _mm256_setzero_si256()), one);
        _mm256_mulhi_epi16(_mm256_slli_epi16::<7>(first), _mm256_min_epi16(sums[at + 4], one))
    };
    let packed = |at| _mm256_permute4x64_epi64::<UNSHUFFLE>(_mm256_packus_epi16(product(at), product(at + 1)));
    [packed(0), packed(2)]
}

#[inline]
#[target_feature(enable = "avx2")]
fn eight_dots(products: [__m256i; 2], weights: &[[i8; SLAB_OUTPUTS]; 8]) -> __m256i {
    let dot = |output: usize| {
        let [low, high]: [__m256i; 2] = cast(weights[output]);
        let sums = _mm256_add_epi16(_mm256_maddubs_epi16(products[0], low), _mm256_maddubs_epi16(products[1], high));
        _mm256_madd_epi16(sums, _mm256_set1_epi16(1))
    };
    let four =
        |at| _mm256_hadd_epi32(_mm256_hadd_epi32(dot(at), dot(at + 1)), _mm256_hadd_epi32(dot(at + 2), dot(at + 3)));
    let (low, high) = (four(0), four(4));
    _mm256_add_epi32(_mm256_permute2x128_si256::<0x20>(low, high), _mm256_permute2x128_si256::<0x31>(low, high))
}

#[inline]
#[target_feature(enable = "avx2")]
fn finish(head: &Head, second: [__m256i; 2]) -> i32 {
    let pairs: [i32; 8] = cast(activate::<{ SECOND_SHIFT as i32 }>(second[0], second[1]));
    let mut third: [__m256i; 4] = cast(head.third_bias);
    for (&pair, &weights) in pairs.iter().zip(&head.third) {
        for (sum, weights) in third.iter_mut().zip(cast::<_, [__m256i; 4]>(weights)) {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_set1_epi32(pair), weights));
        }
    }
    let weights: [__m256i; 2] = cast(head.output);
    let terms = |at: usize| {
        _mm256_madd_epi16(activate::<{ THIRD_SHIFT as i32 }>(third[2 * at], third[2 * at + 1]), weights[at])
    };
    cast::<_, [i32; 8]>(_mm256_add_epi32(terms(0), terms(1))).into_iter().fold(head.output_bias, i32::wrapping_add)
}

/// Sixteen sums, shifted and clipped, as 16-bit numbers in order.
#[inline]
#[target_feature(enable = "avx2")]
fn activate<const SHIFT: i32>(low: __m256i, high: __m256i) -> __m256i {
    let packed = _mm256_packus_epi32(_mm256_srai_epi32::<SHIFT>(low), _mm256_srai_epi32::<SHIFT>(high));
    _mm256_permute4x64_epi64::<UNSHUFFLE>(_mm256_min_epu16(packed, _mm256_set1_epi16(HIDDEN_ONE as i16)))
}
