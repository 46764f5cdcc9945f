//! `shashki solve`.

mod check;
mod describe;
mod session;
mod work_file;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use shashki::contest::Shard;
use shashki::rules::DrawRules;

use super::position::PositionArgs;
use super::values::positive_seconds;

/// Prove that a position is won, drawn or lost, or check a stored proof
///
/// The result is for the side to move. Without a limit it goes on until it has one; Ctrl-C prints what is
/// proved so far. With the tables of `shashki tablebase generate --pieces 6`, most positions of up to
/// 14 pieces take seconds.
#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Give up after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = positive_seconds)]
    time: Option<Duration>,
    /// Give up after about this many nodes
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Prove each move's result too; for a win, print its solution as PDN and name its duals
    #[arg(long)]
    all_moves: bool,
    /// Check the proof and store it. The work is kept in OUT.work meanwhile, so the same command resumes
    #[arg(long, value_name = "OUT")]
    proof: Option<PathBuf>,
    /// Also write the solution to this file
    #[arg(long, value_name = "OUT", requires = "all_moves")]
    pdn: Option<PathBuf>,
    /// Replace an OUT that exists
    #[arg(long)]
    overwrite: bool,
    /// Check a stored proof by the rules and the tables alone; the exit status is 0 only if it holds
    #[arg(long, value_name = "PROOF", conflicts_with_all = [
        "fen", "moves", "time", "nodes", "all_moves", "proof", "work", "shard", "merge", "hash", "draw_rules", "guide_file",
    ])]
    check: Option<PathBuf>,
    /// Keep the work in this file, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    work: Option<PathBuf>,
    /// Do only share I of N of the proof, to spread it over machines
    #[arg(long, value_name = "I/N", requires = "work", conflicts_with_all = ["proof", "all_moves"])]
    shard: Option<Shard>,
    /// Start from the work in these files, such as those of the shares, and finish what they have left
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// The threads [default: all cores]
    #[arg(long)]
    threads: Option<usize>,
    /// The most that the solver's table may grow to, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 1024)]
    hash: usize,
    /// The draw rules: "official", or "repetition" alone for studies
    #[arg(long, default_value = "official")]
    draw_rules: DrawRules,
    /// The folder of generated endgame tables [default: the user's data folder]
    #[arg(long, value_name = "DIR")]
    tablebase_path: Option<PathBuf>,
    /// A guide from `shashki train guide` to use in place of the built-in one
    #[arg(long, value_name = "FILE")]
    guide_file: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    args.check.as_deref().map_or_else(|| session::run(args), |path| check::run(args, path))
}
