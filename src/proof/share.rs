//! A large proof in parts for several machines. Each finds the same top of the proof by itself, and takes its
//! own leaves, so they need not talk.

use std::collections::HashSet;

use super::goal::Goal;
use super::inquiry::{Inquiry, NODES_A_COST};
use super::solver::Solver;
use super::state::State;
use crate::search::Interrupt;

/// Many jobs to a share even out the errors in their costs.
const JOBS_A_SHARE: usize = 16;
/// Further shares get fewer jobs, so that splitting stays quick.
const MOST_SHARES: usize = 4096;
/// For choosing the result to prove.
const FIRST_NODES: u64 = 2_000_000;
/// For choosing each move of the top, and for all of them together.
const CHOICE_NODES: u64 = 200_000;
const ALL_CHOICES_NODES: u64 = 50_000_000;
/// A job is given up once it has had this many times the nodes of all the share's proved ones, and of the
/// dearest by the first guess. It is then most likely false, and the merge finds another move sooner.
const PATIENCE: u64 = 8;

struct Job {
    goal: Goal,
    state: State,
    cost: f32,
    nodes: u64,
}

/// One machine's jobs in a proof.
pub struct Share {
    jobs: Vec<Job>,
    /// For the dearest job of all shares.
    guessed_nodes: u64,
}

impl Share {
    /// Splits the proof that looks nearest into `count` shares, and takes the one with this `index`, from zero.
    /// Solvers with the same tables, hash size and earlier work split it alike. `None` if `interrupt` stops it.
    pub fn new(
        solver: &mut Solver,
        inquiry: &mut Inquiry,
        index: usize,
        count: usize,
        interrupt: &Interrupt,
    ) -> Option<Self> {
        let helpers = solver.estimators.split_off(1);
        solver.advance(inquiry, FIRST_NODES, interrupt);
        solver.estimators.extend(helpers);
        let goals = inquiry.outlook().map(|(result, _)| inquiry.goals(result)).unwrap_or_default();
        let mut jobs: Vec<Job> =
            goals.into_iter().map(|goal| Job { goal, state: inquiry.root(), cost: f32::MAX, nodes: 0 }).collect();
        let (wanted, mut seen) = (JOBS_A_SHARE * count.min(MOST_SHARES), HashSet::new());
        let choice_nodes = CHOICE_NODES.min(ALL_CHOICES_NODES / wanted as u64);
        while !interrupt.is_stopped()
            && jobs.len() < wanted
            && let Some(dearest) = jobs.pop()
        {
            for job in dearest.parts(solver, choice_nodes, interrupt) {
                if seen.insert((job.state, job.goal.code())) {
                    jobs.insert(jobs.partition_point(|other| other.cost <= job.cost), job);
                }
            }
        }
        // A small proof is finished by the searches that split it.
        solver.catch_up(inquiry, interrupt);
        let guessed_nodes = jobs.last().map_or(0, |dearest| (NODES_A_COST * f64::from(dearest.cost)) as u64);
        let jobs = jobs.into_iter().rev().skip(index).step_by(count).collect();
        (!interrupt.is_stopped()).then_some(Self { jobs, guessed_nodes })
    }

    /// Works on the jobs of the inquiry that was split, for about `nodes`.
    pub fn advance(&mut self, solver: &mut Solver, inquiry: &Inquiry, nodes: u64, interrupt: &Interrupt) {
        solver.turn_to(inquiry);
        let last_node = self.nodes().saturating_add(nodes);
        while let left @ 1.. = last_node.saturating_sub(self.nodes())
            && !interrupt.is_stopped()
            && let allowed = self.allowed_nodes()
            && let Some(job) = self.jobs.iter_mut().filter(|job| job.is_open(allowed)).min_by_key(|job| job.nodes)
        {
            let (cost, spent) = solver.step(&job.state, job.goal, job.nodes.max(CHOICE_NODES).min(left), interrupt);
            (job.cost, job.nodes) = (cost, job.nodes + spent.max(1));
        }
    }

    /// Whether each job is proved or given up.
    pub fn is_over(&self) -> bool {
        let allowed = self.allowed_nodes();
        !self.jobs.iter().any(|job| job.is_open(allowed))
    }

    fn allowed_nodes(&self) -> u64 {
        let proved: u64 = self.jobs.iter().filter(|job| job.cost == 0.0).map(|job| job.nodes).sum();
        proved.max(self.guessed_nodes).max(CHOICE_NODES).saturating_mul(PATIENCE)
    }

    /// The jobs that are proved, and all of them.
    pub fn tally(&self) -> (usize, usize) {
        (self.jobs.iter().filter(|job| job.cost == 0.0).count(), self.jobs.len())
    }

    /// The positions visited for the jobs.
    pub fn nodes(&self) -> u64 {
        self.jobs.iter().map(|job| job.nodes).sum()
    }
}

impl Job {
    fn is_open(&self, allowed_nodes: u64) -> bool {
        self.cost > 0.0 && self.cost.is_finite() && self.nodes < allowed_nodes
    }

    /// The jobs after the prover's cheapest move, or after each of the opponent's.
    fn parts(&self, solver: &mut Solver, choice_nodes: u64, interrupt: &Interrupt) -> Vec<Self> {
        let &Self { goal, state, .. } = self;
        let is_choice = goal.is_provers_turn(&state.board);
        let (mut branches, _) = solver.alone(goal, if is_choice { choice_nodes } else { 0 }, interrupt, |prover| {
            prover.prove(&state, f32::INFINITY);
            prover.branches_of(&state)
        });
        if is_choice {
            branches.sort_by(|left, right| left.cost.total_cmp(&right.cost));
            branches.truncate(1);
        }
        branches.into_iter().map(|branch| Self { goal, state: branch.state, cost: branch.cost, nodes: 0 }).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Color, Position};

    #[test]
    fn a_job_that_outlasts_the_others_by_far_is_given_up() {
        let job =
            |cost, nodes| Job { goal: Goal::hold(Color::White), state: State::fresh(*Position::start()), cost, nodes };
        let is_over = |nodes| Share { jobs: vec![job(0.0, 1_000_000), job(5.0, nodes)], guessed_nodes: 1000 }.is_over();
        assert_eq!([7_000_000, 9_000_000].map(is_over), [false, true]);
    }
}
