//! Progress of long jobs, on standard error.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

/// A bar on a terminal, and a line every five per cent in a log.
pub struct Progress {
    bar: ProgressBar,
    steps_logged: Option<AtomicU64>,
}

impl Progress {
    pub fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed} (about {eta} left) {msg}");
        let bar = ProgressBar::new(total).with_style(style.expect("the template is well formed"));
        Self { bar, steps_logged: (!std::io::stderr().is_terminal()).then(|| AtomicU64::new(0)) }
    }

    pub fn advance(&self, work: u64, message: impl std::fmt::Display) {
        self.bar.set_message(message.to_string());
        self.bar.inc(work);
        let steps = 20 * self.bar.position() / self.bar.length().unwrap_or(0).max(1);
        if self.steps_logged.as_ref().is_some_and(|logged| logged.fetch_max(steps, Relaxed) < steps) {
            eprintln!("{:>3}% after {}: {message}", 5 * steps, HumanDuration(self.bar.elapsed()));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
