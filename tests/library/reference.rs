//! A second move generator, slow and plain, against which the real one is checked.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use shashki::hub::{Numbering, parse_position, position_text};
use shashki::notation::{move_text, parse_move};
use shashki::rules::{Color, Piece, Position, Role, Setup, Square, perft};

type Cell = (i8, i8);
type Pieces = BTreeMap<Cell, Piece>;
/// The stops, the victims in order, and whether the piece ends as a king.
type Path = (Vec<Cell>, Vec<Cell>, bool);

const DIAGONALS: [Cell; 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];

fn cell(square: Square) -> Cell {
    (square.file() as i8, square.rank() as i8)
}

fn pieces_of(position: &Position) -> Pieces {
    Square::all().filter_map(|square| Some((cell(square), position.piece_at(square)?))).collect()
}

fn ray(from: Cell, way: Cell) -> Vec<Cell> {
    (1..8)
        .map(|n| (from.0 + n * way.0, from.1 + n * way.1))
        .filter(|at| (0..8).contains(&at.0) && (0..8).contains(&at.1))
        .collect()
}

fn crowns(side: Color, at: Cell) -> bool {
    at.1 == if side == Color::White { 7 } else { 0 }
}

/// Every way to complete `path` with at least one more jump.
fn jumps(others: &Pieces, side: Color, path: &Path) -> Vec<Path> {
    let (stops, victims, is_king) = path;
    let reach = if *is_king { 8 } else { 1 };
    let mut complete = Vec::new();
    for way in DIAGONALS {
        let Some(victim) = ray(stops[stops.len() - 1], way).into_iter().take(reach).find(|at| others.contains_key(at))
        else {
            continue;
        };
        if others[&victim].color == side || victims.contains(&victim) {
            continue;
        }
        let landings = ray(victim, way).into_iter().take(reach).take_while(|at| !others.contains_key(at));
        let jumped =
            |to| ([&stops[..], &[to]].concat(), [&victims[..], &[victim]].concat(), *is_king || crowns(side, to));
        let stopping: Vec<Path> = landings.map(jumped).collect();
        let going_on: Vec<Path> = stopping.iter().flat_map(|path| jumps(others, side, path)).collect();
        complete.extend(if going_on.is_empty() { stopping } else { going_on });
    }
    complete
}

fn paths(pieces: &Pieces, side: Color) -> Vec<Path> {
    let (mut captures, mut steps) = (Vec::new(), Vec::new());
    for (&from, piece) in pieces.iter().filter(|(_, piece)| piece.color == side) {
        let is_king = piece.role == Role::King;
        let mut others = pieces.clone();
        others.remove(&from);
        captures.extend(jumps(&others, side, &(vec![from], Vec::new(), is_king)));
        for way in DIAGONALS.into_iter().filter(|way| is_king || (way.1 == 1) == (side == Color::White)) {
            let targets =
                ray(from, way).into_iter().take(if is_king { 8 } else { 1 }).take_while(|at| !pieces.contains_key(at));
            steps.extend(targets.map(|to| (vec![from, to], Vec::new(), is_king || crowns(side, to))));
        }
    }
    if captures.is_empty() { steps } else { captures }
}

fn check(position: &Position) {
    let (before, moves) = (pieces_of(position), position.legal_moves());
    let expected: BTreeSet<Path> = paths(&before, position.side()).into_iter().collect();
    let mut found = Vec::new();
    for &mv in &moves {
        let after = position.play(mv);
        let is_king = after.kings().contains(mv.to());
        let cells = |squares: &[Square]| squares.iter().copied().map(cell).collect::<Vec<_>>();
        found.extend(position.routes(mv).iter().map(|route| (cells(&route.stops), cells(&route.victims), is_king)));

        let mut pieces = before.clone();
        pieces.retain(|&at, _| at != cell(mv.from()) && mv.captured().into_iter().all(|victim| cell(victim) != at));
        pieces.insert(
            cell(mv.to()),
            Piece { color: position.side(), role: if is_king { Role::King } else { Role::Man } },
        );
        assert_eq!(pieces_of(&after), pieces, "{position} {mv:?}");
        assert_eq!(after, Position::from(*after), "the incremental key is wrong after {mv:?} in {position}");
        assert_eq!(parse_move(position, &move_text(position, mv)), Ok(mv), "{position}");
        for numbering in [Numbering::B8, Numbering::A1] {
            assert_eq!(numbering.parse_move(position, &numbering.move_text(mv)), Ok(mv));
        }
    }
    found.sort();
    assert_eq!(found, Vec::from_iter(expected), "{position}");
    assert_eq!(perft(position, 1), moves.len() as u64, "{position}");
    assert_eq!(perft(position, 2), moves.iter().map(|&mv| position.play(mv).legal_moves().len() as u64).sum::<u64>());
    assert_eq!(position.can_move(), !moves.is_empty());
    assert_eq!(position.must_capture(), moves.iter().any(|mv| mv.is_capture()));
    assert_eq!(position.as_white().legal_moves().len(), moves.len());
    assert_eq!(position.to_string().parse(), Ok(*position));
    assert_eq!(parse_position(&position_text(position)), Ok(*position));
}

fn any_position() -> impl Strategy<Value = Position> {
    let pieces =
        prop::collection::btree_map(0..32usize, (prop::bool::weighted(0.35), prop::bool::weighted(0.3)), 2..18);
    (any::<bool>(), pieces).prop_filter_map("too many pieces", |(white_moves, pieces)| {
        let side = if white_moves { Color::White } else { Color::Black };
        let piece = |(index, (is_own, is_king)): (usize, (bool, bool))| {
            let (square, color) = (Square::from_index(index), if is_own { side } else { !side });
            (square, Piece { color, role: if is_king || crowns(color, cell(square)) { Role::King } else { Role::Man } })
        };
        Setup { side, pieces: pieces.into_iter().map(piece).collect() }.position().ok()
    })
}

proptest! {
    #![proptest_config(Config { cases: 10_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn both_generators_agree_on_random_set_ups(position in any_position()) {
        check(&position);
    }
}

#[test]
fn both_generators_agree_in_random_games() {
    (0..100).for_each(|seed| crate::random_game(seed).positions().iter().for_each(check));
}

#[test]
fn both_generators_agree_on_the_perft_positions() {
    crate::rows(include_str!("../data/perft.txt"))
        .for_each(|row| check(&crate::position(row.split(';').next().unwrap())));
}
