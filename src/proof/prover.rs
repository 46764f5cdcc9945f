//! The search for a proof: depth first, and always within the proof that looks smallest.
//!
//! Each state has a cost, which is the size of what is still to be proved below it. It is zero only
//! for a proved state. Every other cost is a guess, infinity included, and never becomes a result.

use super::crowd::Crowd;
use super::goal::{Aim, Goal};
use super::guide::{Estimator, cost_of};
use super::leeway::Leeway;
use super::referee::Referee;
use super::state::State;
use super::table::Table;
use crate::rules::MoveList;
use crate::search::Interrupt;

/// The prover keeps to a move until it costs this many times the next best.
const PATIENCE: f32 = 1.4;
/// The opponent's other replies count for less than its dearest, since their proofs overlap.
const SIBLING_WEIGHT: f32 = 0.9;
/// After a branch has had more nodes than this, its siblings' costs are looked up again.
const STALE_NODES: u64 = 50;
/// Bounds the stack.
const DEEPEST_LINE: usize = 1000;
/// Nodes between two looks at the interrupt.
const POLL_INTERVAL: u64 = 1024;

/// A state after a move and the forced captures that follow it.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub state: State,
    pub cost: f32,
    /// Once it is proved, how far its counters could change.
    pub leeway: Leeway,
}

/// What the threads that work on one goal share.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub goal: Goal,
    pub referee: Referee<'a>,
    pub table: &'a Table,
    pub interrupt: &'a Interrupt,
    /// Unset for a thread that works alone.
    pub crowd: Option<&'a Crowd>,
}

/// One thread's work on a [`Task`].
pub(super) struct Prover<'a> {
    pub task: Task<'a>,
    estimator: &'a mut Estimator,
    /// The positions visited.
    pub nodes: u64,
    /// Those whose moves were all tried.
    pub expansions: u64,
    last_node: u64,
    next_poll: u64,
    /// The open branches of every state on the current line.
    branches: Vec<Branch>,
}

impl<'a> Prover<'a> {
    /// A prover that stops after about this many `nodes`.
    pub fn new(task: Task<'a>, estimator: &'a mut Estimator, nodes: u64) -> Self {
        let branches = Vec::with_capacity(256);
        Self { task, estimator, nodes: 0, expansions: 0, last_node: nodes, next_poll: 0, branches }
    }

    /// Works on `state` until it is proved, its cost reaches `ceiling` or the nodes are spent. Returns its cost.
    pub fn prove(&mut self, state: &State, ceiling: f32) -> f32 {
        self.descend(state, ceiling, 0).cost
    }

    fn descend(&mut self, state: &State, ceiling: f32, depth: usize) -> Branch {
        let (first, nodes_before) = (self.branches.len(), self.nodes);
        self.expansions += 1;
        let mut cost = if depth < DEEPEST_LINE { self.expand(state) } else { f32::INFINITY };
        while cost > 0.0 && cost < ceiling && !self.is_spent() {
            let (place, allowed) = self.choose(state, first, ceiling - cost);
            let (branch, nodes_so_far) = (self.branches[place], self.nodes);
            let presence = self.task.crowd.and_then(|crowd| crowd.enter(&branch, self.task.goal));
            // A little more than it costs now, so that rounding cannot stall the search.
            self.branches[place] = self.descend(&branch.state, allowed.max(1.01 * branch.cost), depth + 1);
            drop(presence);
            if self.nodes - nodes_so_far > STALE_NODES {
                self.refresh(first);
            }
            cost = self.combine(state, first);
        }
        let leeway = if cost == 0.0 && state.is_counted() { self.leeway(state, first) } else { Leeway::NONE };
        self.branches.truncate(first);
        self.remember(Branch { state: *state, cost, leeway }, self.nodes - nodes_before)
    }

    /// The leeway of a proved `state`, whose branches start at `first`.
    fn leeway(&self, state: &State, first: usize) -> Leeway {
        let proved = self.branches[first..].iter().filter(|branch| branch.cost == 0.0);
        let mut leeways = proved.map(|branch| branch.leeway.before(state, &branch.state));
        if self.task.goal.is_provers_turn(&state.board) {
            leeways.next().unwrap_or(Leeway::ANY)
        } else {
            leeways.fold(Leeway::ANY, Leeway::least)
        }
    }

    /// The branch to work on, and the cost at which to come back. The state's own may rise by `room`.
    #[inline(always)]
    fn choose(&self, state: &State, first: usize, room: f32) -> (usize, f32) {
        let (branches, goal) = (&self.branches[first..], self.task.goal);
        if goal.is_provers_turn(&state.board) {
            let (mut best, mut runner_up) = (0, f32::INFINITY);
            for (at, branch) in branches.iter().enumerate().skip(1) {
                runner_up = runner_up.min(branch.cost.max(branches[best].cost));
                best = if branch.cost < branches[best].cost { at } else { best };
            }
            return (first + best, (branches[best].cost + room).min(PATIENCE * runner_up));
        }
        // The dearest reply is the likeliest to fail, and threads take different ones.
        let urgency = |branch: &Branch| {
            let is_taken = self.task.crowd.is_some_and(|crowd| crowd.is_at(branch, goal));
            (branch.cost > 0.0 && !is_taken, branch.cost.to_bits())
        };
        let dearest = (0..branches.len()).max_by_key(|&at| urgency(&branches[at])).unwrap_or(0);
        (first + dearest, branches[dearest].cost + room)
    }

    /// The cost of `state`, whose branches start at `first`.
    #[inline(always)]
    fn combine(&self, state: &State, first: usize) -> f32 {
        let costs = self.branches[first..].iter().map(|branch| branch.cost);
        let below = if self.task.goal.is_provers_turn(&state.board) {
            costs.fold(f32::INFINITY, f32::min)
        } else {
            let (most, sum) = costs.fold((0f32, 0.0), |(most, sum), cost| (most.max(cost), sum + cost));
            (1.0 - SIBLING_WEIGHT) * most + SIBLING_WEIGHT * sum
        };
        if below == 0.0 { 0.0 } else { below + 1.0 }
    }

    /// Adds the open branches of `state`, and returns its cost. The cheap ways to settle it come first.
    #[inline(never)]
    fn expand(&mut self, state: &State) -> f32 {
        let (Task { goal, referee, table, .. }, first) = (self.task, self.branches.len());
        let is_provers_turn = goal.is_provers_turn(&state.board);
        let settling_cost = if is_provers_turn { 0.0 } else { f32::INFINITY };
        let mut moves = MoveList::new();
        state.board.add_legal_moves(&mut moves);
        for &mv in &moves {
            self.nodes += 1;
            let next = state.after(mv, referee.rules);
            match referee.next_choice(next, goal) {
                Ok(state) => {
                    table.prefetch(self.proof_key(&state));
                    self.branches.push(Branch { state, cost: f32::NAN, leeway: Leeway::ANY });
                }
                Err(is_reached) => {
                    if is_reached && referee.is_at_limit(&next, goal.aim) {
                        self.branches.push(Branch { state: next, cost: 0.0, leeway: Leeway::NONE });
                    } else if is_reached == is_provers_turn {
                        self.branches.truncate(first);
                        return settling_cost;
                    }
                }
            }
        }
        self.refresh(first);
        if self.branches[first..].iter().any(|branch| branch.cost == settling_cost) {
            return settling_cost;
        }
        for at in first..self.branches.len() {
            let Branch { state, cost, .. } = self.branches[at];
            if cost.is_nan() {
                self.branches[at].cost = self.guess(&state);
            }
        }
        self.combine(state, first)
    }

    /// The cost of a state that is not in the table, once its pending captures are played out.
    #[inline(always)]
    fn guess(&mut self, state: &State) -> f32 {
        if state.board.must_capture() {
            let first = self.branches.len();
            let cost = self.expand(state);
            self.branches.truncate(first);
            return cost;
        }
        let cost = self.estimator.cost(&state.board, self.task.goal, self.task.referee.tablebase.pieces());
        if state.is_counted() { self.allow_for_counters(state, cost) } else { cost }
    }

    /// The guide cannot see that kings are only moving about, which gets a proof no nearer to its end.
    fn allow_for_counters(&self, state: &State, cost: f32) -> f32 {
        let plies = f32::from(state.counters.king_plies);
        match self.task.goal.aim {
            // The board is proved with other counters, and that proof will most likely serve again.
            _ if self.task.table.get(self.proof_key(state)).is_some() => 1.0 + cost / 10.0,
            Aim::Hold => cost * cost_of(0.7 * plies.min(2.0)),
            Aim::Win => cost * cost_of(0.3 * plies.min(60.0)),
        }
    }

    /// Whether `state` is proved by playing out its pending captures. Such proofs are not stored.
    pub fn is_proved_by_captures(&mut self, state: &State) -> bool {
        state.board.must_capture() && self.guess(state) == 0.0
    }

    /// Takes over what other lines and other threads have found out about the branches from `first` on.
    #[inline(always)]
    fn refresh(&mut self, first: usize) {
        for at in first..self.branches.len() {
            if self.branches[at].cost != 0.0
                && let Some(known) = self.recall(&self.branches[at].state)
            {
                self.branches[at] = known;
            }
        }
    }

    /// The open branches of `state`, with their costs. There is none if it is settled.
    pub fn branches_of(&mut self, state: &State) -> Vec<Branch> {
        let cost = self.expand(state);
        self.branches.drain(..).filter(|branch| cost > 0.0 && cost.is_finite() && branch.cost > 0.0).collect()
    }

    /// Whether the nodes are spent, or the work is to end.
    #[inline(always)]
    pub fn is_spent(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.next_poll = self.nodes + POLL_INTERVAL;
            if self.task.interrupt.is_stopped() || self.task.crowd.is_some_and(Crowd::is_dismissed) {
                self.last_node = 0;
            }
        }
        self.nodes >= self.last_node
    }
}
