//! Fitting a network to labelled positions.

use std::array::from_fn;

use multiversion::multiversion;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::adam::{self, Adam};
use super::model::{Model, Trace};
use super::{SCORE_SCALE, Sample, TrainError, expected_points, random_stream};
use crate::eval::inputs::{STAGES, stage};
use crate::eval::network::{MAX_SLABS, SLAB};
use crate::eval::{Evaluator, Network};

const LARGEST_BATCH: usize = 4096;
/// Little data is cut into smaller batches, so that a pass still takes this many steps.
const LEAST_BATCHES: usize = 50;
/// One position in this many is held out. They end their files, so they come from other games.
const HELD_OUT: usize = 100;
/// Small, so that the expected fall and rise take little of the network from the score.
const DOUBT_WEIGHT: f32 = 0.015;
/// Past this many men, a change of the score is no change of the result.
const DECIDED: f32 = 2.0;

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
/// It starts from the weights of `start`, or else from random ones.
pub fn learn(
    files: Vec<Vec<Sample>>,
    start: Option<&Network>,
    lessons: &Lessons,
    mut report: impl FnMut(Epoch),
) -> Result<Network, TrainError> {
    let slabs = lessons.width / SLAB;
    if !lessons.width.is_multiple_of(SLAB) || !(1..=MAX_SLABS).contains(&slabs) {
        return Err(TrainError::Unusable(format!(
            "the width must be a multiple of {SLAB}, up to {}",
            MAX_SLABS * SLAB
        )));
    }
    if let Some(width) = start.map(Network::width).filter(|&width| width > lessons.width) {
        return Err(TrainError::Unusable(format!("a network that is {width} wide cannot become narrower")));
    }
    let (mut by_stage, held_out) = split(files)?;
    let count: usize = by_stage.iter().map(Vec::len).sum();
    let first = first_weights(&by_stage, start, slabs, lessons);
    let mut pupils: [Pupil; STAGES] = from_fn(|stage| {
        Pupil::new(
            first[stage].clone(),
            std::mem::take(&mut by_stage[stage]),
            random_stream(lessons.seed, 1 + stage as u64),
        )
    });
    let network =
        |pupils: &[Pupil; STAGES]| Network { stages: pupils.each_ref().map(|pupil| pupil.adam.weights.quantise()) };
    for number in 1..=lessons.epochs {
        let loss: f64 = pupils.par_iter_mut().with_max_len(1).map(|pupil| pupil.study(number, lessons)).sum();
        let held_out_loss = integer_loss(network(&pupils), &held_out, lessons);
        report(Epoch { number, loss: (loss / count as f64) as f32, held_out_loss });
    }
    Ok(network(&pupils))
}

/// Without a network to start from, all stages start from what one pass over their data has in common.
fn first_weights(
    by_stage: &[Vec<Sample>],
    start: Option<&Network>,
    slabs: usize,
    lessons: &Lessons,
) -> [Model; STAGES] {
    let mut random = random_stream(lessons.seed, 0);
    let fresh = Model::random(slabs, &mut random);
    if let Some(network) = start {
        return network.stages.each_ref().map(|stage| {
            let mut model = fresh.clone();
            model.adopt(stage);
            model
        });
    }
    let mut common = Pupil::new(fresh, by_stage.concat(), random);
    common.study(1, &Lessons { epochs: 1, ..*lessons });
    from_fn(|_| common.adam.weights.clone())
}

/// The samples to learn from by stage, and those held out.
fn split(files: Vec<Vec<Sample>>) -> Result<([Vec<Sample>; STAGES], Vec<Sample>), TrainError> {
    let count: usize = files.iter().map(Vec::len).sum();
    let (mut by_stage, mut held_out) = (<[Vec<Sample>; STAGES]>::default(), Vec::new());
    for file in files {
        let (most, last) = file.split_at(file.len() - file.len() / HELD_OUT);
        most.iter().for_each(|sample| by_stage[stage(&sample.board())].push(*sample));
        held_out.extend(last);
    }
    if held_out.is_empty() {
        return Err(TrainError::Unusable(format!("there are only {count} positions to learn from")));
    }
    Ok((by_stage, held_out))
}

/// One stage's weights, with the data that they learn from.
struct Pupil {
    adam: Adam,
    samples: Vec<Sample>,
    random: ChaCha8Rng,
    /// One for each share of a batch.
    gradients: Vec<Model>,
}

impl Pupil {
    fn new(weights: Model, samples: Vec<Sample>, random: ChaCha8Rng) -> Self {
        // The stages learn side by side, so a batch needs sharing out only among many cores.
        let gradients = vec![weights.zeros_like(); (rayon::current_num_threads() / 2).clamp(1, 8)];
        Self { adam: Adam::new(weights), samples, random, gradients }
    }

    /// Makes one pass over the data, and returns the sum of the losses.
    fn study(&mut self, epoch: u32, lessons: &Lessons) -> f64 {
        self.samples.shuffle(&mut self.random);
        let size = (self.samples.len() / LEAST_BATCHES).clamp(64, LARGEST_BATCH);
        let (batches, mut loss) = (self.samples.len().div_ceil(size), 0.0);
        for (number, batch) in self.samples.chunks(size).enumerate() {
            let shares = batch.par_chunks(batch.len().div_ceil(self.gradients.len())).zip(&mut self.gradients);
            let weights = &self.adam.rounded;
            loss += f64::from(shares.map(|(share, gradient)| descend(weights, share, lessons, gradient)).sum::<f32>());
            let progress = ((epoch - 1) as f32 + number as f32 / batches as f32) / lessons.epochs as f32;
            let rate = lessons.rate * (1.0 + (std::f32::consts::PI * progress).cos()) / 2.0;
            adam::step(&mut self.adam, &mut self.gradients, rate);
        }
        loss
    }
}

/// Adds the gradient of the samples' loss to `gradient`, and returns that loss.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
fn descend(model: &Model, samples: &[Sample], lessons: &Lessons, gradient: &mut Model) -> f32 {
    const BLOCK: usize = 64;
    let (mut traces, mut loss) = (vec![Trace::new(); BLOCK], 0.0);
    for block in samples.chunks(BLOCK) {
        let traces = &mut traces[..block.len()];
        for (trace, sample) in traces.iter_mut().zip(block) {
            trace.start(&sample.board());
        }
        model.forward(traces);
        for (trace, sample) in traces.iter_mut().zip(block) {
            let [score, fall, rise] = trace.outputs;
            let points = expected_points(score);
            let error = points - lessons.label(sample);
            loss += error * error;
            // The floor keeps a confident mistake from being ignored.
            let slope = error * (points * (1.0 - points) + 0.02) / SCORE_SCALE;
            let change = (f32::from(sample.score) / 100.0).clamp(-DECIDED, DECIDED) - score.clamp(-DECIDED, DECIDED);
            trace.slopes = [slope, doubt_slope(fall, -change), doubt_slope(rise, change)];
        }
        model.backward(traces, gradient);
    }
    loss
}

/// The slope of a Poisson loss, which is least where the output gives the mean of the changes in its
/// direction. A change of more than a man counts as one.
#[inline(always)]
fn doubt_slope(logarithm: f32, change: f32) -> f32 {
    DOUBT_WEIGHT * (logarithm.min(8.0).exp2() / 100.0 - change.clamp(0.0, 1.0))
}

fn integer_loss(network: Network, samples: &[Sample], lessons: &Lessons) -> f32 {
    let mut evaluator = Evaluator::new(network.into());
    let error =
        |sample: &Sample| expected_points(evaluator.evaluate(&sample.board()) as f32 / 100.0) - lessons.label(sample);
    (samples.iter().map(error).map(|error| f64::from(error * error)).sum::<f64>() / samples.len() as f64) as f32
}
