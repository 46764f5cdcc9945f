//! The network in AVX-512, giving exactly what `portable` gives.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::avx2;
use super::kernel::{Change, FirstLayers, Kernel, Outputs, Units};
use super::network::{FIRST_ONE, Network, SECOND, Slab, Stage};
use crate::rules::Board;

pub(super) fn kernel() -> Option<Kernel> {
    // VBMI2 is not used. It leaves out the early processors that slow down for wide registers.
    let is_available = avx2::kernel().is_some()
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vnni")
        && is_x86_feature_detected!("avx512vbmi2");
    is_available.then_some(Kernel { name: "AVX-512", evaluate })
}

#[target_feature(enable = "avx512bw,avx512vnni,bmi1,bmi2,popcnt")]
fn evaluate(network: &Network, layers: &mut FirstLayers, board: &Board) -> Outputs {
    layers.evaluate(network, board, |stage, units, changes| {
        update(&stage.slabs, units, changes);
        output(stage, units)
    })
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn update(slabs: &[Slab], units: &mut [Units], changes: &[Change]) {
    // Four slabs fit in the registers, and the end of each loop over the changes is hard to predict.
    let ((fours, rest), (units_of_fours, units_of_rest)) = (slabs.as_chunks::<4>(), units.as_chunks_mut());
    for (slabs, units) in fours.iter().zip(units_of_fours) {
        update_slabs(slabs, units, changes);
    }
    for (slab, units) in rest.iter().zip(units_of_rest) {
        update_slabs(std::array::from_ref(slab), std::array::from_mut(units), changes);
    }
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn update_slabs<const N: usize>(slabs: &[Slab; N], units: &mut [Units; N], changes: &[Change]) {
    let mut sums: [[__m512i; 4]; N] = std::array::from_fn(|slab| cast(units[slab].sums));
    for change in changes {
        let sign = _mm512_set1_epi16(change.sign);
        for (sums, slab) in sums.iter_mut().zip(slabs) {
            for (sum, &weight) in sums.iter_mut().zip(cast_ref::<_, [__m512i; 4]>(change.weights(slab))) {
                *sum = _mm512_add_epi16(*sum, _mm512_mullo_epi16(weight, sign));
            }
        }
    }
    for (units, sums) in units.iter_mut().zip(sums) {
        *units = Units { sums: cast(sums), products: cast(multiply_halves(sums)) };
    }
}

#[inline]
#[target_feature(enable = "avx512bw,avx512vnni")]
fn output(stage: &Stage, units: &[Units]) -> Outputs {
    let mut sums = [_mm512_setzero_si512(); SECOND];
    for (slab, units) in stage.slabs.iter().zip(units) {
        for (sum, &weights) in sums.iter_mut().zip(&slab.second) {
            *sum = _mm512_dpbusd_epi32(*sum, cast(units.products), cast(weights));
        }
    }
    avx2::finish(&stage.head, cast(total_each(sums)))
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn multiply_halves(sums: [__m512i; 4]) -> __m512i {
    let one = _mm512_set1_epi16(FIRST_ONE);
    // The second factor needs no floor: packing turns a negative product into zero.
    let product = |at: usize| {
        let first = _mm512_min_epi16(_mm512_max_epi16(sums[at], _mm512_setzero_si512()), one);
        _mm512_mulhi_epi16(_mm512_slli_epi16::<7>(first), _mm512_min_epi16(sums[at + 2], one))
    };
    // Packing works within each quarter of a register; this order of eighths undoes that.
    _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), _mm512_packus_epi16(product(0), product(1)))
}

/// The sum of each register's lanes. Each step merges two registers into one with half the terms.
#[inline]
#[target_feature(enable = "avx512bw")]
fn total_each(sums: [__m512i; 16]) -> __m512i {
    let quarters = |a, b| {
        _mm512_add_epi32(_mm512_shuffle_i32x4::<0b10_00_10_00>(a, b), _mm512_shuffle_i32x4::<0b11_01_11_01>(a, b))
    };
    let doubles = |a, b| _mm512_add_epi32(_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b));
    let singles = |a, b| _mm512_add_epi32(_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
    let four = |at: usize| doubles(singles(sums[at], sums[at + 1]), singles(sums[at + 2], sums[at + 3]));
    quarters(quarters(four(0), four(4)), quarters(four(8), four(12)))
}
