mod destination;

use std::fmt;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::value_parser;
use shashki::pdn::{Encoding, GameRecord, ReadError, Reader};
use shashki::review::{Batch, DEFAULT_NODES, Language, ReportContents, is_bare_set_up, remove_scores};
use shashki::search::{Limits, MAX_DEPTH, MAX_THREADS};

use self::destination::{Destination, check_ending, is_report};
use super::files;
use super::games::{GameCount, read_games};
use super::pdn::parse_encoding;
use super::process::{cores, interrupt_on_signal};
use super::progress::Progress;
use super::values::positive_seconds;

const LARGEST_FILE: u64 = 1 << 30;

/// Review games: score each move, and mark the errors with their better lines
///
/// Depth and nodes are for the first search of each position, and the default is 40,000 nodes. Where the
/// game may turn, the searches are much longer. A position that is set up without moves gets its score
/// and best line. Games are written as they are finished, so Ctrl-C loses none of those.
#[derive(clap::Args)]
pub struct Args {
    /// The PDN file; - is standard input
    file: PathBuf,
    /// Where to write PDN, or a report if the name ends in .html [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace OUT if it exists, once the review is whole
    #[arg(long, requires = "output")]
    overwrite: bool,
    /// Review only the game with this place in the file, from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// Spend about this many seconds a position, on average
    #[arg(long, value_name = "SECONDS", value_parser = positive_seconds)]
    time: Option<Duration>,
    /// Search to this depth in plies
    #[arg(long, value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// Search this many nodes
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The language of the comments in PDN: "en" or "ru". A report follows the browser
    #[arg(long, default_value = "en")]
    language: Language,
    /// Leave the scores out of the PDN, for printing
    #[arg(long)]
    no_scores: bool,
    /// The threads to use [default: all cores]
    #[arg(long, value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
    /// The file's encoding, such as utf-8, windows-1251 or koi8-r [default: detected]
    #[arg(long, value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
    /// The folder of generated endgame tables [default: the user's data folder]
    #[arg(long, value_name = "DIR")]
    tablebase_path: Option<PathBuf>,
}

impl Args {
    fn batch(&self) -> Result<Batch> {
        let limits = Limits { depth: self.depth, nodes: self.nodes, move_time: self.time, ..Limits::default() };
        Ok(Batch {
            limits: if limits == Limits::default() { Limits::nodes(DEFAULT_NODES) } else { limits },
            language: self.language,
            tablebase: Arc::new(super::tablebase::open(self.tablebase_path.as_deref())?),
            threads: self.threads.map_or_else(cores, usize::from),
        })
    }

    /// The places of the wanted games, from 0.
    fn places(&self) -> Range<usize> {
        self.game.map_or(0..usize::MAX, |place| place as usize - 1..place as usize)
    }

    /// The wanted games, and what is in them.
    fn census(&self, bytes: &[u8]) -> Result<(GameCount, Census)> {
        let (reader, mut census) = (Reader::with_encoding(bytes, self.encoding), Census::default());
        let count = read_games(&self.file, reader, self.places(), |record| {
            census.add(&record);
            census.chosen = self.game.and(Some(record));
        })?;
        let wanted = self.game.map_or("game".into(), |place| format!("game {place}"));
        ensure!(count.good > 0, "it holds no {wanted} that can be reviewed");
        Ok((count, census))
    }

    fn contents(&self, bytes: &[u8], count: GameCount) -> ReportContents {
        let unreadable = Reader::with_encoding(bytes, self.encoding).filter_map(|game| match game {
            Err(ReadError::Game(error)) => Some(error.game),
            _ => None,
        });
        ReportContents { games: count.good, unreadable: unreadable.take(count.bad).collect() }
    }

    fn games<'a>(&self, bytes: &'a [u8], chosen: Option<GameRecord>) -> impl Iterator<Item = GameRecord> + use<'a> {
        let all = chosen.is_none().then(|| Reader::with_encoding(bytes, self.encoding).flatten());
        chosen.into_iter().chain(all.into_iter().flatten())
    }
}

#[derive(Default)]
struct Census {
    games: u64,
    moves: u64,
    set_ups: u64,
    /// They have neither moves nor a set-up, as a game that was forfeited.
    empty: u64,
    /// The one game that is wanted, which spares a second search for it in a long file.
    chosen: Option<GameRecord>,
}

impl Census {
    fn add(&mut self, record: &GameRecord) {
        self.moves += record.moves.len() as u64;
        match record.moves[..] {
            _ if is_bare_set_up(record) => self.set_ups += 1,
            [] => self.empty += 1,
            _ => self.games += 1,
        }
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds = [
            ("Games reviewed", self.games),
            ("Positions analysed", self.set_ups),
            ("Games without moves, copied as they are", self.empty),
        ];
        let present = kinds.iter().filter(|kind| kind.1 > 0).map(|(name, count)| format!("{name}: {count}"));
        f.write_str(&present.collect::<Vec<_>>().join(". "))
    }
}

pub fn run(args: &Args) -> Result<()> {
    let name = || args.file.display().to_string();
    args.output.as_deref().map_or(Ok(()), check_ending)?;
    let output = args.output.as_deref().map(|path| files::claim(path, args.overwrite)).transpose()?;
    let is_graph_wanted = output.as_ref().is_some_and(is_report);
    ensure!(!(args.no_scores && is_graph_wanted), "--no-scores is for PDN; a report needs the scores for its graph");
    let bytes = read(&args.file).with_context(name)?;
    let (count @ GameCount { good: games, .. }, mut census) = args.census(&bytes).with_context(name)?;
    if let Some(output) = output.as_ref().filter(|output| files::is_input(output, &args.file)) {
        let loses_nothing = count.is_whole && args.game.is_none() && !is_report(output);
        ensure!(
            loses_nothing,
            "{} is the input, and would lose some of its text; give another --output",
            output.path().display()
        );
    }
    let (batch, interrupt) = (args.batch()?, interrupt_on_signal()?);
    let mut destination = Destination::new(output, || args.contents(&bytes, count));

    let (progress, written) = (Progress::new(census.moves + census.set_ups), AtomicUsize::new(0));
    let on_move = || progress.advance(1, format_args!("game {} of {games}", written.load(Relaxed) + 1));
    batch.run(args.games(&bytes, census.chosen.take()), games, &interrupt, on_move, |mut record| {
        if args.no_scores {
            remove_scores(&mut record);
        }
        written.fetch_add(1, Relaxed);
        destination.write(&record)
    })?;
    drop(progress);

    super::tablebase::warn(batch.tablebase.take_damage());
    match written.into_inner() {
        0 => bail!("interrupted before a game was finished"),
        written if written < games => {
            bail!("interrupted; {written} of {games} games were finished, and are in {}", destination.abandon()?)
        }
        _ => note!("{census}, in {}", destination.finish()?),
    }
    count.ensure_all_read()
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    files::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST_FILE, "it is larger than {} GiB", LARGEST_FILE >> 30);
    Ok(bytes)
}
