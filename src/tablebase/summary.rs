//! The counts and records of a slice, which its files start with.

use super::material::Material;
use super::solver::Solution;
use super::wdl::Wdl;
use crate::rules::Position;

/// The position in which a distance is greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Record {
    plies: u64,
    index: u64,
}

/// The counts and records of a slice, over every placement with White to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    /// The slice.
    pub material: Material,
    counts: [u64; 5],
    longest_win: Record,
    most_king_moves: Record,
}

impl Summary {
    pub(super) const BYTES: usize = 80;

    pub(super) fn of(solution: &Solution) -> Self {
        let mut summary = Self::from_words(solution.material, [0; 10]);
        for (index, cell) in solution.cells.iter().enumerate() {
            let Some(wdl) = cell.wdl() else { continue };
            summary.counts[wdl as usize] += 1;
            let Some(distances) = cell.stored_distances().filter(|_| wdl > Wdl::Draw) else { continue };
            let note = |record: &mut Record, plies: u8| {
                if u64::from(plies) > record.plies {
                    *record = Record { plies: plies.into(), index: index as u64 };
                }
            };
            note(&mut summary.most_king_moves, distances.king_plies);
            note(&mut summary.longest_win, if wdl == Wdl::Win { distances.plies } else { 0 });
        }
        summary
    }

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

    pub(super) fn to_bytes(self) -> Vec<u8> {
        let records =
            [self.longest_win, self.most_king_moves].into_iter().flat_map(|record| [record.plies, record.index]);
        [self.material.code() as u64].into_iter().chain(self.counts).chain(records).flat_map(u64::to_le_bytes).collect()
    }

    /// `None` if the bytes belong to another slice.
    pub(super) fn from_bytes(material: Material, bytes: &[u8]) -> Option<Self> {
        let words: [[u8; 8]; 10] = bytes.as_chunks().0.try_into().ok()?;
        let words = words.map(u64::from_le_bytes);
        (words[0] == material.code() as u64).then(|| Self::from_words(material, words))
    }

    fn from_words(material: Material, words: [u64; 10]) -> Self {
        let [_, counts @ .., win_plies, win_index, king_plies, king_index] = words;
        let longest_win = Record { plies: win_plies, index: win_index };
        Self { material, counts, longest_win, most_king_moves: Record { plies: king_plies, index: king_index } }
    }
}
