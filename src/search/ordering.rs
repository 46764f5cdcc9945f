//! Which move to try next.

use arrayvec::ArrayVec;

use super::Tuning;
use super::history::HISTORY_RANGE;
use super::node::Choice;
use super::worker::Memory;
use crate::rules::{Board, MAX_MOVES, Move};

/// Far past where a move is reduced the most, and small enough for a key.
const MOST_SURPRISE: i32 = 5000;

/// A move's place in the generated list, and what speaks for it.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub index: usize,
    /// How much less likely than its favourite the network finds the move, in hundredths of a natural logarithm.
    /// The move's history counts too. Captures are not rated.
    pub surprise: i32,
}

/// Hands out moves best first. Most nodes end at their first move, so the work is put off.
pub(super) struct Picker {
    first: Option<usize>,
    /// A surprise above an index, so that the least key is the best move.
    keys: ArrayVec<i32, MAX_MOVES>,
    picked: usize,
}

impl Picker {
    const INDEX_BITS: u32 = 9;
    const TAKEN: i32 = i32::MAX;

    #[inline(always)]
    pub fn new(first: Option<usize>) -> Self {
        Self { first, keys: ArrayVec::new(), picked: 0 }
    }

    #[inline(always)]
    pub fn next(&mut self, choice: &Choice<'_>, memory: &mut Memory, tuning: &Tuning) -> Option<Pick> {
        self.picked += 1;
        match self.first {
            _ if self.picked > choice.moves.len() => return None,
            Some(index) if self.picked == 1 => return Some(Pick { index, surprise: 0 }),
            _ if self.keys.is_empty() => self.rate_moves(choice, memory, tuning),
            _ => {}
        }
        let best = self.keys.iter().copied().min()?;
        let index = (best & ((1 << Self::INDEX_BITS) - 1)) as usize;
        self.keys[index] = Self::TAKEN;
        Some(Pick { index, surprise: best >> Self::INDEX_BITS })
    }

    #[inline(always)]
    fn rate_moves(&mut self, choice: &Choice<'_>, memory: &mut Memory, tuning: &Tuning) {
        let &Choice { node, moves, depth, .. } = choice;
        if moves[0].is_capture() {
            self.keys.extend(moves.iter().map(|&mv| -200 * gain(&node.position, mv)));
        } else {
            memory.evaluator.rate_moves(&node.position, moves, &mut self.keys);
        }
        // Kings have many moves of like worth, and the winning one often looks no better.
        let trust = if node.position.kings().any() { tuning.surprise_with_kings } else { 100 };
        let has_history = depth >= tuning.history_depth;
        for (index, (key, &mv)) in self.keys.iter_mut().zip(moves).enumerate() {
            let history = if has_history { memory.history.score(node, mv, tuning) } else { 0 };
            let surprise = (*key).min(MOST_SURPRISE) * trust / 100 - history * tuning.history_weight / HISTORY_RANGE;
            *key = surprise << Self::INDEX_BITS | index as i32;
        }
        if let Some(index) = self.first {
            self.keys[index] = Self::TAKEN;
        }
    }

    /// The moves handed out so far.
    #[inline(always)]
    pub fn picked(&self) -> impl Iterator<Item = usize> {
        self.keys.iter().enumerate().filter(|&(_, &key)| key == Self::TAKEN).map(|(index, _)| index)
    }
}

/// What a move wins at once, in men.
#[inline(always)]
pub(super) fn gain(board: &Board, mv: Move) -> i32 {
    (mv.captured().count() + (mv.captured() & board.kings()).count()) as i32 + i32::from(mv.crowns())
}
