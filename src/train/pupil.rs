//! Gradient descent on the stages of a network, whatever it is to learn.

use multiversion::multiversion;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::adam::{self, Adam};
use super::model::{Model, Trace};
use crate::eval::Network;
use crate::eval::inputs::STAGES;
use crate::eval::network::OUTPUTS;
use crate::rules::Board;

const LARGEST_BATCH: usize = 4096;
/// Little data is cut into smaller batches, so that a pass still takes this many steps.
const LEAST_BATCHES: usize = 50;

/// Says what a network should have answered.
pub(super) trait Teacher: Sync {
    type Example: Send + Sync;

    /// With White to move.
    fn board(example: &Self::Example) -> Board;

    /// The loss of `outputs`, and its slope in each.
    fn correct(&self, example: &Self::Example, outputs: [f32; OUTPUTS]) -> (f32, [f32; OUTPUTS]);
}

/// Which pass over the data this is, from 1. The learning rate falls from `rate` to zero along a cosine.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub rate: f32,
    pub pass: u32,
    pub passes: u32,
}

/// One stage's weights, as they learn.
pub(super) struct Pupil {
    adam: Adam,
    random: ChaCha8Rng,
    /// One for each share of a batch.
    gradients: Vec<Model>,
}

impl Pupil {
    pub fn new(weights: Model, random: ChaCha8Rng) -> Self {
        // The stages learn side by side, so a batch needs sharing out only among many cores.
        let gradients = vec![weights.zeros_like(); (rayon::current_num_threads() / 2).clamp(1, 8)];
        Self { adam: Adam::new(weights), random, gradients }
    }

    pub fn weights(&self) -> &Model {
        &self.adam.weights
    }

    /// Makes one pass over the data, and returns the sum of the losses.
    pub fn study<T: Teacher>(&mut self, examples: &mut [T::Example], teacher: &T, course: Course) -> f64 {
        examples.shuffle(&mut self.random);
        let size = (examples.len() / LEAST_BATCHES).clamp(64, LARGEST_BATCH);
        let (batches, mut loss) = (examples.len().div_ceil(size), 0.0);
        for (number, batch) in examples.chunks(size).enumerate() {
            let shares = batch.par_chunks(batch.len().div_ceil(self.gradients.len())).zip(&mut self.gradients);
            let weights = &self.adam.rounded;
            loss += f64::from(shares.map(|(share, gradient)| descend(weights, share, teacher, gradient)).sum::<f32>());
            let progress = ((course.pass - 1) as f32 + number as f32 / batches as f32) / course.passes as f32;
            let rate = course.rate * (1.0 + (std::f32::consts::PI * progress).cos()) / 2.0;
            adam::step(&mut self.adam, &mut self.gradients, rate);
        }
        loss
    }
}

/// One pass of each stage over its own data, on all cores. Returns the sum of the losses.
pub(super) fn study_all<T: Teacher>(
    pupils: &mut [Pupil; STAGES],
    by_stage: &mut [Vec<T::Example>; STAGES],
    teacher: &T,
    course: Course,
) -> f64 {
    let classes = pupils.par_iter_mut().zip(by_stage).with_max_len(1);
    classes.map(|(pupil, examples)| pupil.study(examples, teacher, course)).sum()
}

/// The weights of `network`, with those of `fresh` where that is wider.
pub(super) fn adopting(fresh: &Model, network: &Network) -> [Model; STAGES] {
    network.stages.each_ref().map(|stage| {
        let mut model = fresh.clone();
        model.adopt(stage);
        model
    })
}

pub(super) fn network_of(pupils: &[Pupil; STAGES]) -> Network {
    Network { stages: pupils.each_ref().map(|pupil| pupil.weights().quantise()) }
}

/// Adds the gradient of the examples' loss to `gradient`, and returns that loss.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
fn descend<T: Teacher>(model: &Model, examples: &[T::Example], teacher: &T, gradient: &mut Model) -> f32 {
    const BLOCK: usize = 64;
    let (mut traces, mut sum) = (vec![Trace::new(); BLOCK], 0.0);
    for block in examples.chunks(BLOCK) {
        let traces = &mut traces[..block.len()];
        for (trace, example) in traces.iter_mut().zip(block) {
            trace.start(&T::board(example));
        }
        model.forward(traces);
        for (trace, example) in traces.iter_mut().zip(block) {
            let (loss, slopes) = teacher.correct(example, trace.outputs);
            (sum, trace.slopes) = (sum + loss, slopes);
        }
        model.backward(traces, gradient);
    }
    sum
}
