use super::{Bitboard, Board, Color, Piece, Position, Role, Square};

/// The most pieces that one side can have.
pub const MAX_PIECES_A_SIDE: usize = 12;

/// Pieces put on a board, not yet known to make a position.
///
/// ```
/// use shashki::rules::{Color, Piece, Role, Setup, Square};
///
/// let man = Piece { color: Color::White, role: Role::Man };
/// let setup = Setup { side: Color::White, pieces: vec![(Square::new(1, 7).unwrap(), man)] };
/// assert!(setup.position().unwrap_err().to_string().contains("crowning rank"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The side to move.
    pub side: Color,
    /// The pieces, in any order.
    pub pieces: Vec<(Square, Piece)>,
}

/// Why a [`Setup`] is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    /// Two pieces share a square.
    #[error("square {0} is used twice")]
    SquareUsedTwice(Square),
    /// A side has more than twelve pieces.
    #[error("{0} has {1} pieces, more than the twelve allowed")]
    TooManyPieces(Color, u32),
    /// A man stands where it would have become a king.
    #[error("{0}'s man on {1} stands on its crowning rank, where it would be a king")]
    UncrownedMan(Color, Square),
}

impl Setup {
    /// Validates the setup.
    pub fn position(&self) -> Result<Position, SetupError> {
        let mut sides = [Bitboard::EMPTY; 2];
        let mut kings = Bitboard::EMPTY;
        for &(square, Piece { color, role }) in &self.pieces {
            if (sides[0] | sides[1]).contains(square) {
                return Err(SetupError::SquareUsedTwice(square));
            }
            sides[color as usize] |= square.bitboard();
            if role == Role::King {
                kings |= square.bitboard();
            }
        }
        for (color, pieces) in Color::ALL.into_iter().zip(sides) {
            if pieces.count() as usize > MAX_PIECES_A_SIDE {
                return Err(SetupError::TooManyPieces(color, pieces.count()));
            }
            if let Some(square) = (pieces & !kings & color.crowning_rank()).into_iter().next() {
                return Err(SetupError::UncrownedMan(color, square));
            }
        }
        let (own, enemy) = (sides[self.side as usize], sides[!self.side as usize]);
        Ok(Board::new_unchecked(own, enemy, kings, self.side).into())
    }
}
