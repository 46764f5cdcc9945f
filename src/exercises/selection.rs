//! Choosing among the exercises that are found.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use super::{Exercise, GRADES, Goal, Kind};
use crate::rules::Board;

/// Which exercises are wanted. By default, all are.
#[derive(Clone, Debug)]
pub struct Wish {
    /// Their grades.
    pub grades: RangeInclusive<u8>,
    /// Their goal, unless either will do.
    pub goal: Option<Goal>,
    /// Their kind, unless either will do.
    pub kind: Option<Kind>,
    /// The most to keep of each grade.
    pub each: usize,
}

impl Default for Wish {
    fn default() -> Self {
        Self { grades: GRADES, goal: None, kind: None, each: usize::MAX }
    }
}

/// The first exercises that fit a [`Wish`], with no position twice. What it does not want now, it never will.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    wish: Wish,
    by_grade: BTreeMap<u8, Vec<Exercise>>,
    /// As the solver sees them, whatever the colour.
    positions: HashSet<Board>,
}

impl Selection {
    /// An empty one.
    pub fn new(wish: Wish) -> Self {
        Self { wish, ..Self::default() }
    }

    /// Whether it would take `exercise`.
    pub fn wants(&self, exercise: &Exercise) -> bool {
        self.wish.grades.contains(&exercise.grade)
            && self.has_room(exercise.grade)
            && self.wish.goal.is_none_or(|goal| goal == exercise.goal)
            && self.wish.kind.is_none_or(|kind| kind == exercise.kind())
            && !self.positions.contains(&exercise.start.as_white())
    }

    /// Takes `exercise` if it is wanted.
    pub fn offer(&mut self, exercise: Exercise) {
        if self.wants(&exercise) {
            self.positions.insert(exercise.start.as_white());
            self.by_grade.entry(exercise.grade).or_default().push(exercise);
        }
    }

    /// Whether it wants no more.
    pub fn is_full(&self) -> bool {
        !self.wish.grades.clone().any(|grade| self.has_room(grade))
    }

    /// How many it has taken.
    pub fn count(&self) -> usize {
        self.positions.len()
    }

    /// The exercises by grade, and within a grade as they came.
    pub fn into_exercises(self) -> Vec<Exercise> {
        self.by_grade.into_values().flatten().collect()
    }

    fn has_room(&self, grade: u8) -> bool {
        self.by_grade.get(&grade).map_or(0, Vec::len) < self.wish.each
    }
}
