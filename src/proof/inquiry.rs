//! The question of one position's result, and how far each answer has come.

use super::goal::{Aim, Goal};
use super::state::State;
use super::walk::Walk;
use crate::rules::{Board, Color, DrawRules, Game, Move, Outcome};
use crate::search::{Interrupt, Proved};
use crate::tablebase::{Judge, Tablebase, Wdl};

/// About what a unit of cost comes to, in proofs of 10 to 12 pieces.
pub(super) const NODES_A_COST: f64 = 100.0;

const RESULTS: [Proved; 3] = [Proved::Draw, Proved::Win, Proved::Loss];

/// The work on one position, which a [`Solver`](super::Solver) advances step by step.
pub struct Inquiry {
    pub(super) game: Game,
    pub(super) repeated: Vec<Board>,
    pub(super) rules: DrawRules,
    /// By the code of the goal.
    pub(super) pursuits: [Pursuit; 4],
    /// By the rules or the tables. Unset until they have been asked.
    pub(super) known: Option<Option<Proved>>,
    /// By aim, a move of the side to move that reaches it.
    pub(super) first_moves: [Option<Move>; 2],
    /// If set, it is enough to know whether this side wins.
    suspect: Option<Color>,
}

/// The work on one goal.
pub(super) struct Pursuit {
    /// One until it is first looked at.
    pub cost: f32,
    pub nodes: u64,
    pub is_reached: bool,
    /// Closes a hold that no move limit ends.
    pub walk: Option<Walk>,
}

impl Inquiry {
    /// Asks for the result of the current position of `game`.
    pub fn new(game: &Game, rules: DrawRules) -> Self {
        let repeated = game.repeated_positions().iter().map(|position| **position).collect();
        let pursuits = [(); 4].map(|()| Pursuit { cost: 1.0, nodes: 0, is_reached: false, walk: None });
        Self { game: game.clone(), repeated, rules, pursuits, known: None, first_moves: [None; 2], suspect: None }
    }

    /// Asks for the result after `mv`. The inquiries into a position and its moves share their proofs.
    ///
    /// # Panics
    /// If the move is illegal.
    pub fn after(game: &Game, mv: Move, rules: DrawRules) -> Self {
        let mut inquiry = Self::new(game, rules);
        // The move adds at most its own position to the repeated ones, and no win has to come back to its start.
        inquiry.game.play(mv);
        inquiry
    }

    /// Asks only whether `side` wins, which spares half the proof of a draw.
    #[must_use]
    pub fn only_whether_wins(self, side: Color) -> Self {
        Self { suspect: Some(side), ..self }
    }

    /// The game whose position it is about.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The result for the side to move, once it is proved.
    pub fn result(&self) -> Option<Proved> {
        let is_proved = |&result: &Proved| self.goals(result).iter().all(|goal| self.pursuits[goal.code()].is_reached);
        self.known.flatten().or_else(|| RESULTS.into_iter().find(is_proved))
    }

    /// A move that wins a won position, or draws a drawn one.
    pub fn best_move(&self) -> Option<Move> {
        match self.result()? {
            Proved::Win => self.first_moves[Aim::Win as usize],
            Proved::Draw => self.first_moves[Aim::Hold as usize],
            Proved::Loss => None,
        }
    }

    /// The side that is proved to win.
    pub fn winner(&self) -> Option<Color> {
        let side = self.game.position().side();
        self.result()
            .filter(|&result| result != Proved::Draw)
            .map(|result| if result == Proved::Win { side } else { !side })
    }

    /// Whether `side` is proved to draw at least.
    pub fn holds(&self, side: Color) -> bool {
        let lost = if side == self.game.position().side() { Proved::Loss } else { Proved::Win };
        self.result().map_or(self.pursuits[Goal::hold(side).code()].is_reached, |result| result != lost)
    }

    /// Whether more work would be of no use.
    pub fn is_over(&self) -> bool {
        self.next_goal().is_none()
    }

    /// The positions visited so far.
    pub fn nodes(&self) -> u64 {
        self.pursuits.iter().map(|pursuit| pursuit.nodes).sum()
    }

    /// The result whose proof looks nearest, and a rough guess at the nodes that it will still take.
    pub fn outlook(&self) -> Option<(Proved, f64)> {
        let nearest = self.plans().min_by(|left, right| left.cost.total_cmp(&right.cost))?;
        Some((nearest.result, NODES_A_COST * f64::from(nearest.cost)))
    }

    pub(super) fn root(&self) -> State {
        State::of(&self.game, self.rules)
    }

    pub(super) fn goals(&self, result: Proved) -> Vec<Goal> {
        Goal::of(result, self.game.position().side())
    }

    /// Every result that is still possible gets a share of the work, and the cheapest gets most.
    pub(super) fn next_goal(&self) -> Option<Goal> {
        let burden = |plan: &Plan| plan.nodes as f32 * plan.cost.sqrt();
        let plan = self.plans().min_by(|left, right| burden(left).total_cmp(&burden(right)))?;
        let urgency = |goal: &Goal| (self.pursuits[goal.code()].nodes == 0, self.pursuits[goal.code()].cost.to_bits());
        plan.open.into_iter().max_by_key(urgency)
    }

    fn plans(&self) -> impl Iterator<Item = Plan> {
        let is_open = self.result().is_none() && self.suspect.is_none_or(|side| !self.holds(!side));
        RESULTS.into_iter().filter(move |_| is_open).filter_map(|result| {
            let pursuit = |goal: &Goal| &self.pursuits[goal.code()];
            let is_asked =
                |goal: &Goal| self.suspect.is_none_or(|side| (goal.prover == side) == (goal.aim == Aim::Win));
            let mut open = self.goals(result);
            open.retain(is_asked);
            let nodes = open.iter().map(|goal| pursuit(goal).nodes).sum();
            open.retain(|goal| !pursuit(goal).is_reached);
            let cost: f32 = open.iter().map(|goal| pursuit(goal).cost).sum();
            let is_possible = !open.is_empty() && !open.iter().any(|goal| pursuit(&goal.contrary()).is_reached);
            (is_possible && cost.is_finite()).then_some(Plan { result, open, cost, nodes })
        })
    }
}

/// What it takes to prove one result.
struct Plan {
    result: Proved,
    open: Vec<Goal>,
    cost: f32,
    nodes: u64,
}

/// The result of a game that is over, or whose position the tables judge, with their best move.
pub(super) fn known_result(
    game: &Game,
    rules: DrawRules,
    tables: &Tablebase,
    interrupt: &Interrupt,
) -> Option<(Proved, Option<Move>)> {
    match game.outcome_under(rules) {
        Some(Outcome::Win(_)) => Some((Proved::Loss, None)),
        Some(Outcome::Draw(_)) => Some((Proved::Draw, None)),
        None => {
            let verdict = Judge::new(tables, rules).until(|| interrupt.is_stopped()).verdict(game)?;
            let result = match verdict.wdl {
                Wdl::Win => Proved::Win,
                Wdl::Loss => Proved::Loss,
                _ => Proved::Draw,
            };
            let best = verdict.moves.iter().find(|it| it.is_proved).map(|it| it.mv);
            verdict.is_proved().then_some((result, best))
        }
    }
}
