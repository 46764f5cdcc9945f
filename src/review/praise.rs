//! Which good moves a player would admire.

use super::Remark;
use super::judgement::Choice;
use super::tactics::{is_combination, is_sacrifice, material, temptations};
use crate::rules::Board;

/// An only move is hard to find among this many others that look as good.
const TEMPTATIONS: usize = 3;

/// What is admirable in a move, as far as its own position tells.
pub(super) fn merit(choice: &Choice, board: &Board) -> Option<Remark> {
    if !choice.is_only_move() || board.must_capture() {
        return None;
    }
    if is_combination(board, &choice.played.pv, false) {
        // To win back what has just been given is the end of an exchange.
        return (material(board) >= 0 || choice.played.chances().is_won()).then_some(Remark::Combination);
    }
    let mv = choice.played.pv[0];
    let is_hard = match board.play(mv).must_capture() {
        true => is_sacrifice(board, mv),
        false => !choice.played.chances().is_won() && material(board) >= 0 && temptations(board, mv) >= TEMPTATIONS,
    };
    is_hard.then_some(Remark::OnlyMove)
}

/// Follows a game from its start, and praises an idea once.
#[derive(Default)]
pub(super) struct Praise {
    /// Whether the last move was played in a lost position.
    was_decided: bool,
    /// By colour: the side has been praised, and has had no free choice since.
    is_following_up: [bool; 2],
}

impl Praise {
    /// The praise for the next move of the game.
    pub fn next(&mut self, choice: &Choice, board: &Board) -> Option<Remark> {
        let is_won_already = std::mem::replace(&mut self.was_decided, choice.best().chances().is_lost());
        let is_following_up = &mut self.is_following_up[board.side() as usize];
        *is_following_up &= choice.rival.is_none() || board.must_capture() || choice.is_only_move();
        let praise = merit(choice, board).filter(|_| !is_won_already && !*is_following_up);
        *is_following_up |= praise.is_some();
        praise
    }
}
