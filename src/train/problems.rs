//! Composed problems: long sacrifices in set-ups that no game would reach, to test that pruning does not hide them.
//!
//! What makes one hard is counted by trying every line, so no engine's failures choose them.

use std::sync::Arc;

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};
use rayon::prelude::*;

use super::combinations::{Combination, is_the_only_way};
use super::openings::scattered;
use super::{TrainError, random_stream};
use crate::eval::inputs::material;
use crate::rules::{Board, Color, Move};
use crate::tablebase::{Tablebase, Wdl};

/// The offers of the shot that composing starts from, of the shortest problem, and of one that is long enough.
const FIRST_OFFERS: u32 = 2;
const FEWEST_OFFERS: u32 = 5;
const ENOUGH_OFFERS: u32 = 6;
/// The changes that are tried on one set-up.
const CHANGES: u32 = 4000;
/// A set-up with more lines than this is passed over.
const MOST_NODES: u32 = 20_000;

/// Composes `count` problems on all cores, and hands each to `report`. The same seed and tables give the same ones.
pub fn compose_problems<E: From<TrainError>>(
    count: usize,
    seed: u64,
    tablebase: &Arc<Tablebase>,
    mut report: impl FnMut(Combination) -> Result<(), E>,
) -> Result<(), E> {
    const BATCH: u64 = 16;
    let attempt = |number| {
        let problem = compose(tablebase, &mut random_stream(seed, number))?;
        is_the_only_way(&problem, tablebase).map(|is_sound| is_sound.then_some(problem)).transpose()
    };
    let batch = |batch| (batch * BATCH..(batch + 1) * BATCH).into_par_iter().filter_map(attempt).collect::<Vec<_>>();
    (0..).flat_map(batch).take(count).try_for_each(|problem| report(problem?))
}

/// Starts from a short shot, and keeps each random change that leaves it no shorter.
fn compose(tablebase: &Tablebase, random: &mut impl Rng) -> Option<Combination> {
    let with_length = |board: Board, least| Some((board, length(&board, least, tablebase)?));
    let starts = std::iter::repeat_with(|| scattered(random).as_white());
    let mut plain = starts.filter(|board| board.kings().is_empty() && board.occupied().count() <= 14);
    let (mut board, mut offers) = plain.find_map(|board| with_length(board, FIRST_OFFERS))?;
    for _ in 0..CHANGES {
        if offers >= ENOUGH_OFFERS {
            break;
        }
        let next = (0..random.random_range(1..=2)).fold(board, |board, _| changed(&board, random));
        (board, offers) = with_length(next, offers).unwrap_or((board, offers));
    }
    let wins = |&mv: &Move| Sacrifices::new(Aim::Win, tablebase, u32::MAX).follow(&board, mv, offers + 1);
    let moves = || board.legal_moves().into_iter().filter(wins).collect();
    (offers >= FEWEST_OFFERS).then(|| Combination { position: board.into(), moves: moves() })
}

/// Takes a man off, puts one on, or both.
fn changed(board: &Board, random: &mut impl Rng) -> Board {
    let (mut sides, side, kind) = ([board.own(), board.enemy()], random.random_range(0..2), random.random_range(0..5));
    let taken = sides[side].into_iter().choose(random).filter(|_| kind < 3);
    for square in taken.into_iter().chain(board.free().into_iter().choose(random).filter(|_| kind > 0)) {
        sides[side] ^= square.bitboard();
    }
    Board::new_unchecked(sides[0], sides[1], board.kings(), Color::White)
}

/// The fewest offers that gain anything, if they are at least `least` and one more wins.
fn length(board: &Board, least: u32, tablebase: &Tablebase) -> Option<u32> {
    if !board.is_possible() || board.must_capture() || !(-100..=0).contains(&material(board)) {
        return None;
    }
    let mut gains = Sacrifices::new(Aim::Gain, tablebase, MOST_NODES);
    let offers = (least - 1..=least + 2).find(|&offers| gains.succeed(board, offers)).filter(|&it| it >= least)?;
    Sacrifices::new(Aim::Win, tablebase, MOST_NODES).succeed(board, offers + 1).then_some(offers)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    /// A lead in material, or a win.
    Gain,
    /// The end of the game, or a win by the tables.
    Win,
}

/// The lines in which the defender can only capture. An offer is a move of the attacker that captures nothing.
struct Sacrifices<'a> {
    aim: Aim,
    tablebase: &'a Tablebase,
    nodes_left: u32,
}

impl<'a> Sacrifices<'a> {
    fn new(aim: Aim, tablebase: &'a Tablebase, nodes_left: u32) -> Self {
        Self { aim, tablebase, nodes_left }
    }

    fn succeed(&mut self, board: &Board, offers: u32) -> bool {
        self.nodes_left = self.nodes_left.saturating_sub(1);
        if !board.must_capture() {
            let known = self.tablebase.probe(board);
            if self.aim == Aim::Gain && material(board) > 0 || known == Some(Wdl::Win) {
                return true;
            }
            if known.is_some() || offers == 0 || self.nodes_left == 0 {
                return false;
            }
        }
        board.legal_moves().iter().any(|&mv| self.follow(board, mv, offers))
    }

    fn follow(&mut self, board: &Board, mv: Move, offers: u32) -> bool {
        let after = board.play_unchecked(mv);
        if after.must_capture() {
            let offers = offers - u32::from(!mv.is_capture());
            return after.legal_moves().iter().all(|&reply| self.succeed(&after.play_unchecked(reply), offers));
        }
        let has_gained = self.aim == Aim::Gain && material(&after) < 0;
        mv.is_capture() && (has_gained || !after.can_step() || self.tablebase.probe(&after) == Some(Wdl::Loss))
    }
}
