//! `shashki tablebase`.

mod generate;
mod probe;
mod selection;
mod stats;
mod verify;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use shashki::engine::default_table_folder;
use shashki::tablebase::{TableFaults, Tablebase};

/// Build, check and look up endgame tables
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    /// The folder of the tables [default: the user's data folder, where the engine looks]
    #[arg(long, global = true)]
    dir: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Command {
    Generate(generate::Args),
    Verify(verify::Args),
    /// Print the counts by material, and the longest wins
    Stats,
    Probe(probe::Args),
}

pub fn run(args: &Args) -> Result<()> {
    let folder = || args.dir.clone().or_else(default_table_folder).context("there is no home folder; give --dir");
    match &args.command {
        Command::Generate(generate) => generate::run(generate, &folder()?),
        Command::Verify(verify) => verify::run(verify, &folder()?, args.dir.is_some()),
        Command::Stats => stats::run(&open(args.dir.as_deref())?),
        Command::Probe(probe) => probe::run(probe, &open(args.dir.as_deref())?),
    }
}

/// The tables in the folder that the user named or in the default one, with a warning for faults.
pub fn open(named: Option<&Path>) -> Result<Tablebase> {
    if let Some(folder) = named {
        ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    }
    let Some(folder) = named.map(PathBuf::from).or_else(default_table_folder) else {
        return Ok(Tablebase::built_in());
    };
    let (tables, faults) = Tablebase::open(&folder);
    warn(faults);
    Ok(tables)
}

pub fn warn(faults: Option<TableFaults>) {
    if let Some(faults) = faults {
        note!("shashki: {faults}; run `shashki tablebase generate`, with --dir if the folder is one of your own");
    }
}
