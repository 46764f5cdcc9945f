//! All that is asked of one position: its result, and if wanted each move's, the solution and its duals.

use super::certificate::Proof;
use super::inquiry::Inquiry;
use super::referee::Referee;
use super::solution::{Solution, Writer};
use super::solver::Solver;
use crate::notation::move_text;
use crate::pdn::{GameRecord, GameResult};
use crate::rules::{Color, DrawRules, Game, Move};
use crate::search::{Interrupt, Proved};

/// For the shortest win: at first, and once all else is settled.
const MEASURING_NODES: [u64; 2] = [200_000, 4_000_000];

/// The work on a position and its moves.
///
/// ```
/// use shashki::proof::{Case, Solver};
/// use shashki::rules::{DrawRules, Game};
/// use shashki::search::Interrupt;
///
/// let game = Game::new("W:We1,f2:Bb4,b6,d6,f4".parse()?);
/// let mut case = Case::with_all_moves(&game, DrawRules::Official);
/// case.advance(&mut Solver::new(64)?, u64::MAX, &Interrupt::default());
/// assert_eq!(case.shortest_win(), Some(3));
/// assert!(case.solution().unwrap().to_string().contains("1. f2-e3"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Case {
    /// Into the position itself.
    pub inquiry: Inquiry,
    asks_for_all_moves: bool,
    moves: Vec<(Move, Inquiry)>,
    solution: Option<(Proof, Solution)>,
    rivals: Vec<(Rival, Inquiry)>,
    /// The tries for the shortest win so far.
    measurements: usize,
    /// Of the rivals to an earlier solution.
    earlier_nodes: u64,
}

/// Another move of the winner at a place on the main line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rival {
    /// The plies of the solution before that place.
    pub ply: usize,
    /// The move.
    pub mv: Move,
}

impl Case {
    /// Asks for the result alone.
    pub fn new(game: &Game, rules: DrawRules) -> Self {
        let (inquiry, moves, rivals) = (Inquiry::new(game, rules), Vec::new(), Vec::new());
        Self { inquiry, asks_for_all_moves: false, moves, solution: None, rivals, measurements: 0, earlier_nodes: 0 }
    }

    /// Asks for everything.
    pub fn with_all_moves(game: &Game, rules: DrawRules) -> Self {
        let moves = game.position().legal_moves().into_iter().filter(|_| game.outcome_under(rules).is_none());
        let moves = moves.map(|mv| (mv, Inquiry::after(game, mv, rules))).collect();
        Self { asks_for_all_moves: true, moves, ..Self::new(game, rules) }
    }

    /// Whether it was made by [`with_all_moves`](Self::with_all_moves).
    pub fn asks_for_all_moves(&self) -> bool {
        self.asks_for_all_moves
    }

    /// Works until all is settled, it has had about `nodes` more, or `interrupt` stops it.
    pub fn advance(&mut self, solver: &mut Solver, nodes: u64, interrupt: &Interrupt) {
        if self.moves.is_empty() {
            return solver.advance(&mut self.inquiry, nodes, interrupt);
        }
        let last_node = self.nodes().saturating_add(nodes);
        while !self.is_over() && self.nodes() < last_node && !interrupt.is_stopped() {
            if self.wants_solution() {
                self.write_solution(solver, interrupt);
                continue;
            }
            // The position has as much work as all its moves, until it is proved.
            let (left, was_over) = (last_node - self.nodes(), self.inquiry.is_over());
            let is_own_turn = !was_over && 2 * self.inquiry.nodes() <= self.nodes();
            let others = self.moves.iter_mut().map(|it| &mut it.1).chain(self.rivals.iter_mut().map(|it| &mut it.1));
            let other = others.filter(|it| !it.is_over() && !is_own_turn).min_by_key(|it| it.nodes());
            let next = other.unwrap_or(&mut self.inquiry);
            solver.advance(next, (next.nodes() / 2).clamp(1000, 1 << 22).min(left), interrupt);
            if next.is_over() && !was_over {
                let all = self.moves.iter_mut().map(|it| &mut it.1).chain([&mut self.inquiry]);
                all.for_each(|inquiry| solver.catch_up(inquiry, interrupt));
            }
        }
    }

    /// Whether more work would be of no use.
    pub fn is_over(&self) -> bool {
        self.inquiries().all(Inquiry::is_over) && !self.wants_solution()
    }

    /// The positions that the solver has visited.
    pub fn nodes(&self) -> u64 {
        self.earlier_nodes + self.inquiries().map(Inquiry::nodes).sum::<u64>()
    }

    /// As [`Inquiry::best_move`], but the first of the solution if there is one.
    pub fn best_move(&self) -> Option<Move> {
        let first = self.solution.as_ref().and_then(|(_, solution)| solution.moves.first());
        self.inquiry.best_move().map(|proved| first.map_or(proved, |ply| ply.mv))
    }

    /// Each legal move, with its result for the side that plays it if that is proved.
    pub fn moves(&self) -> impl Iterator<Item = (Move, Option<Proved>)> {
        self.moves.iter().map(|(mv, inquiry)| (*mv, inquiry.result().map(|result| -result)))
    }

    /// The plies in which the winner ends the game against the best defence, if it is proved that no win is quicker.
    pub fn shortest_win(&self) -> Option<usize> {
        self.solution.as_ref()?.1.shortest
    }

    /// The moves off the main line that win too, and with `false` those that are not yet shown either to win or to fail.
    pub fn duals(&self) -> impl Iterator<Item = (Rival, bool)> {
        let winner = self.inquiry.winner();
        let open = self.rivals.iter().filter(move |(_, inquiry)| winner.is_some_and(|it| !inquiry.holds(!it)));
        open.map(move |(rival, inquiry)| (*rival, inquiry.winner() == winner))
    }

    /// For a won or lost position, the win with its defences, and its duals in comments.
    pub fn solution(&self) -> Option<GameRecord> {
        let (game, winner, (_, solution)) = (self.inquiry.game(), self.inquiry.winner()?, self.solution.as_ref()?);
        let length = solution.shortest.map(|plies| format!(" The shortest win ends the game on ply {plies}."));
        let mut record = GameRecord {
            first_number: game.move_number() as u32,
            comments: vec![format!("{winner} wins.{}", length.unwrap_or_default())],
            moves: solution.moves.clone(),
            result: Some(GameResult::win(winner)),
            ..GameRecord::new(*game.position())
        };
        let played = record.game();
        for (at, (ply, position)) in record.moves.iter_mut().zip(played.positions()).enumerate() {
            for (wins, label) in [(true, "Also wins"), (false, "Not settled")] {
                let here = self.duals().filter(|&(rival, is_proved)| rival.ply == at && is_proved == wins);
                let names: Vec<String> = here.map(|(rival, _)| move_text(position, rival.mv)).collect();
                ply.comments.extend((!names.is_empty()).then(|| format!("{label}: {}.", names.join(", "))));
            }
        }
        Some(record)
    }

    fn inquiries(&self) -> impl Iterator<Item = &Inquiry> {
        [&self.inquiry].into_iter().chain(self.moves.iter().map(|it| &it.1)).chain(self.rivals.iter().map(|it| &it.1))
    }

    fn wants_solution(&self) -> bool {
        let may_improve = || self.shortest_win().is_none() && self.inquiries().all(Inquiry::is_over);
        let is_due = self.measurements == 0 || self.measurements < MEASURING_NODES.len() && may_improve();
        !self.moves.is_empty() && self.inquiry.winner().is_some() && is_due
    }

    fn write_solution(&mut self, solver: &mut Solver, interrupt: &Interrupt) {
        let (nodes, game) = (MEASURING_NODES[self.measurements], self.inquiry.game());
        self.measurements += 1;
        let Some(winner) = self.inquiry.winner() else { return };
        let (proof, mut solution) = self.solution.take().unzip();
        let Some(proof) = proof.or_else(|| solver.proof(&self.inquiry, interrupt, |_| {})) else { return };
        let referee =
            Referee { rules: self.inquiry.rules, tablebase: &solver.tablebase, repeated: &self.inquiry.repeated };
        let mut writer = Writer::new(&proof, winner, &solver.table, referee, interrupt);
        let shortest = writer.measure(game, nodes);
        if shortest.is_some() || solution.is_none() {
            let written = solution.insert(Solution { moves: writer.write(game), shortest });
            self.earlier_nodes += self.rivals.iter().map(|it| it.1.nodes()).sum::<u64>();
            self.rivals = rivals_to(written, game, winner, self.inquiry.rules);
        }
        self.solution = Some(proof).zip(solution);
    }
}

fn rivals_to(solution: &Solution, game: &Game, winner: Color, rules: DrawRules) -> Vec<(Rival, Inquiry)> {
    let (mut game, mut rivals) = (game.clone(), Vec::new());
    for (ply, played) in solution.moves.iter().enumerate() {
        let others = game.position().legal_moves().into_iter().filter(|&mv| mv != played.mv);
        for mv in others.filter(|_| game.position().side() == winner) {
            rivals.push((Rival { ply, mv }, Inquiry::after(&game, mv, rules).only_whether_wins(winner)));
        }
        game.play(played.mv);
    }
    rivals
}
