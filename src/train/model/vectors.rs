//! Arithmetic on rows of floating-point numbers, written so that it is vectorised.

/// Makes the compiler vectorise along a row of weights. Across rows is several times slower.
#[inline(always)]
pub(super) fn row<T>(weights: T) -> T {
    std::hint::black_box(weights)
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for at in 0..N {
        sums[at] += terms[at] * factor;
    }
}

/// Summed in eight lanes, since a compiler may not reorder floating-point additions by itself.
#[inline(always)]
pub(super) fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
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
pub(super) fn clip<const N: usize>(outputs: &mut [f32; N], sums: &[f32; N]) {
    for at in 0..N {
        outputs[at] = sums[at].clamp(0.0, 1.0);
    }
}

#[inline(always)]
pub(super) fn through_clip(output: f32, slope: f32) -> f32 {
    if (output > 0.0) & (output < 1.0) { slope } else { 0.0 }
}
