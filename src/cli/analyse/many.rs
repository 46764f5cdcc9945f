//! The positions of a file.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value, json};
use shashki::engine::{Effort, Survey, SurveyResult, effort_json};
use shashki::eval::Network;
use shashki::openings::OpeningsError;
use shashki::problems::{Place, ProblemError, Problems};
use shashki::rules::Game;
use shashki::search::{MAX_THREADS, Proved};

use super::Args;
use super::describe::Subject;
use crate::cli::pdn::{note_encoding, note_titles};
use crate::cli::process::{cores, interrupt_on_signal};
use crate::cli::{files, tablebase};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

pub fn run(args: &Args, path: &Path) -> Result<()> {
    let (survey, name) = (survey(args)?, path.display());
    let mut problems = Problems::new(files::open(path).with_context(|| name.to_string())?, args.encoding);
    let (interrupt, mut out, mut tally) = (interrupt_on_signal()?, std::io::stdout(), Tally::default());
    let describe = match args {
        Args { json: true, .. } => json_line,
        Args { quiet: true, .. } => list_line,
        _ => paragraph,
    };
    survey.run(problems.by_ref(), &interrupt, |finding| -> Result<()> {
        match finding {
            Ok(finding) => {
                tally.add(&finding);
                out.write_all(describe(&Subject::new(&Game::new(finding.problem.position)), &finding).as_bytes())?;
            }
            Err(ProblemError::Position(OpeningsError::Io(error))) => bail!("{name}: {error}"),
            Err(error) => {
                tally.bad += 1;
                note!("{name}: {error}");
            }
        }
        Ok(())
    })?;

    tablebase::warn(survey.tablebase.take_damage());
    note_titles(path, problems.titles());
    note_encoding(path, problems.guessed_encoding());
    if let games @ 1.. = problems.games_without_set_up() {
        note!("{name}: games without a set-up are left out, as `shashki annotate` is for those (such games: {games})");
    }
    match tally.summary() {
        Some(summary) if args.json || args.quiet => note!("{summary}"),
        Some(summary) => writeln!(out, "{summary}")?,
        None => {}
    }
    let Tally { analysed, bad, .. } = tally;
    ensure!(!interrupt.is_stopped(), "interrupted; positions finished: {analysed}");
    ensure!(bad == 0, "{bad} of {} positions could not be read, and are left out", analysed + bad);
    ensure!(analysed > 0, "{name}: it holds no positions");
    Ok(())
}

fn survey(args: &Args) -> Result<Survey> {
    let threads = args.threads.unwrap_or_else(cores);
    ensure!((1..=MAX_THREADS).contains(&threads), "the range of --threads is 1 to {MAX_THREADS}");
    Ok(Survey {
        limits: args.limits(DEFAULT_TIME),
        settings: args.settings(args.lines.map_or(1, usize::from)),
        network: args.eval_file.as_deref().map(Network::load).transpose()?.map_or_else(Network::built_in, Arc::new),
        tablebase: Arc::new(tablebase::open(args.tablebase_path.as_deref())?),
        threads,
        hash_mib: args.hash,
    })
}

#[derive(Default)]
struct Tally {
    analysed: usize,
    bad: usize,
    solved: usize,
    /// The sum over the solved ones.
    effort: Effort,
    missed: Vec<Place>,
}

impl Tally {
    fn add(&mut self, finding: &SurveyResult) {
        self.analysed += 1;
        if let Some(effort) = finding.solved_at {
            self.solved += 1;
            self.effort.nodes += effort.nodes;
            self.effort.elapsed += effort.elapsed;
        }
        self.missed.extend((finding.is_solved() == Some(false)).then_some(finding.problem.place));
    }

    /// Nothing if no position has a solution.
    fn summary(&self) -> Option<String> {
        const MOST_NAMED: usize = 20;
        let Self { solved, missed, effort: Effort { nodes, elapsed, .. }, .. } = self;
        let total = Some(solved + missed.len()).filter(|&total| total > 0)?;
        let mut text =
            format!("Solved {solved} of {total}, after {nodes} nodes and {:.3} s in all.", elapsed.as_secs_f64());
        if !missed.is_empty() {
            let places: Vec<String> = missed.iter().take(MOST_NAMED).map(Place::to_string).collect();
            text += &format!(
                " Not solved: {}{}.",
                places.join(", "),
                if missed.len() > MOST_NAMED { " and more" } else { "" }
            );
        }
        Some(text)
    }
}

fn paragraph(subject: &Subject, SurveyResult { problem, analysis, solved_at }: &SurveyResult) -> String {
    let name = if problem.name.is_empty() { String::new() } else { format!(" ; {}", problem.name) };
    let mut text = format!("{}: {}{}\n", problem.place, problem.position, name.replace(char::is_control, " "));
    for line in &analysis.lines {
        text += &format!("  {:>7} at depth {:>2}  {}\n", line.score, analysis.depth, subject.moves(line));
    }
    if let Some(result) = analysis.proved().filter(|_| !analysis.lines.is_empty()) {
        text += &format!("  Proved: a {result} for {}.\n", problem.position.side());
    }
    text += &match solved_at {
        _ if analysis.lines.is_empty() => format!("  The game is over: {} has won.\n", !problem.position.side()),
        Some(Effort { depth, nodes, elapsed }) => {
            format!("  Solved at depth {depth}, after {nodes} nodes and {:.3} s.\n", elapsed.as_secs_f64())
        }
        None if problem.solutions.is_empty() => String::new(),
        None => format!("  Not solved: the solution is {}.\n", subject.names(&problem.solutions).join(" or ")),
    };
    text + "\n"
}

/// A line that `--positions` reads, with the best move as its solution.
fn list_line(subject: &Subject, SurveyResult { problem, analysis, .. }: &SurveyResult) -> String {
    let best = subject.names(analysis.best_move().as_slice()).concat();
    let proved = if analysis.proved() == Some(Proved::Draw) { ", proved" } else { "" };
    format!("{} ; {best} # {}{proved}\n", problem.position, analysis.score())
}

fn json_line(subject: &Subject, finding: &SurveyResult) -> String {
    let (SurveyResult { problem, analysis, solved_at }, mut object) = (finding, Map::new());
    let (key, number) = match problem.place {
        Place::Line(number) => ("line", number),
        Place::Game(number) => ("game", number),
    };
    object.insert(key.into(), number.into());
    object.insert("fen".into(), problem.position.to_string().into());
    object.extend((!problem.name.is_empty()).then(|| ("name".into(), json!(problem.name))));
    object.extend(subject.json(analysis));
    if let Some(is_solved) = finding.is_solved() {
        object.insert("solutions".into(), subject.names(&problem.solutions).into());
        object.insert("solved".into(), is_solved.into());
        object.insert("solved_at".into(), json!(solved_at.map(|at| effort_json(at.depth, at.nodes, at.elapsed))));
    }
    format!("{}\n", Value::from(object))
}
