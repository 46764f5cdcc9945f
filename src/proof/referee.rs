//! Where a line ends: by the rules, or in the tables.

use super::goal::{Aim, Goal};
use super::state::State;
use crate::rules::{Board, DrawRules, KING_MOVE_PLIES, MoveList};
use crate::tablebase::{Tablebase, Wdl};

/// Without move limits, no win is looked for beyond this many plies of kings alone. Up to six pieces none needs 60.
pub(super) const LONGEST_KING_RUN: u16 = 200;

#[derive(Clone, Copy)]
pub(super) struct Referee<'a> {
    pub rules: DrawRules,
    pub tablebase: &'a Tablebase,
    /// The game's boards that draw by standing once more. No other repetition matters, since a
    /// quickest win repeats nothing.
    pub repeated: &'a [Board],
}

impl Referee<'_> {
    /// Plays on for as long as one capture is the only move. `Err` says whether `goal` is reached, if
    /// the line ends on the way.
    #[inline(always)]
    pub fn next_choice(&self, mut state: State, goal: Goal) -> Result<State, bool> {
        loop {
            if let Some(is_reached) = self.verdict(&state, goal) {
                return Err(is_reached);
            }
            if !state.board.must_capture() {
                return Ok(state);
            }
            let mut captures = MoveList::new();
            state.board.add_captures(&mut captures);
            let [only] = captures[..] else { return Ok(state) };
            state = State::fresh(state.board.play_unchecked(only));
        }
    }

    /// Whether `goal` is reached, if that takes no search.
    #[inline(always)]
    pub fn verdict(&self, state: &State, goal: Goal) -> Option<bool> {
        let is_provers_turn = goal.is_provers_turn(&state.board);
        if !state.board.can_move() {
            return Some(!is_provers_turn);
        }
        if !state.is_fresh() && self.is_drawn(state, goal.aim) {
            return Some(goal.aim == Aim::Hold);
        }
        let stored = self.stored_result(&state.board)?;
        // Running counters can spoil a stored win, but they never turn a draw into anything else.
        match if is_provers_turn { stored } else { -stored } {
            Wdl::Win if goal.aim == Aim::Hold => Some(true),
            Wdl::Loss if goal.aim == Aim::Win => Some(false),
            Wdl::Win => state.is_fresh().then_some(true),
            Wdl::Loss => state.is_fresh().then_some(false),
            _ => Some(goal.aim == Aim::Hold),
        }
    }

    #[inline(always)]
    pub fn stored_result(&self, board: &Board) -> Option<Wdl> {
        let stored = self.tablebase.probe(board)?;
        Some(if self.rules == DrawRules::Official { stored } else { stored.without_limits() })
    }

    /// Whether a line that has ended in `state` may have done so only by its counters.
    #[inline(always)]
    pub fn is_at_limit(&self, state: &State, aim: Aim) -> bool {
        !state.is_fresh() && self.plies_left(state, aim) == 0
    }

    fn is_drawn(&self, state: &State, aim: Aim) -> bool {
        self.repeated.contains(&state.board) || self.plies_left(state, aim) == 0
    }

    /// The plies until a move limit. Where the rules have none, a search keeps to one of its own, and
    /// a hold that it finds is only a candidate until a [`Walk`](super::walk::Walk) has closed it.
    pub fn plies_left(&self, state: &State, aim: Aim) -> u16 {
        let king_run = if aim == Aim::Hold { KING_MOVE_PLIES } else { LONGEST_KING_RUN };
        match self.rules {
            DrawRules::Official => state.counters.nearest_limit(&state.board).map_or(king_run, |limit| limit.left()),
            DrawRules::Repetition => king_run.saturating_sub(state.counters.king_plies),
        }
    }
}
