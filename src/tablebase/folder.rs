//! Tables that lie in a folder.

use std::path::Path;

use super::table::Table;
use super::{BUILT_IN_PIECES, MAX_PIECES, Material, TableFaults, TableKind, Tablebase};

/// The slices that `folder` should hold: those that it has a file of, and all that they can turn into.
pub fn slices_in(folder: &Path) -> Vec<Material> {
    let mut slices = Material::up_to(MAX_PIECES);
    slices.retain(|&slice| TableKind::ALL.iter().any(|kind| folder.join(kind.file_name(slice)).exists()));
    Material::with_successors(&slices)
}

impl Tablebase {
    /// The built-in tables and the larger ones in `folder`, with the files that are missing or unusable.
    pub fn open(folder: &Path) -> (Self, Option<TableFaults>) {
        let (mut tablebase, mut faults) = (Self::built_in(), Vec::new());
        for material in slices_in(folder).into_iter().filter(|material| material.pieces() > BUILT_IN_PIECES) {
            for kind in TableKind::ALL {
                faults.extend(Table::open(folder, material, kind).map(|table| tablebase.add(table)).err());
            }
        }
        (tablebase, TableFaults::of(faults))
    }
}
