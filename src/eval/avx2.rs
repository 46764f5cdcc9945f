//! The network in AVX2, giving exactly what `portable` gives.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::kernel::{Change, FirstLayers, Kernel, Outputs, Units};
use super::network::{FIRST_ONE, HIDDEN_ONE, Head, Network, SECOND_SHIFT, SLAB_OUTPUTS, Slab, Stage, THIRD_SHIFT};
use crate::rules::Board;

/// Packing works within each half of a register; this order of quarters undoes that.
const UNSHUFFLE: i32 = 0b11_01_10_00;

pub(super) fn kernel() -> Option<Kernel> {
    let is_available = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt");
    is_available.then_some(Kernel { name: "AVX2", evaluate })
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn evaluate(network: &Network, layers: &mut FirstLayers, board: &Board) -> Outputs {
    layers.evaluate(network, board, |stage, units, changes| {
        update(&stage.slabs, units, changes);
        output(stage, units)
    })
}

#[inline]
#[target_feature(enable = "avx2")]
fn update(slabs: &[Slab], units: &mut [Units], changes: &[Change]) {
    for (slab, units) in slabs.iter().zip(units) {
        let mut sums: [__m256i; 8] = cast(units.sums);
        for change in changes {
            let sign = _mm256_set1_epi16(change.sign);
            for (sum, &weight) in sums.iter_mut().zip(cast_ref::<_, [__m256i; 8]>(change.weights(slab))) {
                *sum = _mm256_add_epi16(*sum, _mm256_sign_epi16(weight, sign));
            }
        }
        *units = Units { sums: cast(sums), products: cast(multiply_halves(sums)) };
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn output(stage: &Stage, units: &[Units]) -> Outputs {
    let eight_outputs = |first: usize| {
        let mut sums = [_mm256_setzero_si256(); 8];
        for (slab, units) in stage.slabs.iter().zip(units) {
            for (sum, weights) in sums.iter_mut().zip(&slab.second[first..]) {
                *sum = add_dot(*sum, units, weights);
            }
        }
        total_each(sums)
    };
    finish(&stage.head, [eight_outputs(0), eight_outputs(8)])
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
fn add_dot(sum: __m256i, units: &Units, weights: &[i8; SLAB_OUTPUTS]) -> __m256i {
    let (products, weights): ([__m256i; 2], [__m256i; 2]) = (cast(units.products), cast(*weights));
    let half = |at: usize| _mm256_maddubs_epi16(products[at], weights[at]);
    _mm256_add_epi32(sum, _mm256_madd_epi16(_mm256_add_epi16(half(0), half(1)), _mm256_set1_epi16(1)))
}

/// The sum of each register's lanes.
#[inline]
#[target_feature(enable = "avx2")]
fn total_each(sums: [__m256i; 8]) -> __m256i {
    let two = |at: usize| _mm256_hadd_epi32(sums[at], sums[at + 1]);
    let four = |at| _mm256_hadd_epi32(two(at), two(at + 2));
    let (low, high) = (four(0), four(4));
    _mm256_add_epi32(_mm256_permute2x128_si256::<0x20>(low, high), _mm256_permute2x128_si256::<0x31>(low, high))
}

/// The layers after the second, whose sums still lack their biases.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn finish(head: &Head, second: [__m256i; 2]) -> Outputs {
    let bias: [__m256i; 2] = cast(head.second_bias);
    let second = |at: usize| _mm256_add_epi32(second[at], bias[at]);
    let pairs: [i32; 8] = cast(activate::<{ SECOND_SHIFT as i32 }>(second(0), second(1)));
    let mut third: [__m256i; 4] = cast(head.third_bias);
    for (&pair, &weights) in pairs.iter().zip(&head.third) {
        for (sum, weights) in third.iter_mut().zip(cast::<_, [__m256i; 4]>(weights)) {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_set1_epi32(pair), weights));
        }
    }
    let third = [0, 2].map(|at| activate::<{ THIRD_SHIFT as i32 }>(third[at], third[at + 1]));
    let terms = |output: usize| {
        let weights: [__m256i; 2] = cast(head.output[output]);
        _mm256_add_epi32(_mm256_madd_epi16(third[0], weights[0]), _mm256_madd_epi16(third[1], weights[1]))
    };
    let halves = _mm256_hadd_epi32(_mm256_hadd_epi32(terms(0), terms(1)), _mm256_hadd_epi32(terms(2), terms(2)));
    let [low, high]: [[i32; 4]; 2] = cast(halves);
    std::array::from_fn(|output| head.output_bias[output].wrapping_add(low[output]).wrapping_add(high[output]))
}

/// Sixteen sums, shifted and clipped, as 16-bit numbers in order.
#[inline]
#[target_feature(enable = "avx2")]
fn activate<const SHIFT: i32>(low: __m256i, high: __m256i) -> __m256i {
    let packed = _mm256_packus_epi32(_mm256_srai_epi32::<SHIFT>(low), _mm256_srai_epi32::<SHIFT>(high));
    _mm256_permute4x64_epi64::<UNSHUFFLE>(_mm256_min_epu16(packed, _mm256_set1_epi16(HIDDEN_ONE as i16)))
}
