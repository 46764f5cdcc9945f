use std::io::Write;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use indicatif::{DecimalBytes, HumanDuration};
use shashki::tablebase::{MAX_PIECES, Material, Plan, Step};

use super::selection::{self, Slices};
use crate::cli::progress::Progress;

/// Build the tables on all cores; an interrupted run resumes
#[derive(clap::Args)]
pub struct Args {
    /// The most pieces on the board
    #[arg(long, required_unless_present = "only", value_parser = clap::value_parser!(u32).range(2..=i64::from(MAX_PIECES)))]
    pieces: Option<u32>,
    /// Of the largest size, only these, and what they can turn into: pieces a side such as 4v3, or a slice such as 2m1K-v-1m2K
    #[arg(long, value_name = "SLICES", value_delimiter = ',', value_parser = selection::parse)]
    only: Vec<Slices>,
    /// Say what it would take, and build nothing
    #[arg(long)]
    dry_run: bool,
}

impl Args {
    fn slices(&self) -> Result<Vec<Material>> {
        let (mut slices, pieces) = (selection::all_of(&self.only), self.pieces.unwrap_or(0));
        if let Some(large) = slices.iter().find(|slice| self.pieces.is_some() && slice.pieces() > pieces) {
            anyhow::bail!("--only names a slice of {} pieces, and --pieces allows {pieces}", large.pieces());
        }
        slices.extend(Material::up_to(pieces.saturating_sub(u32::from(!self.only.is_empty()))));
        Ok(slices)
    }
}

pub fn run(args: &Args, folder: &Path) -> Result<()> {
    let slices = args.slices()?;
    let (plan, tables) = (Plan::new(folder, &slices)?, selection::describe(&slices));
    let needs = plan.needs();
    note!("Building the {tables} in {}.", folder.display());
    if needs.slices > 0 {
        let (disk, memory, time) = (DecimalBytes(needs.disk), DecimalBytes(needs.memory), HumanDuration(needs.time));
        note!(
            "The {} missing slices need about {disk} of disk, {memory} of memory, and {time} of one core.",
            needs.slices
        );
    }
    if args.dry_run {
        return Ok(plan.check_room()?);
    }
    let (started, progress) = (Instant::now(), Progress::new(needs.work));
    plan.build(|material, step| match step {
        Step::Solved(work) => progress.advance(work, material),
        Step::Resumed(work) => {
            progress.note(format_args!("Resuming {material}, of which an earlier run solved {work} indices."));
            progress.advance(work, material);
        }
    })?;
    drop(progress);
    let bytes: u64 = folder.read_dir()?.filter_map(|entry| Some(entry.ok()?.metadata().ok()?.len())).sum();
    let seconds = started.elapsed().as_secs_f64();
    Ok(writeln!(std::io::stdout(), "The {tables} are ready: {} in {seconds:.0} s", DecimalBytes(bytes))?)
}
