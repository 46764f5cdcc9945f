use anyhow::{Result, bail};

/// Play Hub engines against each other
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: &Args) -> Result<()> {
    bail!("this command is not built yet")
}
