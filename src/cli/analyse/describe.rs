//! An analysis as text and as JSON.

use serde_json::{Map, Value};
use shashki::engine::analysis_json;
use shashki::notation::{move_text, numbered_line};
use shashki::rules::{Game, Move, Position};
use shashki::search::{Analysis, Line, Score};

/// The position that is analysed, and the number of its move.
pub struct Subject {
    pub position: Position,
    number: usize,
}

impl Subject {
    pub fn new(game: &Game) -> Self {
        Self { position: *game.position(), number: game.move_number() }
    }

    pub fn moves(&self, line: &Line) -> String {
        numbered_line(&self.position, self.number, &line.pv)
    }

    pub fn names(&self, moves: &[Move]) -> Vec<String> {
        moves.iter().map(|&mv| move_text(&self.position, mv)).collect()
    }

    /// The first move of `line` and what it is worth: `f2-e3 (+99.85; White wins by ply 15)`.
    pub fn verdict(&self, line: &Line) -> String {
        let (score, chances, side) = (line.score, line.chances(), self.position.side());
        let winner = if score > Score::DRAW { side } else { !side };
        let verdict = match score.plies_to_end() {
            Some(plies) => format!("{winner} wins by ply {plies}"),
            None if score.is_decisive() => format!("{winner} wins, proved"),
            None if line.is_known_draw => "a draw, proved".into(),
            None => {
                let [win, draw, loss] = [chances.win, chances.draw, chances.loss].map(|chance| 100.0 * chance);
                format!("win {win:.0}%, draw {draw:.0}%, loss {loss:.0}%")
            }
        };
        format!("{} ({score}; {verdict})", move_text(&self.position, line.pv[0]))
    }

    pub fn json(&self, analysis: &Analysis) -> Map<String, Value> {
        analysis_json(analysis, &self.position)
    }
}
