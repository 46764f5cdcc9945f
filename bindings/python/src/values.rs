//! The library's results as the dataclasses of `_values.py`.

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;
use shashki::eval::Chances;
use shashki::pdn::GameResult;
use shashki::review::{Language, MoveReview};
use shashki::rules::{self, Board, Color, DrawReason, Outcome, Piece, Role};
use shashki::search::{Analysis, Line, Proved};
use shashki::tablebase::{MoveVerdict, PositionVerdict};

use crate::moves::Move;

pub type Value<'py> = Bound<'py, PyAny>;

pub fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Value<'py>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    MODULE.get_or_try_init(py, || py.import("shashki._values").map(Bound::unbind))?.bind(py).getattr(name)
}

pub fn make<'py>(py: Python<'py>, name: &str, fields: impl PyCallArgs<'py>) -> PyResult<Value<'py>> {
    class(py, name)?.call1(fields)
}

fn tuple<'py>(py: Python<'py>, values: impl Iterator<Item = PyResult<Value<'py>>>) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, values.collect::<PyResult<Vec<_>>>()?)
}

fn moves<'py>(py: Python<'py>, board: &Board, line: &[rules::Move]) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, Move::line(board, line.iter().copied()))
}

pub fn piece(py: Python<'_>, Piece { color, role }: Piece) -> PyResult<Value<'_>> {
    make(py, "Piece", (color == Color::White, role == Role::King))
}

pub fn outcome(py: Python<'_>, outcome: Outcome) -> PyResult<Value<'_>> {
    let (termination, reason) = match outcome {
        Outcome::Win(winner) => ("no-move", format!("{} has no move", !winner)),
        Outcome::Draw(reason) => (draw_name(reason), reason.to_string()),
    };
    let result = GameResult::from(outcome);
    make(py, "Outcome", (result.winner().map(|winner| winner == Color::White), termination, reason, result.to_string()))
}

fn draw_name(reason: DrawReason) -> &'static str {
    match reason {
        DrawReason::Repetition => "repetition",
        DrawReason::KingMoves => "king-moves",
        DrawReason::ThreeKings => "three-kings",
        DrawReason::UnchangedMaterial => "unchanged-material",
        DrawReason::LongDiagonal => "long-diagonal",
    }
}

pub fn proved_name(proved: Proved) -> &'static str {
    match proved {
        Proved::Win => "win",
        Proved::Draw => "draw",
        Proved::Loss => "loss",
    }
}

fn line<'py>(py: Python<'py>, board: &Board, line: &Line) -> PyResult<Value<'py>> {
    let Chances { win, draw, loss } = line.chances();
    let (pv, chances) = (moves(py, board, &line.pv)?, make(py, "Chances", (win, draw, loss))?);
    make(py, "Line", (pv, line.score.men(), line.proved().map(proved_name), line.score.plies_to_end(), chances))
}

pub fn analysis<'py>(py: Python<'py>, board: &Board, analysis: &Analysis) -> PyResult<Value<'py>> {
    let best = analysis.best_move().map(|mv| Move::new(board, mv));
    let lines = tuple(py, analysis.lines.iter().map(|it| line(py, board, it)))?;
    let (score, proved) = (analysis.score().men(), analysis.proved().map(proved_name));
    make(py, "Analysis", (best, score, proved, lines, analysis.depth, analysis.nodes, analysis.elapsed.as_secs_f64()))
}

pub fn verdict<'py>(
    py: Python<'py>,
    board: &Board,
    verdict: &PositionVerdict,
    line: &[rules::Move],
) -> PyResult<Value<'py>> {
    let of_move = |it: &MoveVerdict| make(py, "MoveVerdict", (Move::new(board, it.mv), it.wdl.to_string(), it.plies));
    make(
        py,
        "Verdict",
        (verdict.wdl.to_string(), tuple(py, verdict.moves.iter().map(of_move))?, moves(py, board, line)?),
    )
}

pub fn move_review<'py>(
    py: Python<'py>,
    board: &Board,
    played: rules::Move,
    review: &MoveReview,
    language: Language,
) -> PyResult<Value<'py>> {
    let mark = review.remarks.first().and_then(|remark| remark.mark()).map(|mark| mark.to_string());
    let remarks = PyTuple::new(py, review.remarks.iter().map(|remark| remark.text(language)))?;
    let [better, refutation] =
        [&review.better, &review.refutation].map(|it| it.as_ref().map(|it| line(py, board, it)).transpose());
    make(py, "MoveReview", (Move::new(board, played), review.score.men(), mark, remarks, better?, refutation?))
}
