use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use shashki::eval::{Evaluator, Network};
use shashki::train::{self, Lessons};

/// Train a network on stored positions, and write it quantised
#[derive(clap::Args)]
pub struct LearnArgs {
    /// Folders or files of positions
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The network file to write
    #[arg(long)]
    output: PathBuf,
    /// Replace the output if it exists
    #[arg(long)]
    overwrite: bool,
    /// Start from this network, and not from random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The width of the first layer: a multiple of 128, up to 1024 [default: that of --from, or 128]
    #[arg(long)]
    width: Option<usize>,
    /// The passes over the data
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The first learning rate [default: 0.008, or 0.002 with --from]
    #[arg(long, value_parser = share)]
    rate: Option<f32>,
    /// The share of a label that is the search's score, and not the game's outlook
    #[arg(long, default_value_t = 0.3, value_parser = share)]
    score_share: f32,
    /// Chooses the first weights and the order of the data
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("give a number from 0 to 1")
}

pub fn learn(args: &LearnArgs) -> Result<()> {
    let mut output = crate::cli::files::claim(&args.output, args.overwrite)?;
    let start = args.from.as_deref().map(Network::load).transpose()?;
    let width = args.width.or(start.as_ref().map(Network::width)).unwrap_or(128);
    let files = train::load_samples(&args.data)?;
    note!("Learning from {} positions", files.iter().map(Vec::len).sum::<usize>());
    let rate = args.rate.unwrap_or(if start.is_some() { 0.002 } else { 0.008 });
    let &LearnArgs { epochs, score_share, seed, .. } = args;
    let mut losses = String::new();
    let network = train::learn(files, start.as_ref(), &Lessons { width, epochs, rate, score_share, seed }, |epoch| {
        note!("epoch {} of {epochs}: loss {:.6}, held-out loss {:.6}", epoch.number, epoch.loss, epoch.held_out_loss);
        losses = format!("{:.6}, against {:.6} at the start", epoch.held_out_loss, epoch.start_loss);
    })?;
    output.replace(&network.to_bytes())?;
    Ok(writeln!(std::io::stdout(), "Wrote {}, with a held-out loss of {losses}", args.output.display())?)
}

/// Fit the chances of a win, a draw and a loss to stored games, and measure the worth of a man
#[derive(clap::Args)]
pub struct ChancesArgs {
    /// Folders or files of positions
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The network to measure [default: the built-in one]
    #[arg(long)]
    eval_file: Option<PathBuf>,
}

pub fn chances(args: &ChancesArgs) -> Result<()> {
    let samples = train::load_samples(&args.data)?.concat();
    if samples.iter().any(|sample| sample.points().is_none()) {
        note!("shashki: these games are not from `train play --ordinary`, so the fit will not hold for real ones");
    }
    let mut evaluator = Evaluator::new(super::network_or_built_in(args.eval_file.as_deref())?);
    let fit = train::fit_chances(&samples).zip(train::worth_of_a_man(&samples, &mut evaluator));
    let (model, man) = fit.context("there are too few positions")?;
    Ok(writeln!(
        std::io::stdout(),
        "even_odds {:.2}\nspread {:.2}\na man is worth {man:.2}",
        model.even_odds,
        model.spread
    )?)
}
