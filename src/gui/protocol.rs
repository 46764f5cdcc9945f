//! What a page asks, and how it is answered. `web/server.js` has the page's side.
//!
//! A request is `{"id": 1, "type": "position", ...}`. Any number of `{"id": 1, "progress": ...}`
//! follow, and then one `result` or `error`. A search that was stopped has the result `null`.

use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedSender;

use super::failure::Failure;
use crate::notation::{move_text, parse_move};
use crate::review::{GameView, Language};
use crate::rules::{Color, Game, Move, Position};

/// What is answered at once.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Question {
    /// The legal moves, and how the game stands.
    Position { line: Line },
    /// The game as PDN.
    Pdn { game: GameView, language: Language },
    /// Reads the file that was sent just before, as a binary message.
    Open,
    /// Lists the open file's games that have all the words of `query` in their tags.
    List { query: String, skip: usize },
    /// One game of the open file.
    Game { index: usize },
}

/// What takes a search. Each job stops the one before it.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Job {
    /// Book moves and table verdicts, and then as many best lines as are asked for.
    Analyse { line: Line, lines: u8 },
    /// The engine's move.
    Play { line: Line, level: u8, clock: Option<Clock> },
    /// A good move for the side to move.
    Hint { line: Line },
    /// Whether the engine accepts a draw from the side to move.
    OfferDraw { line: Line },
    /// The game with a review that takes `millis` for each position.
    Review { game: GameView, millis: u16 },
    /// Nothing, which ends the running job.
    Stop,
}

/// The engine's clock, in milliseconds.
#[derive(Clone, Copy, Deserialize)]
pub struct Clock {
    pub left: u32,
    pub increment: u32,
}

/// A position with its history.
#[derive(Deserialize)]
pub struct Line {
    start: String,
    moves: Vec<String>,
}

impl Line {
    pub fn game(&self) -> Result<Game, Failure> {
        let mut game = Game::new(self.start.parse()?);
        for text in &self.moves {
            game.play(parse_move(game.position(), text)?);
        }
        Ok(game)
    }
}

/// The way back to the page, for one request.
pub struct Reply {
    pub id: u64,
    pub outbox: UnboundedSender<String>,
}

impl Reply {
    pub fn progress(&self, progress: Value) {
        self.send("progress", progress);
    }

    pub fn finish(self, result: Result<Value, Failure>) {
        match result {
            Ok(value) => self.send("result", value),
            Err(failure) => self.send("error", json!(failure.message())),
        }
    }

    pub fn page_has_closed(&self) -> bool {
        self.outbox.is_closed()
    }

    fn send(&self, kind: &str, value: Value) {
        // A page that has closed wants no answer.
        let _ = self.outbox.send(json!({"id": self.id, kind: value}).to_string());
    }
}

/// A move with the position that it leads to.
pub fn step(position: &Position, mv: Move) -> Value {
    json!({"move": move_text(position, mv), "fen": position.play(mv).to_string()})
}

pub fn color_name(color: Color) -> &'static str {
    if color == Color::White { "white" } else { "black" }
}
