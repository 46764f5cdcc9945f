//! Teaching a network what proofs cost. Each round rehearses proofs with the last round's guide, and
//! learns what a short search then finds, so that knowledge spreads upwards from the tables.

use std::collections::VecDeque;
use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use rayon::prelude::*;

use super::pupil::{Course, Pupil, Teacher};
use super::{Sample, TrainError, random_stream};
use crate::eval::Network;
use crate::eval::inputs::{STAGES, material, stage};
use crate::eval::network::{OUTPUTS, SLAB};
use crate::proof::Guide;
use crate::proof::goal::Goal;
use crate::proof::guide::{BITS_AN_OUTPUT, TAUGHT_TABLE_PIECES, output_for};
use crate::proof::rehearsal::{Costing, Rehearsal};
use crate::rules::{Board, Color};
use crate::search::ResourceError;
use crate::tablebase::Tablebase;

/// The width of a new guide, in slabs.
const SLABS: usize = 2;
/// A round learns from the examples of this many rounds.
const ROUNDS_KEPT: usize = 3;
/// The examples of one task of a round. Each has its own random numbers, so the cores do not matter.
const EXAMPLES_A_TASK: usize = 4096;
/// An error of more bits than this mostly comes from a goal that fails, and counts no more.
const LARGEST_ERROR: f32 = 1.5;
/// A side with this lead, in hundredths of a man, may have a win worth rehearsing.
const WINNING_LEAD: i16 = 25;

/// How a guide is taught.
#[derive(Clone)]
pub struct GuideLessons {
    /// A guide to go on from. Without one, it starts from random weights and the rule of thumb.
    pub start: Option<Arc<Network>>,
    /// Tables of six pieces.
    pub tablebase: Arc<Tablebase>,
    /// The number of rounds.
    pub rounds: u32,
    /// The new examples of each round.
    pub examples: usize,
    /// The first learning rate. It falls to zero along a cosine.
    pub rate: f32,
    /// Chooses the lines and the order of the data.
    pub seed: u64,
}

impl GuideLessons {
    /// Teaches on all cores, with lines that start from `samples`. `report` gets each round's network, and its
    /// mean error in bits.
    pub fn teach<E: From<TrainError>>(
        &self,
        samples: &[Sample],
        mut report: impl FnMut(&Network, f32) -> Result<(), E>,
    ) -> Result<(), E> {
        if !samples.iter().any(|sample| sample.board().occupied().count() > self.tablebase.pieces() + 2) {
            return Err(TrainError::Unusable("there are too few positions beyond the tables".into()).into());
        }
        if self.start.as_ref().is_some_and(|start| start.windows.is_some()) {
            return Err(TrainError::Unusable("the network to go on from is one that plays, not a guide".into()).into());
        }
        let slabs = self.start.as_ref().map_or(SLABS, |start| start.width() / SLAB);
        let mut pupil = Pupil::new(self.start.as_deref(), slabs, self.seed);
        let mut guide = Guide { scores: Network::built_in(), corrections: self.start.clone() };
        let mut kept = VecDeque::new();
        for round in 1..=self.rounds {
            kept.truncate(ROUNDS_KEPT - 1);
            kept.push_front(self.rehearse(&guide, samples, round)?);
            let mut by_stage = <[Vec<Costing>; STAGES]>::default();
            kept.iter().flatten().for_each(|example| by_stage[stage(&example.board)].push(*example));
            let course = Course { rate: self.rate, pass: round, passes: self.rounds };
            let error = pupil.study(&mut by_stage, self, course);
            let network = Arc::new(pupil.network());
            report(&network, (error / kept.iter().map(Vec::len).sum::<usize>() as f64) as f32)?;
            guide.corrections = Some(network);
        }
        Ok(())
    }

    fn rehearse(&self, guide: &Guide, samples: &[Sample], round: u32) -> Result<Vec<Costing>, TrainError> {
        let small_tables = Tablebase::built_in();
        let task = |number: usize| {
            let mut random = random_stream(self.seed, u64::from(round) << 32 | number as u64);
            let mut rehearsal = Rehearsal::new(guide).map_err(|cause| ResourceError::Hash(1, cause.to_string()))?;
            let mut examples = Vec::new();
            while examples.len() < EXAMPLES_A_TASK.min(self.examples) {
                let sample = samples.choose(&mut random).expect("there are samples");
                let (start, goal) = (sample.board(), goal_for(sample, &mut random));
                // Most users have only the built-in tables, so the guide has to know small endings too.
                let is_small = |board: &Board| board.occupied().count() <= TAUGHT_TABLE_PIECES;
                let tables = if is_small(&start) { &small_tables } else { &self.tablebase };
                let boards = rehearsal.line(start, goal, tables, &mut random);
                let kept = boards.into_iter().filter(|board| !is_small(board) || random.random_bool(0.4));
                examples.extend(kept.filter_map(|board| rehearsal.cost(board, goal, tables)));
            }
            Ok(examples)
        };
        let tasks = (0..self.examples.div_ceil(EXAMPLES_A_TASK)).into_par_iter().map(task);
        Ok(tasks.collect::<Result<Vec<_>, TrainError>>()?.concat())
    }
}

fn goal_for(sample: &Sample, random: &mut impl Rng) -> Goal {
    let leader = if sample.score > 0 { Color::White } else { Color::Black };
    match sample.score.saturating_abs() {
        WINNING_LEAD.. if random.random_bool(0.6) => Goal::win(leader),
        _ if random.random_bool(0.1) => Goal::win(leader),
        _ => Goal::hold(if random.random_bool(0.35) { leader } else { !leader }),
    }
}

impl Teacher for GuideLessons {
    type Example = Costing;

    const BATCH: usize = 32_768;

    #[inline(always)]
    fn board(example: &Costing) -> Board {
        example.board.as_white()
    }

    #[inline(always)]
    fn correct(&self, example: &Costing, outputs: [f32; OUTPUTS]) -> (f32, [f32; OUTPUTS]) {
        let (at, mut slopes) = (output_for(example.goal, &example.board), [0.0; OUTPUTS]);
        let material = if at == 0 { material(&example.board) as f32 / 100.0 } else { 0.0 };
        let error = BITS_AN_OUTPUT * (outputs[at] - material) - example.excess;
        slopes[at] = error.clamp(-LARGEST_ERROR, LARGEST_ERROR) / BITS_AN_OUTPUT;
        (error.abs(), slopes)
    }
}
