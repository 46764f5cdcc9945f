//! Labelled positions and their files. See `docs/formats.md`.

use std::path::{Path, PathBuf};

use crate::rules::{Bitboard, Board, Color, Move, Square};
use crate::storage::{self, FileError, Format, FormatError};

const FORMAT: Format = Format { name: "file of training positions", magic: *b"SHASHPOS", version: 2 };
const RECORD: usize = 18;
/// Version 1 lacks the last two bytes, which hold the best move.
const RECORD_OF_VERSION_1: usize = 16;
pub(super) const EXTENSION: &str = "positions";

/// A position with White to move, and what a game said about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pieces: [u32; 3],
    /// The search's score in hundredths of a man.
    pub score: i16,
    outlook: u8,
    result: u8,
    /// The indices of the best move's two squares. Where it is unknown, they are the same.
    best: [u8; 2],
}

impl Sample {
    const UNKNOWN: u8 = 3;

    pub(super) fn new(board: &Board, score: i16, best: Move, outlook: f32, points: Option<u8>) -> Self {
        let as_white = |square: Square| if board.side() == Color::White { square } else { square.turned() };
        let best = [best.from(), best.to()].map(|square| as_white(square).index() as u8);
        let board = board.as_white();
        let pieces = [board.own(), board.enemy(), board.kings()].map(Bitboard::pack);
        Self { pieces, score, outlook: (outlook * 254.0).round() as u8, result: points.unwrap_or(Self::UNKNOWN), best }
    }

    /// The position.
    #[inline(always)]
    pub fn board(&self) -> Board {
        let [own, enemy, kings] = self.pieces.map(Bitboard::unpack);
        Board::new_unchecked(own, enemy, kings, Color::White)
    }

    /// The points to expect, from 0 to 1, by the later scores and the result of the game.
    pub fn outlook(&self) -> f32 {
        f32::from(self.outlook) / 254.0
    }

    /// The mover's result as 0, 1 or 2 points, if the game was played to its end without a random move.
    pub fn points(&self) -> Option<u8> {
        Some(self.result).filter(|&result| result < Self::UNKNOWN)
    }

    /// Whether the search chose this move of the [`board`](Self::board). Files of version 1 do not say.
    #[inline(always)]
    pub fn is_best(&self, mv: Move) -> bool {
        [mv.from(), mv.to()].map(|square| square.index() as u8) == self.best
    }

    fn to_bytes(self) -> [u8; RECORD] {
        let [a, b, c, d, e, f]: [[u8; 2]; 6] = bytemuck::cast(self.pieces.map(u32::to_le_bytes));
        bytemuck::cast([a, b, c, d, e, f, self.score.to_le_bytes(), [self.outlook, self.result], self.best])
    }

    /// Bytes that a short record lacks count as zero.
    fn from_bytes(record: &[u8]) -> Self {
        let mut bytes = [0; RECORD];
        bytes[..record.len()].copy_from_slice(record);
        let [pieces @ .., score, [outlook, result], best]: [[u8; 2]; RECORD / 2] = bytemuck::cast(bytes);
        let pieces = bytemuck::cast::<_, [[u8; 4]; 3]>(pieces).map(u32::from_le_bytes);
        Self { pieces, score: i16::from_le_bytes(score), outlook, result, best }
    }
}

pub(super) fn to_file_bytes(samples: &[Sample]) -> Vec<u8> {
    FORMAT.seal(&samples.iter().flat_map(|sample| sample.to_bytes()).collect::<Vec<u8>>())
}

pub(super) fn load(path: &Path) -> Result<Vec<Sample>, FileError> {
    storage::load(path, FORMAT, parse)
}

/// Reads the bytes of a file of training positions.
pub fn samples_from_bytes(bytes: &[u8]) -> Result<Vec<Sample>, FormatError> {
    FORMAT.read(bytes, parse)
}

fn parse(content: &[u8], version: u32) -> Result<Vec<Sample>, FormatError> {
    let record = if version == 1 { RECORD_OF_VERSION_1 } else { RECORD };
    if !content.len().is_multiple_of(record) {
        return Err(FormatError::Length);
    }
    let samples: Vec<Sample> = content.chunks(record).map(Sample::from_bytes).collect();
    match samples.iter().position(|sample| !sample.board().is_possible()) {
        Some(index) => Err(FormatError::Content(format!("position {} is impossible", index + 1))),
        None => Ok(samples),
    }
}

/// Reads the given files, and the training files in the given folders. Returns them file by file.
pub fn load_samples(paths: &[PathBuf]) -> Result<Vec<Vec<Sample>>, FileError> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            let entries = path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
            let mut inside: Vec<PathBuf> = entries.map_err(|cause| FileError::new(path, cause))?;
            inside.retain(|file| file.extension().is_some_and(|extension| extension == EXTENSION));
            inside.sort();
            files.extend(inside);
        } else {
            files.push(path.clone());
        }
    }
    files.iter().map(|file| load(file)).collect()
}
