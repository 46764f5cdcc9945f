//! The answers that need no search.

use serde_json::{Value, json};

use super::collection::Collection;
use super::failure::Failure;
use super::protocol::{Question, Reply, color_name, step};
use crate::review::GameView;
use crate::rules::{DrawReason, Game, Move, Outcome, Position, Route, Square};

#[derive(Default)]
pub struct Desk {
    file: Collection,
}

impl Desk {
    pub fn answer(&mut self, question: Question, upload: &[u8], reply: &Reply) -> Result<Value, Failure> {
        Ok(match question {
            Question::Position { line } => standing(&line.game()?),
            Question::Pdn { game, language } => game.record(language)?.to_string().into(),
            Question::Open => {
                self.file = Collection::read(upload, reply)?;
                self.file.len().into()
            }
            Question::List { query, skip } => self.file.list(&query, skip),
            Question::Game { index } => json!(GameView::from(&self.file.game(index)?)),
        })
    }
}

fn standing(game: &Game) -> Value {
    let position = game.position();
    let ending = game.outcome().map(|outcome| match outcome {
        Outcome::Win(winner) => {
            json!({"winner": color_name(winner), "reason": if position.own().is_empty() { "no-pieces" } else { "no-moves" }})
        }
        Outcome::Draw(reason) => json!({"winner": null, "reason": reason_name(reason)}),
    });
    let countdown =
        game.countdown().map(|it| json!({"reason": reason_name(it.reason), "plies": it.plies, "limit": it.limit}));
    json!({
        "legal": position.legal_moves().iter().map(|&mv| legal_move(position, mv)).collect::<Vec<_>>(),
        "mustCapture": position.must_capture(),
        "ending": ending,
        "countdown": countdown,
        "occurrences": game.occurrences(),
    })
}

fn legal_move(position: &Position, mv: Move) -> Value {
    let names = |squares: &[Square]| squares.iter().map(Square::to_string).collect::<Vec<_>>();
    let route = |route: &Route| json!({"stops": names(&route.stops), "victims": names(&route.victims)});
    json!({"step": step(position, mv), "routes": position.routes(mv).iter().map(route).collect::<Vec<_>>()})
}

fn reason_name(reason: DrawReason) -> &'static str {
    match reason {
        DrawReason::Repetition => "repetition",
        DrawReason::KingMoves => "king-moves",
        DrawReason::ThreeKings => "three-kings",
        DrawReason::UnchangedMaterial => "unchanged-material",
        DrawReason::LongDiagonal => "long-diagonal",
    }
}
