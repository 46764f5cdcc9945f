//! One run of the solver, with its limits, its progress and its files.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use shashki::contest::Shard;
use shashki::engine::case_json;
use shashki::eval::Network;
use shashki::proof::{Case, Guide, ProofFault, Share, Solver};
use shashki::search::Interrupt;
use shashki::storage::Output;

use super::work_file::{WorkFile, take_up};
use super::{Args, check, describe};
use crate::cli::process::{cores, interrupt_on_signal};
use crate::cli::progress::Progress;
use crate::cli::{files, tablebase};

/// A thread's nodes between two reports of progress.
const REPORT_NODES: u64 = 1 << 21;

struct Session<'a> {
    args: &'a Args,
    solver: Solver,
    case: Case,
    share: Option<Share>,
    work: Option<WorkFile>,
}

pub fn run(args: &Args) -> Result<()> {
    let (started, game, signal) = (Instant::now(), args.position.game()?, interrupt_on_signal()?);
    let paths: Vec<_> = [&args.proof, &args.work, &args.pdn].into_iter().flatten().collect();
    ensure!((1..paths.len()).all(|at| !paths[..at].contains(&paths[at])), "--proof, --work and --pdn need a file each");
    let pdn = args.pdn.as_deref().map(|path| files::claim(path, args.overwrite)).transpose()?;
    let output = args.proof.as_deref().map(|path| files::claim(path, args.overwrite)).transpose()?;
    let beside_proof = args.proof.as_deref().filter(|path| path.is_file() || !path.exists());
    let work_path: Option<PathBuf> = args.work.clone().or(beside_proof.map(|path| path.with_added_extension("work")));
    let work = work_path.as_deref().map(WorkFile::claim).transpose()?;
    let case = if args.all_moves { Case::with_all_moves } else { Case::new }(&game, args.draw_rules);
    let mut session = Session { args, solver: solver(args)?, case, share: None, work };

    let limit = signal.or_after(args.time, started);
    session.start(&limit)?;
    session.work_until(&limit)?;
    tablebase::warn(session.solver.tablebase.take_damage());
    let elapsed = started.elapsed();
    // The result is printed even if a file cannot be written, but not if its own proof fails.
    let stored = session.store(output, &signal);
    if stored.as_ref().is_err_and(|error| error.is::<ProofFault>()) {
        return stored;
    }
    let text = if args.json {
        let mut object = case_json(&session.case, elapsed);
        if let Some((proved, all)) = session.share.as_ref().map(Share::tally) {
            object.extend(
                [("nodes", session.nodes()), ("jobs", all as u64), ("proved_jobs", proved as u64)]
                    .map(|(key, count)| (key.into(), count.into())),
            );
        }
        format!("{}\n", Value::from(object))
    } else {
        describe::report(&session.case, session.share.as_ref(), args.draw_rules, session.nodes(), elapsed)
    };
    write!(std::io::stdout(), "{text}")?;
    match (pdn, session.case.solution()) {
        (Some(mut pdn), Some(solution)) => pdn.replace(solution.to_string().as_bytes())?,
        (Some(pdn), None) => note!("There is no solution to write to {}.", pdn.path().display()),
        (None, _) => {}
    }
    stored
}

fn solver(args: &Args) -> Result<Solver> {
    let mut solver = Solver::new(args.hash)?;
    if let Some(path) = &args.guide_file {
        solver.set_guide(Guide { corrections: Some(Arc::new(Network::load(path)?)), ..Guide::built_in() });
    }
    solver.set_threads(args.threads.unwrap_or_else(cores))?;
    solver.tablebase = Arc::new(tablebase::open(args.tablebase_path.as_deref())?);
    Ok(solver)
}

impl Session<'_> {
    /// A share's own work comes after the split, which has to come out as it does for the others.
    fn start(&mut self, limit: &Interrupt) -> Result<()> {
        let (solver, inquiry) = (&mut self.solver, &mut self.case.inquiry);
        let mut merged_mib = 0;
        for path in &self.args.merge {
            merged_mib += take_up(solver, inquiry, path)?;
        }
        if merged_mib > self.args.hash as u64 {
            note!("The merged work has {merged_mib} MiB, so a larger --hash would spare doing some of it again.");
        }
        if let Some((index, count)) = self.args.shard.map(Shard::place) {
            self.share = Share::new(solver, inquiry, index, count, limit);
            ensure!(self.share.is_some(), "stopped while splitting the proof, which takes some seconds at each start");
        }
        self.work.iter().try_for_each(|work| work.resume(solver, inquiry, self.args.hash))
    }

    fn nodes(&self) -> u64 {
        self.share.as_ref().map_or(self.case.nodes(), Share::nodes)
    }

    fn work_until(&mut self, limit: &Interrupt) -> Result<()> {
        let (progress, step) =
            (Progress::resumed(0, None), REPORT_NODES * self.args.threads.unwrap_or_else(cores) as u64);
        loop {
            let nodes = self.args.nodes.map_or(step, |most| most.saturating_sub(self.nodes()).min(step));
            match &mut self.share {
                Some(share) => share.advance(&mut self.solver, &self.case.inquiry, nodes, limit),
                None => self.case.advance(&mut self.solver, nodes, limit),
            }
            if self.share.as_ref().map_or(self.case.is_over(), Share::is_over) || nodes == 0 || limit.is_stopped() {
                return Ok(());
            }
            progress.advance(0, describe::progress(&self.case, self.share.as_ref(), self.nodes()));
            self.work.iter_mut().try_for_each(|work| work.save_if_due(&mut self.solver, &self.case.inquiry))?;
        }
    }

    /// Writes the proof if there is one to write, and else keeps the work. A work file that was named is always kept.
    fn store(&mut self, output: Option<Output>, signal: &Interrupt) -> Result<()> {
        let is_written = output.map_or(Ok(false), |output| self.write_proof(output, signal));
        match self.work.take() {
            Some(work) if self.args.work.is_none() && matches!(is_written, Ok(true)) => work.remove()?,
            Some(mut work) => {
                work.save(&mut self.solver, &self.case.inquiry)?;
                if self.args.proof.is_some() && matches!(is_written, Ok(false)) {
                    note!("There is no proof yet. The same command goes on from {}.", work.path().display());
                }
            }
            None => {}
        }
        is_written.map(drop)
    }

    fn write_proof(&mut self, mut output: Output, signal: &Interrupt) -> Result<bool> {
        let progress = Progress::resumed(0, None);
        let report =
            |size| progress.advance(0, format_args!("gathering the proof: {} positions", describe::count(size as f64)));
        let Some(proof) = self.solver.proof(&self.case.inquiry, signal, report) else { return Ok(false) };
        progress.advance(0, "checking the proof");
        match check::confirm(self.args, &proof, &self.solver.tablebase, signal)? {
            Ok(()) => {}
            Err(ProofFault::Stopped) => return Ok(false),
            Err(fault) => return Err(fault).context("the solver's own proof does not hold"),
        }
        proof.parts().try_for_each(|part| output.draft(&part))?;
        output.commit()?;
        progress.note(format_args!(
            "Checked and wrote {}, with moves for {} positions.",
            output.path().display(),
            proof.size()
        ));
        Ok(true)
    }
}
