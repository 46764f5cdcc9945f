//! The solver's resources, and the steps in which it works.

use std::sync::Arc;

use super::certificate::Proof;
use super::goal::{Aim, Goal};
use super::guide::{Estimator, Guide};
use super::inquiry::{Inquiry, known_result};
use super::prover::{Prover, Task};
use super::referee::Referee;
use super::state::State;
use super::stored::living_part;
use super::table::Table;
use super::walk::{Gathered, Walk, proved_move};
use crate::rules::{Board, DrawRules, Game};
use crate::search::{Interrupt, Proved, ResourceError};
use crate::tablebase::Tablebase;

/// The nodes of a thread in one step. Between steps the table grows, and the goals are weighed again.
const STEP_NODES: std::ops::RangeInclusive<u64> = 256..=1 << 19;
/// A step stores at most about one entry for this many nodes.
const NODES_AN_ENTRY: u64 = 8;

/// Proves results, and keeps what it has proved for the next question.
///
/// With one thread, the same calls always take the same nodes.
pub struct Solver {
    /// The endgame tables; the built-in ones at first.
    pub tablebase: Arc<Tablebase>,
    guide: Guide,
    /// One for each thread.
    pub(super) estimators: Vec<Estimator>,
    pub(super) table: Table,
    /// The table holds for these draw rules and repeated boards only.
    pub(super) setting: (DrawRules, Vec<Board>),
}

impl Solver {
    /// A solver with one thread and the built-in guide and endings. Its table grows as it is needed, up to `hash_mib`.
    pub fn new(hash_mib: usize) -> Result<Self, ResourceError> {
        let table = Table::new(crate::search::hash_bytes(hash_mib)?);
        let (table, guide) =
            (table.map_err(|cause| ResourceError::Hash(hash_mib, cause.to_string()))?, Guide::built_in());
        let (tablebase, estimators) = (Arc::new(Tablebase::built_in()), vec![Estimator::new(&guide)]);
        Ok(Self { tablebase, guide, estimators, table, setting: Default::default() })
    }

    /// Sets the number of threads, the caller's included.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), ResourceError> {
        crate::search::check_threads(threads)?;
        self.estimators = (0..threads).map(|_| Estimator::new(&self.guide)).collect();
        Ok(())
    }

    /// Follows another guide from now on.
    pub fn set_guide(&mut self, guide: Guide) {
        self.estimators.fill_with(|| Estimator::new(&guide));
        self.guide = guide;
    }

    /// Forgets all earlier work.
    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// The result of the current position of `game` for the side to move, unless `interrupt` comes first.
    pub fn solve(&mut self, game: &Game, rules: DrawRules, interrupt: &Interrupt) -> Option<Proved> {
        let mut inquiry = Inquiry::new(game, rules);
        self.advance(&mut inquiry, u64::MAX, interrupt);
        inquiry.result()
    }

    /// Works on `inquiry` until it is over, it has had about `nodes` more, or `interrupt` stops it.
    pub fn advance(&mut self, inquiry: &mut Inquiry, nodes: u64, interrupt: &Interrupt) {
        if inquiry.known.is_none() {
            let known = known_result(&inquiry.game, inquiry.rules, &self.tablebase, interrupt);
            inquiry.first_moves = [known.and_then(|(_, mv)| mv); 2];
            inquiry.known = (known.is_some() || !interrupt.is_stopped()).then_some(known.map(|(result, _)| result));
        }
        let last_node = inquiry.nodes().saturating_add(nodes);
        while let Some(goal) = inquiry.next_goal().filter(|_| inquiry.nodes() < last_node && !interrupt.is_stopped()) {
            let step = (inquiry.pursuits[goal.code()].nodes / 4).min(last_node - inquiry.nodes());
            self.pursue(inquiry, goal, step, interrupt);
        }
    }

    fn pursue(&mut self, inquiry: &mut Inquiry, goal: Goal, nodes: u64, interrupt: &Interrupt) {
        self.turn_to(inquiry);
        let (root, needs_walk) = (inquiry.root(), inquiry.rules == DrawRules::Repetition && goal.aim == Aim::Hold);
        let pursuit = &mut inquiry.pursuits[goal.code()];
        let spent = if let Some(walk) = &mut pursuit.walk {
            let (gathered, spent) = self.alone(goal, nodes, interrupt, |prover| walk.advance(prover));
            pursuit.is_reached = gathered == Gathered::All;
            if gathered == Gathered::Gap {
                pursuit.cost = f32::INFINITY;
            }
            spent
        } else {
            let (cost, spent) = self.step(&root, goal, nodes, interrupt);
            (pursuit.cost, pursuit.is_reached) = (cost.max(1.0), cost == 0.0 && !needs_walk);
            pursuit.walk = (cost == 0.0 && needs_walk).then(|| Walk::new(root));
            spent
        };
        pursuit.nodes += spent.max(1);
        if pursuit.is_reached && goal.is_provers_turn(&root.board) {
            let closed = pursuit.walk.as_ref().and_then(|walk| walk.claims.first()?.legal_move());
            let found = || self.alone(goal, 0, interrupt, |prover| proved_move(prover, &root)).0.map(|(mv, _)| mv);
            inquiry.first_moves[goal.aim as usize] = closed.or_else(found);
        }
    }

    /// A glance at each goal, which takes over what other inquiries have proved.
    pub(super) fn catch_up(&mut self, inquiry: &mut Inquiry, interrupt: &Interrupt) {
        self.advance(inquiry, 0, interrupt);
        for goal in Goal::ALL {
            if !inquiry.is_over() && !inquiry.pursuits[goal.code()].is_reached {
                self.pursue(inquiry, goal, 0, interrupt);
            }
        }
    }

    /// The proof of an inquiry that has its result, unless `interrupt` comes first. `report` is told the
    /// moves gathered so far.
    pub fn proof(&mut self, inquiry: &Inquiry, interrupt: &Interrupt, mut report: impl FnMut(usize)) -> Option<Proof> {
        let (result, mut claims) = (inquiry.result()?, Vec::new());
        self.turn_to(inquiry);
        for goal in inquiry.goals(result).into_iter().filter(|_| inquiry.known == Some(None)) {
            if let Some(closed) = &inquiry.pursuits[goal.code()].walk {
                claims.extend(&closed.claims);
                continue;
            }
            let (mut walk, mut nodes) = (Walk::new(inquiry.root()), 0);
            loop {
                let (gathered, spent) = self.alone(goal, nodes / 4, interrupt, |prover| walk.advance(prover));
                nodes += spent;
                report(claims.len() + walk.claims.len());
                match gathered {
                    Gathered::All => break,
                    Gathered::Some if !interrupt.is_stopped() => {}
                    _ => return None,
                }
            }
            claims.append(&mut walk.claims);
        }
        claims.sort_unstable();
        let (game, table_pieces) = (living_part(&inquiry.game), self.tablebase.pieces());
        Some(Proof { game, draw_rules: inquiry.rules, result, table_pieces, claims })
    }

    /// Empties the table if it was filled under other rules or repetitions.
    pub(super) fn turn_to(&mut self, inquiry: &Inquiry) {
        if (self.setting.0, &self.setting.1) != (inquiry.rules, &inquiry.repeated) {
            self.setting = (inquiry.rules, inquiry.repeated.clone());
            self.clear();
        }
    }

    /// One step on all threads. Returns the cost of `state`, and the nodes that were spent.
    pub(super) fn step(&mut self, state: &State, goal: Goal, nodes: u64, interrupt: &Interrupt) -> (f32, u64) {
        #[cfg(feature = "threads")]
        if self.estimators.len() > 1 && nodes >= super::team::LEAST_NODES {
            let each = nodes / self.estimators.len() as u64;
            let (task, estimators, each) = self.prepare(goal, each, self.estimators.len(), interrupt);
            return super::team::prove(task, estimators, state, each);
        }
        self.alone(goal, nodes, interrupt, |prover| prover.prove(state, f32::INFINITY))
    }

    /// Gives `work` a step on the calling thread. Returns its answer, and the nodes that were spent.
    pub(super) fn alone<T>(
        &mut self,
        goal: Goal,
        nodes: u64,
        interrupt: &Interrupt,
        work: impl FnOnce(&mut Prover<'_>) -> T,
    ) -> (T, u64) {
        let (task, estimators, nodes) = self.prepare(goal, nodes, 1, interrupt);
        let mut prover = Prover::new(task, &mut estimators[0], nodes);
        (work(&mut prover), prover.nodes)
    }

    /// Makes room for a step of about `nodes` on each of `threads`, and says how many it is to have.
    fn prepare<'a>(
        &'a mut self,
        goal: Goal,
        nodes: u64,
        threads: usize,
        interrupt: &'a Interrupt,
    ) -> (Task<'a>, &'a mut [Estimator], u64) {
        let nodes = nodes.clamp(*STEP_NODES.start(), *STEP_NODES.end());
        self.table.make_room(nodes / NODES_AN_ENTRY * threads as u64);
        let referee = Referee { rules: self.setting.0, tablebase: &self.tablebase, repeated: &self.setting.1 };
        (Task { goal, referee, table: &self.table, interrupt, crowd: None }, &mut self.estimators, nodes)
    }
}
