//! From a game to its review.

use std::borrow::BorrowMut;

use super::effort::Effort;
use super::judgement::MoveReview;
use super::praise::Praise;
use super::study::{Searches, Study, Turn};
use super::{Interrupt, Language, annotate, annotate_set_up, is_bare_set_up};
use crate::pdn::GameRecord;
use crate::rules::Game;
use crate::search::{Limits, Searcher};

/// The first search of each position, unless the user chooses another.
pub const DEFAULT_NODES: u64 = 40_000;

/// Reviews games one after another, on the calling thread. It owns its searcher, or borrows it, and
/// follows its network, tables and draw rules.
pub struct Reviewer<S = Searcher> {
    searcher: S,
    limits: Limits,
}

impl<S: BorrowMut<Searcher>> Reviewer<S> {
    /// A reviewer that first searches each position within `limits`, and the doubtful ones for longer.
    /// A time is what a position gets on average, of which its first search has a quarter.
    pub fn new(searcher: S, limits: Limits) -> Self {
        Self { searcher, limits }
    }

    /// Reviews `record` and writes the review into it, unless it is interrupted. A position that is set
    /// up without moves gets its score and best line, and counts as one move for `on_move`.
    /// Returns the reviews of the moves.
    pub fn annotate(
        &mut self,
        record: &mut GameRecord,
        language: Language,
        interrupt: &Interrupt,
        mut on_move: impl FnMut(),
    ) -> Option<Vec<MoveReview>> {
        if !record.moves.is_empty() {
            return self
                .review(&record.game(), interrupt, on_move)
                .inspect(|reviews| annotate(record, reviews, language));
        }
        if is_bare_set_up(record) {
            let mut searches = Searches::begin(self.searcher.borrow_mut(), self.limits, interrupt);
            annotate_set_up(record, &searches.best_but(&record.game(), &[], Effort::TURN)?, language);
            on_move();
        }
        Some(Vec::new())
    }

    /// A review of each move of `game`, unless it is interrupted. `on_move` counts the progress.
    pub fn review(&mut self, game: &Game, interrupt: &Interrupt, on_move: impl FnMut()) -> Option<Vec<MoveReview>> {
        let searcher = self.searcher.borrow_mut();
        let turns = Study::new(game, Searches::begin(searcher, self.limits, interrupt)).finish(on_move)?;
        let mut praise = Praise::default();
        let review = |Turn { game, choice, .. }: &Turn| {
            let board = game.position();
            let verdict = choice.error().or(praise.next(choice, board));
            choice.review(board, verdict, searcher.tablebase.probe(board).is_some())
        };
        Some(turns.iter().map(review).collect())
    }
}
