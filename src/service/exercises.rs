//! Exercises as a page holds them, and the verdict on a move that is not their solution.

use serde::{Deserialize, Serialize};

use super::Step;
use crate::exercises::{Exercise, Goal, pdn, sheet};
use crate::review::{Bilingual, GameView, shown};
use crate::rules::Position;
use crate::search::Line;

/// A page is given no more of one collection.
pub(super) const MOST_EXERCISES: usize = 10_000;

/// Which exercises are meant.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ExerciseSource {
    /// The built-in ones.
    Starter,
    /// Those among the games of the collection.
    Collection,
}

/// The form in which exercises are saved.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ExerciseFormat {
    /// A file that opens again as exercises.
    Pdn,
    /// A sheet to print.
    Html,
}

impl ExerciseFormat {
    pub(super) fn write(self, exercises: &[Exercise]) -> String {
        match self {
            Self::Pdn => pdn(exercises),
            Self::Html => sheet(exercises),
        }
    }
}

/// The exercises of a source.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ExerciseList {
    /// From the easiest to the hardest.
    pub exercises: Vec<ExerciseView>,
    /// Why some were left out, if they were.
    pub warning: Option<Bilingual>,
}

/// An exercise to solve.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ExerciseView {
    /// The position with the names of its game, and no moves.
    pub game: GameView,
    /// What the side to move has to reach.
    pub goal: Goal,
    /// From 1 to 5.
    pub grade: u8,
    /// The solver's moves and the replies.
    pub solution: Vec<Step>,
    /// Moves that do as well as the last one of the solution.
    pub also_right: Vec<Step>,
    /// What follows that one.
    pub sequel: Vec<Step>,
}

impl From<&Exercise> for ExerciseView {
    fn from(exercise: &Exercise) -> Self {
        let mut solution = Step::along(&exercise.start, &exercise.line());
        let (sequel, last_turn) = (solution.split_off(exercise.solution.len()), exercise.last_turn());
        Self {
            game: GameView::from(&exercise.posed()),
            goal: exercise.goal,
            grade: exercise.grade,
            solution,
            also_right: exercise.also_right.iter().map(|&mv| Step::new(&last_turn, mv)).collect(),
            sequel,
        }
    }
}

/// An exercise that was found in a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FoundExercise {
    /// Its position.
    pub fen: String,
    /// Its text in a file.
    pub pdn: String,
}

impl From<&Exercise> for FoundExercise {
    fn from(exercise: &Exercise) -> Self {
        Self { fen: exercise.start.to_string(), pdn: exercise.record().to_string() }
    }
}

/// What the engine makes of a try.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Refutation {
    /// What the try comes to.
    pub outcome: TryOutcome,
    /// The best play after it.
    pub steps: Vec<Step>,
}

/// What a try comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum TryOutcome {
    /// It loses.
    Loses,
    /// It does not win, as it had to.
    MissesWin,
    /// The search cannot tell.
    Unclear,
    /// It reaches the goal, which can happen in an exercise that was written by hand.
    Works,
}

impl Refutation {
    /// `line` is the try in `position`, and the play after it.
    pub(super) fn new(position: &Position, line: &Line, goal: Goal) -> Self {
        let outcome = match goal.is_reached_by(line.score) {
            _ if Goal::Draw.is_reached_by(line.score) == Some(false) => TryOutcome::Loses,
            Some(false) => TryOutcome::MissesWin,
            Some(true) => TryOutcome::Works,
            None => TryOutcome::Unclear,
        };
        let after = position.play(line.pv[0]);
        Self { outcome, steps: Step::along(&after, &shown(&after, &line.pv[1..])) }
    }
}
