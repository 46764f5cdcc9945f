//! What a game says about its positions. See `docs/training.md`.

use super::{Sample, expected_points};
use crate::eval::MAX_EVALUATION;
use crate::rules::{Move, Position};
use crate::search::Score;
use crate::tablebase::Wdl;

/// How much of a position's outlook comes from the next position's, and not from its own score.
const FORESIGHT: f32 = 0.85;
/// A win counts for a little less with each ply that it is away, which rewards progress.
const PATIENCE: f32 = 0.998;

/// A position of a game in progress.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub position: Position,
    pub score: Score,
    pub best: Move,
    /// The mover's points by the tables.
    pub known: Option<u8>,
    /// The move played from here was random, so what follows says nothing about this position.
    pub strayed: bool,
}

pub(super) fn points_of(wdl: Wdl) -> u8 {
    1 + u8::from(wdl == Wdl::Win) - u8::from(wdl == Wdl::Loss)
}

/// Labels the quiet positions backwards, by temporal differences. `final_points` are those of the side to move
/// after the last step, unless the game was broken off. They are stored only if the game `is_straight`.
pub(super) fn label(steps: &[Step], final_points: Option<u8>, is_straight: bool) -> Vec<Sample> {
    let mut samples = Vec::new();
    let mut later = final_points.map(|points| f32::from(points) / 2.0);
    let mut points = final_points.filter(|_| is_straight);
    for step in steps.iter().rev() {
        later = later.filter(|_| !step.strayed).map(|outlook| 0.5 - (outlook - 0.5) * PATIENCE);
        points = points.map(|points| 2 - points);
        if step.position.must_capture() {
            continue;
        }
        let own = expected_points(step.score.men() as f32);
        let outlook = later.map_or(own, |later| FORESIGHT * later + (1.0 - FORESIGHT) * own);
        let score = step.score.0.clamp(-MAX_EVALUATION, MAX_EVALUATION);
        let (outlook, score) = match step.known {
            None => (outlook, score),
            Some(0) => (outlook.min(0.06), score.min(-125)),
            Some(1) => (0.5, 0),
            Some(_) => (outlook.max(0.94), score.max(125)),
        };
        later = Some(outlook);
        samples.push(Sample::new(&step.position, score as i16, step.best, outlook, points));
    }
    samples
}
