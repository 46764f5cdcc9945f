//! One position, depth by depth.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use shashki::engine::{Command, Engine, Event, Options};
use shashki::notation::{diagram, parse_moves};
use shashki::rules::{DrawRules, Game, Move, Outcome};
use shashki::search::{Analysis, Control, Interrupt, Line, MAX_LINES};

use super::Args;
use super::describe::Subject;
use crate::cli::process::interrupt_on_signal;

const DEFAULT_TIME: Duration = Duration::from_secs(10);

pub fn run(args: &Args) -> Result<()> {
    let game = args.position.game()?;
    let only = (!args.only.is_empty())
        .then(|| parse_moves(game.position(), &args.only.join(", ")))
        .transpose()
        .context("bad --only")?;
    let (only, interrupt) = (only.unwrap_or_default(), interrupt_on_signal()?);
    let asked = start(args, &game, &only, args.lines.map_or(only.len().clamp(1, MAX_LINES), usize::from), &interrupt)?;
    // The two searches run side by side, so that each has the whole limit, and Ctrl-C ends both.
    let leaves_some_out = (1..game.position().legal_moves().len()).contains(&only.len());
    let whole = leaves_some_out.then(|| start(args, &game, &[], 1, &interrupt)).transpose()?;

    let (mut out, subject) = (std::io::stdout(), Subject::new(&game));
    if !args.json {
        write!(out, "{}", heading(&game, args.draw_rules, args.quiet))?;
    }
    let mut reported = Analysis::default();
    let result = follow(&asked, |analysis| {
        if !args.quiet {
            let text =
                if args.json { format!("{}\n", json!(subject.json(&analysis))) } else { rows(&subject, &analysis) };
            write!(out, "{text}")?;
            reported = analysis;
        }
        Ok(())
    })?;
    let whole = whole.map(|engine| follow(&engine, |_| Ok(()))).transpose()?;
    let whole = (!only.is_empty()).then(|| whole.as_ref().unwrap_or(&result));

    // An unfinished iteration, or a helper thread, may have found more.
    let is_news = result.lines != reported.lines;
    if args.json {
        if is_news || result.nodes != reported.nodes || result.lines.is_empty() || whole.is_some() {
            let mut object = subject.json(&result);
            if let Some(whole) = whole {
                object.insert("only".into(), subject.names(&only).into());
                object.insert("unrestricted".into(), subject.json(whole).into());
            }
            writeln!(out, "{}", Value::from(object))?;
        }
    } else if let Some(best) = best_line(whole.unwrap_or(&result), &result) {
        if !args.quiet {
            writeln!(out, "{}", if is_news { rows(&subject, &result) } else { String::new() })?;
        }
        write!(out, "{}", conclusion(&subject, best, &result, whole.is_some(), args.quiet))?;
    }
    Ok(())
}

/// The search of fewer moves sees further, and may find more in one of them. An estimate does not overrule a proof.
fn best_line<'a>(whole: &'a Analysis, asked: &'a Analysis) -> Option<&'a Line> {
    let best = whole.lines.first()?;
    let is_better = |line: &&Line| line.score > best.score && (best.proved().is_none() || line.proved().is_some());
    Some(asked.lines.first().filter(is_better).unwrap_or(best))
}

fn start(args: &Args, game: &Game, first_moves: &[Move], lines: usize, interrupt: &Interrupt) -> Result<Engine> {
    let defaults = Options::default();
    let options = Options {
        threads: args.threads.unwrap_or(defaults.threads),
        hash_mib: args.hash.unwrap_or(defaults.hash_mib),
        search: args.settings(lines),
        tablebase_path: args.tablebase_path.clone().or(defaults.tablebase_path.clone()),
        eval_file: args.eval_file.clone(),
        ..defaults
    };
    let engine = Engine::start()?;
    engine.send(Command::Configure(options.into()));
    if let Event::Configured(result) = engine.events().recv()? {
        result?;
    }
    let (limits, control) = (args.limits(DEFAULT_TIME), Arc::new(Control::running().under(interrupt.clone())));
    engine.send(Command::SearchAmong { game: game.clone(), first_moves: first_moves.into(), limits, control });
    Ok(engine)
}

/// Hands on each iteration, and gives the result.
fn follow(engine: &Engine, mut report: impl FnMut(Analysis) -> Result<()>) -> Result<Analysis> {
    for event in engine.events() {
        match event {
            Event::Warning(warning) => note!("shashki: {warning}"),
            Event::Progress(analysis) => report(analysis)?,
            Event::Done(result) => return Ok(result),
            _ => {}
        }
    }
    bail!("the search thread has died")
}

fn heading(game: &Game, rules: DrawRules, is_quiet: bool) -> String {
    let position = game.position();
    let unless_quiet = |text: String| if is_quiet { String::new() } else { text };
    let board = unless_quiet(format!("{}\n{} to move: {position}\n", diagram(position), position.side()));
    let columns = unless_quiet("\ndepth   score        nodes     time  line\n".into());
    match game.outcome_under(rules) {
        Some(Outcome::Win(winner)) => format!("{board}The game is over: {winner} has won.\n"),
        Some(Outcome::Draw(reason)) => format!("{board}The game is drawn: {reason}.\n{columns}"),
        None => board + &columns,
    }
}

fn rows(subject: &Subject, analysis: &Analysis) -> String {
    let (Analysis { depth, nodes, .. }, seconds) = (analysis, analysis.elapsed.as_secs_f64());
    let row =
        |line: &Line| format!("{depth:>5} {:>7} {nodes:>12} {seconds:>7.2}s  {}\n", line.score, subject.moves(line));
    analysis.lines.iter().map(row).collect()
}

/// The `best` line, and then the other lines of `result` unless the rows have shown them.
fn conclusion(subject: &Subject, best: &Line, result: &Analysis, is_asked: bool, is_quiet: bool) -> String {
    if !is_asked && !is_quiet {
        return format!("Best move: {}\n", subject.verdict(best));
    }
    let entry = |label, line| format!("{label}: {}\n  {}\n", subject.verdict(line), subject.moves(line));
    let others = result.lines.iter().filter(|line| line.pv[0] != best.pv[0]);
    let label = if is_asked { "Asked move" } else { "Other move" };
    std::iter::once(entry("Best move", best)).chain(others.map(|line| entry(label, line))).collect()
}
