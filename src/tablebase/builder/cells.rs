//! What the solver knows about the positions of a bundle, with one side to move.

use super::value::{self, DRAW, mask};
use crate::tablebase::Distances;

/// Each field has a byte for every position.
#[derive(Default)]
pub(super) struct Cells {
    pub values: Vec<u8>,
    /// All ones where the position is possible and no capture is compulsory. Files hold only these.
    pub quiet: Vec<u8>,
    /// The best of the moves that leave the grid: captures and men's moves.
    pub exits: Vec<u8>,
    /// The round in which the result last changed.
    pub king_plies: Vec<u8>,
    /// The value in that round.
    pub hurried: Vec<u8>,
}

impl Cells {
    /// Makes them `count` impossible positions.
    pub fn reset(&mut self, count: usize) {
        for field in [&mut self.values, &mut self.quiet, &mut self.exits, &mut self.king_plies, &mut self.hurried] {
            field.clear();
            field.resize(count, 0);
        }
    }

    /// Hands `visit` the positions within `range` whose distances a file has to hold.
    #[inline(always)]
    pub fn for_each_distance(&self, range: std::ops::Range<usize>, mut visit: impl FnMut(usize, Distances)) {
        for start in range.clone().step_by(64) {
            let part = start..range.end.min(start + 64);
            let (values, hurried) = (&self.values[part.clone()], &self.hurried[part.clone()]);
            let (quiet, king_plies) = (&self.quiet[part.clone()], &self.king_plies[part]);
            let (mut flags, mut plies, mut hurried_plies) = ([0; 64], [0; 64], [0; 64]);
            for at in 0..values.len() {
                let (decisive, spoiled) = (mask(value::is_decisive(values[at])), mask(!value::is_decisive(values[at])));
                flags[at] = u8::from(values[at] != DRAW) & quiet[at];
                plies[at] = value::plies(values[at]) & decisive | king_plies[at] & spoiled;
                hurried_plies[at] = value::plies(hurried[at]) & decisive | king_plies[at] & spoiled;
            }
            // The product gathers the lowest bits of eight bytes in its highest byte.
            let gather = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            let mut bits = flags.as_chunks().0.iter().rev().fold(0, |bits, bytes| bits << 8 | gather(bytes));
            while bits != 0 {
                let at = bits.trailing_zeros() as usize;
                visit(
                    start + at,
                    Distances { plies: plies[at], king_plies: king_plies[at], hurried_plies: hurried_plies[at] },
                );
                bits &= bits - 1;
            }
        }
    }
}
