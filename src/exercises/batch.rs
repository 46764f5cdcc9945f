//! Many games at once, each on a thread.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Exercise, Finder, Flaw, Selection, Source, Wish};
use crate::engine::in_order;
use crate::search::{Interrupt, ResourceError};
use crate::tablebase::Tablebase;

/// How the games of a file are searched for exercises. The result does not depend on the threads.
pub struct Batch {
    /// As for [`Finder::new`].
    pub nodes: u64,
    /// The endgame tables.
    pub tablebase: Arc<Tablebase>,
    /// The threads to use.
    pub threads: usize,
    /// What to keep.
    pub wish: Wish,
    /// Whether exercises that are ready have to pass the check too.
    pub rechecks: bool,
}

impl Batch {
    /// Searches `sources` until the wish is met, or an interruption. `report` is told of each that is done,
    /// with the number of exercises so far, and with the source's own exercise if the check found a flaw in it.
    pub fn run(
        &self,
        sources: &[Source],
        interrupt: &Interrupt,
        mut report: impl FnMut(usize, Option<(&Exercise, Flaw)>),
    ) -> Result<Vec<Exercise>, ResourceError> {
        let finder = |_| Ok(Finder::new(self.nodes)?.with_tablebase(self.tablebase.clone()));
        let finders = (0..self.threads.min(sources.len()).max(1)).map(finder).collect::<Result<_, ResourceError>>()?;
        let shared = Mutex::new(Selection::new(self.wish.clone()));
        let selection = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let work = |finder: &mut Finder, source: &Source| {
            let found = finder.find(source, |exercise| selection().wants(exercise), interrupt)?;
            let is_doubted = self.rechecks && matches!(source, Source::Exercise(_));
            let flaw = found.first().filter(|_| is_doubted).and_then(|ready| finder.check(ready, interrupt).err());
            (!interrupt.is_stopped()).then_some((found, flaw))
        };
        in_order(finders, sources.iter().take_while(|_| !selection().is_full()), interrupt, work, |(found, flaw)| {
            let mut selection = selection();
            let (kept, failed) = if flaw.is_none() { (found, Vec::new()) } else { (Vec::new(), found) };
            kept.into_iter().for_each(|exercise| selection.offer(exercise));
            report(selection.count(), failed.first().filter(|exercise| selection.wants(exercise)).zip(flaw));
            Ok::<_, ResourceError>(())
        })?;
        Ok(std::mem::take(&mut *selection()).into_exercises())
    }
}
