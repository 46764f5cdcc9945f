//! The searches behind the review of one game.
//!
//! The game is searched from its end. A move that was played is worth what the position after it
//! is, so only the other moves are searched, and the scores of a game cannot contradict each other:
//! each change of the result is the doing of one move.

use super::Interrupt;
use super::effort::Effort;
use super::judgement::Choice;
use crate::rules::{DrawRules, Game, Move};
use crate::search::{Analysis, Limits, Line, Score, Searcher};

/// How far back a repetition is looked for. Only a game that ignores the move limits can reach so far.
const REMEMBERED_PLIES: usize = 200;
/// A line follows the game for as long as that was played well, but no more than this is ever shown.
const LONGEST_LINE: usize = 64;

/// A searcher at work on one game. Each search gives `None` once the review is interrupted.
pub(super) struct Searches<'a> {
    searcher: &'a mut Searcher,
    limits: Limits,
    interrupt: &'a Interrupt,
    /// The searcher's own, which it gets back.
    rules: DrawRules,
}

impl<'a> Searches<'a> {
    pub fn begin(searcher: &'a mut Searcher, limits: Limits, interrupt: &'a Interrupt) -> Self {
        searcher.clear();
        searcher.settings.lines = 1;
        Self { rules: searcher.settings.draw_rules, searcher, limits, interrupt }
    }

    /// The best move of `game` that is not among those `left_out`. There is no line if none is left.
    pub fn best_but(&mut self, game: &Game, left_out: &[Move], effort: Effort) -> Option<Analysis> {
        self.watch(game, left_out, effort, |_| {})
    }

    /// The same, where `report` sees each iteration.
    fn watch(
        &mut self,
        game: &Game,
        left_out: &[Move],
        effort: Effort,
        report: impl FnMut(&Analysis),
    ) -> Option<Analysis> {
        let mut moves = game.position().legal_moves().to_vec();
        moves.retain(|mv| !left_out.contains(mv));
        self.searcher.settings.draw_rules = self.rules_for_next_move(game);
        let limits = effort.lengthen(self.limits);
        let analysis = self.interrupt.guard(|control| match moves[..] {
            [] => Analysis::default(),
            _ => self.searcher.search_among(game, &moves, &limits, control, report),
        });
        self.searcher.settings.draw_rules = self.rules;
        analysis
    }

    /// Players who have gone on past a move limit are no longer bound by it, as in old games and studies.
    fn rules_for_next_move(&self, game: &Game) -> DrawRules {
        match self.rules {
            DrawRules::Official if game.counters().reached_limit(game.position()).is_some() => DrawRules::Repetition,
            rules => rules,
        }
    }
}

/// One move of the game, and what is known of it.
pub(super) struct Turn {
    /// The game up to the move.
    pub game: Game,
    pub choice: Choice,
    /// That of the last search of the other moves.
    effort: Option<Effort>,
    /// The best score that their first search saw on its way.
    hope: Score,
    /// Whether a draw rule ends the game after the move, whatever was played later.
    draws: bool,
}

/// The moves of a game, each beside the best that could have been played instead.
pub(super) struct Study<'a> {
    searches: Searches<'a>,
    turns: Vec<Turn>,
    end: Game,
    /// The best line in the last position, unless the game is over there.
    sequel: Option<Line>,
}

impl<'a> Study<'a> {
    pub fn new(game: &Game, searches: Searches<'a>) -> Self {
        let recent = |game: &Game| {
            let mut game = game.recent(usize::from(game.counters().king_plies).min(REMEMBERED_PLIES));
            // A draw that nobody claimed is one to aim for, but the moves after it still count.
            game.decline_repetition();
            game
        };
        let (mut rest, mut turns) = (game.clone(), Vec::new());
        while let Some(played) = rest.undo() {
            let game = recent(&rest);
            let mut after = game.clone();
            after.play(played);
            let rules = searches.rules_for_next_move(&game);
            let draws = after.position().can_move() && after.outcome_under(rules).is_some();
            let played = Line { score: Score::DRAW, pv: vec![played], is_known_draw: draws };
            turns.push(Turn {
                game,
                choice: Choice { played, rival: None, runner_up: None },
                effort: None,
                hope: Score::DRAW,
                draws,
            });
        }
        turns.reverse();
        Self { searches, turns, end: recent(game), sequel: None }
    }

    /// Searches until every move has the certainty that it needs.
    pub fn finish(mut self, mut on_move: impl FnMut()) -> Option<Vec<Turn>> {
        self.sequel = self.search_end()?;
        for ply in (0..self.turns.len()).rev() {
            self.settle(ply, Effort::FIRST)?;
            if self.turns[ply].choice.wins_with_less_proof() {
                self.keep_up_proof(ply)?;
            }
            on_move();
        }
        for Turn { game, choice, .. } in &mut self.turns {
            if let Some(better) = choice.rival.as_ref().filter(|_| choice.error().is_some()) {
                let known = [choice.played.pv[0], better.pv[0]];
                choice.runner_up = self.searches.best_but(game, &known, Effort::DETAIL)?.lines.pop();
            }
        }
        Some(self.turns)
    }

    fn search_end(&mut self) -> Option<Option<Line>> {
        let (mut spent, mut best) = (None, None);
        if self.turns.last().is_some_and(|last| !last.draws) {
            while let Some(effort) = next_effort(spent, best.as_ref(), Effort::for_the_end) {
                (spent, best) = (Some(effort), self.searches.best_but(&self.end, &[], effort)?.lines.pop());
            }
        }
        Some(best)
    }

    /// Gives a move the worth of the position after it, and searches the others for as long as they
    /// need, and with the effort `least` unless a proof comes sooner.
    fn settle(&mut self, ply: usize, least: Effort) -> Option<()> {
        if !self.turns[ply].draws {
            self.turns[ply].choice.played = self.played_line(ply);
        }
        let Turn { game, choice, effort: spent, hope, .. } = &mut self.turns[ply];
        while let Some(effort) = next_effort(*spent, choice.rival.as_ref(), |rival| {
            Effort::for_rival(rival, *hope, choice, game.position()).max(least)
        }) {
            let note_hope = |found: &Analysis| {
                if spent.is_none() {
                    *hope = found.score().max(*hope);
                }
            };
            choice.rival = self.searches.watch(game, &choice.played.pv[..1], effort, note_hope)?.lines.pop();
            *spent = Some(effort);
        }
        Some(())
    }

    fn played_line(&self, ply: usize) -> Line {
        let next = self.turns.get(ply + 1).map(|next| &next.choice);
        let played = self.turns[ply].choice.played.pv[0];
        let Some(reply) = next.map(Choice::best).or(self.sequel.as_ref()) else {
            return Line { score: Score::win_in(1), pv: vec![played], is_known_draw: false };
        };
        Line {
            score: -reply.score.delayed(1),
            pv: std::iter::once(played).chain(reply.pv.iter().copied()).take(LONGEST_LINE).collect(),
            is_known_draw: reply.is_known_draw && next.is_none_or(Choice::is_proved),
        }
    }

    /// Another move than that of `ply` is proved to win. Tries to prove that the game's moves do too.
    fn keep_up_proof(&mut self, ply: usize) -> Option<()> {
        let is_unproved = |line: &Line| line.proved().is_none() && is_decided(line);
        let unproved = self.turns[ply..].iter().take_while(|turn| is_unproved(&turn.choice.played)).count();
        let mut may_succeed = true;
        for later in (ply..self.turns.len().min(ply + unproved + 1)).rev() {
            self.settle(later, Effort::FIRST)?;
            let played = &self.turns[later].choice.played;
            // Only the defences are in the way, and one that is not refuted is in the way of all before it.
            if may_succeed && played.proved().is_some() && played.score < Score::DRAW {
                self.settle(later, Effort::MARK)?;
                may_succeed = self.turns[later].choice.best().proved().is_some();
            }
        }
        Some(())
    }
}

fn is_decided(line: &Line) -> bool {
    line.chances().is_won() || line.chances().is_lost()
}

/// The effort of the next search, if the one that has `found` a line is not enough.
fn next_effort(spent: Option<Effort>, found: Option<&Line>, needed: impl FnOnce(&Line) -> Effort) -> Option<Effort> {
    let Some(spent) = spent else { return Some(Effort::FIRST) };
    let found = found.filter(|line| line.proved().is_none())?;
    (spent < needed(found)).then(|| spent.next())
}
