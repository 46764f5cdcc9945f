//! Fitting a network to labelled positions, with Adam.

use multiversion::multiversion;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::model::{Model, Trace};
use super::{SCORE_SCALE, Sample, TrainError, expected_points, random_stream};
use crate::eval::network::{MAX_SLABS, SLAB};
use crate::eval::{Evaluator, Network};

const BATCH: usize = 8192;
/// One position in this many is held out. They end their files, so they come from other games.
const HELD_OUT: usize = 100;

/// How to train.
#[derive(Clone, Copy, Debug)]
pub struct Lessons {
    /// The width of the first layer: a multiple of 128, up to 1024.
    pub width: usize,
    /// The passes over the data.
    pub epochs: u32,
    /// The first learning rate. It falls to zero along a cosine.
    pub rate: f32,
    /// The share of the label that is the search's score. The rest is the game's outlook.
    pub score_share: f32,
    /// Chooses the first weights and the order of the data.
    pub seed: u64,
}

/// The state after a pass over the data. A loss is the mean squared error in expected points.
#[derive(Clone, Copy, Debug)]
pub struct Epoch {
    /// The number of the pass, from 1.
    pub number: u32,
    /// The loss on the training data during the pass.
    pub loss: f32,
    /// The loss of the quantised network on the held-out data.
    pub held_out_loss: f32,
}

impl Lessons {
    #[inline(always)]
    fn label(&self, sample: &Sample) -> f32 {
        self.score_share * expected_points(f32::from(sample.score) / 100.0)
            + (1.0 - self.score_share) * sample.outlook()
    }
}

/// Trains a network on all cores, from the files that [`load_samples`](super::load_samples) read.
pub fn learn(files: Vec<Vec<Sample>>, lessons: &Lessons, mut report: impl FnMut(Epoch)) -> Result<Network, TrainError> {
    let slabs = lessons.width / SLAB;
    if !lessons.width.is_multiple_of(SLAB) || !(1..=MAX_SLABS).contains(&slabs) {
        return Err(TrainError::Unusable(format!(
            "the width must be a multiple of {SLAB}, up to {}",
            MAX_SLABS * SLAB
        )));
    }
    let (mut samples, held_out) = split(files)?;
    let mut random = random_stream(lessons.seed, 0);
    let mut optimiser = Adam::new(Model::random(slabs, &mut random), slabs);
    let mut gradients = vec![Model::zeros(slabs); rayon::current_num_threads().min(16)];
    let steps = samples.len().div_ceil(BATCH) as f32 * lessons.epochs as f32;
    for number in 1..=lessons.epochs {
        samples.shuffle(&mut random);
        let mut loss = 0.0;
        for batch in samples.chunks(BATCH) {
            let shares = batch.par_chunks(batch.len().div_ceil(gradients.len())).zip(&mut gradients);
            loss += f64::from(
                shares.map(|(share, gradient)| descend(&optimiser.rounded, share, lessons, gradient)).sum::<f32>(),
            );
            let rate = lessons.rate * (1.0 + (std::f32::consts::PI * optimiser.steps as f32 / steps).cos()) / 2.0;
            step(&mut optimiser, &mut gradients, rate);
        }
        let held_out_loss = integer_loss(optimiser.weights.quantise(), &held_out, lessons);
        report(Epoch { number, loss: (loss / samples.len() as f64) as f32, held_out_loss });
    }
    Ok(optimiser.weights.quantise())
}

fn split(files: Vec<Vec<Sample>>) -> Result<(Vec<Sample>, Vec<Sample>), TrainError> {
    let (mut samples, mut held_out) = (Vec::with_capacity(files.iter().map(Vec::len).sum()), Vec::new());
    for file in files {
        let (most, last) = file.split_at(file.len() - file.len() / HELD_OUT);
        samples.extend(most);
        held_out.extend(last);
    }
    if held_out.is_empty() {
        return Err(TrainError::Unusable(format!("there are only {} positions to learn from", samples.len())));
    }
    Ok((samples, held_out))
}

/// Adds the gradient of the samples' loss to `gradient`, and returns that loss.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
fn descend(model: &Model, samples: &[Sample], lessons: &Lessons, gradient: &mut Model) -> f32 {
    let (mut trace, mut loss) = (Trace::new(), 0.0);
    for sample in samples {
        let points = expected_points(model.forward(&sample.board(), &mut trace));
        let error = points - lessons.label(sample);
        loss += error * error;
        // The floor keeps a confident mistake from being ignored.
        model.backward(&trace, error * (points * (1.0 - points) + 0.02) / SCORE_SCALE, gradient);
    }
    loss
}

fn integer_loss(network: Network, samples: &[Sample], lessons: &Lessons) -> f32 {
    let mut evaluator = Evaluator::new(network.into());
    let error =
        |sample: &Sample| expected_points(evaluator.evaluate(&sample.board()) as f32 / 100.0) - lessons.label(sample);
    (samples.iter().map(error).map(|error| f64::from(error * error)).sum::<f64>() / samples.len() as f64) as f32
}

struct Adam {
    weights: Model,
    rounded: Model,
    mean: Model,
    square: Model,
    steps: u32,
}

impl Adam {
    fn new(mut weights: Model, slabs: usize) -> Self {
        let mut rounded = weights.clone();
        weights.confine(&mut rounded);
        Self { weights, rounded, mean: Model::zeros(slabs), square: Model::zeros(slabs), steps: 0 }
    }
}

/// Moves the weights against the sum of `gradients`, and zeroes those.
#[multiversion(targets("x86_64+avx2"))]
fn step(adam: &mut Adam, gradients: &mut [Model], rate: f32) {
    const WARM_UP_STEPS: f32 = 50.0;
    const DECAY: f32 = 0.01;
    // Keeps the averages of unused weights out of the slow subnormal range.
    const TINY: f32 = 1e-12;
    adam.steps += 1;
    let rate = rate * (adam.steps as f32 / WARM_UP_STEPS).min(1.0) * (1.0 - 0.99f32.powf(adam.steps as f32)).sqrt();
    let (total, others) = gradients.split_first_mut().expect("there is at least one thread");
    for part in 0..2 {
        let total = &mut *total.parts_mut()[part];
        for other in others.iter_mut() {
            total.iter_mut().zip(other.parts()[part]).for_each(|(sum, term)| *sum += term);
            other.parts_mut()[part].fill(0.0);
        }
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
