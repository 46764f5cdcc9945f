//! Building the tables in a folder, slice by slice.

use std::path::Path;

use super::material::Material;
use super::solver::{Known, solve};
use super::summary::Summary;
use super::table::{Kind, Table};
use crate::storage::{FileError, PARTIAL_PREFIX, replace_file};

/// Each slice of at most `pieces` that stands for itself and its reverse, in building order.
pub(super) fn pairs(pieces: u32) -> impl Iterator<Item = Material> {
    Material::up_to(pieces).into_iter().filter(|slice| slice.own >= slice.enemy)
}

/// The indices that [`generate`] and [`verify`](super::verify) report in all.
pub fn total_work(pieces: u32) -> u64 {
    Material::up_to(pieces).into_iter().map(|slice| slice.size() as u64).sum()
}

/// Builds every table of at most `pieces` in `folder`, on all cores. Files that are already there
/// and sound are kept, so an interrupted run resumes. `advance` is told of each batch of work done.
pub fn generate(folder: &Path, pieces: u32, advance: impl Fn(Material, usize) + Sync) -> Result<(), FileError> {
    std::fs::create_dir_all(folder)
        .and_then(|()| remove_partial_files(folder))
        .map_err(|cause| FileError::new(folder, cause))?;
    let is_built = |slice| {
        Kind::ALL.into_iter().all(|kind| Table::open(folder, slice, kind).and_then(|table| table.check()).is_ok())
    };
    let mut known = Known::new();
    for material in pairs(pieces) {
        if is_built(material) && is_built(material.reversed()) {
            advance(material, material.size() * if material.own == material.enemy { 1 } else { 2 });
            continue;
        }
        known.prepare(material, |slice| Table::open(folder, slice, Kind::Results)?.all_results())?;
        for solution in solve(material, &known, &|work| advance(material, work)) {
            let summary = Summary::of(&solution);
            for kind in Kind::ALL {
                let path = folder.join(kind.file_name(solution.material));
                replace_file(&path, &kind.encode(&solution, summary)).map_err(|cause| FileError::new(&path, cause))?;
            }
        }
    }
    Ok(())
}

/// Clears away what a killed run left half written.
fn remove_partial_files(folder: &Path) -> std::io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(PARTIAL_PREFIX) {
            std::fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
