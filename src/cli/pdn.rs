use anyhow::{Result, bail};

/// Check game files and print them as standard PDN
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: &Args) -> Result<()> {
    bail!("this command is not built yet")
}
