//! A network's file. See `docs/formats.md`.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::inputs::STAGES;
use super::move_rating::MoveWeights;
use super::network::{Head, MAX_SLABS, Network, SECOND_WEIGHT_ONE, SLAB, Slab, Stage};
use super::windows::{PATTERNS, Row, WINDOWS, Windows};
use crate::storage::{Format, FormatError};

const WITH_WINDOWS: Format = Format { name: "network", magic: *b"SHASHNET", version: 2 };
const WITHOUT_WINDOWS: Format = Format { version: 1, ..WITH_WINDOWS };

const ROWS: usize = WINDOWS * PATTERNS;
/// The shift of a row of zeros, which is not stored.
const EMPTY: u8 = i8::BITS as u8;

// The file holds the weights as they lie in memory.
const _: () = assert!(cfg!(target_endian = "little"), "networks are stored little-endian");

impl Network {
    /// Reads a network file.
    #[cfg(feature = "files")]
    pub fn load(path: &std::path::Path) -> Result<Self, crate::storage::FileError> {
        crate::storage::load(path, WITH_WINDOWS, parse)
    }

    /// Reads the bytes of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        WITH_WINDOWS.read(bytes, parse)
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let parts =
            self.stages.each_ref().map(|stage| [bytemuck::bytes_of(&*stage.head), bytemuck::cast_slice(&stage.slabs)]);
        let (stages, moves) =
            (parts.as_flattened().concat(), self.stages.each_ref().map(|stage| bytemuck::bytes_of(&*stage.moves)));
        match &self.windows {
            Some(windows) => WITH_WINDOWS
                .seal(&[&[(self.width() / SLAB) as u8], &stages[..], &moves.concat(), &pack(windows)].concat()),
            None => WITHOUT_WINDOWS.seal(&stages),
        }
    }
}

fn fault(what: &str) -> FormatError {
    FormatError::Content(format!("the network {what}"))
}

fn size_of_stage(slabs: usize) -> usize {
    size_of::<Head>() + slabs * size_of::<Slab>()
}

fn parse(content: &[u8], version: u32) -> Result<Network, FormatError> {
    if version == WITHOUT_WINDOWS.version { parse_stages(content) } else { parse_with_windows(content) }
}

fn parse_with_windows(content: &[u8]) -> Result<Network, FormatError> {
    let parts = || {
        let (&slabs, rest) = content.split_first().filter(|&(&slabs, _)| slabs > 0)?;
        let (stages, rest) = rest.split_at_checked(STAGES * size_of_stage(slabs.into()))?;
        Some((stages, rest.split_at_checked(STAGES * size_of::<MoveWeights>())?))
    };
    let (stages, (moves, windows)) = parts().ok_or_else(|| fault("has an unknown shape"))?;
    let mut network = parse_stages(stages)?;
    for (stage, moves) in network.stages.iter_mut().zip(moves.chunks(size_of::<MoveWeights>())) {
        *stage.moves = bytemuck::pod_read_unaligned(moves);
    }
    network.windows = Some(unpack(windows).ok_or_else(|| fault("has faulty patterns"))?);
    Ok(network)
}

fn parse_stages(content: &[u8]) -> Result<Network, FormatError> {
    let size = (0..=MAX_SLABS).map(size_of_stage).find(|size| STAGES * size == content.len());
    let size = size.ok_or_else(|| fault("has an unknown shape"))?;
    let stages: [Stage; STAGES] = std::array::from_fn(|stage| {
        let (head, slabs) = content[stage * size..][..size].split_at(size_of::<Head>());
        Stage::new(bytemuck::pod_collect_to_vec(slabs), bytemuck::pod_read_unaligned(head))
    });
    let mut second = stages.iter().flat_map(|stage| &stage.slabs).flat_map(|slab| slab.second.as_flattened());
    if second.any(|weight| weight.unsigned_abs() >= SECOND_WEIGHT_ONE as u8) {
        return Err(fault("has a weight out of range"));
    }
    Ok(Network { stages, windows: None })
}

/// Rare patterns have coarse weights, whose low bits are all zero and need no storing.
fn pack(windows: &Windows) -> Vec<u8> {
    let rows = windows.0.as_flattened();
    let shift = |row: &Row| row.0.iter().fold(0, |bits, weight| bits | weight).trailing_zeros() as u8;
    let mut bytes: Vec<u8> = rows.iter().map(shift).collect();
    for index in stored_order(&bytes) {
        bytes.extend(rows[index].0.map(|weight| (weight >> bytes[index]) as u8));
    }
    compress_to_vec(&bytes, 9)
}

fn unpack(packed: &[u8]) -> Option<Windows> {
    let bytes = decompress_to_vec_with_limit(packed, ROWS * (1 + SLAB)).ok()?;
    let (shifts, weights) = bytes.split_at_checked(ROWS)?;
    let (order, mut windows) = (stored_order(shifts), Windows::zeroed());
    for (&index, weights) in order.iter().zip(weights.as_chunks::<SLAB>().0) {
        windows.0.as_flattened_mut()[index] = Row(weights.map(|weight| (weight << shifts[index]) as i8));
    }
    (weights.len() == order.len() * SLAB).then_some(windows)
}

/// Rows of one shift are alike, so they compress best together.
fn stored_order(shifts: &[u8]) -> Vec<usize> {
    let mut by_shift = <[Vec<usize>; EMPTY as usize]>::default();
    for (index, &shift) in shifts.iter().enumerate().filter(|&(_, &shift)| shift < EMPTY) {
        by_shift[usize::from(shift)].push(index);
    }
    by_shift.concat()
}
