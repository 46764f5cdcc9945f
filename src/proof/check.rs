//! The checker. It trusts the rules and the tables, and shares no search, hash table or network with the solver.
//!
//! It tests each claim alone: after its move, every reply has to reach the goal or meet another claim.
//! That is all that a hold needs, as the prover can stay among the claims for ever. A win needs an end
//! too, and has one: men never go back, and a claim serves only states whose count of king moves is no
//! higher than its own, so that count rises from claim to claim until a man moves.

#[cfg(feature = "threads")]
use rayon::prelude::*;

use super::certificate::Proof;
use super::claim::Claim;
use super::goal::{Aim, Goal};
use super::inquiry::known_result;
use super::state::State;
use crate::rules::{Board, DrawRules, Position};
use crate::search::Interrupt;
use crate::tablebase::{Tablebase, Wdl};

/// Why a proof does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProofFault {
    /// The rules or the tables give another result.
    #[error("the rules and the tables give another result")]
    OtherResult,
    /// A claim names an impossible position or move.
    #[error("it has an impossible position or move")]
    Impossible,
    /// A line ends without the result that is claimed.
    #[error("a line fails in {0}")]
    Fails(Position),
    /// A line leads to a position for which there is neither a move nor a table.
    #[error("it has no move for {0}, and the tables do not settle that position")]
    Gap(Position),
    /// The check was interrupted.
    #[error("the check was stopped")]
    Stopped,
}

impl Proof {
    /// Confirms the proof by the rules and `tablebase` alone.
    pub fn check(&self, tablebase: &Tablebase, interrupt: &Interrupt) -> Result<(), ProofFault> {
        if let Some((result, _)) = known_result(&self.game, self.draw_rules, tablebase, interrupt) {
            return if result == self.result { Ok(()) } else { Err(ProofFault::OtherResult) };
        }
        let repeated = self.game.repeated_positions().iter().map(|position| **position).collect();
        let checker = Checker { claims: &self.claims, rules: self.draw_rules, tablebase, repeated };
        let root = State::of(&self.game, self.draw_rules);
        for goal in Goal::of(self.result, root.board.side()) {
            checker.moves_from(root, goal)?;
        }
        let check =
            |claim: &Claim| if interrupt.is_stopped() { Err(ProofFault::Stopped) } else { checker.claim(*claim) };
        #[cfg(feature = "threads")]
        let fault = self.claims.par_iter().find_map_first(|claim| check(claim).err());
        #[cfg(not(feature = "threads"))]
        let fault = self.claims.iter().find_map(|claim| check(claim).err());
        fault.map_or(Ok(()), Err)
    }
}

struct Checker<'a> {
    claims: &'a [Claim],
    rules: DrawRules,
    tablebase: &'a Tablebase,
    repeated: Vec<Board>,
}

impl Checker<'_> {
    fn claim(&self, claim: Claim) -> Result<(), ProofFault> {
        let mv = claim.legal_move().ok_or(ProofFault::Impossible)?;
        self.reach(claim.state().after(mv, self.rules), claim.goal())
    }

    /// For a state that a move has led to.
    fn reach(&self, state: State, goal: Goal) -> Result<(), ProofFault> {
        let board = state.board;
        let Some(for_mover) = self.ending(&state) else { return self.moves_from(state, goal) };
        let result = if goal.is_provers_turn(&board) { for_mover } else { -for_mover };
        let is_reached = if goal.aim == Aim::Win { result == Wdl::Win } else { result != Wdl::Loss };
        // Running counters may spoil a stored win, so that one needs claims.
        let is_unsure = result.is_decisive() && !state.is_fresh() && board.can_move();
        match goal.aim {
            Aim::Win if is_reached && is_unsure => self.moves_from(state, goal),
            Aim::Hold if !is_reached && is_unsure => self.moves_from(state, goal),
            _ => is_reached.then_some(()).ok_or(ProofFault::Fails(board.into())),
        }
    }

    /// The result for the side to move, by the rules or else by the tables.
    fn ending(&self, state: &State) -> Option<Wdl> {
        let (board, has_limits) = (&state.board, self.rules == DrawRules::Official);
        if !board.can_move() {
            Some(Wdl::Loss)
        } else if self.repeated.contains(board) || has_limits && state.counters.reached_limit(board).is_some() {
            Some(Wdl::Draw)
        } else {
            self.tablebase.probe(board).map(|stored| if has_limits { stored } else { stored.without_limits() })
        }
    }

    /// The prover needs a claim, unless one capture is all that it has. The other side may play anything.
    fn moves_from(&self, state: State, goal: Goal) -> Result<(), ProofFault> {
        let is_provers_turn = goal.is_provers_turn(&state.board);
        if is_provers_turn && Claim::covering(self.claims, state, goal).next().is_some() {
            return Ok(());
        }
        let moves = state.board.legal_moves();
        if is_provers_turn && !matches!(moves[..], [only] if only.is_capture()) {
            return Err(ProofFault::Gap(state.board.into()));
        }
        moves.iter().try_for_each(|&mv| self.reach(state.after(mv, self.rules), goal))
    }
}
