//! Varied starting positions, for self-play and for testing.

use std::collections::HashSet;
use std::iter::repeat_n;
use std::ops::RangeInclusive;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};
use rayon::prelude::*;

use super::{TrainError, random_stream};
use crate::eval::inputs::material;
use crate::rules::{Board, Color, Game, Piece, Position, Role, Setup, Square};
use crate::search::{Limits, Searcher};

/// Where a game of self-play starts. Games from openings alone would mostly repeat each other.
pub(super) fn random_start(ballot: &[Position], random: &mut impl Rng) -> Position {
    match random.random_range(0..20) {
        0..2 => random_opening(ballot, random),
        2..14 => drift(random_opening(ballot, random), random.random_range(3..=30), random),
        _ => scattered(random),
    }
}

/// Tries this many random moves, and keeps those after whose captures the material is as even as before.
fn drift(mut position: Position, tries: u32, random: &mut impl Rng) -> Position {
    let lead = |position: &Position| material(position) * if position.side() == Color::White { 1 } else { -1 };
    for _ in 0..tries {
        let is_fair = |next: &Position| lead(next) == lead(&position) || lead(next).abs() < lead(&position).abs();
        let next = wander(position, 1, random).filter(is_fair);
        // Random trades would soon empty the board.
        let is_kept =
            |next: &Position| next.occupied().count() == position.occupied().count() || random.random_bool(0.3);
        position = next.filter(is_kept).unwrap_or(position);
    }
    position
}

/// Pieces anywhere, as unnatural as in a composer's problem. The sides are about equal, and a few have kings.
pub(super) fn scattered(random: &mut impl Rng) -> Position {
    loop {
        let (worth, has_kings) = (random.random_range(4..=12), random.random_bool(0.3));
        let mut setup = Setup { side: Color::White, pieces: Vec::new() };
        for color in Color::ALL {
            let kings = if has_kings { random.random_range(0..=2) } else { 0 };
            let men = (worth + random.random_range(-1..=1) - 2 * kings).clamp(0, 12 - kings);
            let reach = random.random_range(4..=6);
            for role in repeat_n(Role::Man, men as usize).chain(repeat_n(Role::King, kings as usize)) {
                let is_free = |square: &Square| setup.pieces.iter().all(|(taken, _)| taken != square);
                let advance = |square: &Square| if color == Color::White { *square } else { square.turned() }.rank();
                let squares = Square::all().filter(|square| role == Role::King || advance(square) <= reach);
                let square = squares.filter(is_free).choose(random);
                setup.pieces.extend(square.map(|square| (square, Piece { color, role })));
            }
        }
        // Pending captures are played out, unless they would clear the crowd away.
        let settled = setup.position().ok().and_then(|position| wander(position, 0, random));
        if let Some(position) = settled.filter(|it| it.occupied().count() + 3 >= setup.pieces.len() as u32) {
            return position;
        }
    }
}

/// The start, a ballot position or a flying set-up, and then a few random moves.
pub(super) fn random_opening(ballot: &[Position], random: &mut impl Rng) -> Position {
    loop {
        let (start, plies) = match random.random_range(0..10) {
            0..=2 => (Some(Position::start()), 2..=9),
            3..=5 => (ballot.choose(random).copied(), 0..=5),
            _ => (flying_set_up(random), 0..=4),
        };
        let plies = random.random_range(plies);
        if let Some(position) = start.and_then(|start| wander(start, plies, random)) {
            return position;
        }
    }
}

/// Takes some men of both sides off the board, and flies others to random squares.
fn flying_set_up(random: &mut impl Rng) -> Option<Position> {
    let start = Position::start();
    let removed = *[0, 0, 0, 1, 2, 3, 4, 5].choose(random)?;
    let mut setup = Setup { side: Color::White, pieces: Vec::new() };
    for color in Color::ALL {
        let flown = random.random_range(1..=3);
        let staying = start.pieces(color).into_iter().sample(random, 12 - removed - flown);
        let own_half = |square: &Square| if color == Color::White { square.rank() <= 5 } else { square.rank() >= 2 };
        let landings =
            Square::all().filter(|square| own_half(square) && !staying.contains(square)).sample(random, flown);
        let man = start.piece_at(staying[0])?;
        setup.pieces.extend(staying.into_iter().chain(landings).map(|square| (square, man)));
    }
    setup.position().ok()
}

/// Plays random moves, and then any captures that they lead to.
fn wander(mut position: Position, plies: u32, random: &mut impl Rng) -> Option<Position> {
    let mut played = 0;
    while played < plies || position.must_capture() {
        position = position.play(*position.legal_moves().choose(random)?);
        played += 1;
    }
    position.can_move().then_some(position)
}

/// Distinct quiet openings in which a search of `nodes` gives one side an edge within `edge`
/// hundredths of a man. `advance` is told of each one found.
pub fn unbalanced_openings(
    count: usize,
    edge: RangeInclusive<i32>,
    nodes: u64,
    seed: u64,
    advance: impl Fn(),
) -> Result<Vec<Position>, TrainError> {
    const BATCH: u64 = 64;
    const MOST_TRIES_AN_OPENING: u64 = 1000;
    let ballot = ballot_positions();
    let try_one = |searcher: &mut Searcher, number: u64| {
        let position = random_opening(&ballot, &mut random_stream(seed, number));
        let men = position.own().count();
        searcher.clear();
        let mut has_edge = |nodes| {
            edge.contains(&searcher.search(&Game::new(position), &Limits::nodes(nodes).to_score()).score().0.abs())
        };
        (men >= 9
            && men == position.enemy().count()
            && position.kings().is_empty()
            && has_edge(nodes / 32)
            && has_edge(nodes))
        .then_some(position)
    };
    let (mut openings, mut seen) = (Vec::new(), HashSet::<Board>::new());
    for first in (0..MOST_TRIES_AN_OPENING.saturating_mul(count as u64)).step_by(8 * BATCH as usize) {
        let try_batch = |batch| {
            let mut searcher = Searcher::new(2)?;
            Ok((0..BATCH).filter_map(|n| try_one(&mut searcher, first + batch * BATCH + n)).collect())
        };
        let found: Vec<Vec<Position>> = (0..8).into_par_iter().map(try_batch).collect::<Result<_, TrainError>>()?;
        for position in found.into_iter().flatten().filter(|position| seen.insert(position.as_white())) {
            openings.push(position);
            advance();
            if openings.len() == count {
                return Ok(openings);
            }
        }
    }
    Err(TrainError::Unusable(format!("only {} openings have such an edge", openings.len())))
}

pub(super) fn ballot_positions() -> Vec<Position> {
    crate::openings::ballot().iter().map(|opening| *opening.game.position()).collect()
}
