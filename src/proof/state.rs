//! A board with the draw counters that can still matter, and its exact code.

use super::goal::{Aim, Goal};
use crate::rules::{Bitboard, Board, Color, Counters, DrawRules, Game, Move, material_limit};

/// The bits that hold the counters.
pub(super) const COUNTER_BITS: u32 = 20;
/// Where the pieces, the side to move and the goal start in a 128-bit word. The bits below are free.
pub(super) const SUBJECT_SHIFT: u32 = 29;

/// All that the rest of a game depends on, apart from the positions that have stood twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub board: Board,
    pub counters: Counters,
}

impl State {
    /// With every counter at zero.
    pub fn fresh(board: Board) -> Self {
        Self { board, counters: Counters::default() }
    }

    pub fn of(game: &Game, rules: DrawRules) -> Self {
        let mut counters = game.counters();
        if rules == DrawRules::Repetition {
            // Without limits, the count says only whether earlier positions can come again.
            counters.king_plies = counters.king_plies.min(1);
        }
        Self::new(**game.position(), counters, rules)
    }

    #[inline(always)]
    pub fn after(&self, mv: Move, rules: DrawRules) -> Self {
        let board = self.board.play_unchecked(mv);
        let counters = self.counters.after(&self.board, mv, &board);
        if counters == Counters::default() { Self::fresh(board) } else { Self::new(board, counters, rules) }
    }

    /// Forgets the counts that no limit can act on, so that more lines lead to the same state.
    fn new(board: Board, counters: Counters, rules: DrawRules) -> Self {
        let king_plies = counters.king_plies;
        if king_plies <= 1 && !has_rival_kings(&board) {
            Self::fresh(board)
        } else if rules == DrawRules::Official && material_limit(&board).is_some() {
            Self { board, counters }
        } else {
            Self { board, counters: Counters { king_plies, material_plies: king_plies, diagonal_plies: 0 } }
        }
    }

    #[inline(always)]
    pub fn is_fresh(&self) -> bool {
        self.counters == Counters::default()
    }

    #[inline(always)]
    pub fn has_rival_kings(&self) -> bool {
        has_rival_kings(&self.board)
    }

    /// Whether this board can be met with other counters.
    #[inline(always)]
    pub fn is_counted(&self) -> bool {
        has_rival_kings(&self.board) || !self.is_fresh()
    }

    /// Whether `aim` is reached here if it is with the counters `proved`. Higher counts only bring a draw nearer.
    #[inline(always)]
    pub fn is_covered_by(&self, proved: Counters, aim: Aim) -> bool {
        let (low, high) = if aim == Aim::Hold { (proved, self.counters) } else { (self.counters, proved) };
        low.king_plies <= high.king_plies
            && low.material_plies <= high.material_plies
            && low.diagonal_plies <= high.diagonal_plies
    }
}

/// Only then can a position come again, or a move limit be reached.
#[inline(always)]
fn has_rival_kings(board: &Board) -> bool {
    (board.own() & board.kings()).any() && (board.enemy() & board.kings()).any()
}

/// A board and a goal in the upper bits of a word, with nothing lost.
#[inline(always)]
pub(super) fn subject(board: &Board, goal: Goal) -> u128 {
    let [own, enemy, kings] = [board.own(), board.enemy(), board.kings()].map(|set| u128::from(set.pack()));
    let turn = (goal.code() << 1 | board.side() as usize) as u128;
    own << 96 | enemy << 64 | kings << 32 | turn << SUBJECT_SHIFT
}

/// The inverse of [`subject`]. The board may be an impossible one.
pub(super) fn unpack_subject(word: u128) -> (Board, Goal) {
    let [own, enemy, kings] = [96, 64, 32].map(|shift| Bitboard::unpack((word >> shift) as u32));
    let turn = (word as u32 >> SUBJECT_SHIFT) as usize;
    (Board::new_unchecked(own, enemy, kings, Color::ALL[turn & 1]), Goal::ALL[turn >> 1])
}

/// Every count in a live game is below its limit, and so fits.
#[inline(always)]
pub(super) fn pack_counters(counters: Counters) -> u32 {
    debug_assert!(counters.king_plies < 256 && counters.material_plies < 256 && counters.diagonal_plies < 16);
    u32::from(counters.king_plies) << 12 | u32::from(counters.material_plies) << 4 | u32::from(counters.diagonal_plies)
}

#[inline(always)]
pub(super) fn unpack_counters(bits: u32) -> Counters {
    let field = |shift: u32, mask: u32| (bits >> shift & mask) as u16;
    Counters { king_plies: field(12, 255), material_plies: field(4, 255), diagonal_plies: field(0, 15) }
}
