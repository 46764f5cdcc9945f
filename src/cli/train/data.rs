use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use shashki::contest::Shard;
use shashki::eval::Network;
use shashki::notation::move_text;
use shashki::train::{
    Combination, Harvest, SelfPlay, compose_problems, find_combinations, load_samples, unbalanced_openings,
};

use crate::cli::progress::Progress;

/// Play games on all cores and store their labelled positions; an interrupted run resumes
#[derive(clap::Args)]
pub struct PlayArgs {
    /// The folder for the positions
    #[arg(long)]
    output: PathBuf,
    /// The number of games in all shards together; each gives about 15 positions
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// The nodes after which a search starts no further iteration
    #[arg(long, default_value_t = 1500)]
    nodes: u64,
    /// The network that plays [default: the built-in one]
    #[arg(long)]
    eval_file: Option<PathBuf>,
    /// Evaluate by material alone, to start from nothing
    #[arg(long, conflicts_with = "eval_file")]
    blank: bool,
    /// Play every game from an opening straight to its end, for `train chances`
    #[arg(long)]
    ordinary: bool,
    /// The folder of the tables that label endings [default: the user's data folder]
    #[arg(long)]
    tablebase_path: Option<PathBuf>,
    /// Chooses the games; give each generation its own
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Play only share I of N, to spread the work over machines
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
}

pub fn play(args: &PlayArgs) -> Result<()> {
    let network =
        if args.blank { Network::blank().into() } else { super::network_or_built_in(args.eval_file.as_deref())? };
    let tablebase = crate::cli::tablebase::open(args.tablebase_path.as_deref())?.into();
    let &PlayArgs { games, nodes, seed, shard, .. } = args;
    let job = SelfPlay { network, tablebase, games, nodes, is_ordinary: args.ordinary, seed, shard };
    let progress = Progress::new(job.own_games());
    let Harvest { games, positions } = job.run(&args.output, |games| progress.advance(games, "self-play"))?;
    drop(progress);
    Ok(writeln!(std::io::stdout(), "{positions} positions from {games} games are in {}", args.output.display())?)
}

/// Print distinct openings in which one side has an edge, as a FEN list for matches
#[derive(clap::Args)]
pub struct OpeningsArgs {
    /// The number of openings
    #[arg(long, default_value_t = 4000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// The least edge, in hundredths of a man
    #[arg(long, default_value_t = 16)]
    least: i32,
    /// The greatest edge
    #[arg(long, default_value_t = 36)]
    most: i32,
    /// The nodes of the search that measures it
    #[arg(long, default_value_t = 30_000)]
    nodes: u64,
    /// Chooses the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn openings(args: &OpeningsArgs) -> Result<()> {
    anyhow::ensure!(args.least <= args.most, "--least is above --most");
    let progress = Progress::new(args.count.into());
    let openings = unbalanced_openings(args.count as usize, args.least..=args.most, args.nodes, args.seed, || {
        progress.advance(1, "openings")
    })?;
    drop(progress);
    let mut out = std::io::stdout().lock();
    Ok(openings.iter().try_for_each(|position| writeln!(out, "{position}"))?)
}

/// Print the deep combinations in stored games that the endgame tables prove, with their first moves
#[derive(clap::Args)]
pub struct CombinationsArgs {
    /// Folders or files of positions
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The folder of the tables; larger ones prove more [default: the user's data folder]
    #[arg(long)]
    tablebase_path: Option<PathBuf>,
}

pub fn combinations(args: &CombinationsArgs) -> Result<()> {
    let tablebase = crate::cli::tablebase::open(args.tablebase_path.as_deref())?.into();
    find_combinations(&load_samples(&args.data)?.concat(), &tablebase)?.into_iter().try_for_each(print_combination)
}

/// Compose problems that take five offers or more and that the endgame tables prove, and print them with their
/// first moves
#[derive(clap::Args)]
pub struct ProblemsArgs {
    /// The number of problems; each takes about a second
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// Chooses the problems
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The folder of the tables; larger ones prove more [default: the user's data folder]
    #[arg(long)]
    tablebase_path: Option<PathBuf>,
}

pub fn problems(args: &ProblemsArgs) -> Result<()> {
    let tablebase = crate::cli::tablebase::open(args.tablebase_path.as_deref())?.into();
    compose_problems(args.count as usize, args.seed, &tablebase, print_combination)
}

fn print_combination(Combination { position, moves }: Combination) -> Result<()> {
    let moves: Vec<String> = moves.iter().map(|&mv| move_text(&position, mv)).collect();
    Ok(writeln!(std::io::stdout(), "{position} ; {}", moves.join(" or "))?)
}
