//! Runs matches in a folder of their own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use serde_json::Value;
use shashki::pdn::{GameRecord, Reader};
use tempfile::TempDir;

use crate::fake_engine;

/// The command of a fake engine with this script.
pub fn engine(script: &str) -> String {
    let program = std::env::current_exe().unwrap();
    format!("\"{}\" fake_engine::run --exact --ignored --nocapture {script}", program.display())
}

pub struct Arena(TempDir);

impl Arena {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn shashki(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shashki"));
        command.current_dir(self.0.path()).env(fake_engine::ROLE, "1").args(arguments.split_whitespace());
        command
    }

    /// A match between fake engines, which writes `games.pdn`. Unless the options set a time, it
    /// has no time limit, so that a busy machine cannot change its games.
    pub fn command(&self, scripts: &[&str], options: &str) -> Command {
        let has = |option| options.contains(option);
        let limit = if has("--move-time") || has("--clock") { "" } else { "--depth 1" };
        let file = if has("--pdn") { "" } else { "--pdn games.pdn" };
        let mut command = self.shashki(&format!("match {limit} {file} {options}"));
        command.args(scripts.iter().map(|script| engine(script)));
        command
    }

    pub fn run(&self, scripts: &[&str], options: &str) -> Assert {
        self.command(scripts, options).assert()
    }

    /// Plays a match that must succeed, and returns its report.
    pub fn report(&self, scripts: &[&str], options: &str) -> Value {
        json(self.run(scripts, &format!("--json {options}")))
    }

    /// The games of `games.pdn`, in the order of their rounds.
    pub fn games(&self) -> Vec<GameRecord> {
        let mut games: Vec<_> = Reader::new(self.read("games.pdn").as_bytes()).map(Result::unwrap).collect();
        games.sort_by(|a, b| round(a).total_cmp(&round(b)));
        games
    }

    pub fn rounds(&self) -> Vec<f64> {
        self.games().iter().map(round).collect()
    }
}

fn round(game: &GameRecord) -> f64 {
    game.tag("Round").unwrap().parse().unwrap()
}

pub fn json(run: Assert) -> Value {
    serde_json::from_slice(&run.success().get_output().stdout).unwrap()
}
