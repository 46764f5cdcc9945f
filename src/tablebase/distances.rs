//! Reading blocks of distances. See `docs/formats.md`.

/// Positions in a block. A probe inflates a whole block.
pub(super) const BLOCK: usize = 1 << 14;
/// The run for which a length of zero stands.
pub(super) const LONG_RUN: usize = 1024;

/// How far a won or lost position is from progress, with all counters at zero.
///
/// In a spoiled result all three are the plies until a man moves or a piece is captured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Distances {
    /// The fewest plies in which the winner can force a capture, a promotion or the end.
    pub plies: u8,
    /// The fewest plies of the king-move limit that the winner needs to have left.
    pub king_plies: u8,
    /// What `plies` becomes if no more than `king_plies` of that limit are left.
    pub hurried_plies: u8,
}

impl Distances {
    /// From the three bytes that files hold, of which the last two are mostly zero.
    pub(super) fn from_differences([king_plies, more, hurried_more]: [u8; 3]) -> Self {
        let plies = king_plies.wrapping_add(more);
        Self { plies, king_plies, hurried_plies: plies.wrapping_add(hurried_more) }
    }
}

/// An inflated block: runs of equal distances, each with the offset at which it ends.
pub(super) struct DistanceBlock(pub Vec<(u16, Distances)>);

impl DistanceBlock {
    pub fn unpack(packed: &[u8]) -> Option<Self> {
        if packed.is_empty() {
            return Some(Self(Vec::new()));
        }
        let planes = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, 5 * BLOCK).ok()?;
        let (runs, mut end) = (planes.len() / 4, 0);
        let run = |run: usize| {
            let [length, differences @ ..] = [0, 1, 2, 3].map(|plane| planes[plane * runs + run]);
            end = BLOCK.min(end + if length == 0 { LONG_RUN } else { usize::from(length) });
            (end as u16, Distances::from_differences(differences))
        };
        planes.len().is_multiple_of(4).then(|| Self((0..runs).map(run).collect()))
    }

    /// The distances at `offset` in the block.
    pub fn get(&self, offset: usize) -> Distances {
        let run = self.0.partition_point(|&(end, _)| usize::from(end) <= offset);
        self.0.get(run).map(|run| run.1).unwrap_or_default()
    }
}
