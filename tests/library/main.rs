//! Tests of the library. They share one binary, which links once.

mod book;
mod collection;
mod draws;
mod eval;
mod exercises;
mod first_moves;
mod hub_messages;
mod hub_session;
mod notation;
mod output;
mod printed;
mod proof;
mod reference;
mod rules;
mod search;
mod tablebase;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use shashki::notation::play_moves;
use shashki::rules::{Game, Position};

fn position(fen: &str) -> Position {
    fen.parse().unwrap_or_else(|error| panic!("{fen}: {error}"))
}

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(fen));
    play_moves(&mut game, moves).unwrap();
    game
}

fn random(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn random_game(seed: u64) -> Game {
    let (mut game, mut random) = (Game::default(), random(seed));
    while game.outcome().is_none() {
        game.play(*game.position().legal_moves().choose(&mut random).unwrap());
    }
    game
}

/// The lines of a data file that are not comments.
fn rows(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.starts_with('#'))
}
