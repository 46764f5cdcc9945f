//! One step of a stored proof.

use super::goal::Goal;
use super::state::{COUNTER_BITS, SUBJECT_SHIFT, State, pack_counters, subject, unpack_counters, unpack_subject};
use crate::rules::{Board, Move, MoveList};

const MOVE_BITS: u32 = SUBJECT_SHIFT - COUNTER_BITS;

/// That a move reaches a goal from a state in which the prover is to move. See `docs/formats.md`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Claim(pub u128);

impl Claim {
    pub fn new(state: &State, goal: Goal, mv: Move) -> Self {
        let place = in_order(&state.board).iter().position(|&legal| legal == mv).expect("the move is legal");
        Self(Self::without_move(state, goal).0 | place as u128)
    }

    pub fn without_move(state: &State, goal: Goal) -> Self {
        Self(subject(&state.board, goal) | u128::from(pack_counters(state.counters) << MOVE_BITS))
    }

    pub fn state(self) -> State {
        State { board: unpack_subject(self.0).0, counters: unpack_counters(self.0 as u32 >> MOVE_BITS) }
    }

    pub fn goal(self) -> Goal {
        unpack_subject(self.0).1
    }

    /// The move, unless the board is impossible or has no such move.
    pub fn legal_move(self) -> Option<Move> {
        let board = Some(self.state().board).filter(Board::is_possible)?;
        in_order(&board).get(self.0 as usize % (1 << MOVE_BITS)).copied()
    }

    /// Among sorted `claims`, those that serve for `state`.
    pub fn covering(claims: &[Self], state: State, goal: Goal) -> impl DoubleEndedIterator<Item = Self> {
        let subject = subject(&state.board, goal);
        let rest = &claims[claims.partition_point(|claim| claim.0 < subject)..];
        let same = rest.iter().take_while(|claim| claim.0 >> SUBJECT_SHIFT == subject >> SUBJECT_SHIFT).count();
        rest[..same].iter().copied().filter(move |claim| state.is_covered_by(claim.state().counters, goal.aim))
    }
}

/// The legal moves in an order that does not depend on how they are generated.
fn in_order(board: &Board) -> MoveList {
    let mut moves = board.legal_moves();
    moves.sort_unstable_by_key(|mv| (mv.from().index(), mv.to().index(), mv.captured().bits()));
    moves
}
