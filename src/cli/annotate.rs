use anyhow::{Result, bail};

/// Review games
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: &Args) -> Result<()> {
    bail!("this command is not built yet")
}
