//! Analyses and proved results as other programs get them.

use std::time::Duration;

use serde_json::{Map, Value, json};

use crate::notation::{line_text, move_text};
use crate::proof::{Case, Rival};
use crate::rules::Position;
use crate::search::{Analysis, Line, Proved};

/// An `analysis` of `position` as `analyse --json` prints it, with moves as text and scores in men.
pub fn analysis_json(analysis: &Analysis, position: &Position) -> Map<String, Value> {
    let line = |line: &Line| {
        let chances = line.chances();
        let [win, draw, loss] = [chances.win, chances.draw, chances.loss].map(thousandths);
        let (pv, chances) = (line_text(position, &line.pv), json!({"win": win, "draw": draw, "loss": loss}));
        json!({"score": line.score.men(), "pv": pv, "chances": chances, "proved": line.proved()})
    };
    let mut object = effort_json(analysis.depth, analysis.nodes, analysis.elapsed);
    object.insert("best".into(), json!(analysis.best_move().map(|mv| move_text(position, mv))));
    object.insert("proved".into(), json!(analysis.proved()));
    object.insert("lines".into(), analysis.lines.iter().map(line).collect());
    object
}

/// The part of [`analysis_json`] that says what a search has taken.
pub fn effort_json(depth: u32, nodes: u64, elapsed: Duration) -> Map<String, Value> {
    let fields =
        [("depth", json!(depth)), ("nodes", json!(nodes)), ("seconds", json!(thousandths(elapsed.as_secs_f64())))];
    fields.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

/// A `case` as `solve --json` prints it. The moves and the solution are there if they were asked for.
pub fn case_json(case: &Case, elapsed: Duration) -> Map<String, Value> {
    let (inquiry, position) = (&case.inquiry, case.inquiry.game().position());
    let name = |result: Option<Proved>| result.map_or("unknown".into(), |result| result.to_string());
    let mut object = Map::new();
    object.insert("result".into(), name(inquiry.result()).into());
    object.insert("nodes".into(), case.nodes().into());
    object.insert("seconds".into(), thousandths(elapsed.as_secs_f64()).into());
    object.insert("best".into(), json!(case.best_move().map(|mv| move_text(position, mv))));
    if case.asks_for_all_moves() {
        let moves = case.moves().map(|(mv, result)| json!({"move": move_text(position, mv), "result": name(result)}));
        object.insert("moves".into(), moves.collect());
    }
    if let Some(solution) = case.solution() {
        let played = solution.game();
        let dual = |(Rival { ply, mv }, wins)| {
            let mv = move_text(&played.positions()[ply], mv);
            json!({"ply": ply + 1, "move": mv, "result": name(bool::then_some(wins, Proved::Win))})
        };
        object.insert("solution".into(), solution.to_string().into());
        object.insert("shortest".into(), json!(case.shortest_win()));
        object.insert("duals".into(), case.duals().map(dual).collect());
    }
    object
}

fn thousandths(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
