//! The command line: the only code that prints or exits.

mod bench;
mod matches;
mod merge;
mod pdn;
mod perft;
mod position;
mod progress;
mod tablebase;
mod train;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// An engine for Russian draughts.
#[derive(Parser)]
#[command(version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Perft(perft::Args),
    Pdn(pdn::Args),
    Match(matches::Args),
    Merge(merge::Args),
    Tablebase(tablebase::Args),
    Bench(bench::Args),
    Train(train::Args),
}

pub fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().filter_or("SHASHKI_LOG", "warn")).init();
    let result = match Cli::parse().command {
        Command::Perft(args) => perft::run(&args),
        Command::Pdn(args) => pdn::run(&args),
        Command::Match(args) => matches::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Tablebase(args) => tablebase::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Train(args) => train::run(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("shashki: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Output piped into a program such as `head` may be cut short, which is no failure.
fn reader_left(error: &anyhow::Error) -> bool {
    error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
