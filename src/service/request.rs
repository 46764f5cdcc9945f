//! What a page asks.

use serde::Deserialize;

use super::failure::Failure;
use super::{ExerciseFormat, ExerciseSource, Reply, Selection};
use crate::exercises::Goal;
use crate::notation::parse_move;
use crate::review::{GameView, Language};
use crate::rules::Game;

/// A message from a page: `{"id": 1, "job": {"type": "stop"}}`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Request {
    /// The page's number for it, which each reply repeats.
    pub id: u32,
    /// What is wanted.
    #[serde(flatten)]
    pub task: Task,
}

impl Request {
    /// Reads a request from JSON, or gives the reply that says what is wrong with it.
    pub fn parse(json: &str) -> Result<Self, Box<Reply>> {
        #[derive(Deserialize)]
        struct Numbered {
            id: u32,
        }
        serde_json::from_str(json).map_err(|error| {
            let id = serde_json::from_str(json).map_or(0, |Numbered { id }| id);
            Box::new(Reply::last(id, Err(error.into())))
        })
    }
}

/// The two kinds of work.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    /// It needs no search.
    Question(Question),
    /// It needs the engine. The transport interrupts the job before it.
    Job(Job),
}

/// What is answered without a search.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Question {
    /// The legal moves, and how the game stands.
    Position {
        /// The position.
        line: MoveHistory,
    },
    /// A game as PDN.
    Pdn {
        /// The game.
        game: GameView,
        /// The language of a review's remarks.
        language: Language,
        /// Whether a review's scores are written. They are left out for printing.
        scores: bool,
    },
    /// Reads the file that comes with the request, in place of the open one.
    Open {
        /// The name of its encoding. Without one, it is guessed.
        encoding: Option<String>,
    },
    /// Reads a text by itself, and leaves the open file as it is.
    Read {
        /// FEN or PDN, with `\n` for each line end.
        text: String,
    },
    /// Says what the collection consists of. After `Open`, it is the games of the file.
    Arrange {
        /// Its parts, in order.
        parts: Vec<Part>,
        /// The language of a review's remarks.
        language: Language,
    },
    /// The whole collection as a PDN file.
    Save,
    /// Lists games of the collection.
    List {
        /// Words that must all be in a game's tags.
        query: String,
        /// How many of those games the page has already.
        skip: usize,
        /// The games to look among, unless it is all of them.
        among: Option<Selection>,
    },
    /// The moves played in a position, in the games of the collection.
    Tree {
        /// The position and the games.
        among: Selection,
    },
    /// One game of the open file, as the file has it.
    Game {
        /// Its place in the file, from zero.
        index: usize,
    },
    /// A position as an SVG picture.
    Diagram {
        /// The position.
        fen: String,
        /// Whether Black is at the bottom.
        flipped: bool,
    },
    /// Exercises to solve.
    Exercises {
        /// Which.
        source: ExerciseSource,
    },
    /// The same exercises as a file.
    SaveExercises {
        /// Which.
        source: ExerciseSource,
        /// The kind of file.
        format: ExerciseFormat,
    },
}

/// A stretch of a collection. Together they go through the open file from its start, as a patch does.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Part {
    /// The next games of the file, as they are.
    Kept {
        /// How many.
        count: usize,
    },
    /// The next game of the file is left out.
    Dropped,
    /// A game that the page has added or changed.
    Own {
        /// The page's name for this version of it.
        id: String,
        /// The game, unless the last arrangement had it.
        game: Option<GameView>,
    },
}

/// What takes a search.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Job {
    /// Book moves and table verdicts, and then the best lines.
    Analyse {
        /// The position.
        line: MoveHistory,
        /// How many lines. With zero there is no search.
        lines: u8,
    },
    /// The scores of some moves, from one short search.
    Score {
        /// The position.
        line: MoveHistory,
        /// The moves.
        moves: Vec<String>,
    },
    /// The engine's move.
    Play {
        /// The position.
        line: MoveHistory,
        /// The skill, from 1 to 10.
        level: u8,
        /// The engine's clock, if the game has one.
        clock: Option<ClockView>,
    },
    /// A good move for the side to move.
    Hint {
        /// The position.
        line: MoveHistory,
    },
    /// Whether the engine accepts a draw from the side to move.
    OfferDraw {
        /// The position.
        line: MoveHistory,
    },
    /// A game with its review.
    Review {
        /// The game.
        game: GameView,
        /// The time for each position.
        millis: u16,
    },
    /// The exercises in a game.
    FindExercises {
        /// The game.
        game: GameView,
    },
    /// What is wrong with a try in an exercise.
    Refute {
        /// The position before it.
        line: MoveHistory,
        /// The try.
        #[serde(rename = "move")]
        mv: String,
        /// What it had to reach.
        goal: Goal,
    },
    /// Nothing, which ends the running job.
    Stop,
}

/// One side's clock, in milliseconds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ClockView {
    /// The time that is left.
    pub left: u32,
    /// What each move adds.
    pub increment: u32,
}

/// A position with the moves that led to it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MoveHistory {
    /// The FEN of the first position.
    pub start: String,
    /// The moves since.
    pub moves: Vec<String>,
}

impl MoveHistory {
    pub(super) fn game(&self) -> Result<Game, Failure> {
        let mut game = Game::new(self.start.parse()?);
        for text in &self.moves {
            game.play(parse_move(game.position(), text)?);
        }
        Ok(game)
    }
}
