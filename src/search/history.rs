//! How well moves have done in this search, which corrects what the network expects of them.

use super::Tuning;
use super::worker::Node;
use crate::rules::Move;

/// No history entry goes past this.
pub(super) const HISTORY_RANGE: i32 = 1 << 13;
/// Side to move, start and end.
const MOVE_CODES: usize = 2 * 32 * 32;
const HASHED_BITS: u32 = 15;

/// The squares within two files and ranks of each square. What stands there mostly decides whether
/// a move to it loses a man, trades one or is safe.
static NEIGHBOURS: [u64; 32] = {
    let mut sets = [0; 32];
    let mut pair = 0;
    while pair < 32 * 32 {
        let (centre, other) =
            (crate::rules::Square::from_index(pair / 32), crate::rules::Square::from_index(pair % 32));
        if centre.file().abs_diff(other.file()) <= 2 && centre.rank().abs_diff(other.rank()) <= 2 {
            sets[pair / 32] |= other.bitboard().bits();
        }
        pair += 1;
    }
    sets
};

/// How well moves have done: as such, among the same neighbours, and as answers to the last move.
#[derive(bytemuck::Zeroable)]
pub(super) struct History {
    plain: [i16; MOVE_CODES],
    by_pattern: [i16; 1 << HASHED_BITS],
    by_last_move: [i16; 1 << HASHED_BITS],
}

#[inline(always)]
pub(super) fn move_code(node: &Node, mv: Move) -> usize {
    (node.position.side() as usize * 32 + mv.from().index()) * 32 + mv.to().index()
}

#[inline(always)]
fn slots(node: &Node, mv: Move) -> [usize; 3] {
    let hash = |word: u64| (word.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - HASHED_BITS)) as usize;
    let (code, near) = (move_code(node, mv), NEIGHBOURS[mv.to().index()]);
    let pattern = (node.position.own().bits() & near) | (node.position.enemy().bits() & near).rotate_left(8);
    [code, hash(pattern ^ pattern >> 29) ^ code, hash(u64::from(node.last_move)) ^ code]
}

impl History {
    pub fn new() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    /// A weighted sum of the three entries.
    #[inline(always)]
    pub fn score(&self, node: &Node, mv: Move, tuning: &Tuning) -> i32 {
        let [plain, pattern, answer] = slots(node, mv);
        i32::from(self.plain[plain])
            + (i32::from(self.by_pattern[pattern]) * tuning.pattern_weight
                + i32::from(self.by_last_move[answer]) * tuning.answer_weight)
                / 16
    }

    /// Moves the entries towards the end of their range, ever more slowly.
    #[inline(always)]
    pub fn reward(&mut self, node: &Node, mv: Move, bonus: i32) {
        let [plain, pattern, answer] = slots(node, mv);
        for entry in [&mut self.plain[plain], &mut self.by_pattern[pattern], &mut self.by_last_move[answer]] {
            *entry += (bonus - i32::from(*entry) * bonus.abs() / HISTORY_RANGE) as i16;
        }
    }
}
