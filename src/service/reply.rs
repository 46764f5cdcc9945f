//! What a page is told.

use serde::Serialize;

use super::failure::Failure;
use super::{
    ExerciseList, Finding, FoundExercise, GameList, OpenedFile, Pasted, Refutation, Standing, Step, Thoughts, TreeView,
};
use crate::review::{Bilingual, GameView};

/// A message to a page: `{"id": 1, "result": {"type": "offer-draw", "value": true}}`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reply {
    /// The number of the request, or zero if it had none.
    pub id: u32,
    /// What is said.
    #[serde(flatten)]
    pub body: ReplyBody,
}

impl Reply {
    pub(super) fn last(id: u32, result: Result<Option<Answer>, Failure>) -> Self {
        Self { id, body: result.map_or_else(|failure| ReplyBody::Error(failure.message()), ReplyBody::Result) }
    }

    /// The text that the page gets.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }
}

/// The three kinds of reply.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ReplyBody {
    /// More replies follow.
    Progress(News),
    /// The request is done. There is no answer if it was stopped, or there was no move to find.
    Result(Option<Answer>),
    /// Why it failed.
    Error(Bilingual),
}

/// The progress of the request of the same name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", content = "value", rename_all = "kebab-case")]
pub enum News {
    /// The number of games read so far.
    Open(usize),
    /// The next bytes of the file, in Base64.
    Save(String),
    /// The same, for a file of exercises.
    SaveExercises(String),
    /// What has been found.
    Analyse(Finding),
    /// The share that is done, from 0 to 1.
    Review(f64),
}

/// The result of the request of the same name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", content = "value", rename_all = "kebab-case")]
pub enum Answer {
    /// How the game stands.
    Position(Standing),
    /// The game's text.
    Pdn(String),
    /// What the file holds.
    Open(OpenedFile),
    /// The games that fit.
    List(GameList),
    /// What was played.
    Tree(TreeView),
    /// The game.
    Game(GameView),
    /// What the text holds.
    Read(Pasted),
    /// The collection is as the page has it.
    Arrange,
    /// The file is complete.
    Save,
    /// The picture's text.
    Diagram(String),
    /// The exercises.
    Exercises(ExerciseList),
    /// The file is complete.
    SaveExercises,
    /// The analysis ran to its end.
    Analyse,
    /// A line for each of the moves.
    Score(Thoughts),
    /// The engine's move.
    Play(Step),
    /// A good move.
    Hint(Step),
    /// Whether the draw is accepted.
    OfferDraw(bool),
    /// The game with its review.
    Review(GameView),
    /// Those that passed the check.
    FindExercises(Vec<FoundExercise>),
    /// The verdict, and the play that shows it.
    Refute(Refutation),
}
