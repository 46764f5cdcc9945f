//! Kallisto's text for positions and moves, and its scale of scores.

use crate::{
    board::{Move, Position, Route, Side, Square},
    hub::Score,
};

pub const START: &str = "bbbbbbbbbbbb........wwwwwwwwwwwww";

/// Reads a letter for each square from b8, and then the side to move.
pub fn read_position(text: &str) -> Option<Position> {
    match text.trim().split_at_checked(32)? {
        (letters, "w") => Position::from_letters(Side::White, letters, '.'),
        (letters, "b") => Position::from_letters(Side::Black, letters, '.'),
        _ => None,
    }
}

/// Reads `a3b4`, or `a3:b4:d6:e7`, where the inner squares are the victims and not the landings.
pub fn read_move(text: &str) -> Option<Move> {
    let letters = text.trim().replace([':', '-'], "");
    let squares = letters.as_bytes().chunks(2).map(|name| Square::from_name(str::from_utf8(name).ok()?));
    match squares.collect::<Option<Vec<_>>>()?.as_slice() {
        [from, victims @ .., to] => Some(Move::new(*from, *to, victims)),
        _ => None,
    }
}

pub fn write_move(route: &Route) -> String {
    let squares = [&[route.mv.from], route.victims.as_slice(), &[route.mv.to]].concat();
    let names: Vec<String> = squares.into_iter().map(Square::name).collect();
    names.join(if route.victims.is_empty() { "" } else { ":" })
}

pub fn score(score: Score) -> i32 {
    match score {
        Score::Estimate(hundredths) => hundredths,
        Score::Table { sign, distance } => sign * (30_000 - distance),
        Score::Forced { sign, plies } => sign * (32_767 - plies),
    }
}
