//! Why a request failed, in both of the page's languages.

use super::exercises::MOST_EXERCISES;
use super::russian;
use crate::engine::OptionError;
use crate::exercises::ExerciseError;
use crate::notation::{FenError, MoveError};
use crate::openings::OpeningsError;
use crate::pdn::{GameError, Problem, ReadError};
use crate::review::{Bilingual, ViewError};
use crate::search::ResourceError;

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("bad request: {0}")]
    Request(#[from] serde_json::Error),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    View(#[from] ViewError),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    List(#[from] OpeningsError),
    #[error("{}", .0.en)]
    Unreadable(Bilingual),
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Resource(#[from] ResourceError),
    #[error("there is no game or position in it")]
    Empty,
    #[error("the file is no longer open; open it again")]
    NoSuchGame,
    #[error("the file has NUL bytes among its games, so only single games of it can be saved")]
    Damaged,
    #[error("game {0}: {1}")]
    Exercise(usize, ExerciseError),
    #[error("the board takes only the first {MOST_EXERCISES} exercises of a file")]
    TooManyExercises,
    #[error("there is no level {0}")]
    Level(u8),
    #[error("there is no encoding called {0:?}")]
    Encoding(String),
}

impl Failure {
    /// The encoding in which a file's bytes made no text, if that is the cause.
    pub fn unfit_encoding(&self) -> Option<&'static str> {
        match self {
            Self::Read(ReadError::Game(GameError { problem: Problem::Encoding(name), .. }))
            | Self::List(OpeningsError::Encoding(_, Problem::Encoding(name))) => Some(name),
            Self::Read(ReadError::Io(_)) | Self::List(OpeningsError::Io(_)) => Some(encoding_rs::UTF_8.name()),
            _ => None,
        }
    }

    /// The line of the text that has the fault, from 1.
    pub fn line(&self) -> Option<usize> {
        match self {
            Self::Read(ReadError::Game(GameError { line, .. }))
            | Self::List(OpeningsError::Fen(line, _) | OpeningsError::Encoding(line, _)) => Some(*line),
            _ => None,
        }
    }

    pub fn message(&self) -> Bilingual {
        Bilingual { en: self.to_string(), ru: russian::failure(self) }
    }
}
