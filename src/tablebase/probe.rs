//! The set of open tables, and looking results up in it.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use super::faults::TableFaults;
use super::material::Material;
use super::summary::Summary;
use super::table::{Table, TableKind};
use super::wdl::{Wdl, resolve};
use crate::rules::Board;
use crate::storage::FormatError;

pub(super) static BUILT_IN_FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/tables");

/// Endgame tables, ready to be probed from any number of threads. Clones share the tables.
#[derive(Clone)]
pub struct Tablebase {
    /// By material code and kind.
    tables: Vec<[Option<Arc<Table>>; 2]>,
    pieces: u32,
}

impl Tablebase {
    /// No tables at all.
    pub fn none() -> Self {
        Self { tables: vec![Default::default(); Material::CODES], pieces: 0 }
    }

    /// The tables that are part of the program.
    pub fn built_in() -> Self {
        static TABLES: LazyLock<Tablebase> = LazyLock::new(|| {
            let mut tablebase = Tablebase::none();
            for file in BUILT_IN_FILES.files() {
                tablebase.add_bytes(file.contents()).expect("the built-in tables are sound");
            }
            tablebase
        });
        TABLES.clone()
    }

    /// Adds the bytes of a `.wdl` or a `.dist` file, and returns its slice.
    pub fn add_bytes(&mut self, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Material, FormatError> {
        Table::from_bytes(bytes).map(|table| self.add(table))
    }

    pub(super) fn add(&mut self, table: Table) -> Material {
        let (material, kind) = (table.summary.material, table.kind);
        self.pieces = self.pieces.max(material.pieces());
        self.tables[material.code()][kind as usize] = Some(Arc::new(table));
        material
    }

    #[inline]
    pub(super) fn table(&self, material: Material, kind: TableKind) -> Option<&Table> {
        self.tables[material.code()][kind as usize].as_deref()
    }

    /// The most pieces for which there is a table. Other slices of that size may have none.
    pub fn pieces(&self) -> u32 {
        self.pieces
    }

    /// The result with every draw counter at zero, as just after a capture. For a position within
    /// a game, use a [`Judge`](super::Judge).
    pub fn probe(&self, board: &Board) -> Option<Wdl> {
        if board.occupied().count() > self.pieces || board.enemy().is_empty() {
            return None;
        }
        resolve(board, &|board| {
            let (material, place) = Material::locate(board);
            self.table(material, TableKind::Results)?.result(place)
        })
    }

    /// The counts and records of every slice that is open.
    pub fn summaries(&self) -> impl Iterator<Item = Summary> {
        Material::up_to(self.pieces)
            .into_iter()
            .filter_map(|material| Some(self.table(material, TableKind::Results)?.summary))
    }

    /// The size in bytes of a slice's file.
    pub fn file_size(&self, material: Material, kind: TableKind) -> Option<usize> {
        self.table(material, kind).map(Table::size)
    }

    /// The files that probes have found corrupt since the last call. They are no longer used.
    pub fn take_damage(&self) -> Option<TableFaults> {
        TableFaults::of(self.tables.iter().flatten().flatten().filter_map(|table| table.take_damage()).collect())
    }
}
