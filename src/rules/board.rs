use super::{Bitboard, Color, Move, Piece, Role, Square};

/// The pieces and the side to move: a [`Position`](super::Position) without its hash key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    own: Bitboard,
    enemy: Bitboard,
    kings: Bitboard,
    side: Color,
}

impl Board {
    /// The caller vouches for what [`Setup`](super::Setup) would check.
    pub(crate) const fn new_unchecked(own: Bitboard, enemy: Bitboard, kings: Bitboard, side: Color) -> Self {
        Self { own, enemy, kings, side }
    }

    /// The side to move.
    pub const fn side(&self) -> Color {
        self.side
    }

    /// The pieces of the side to move.
    pub const fn own(&self) -> Bitboard {
        self.own
    }

    /// The pieces of the side that waits.
    pub const fn enemy(&self) -> Bitboard {
        self.enemy
    }

    /// The kings of both sides.
    pub const fn kings(&self) -> Bitboard {
        self.kings
    }

    /// The men of both sides.
    #[inline(always)]
    pub fn men(&self) -> Bitboard {
        self.occupied() ^ self.kings
    }

    /// All pieces.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.own | self.enemy
    }

    /// The empty squares.
    #[inline(always)]
    pub fn free(&self) -> Bitboard {
        !self.occupied()
    }

    /// The pieces of one side.
    #[inline]
    pub fn pieces(&self, color: Color) -> Bitboard {
        if color == self.side { self.own } else { self.enemy }
    }

    /// What stands on `square`.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = Color::ALL.into_iter().find(|&color| self.pieces(color).contains(square))?;
        let role = if self.kings.contains(square) { Role::King } else { Role::Man };
        Some(Piece { color, role })
    }

    /// The board after `mv`, which must be one of its legal moves.
    #[must_use]
    #[inline(always)]
    pub fn play(&self, mv: Move) -> Self {
        let (from, to) = (mv.from().bitboard(), mv.to().bitboard());
        let ends_as_king = (self.kings & from).any() | mv.crowns();
        let new_king = if ends_as_king { to } else { Bitboard::EMPTY };
        Self {
            own: self.enemy ^ mv.captured(),
            enemy: self.own ^ from ^ to,
            kings: self.kings & !(from | mv.captured()) | new_king,
            side: !self.side,
        }
    }

    /// The same pieces with the other side to move.
    #[must_use]
    #[inline(always)]
    pub fn pass(&self) -> Self {
        Self { own: self.enemy, enemy: self.own, kings: self.kings, side: !self.side }
    }

    /// The equivalent board with White to move: after a half turn with the colours swapped if need
    /// be, which is the game's only symmetry.
    #[must_use]
    #[inline]
    pub fn as_white(&self) -> Self {
        match self.side {
            Color::White => *self,
            Color::Black => Self {
                own: self.own.turned(),
                enemy: self.enemy.turned(),
                kings: self.kings.turned(),
                side: Color::White,
            },
        }
    }
}
