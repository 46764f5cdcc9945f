//! One file: a slice's summary, the offsets of its blocks, and the packed blocks.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::material::Material;
use super::packing::{self, DISTANCES_BLOCK, DistanceBlock, RESULTS_BLOCK};
use super::solver::Solution;
use super::summary::Summary;
use super::wdl::Wdl;
use crate::storage::{self, Envelope, FileError, Format, FormatError};

/// What a file holds. The search needs only results, and playing an ending out needs distances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Wins, draws and losses.
    Results,
    /// The distances to progress.
    Distances,
}

impl Kind {
    pub(super) const ALL: [Self; 2] = [Self::Results, Self::Distances];

    pub(super) fn format(self) -> Format {
        match self {
            Self::Results => Format { name: "table of results", magic: *b"SHASHWDL", version: 1 },
            Self::Distances => Format { name: "table of distances", magic: *b"SHASHDST", version: 1 },
        }
    }

    pub(super) fn file_name(self, material: Material) -> String {
        format!("{material}.{}", if self == Self::Results { "wdl" } else { "dist" })
    }

    /// The bytes of the file for `solution`.
    pub(super) fn encode(self, solution: &Solution, summary: Summary) -> Vec<u8> {
        let blocks: Vec<Vec<u8>> = match self {
            Self::Results => solution.cells.par_chunks(RESULTS_BLOCK).map(packing::pack_results).collect(),
            Self::Distances => solution.cells.par_chunks(DISTANCES_BLOCK).map(packing::pack_distances).collect(),
        };
        let mut content = summary.to_bytes();
        let mut offset = Summary::BYTES + 4 * (blocks.len() + 1);
        for length in blocks.iter().map(Vec::len).chain([0]) {
            content.extend(u32::try_from(offset).expect("no slice has a billion positions").to_le_bytes());
            offset += length;
        }
        content.extend(blocks.into_iter().flatten());
        self.format().seal(&content)
    }
}

pub(super) struct Table {
    pub path: PathBuf,
    pub summary: Summary,
    envelope: Envelope,
    is_damaged: AtomicBool,
    damage_was_reported: AtomicBool,
}

impl Table {
    pub fn open(folder: &Path, material: Material, kind: Kind) -> Result<Self, FileError> {
        let path = folder.join(kind.file_name(material));
        Self::new(storage::open(&path, kind.format())?, path, material)
    }

    pub fn from_bytes(
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        material: Material,
        kind: Kind,
    ) -> Result<Self, FileError> {
        let name = PathBuf::from(format!("built-in {}", kind.file_name(material)));
        Self::new(Envelope::open(bytes, kind.format()).map_err(|cause| FileError::new(&name, cause))?, name, material)
    }

    fn new(envelope: Envelope, path: PathBuf, material: Material) -> Result<Self, FileError> {
        let summary = envelope.read(0..Summary::BYTES).ok_or(FormatError::Checksum).and_then(|bytes| {
            Summary::from_bytes(material, bytes)
                .ok_or_else(|| FormatError::Content(format!("it is not the table of {material}")))
        });
        let summary = summary.map_err(|cause| FileError::new(&path, cause))?;
        Ok(Self { path, summary, envelope, is_damaged: false.into(), damage_was_reported: false.into() })
    }

    pub fn size(&self) -> usize {
        self.envelope.size()
    }

    /// Tests every checksum.
    pub fn check(&self) -> Result<(), FileError> {
        self.envelope.content().map(drop).map_err(|cause| FileError::new(&self.path, cause))
    }

    pub fn damage(&self) -> FileError {
        FileError::new(&self.path, FormatError::Checksum)
    }

    /// The damage that probes have met, the first time that it is asked for.
    pub fn take_damage(&self) -> Option<FileError> {
        (self.is_damaged.load(Relaxed) && !self.damage_was_reported.swap(true, Relaxed)).then(|| self.damage())
    }

    #[inline]
    fn block(&self, number: usize) -> Option<&[u8]> {
        if self.is_damaged.load(Relaxed) {
            return None;
        }
        let at = Summary::BYTES + 4 * number;
        let block = self.envelope.read(at..at + 8).and_then(|offsets| {
            let offset = |n: usize| u32::from_le_bytes(offsets.as_chunks().0[n]) as usize;
            self.envelope.read(offset(0)..offset(1))
        });
        if block.is_none() {
            self.is_damaged.store(true, Relaxed);
        }
        block
    }

    #[inline]
    pub fn result(&self, index: usize) -> Option<Wdl> {
        packing::find_result(self.block(index / RESULTS_BLOCK)?, index % RESULTS_BLOCK)
    }

    pub fn all_results(&self) -> Result<Vec<Wdl>, FileError> {
        let blocks = self.summary.material.size().div_ceil(RESULTS_BLOCK);
        let mut results = Vec::with_capacity(blocks * RESULTS_BLOCK);
        let unpacked = (0..blocks).try_for_each(|number| packing::unpack_results(self.block(number)?, &mut results));
        unpacked.map(|()| results).ok_or_else(|| self.damage())
    }

    pub fn distance_block(&self, number: usize) -> Option<DistanceBlock> {
        DistanceBlock::unpack(self.block(number)?)
    }
}
