//! Checking a sample of a book's moves with fresh, longer searches.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::book::{Book, BookMove, BookPolicy, board_of};
use crate::rules::{Game, Position};
use crate::search::{Limits, ResourceError, Score, Searcher};

/// A book move, and what the searches made of it.
#[derive(Clone, Copy, Debug)]
pub struct CheckedMove {
    /// Where it is played, turned so that White is to move.
    pub position: Position,
    /// The move, with the book's score.
    pub listed: BookMove,
    /// The score of the position after it, for the side that played it.
    pub score: Score,
    /// Whether it turns a position that could be held into a lost one.
    pub loses: bool,
}

/// Searches `nodes` after each of `count` moves, drawn from all that the engine would play by default.
pub fn audit(book: &Book, count: usize, nodes: u64, seed: u64) -> Result<Vec<CheckedMove>, ResourceError> {
    let playable = book.pages.keys().map(|&key| board_of(key)).flat_map(|board| {
        book.playable_moves(&board, BookPolicy::default().margin).into_iter().map(move |listed| (board, listed))
    });
    let sample = playable.sample(&mut ChaCha8Rng::seed_from_u64(seed), count);
    sample.into_par_iter().map(|(board, listed)| check(board.into(), listed, nodes)).collect()
}

fn check(position: Position, listed: BookMove, nodes: u64) -> Result<CheckedMove, ResourceError> {
    let mut searcher = Searcher::new(16)?;
    let mut score_of = |position| searcher.search(&Game::new(position), &Limits::nodes(nodes)).score();
    let is_lost = |score: Score| score.chances().is_lost();
    let score = -score_of(position.play(listed.mv));
    Ok(CheckedMove { position, listed, score, loses: is_lost(score) && !is_lost(score_of(position)) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::move_text;

    #[test]
    fn only_a_move_that_spoils_a_sound_position_loses() {
        let losing_moves = |fen: &str| {
            let position: Position = fen.parse().unwrap();
            let loses = |&mv: &_| check(position, BookMove { mv, score: 0, depth: 1 }, 20_000).unwrap().loses;
            position.legal_moves().into_iter().filter(loses).map(|mv| move_text(&position, mv)).collect::<Vec<_>>()
        };
        assert_eq!(losing_moves("W:Wc1,c3,f2,g1,g3,h2:Ba5,b8,d8,f8,h6,h8"), ["c3-b4"]);
        assert!(losing_moves("W:Wa1,c1,c3:Ba5,b8,d8,f8,h6,h8").is_empty());
    }
}
