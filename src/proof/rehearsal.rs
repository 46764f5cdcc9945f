//! Short searches along the lines that a proof would take, from which a guide learns.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::goal::Goal;
use super::guide::{Estimator, Guide, bits_of};
use super::prover::{Branch, Prover, Task};
use super::referee::Referee;
use super::state::State;
use super::table::Table;
use crate::rules::{Board, DrawRules};
use crate::search::Interrupt;
use crate::tablebase::Tablebase;

/// For each board that is costed.
const SEARCH_NODES: u64 = 100;
/// In bits. It stands for a goal that the search refutes.
const MOST_EXCESS: f32 = 16.0;
/// How often the prover plays the move that looks cheapest.
const GREED: f64 = 0.85;
/// A line is left after this many plies, or at its second hopeless board.
const LONGEST_LINE: usize = 40;

/// What a short search says that a goal costs.
#[derive(Clone, Copy)]
pub(crate) struct Costing {
    pub board: Board,
    pub goal: Goal,
    /// The bits by which that is more than the rule of thumb says.
    pub excess: f32,
}

pub(crate) struct Rehearsal {
    estimator: Estimator,
    table: Table,
    never: Interrupt,
}

impl Rehearsal {
    pub fn new(guide: &Guide) -> std::io::Result<Self> {
        let mut estimator = Estimator::new(guide);
        // A guide learns true costs, whatever a search then makes of them.
        estimator.weights = (1.0, 1.0);
        Ok(Self { estimator, table: Table::new(0)?, never: Interrupt::default() })
    }

    /// The quiet boards of a line that a proof of `goal` might take from `start`, and of a move beside each,
    /// since the guide has to know the moves that it passes over too.
    pub fn line(&mut self, start: Board, goal: Goal, tables: &Tablebase, random: &mut impl Rng) -> Vec<Board> {
        let (mut board, mut boards, mut hopeless) = (start, Vec::new(), 0);
        self.table.clear();
        for _ in 0..LONGEST_LINE {
            let branches = self.prover(goal, tables).branches_of(&State::fresh(board));
            let Some(next) = follow(&branches, goal.is_provers_turn(&board), random) else { break };
            boards.push(next.state.board);
            if goal.is_provers_turn(&board) {
                boards.extend(
                    branches.choose(random).map(|other| other.state.board).filter(|it| *it != next.state.board),
                );
            }
            board = next.state.board;
            let is_quiet = !board.must_capture();
            hopeless += usize::from(is_quiet && self.estimator.rule_of_thumb(&board, goal, 0).is_hopeless());
            if hopeless == 2 {
                break;
            }
        }
        boards.retain(|board| !board.must_capture());
        boards
    }

    /// The work of a short search and the cost of what it leaves, unless the goal looks hopeless.
    pub fn cost(&mut self, board: Board, goal: Goal, tables: &Tablebase) -> Option<Costing> {
        let thumb = Some(self.estimator.rule_of_thumb(&board, goal, tables.pieces())).filter(|it| !it.is_hopeless())?;
        self.table.clear();
        let mut prover = self.prover(goal, tables);
        let cost = prover.prove(&State::fresh(board), f32::INFINITY) + prover.expansions as f32;
        Some(Costing { board, goal, excess: (bits_of(cost) - thumb.bits()).min(MOST_EXCESS) })
    }

    fn prover<'a>(&'a mut self, goal: Goal, tablebase: &'a Tablebase) -> Prover<'a> {
        let referee = Referee { rules: DrawRules::Official, tablebase, repeated: &[] };
        let task = Task { goal, referee, table: &self.table, interrupt: &self.never, crowd: None };
        Prover::new(task, &mut self.estimator, SEARCH_NODES)
    }
}

/// The prover leans to cheap moves. Most of a proof lies behind the dear replies.
fn follow(branches: &[Branch], is_provers_turn: bool, random: &mut impl Rng) -> Option<Branch> {
    if is_provers_turn && random.random_bool(GREED) {
        return branches.iter().copied().min_by(|left, right| left.cost.total_cmp(&right.cost));
    }
    let power = if is_provers_turn { -0.25 } else { 0.4 };
    branches.choose_weighted(random, |branch| branch.cost.min(1e20).powf(power)).ok().copied()
}
