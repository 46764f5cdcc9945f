use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use crate::search::Control;

/// Stops a job that is made of many searches, from any thread.
#[derive(Debug, Default)]
pub struct Interrupt(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    is_stopped: bool,
    searches: Vec<Weak<Control>>,
}

impl Interrupt {
    /// Ends the searches that are running, and refuses new ones.
    pub fn stop(&self) {
        let mut state = self.state();
        state.is_stopped = true;
        state.searches.iter().filter_map(Weak::upgrade).for_each(|control| control.stop());
    }

    /// Whether [`stop`](Self::stop) was called.
    pub fn is_stopped(&self) -> bool {
        self.state().is_stopped
    }

    /// Runs one search. A search that was cut short has no result.
    pub fn guard<T>(&self, search: impl FnOnce(&Control) -> T) -> Option<T> {
        let control = self.admit()?;
        Some(search(&control)).filter(|_| !control.is_stopped())
    }

    fn admit(&self) -> Option<Arc<Control>> {
        let (mut state, control) = (self.state(), Arc::new(Control::running()));
        state.searches.retain(|search| search.strong_count() > 0);
        state.searches.push(Arc::downgrade(&control));
        (!state.is_stopped).then_some(control)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
