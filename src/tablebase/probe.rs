//! The set of open tables, and looking results up in it.

use std::path::{Path, PathBuf};

use super::material::{BUILT_IN_PIECES, MAX_PIECES, Material};
use super::summary::Summary;
use super::table::{Kind, Table};
use super::wdl::{Wdl, resolve};
use crate::rules::Board;
use crate::storage::{FileError, FormatError};

/// The files that the build script generated, by name.
static BUILT_IN: &[(&str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/built_in_tables.rs"));

pub(super) fn built_in_table(material: Material, kind: Kind) -> Result<Table, FileError> {
    let name = kind.file_name(material);
    let bytes = BUILT_IN.iter().find(|file| file.0 == name).map_or(&[][..], |file| file.1);
    Table::from_bytes(bytes, material, kind)
}

/// Where tables are kept unless the user says otherwise.
pub fn default_folder() -> Option<PathBuf> {
    directories::BaseDirs::new().map(|folders| folders.data_local_dir().join("shashki").join("tablebase"))
}

/// The most pieces of any table file in `folder`.
pub fn pieces_in(folder: &Path) -> Option<u32> {
    let is_there = |slice: &Material| Kind::ALL.into_iter().any(|kind| folder.join(kind.file_name(*slice)).exists());
    Material::up_to(MAX_PIECES).into_iter().rfind(is_there).map(Material::pieces)
}

/// One message for files that cannot be used, naming the first few.
pub fn warning(faults: &[FileError]) -> Option<String> {
    const NAMED: usize = 3;
    let mut parts: Vec<String> = faults.iter().take(NAMED).map(FileError::to_string).collect();
    if faults.len() > NAMED {
        parts.push(format!("and {} more files", faults.len() - NAMED));
    }
    let advice = "going on without; `shashki tablebase generate` mends them";
    (!faults.is_empty()).then(|| format!("endgame tables: {} ({advice})", parts.join("; ")))
}

/// Endgame tables, ready to be probed from any number of threads.
pub struct Tablebase {
    /// By material code and kind.
    tables: Vec<[Option<Box<Table>>; 2]>,
    pieces: u32,
}

impl Tablebase {
    /// No tables at all.
    pub fn none() -> Self {
        Self { tables: std::iter::repeat_with(Default::default).take(Material::CODES).collect(), pieces: 0 }
    }

    /// The tables that are part of the program.
    pub fn built_in() -> Self {
        let mut tablebase = Self::none();
        for material in Material::up_to(BUILT_IN_PIECES) {
            for kind in Kind::ALL {
                tablebase.add(built_in_table(material, kind).expect("the build script wrote every table"), kind);
            }
        }
        tablebase
    }

    /// The built-in tables and those in `folder`, with the files that are missing or unusable.
    pub fn open(folder: &Path) -> (Self, Vec<FileError>) {
        let (mut tablebase, mut faults) = (Self::built_in(), Vec::new());
        for material in Material::up_to(pieces_in(folder).unwrap_or(0)) {
            for kind in Kind::ALL {
                match Table::open(folder, material, kind) {
                    Ok(table) => tablebase.add(table, kind),
                    Err(FileError { cause: FormatError::Io(cause), path })
                        if cause.kind() == std::io::ErrorKind::NotFound =>
                    {
                        faults.push(FileError::new(path, FormatError::Content("the file is missing".into())));
                    }
                    Err(fault) => faults.push(fault),
                }
            }
        }
        (tablebase, faults)
    }

    fn add(&mut self, table: Table, kind: Kind) {
        let material = table.summary.material;
        self.pieces = self.pieces.max(material.pieces());
        self.tables[material.code()][kind as usize].get_or_insert(Box::new(table));
    }

    #[inline]
    pub(super) fn table(&self, material: Material, kind: Kind) -> Option<&Table> {
        self.tables[material.code()][kind as usize].as_deref()
    }

    /// The most pieces for which there is a table.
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
            let (material, index) = Material::locate(board);
            self.table(material, Kind::Results)?.result(index)
        })
    }

    /// The counts and records of every slice that is open.
    pub fn summaries(&self) -> impl Iterator<Item = Summary> {
        Material::up_to(self.pieces)
            .into_iter()
            .filter_map(|material| Some(self.table(material, Kind::Results)?.summary))
    }

    /// The size in bytes of a slice's file.
    pub fn file_size(&self, material: Material, kind: Kind) -> Option<usize> {
        self.table(material, kind).map(Table::size)
    }

    /// The files that probes have found corrupt since the last call. They are no longer used.
    pub fn take_damage(&self) -> Vec<FileError> {
        self.tables.iter().flatten().flatten().filter_map(|table| table.take_damage()).collect()
    }
}
