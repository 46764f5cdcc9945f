//! Gradient descent on a network, whatever it is to learn.
//!
//! Each step gives every stage a batch of its own examples, side by side, and then moves the windows that they share.

use std::array::from_fn;

use multiversion::multiversion;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::adam::{self, Adam};
use super::model::{Model, Trace};
use super::pattern_weights::{Blame, PatternWeights};
use super::random_stream;
use crate::eval::Network;
use crate::eval::inputs::{STAGES, has_input};
use crate::eval::network::OUTPUTS;
use crate::eval::windows::{Row, Windows, patterns};
use crate::rules::Board;

/// Little data is cut into smaller batches, so that a pass still takes this many steps.
const LEAST_STEPS: usize = 50;

/// Says what a network should have answered.
pub(super) trait Teacher: Sync {
    type Example: Send + Sync;

    /// The examples of all stages in one step.
    const BATCH: usize;

    /// With White to move.
    fn board(example: &Self::Example) -> Board;

    /// The loss of `outputs`, and its slope in each.
    fn correct(&self, example: &Self::Example, outputs: [f32; OUTPUTS]) -> (f32, [f32; OUTPUTS]);

    /// Adds to the loss whatever the first layer is to learn besides the outputs.
    #[inline(always)]
    fn add_to_loss(&self, _example: &Self::Example, _model: &Model, _gradient: &mut Model, _trace: &mut Trace) {}
}

/// Which pass over the data this is, from 1. The learning rate falls from `rate` to zero along a cosine.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub rate: f32,
    pub pass: u32,
    pub passes: u32,
}

/// A network's weights, as they learn.
pub(super) struct Pupil {
    stages: [StagePupil; STAGES],
    patterns: Option<PatternWeights>,
    /// The steps for which all stages still learn as one.
    common_steps: usize,
}

struct StagePupil {
    adam: Adam,
    gradient: Model,
    random: ChaCha8Rng,
    /// One for each example of the last batch.
    blames: Vec<Blame>,
}

impl Pupil {
    /// Starts from the stages of `start`, with random weights where there are none or those are narrower.
    pub fn new(start: Option<&Network>, slabs: usize, seed: u64) -> Self {
        let fresh = Model::random(slabs, &mut random_stream(seed, 0));
        let stages = from_fn(|stage| {
            let (mut weights, random) = (fresh.clone(), random_stream(seed, 1 + stage as u64));
            start.inspect(|network| weights.adopt(&network.stages[stage]));
            StagePupil { gradient: weights.zeros_like(), adam: Adam::new(weights), random, blames: Vec::new() }
        });
        Self { stages, patterns: None, common_steps: 0 }
    }

    /// Learns the windows' weights too.
    pub fn with_patterns(self, patterns: PatternWeights) -> Self {
        Self { patterns: Some(patterns), ..self }
    }

    /// Lets all stages learn as one for the first `steps`, which gives them a common start.
    pub fn with_common_start(self, steps: usize) -> Self {
        Self { common_steps: steps, ..self }
    }

    /// Makes one pass over the data on all cores, and returns the sum of the losses.
    pub fn study<T: Teacher>(&mut self, by_stage: &mut [Vec<T::Example>; STAGES], teacher: &T, course: Course) -> f64 {
        let classes = self.stages.par_iter_mut().zip(&mut *by_stage).with_max_len(1);
        classes.for_each(|(stage, examples)| examples.shuffle(&mut stage.random));
        let steps = (by_stage.iter().map(Vec::len).sum::<usize>() / T::BATCH).max(LEAST_STEPS);
        let step = |step: usize| {
            let progress = ((course.pass - 1) as f32 + step as f32 / steps as f32) / course.passes as f32;
            let rate = course.rate * (1.0 + (std::f32::consts::PI * progress).cos()) / 2.0;
            let batches = by_stage.each_ref().map(|all| &all[all.len() * step / steps..all.len() * (step + 1) / steps]);
            f64::from(self.step(batches, teacher, rate))
        };
        // Work that starts within the pool spares each step a hand-over between threads.
        rayon::scope(|_| (0..steps).map(step).sum())
    }

    fn step<T: Teacher>(&mut self, batches: [&[T::Example]; STAGES], teacher: &T, rate: f32) -> f32 {
        let (windows, is_common) = (self.patterns.as_ref().map(PatternWeights::rounded), self.common_steps > 0);
        let learn = |(stage, batch): (&mut StagePupil, &[T::Example])| {
            let loss = descend(stage, windows, batch, teacher);
            if !is_common && !batch.is_empty() {
                adam::step(&mut stage.adam, &mut stage.gradient, rate);
            }
            loss
        };
        let losses: Vec<f32> = self.stages.par_iter_mut().zip(batches).with_max_len(1).map(learn).collect();
        if is_common {
            self.step_in_common(rate);
        }
        if let Some(patterns) = &mut self.patterns {
            patterns.step(&self.stages.each_ref().map(|stage| &stage.blames[..]), rate);
        }
        losses.iter().sum()
    }

    fn step_in_common(&mut self, rate: f32) {
        let [first, others @ ..] = &mut self.stages;
        others.iter_mut().for_each(|other| first.gradient.absorb(&mut other.gradient));
        adam::step(&mut first.adam, &mut first.gradient, rate);
        others.iter_mut().for_each(|other| other.adam.clone_from(&first.adam));
        self.common_steps -= 1;
    }

    /// The weights as the engine will use them.
    pub fn network(&self) -> Network {
        let stages = from_fn(|stage| {
            let mut weights = self.stages[stage].adam.weights.clone();
            weights.keep_inputs(|input| has_input(stage, input));
            weights.quantise()
        });
        Network { stages, windows: self.patterns.as_ref().map(|patterns| patterns.rounded().clone()) }
    }
}

/// Adds the gradient of the examples' loss to the stage's, notes the windows' part in it, and returns that loss.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
fn descend<T: Teacher>(stage: &mut StagePupil, windows: Option<&Windows>, examples: &[T::Example], teacher: &T) -> f32 {
    const BLOCK: usize = 64;
    let (mut traces, mut seen, mut sum) = (vec![Trace::new(); BLOCK], [[0; _]; BLOCK], 0.0);
    stage.blames.clear();
    for block in examples.chunks(BLOCK) {
        let (traces, mut sums) = (&mut traces[..block.len()], [Row([0; _]); BLOCK]);
        if let Some(windows) = windows {
            // A loop of its own lets the reads from memory overlap.
            for (at, example) in block.iter().enumerate() {
                seen[at] = patterns(&T::board(example));
                sums[at] = windows.sum(seen[at]);
            }
        }
        for ((trace, example), sum) in traces.iter_mut().zip(block).zip(&sums) {
            trace.start(&T::board(example), sum);
        }
        stage.adam.rounded.forward(traces);
        for (trace, example) in traces.iter_mut().zip(block) {
            let (loss, slopes) = teacher.correct(example, trace.outputs);
            (sum, trace.slopes) = (sum + loss, slopes);
            teacher.add_to_loss(example, &stage.adam.rounded, &mut stage.gradient, trace);
        }
        stage.adam.rounded.backward(traces, &mut stage.gradient);
        if windows.is_some() {
            stage
                .blames
                .extend(traces.iter().zip(seen).map(|(it, patterns)| Blame { slopes: it.from_windows, patterns }));
        }
    }
    sum
}
