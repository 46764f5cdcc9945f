//! An exercise, and what can be told of it without a search.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::solution::{has_gained, is_sacrifice};
use crate::pdn::GameRecord;
use crate::rules::{Move, Position};
use crate::search::Score;

/// From the easiest to the hardest.
pub const GRADES: RangeInclusive<u8> = 1..=5;

/// The least score that is taken for a win. Between this and [`LEVEL`] no verdict is given.
const WON: Score = Score(100);
/// The greatest score that is taken for a draw.
const LEVEL: Score = Score(10);

/// A position with a task, and the only way to do it.
///
/// Every move must be legal where it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exercise {
    /// The solver is to move.
    pub start: Position,
    /// What the solver has to reach.
    pub goal: Goal,
    /// One of [`GRADES`].
    pub grade: u8,
    /// The solver's moves and the replies. It begins and ends with a move of the solver.
    pub solution: Vec<Move>,
    /// Moves that do as well as the last one of the solution.
    pub also_right: Vec<Move>,
    /// Play that shows the point of the solution, and is not asked for.
    pub sequel: Vec<Move>,
    /// Where the position comes from.
    pub origin: Origin,
    /// The record that it was read from, if that has more to it, such as a trainer's comments.
    pub as_written: Option<Box<GameRecord>>,
}

/// The game that an exercise comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// Its players, event, place and date.
    pub tags: BTreeMap<String, String>,
    /// The number of the move to be found.
    pub move_number: u32,
}

/// What the solver has to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// The other moves do not win.
    Win,
    /// The other moves lose.
    Draw,
}

impl Goal {
    /// The goal in a position of this score, if its result is clear and it is not lost.
    pub fn at(score: Score) -> Option<Self> {
        match score {
            _ if score >= WON => Some(Self::Win),
            _ => (-LEVEL..=LEVEL).contains(&score).then_some(Self::Draw),
        }
    }

    /// Whether a move of this score reaches the goal, if that is clear.
    pub fn is_reached_by(self, score: Score) -> Option<bool> {
        let (reaches, misses) = match self {
            Self::Win => (WON, LEVEL),
            Self::Draw => (-LEVEL, -WON),
        };
        (score >= reaches || score <= misses).then_some(score >= reaches)
    }
}

impl FromStr for Goal {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        match &*word.to_lowercase() {
            "win" | "выигрыш" => Ok(Self::Win),
            "draw" | "ничья" => Ok(Self::Draw),
            _ => Err("the goals are win and draw"),
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Win { "win" } else { "draw" })
    }
}

/// What makes a solution work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It gives pieces up by force, and then takes several at once, or takes one and crowns.
    Combination,
    /// Any other, such as a quiet move or an exchange.
    OnlyMove,
}

impl FromStr for Kind {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        match word {
            "combination" => Ok(Self::Combination),
            "only-move" => Ok(Self::OnlyMove),
            _ => Err("the kinds are combination and only-move"),
        }
    }
}

impl Exercise {
    /// Each move of the solver, with the position before it.
    pub fn turns(&self) -> impl Iterator<Item = (Position, Move)> {
        let plies = self.solution.iter().scan(self.start, |position, &mv| {
            let after = position.play(mv);
            Some((std::mem::replace(position, after), mv))
        });
        plies.step_by(2)
    }

    /// The position in which the solver makes the last move.
    pub fn last_turn(&self) -> Position {
        self.turns().last().map_or(self.start, |(position, _)| position)
    }

    /// The solution and its sequel.
    pub fn line(&self) -> Vec<Move> {
        [&self.solution[..], &self.sequel].concat()
    }

    /// Whether it is a combination.
    pub fn kind(&self) -> Kind {
        let is_blow = |mv: Move| mv.captured().count() > 1 || mv.is_capture() && mv.crowns();
        let mut from_sacrifice = self.turns().skip_while(|&(position, mv)| !is_sacrifice(&position, mv));
        if from_sacrifice.any(|(_, mv)| is_blow(mv)) { Kind::Combination } else { Kind::OnlyMove }
    }

    /// The grade of a solution that a search comes to see at `depth`.
    pub(super) fn grade_at(&self, depth: u32) -> u8 {
        const PLIES_A_GRADE: u32 = 4;
        const CROWD: u32 = 13;
        // Captures come by themselves, and a move that forces nothing is the hardest to think of.
        let effort = |(position, mv): (Position, Move)| match mv.is_capture() {
            true => 0,
            false if is_sacrifice(&position, mv) => 1,
            false => 2,
        };
        let pending = self.sequel.iter().take_while(|mv| mv.is_capture());
        let end = self.solution.iter().chain(pending).fold(self.start, |position, &mv| position.play(mv));
        // A result that cannot be counted has to be judged, which is harder on a full board.
        let judgement = match has_gained(self.goal, &self.start, &end) || !end.can_move() {
            true => 0,
            false => 1 + u32::from(self.start.occupied().count() >= CROWD),
        };
        let points = self.turns().map(effort).sum::<u32>() + judgement + depth.saturating_sub(1) / PLIES_A_GRADE;
        points.clamp((*GRADES.start()).into(), (*GRADES.end()).into()) as u8
    }
}
