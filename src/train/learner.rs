//! Fitting a network to labelled positions.

use super::model::{Model, Trace};
use super::pattern_weights::PatternWeights;
use super::pupil::{Course, Pupil, Teacher};
use super::{SCORE_SCALE, Sample, TrainError, expected_points};
use crate::eval::inputs::{STAGES, stage};
use crate::eval::network::{MAX_SLABS, OUTPUTS, SLAB};
use crate::eval::{Evaluator, Network};
use crate::rules::Board;

/// One position in this many is held out. They end their files, so they come from other games.
const HELD_OUT: usize = 100;
/// Small, so that the expected fall and rise take little of the network from the score.
const DOUBT_WEIGHT: f32 = 0.015;
/// The same for the rating of moves.
const MOVE_WEIGHT: f32 = 0.003;
/// From random weights, the stages learn as one for this share of the steps.
const COMMON_SHARE: f32 = 0.05;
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
    /// The held-out loss before the first pass.
    pub start_loss: f32,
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
    let boards = by_stage.iter().flatten().map(Sample::board);
    let patterns = PatternWeights::new(start.and_then(|it| it.windows.as_ref()), boards, Lessons::BATCH);
    let common_share = if start.is_none() { COMMON_SHARE } else { 0.0 };
    let common_steps = (common_share * count as f32 * lessons.epochs as f32) as usize / Lessons::BATCH;
    let mut pupil = Pupil::new(start, slabs, lessons.seed).with_patterns(patterns).with_common_start(common_steps);
    let start_loss = integer_loss(pupil.network(), &held_out, lessons);
    for number in 1..=lessons.epochs {
        let course = Course { rate: lessons.rate, pass: number, passes: lessons.epochs };
        let loss = pupil.study(&mut by_stage, lessons, course);
        let held_out_loss = integer_loss(pupil.network(), &held_out, lessons);
        report(Epoch { number, loss: (loss / count as f64) as f32, held_out_loss, start_loss });
    }
    Ok(pupil.network())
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

impl Teacher for Lessons {
    type Example = Sample;

    const BATCH: usize = 8192;

    #[inline(always)]
    fn board(sample: &Sample) -> Board {
        sample.board()
    }

    #[inline(always)]
    fn correct(&self, sample: &Sample, [score, fall, rise]: [f32; OUTPUTS]) -> (f32, [f32; OUTPUTS]) {
        let points = expected_points(score);
        let error = points - self.label(sample);
        // The floor keeps a confident mistake from being ignored.
        let slope = error * (points * (1.0 - points) + 0.02) / SCORE_SCALE;
        let change = (f32::from(sample.score) / 100.0).clamp(-DECIDED, DECIDED) - score.clamp(-DECIDED, DECIDED);
        (error * error, [slope, doubt_slope(fall, -change), doubt_slope(rise, change)])
    }

    #[inline(always)]
    fn add_to_loss(&self, sample: &Sample, model: &Model, gradient: &mut Model, trace: &mut Trace) {
        model.learn_move(gradient, trace, &sample.board(), |mv| sample.is_best(mv), MOVE_WEIGHT);
    }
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
