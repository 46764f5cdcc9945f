//! The command line: the only code that prints or exits.

#[macro_use]
mod process;

mod analyse;
mod annotate;
mod bench;
mod book;
mod diagram;
mod explore;
mod files;
mod filter;
mod game_files;
mod games;
#[cfg(feature = "gui")]
mod gui;
mod hub;
mod matches;
mod merge;
mod pdn;
mod perft;
mod position;
mod progress;
mod puzzles;
mod solve;
mod tablebase;
mod train;
mod values;

use std::ffi::OsString;
use std::io::ErrorKind;

use clap::{Parser, Subcommand};

/// An engine for Russian draughts. With no command it speaks the Hub protocol, for GUIs and bots.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

const EXAMPLES: &str = "Examples:
  shashki gui
  shashki analyse --moves \"c3-d4 b6-a5\" --time 5
  shashki annotate games.pdn --output review.html";

#[derive(Subcommand)]
enum Command {
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    #[cfg(feature = "gui")]
    Gui(gui::Args),
    Annotate(annotate::Args),
    Solve(solve::Args),
    Hub(hub::Args),
    Pdn(pdn::Args),
    Explore(explore::Args),
    Puzzles(puzzles::Args),
    Diagram(diagram::Args),
    Match(matches::Args),
    Merge(merge::Args),
    Tablebase(tablebase::Args),
    Book(book::Args),
    Train(train::Args),
    Perft(perft::Args),
    Bench(bench::Args),
}

/// Runs the program with `arguments`, the first of which is its name, and returns its exit status.
///
/// It takes over the process, with its signals and its logger, so call it once and then exit.
pub fn main(arguments: Vec<OsString>) -> u8 {
    env_logger::Builder::from_env(env_logger::Env::new().filter_or("SHASHKI_LOG", "warn")).init();
    let result = match Cli::parse_from(with_hub(arguments)).command.unwrap_or(Command::Hub(hub::Args::default())) {
        Command::Analyse(args) => analyse::run(&args),
        #[cfg(feature = "gui")]
        Command::Gui(args) => gui::run(&args),
        Command::Annotate(args) => annotate::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Hub(args) => hub::run(&args),
        Command::Pdn(args) => pdn::run(&args),
        Command::Explore(args) => explore::run(&args),
        Command::Puzzles(args) => puzzles::run(&args),
        Command::Diagram(args) => diagram::run(&args),
        Command::Match(args) => matches::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Tablebase(args) => tablebase::run(&args),
        Command::Book(args) => book::run(&args),
        Command::Train(args) => train::run(&args),
        Command::Perft(args) => perft::run(&args),
        Command::Bench(args) => bench::run(&args),
    };
    match result {
        Ok(()) => 0,
        Err(error) if reader_left(&error) => 0,
        Err(error) => {
            note!("shashki: {error:#}");
            1
        }
    }
}

/// The arguments, with `hub` put in where a host passes parameters without it.
fn with_hub(mut arguments: Vec<OsString>) -> Vec<OsString> {
    if arguments.get(1).and_then(|first| first.to_str()).is_some_and(|first| hub::parse_param(first).is_ok()) {
        arguments.insert(1, "hub".into());
    }
    arguments
}

/// Output piped into a program such as `head` may be cut short, which is no failure.
fn reader_left(error: &anyhow::Error) -> bool {
    error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
