use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use shashki::arena::{GameFile, Standings};
use shashki::storage::PARTIAL_PREFIX;

use super::matches::ReportArgs;

/// Merge the game files of a match's shards into one report
#[derive(clap::Args)]
pub struct Args {
    /// The files that `shashki match --pdn` wrote
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also write all the games to this new file
    #[arg(long, value_name = "OUT")]
    pdn: Option<PathBuf>,
    /// Replace OUT if it exists
    #[arg(long, requires = "pdn")]
    overwrite: bool,
    #[command(flatten)]
    report: ReportArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let standings = match &args.pdn {
        Some(path) => merge_into(path, args)?,
        None => merge(&args.files, None)?,
    };
    let report = standings.report(args.report.sprt);
    ensure!(args.report.sprt.is_none() || report.pairings.len() <= 1, "--sprt compares exactly two engines");
    if report.games < report.planned_games {
        eprintln!("These files hold {} of the match's {} games.", report.games, report.planned_games);
    }
    args.report.print(&report)
}

fn merge(files: &[PathBuf], mut out: Option<&mut dyn Write>) -> Result<Standings> {
    let mut standings = Standings::default();
    for path in files {
        GameFile::read(path, &mut standings, |record| out.as_mut().map_or(Ok(()), |out| write!(out, "{record}")))
            .with_context(|| format!("cannot merge {}", path.display()))?;
    }
    Ok(standings)
}

/// The new file appears only once it is whole, so it may be one of those read.
fn merge_into(path: &Path, args: &Args) -> Result<Standings> {
    ensure!(args.overwrite || !path.exists(), "{} exists; add --overwrite to replace it", path.display());
    let cannot_write = || format!("cannot write {}", path.display());
    let folder = path.parent().unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new()
        .prefix(PARTIAL_PREFIX)
        .make_in(folder, |path| std::fs::File::create_new(path))
        .with_context(cannot_write)?;
    let mut out = BufWriter::new(draft);
    let standings = merge(&args.files, Some(&mut out))?;
    let draft = out.into_inner().with_context(cannot_write)?;
    if args.overwrite { draft.persist(path) } else { draft.persist_noclobber(path) }.with_context(cannot_write)?;
    Ok(standings)
}
