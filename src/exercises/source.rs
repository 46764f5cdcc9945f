//! What is kept of a game until it is searched.

use super::record::origin_tags;
use super::{Exercise, ExerciseError, Origin, is_exercise};
use crate::pdn::GameRecord;
use crate::rules::{Color, Move, Position};

/// One entry of a file, as a [`Finder`](super::Finder) takes it.
#[derive(Clone, Debug)]
pub enum Source {
    /// A game, or a position without moves.
    Game {
        /// Its first position.
        start: Position,
        /// Its main line.
        moves: Vec<Move>,
        /// Its names, and the number of its first move.
        origin: Origin,
    },
    /// An exercise that is ready.
    Exercise(Exercise),
}

impl Source {
    /// Fails only for an exercise with a faulty tag.
    pub fn read(record: &GameRecord) -> Result<Self, ExerciseError> {
        if is_exercise(record) {
            return Exercise::read(record).map(Self::Exercise);
        }
        Ok(Self::Game {
            start: record.start,
            moves: record.moves.iter().map(|ply| ply.mv).collect(),
            origin: Origin { tags: origin_tags(record), move_number: record.first_number },
        })
    }
}

/// Every position of a game, with the number of the move to be played in it.
pub(super) fn numbered_positions(start: Position, first_number: u32, moves: &[Move]) -> Vec<(Position, u32)> {
    let later = moves.iter().scan((start, first_number), |(position, number), &mv| {
        *number = number.saturating_add(u32::from(position.side() == Color::Black));
        *position = position.play(mv);
        Some((*position, *number))
    });
    std::iter::once((start, first_number)).chain(later).collect()
}
