//! The file from which a killed run resumes.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use shashki::proof::{Inquiry, Solver};
use shashki::storage::{Existing, Output};

/// The work is saved this often, unless that would take more than a twentieth of the time.
const INTERVAL: Duration = Duration::from_secs(10);

pub struct WorkFile {
    output: Output,
    due: Instant,
}

impl WorkFile {
    pub fn claim(path: &Path) -> Result<Self> {
        Ok(Self { output: Output::claim(path, Existing::Accept)?, due: Instant::now() + INTERVAL })
    }

    pub fn path(&self) -> &Path {
        self.output.path()
    }

    /// The file is replaced by what the table holds, so all of it has to fit.
    pub fn resume(&self, solver: &mut Solver, inquiry: &Inquiry, hash_mib: usize) -> Result<()> {
        if self.output.has_content() {
            let (needed, name) = (take_up(solver, inquiry, self.path())?, self.path().display());
            ensure!(
                needed <= hash_mib as u64,
                "{name} would lose work in so small a table; give --hash {needed} or more"
            );
            note!("Resuming from {name}");
        }
        Ok(())
    }

    pub fn save_if_due(&mut self, solver: &mut Solver, inquiry: &Inquiry) -> Result<()> {
        if Instant::now() >= self.due { self.save(solver, inquiry) } else { Ok(()) }
    }

    pub fn save(&mut self, solver: &mut Solver, inquiry: &Inquiry) -> Result<()> {
        let started = Instant::now();
        solver.work_parts(inquiry).try_for_each(|part| self.output.draft(&part))?;
        self.output.commit()?;
        self.due = Instant::now() + INTERVAL.max(20 * started.elapsed());
        Ok(())
    }

    pub fn remove(self) -> Result<()> {
        if self.output.has_content() {
            self.output.remove()?;
        }
        Ok(())
    }
}

pub fn take_up(solver: &mut Solver, inquiry: &Inquiry, path: &Path) -> Result<u64> {
    let mut read = || anyhow::Ok(solver.take_up(inquiry, File::open(path)?)?);
    read().with_context(|| format!("cannot go on from {}", path.display()))
}
