//! What a proof sets out to show.

use crate::rules::{Board, Color};
use crate::search::Proved;

/// What a side is to achieve against any play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// At least a draw.
    Hold,
    Win,
}

/// A side and its aim. That side needs one good move in a position, and all the other's must be answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Goal {
    pub prover: Color,
    pub aim: Aim,
}

impl Goal {
    /// In the order of their codes.
    pub const ALL: [Self; 4] =
        [Self::hold(Color::White), Self::hold(Color::Black), Self::win(Color::White), Self::win(Color::Black)];

    pub const fn hold(prover: Color) -> Self {
        Self { prover, aim: Aim::Hold }
    }

    pub const fn win(prover: Color) -> Self {
        Self { prover, aim: Aim::Win }
    }

    /// The goals that together prove `result` for `side`.
    pub(super) fn of(result: Proved, side: Color) -> Vec<Self> {
        match result {
            Proved::Win => vec![Self::win(side)],
            Proved::Draw => Color::ALL.map(Self::hold).into(),
            Proved::Loss => vec![Self::win(!side)],
        }
    }

    /// The goal that is reached exactly where this one is not.
    pub(super) fn contrary(self) -> Self {
        Self::ALL[3 - self.code()]
    }

    pub(super) const fn code(self) -> usize {
        2 * self.aim as usize + self.prover as usize
    }

    #[inline(always)]
    pub fn is_provers_turn(self, board: &Board) -> bool {
        board.side() == self.prover
    }
}
