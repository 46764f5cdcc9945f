//! The text of the status line.

use crate::{
    board::{Game, Move, Route, Square},
    engines,
    hub::{Line, Score},
};

/// Such as `+0.12  depth 18  1.0 s  5400 kN/s  c3-d4 f6-e5 d4:f6`.
pub fn best_line(game: &Game, line: &Line) -> String {
    let Line { depth, seconds, speed, .. } = line;
    format!("{}  depth {depth}  {seconds:.1} s  {speed} kN/s  {}", score(line.score), moves(game, &line.moves))
}

/// Such as `depth 14  c3-d4 +0.12, e3-d4 +0.05`.
pub fn all_scores(game: &Game, lines: &[Line]) -> String {
    let scored = |line: &Line| format!("{} {}", moves(game, &line.moves[..1]), score(line.score));
    format!("depth {}  {}", lines[0].depth, lines.iter().map(scored).collect::<Vec<_>>().join(", "))
}

pub fn route(route: &Route) -> String {
    let squares: Vec<String> = route.squares().map(Square::name).collect();
    squares.join(if route.victims.is_empty() { "-" } else { ":" })
}

fn moves(game: &Game, line: &[Move]) -> String {
    engines::routes(game, line).iter().map(route).collect::<Vec<_>>().join(" ")
}

fn score(score: Score) -> String {
    let result = |sign: i32| if sign > 0 { "win" } else { "loss" };
    match score {
        Score::Estimate(hundredths) => format!("{:+.2}", f64::from(hundredths) / 100.0),
        Score::Table { sign, .. } => format!("table {}", result(sign)),
        Score::Forced { sign, plies } => format!("{} in {}", result(sign), (plies + 1) / 2),
    }
}
