//! The running score, on standard error.

use std::io::Write;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use shashki::arena::{Score, Sprt, Standings};
use shashki::pdn::GameRecord;

/// How often a log gets a line, where a terminal would have the bar.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

pub struct Progress {
    bar: ProgressBar,
    logged: Instant,
}

impl Progress {
    pub fn new(played: usize, total: usize, has_test: bool) -> Self {
        // A test ends when it decides, so its length says little.
        let template = if has_test {
            "{pos} games, {elapsed}  {wide_msg}"
        } else {
            "{bar:20} {pos}/{len}, {eta} left  {wide_msg}"
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::new(total as u64).with_style(style).with_position(played as u64);
        bar.reset_eta();
        bar.tick();
        Self { bar, logged: Instant::now() }
    }

    /// Shows a finished game, and the first engine's `score` with it.
    pub fn game_finished(&mut self, record: &GameRecord, score: Score, sprt: Option<Sprt>) {
        if let Some((engine, reason)) = Standings::forfeit(record) {
            self.note(&format!("Round {}: {engine} loses. {reason}.", record.tag("Round").unwrap_or_default()));
        }
        let elo = score.pairs.elo().map(|elo| format!("  Elo {elo}")).unwrap_or_default();
        let llr = sprt.map(|sprt| format!("  LLR {:.2}", sprt.llr(score.pairs))).unwrap_or_default();
        let message = format!("+{} ={} -{}{llr}{elo}", score.wins, score.draws, score.losses);
        self.bar.inc(1);
        if self.bar.is_hidden() && self.logged.elapsed() >= LOG_INTERVAL {
            self.logged = Instant::now();
            self.note(&format!("{} games: {message}", self.bar.position()));
        }
        self.bar.set_message(message);
    }

    /// A closed terminal is no reason to stop a match, so a failure to write is ignored.
    fn note(&self, line: &str) {
        let _ = self.bar.suspend(|| writeln!(std::io::stderr(), "{line}"));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
