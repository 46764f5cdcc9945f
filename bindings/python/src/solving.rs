//! The solver and its checker.

use std::fs::File;
use std::path::Path;
use std::time::Instant;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use shashki::engine::Player;
use shashki::proof::{Case, Proof, ProofFault, Solver};
use shashki::rules::Game;
use shashki::search::{Interrupt, Limits};
use shashki::storage::{FileError, Output};
use shashki::tablebase::Tablebase;

use crate::errors::{file_error, output_error, stopped, value_error};
use crate::job;
use crate::moves::Move;
use crate::record::Record;
use crate::values::{Value, make, proved_name};

/// A solver with the memory, threads and tables of `player`.
pub fn solver_like(player: &mut Player) -> PyResult<Solver> {
    let mut solver = Solver::new(player.options().hash_mib).map_err(value_error)?;
    solver.set_threads(player.options().threads).map_err(value_error)?;
    solver.tablebase = player.tablebase();
    Ok(solver)
}

/// Works on `case` within `limits`, and writes its proof to `output` if it has a result. Returns the seconds.
pub fn solve(
    py: Python<'_>,
    interrupt: &Interrupt,
    solver: &mut Solver,
    case: &mut Case,
    limits: &Limits,
    output: Option<Output>,
) -> PyResult<f64> {
    let started = Instant::now();
    let limit = interrupt.or_after(limits.move_time, started);
    let work = |_: &dyn Fn(())| {
        case.advance(solver, limits.nodes.unwrap_or(u64::MAX), &limit);
        let seconds = started.elapsed().as_secs_f64();
        if let Some(mut output) = output.filter(|_| case.inquiry.result().is_some()) {
            let proof = solver.proof(&case.inquiry, interrupt, |_| {}).ok_or_else(stopped)?;
            confirm(&proof, &solver.tablebase, interrupt, output.path())?;
            proof
                .parts()
                .try_for_each(|part| output.draft(&part))
                .and_then(|()| output.commit())
                .map_err(output_error)?;
        }
        Ok(seconds)
    };
    job::run(py, interrupt, work, Ok)?
}

/// Reads and checks a proof.
pub fn check(py: Python<'_>, interrupt: &Interrupt, path: &Path, tables: &Tablebase) -> PyResult<Proof> {
    let work = |_: &dyn Fn(())| {
        let proof = File::open(path).map_err(Into::into).and_then(Proof::read);
        let proof = proof.map_err(|cause| file_error(&FileError::new(path, cause)))?;
        confirm(&proof, tables, interrupt, path).map(|()| proof)
    };
    job::run(py, interrupt, work, Ok)?
}

fn confirm(proof: &Proof, tables: &Tablebase, interrupt: &Interrupt, path: &Path) -> PyResult<()> {
    proof.check(tables, interrupt).map_err(|fault| match fault {
        ProofFault::Stopped => stopped(),
        _ => value_error(format!("{} is not confirmed: {fault}", path.display())),
    })
}

/// The fields of Python's `Solved`, with the solution as a record.
pub fn findings<'py>(py: Python<'py>, case: &Case, seconds: f64) -> PyResult<Bound<'py, PyTuple>> {
    let (inquiry, position, solution) = (&case.inquiry, case.inquiry.game().position(), case.solution());
    let moves: Vec<_> = case.moves().map(|(mv, result)| (Move::new(position, mv), result.map(proved_name))).collect();
    let played = solution.as_ref().map_or_else(Game::default, |solution| solution.game());
    let duals =
        case.duals().map(|(it, wins)| make(py, "Dual", (it.ply, Move::new(&played.positions()[it.ply], it.mv), wins)));
    let duals: Vec<Value<'py>> = duals.collect::<PyResult<_>>()?;
    let (result, best) = (inquiry.result().map(proved_name), case.best_move().map(|mv| Move::new(position, mv)));
    (result, best, moves, solution.map(Record), case.shortest_win(), duals, case.nodes(), seconds).into_pyobject(py)
}
