//! Steering a search or a job while it runs.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

/// Stops a search, or a job that is made of many. Its clones stop the same one.
///
/// Another thread can call [`stop`](Self::stop). Where there is no other thread, the search asks:
///
/// ```
/// use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
/// use shashki::rules::Game;
/// use shashki::search::{Control, Interrupt, Limits, Searcher};
///
/// let questions = AtomicU32::new(0);
/// let interrupt = Interrupt::when(move || questions.fetch_add(1, Relaxed) > 100);
/// let control = Control::running().under(interrupt);
/// let analysis = Searcher::new(16)?.search_with(&Game::default(), &Limits::default(), &control, |_| {});
/// assert!(analysis.best_move().is_some());
/// # Ok::<(), shashki::search::ResourceError>(())
/// ```
#[derive(Clone, Default)]
pub struct Interrupt {
    flag: Arc<AtomicBool>,
    should_stop: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Interrupt {
    /// Stops for good once `should_stop` says so. A search asks every few hundred nodes.
    pub fn when(should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { flag: Arc::default(), should_stop: Some(Arc::new(should_stop)) }
    }

    /// Stops when this one does, or once `time` has passed since `started`. It does not stop this one.
    #[must_use]
    pub fn or_after(&self, time: Option<Duration>, started: Instant) -> Self {
        let outer = self.clone();
        Self::when(move || outer.is_stopped() || time.is_some_and(|time| started.elapsed() >= time))
    }

    /// Ends the searches that are running, and refuses new ones.
    pub fn stop(&self) {
        self.flag.store(true, Relaxed);
    }

    /// Whether the work is to end.
    pub fn is_stopped(&self) -> bool {
        if !self.flag.load(Relaxed) && self.should_stop.as_ref().is_some_and(|should_stop| should_stop()) {
            self.stop();
        }
        self.flag.load(Relaxed)
    }

    /// The flag that [`stop`](Self::stop) raises.
    pub fn flag(&self) -> &AtomicBool {
        &self.flag
    }

    /// Runs one search. A search that was cut short has no result.
    pub fn guard<T>(&self, search: impl FnOnce(&Control) -> T) -> Option<T> {
        let result = (!self.is_stopped()).then(|| search(&Control::running().under(self.clone())));
        result.filter(|_| !self.flag.load(Relaxed))
    }
}

impl fmt::Debug for Interrupt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Interrupt").field("flag", &self.flag).finish_non_exhaustive()
    }
}

/// The clock of one search, and the [`Interrupt`] that stops it.
#[derive(Debug, Default)]
pub struct Control {
    interrupt: Interrupt,
    /// Unset while pondering.
    clock_started: OnceLock<Instant>,
}

impl Control {
    /// For a search whose time runs from now.
    pub fn running() -> Self {
        Self { clock_started: Instant::now().into(), ..Self::default() }
    }

    /// For a search on the opponent's time, until [`ponder_hit`](Self::ponder_hit).
    pub fn pondering() -> Self {
        Self::default()
    }

    /// The same clock, stopped by `interrupt`.
    #[must_use]
    pub fn under(self, interrupt: Interrupt) -> Self {
        Self { interrupt, ..self }
    }

    /// Ends the search as soon as it has a move.
    pub fn stop(&self) {
        self.interrupt.stop();
    }

    /// Starts the clock of a pondering search.
    pub fn ponder_hit(&self) {
        self.clock_started.get_or_init(Instant::now);
    }

    /// Whether the search is to end.
    pub fn is_stopped(&self) -> bool {
        self.interrupt.is_stopped()
    }

    /// The time that has run on the mover's own clock, or `None` while pondering.
    pub fn clock_time(&self) -> Option<Duration> {
        self.clock_started.get().map(Instant::elapsed)
    }
}
