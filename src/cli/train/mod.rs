//! `shashki train`.

mod data;
mod guide;
mod network;
mod tune;

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use shashki::eval::Network;

/// Make self-play data, train a network on it, and tune the search
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Play(data::PlayArgs),
    Learn(network::LearnArgs),
    Chances(network::ChancesArgs),
    Openings(data::OpeningsArgs),
    Combinations(data::CombinationsArgs),
    Problems(data::ProblemsArgs),
    Guide(guide::Args),
    Tune(tune::Args),
}

pub fn run(args: &Args) -> Result<()> {
    match &args.command {
        Command::Play(args) => data::play(args),
        Command::Learn(args) => network::learn(args),
        Command::Chances(args) => network::chances(args),
        Command::Openings(args) => data::openings(args),
        Command::Combinations(args) => data::combinations(args),
        Command::Problems(args) => data::problems(args),
        Command::Guide(args) => guide::run(args),
        Command::Tune(args) => tune::run(args),
    }
}

fn network_or_built_in(file: Option<&Path>) -> Result<Arc<Network>> {
    Ok(file.map(Network::load).transpose()?.map_or_else(Network::built_in, Arc::new))
}
