//! Gathering the proof of a goal from the table, and proving again what that has forgotten.

use std::collections::HashSet;

use super::claim::Claim;
use super::goal::{Aim, Goal};
use super::prover::Prover;
use super::state::State;
use super::table::Entry;
use crate::rules::{DrawRules, Move};

/// How a [`Walk`] has come on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gathered {
    All,
    /// The nodes are spent.
    Some,
    /// A state that the proof needs cannot be proved.
    Gap,
}

/// Visits every state that the prover's moves allow.
///
/// Under repetition alone, it asks of each state of a hold that it holds with the counters at zero. Once
/// no new state turns up, the prover can stay among them for ever.
pub(super) struct Walk {
    /// States with a choice that are still to be visited.
    waiting: Vec<State>,
    seen: HashSet<u128>,
    pub claims: Vec<Claim>,
}

impl Walk {
    pub fn new(root: State) -> Self {
        Self { waiting: vec![root], seen: HashSet::new(), claims: Vec::new() }
    }

    pub fn advance(&mut self, prover: &mut Prover<'_>) -> Gathered {
        let goal = prover.task.goal;
        while let Some(&state) = self.waiting.last() {
            if prover.is_spent() {
                return Gathered::Some;
            }
            prover.nodes += 1;
            if !goal.is_provers_turn(&state.board) {
                self.waiting.pop();
                if !self.add_replies(prover, &state) {
                    return Gathered::Gap;
                }
                continue;
            }
            let state = widest(prover, state);
            if self.seen.contains(&Claim::without_move(&state, goal).0) {
                self.waiting.pop();
            } else if let Some((mv, next)) = proved_move(prover, &state) {
                self.waiting.pop();
                self.waiting.extend(next);
                self.seen.insert(Claim::without_move(&state, goal).0);
                self.claims.push(Claim::new(&state, goal, mv));
            } else if prover.prove(&state, f32::INFINITY).is_infinite() {
                return Gathered::Gap;
            }
        }
        Gathered::All
    }

    /// False if a reply defeats the goal at once.
    fn add_replies(&mut self, prover: &Prover<'_>, state: &State) -> bool {
        let (goal, referee) = (prover.task.goal, prover.task.referee);
        state.board.legal_moves().iter().all(|&mv| match referee.next_choice(state.after(mv, referee.rules), goal) {
            Ok(next) => {
                self.waiting.push(next);
                true
            }
            Err(is_reached) => is_reached,
        })
    }
}

/// The proved move whose proof took the least work, with the state to which it leads unless the line ends.
pub(super) fn proved_move(prover: &mut Prover<'_>, state: &State) -> Option<(Move, Option<State>)> {
    let (goal, referee) = (prover.task.goal, prover.task.referee);
    let mut open = Vec::new();
    for mv in state.board.legal_moves() {
        match referee.next_choice(state.after(mv, referee.rules), goal) {
            Ok(next) => open.push((mv, next)),
            Err(true) => return Some((mv, None)),
            Err(false) => {}
        }
    }
    let stored = open.iter().filter_map(|choice| Some((prover.proof_of(&choice.1)?.work(), choice)));
    let stored = stored.min_by_key(|&(work, _)| work).map(|(_, choice)| choice);
    let &(mv, next) = stored.or_else(|| open.iter().find(|(_, next)| prover.is_proved_by_captures(next)))?;
    Some((mv, Some(next)))
}

/// The same board with the counters that make its claim serve the most states.
fn widest(prover: &Prover<'_>, state: State) -> State {
    let Goal { aim, .. } = prover.task.goal;
    if prover.task.referee.rules == DrawRules::Repetition && aim == Aim::Hold {
        return State::fresh(state.board);
    }
    State { counters: prover.proof_of(&state).and_then(Entry::proved_with).unwrap_or(state.counters), ..state }
}
