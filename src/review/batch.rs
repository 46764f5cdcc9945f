//! Many games at once, each on a thread of its own.

use std::sync::Arc;

use super::{Language, Reviewer};
use crate::engine::{Survey, in_order};
use crate::pdn::GameRecord;
use crate::search::{Interrupt, Limits, ResourceError};
use crate::tablebase::Tablebase;

const HASH_MIB: usize = 32;

/// How the games of a file are reviewed.
pub struct Batch {
    /// The limits for each position, as for a [`Reviewer`].
    pub limits: Limits,
    /// The language of the comments.
    pub language: Language,
    /// The endgame tables.
    pub tablebase: Arc<Tablebase>,
    /// The threads to use in all.
    pub threads: usize,
}

impl Batch {
    /// Reviewers that keep the threads busy with `games` games.
    pub fn reviewers(&self, games: usize) -> Result<Vec<Reviewer>, ResourceError> {
        let (tablebase, threads) = (self.tablebase.clone(), self.threads);
        let survey = Survey { tablebase, threads, hash_mib: Some(HASH_MIB), ..Survey::new(self.limits) };
        Ok(survey.searchers(games)?.into_iter().map(|searcher| Reviewer::new(searcher, self.limits)).collect())
    }

    /// Annotates `games`, of which there are `count`, and hands them to `write` in their order.
    /// After an interruption, `write` still gets every game that was finished.
    pub fn run<E: From<ResourceError>>(
        &self,
        games: impl Iterator<Item = GameRecord> + Send,
        count: usize,
        interrupt: &Interrupt,
        on_move: impl Fn() + Sync,
        write: impl FnMut(GameRecord) -> Result<(), E>,
    ) -> Result<(), E> {
        let work = |reviewer: &mut Reviewer, mut record| {
            reviewer.annotate(&mut record, self.language, interrupt, &on_move).map(|_| record)
        };
        in_order(self.reviewers(count)?, games, interrupt, work, write)
    }
}
