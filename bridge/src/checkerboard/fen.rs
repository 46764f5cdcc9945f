//! The numeric FEN and move lists that CheckerBoard writes.

use crate::{
    board::{Game, Move, Piece, Position, Side, Square},
    error::{Error, Result},
};

/// Reads a FEN such as `B:W21,K22:B1`, and any moves after it.
pub fn read_game(text: &str) -> Result<Game> {
    let mut words = text.split_whitespace();
    let start = words.next().and_then(read_position);
    let game = start.zip(words.map(Move::from_hub).collect()).map(|(start, moves)| Game { start, moves });
    game.ok_or_else(|| Error::Unreadable("position", text.into()))
}

fn read_position(fen: &str) -> Option<Position> {
    let mut fields = fen.trim_end_matches('.').split(':');
    let mut position = Position::empty(read_side(fields.next()?)?);
    for field in fields {
        let (side, pieces) = field.split_at_checked(1)?;
        let side = read_side(side)?;
        for piece in pieces.split_terminator(',') {
            let number = piece.trim_start_matches('K');
            position.put(Square::from_number(number)?, Some(Piece { side, king: number != piece }));
        }
    }
    Some(position)
}

fn read_side(letter: &str) -> Option<Side> {
    match letter {
        "W" => Some(Side::White),
        "B" => Some(Side::Black),
        _ => None,
    }
}
