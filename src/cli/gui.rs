use anyhow::{Result, bail};

/// Play and analyse on a board in the browser
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: &Args) -> Result<()> {
    bail!("this command is not built yet")
}
