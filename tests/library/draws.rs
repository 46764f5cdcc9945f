use rand::seq::IteratorRandom;
use shashki::notation::play_moves;
use shashki::rules::{Color, Counters, DrawReason, DrawRules, Game, Move, Outcome};

use crate::{game, position, random};

/// Plays harmless moves that `allowed` accepts, never repeating a position, up to `plies` or the end.
fn shuffle(start: &Game, plies: usize, allowed: impl Fn(&Game, Move) -> bool) -> Game {
    let attempt = |seed| {
        let (mut game, mut random) = (start.clone(), random(seed));
        while game.outcome().is_none() && game.moves().len() < start.moves().len() + plies {
            let is_harmless = |&mv: &Move| {
                let after = game.position().play(mv);
                !mv.changes_material()
                    && !after.must_capture()
                    && after.can_move()
                    && !game.positions().contains(&after)
            };
            let mv = game
                .position()
                .legal_moves()
                .into_iter()
                .filter(|mv| is_harmless(mv) && allowed(&game, *mv))
                .choose(&mut random)?;
            game.play(mv);
        }
        Some(game)
    };
    (0..2000).find_map(attempt).expect("no harmless line was found")
}

fn is_king_move(game: &Game, mv: Move) -> bool {
    game.position().kings().contains(mv.from())
}

/// Moves a man only when the king-move limit is near.
fn stalls(game: &Game, mv: Move) -> bool {
    is_king_move(game, mv) == (game.counters().king_plies < 26)
}

fn ending(fen: &str, allowed: impl Fn(&Game, Move) -> bool) -> (usize, Option<Outcome>) {
    let game = shuffle(&Game::new(position(fen)), 200, allowed);
    assert_eq!(game.outcome_under(DrawRules::Repetition), None);
    (game.moves().len(), game.outcome())
}

fn drawn(plies: usize, reason: DrawReason) -> (usize, Option<Outcome>) {
    (plies, Some(Outcome::Draw(reason)))
}

#[test]
fn the_third_occurrence_draws() {
    let there_and_back = "a3-b4 h6-g5 b4-a3 g5-h6 ";
    assert_eq!(game("W:WKa3,h2:BKh6,a7", there_and_back).outcome(), None);
    let mut repeated = game("W:WKa3,h2:BKh6,a7", &there_and_back.repeat(2));
    assert_eq!(repeated.outcome_under(DrawRules::Repetition), Some(Outcome::Draw(DrawReason::Repetition)));
    repeated.undo();
    assert_eq!(repeated.outcome(), None);
}

#[test]
fn fifteen_moves_by_kings_draw_and_a_man_restarts_the_count() {
    assert_eq!(ending("W:WKc1,a1,g1:BKf8,b8,h8", is_king_move), drawn(30, DrawReason::KingMoves));
    let restarted = shuffle(&game("W:WKc1,a1,g1:BKf8,b8,h8", "c1-d2 f8-e7 g1-h2"), 200, is_king_move);
    assert_eq!((restarted.moves().len(), restarted.outcome()), drawn(33, DrawReason::KingMoves));
}

#[test]
fn three_kings_have_fifteen_moves_even_if_a_man_moves() {
    assert_eq!(ending("W:WKa3,Kc1,Kd2,a1:BKh4", stalls), drawn(30, DrawReason::ThreeKings));
}

#[test]
fn unchanged_material_draws_after_5_30_or_60_moves() {
    assert_eq!(ending("W:WKc1:BKb8", is_king_move), drawn(10, DrawReason::UnchangedMaterial));
    assert_eq!(ending("W:WKc1,a1:BKb8", |_, _| true), drawn(10, DrawReason::UnchangedMaterial));
    assert_eq!(ending("W:WKc1,a1:BKf8,h8", stalls), drawn(60, DrawReason::UnchangedMaterial));
    assert_eq!(ending("W:WKc1,a1,g1:BKf8,h8", stalls), drawn(60, DrawReason::UnchangedMaterial));
    assert_eq!(ending("W:WKc1,a1,g1:BKf8,b8,h8", stalls), drawn(120, DrawReason::UnchangedMaterial));
}

#[test]
fn a_promotion_or_a_capture_restarts_the_material_count() {
    assert_eq!(game("W:WKc1,a7:BKh4", "c1-a3 h4-e1").counters().material_plies, 2);
    assert_eq!(game("W:WKc1,a7:BKh4", "c1-a3 h4-e1 a7-b8").counters().material_plies, 0);
    assert_eq!(game("W:WKc1,Kb8:BKh4", "c1-g5 h4:f6").counters(), Default::default());
}

#[test]
fn a_lone_king_alone_on_the_long_diagonal_draws_in_five_moves() {
    let keeps_it = |game: &Game, mv| {
        let after = game.position().play(mv);
        game.counters().diagonal_limit(&after).is_some()
    };
    assert_eq!(ending("W:WKa3,Kc1,Ke1:BKh8", keeps_it), drawn(10, DrawReason::LongDiagonal));
    assert_eq!(ending("W:WKa3,g1,e1:BKh8", keeps_it), drawn(10, DrawReason::LongDiagonal));
    let plies = |fen, moves| game(fen, moves).counters().diagonal_plies;
    assert_eq!(plies("W:WKa3,Kc1,Ke1:BKh8", "a3-b4 h8-e5 b4-a5"), 3);
    assert_eq!(plies("W:WKa3,Kc1,Ke1:BKh8", "a3-b4 h8-e5 b4-a5 e5-h2 a5-b4 h2-e5"), 0, "the king left");
    assert_eq!(plies("W:Wa1,a3,Kd6:BKd4", "d6-b8 d4-h8"), 0, "a man shares the diagonal");
    assert_eq!(plies("W:Wa3,c1,e1:BKh8", "a3-b4 h8-g7"), 0, "the three have no king");
}

#[test]
fn a_win_on_the_last_ply_comes_before_the_draw() {
    let mut game =
        Game::with_counters(position("W:WKb2,Ke1:BKa1"), Counters { material_plies: 9, ..Counters::default() });
    assert_eq!(game.countdown().unwrap().left(), 1);
    play_moves(&mut game, "e1-c3").unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Win(Color::White)));
    game.undo();
    play_moves(&mut game, "e1-d2").unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Draw(DrawReason::UnchangedMaterial)));
}
