use crate::rules::{Board, Color, Role, Square};

/// The board as nine lines of text, with White at the bottom. Men are `w` and `b`, and kings are
/// capitals.
pub fn diagram(board: &Board) -> String {
    let letter = |square| match board.piece_at(square).map(|piece| (piece.color, piece.role)) {
        Some((Color::White, Role::Man)) => 'w',
        Some((Color::White, Role::King)) => 'W',
        Some((Color::Black, Role::Man)) => 'b',
        Some((Color::Black, Role::King)) => 'B',
        None => '.',
    };
    let mut text = String::new();
    for rank in (0..8).rev() {
        let row: String = (0..8).flat_map(|file| [' ', Square::new(file, rank).map_or(' ', letter)]).collect();
        text += &format!("{} {}\n", rank + 1, row.trim_end());
    }
    text + "   a b c d e f g h\n"
}
