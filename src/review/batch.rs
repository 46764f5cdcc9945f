//! Many games at once.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::thread;

use crossbeam_channel::{Receiver, unbounded};

use super::{Interrupt, Language, Reviewer, annotate};
use crate::pdn::GameRecord;
use crate::search::{Limits, ResourceError, STACK_BYTES, Searcher};
use crate::tablebase::Tablebase;

const HASH_MIB: usize = 32;

/// How the games of a file are reviewed.
pub struct Batch {
    /// The limits for each position.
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
        let count = games.min(self.threads).max(1);
        // Threads that share a search would make a review by depth or nodes differ on each run.
        let threads_each = if self.limits.is_timed() { (self.threads / count).max(1) } else { 1 };
        let reviewer = |_| {
            let mut searcher = Searcher::new(HASH_MIB)?;
            searcher.set_threads(threads_each)?;
            searcher.tablebase = self.tablebase.clone();
            Ok(Reviewer::new(searcher, self.limits))
        };
        (0..count).map(reviewer).collect()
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
        let queue = Mutex::new(games.enumerate());
        let next_game = || queue.lock().ok()?.next();
        let (finished, inbox) = unbounded();
        thread::scope(|scope| {
            let start = |mut reviewer: Reviewer| {
                let (finished, next_game, on_move) = (finished.clone(), &next_game, &on_move);
                let work = move || {
                    while let Some((index, mut record)) = next_game() {
                        let reviews = reviewer.review(&record.game(), interrupt, on_move)?;
                        annotate(&mut record, &reviews, self.language);
                        finished.send((index, record)).ok()?;
                    }
                    Some(())
                };
                let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
                thread.map(drop).map_err(|cause| ResourceError::Threads(self.threads, cause.to_string()))
            };
            let started = self.reviewers(count)?.into_iter().try_for_each(start);
            drop(finished);
            started.map_err(E::from).and_then(|()| write_in_order(&inbox, write)).inspect_err(|_| interrupt.stop())
        })
    }
}

fn write_in_order<E>(
    finished: &Receiver<(usize, GameRecord)>,
    mut write: impl FnMut(GameRecord) -> Result<(), E>,
) -> Result<(), E> {
    let (mut waiting, mut next) = (BTreeMap::new(), 0);
    for (index, record) in finished {
        waiting.insert(index, record);
        while let Some(record) = waiting.remove(&next) {
            write(record)?;
            next += 1;
        }
    }
    waiting.into_values().try_for_each(write)
}
