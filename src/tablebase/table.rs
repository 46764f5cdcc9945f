//! One file: a slice's summary, the offsets of its blocks, and the packed blocks.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::distances::{self, DistanceBlock};
use super::layout::Layout;
use super::material::{Material, Place};
use super::summary::Summary;
use super::wdl::Wdl;
use super::{results, version_1};
use crate::storage::{Envelope, FileError, Format, FormatError};

/// The version that is written.
pub(super) const VERSION: u32 = 2;
/// The width of a block's offset, which allows for a terabyte.
pub(super) const OFFSET_BYTES: usize = 5;

/// What a file holds. The search needs only results, and playing an ending out needs distances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableKind {
    /// Wins, draws and losses.
    Results,
    /// The distances to progress.
    Distances,
}

impl TableKind {
    /// Both kinds.
    pub const ALL: [Self; 2] = [Self::Results, Self::Distances];

    pub(super) fn format(self) -> Format {
        match self {
            Self::Results => Format { name: "table of results", magic: *b"SHASHWDL", version: VERSION },
            Self::Distances => Format { name: "table of distances", magic: *b"SHASHDST", version: VERSION },
        }
    }

    /// The number of indices in a block, which is a power of two.
    pub(super) fn block_size(self, version: u32) -> usize {
        match (self, version) {
            (Self::Results, 1) => version_1::RESULTS_BLOCK,
            (Self::Distances, 1) => version_1::DISTANCES_BLOCK,
            (Self::Results, _) => results::BLOCK,
            (Self::Distances, _) => distances::BLOCK,
        }
    }

    /// The name of the file of this kind for a slice.
    pub fn file_name(self, material: Material) -> String {
        format!("{material}.{}", if self == Self::Results { "wdl" } else { "dist" })
    }
}

pub(super) struct Table {
    pub path: PathBuf,
    pub kind: TableKind,
    pub summary: Summary,
    pub envelope: Envelope,
    /// None in version 1.
    layout: Option<Layout>,
    is_damaged: AtomicBool,
    damage_was_reported: AtomicBool,
}

impl Table {
    #[cfg(feature = "files")]
    pub fn open(folder: &std::path::Path, material: Material, kind: TableKind) -> Result<Self, FileError> {
        let path = folder.join(kind.file_name(material));
        let table = Self::new(crate::storage::open(&path, kind.format())?, kind);
        match table.map_err(|cause| FileError::new(&path, cause))? {
            table if table.summary.material == material => Ok(Self { path, ..table }),
            _ => Err(FileError::new(path, FormatError::Content(format!("it is not the table of {material}")))),
        }
    }

    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, FormatError> {
        let is_distances = bytes.as_ref().starts_with(&TableKind::Distances.format().magic);
        let kind = if is_distances { TableKind::Distances } else { TableKind::Results };
        Self::new(Envelope::open(bytes, kind.format())?, kind)
    }

    fn new(envelope: Envelope, kind: TableKind) -> Result<Self, FormatError> {
        let version = envelope.version();
        let radix = if version == 1 { version_1::RADIX } else { Material::RADIX as u64 };
        let summary = Summary::from_bytes(envelope.read(0..Summary::BYTES).ok_or(FormatError::Checksum)?, radix);
        let summary = summary.ok_or_else(|| FormatError::Content("its summary makes no sense".into()))?;
        let path = kind.file_name(summary.material).into();
        let layout = (version > 1).then(|| Layout::new(summary.material, kind.block_size(version)));
        let (is_damaged, damage_was_reported) = Default::default();
        Ok(Self { path, kind, summary, envelope, layout, is_damaged, damage_was_reported })
    }

    pub fn size(&self) -> usize {
        self.envelope.size()
    }

    pub fn damage(&self) -> FileError {
        FileError::new(&self.path, FormatError::Checksum)
    }

    /// The damage that probes have met, the first time that it is asked for.
    pub fn take_damage(&self) -> Option<FileError> {
        (self.is_damaged.load(Relaxed) && !self.damage_was_reported.swap(true, Relaxed)).then(|| self.damage())
    }

    /// The number of the block that holds a position, and the position's offset in it.
    #[inline]
    pub fn find(&self, place: Place) -> (usize, usize) {
        let index = self.layout.as_ref().map_or_else(|| self.summary.material.index(place), |it| it.index(place));
        let block_size = self.kind.block_size(self.envelope.version());
        (index >> block_size.trailing_zeros(), index & (block_size - 1))
    }

    #[inline]
    pub fn block(&self, number: usize) -> Option<&[u8]> {
        if self.is_damaged.load(Relaxed) {
            return None;
        }
        let block = match self.envelope.version() {
            1 => self.read_block::<{ version_1::OFFSET_BYTES }>(number),
            _ => self.read_block::<OFFSET_BYTES>(number),
        };
        if block.is_none() {
            self.is_damaged.store(true, Relaxed);
        }
        block
    }

    #[inline]
    fn read_block<const WIDTH: usize>(&self, number: usize) -> Option<&[u8]> {
        let at = Summary::BYTES + WIDTH * number;
        let offsets = self.envelope.read(at..at + 2 * WIDTH)?.as_chunks::<WIDTH>().0;
        self.envelope.read(read_offset(offsets[0])?..read_offset(offsets[1])?)
    }

    #[inline]
    pub fn result(&self, place: Place) -> Option<Wdl> {
        let (number, offset) = self.find(place);
        let block = self.block(number)?;
        if self.envelope.version() == 1 { version_1::find_result(block, offset) } else { results::find(block, offset) }
    }

    pub fn distance_block(&self, number: usize) -> Option<DistanceBlock> {
        let block = self.block(number)?;
        if self.envelope.version() == 1 { version_1::unpack_distances(block) } else { DistanceBlock::unpack(block) }
    }
}

#[inline]
pub(super) fn read_offset<const WIDTH: usize>(bytes: [u8; WIDTH]) -> Option<usize> {
    let mut word = [0; 8];
    word[..WIDTH].copy_from_slice(&bytes);
    u64::from_le_bytes(word).try_into().ok()
}
