//! Deep combinations from self-play, proved without the engine's search, to test that its pruning
//! does not hide them.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Sample, TrainError};
use crate::proof::forcing_wins;
use crate::rules::{Board, Game, Move, Position};
use crate::search::{Limits, Score, Searcher};
use crate::tablebase::Tablebase;

/// The winner's moves before the tables take over. Shorter combinations test nothing.
const LENGTHS: RangeInclusive<usize> = 5..=7;
/// No other move may score above this, or a search could be right to prefer it.
const OTHER_MOVES_AT_MOST: Score = Score(30);
const OTHER_MOVES_NODES: u64 = 500_000;

/// A win in which every move of the loser is a forced capture.
pub struct Combination {
    /// Where it starts.
    pub position: Position,
    /// The first moves that have a proof.
    pub moves: Vec<Move>,
}

/// The combinations that start in the given positions, in their order, found on all cores.
pub fn find_combinations(samples: &[Sample], tablebase: &Arc<Tablebase>) -> Result<Vec<Combination>, TrainError> {
    let boards = samples.par_iter().map(Sample::board).filter(|board| board.occupied().count() > tablebase.pieces());
    let mut proved: Vec<Combination> = boards.filter_map(|board| deep_combination(&board, tablebase)).collect();
    let mut seen = HashSet::new();
    proved.retain(|combination| seen.insert(combination.position));
    let keep = |combination| Ok(is_the_only_way(&combination, tablebase)?.then_some(combination));
    proved.into_par_iter().map(keep).filter_map(Result::transpose).collect()
}

fn deep_combination(board: &Board, tablebase: &Tablebase) -> Option<Combination> {
    let moves = forcing_wins(board, *LENGTHS.end(), tablebase);
    let is_deep = !moves.is_empty() && forcing_wins(board, LENGTHS.start() - 1, tablebase).is_empty();
    is_deep.then(|| Combination { position: (*board).into(), moves })
}

/// The search has no say about the combination itself, so those that it misses are kept too.
pub(super) fn is_the_only_way(combination: &Combination, tablebase: &Arc<Tablebase>) -> Result<bool, TrainError> {
    let mut searcher = Searcher::new(4)?;
    (searcher.tablebase, searcher.settings.lines) = (tablebase.clone(), combination.moves.len() + 1);
    let lines = searcher.search(&Game::new(combination.position), &Limits::nodes(OTHER_MOVES_NODES)).lines;
    let best_other = lines.iter().find(|line| !combination.moves.contains(&line.pv[0]));
    Ok(best_other.is_some_and(|line| line.score <= OTHER_MOVES_AT_MOST))
}
