//! The Adam optimiser, with weight decay.

use multiversion::multiversion;

use super::model::Model;

#[derive(Clone)]
pub(super) struct Adam {
    pub weights: Model,
    /// The weights as the engine will see them.
    pub rounded: Model,
    mean: Model,
    square: Model,
    steps: u32,
}

impl Adam {
    pub fn new(mut weights: Model) -> Self {
        let (mut rounded, zeros) = (weights.clone(), weights.zeros_like());
        weights.confine(&mut rounded);
        Self { weights, rounded, mean: zeros.clone(), square: zeros, steps: 0 }
    }
}

/// Moves the weights against `gradient`, and zeroes that.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn step(adam: &mut Adam, gradient: &mut Model, rate: f32) {
    const WARM_UP_STEPS: f32 = 50.0;
    const DECAY: f32 = 0.02;
    // Keeps the averages of unused weights out of the slow subnormal range.
    const TINY: f32 = 1e-12;
    adam.steps += 1;
    let rate = rate * (adam.steps as f32 / WARM_UP_STEPS).min(1.0) * (1.0 - 0.99f32.powf(adam.steps as f32)).sqrt();
    for (part, total) in gradient.parts_mut().into_iter().enumerate() {
        let averages = adam.mean.parts_mut()[part].iter_mut().zip(adam.square.parts_mut()[part].iter_mut());
        for ((weight, slope), (mean, square)) in adam.weights.parts_mut()[part].iter_mut().zip(total).zip(averages) {
            let slope = std::mem::take(slope) + TINY;
            *mean += 0.1 * (slope - *mean);
            *square += 0.01 * (slope * slope - *square);
            *weight -= rate * (*mean / (square.sqrt() + 1e-4) + DECAY * *weight);
        }
    }
    adam.weights.confine(&mut adam.rounded);
}
