//! Building the tables in a folder, a slice and its reverse at a time.

use std::path::{Path, PathBuf};

use super::draft::Draft;
use super::journal::Journal;
use super::known::Known;
use super::needs::Needs;
use super::solver::Solver;
use crate::storage::{Existing, FileError, Output, OutputError};
use crate::tablebase::material::{MAX_PIECES, Material};
use crate::tablebase::table::{Table, TableKind};

/// For each of `slices`, the one that stands for it and its reverse, in building order.
pub(super) fn pairs(slices: &[Material]) -> Vec<Material> {
    let is_wanted = |pair: &Material| slices.contains(pair) || slices.contains(&pair.reversed());
    Material::up_to(MAX_PIECES).into_iter().filter(|pair| pair.own >= pair.enemy && is_wanted(pair)).collect()
}

/// Why tables could not be built.
#[derive(Debug, thiserror::Error)]
pub enum GenerateError {
    /// A file could not be read.
    #[error(transparent)]
    Read(#[from] FileError),
    /// A file could not be written.
    #[error(transparent)]
    Write(#[from] OutputError),
    /// They would not fit.
    #[error("the tables need about {} MB more, and the disk of {} has only {} MB free", needed.div_ceil(1_000_000), folder.display(), free / 1_000_000)]
    NoRoom {
        /// Where they were to go.
        folder: PathBuf,
        /// The bytes that they are expected to take.
        needed: u64,
        /// The bytes that are free there.
        free: u64,
    },
}

/// News of a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// This many indices of the slice and its reverse were solved.
    Solved(u64),
    /// An earlier run had solved this many.
    Resumed(u64),
}

/// The tables that a folder lacks.
pub struct Plan {
    folder: PathBuf,
    pairs: Vec<Material>,
    /// The pairs whose files are there, and have sound headers.
    present: Vec<Material>,
}

impl Plan {
    /// For `slices` and all that they can turn into. It reads only the headers of the files that are there.
    pub fn new(folder: &Path, slices: &[Material]) -> Result<Self, FileError> {
        let mut plan =
            Self { folder: folder.into(), pairs: pairs(&Material::with_successors(slices)), present: Vec::new() };
        for &pair in &plan.pairs {
            if is_built(folder, pair, |_| Ok(()))? {
                plan.present.push(pair);
            }
        }
        Ok(plan)
    }

    /// What building the missing tables will take.
    pub fn needs(&self) -> Needs {
        let missing: Vec<Material> = self.pairs.iter().copied().filter(|pair| !self.present.contains(pair)).collect();
        Needs::of(&missing, rayon::current_num_threads())
    }

    /// Fails if the disk is too small for the missing tables.
    pub fn check_room(&self) -> Result<(), GenerateError> {
        let folder = std::path::absolute(&self.folder).map_err(|cause| FileError::new(&self.folder, cause))?;
        let nearest = folder.ancestors().find(|place| place.exists()).unwrap_or(&folder);
        let free = fs4::available_space(nearest).map_err(|cause| FileError::new(nearest, cause))?;
        self.fit_into(free)
    }

    fn fit_into(&self, free: u64) -> Result<(), GenerateError> {
        let journals = self.pairs.iter().filter_map(|&pair| Journal::path(&self.folder, pair).metadata().ok());
        let needed = self.needs().disk.saturating_sub(journals.map(|journal| journal.len()).sum());
        if needed > free { Err(GenerateError::NoRoom { folder: self.folder.clone(), needed, free }) } else { Ok(()) }
    }

    /// Builds on all cores what is missing or damaged. A run that was cut off is taken up after its last whole layer.
    pub fn build(&self, report: impl Fn(Material, Step) + Sync) -> Result<(), GenerateError> {
        self.check_room()?;
        let folder = &self.folder;
        std::fs::create_dir_all(folder).map_err(|cause| FileError::new(folder, cause))?;
        let mut known = Known::new();
        for (number, &pair) in self.pairs.iter().enumerate() {
            if is_built(folder, pair, Table::check)? {
                // A kill just after the files were written leaves it behind.
                if Journal::path(folder, pair).exists() {
                    Output::claim(&Journal::path(folder, pair), Existing::Accept)?.remove()?;
                }
                continue;
            }
            let claim =
                |(slice, kind): (_, TableKind)| Output::claim(&folder.join(kind.file_name(slice)), Existing::Accept);
            let outputs = files_of(&pair.with_reverse()).map(claim).collect::<Result<Vec<_>, _>>()?;
            let mut journal = Journal::open(folder, pair)?;
            let open = |slice| Table::open(folder, slice, TableKind::Results);
            known.prepare(&self.pairs[number..], open)?;
            solve_rest(Solver::new(pair, &known, open)?, &mut journal, &|step| report(pair, step))?;
            let files = journal.drafts.iter().flat_map(|draft| TableKind::ALL.map(|kind| (draft, kind)));
            for ((draft, kind), mut output) in files.zip(outputs) {
                output.replace(&draft.file(kind))?;
            }
            journal.remove()?;
        }
        Ok(())
    }
}

/// Adds the layers that `journal` lacks.
fn solve_rest(
    mut solver: Solver<'_>,
    journal: &mut Journal,
    report: &(impl Fn(Step) + Sync),
) -> Result<(), GenerateError> {
    let (indices, layers) = ((solver.material.grid_size() * journal.drafts.len()) as u64, solver.layout.layers());
    if let Some(last) = journal.layers.checked_sub(1).filter(|&last| last < layers) {
        let tables =
            |draft: &Draft| TableKind::ALL.map(|kind| Table::from_bytes(draft.file(kind)).expect("it was just sealed"));
        let tables: Vec<[Table; 2]> = journal.drafts.iter().map(tables).collect();
        solver.recall(last, [&tables[0], &tables[tables.len() - 1]])?;
        report(Step::Resumed((0..=last).map(|layer| solver.layout.placements(layer).len() as u64 * indices).sum()));
    }
    for layer in journal.layers..layers {
        let bundles = solver.solve(layer, |solver, bundle| {
            let pack = |(mover, draft): (_, &Draft)| Draft::of(bundle, mover, &draft.summary, solver.spread);
            let drafts: Vec<Draft> = journal.drafts.iter().enumerate().map(pack).collect();
            report(Step::Solved(bundle.placements.len() as u64 * indices));
            Ok(drafts)
        })?;
        let mut drafts: Vec<Draft> = solver.material.with_reverse().into_iter().map(Draft::new).collect();
        for bundle in bundles {
            drafts.iter_mut().zip(bundle).for_each(|(draft, more)| draft.extend(&more));
        }
        journal.add(&drafts)?;
    }
    Ok(())
}

pub(super) fn files_of(slices: &[Material]) -> impl Iterator<Item = (Material, TableKind)> {
    slices.iter().flat_map(|&slice| TableKind::ALL.map(|kind| (slice, kind)))
}

/// Whether every file of `pair` opens and passes `check`. Fails on a file that it would be wrong to replace.
fn is_built(folder: &Path, pair: Material, check: impl Fn(&Table) -> Result<(), FileError>) -> Result<bool, FileError> {
    files_of(&pair.with_reverse()).try_fold(true, |are_sound, (slice, kind)| {
        match Table::open(folder, slice, kind).and_then(|table| check(&table)) {
            Ok(()) => Ok(are_sound),
            Err(fault) if fault.can_be_mended() => Ok(false),
            Err(fault) => Err(fault),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_missing_has_to_fit_on_the_disk() {
        let plan = |pieces| Plan::new(Path::new("tables"), &Material::up_to(pieces)).unwrap();
        assert!(plan(4).fit_into(0).is_ok() && plan(6).fit_into(2_000_000_000).is_ok());
        let refusal = plan(7).fit_into(2_000_000_000).unwrap_err().to_string();
        assert!(refusal.contains("only 2000 MB free"), "{refusal}");
    }
}
