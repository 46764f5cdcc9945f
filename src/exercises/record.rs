//! An exercise as PDN.
//!
//! The tags decide what is right, so that analysing or reviewing the moves changes no verdict. The
//! moves repeat the solution for programs that know nothing of the tags.

use std::collections::BTreeMap;

use super::{Exercise, GRADES, Goal, Origin};
use crate::notation::{MoveError, MoveListError, excerpt, line_text, move_text, parse_moves, play_moves};
use crate::pdn::{GameRecord, Mark, Ply, Reader};
use crate::rules::{Game, Move};

const GOAL: &str = "Exercise";
const GRADE: &str = "Grade";
const SOLUTION: &str = "Solution";
const ALSO_RIGHT: &str = "AlsoRight";
const ORIGIN_TAGS: [&str; 5] = ["White", "Black", "Event", "Site", "Date"];

/// Why a record is not an exercise.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExerciseError {
    /// It names no goal.
    #[error("the {GOAL} tag is {0:?}, and should be \"win\" or \"draw\"")]
    Goal(String),
    /// Its grade is none of [`GRADES`].
    #[error("the {GRADE} tag is {0:?}, and should be a number from 1 to 5")]
    Grade(String),
    /// Its solution cannot be played.
    #[error("the {SOLUTION} tag: {0}")]
    Solution(MoveListError),
    /// One of the other right moves cannot be played.
    #[error("the {ALSO_RIGHT} tag: {0}")]
    AlsoRight(MoveError),
    /// It has no solution.
    #[error("the exercise has neither moves nor a {SOLUTION} tag")]
    NoSolution,
}

/// Whether `record` is meant as an exercise, sound or not.
pub fn is_exercise(record: &GameRecord) -> bool {
    record.tag(GOAL).is_some()
}

/// A file of `exercises`.
pub fn pdn(exercises: &[Exercise]) -> String {
    exercises.iter().map(|exercise| exercise.record().to_string()).collect()
}

/// The exercises that are built in, from the easiest to the hardest.
pub fn starter_set() -> Vec<Exercise> {
    let file = include_bytes!("../../exercises/starter.pdn");
    let read = |record: Result<GameRecord, _>| Exercise::read(&record.ok()?).ok();
    Reader::new(&file[..]).map(|record| read(record).expect("the built-in exercises are sound")).collect()
}

pub(super) fn origin_tags(record: &GameRecord) -> BTreeMap<String, String> {
    let is_known = |value: &&str| value.chars().any(char::is_alphanumeric);
    ORIGIN_TAGS.iter().filter_map(|&name| Some((name.into(), record.tag(name).filter(is_known)?.into()))).collect()
}

impl Exercise {
    /// Reads what [`record`](Self::record) writes. Without a `Solution` tag the main line is the solution,
    /// and without a `Grade` tag that is graded by its moves.
    pub fn read(record: &GameRecord) -> Result<Self, ExerciseError> {
        let tag = |name| record.tag(name).filter(|value| !value.is_empty());
        let goal = tag(GOAL).unwrap_or_default();
        let goal: Goal = goal.parse().map_err(|_| ExerciseError::Goal(excerpt(goal)))?;
        let main_line: Vec<Move> = record.moves.iter().map(|ply| ply.mv).collect();
        let mut game = Game::new(record.start);
        play_moves(&mut game, tag(SOLUTION).unwrap_or_default()).map_err(ExerciseError::Solution)?;
        let given = if game.moves().is_empty() { &main_line } else { game.moves() };
        let last_own = given.len().checked_sub(1).ok_or(ExerciseError::NoSolution)? / 2 * 2;
        let whole = if main_line.starts_with(given) { &main_line } else { given };
        let mut exercise = Self {
            start: record.start,
            goal,
            grade: 0,
            solution: whole[..=last_own].into(),
            also_right: Vec::new(),
            sequel: whole[last_own + 1..].into(),
            origin: Origin { tags: origin_tags(record), move_number: record.first_number },
            as_written: None,
        };
        if let Some(moves) = tag(ALSO_RIGHT) {
            exercise.also_right = parse_moves(&exercise.last_turn(), moves).map_err(ExerciseError::AlsoRight)?;
            exercise.also_right.retain(|&mv| mv != whole[last_own]);
        }
        let grade = |text: &str| {
            text.parse().ok().filter(|grade| GRADES.contains(grade)).ok_or_else(|| ExerciseError::Grade(excerpt(text)))
        };
        exercise.grade = tag(GRADE).map_or_else(|| Ok(exercise.grade_at(0)), grade)?;
        exercise.as_written = (exercise.record() != *record).then(|| Box::new(record.clone()));
        Ok(exercise)
    }

    /// Its position with the names of its game, and nothing that gives the solution away.
    pub fn posed(&self) -> GameRecord {
        let Origin { tags, move_number } = self.origin.clone();
        GameRecord { tags, first_number: move_number, ..GameRecord::new(self.start) }
    }

    /// The exercise as a game from its position. One that was read keeps its tags, comments and variations.
    pub fn record(&self) -> GameRecord {
        let mut record = self.as_written.as_deref().cloned().unwrap_or_else(|| self.posed());
        record.set_tag(GOAL, self.goal);
        record.set_tag(GRADE, self.grade);
        record.set_tag(SOLUTION, line_text(&self.start, &self.solution).join(" "));
        if !self.also_right.is_empty() {
            record.set_tag(ALSO_RIGHT, self.also_right_text());
        }
        if record.moves.is_empty() {
            record.moves = self.plies();
        }
        record
    }

    fn plies(&self) -> Vec<Ply> {
        let mut plies: Vec<Ply> = self.line().into_iter().map(Ply::from).collect();
        if let Some(last) = self.solution.len().checked_sub(1) {
            plies[0].marks.push(Mark::Good);
            plies[last].variations = self.also_right.iter().map(|&mv| vec![mv.into()]).collect();
        }
        plies
    }

    pub(super) fn also_right_text(&self) -> String {
        let position = self.last_turn();
        self.also_right.iter().map(|&mv| move_text(&position, mv)).collect::<Vec<_>>().join(", ")
    }
}
