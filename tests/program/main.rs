//! Tests of the `shashki` program, run as a user or a host would run it.

mod analysis;
mod commands;
mod explore;
mod host;
mod hub;
mod outputs;
mod puzzles;
mod released_files;
mod solving;
mod tables;
mod training;

use std::path::{Path, PathBuf};
use std::process::Command;

/// The program, blind to any tables that the user has generated.
fn shashki(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shashki"));
    command.args(arguments).env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR")).env("HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// A file that the first release wrote.
fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/version-1").join(name)
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// The standard output of a run that succeeds.
fn output(arguments: &[&str]) -> String {
    let output = shashki(arguments).output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The standard error of a run that fails without a panic.
fn failure(arguments: &[&str]) -> String {
    let output = shashki(arguments).output().unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{arguments:?}: {output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn last_json(arguments: &[&str]) -> serde_json::Value {
    serde_json::from_str(output(arguments).lines().last().unwrap()).unwrap()
}

/// The engine's answers to piped input.
fn answers(input: impl Into<Vec<u8>>) -> Vec<String> {
    let mut command = assert_cmd::Command::from(shashki(&[]));
    let output = command.write_stdin(input).timeout(host::PATIENCE).assert().success().get_output().stdout.clone();
    String::from_utf8(output).unwrap().lines().map(String::from).collect()
}

fn files(folder: &Path) -> std::collections::BTreeMap<std::ffi::OsString, Vec<u8>> {
    folder
        .read_dir()
        .unwrap()
        .map(Result::unwrap)
        .map(|file| (file.file_name(), std::fs::read(file.path()).unwrap()))
        .collect()
}
