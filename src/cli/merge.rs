use anyhow::{Result, bail};

/// Merge the game files of a match's shards into one report
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: &Args) -> Result<()> {
    bail!("this command is not built yet")
}
