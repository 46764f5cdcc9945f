use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::value_parser;
use shashki::eval::Network;
use shashki::train::{GuideLessons, load_samples};

use crate::cli::progress::Progress;

/// Teach the network that guides `shashki solve` what proofs cost; it is written after each round
#[derive(clap::Args)]
pub struct Args {
    /// Folders or files of positions, from which the lines start
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The network file to write
    #[arg(long)]
    output: PathBuf,
    /// Replace the output if it exists
    #[arg(long)]
    overwrite: bool,
    /// Go on from this guide, and not from random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The folder of the six-piece tables [default: the user's data folder]
    #[arg(long, value_name = "DIR")]
    tablebase_path: Option<PathBuf>,
    /// The number of rounds
    #[arg(long, default_value_t = 30, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
    /// The new examples of each round
    #[arg(long, default_value_t = 300_000, value_parser = value_parser!(u32).range(1..=50_000_000))]
    examples: u32,
    /// The first learning rate
    #[arg(long, default_value_t = 0.003, value_parser = super::network::share)]
    rate: f32,
    /// Chooses the lines and the order of the data
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let mut output = crate::cli::files::claim(&args.output, args.overwrite)?;
    let start = args.from.as_deref().map(Network::load).transpose()?.map(Arc::new);
    let tablebase = Arc::new(crate::cli::tablebase::open(args.tablebase_path.as_deref())?);
    let &Args { rounds, rate, seed, .. } = args;
    let lessons = GuideLessons { start, tablebase, rounds, examples: args.examples as usize, rate, seed };
    let (samples, progress) = (load_samples(&args.data)?.concat(), Progress::new(rounds.into()));
    lessons.teach(&samples, |network, error| {
        progress.advance(1, format_args!("a mean error of {error:.3} bits"));
        anyhow::Ok(output.replace(&network.to_bytes())?)
    })?;
    drop(progress);
    Ok(writeln!(std::io::stdout(), "Wrote {}", args.output.display())?)
}
