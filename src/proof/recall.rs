//! What a prover stores of a state, and what it may take from the table for one.

use super::leeway::Leeway;
use super::prover::{Branch, Prover, Task};
use super::state::{State, subject};
use super::table::{Entry, Key};

impl Prover<'_> {
    #[inline(always)]
    pub fn proof_key(&self, state: &State) -> Key {
        Key { subject: subject(&state.board, self.task.goal), plies_left: 0 }
    }

    #[inline(always)]
    fn cost_key(&self, state: &State) -> Key {
        let plies_left = if state.is_counted() { self.task.referee.plies_left(state, self.task.goal.aim) } else { 0 };
        Key { plies_left: plies_left as u8, ..self.proof_key(state) }
    }

    /// The stored proof that serves for `state`.
    pub fn proof_of(&self, state: &State) -> Option<Entry> {
        let serves = |entry: &Entry| entry.proved_with().is_some_and(|it| state.is_covered_by(it, self.task.goal.aim));
        self.task.table.get(self.proof_key(state)).filter(serves)
    }

    /// What is stored of `state`.
    #[inline(always)]
    pub fn recall(&self, state: &State) -> Option<Branch> {
        let entry = self.task.table.get(self.proof_key(state));
        let open = |entry: Entry| Branch { state: *state, cost: entry.cost(), leeway: Leeway::NONE };
        match entry.and_then(Entry::proved_with) {
            Some(counters) if state.is_covered_by(counters, self.task.goal.aim) => {
                Some(Branch { state: *state, cost: 0.0, leeway: Leeway::between(state.counters, counters) })
            }
            None if !state.is_counted() => entry.map(open),
            _ => self.task.table.get(self.cost_key(state)).map(open),
        }
    }

    /// Stores what `nodes` have found. Returns the branch with the leeway of the counters that were stored.
    #[inline(always)]
    pub fn remember(&self, mut branch: Branch, nodes: u64) -> Branch {
        let (Task { goal, referee, table, .. }, state) = (self.task, &branch.state);
        let cost_key = self.cost_key(state);
        let work = nodes.max(1).ilog2().min(31).max(table.get(cost_key).map_or(0, Entry::work));
        if branch.cost != 0.0 {
            table.put(Entry::open(cost_key, branch.cost, work));
            return branch;
        }
        if !state.is_counted() {
            table.put(Entry::proved(cost_key, state.counters, work));
            return branch;
        }
        let counters = branch.leeway.widen(state, goal.aim, referee.rules);
        let widest = State { counters, ..*state };
        if self.proof_of(&widest).is_none() {
            table.put(Entry::proved(self.proof_key(state), counters, work));
        }
        branch.leeway = Leeway::between(state.counters, counters);
        branch
    }
}
