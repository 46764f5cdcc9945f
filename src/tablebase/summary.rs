//! The counts and records of a slice, which its files start with.

use super::material::Material;
use super::wdl::Wdl;
use crate::rules::Position;

/// The position in which a distance is greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Record {
    pub plies: u64,
    pub index: u64,
}

/// The counts and records of a slice, over every placement with White to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    /// The slice.
    pub material: Material,
    pub(super) counts: [u64; 5],
    pub(super) longest_win: Record,
    pub(super) most_king_moves: Record,
}

impl Summary {
    pub(super) const BYTES: usize = 80;

    /// The number of positions with this result.
    pub fn count(&self, wdl: Wdl) -> u64 {
        self.counts[wdl as usize]
    }

    /// The real win that needs the most plies to a capture, a promotion or the end.
    pub fn longest_win(&self) -> Option<(u64, Position)> {
        self.position(self.longest_win)
    }

    /// The win, real or spoiled, that needs the most plies to a man's move or a capture.
    pub fn most_king_moves(&self) -> Option<(u64, Position)> {
        self.position(self.most_king_moves)
    }

    fn position(&self, record: Record) -> Option<(u64, Position)> {
        let board = self.material.board_at(record.index as usize).filter(|_| record.plies > 0)?;
        Some((record.plies, board.into()))
    }

    pub(super) fn from_bytes(bytes: &[u8], radix: u64) -> Option<Self> {
        let words: [[u8; 8]; 10] = bytes.as_chunks().0.try_into().ok()?;
        let words = words.map(u64::from_le_bytes);
        let summary = Self::from_words(Material::from_code(words[0], radix)?, words);
        let is_in_slice = |record: Record| record.index < summary.material.size() as u64;
        let are_counts_sound = summary.counts.iter().all(|&count| count <= summary.material.size() as u64);
        (is_in_slice(summary.longest_win) && is_in_slice(summary.most_king_moves) && are_counts_sound)
            .then_some(summary)
    }

    pub(super) fn from_words(material: Material, words: [u64; 10]) -> Self {
        let [_, counts @ .., win_plies, win_index, king_plies, king_index] = words;
        let longest_win = Record { plies: win_plies, index: win_index };
        Self { material, counts, longest_win, most_king_moves: Record { plies: king_plies, index: king_index } }
    }
}
