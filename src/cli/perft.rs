use std::io::Write;
use std::time::Instant;

use anyhow::Result;
use shashki::notation::move_text;
use shashki::rules::{perft, perft_divide};

use super::position::PositionArgs;

/// Count the leaves of the move tree, on one thread and without hashing
#[derive(clap::Args)]
pub struct Args {
    /// The depth in plies
    #[arg(value_parser = clap::value_parser!(u32).range(0..=64))]
    depth: u32,
    /// Show the count below each first move
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let position = *args.position.game()?.position();
    let mut out = std::io::stdout();
    let started = Instant::now();
    let mut total = 0;
    if args.divide && args.depth > 0 {
        for (mv, leaves) in perft_divide(&position, args.depth) {
            writeln!(out, "{} {leaves}", move_text(&position, mv))?;
            total += leaves;
        }
    } else {
        total = perft(&position, args.depth);
    }
    let seconds = started.elapsed().as_secs_f64().max(1e-9);
    writeln!(out, "{total} leaves in {seconds:.3} s, {:.1} million a second", total as f64 / seconds / 1e6)?;
    Ok(())
}
