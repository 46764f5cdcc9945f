use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use clap::value_parser;
use shashki::collection::parse_range;
use shashki::exercises::{Batch, DEFAULT_NODES, Exercise, GRADES, Goal, Kind, Source, Wish, pdn, sheet};
use shashki::search::MAX_THREADS;
use shashki::storage::Output;

use super::files;
use super::game_files::GameFiles;
use super::process::{cores, interrupt_on_signal};
use super::progress::Progress;

/// Find exercises in games: combinations and only moves, graded from 1 to 5
///
/// An exercise is kept only if a search ten times longer agrees, at every move of the solution, that no
/// other will do. Exercises that a file has already are copied, so this also selects from them and prints
/// them. Ctrl-C writes those that were found so far.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    games: GameFiles,
    /// Where to write PDN, or a sheet to print if the name ends in .html [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace OUT if it exists
    #[arg(long, requires = "output")]
    overwrite: bool,
    /// Keep only this grade, or a range such as 1-3
    #[arg(long, value_parser = grades)]
    grade: Option<RangeInclusive<u8>>,
    /// Keep only one goal: "win" or "draw"
    #[arg(long)]
    goal: Option<Goal>,
    /// Keep only one kind: "combination" or "only-move"
    #[arg(long)]
    kind: Option<Kind>,
    /// Keep the first N of each grade, and stop once they are found
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    each: Option<u32>,
    /// Check the exercises that the files have already, and leave out those that fail
    #[arg(long)]
    recheck: bool,
    /// The nodes for each move of a solution; its check takes ten times as many
    #[arg(long, default_value_t = DEFAULT_NODES, value_parser = value_parser!(u64).range(FEWEST_NODES..))]
    nodes: u64,
    /// The threads to use [default: all cores]
    #[arg(long, value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
    /// The folder of generated endgame tables [default: the user's data folder]
    #[arg(long, value_name = "DIR")]
    tablebase_path: Option<PathBuf>,
}

/// Shorter searches are no ground for a verdict.
const FEWEST_NODES: u64 = 1000;

fn grades(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let grade = |number: &usize| u8::try_from(*number).ok().filter(|grade| GRADES.contains(grade));
    let range = parse_range(text).and_then(|range| Some(grade(range.start())?..=grade(range.end())?));
    range.ok_or("expected a grade from 1 to 5, or a range such as 1-3")
}

impl Args {
    fn batch(&self) -> Result<Batch> {
        let (grades, each) = (self.grade.clone().unwrap_or(GRADES), self.each.map_or(usize::MAX, |each| each as usize));
        Ok(Batch {
            nodes: self.nodes,
            tablebase: Arc::new(super::tablebase::open(self.tablebase_path.as_deref())?),
            threads: self.threads.map_or_else(cores, usize::from),
            wish: Wish { grades, goal: self.goal, kind: self.kind, each },
            rechecks: self.recheck,
        })
    }

    fn claim(&self, path: &Path) -> Result<Output> {
        let output = files::claim(path, self.overwrite)?;
        let is_input = self.games.paths().iter().any(|input| files::is_input(&output, input));
        ensure!(!is_input, "{} is an input, and would lose its games; give another --output", path.display());
        Ok(output)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let format = args.output.as_deref().map_or(Ok(pdn as Format), format_of)?;
    let (output, batch) = (args.output.as_deref().map(|path| args.claim(path)).transpose()?, args.batch()?);
    let mut sources = Vec::new();
    let tally = args.games.read_checked(|_, record| Ok(Source::read(record).map(|source| sources.push(source))))?;
    if sources.is_empty() {
        return tally.ensure_all_read();
    }

    let (interrupt, progress, mut done) = (interrupt_on_signal()?, Progress::new(sources.len() as u64), 0);
    let exercises = batch.run(&sources, &interrupt, |found, failed| {
        done += 1;
        if let Some((Exercise { start, .. }, flaw)) = failed {
            progress.note(format_args!("Left out: {start}, where {flaw}"));
        }
        progress.advance(1, format_args!("game {done} of {}, exercises found: {found}", sources.len()));
    })?;
    drop(progress);
    super::tablebase::warn(batch.tablebase.take_damage());

    let is_whole = !interrupt.is_stopped();
    ensure!(is_whole || !exercises.is_empty(), "interrupted before an exercise was found");
    if let Some(old) = output.as_ref().filter(|output| exercises.is_empty() && output.has_content()) {
        bail!("no exercise was found, so {} is left as it was", old.path().display());
    }
    let place = write(&format(&exercises), output, is_whole)?;
    ensure!(is_whole, "interrupted; the exercises of {done} of {} games are in {place}", sources.len());
    let counts = GRADES.map(|grade| exercises.iter().filter(|exercise| exercise.grade == grade).count().to_string());
    note!("Exercises: {} (by grade: {}), in {place}", exercises.len(), counts.collect::<Vec<_>>().join(", "));
    tally.ensure_all_read()
}

type Format = fn(&[Exercise]) -> String;

fn format_of(path: &Path) -> Result<Format> {
    match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "html" | "htm" => Ok(sheet),
        "pdn" | "txt" | "" => Ok(pdn),
        ending => bail!(
            "{}: exercises are not written as .{ending}; end the name in .pdn, or in .html for a sheet that a browser can print",
            path.display()
        ),
    }
}

/// Says where the text went. One that is not whole replaces nothing.
fn write(text: &str, output: Option<Output>, is_whole: bool) -> Result<String> {
    let Some(mut output) = output else {
        std::io::stdout().write_all(text.as_bytes())?;
        return Ok("standard output".into());
    };
    output.draft(text.as_bytes())?;
    if output.has_content() && !is_whole {
        return Ok(output.set_aside()?.display().to_string());
    }
    output.commit()?;
    Ok(output.path().display().to_string())
}
