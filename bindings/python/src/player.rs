//! The searches behind `Engine`, which lets one thread at a time in.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use shashki::engine::{self, Options};
use shashki::proof::Case;
use shashki::review::{DEFAULT_NODES, Reviewer, remove_scores};
use shashki::rules::{self, Game};
use shashki::search::{
    Analysis, Control, Interrupt, Limits, MAX_HASH_MIB, MAX_LINES, MAX_THREADS, Score, Settings, Skill,
};
use shashki::storage::{Existing, Output};
use shashki::tablebase::Judge;

use crate::arguments::{field, limits, within};
use crate::board::Board;
use crate::errors::{option_error, output_error, stopped, value_error};
use crate::moves::{Move, alternatives};
use crate::record::Record;
use crate::values::{self, Value};
use crate::{job, solving};

/// Stops one job of a player.
#[pyclass(module = "shashki._native", frozen)]
#[derive(Default)]
pub struct Stopper(Interrupt);

#[pymethods]
impl Stopper {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn stop(&self) {
        self.0.stop();
    }
}

/// The options that Python's `Options` names.
fn checked_options(given: &Value<'_>) -> PyResult<Options> {
    let (count, path) = (|name| field(given, name, "an int"), |name| field::<Option<_>>(given, name, "a path"));
    let draw_rules = field::<String>(given, "draw_rules", "a str")?.parse().map_err(value_error)?;
    let defaults = Options::default();
    Ok(Options {
        threads: within("threads", count("threads")?, 1..=MAX_THREADS)?,
        hash_mib: within("hash", count("hash")?, 1..=MAX_HASH_MIB)?,
        search: Settings { draw_rules, ..Settings::default() },
        book: field(given, "book", "True or False")?,
        seed: within("seed", count("seed")?, 0..=u64::MAX)?,
        tablebase_path: path("tablebase_path")?.or(defaults.tablebase_path.clone()),
        book_file: path("book_file")?,
        eval_file: path("eval_file")?,
        ..defaults
    })
}

/// A searcher with its options, tables and book.
#[pyclass(module = "shashki._native", frozen)]
pub struct Player(Mutex<engine::Player>);

impl Player {
    fn player(&self) -> MutexGuard<'_, engine::Player> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn adjust(&self, change: impl FnOnce(&mut Settings)) -> PyResult<()> {
        let mut player = self.player();
        let mut options = player.options().clone();
        change(&mut options.search);
        player.configure(options).map_err(option_error)
    }

    fn search(
        &self,
        py: Python<'_>,
        Stopper(interrupt): &Stopper,
        game: &Game,
        first_moves: &[rules::Move],
        limits: &Limits,
        on_progress: Option<&Value<'_>>,
    ) -> PyResult<Analysis> {
        let (control, is_watched) = (Control::running().under(interrupt.clone()), on_progress.is_some());
        let search = |report: &dyn Fn(Analysis)| {
            self.player().search_among(game, first_moves, limits, &control, |found| {
                if is_watched {
                    report(found.clone());
                }
            })
        };
        job::run(py, interrupt, search, |found| {
            on_progress.map_or(Ok(()), |it| it.call1((values::analysis(py, game.position(), &found)?,)).map(drop))
        })
    }
}

#[pymethods]
impl Player {
    #[new]
    fn new(py: Python<'_>, options: &Value<'_>) -> PyResult<Self> {
        let options = checked_options(options)?;
        let open = || {
            let mut player = engine::Player::new()?;
            player.configure(options)?;
            player.tablebase();
            Ok(player)
        };
        Ok(Self(Mutex::new(py.detach(open).map_err(option_error)?)))
    }

    fn new_game(&self, py: Python<'_>) {
        py.detach(|| self.player().new_game());
    }

    /// What has gone wrong with the tables since the last call.
    fn take_warnings(&self) -> Vec<String> {
        let mut player = self.player();
        let damage = player.tablebase().take_damage().map(|faults| faults.to_string());
        player.take_warnings().into_iter().chain(damage).collect()
    }

    fn analyse<'py>(
        &self,
        stopper: &Stopper,
        board: &Bound<'py, Board>,
        limit: &Value<'py>,
        lines: Option<i128>,
        only: Option<&Value<'py>>,
        on_progress: Option<&Value<'py>>,
    ) -> PyResult<Value<'py>> {
        let (py, game) = (board.py(), board.get().game().clone());
        let first_moves = only.map(|only| alternatives(game.position(), only)).transpose()?.unwrap_or_default();
        let lines = lines.map(|lines| within("lines", lines, 1..=MAX_LINES)).transpose()?;
        let lines = lines.unwrap_or(first_moves.len().clamp(1, MAX_LINES));
        self.adjust(|search| (search.lines, search.move_overhead) = (lines, Duration::ZERO))?;
        let analysis = self.search(py, stopper, &game, &first_moves, &limits(limit)?, on_progress)?;
        values::analysis(py, game.position(), &analysis)
    }

    fn play(&self, py: Python<'_>, stopper: &Stopper, board: &Board, limit: &Value<'_>, level: i128) -> PyResult<Move> {
        let (game, limits) = (board.game().clone(), limits(limit)?.to_play());
        let level = within("level", level, Skill::BEGINNER.level()..=Skill::FULL.level())?;
        let skill = Skill::new(level).unwrap_or(Skill::FULL);
        // Only a clock can be lost on.
        let overhead = limits.clock.map_or(Duration::ZERO, |_| Settings::default().move_overhead);
        self.adjust(|search| (search.lines, search.skill, search.move_overhead) = (1, skill, overhead))?;
        let best = self.search(py, stopper, &game, &[], &limits, None)?.best_move();
        let best = best.ok_or_else(|| value_error(format!("{} has no move", game.position().side())))?;
        Ok(Move::new(game.position(), best))
    }

    fn solve<'py>(
        &self,
        stopper: &Stopper,
        board: &Bound<'py, Board>,
        limit: &Value<'py>,
        all_moves: bool,
        proof: Option<PathBuf>,
        overwrite: bool,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (py, limits, rules) = (board.py(), limits(limit)?, self.player().options().search.draw_rules);
        let output = proof.map(|path| Output::claim(&path, Existing::accept_if(overwrite))).transpose();
        let mut case = if all_moves { Case::with_all_moves } else { Case::new }(&board.get().game().clone(), rules);
        let mut solver = solving::solver_like(&mut self.player())?;
        let seconds = solving::solve(py, &stopper.0, &mut solver, &mut case, &limits, output.map_err(output_error)?)?;
        solving::findings(py, &case, seconds)
    }

    /// The position, the draw rules and the result of a proof that holds.
    fn check_proof(
        &self,
        py: Python<'_>,
        stopper: &Stopper,
        path: PathBuf,
    ) -> PyResult<(String, String, &'static str)> {
        let tables = self.player().tablebase();
        let proof = solving::check(py, &stopper.0, &path, &tables)?;
        Ok((proof.game.position().to_string(), proof.draw_rules.to_string(), values::proved_name(proof.result)))
    }

    /// The book's moves with their scores, best first.
    fn book_moves(&self, board: &Board) -> Vec<(Move, f64)> {
        let position = *board.game().position();
        let moves = self.player().book().moves(&position);
        moves.into_iter().map(|it| (Move::new(&position, it.mv), Score(it.score).men())).collect()
    }

    fn probe<'py>(&self, py: Python<'py>, stopper: &Stopper, board: &Board) -> PyResult<Option<Value<'py>>> {
        let (game, Stopper(interrupt)) = (board.game().clone(), stopper);
        let tables = self.player().tablebase();
        let rules = self.player().options().search.draw_rules;
        let probe = |_: &dyn Fn(())| {
            interrupt.guard(|control| {
                let mut judge = Judge::new(&tables, rules).until(|| control.is_stopped());
                Some((judge.verdict(&game)?, judge.line(&game)))
            })
        };
        let found = job::run(py, interrupt, probe, Ok)?.ok_or_else(stopped)?;
        found.map(|(verdict, line)| values::verdict(py, game.position(), &verdict, &line)).transpose()
    }

    /// The game with the review's annotations, and the review of each move.
    fn review<'py>(
        &self,
        py: Python<'py>,
        stopper: &Stopper,
        record: &Record,
        limit: Option<&Value<'py>>,
        language: &str,
        scores: bool,
    ) -> PyResult<(Record, Vec<Value<'py>>)> {
        let Stopper(interrupt) = stopper;
        let limits = limit.map_or(Ok(Limits::nodes(DEFAULT_NODES)), limits)?;
        let language = language.parse().map_err(value_error)?;
        if !limits.is_timed() && !limits.is_counted() {
            return Err(value_error("a review needs a finite time, a depth or nodes"));
        }
        let (game, mut annotated) = (record.0.game(), record.0.clone());
        let review = |_: &dyn Fn(())| {
            let mut player = self.player();
            let options = player.options().clone();
            let (_, threads) = limits.share_threads(options.threads, 1);
            player.configure(Options { threads, ..options.clone() })?;
            let searcher = player.searcher();
            searcher.settings.draw_rules = options.search.draw_rules;
            let reviews = Reviewer::new(searcher, limits).annotate(&mut annotated, language, interrupt, || {});
            player.configure(options).map(|()| reviews)
        };
        let reviews = job::run(py, interrupt, review, Ok)?.map_err(option_error)?.ok_or_else(stopped)?;
        if !scores {
            remove_scores(&mut annotated);
        }
        let moves = game.positions().iter().zip(game.moves()).zip(&reviews);
        let moves = moves.map(|((position, &mv), review)| values::move_review(py, position, mv, review, language));
        Ok((Record(annotated), moves.collect::<PyResult<_>>()?))
    }
}
