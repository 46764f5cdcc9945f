//! Proofs beside an analysis. The solver works between the search's iterations, and gets a real share of the
//! time only while a proof looks within reach.

use std::sync::Arc;
use std::time::Duration;

use crate::proof::{Inquiry, Solver};
use crate::rules::{DrawRules, Game, Move};
use crate::search::{Analysis, Control, Interrupt, Limits, Line, Proved, Purpose, Score, Searcher};
use crate::tablebase::Tablebase;

/// A shorter search is left alone.
const LEAST_SEARCH_NODES: u64 = 20_000;
/// The search's nodes for each of the solver's, while a proof looks within reach and while it does not.
const SEARCH_NODES_A_NODE: (u64, u64) = (3, 100);
/// A proof looks within reach if it would take at most this many times the search's nodes so far.
const REACH: f64 = 4.0;
/// Between two looks at the clock: about a millisecond.
const STEP_NODES: u64 = 4000;
/// For a win whose length is not known.
const PROVED_WIN: Score = Score::table_win_in(500);

/// A solver for the analyses of one searcher. It is made when it is first needed.
pub(super) struct Proving {
    hash_mib: usize,
    solver: Option<Solver>,
}

/// What one search is asked.
pub(super) struct Question<'a> {
    pub game: &'a Game,
    pub first_moves: &'a [Move],
    pub limits: &'a Limits,
    pub control: &'a Control,
}

impl Proving {
    /// For a searcher whose table has `hash_mib`.
    pub fn new(hash_mib: usize) -> Self {
        Self { hash_mib: hash_mib.div_ceil(2), solver: None }
    }

    pub fn clear(&mut self) {
        self.solver.iter_mut().for_each(Solver::clear);
    }

    /// As [`Searcher::search_among`], with the results that can be proved meanwhile. A search that plays is left alone.
    pub fn search(
        &mut self,
        searcher: &mut Searcher,
        question: &Question<'_>,
        mut report: impl FnMut(&Analysis),
    ) -> Analysis {
        let &Question { game, first_moves, limits, control } = question;
        let (rules, tablebase) = (searcher.settings.draw_rules, searcher.tablebase.clone());
        let is_known = || game.outcome_under(rules).is_some() || tablebase.probe(game.position()).is_some();
        if limits.purpose != Purpose::Analyse || limits.clock.is_some() || is_known() {
            return searcher.search_among(game, first_moves, limits, control, report);
        }
        let (mut proofs, threads) = (Proofs::new(game, rules), searcher.threads() as u64);
        let last = searcher.search_among(game, first_moves, limits, control, |analysis| {
            if analysis.nodes >= LEAST_SEARCH_NODES
                && let Some(solver) = self.solver(&tablebase)
            {
                proofs.advance(solver, question, analysis, analysis.nodes / threads);
            }
            report(&proofs.applied_to(analysis.clone()));
        });
        proofs.applied_to(last)
    }

    /// Without the memory for one, the analysis goes without proofs.
    fn solver(&mut self, tablebase: &Arc<Tablebase>) -> Option<&mut Solver> {
        self.solver = self.solver.take().or_else(|| Solver::new(self.hash_mib).ok());
        let solver = self.solver.as_mut()?;
        solver.tablebase = tablebase.clone();
        Some(solver)
    }
}

/// The inquiries into a position, and into the moves that its analysis has shown.
struct Proofs {
    rules: DrawRules,
    position: Inquiry,
    moves: Vec<(Move, Inquiry)>,
    nodes: u64,
}

impl Proofs {
    fn new(game: &Game, rules: DrawRules) -> Self {
        Self { rules, position: Inquiry::new(game, rules), moves: Vec::new(), nodes: 0 }
    }

    /// Works on the position, and then on the first move of each line.
    fn advance(&mut self, solver: &mut Solver, question: &Question<'_>, analysis: &Analysis, search_nodes: u64) {
        let unproved: Vec<Move> = analysis.lines.iter().filter(|it| it.proved().is_none()).map(|it| it.pv[0]).collect();
        for &mv in &unproved {
            if !self.moves.iter().any(|(known, _)| *known == mv) {
                self.moves.push((mv, Inquiry::after(question.game, mv, self.rules)));
            }
        }
        let position = Some(&mut self.position).filter(|_| !analysis.is_partial && analysis.proved().is_none());
        let moves = self.moves.iter_mut().filter(|(mv, _)| unproved.contains(mv)).map(|(_, inquiry)| inquiry);
        let never = Interrupt::default();
        for inquiry in position.into_iter().chain(moves) {
            while let Some((_, to_go)) = inquiry.outlook() {
                let (eager, idle) = SEARCH_NODES_A_NODE;
                let allowed = search_nodes / if to_go <= REACH * search_nodes as f64 { eager } else { idle };
                if self.nodes >= allowed || question.is_out_of_time() {
                    return;
                }
                let nodes_before = inquiry.nodes();
                solver.advance(inquiry, STEP_NODES.min(inquiry.nodes() + 1), &never);
                self.nodes += inquiry.nodes() - nodes_before;
            }
        }
    }

    /// The result of `mv` for the side that plays it.
    fn result_of(&self, mv: Move) -> Option<Proved> {
        let own = self.moves.iter().find(|(known, _)| *known == mv).and_then(|(_, inquiry)| inquiry.result());
        let follows = |result: &Proved| *result == Proved::Loss || self.position.best_move() == Some(mv);
        own.map(|result| -result).or(self.position.result().filter(follows))
    }

    fn applied_to(&self, mut analysis: Analysis) -> Analysis {
        let (result, wanted) = (self.position.result(), analysis.lines.len());
        let falls_short = |line: &Line| match line.proved().or(self.result_of(line.pv[0])) {
            Some(own) => Some(own) != result,
            None => result == Some(Proved::Win),
        };
        if let Some(best) = self.position.best_move()
            && analysis.lines.iter().all(falls_short)
        {
            analysis.lines.insert(0, Line::new(Score::DRAW, vec![best]));
        }
        for line in analysis.lines.iter_mut().filter(|line| line.proved().is_none()) {
            match self.result_of(line.pv[0]) {
                Some(Proved::Win) => line.score = PROVED_WIN,
                Some(Proved::Draw) => (line.score, line.is_known_draw) = (Score::DRAW, true),
                Some(Proved::Loss) => line.score = -PROVED_WIN,
                None if result == Some(Proved::Draw) => line.score = line.score.min(Score::DRAW),
                None => {}
            }
        }
        analysis.lines.sort_by_key(|line| std::cmp::Reverse(line.score));
        analysis.lines.truncate(wanted);
        analysis.is_known_draw |= result == Some(Proved::Draw);
        analysis
    }
}

impl Question<'_> {
    fn is_out_of_time(&self) -> bool {
        let is_late = |limit: Duration| self.control.clock_time().is_some_and(|time| time >= limit);
        self.control.is_stopped() || self.limits.move_time.is_some_and(is_late)
    }
}
