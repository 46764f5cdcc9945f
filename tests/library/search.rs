use std::collections::HashSet;
use std::sync::Arc;

use shashki::notation::move_text;
use shashki::rules::{Color, Counters, DrawRules, Game, Outcome};
use shashki::search::{Analysis, Control, Limits, Proved, Score, Searcher, Skill, bench_positions};
use shashki::tablebase::{Judge, Tablebase, Wdl};

use crate::{game, position, random_game, rows};

fn searcher() -> Searcher {
    Searcher::new(8).unwrap()
}

/// So that the search's own knowledge of the rules is what is tested.
fn without_tables() -> Searcher {
    let mut searcher = searcher();
    searcher.tablebase = Arc::new(Tablebase::none());
    searcher
}

fn best(game: &Game, analysis: &Analysis) -> String {
    move_text(game.position(), analysis.best_move().unwrap())
}

fn played_out(game: &Game, analysis: &Analysis) -> Game {
    let mut game = game.clone();
    for &mv in &analysis.lines[0].pv {
        assert!(game.position().legal_moves().contains(&mv), "{mv:?} in {}", game.position());
        game.play(mv);
    }
    game
}

#[test]
fn every_combination_is_found() {
    for row in rows(include_str!("../data/tactics.txt")) {
        let (fen, winning) = row.split_once(" ; ").unwrap();
        let game = Game::new(position(fen));
        for limits in [Limits::nodes(1_000_000), Limits::nodes(1_000_000).to_play()] {
            let analysis = searcher().search(&game, &limits);
            assert!(winning.contains(&best(&game, &analysis)) && analysis.score() > Score(80), "{fen}: {analysis:?}");
        }
    }
}

#[test]
fn pruning_hides_no_deep_combination() {
    for row in rows(include_str!("../data/combinations.txt")) {
        let (fen, winning) = row.split_once(" ; ").unwrap();
        let game = Game::new(position(fen));
        let is_found_within = |nodes| {
            let analysis = searcher().search(&game, &Limits::nodes(nodes));
            winning.contains(&best(&game, &analysis)) && analysis.score() > Score(50)
        };
        assert!([30_000, 300_000, 6_000_000].into_iter().any(is_found_within), "{fen}");
    }
}

#[test]
fn an_analysis_finds_long_sacrifices_that_play_has_not_seen_yet() {
    let solved = |limits: Limits| {
        let is_solved = |row: &&str| {
            let (fen, winning) = row.split_once(" ; ").unwrap();
            let game = Game::new(position(fen));
            let analysis = searcher().search(&game, &limits);
            winning.contains(&best(&game, &analysis)) && analysis.score() > Score(50)
        };
        rows(include_str!("../data/problems.txt")).take(60).filter(is_solved).count()
    };
    let [analysing, playing] = [Limits::nodes(100_000), Limits::nodes(100_000).to_play()].map(solved);
    assert!(analysing >= 55 && playing < analysing, "{analysing} {playing}");
}

#[test]
fn only_a_long_search_for_a_move_presses_and_it_gives_up_little() {
    let mut other_moves = 0;
    for game in bench_positions().map(Game::new) {
        let both = |limits: Limits| {
            [true, false].map(|presses| {
                let mut searcher = searcher();
                searcher.settings.presses = presses;
                searcher.search(&game, &limits).lines.remove(0)
            })
        };
        for limits in [Limits::nodes(150_000), Limits::nodes(150_000).to_score(), Limits::nodes(20_000).to_play()] {
            let [pressing, plain] = both(limits);
            assert_eq!(pressing, plain);
        }
        let [pressing, plain] = both(Limits::nodes(150_000).to_play());
        assert!(pressing.score >= plain.score.min(Score(25)) - 15, "{game:?}");
        other_moves += usize::from(pressing.pv[0] != plain.pv[0]);
    }
    assert!(other_moves > 0);
}

#[test]
fn the_quickest_win_is_scored_by_its_length_and_shown_to_the_end() {
    for mut searcher in [searcher(), without_tables()] {
        let game = Game::new(position("W:WKa5,a7:BKg1"));
        let analysis = searcher.search(&game, &Limits::depth(20));
        assert_eq!((best(&game, &analysis), analysis.score().men()), ("a5-b6".into(), 99.91));
        assert_eq!(played_out(&game, &analysis).outcome(), Some(Outcome::Win(Color::White)));
    }
}

#[test]
fn a_limit_begun_in_the_history_spoils_a_win_even_if_the_hash_remembers_it() {
    for mut searcher in [searcher(), without_tables()] {
        let mut score_after = |material_plies, rules| {
            searcher.settings.draw_rules = rules;
            let game =
                Game::with_counters(position("W:WKa5,a7:BKg1"), Counters { material_plies, ..Counters::default() });
            searcher.search(&game, &Limits::depth(16)).score()
        };
        assert_eq!(score_after(0, DrawRules::Official), Score::win_in(9));
        assert_eq!(score_after(9, DrawRules::Official), Score::DRAW);
        assert_eq!(score_after(9, DrawRules::Repetition), Score::win_in(9));
    }
}

#[test]
fn blocking_wins_on_the_last_ply() {
    for mut searcher in [searcher(), without_tables()] {
        let game =
            Game::with_counters(position("W:WKb2,Ke1:BKa1"), Counters { material_plies: 9, ..Counters::default() });
        let analysis = searcher.search(&game, &Limits::depth(6));
        assert_eq!((best(&game, &analysis), analysis.score()), ("e1-c3".into(), Score::win_in(1)));
    }
}

#[test]
fn a_lost_side_takes_a_third_repetition_but_gains_nothing_from_a_second() {
    let about_to = game("W:WKa3,Kb8,Kc1,Ke1,a1,g1:BKd8", "a3-b4 d8-h4 b4-a3 h4-d8 a3-b4 d8-h4 b4-a3");
    let analysis = searcher().search(&about_to, &Limits::depth(8));
    assert_eq!((best(&about_to, &analysis), analysis.score()), ("h4-d8".into(), Score::DRAW));
    let once = game("W:WKa3,Kb8,Kc1,Ke1,a1,g1:BKd8", "a3-b4 d8-h4 b4-a3");
    assert!(searcher().search(&once, &Limits::depth(8)).score() < Score(-100));
}

#[test]
fn where_the_host_plays_on_past_a_draw_the_move_is_still_good() {
    for material_plies in [9, 10, 20] {
        let game = Game::with_counters(position("W:WKa5,a7:BKg1"), Counters { material_plies, ..Counters::default() });
        let analysis = searcher().search(&game, &Limits::depth(14));
        assert_eq!((best(&game, &analysis), analysis.score()), ("a5-b6".into(), Score::DRAW));
    }
    // Outside the tables every move draws by the limit, and some give a king away.
    let game = Game::with_counters(
        position("W:WKa3,Kc1:BKe5,Kh4,b8,d8,f8"),
        Counters { king_plies: 29, ..Counters::default() },
    );
    let analysis = searcher().search(&game, &Limits::depth(6));
    assert_eq!(analysis.score(), Score::DRAW);
    assert!(!game.position().play(analysis.best_move().unwrap()).must_capture());
    assert_eq!(searcher().search(&game, &Limits::depth(20).to_play()).best_move(), {
        searcher().search(&Game::new(*game.position()), &Limits::nodes(4000).to_play()).best_move()
    });
}

#[test]
fn one_thread_is_deterministic_and_keeps_to_a_node_limit() {
    let [first, second] = [(); 2].map(|()| searcher().search(&Game::default(), &Limits::nodes(50_000)));
    assert_eq!((first.nodes, first.depth, &first.lines), (second.nodes, second.depth, &second.lines));
    assert!((50_000..50_100).contains(&first.nodes));
}

#[test]
fn several_lines_are_distinct_and_sorted() {
    let mut searcher = searcher();
    searcher.settings.lines = 20;
    let lines = searcher.search(&Game::default(), &Limits::depth(8)).lines;
    assert_eq!(lines.iter().map(|line| line.pv[0]).collect::<HashSet<_>>().len(), 7);
    assert!(lines.is_sorted_by(|a, b| a.score >= b.score));
}

/// Plays each line out, and returns how many claimed a result.
fn check_claims(game: &Game, analysis: &Analysis) -> usize {
    let claims = analysis.lines.iter().filter(|line| {
        let mut end = game.clone();
        for &mv in &line.pv {
            assert!(!line.score.is_decisive() || end.outcome().is_none(), "{game:?}: {line:?}");
            end.play(mv);
        }
        let winner = if line.score > Score::DRAW { game.position().side() } else { !game.position().side() };
        if line.score.is_decisive() {
            assert_eq!(end.outcome(), Some(Outcome::Win(winner)), "{}: {line:?}", game.position());
        }
        assert!(line.score.plies_to_end().is_none_or(|plies| plies == line.pv.len()), "{}: {line:?}", game.position());
        line.score.is_decisive()
    });
    claims.count()
}

#[test]
fn every_claimed_win_is_shown_to_its_end_with_any_number_of_threads() {
    for (threads, lines) in [(1, 1), (1, 3), (3, 1)] {
        let (mut searcher, mut claims) = (searcher(), 0);
        searcher.set_threads(threads).unwrap();
        searcher.settings.lines = lines;
        for mut game in (0..12).map(random_game) {
            while game.undo().is_some() {
                let mut analysis = searcher.search(&game, &Limits::depth(6));
                // A helper may be cut off with a proof and no line yet. A longer search has to show that win.
                if threads > 1 && analysis.proved() == Some(Proved::Win) && analysis.lines[0].pv.len() == 1 {
                    let (first, limits) = (&analysis.lines[0].pv, Limits::depth(20));
                    analysis = self::searcher().search_among(&game, first, &limits, &Control::running(), |_| {});
                    assert_eq!(analysis.proved(), Some(Proved::Win), "{game:?}");
                }
                claims += check_claims(&game, &analysis);
            }
        }
        assert!(claims > 50, "{claims}");
    }
}

#[test]
fn a_search_that_is_cut_off_claims_only_what_holds() {
    let (mut searcher, tables) = (without_tables(), Tablebase::built_in());
    let mut claims = 0;
    for mut game in (0..150).map(random_game) {
        while game.undo().is_some() && game.position().occupied().count() <= 4 {
            let truth = Judge::new(&tables, DrawRules::Official).verdict(&game).unwrap().wdl;
            for nodes in [30, 100, 300, 1000] {
                let analysis = searcher.search(&game, &Limits::nodes(nodes));
                let line = &analysis.lines[0];
                assert!(line.score.plies_to_end().is_none_or(|plies| plies == line.pv.len()), "{game:?}");
                if line.score.is_decisive() {
                    claims += 1;
                    assert_eq!(truth, if line.score > Score::DRAW { Wdl::Win } else { Wdl::Loss }, "{game:?}");
                }
            }
        }
    }
    assert!(claims > 100, "{claims}");
}

#[test]
fn draws_found_near_a_move_limit_do_not_spoil_the_same_position_afresh() {
    let moves = "30-25 1-6 17-3 6-9 25-30 9-2 3-17 2-9 30-25 9-23 31-22 23-5 22-15 5-23 15-28 23-12 17-14 12-26 \
                 25-30 26-22 14-27 22-25 27-9 25-29 21-7 29-8 28-32 8-29";
    let near_the_limit = game("W:WK17,K21,K30,K31:BK1,4", moves);
    let mut searcher = Searcher::new(16).unwrap();
    assert_eq!(searcher.search(&near_the_limit, &Limits::depth(18)).proved(), None);
    let afresh = Game::new(*near_the_limit.position());
    assert_eq!(searcher.search(&afresh, &Limits::depth(18)).proved(), Some(Proved::Win));
}

#[test]
fn a_search_stopped_before_it_starts_still_has_a_scored_move() {
    let control = Control::running();
    control.stop();
    let analysis = searcher().search_with(&Game::default(), &Limits::default(), &control, |_| {});
    assert!(analysis.depth >= 1 && analysis.best_move().is_some());
}

#[test]
fn a_beginner_misses_combinations_but_leaves_no_man_hanging() {
    let mut beginner = searcher();
    beginner.settings.skill = Skill::BEGINNER;
    let mut choice = |fen, seed| {
        beginner.settings.seed = seed;
        let game = Game::new(position(fen));
        best(&game, &beginner.search(&game, &Limits::nodes(100_000).to_play()))
    };
    let tactics = rows(include_str!("../data/tactics.txt")).map(|row| row.split_once(" ; ").unwrap());
    // Several exercises are three plies long, which even one ply and its captures can see.
    let tries = tactics.flat_map(|exercise| (0..10).map(move |seed| (exercise, seed)));
    let missed = tries.filter(|((fen, winning), seed)| !winning.contains(&choice(fen, *seed))).count();
    assert!(missed >= 30, "only {missed} of 150 were missed");
    // Only c3-b4 gives a man away for nothing.
    let hanging = "W:Wc1,c3,f2,g1,g3,h2:Ba5,b8,d8,f8,h6,h8";
    assert!((0..50).filter(|&seed| choice(hanging, seed) == "c3-b4").count() <= 2);
}
