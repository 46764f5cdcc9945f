use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use shashki::tablebase::{self, BUILT_IN_PIECES, Depth, Material};

use super::selection::{self, Slices};
use crate::cli::progress::Progress;

/// Check the checksums, and that every value follows from its successors
#[derive(clap::Args)]
pub struct Args {
    /// Only these, trusting the slices that they turn into: pieces a side such as 4v3, or a slice such as 2m1K-v-1m2K
    #[arg(long, value_name = "SLICES", value_delimiter = ',', value_parser = selection::parse)]
    only: Vec<Slices>,
    /// Confirm every position of seven pieces with the ordinary move generator too, and not just a sample
    #[arg(long)]
    full: bool,
}

pub fn run(args: &Args, folder: &Path, was_named: bool) -> Result<()> {
    let slices = if args.only.is_empty() { tablebase::slices_in(folder) } else { selection::all_of(&args.only) };
    ensure!(!slices.is_empty() || !was_named, "{} holds no tables", folder.display());
    let (folder, slices) =
        if slices.is_empty() { (None, Material::up_to(BUILT_IN_PIECES)) } else { (Some(folder), slices) };
    let (depth, progress) =
        (if args.full { Depth::Full } else { Depth::Sampled }, Progress::new(tablebase::total_work(&slices)));
    let faults = tablebase::verify(folder, &slices, depth, |material, work| progress.advance(work, material));
    drop(progress);
    faults.iter().for_each(|fault| note!("{fault}"));
    ensure!(faults.is_empty(), "delete any faulty file above, and run `shashki tablebase generate` again as before");
    let place = folder.map_or("the program".into(), |folder| folder.display().to_string());
    let tables = if args.only.is_empty() { selection::describe(&slices) } else { "chosen slices".into() };
    Ok(writeln!(std::io::stdout(), "The {tables} in {place} are sound")?)
}
