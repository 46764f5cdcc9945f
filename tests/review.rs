//! Reviews of positions whose truth is proved, or was found by searches of many millions of nodes.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shashki::notation::line_text;
use shashki::pdn::{GameRecord, Mark, Reader};
use shashki::review::{
    DEFAULT_NODES, GameView, Interrupt, Language, MoveReview, Remark, Reviewer, annotate, remove_scores, report_entry,
};
use shashki::rules::{DrawRules, Game, Position};
use shashki::search::{Limits, Score, Searcher};

/// f2-e3 gives one man and takes all four.
const SHOT: &str = "[FEN \"W:We1,f2:Bb4,b6,d6,f4\"]";
/// Only a5-b6 wins within the move limit.
const ENDING: &str = "[FEN \"W:WKa5,a7:BKg1\"]";

fn read(pdn: &str) -> GameRecord {
    Reader::new(pdn.as_bytes()).next().unwrap().unwrap()
}

fn reviewer(depth: u32) -> Reviewer {
    Reviewer::new(Searcher::new(1).unwrap(), Limits::depth(depth))
}

fn review(record: &GameRecord) -> Vec<MoveReview> {
    reviewer(6).review(&record.game(), &Interrupt::default(), || {}).unwrap()
}

fn review_at(nodes: u64, fen: &str, moves: &str) -> Vec<MoveReview> {
    let game = read(&format!("[FEN \"{fen}\"] {moves}")).game();
    Reviewer::new(Searcher::new(32).unwrap(), Limits::nodes(nodes)).review(&game, &Interrupt::default(), || {}).unwrap()
}

/// The marked plies, from 0.
fn verdicts(reviews: &[MoveReview]) -> Vec<(usize, Remark)> {
    reviews.iter().enumerate().filter_map(|(ply, review)| Some((ply, *review.remarks.first()?))).collect()
}

fn annotated(mut record: GameRecord, language: Language) -> GameRecord {
    let reviews = review(&record);
    annotate(&mut record, &reviews, language);
    read(&record.to_string())
}

fn one_line(record: &GameRecord) -> String {
    record.to_string().replace('\n', " ")
}

#[test]
fn a_missed_combination_is_shown_to_its_end() {
    let record = read(&format!("{SHOT} 1. e1-d2"));
    let review = &review(&record)[0];
    assert_eq!(review.remarks[0].mark(), Some(Mark::Blunder));
    assert!(review.remarks.contains(&Remark::MissedCombination));
    assert_eq!(line_text(&record.start, &review.better.as_ref().unwrap().pv), ["f2-e3", "f4:d2", "e1:c3:a5:c7:e5"]);
}

#[test]
fn a_combination_is_praised_and_its_forced_moves_are_not_judged() {
    let reviews = review(&read(&format!("{SHOT} 1. f2-e3 f4:d2 2. e1:e5")));
    let remarks: Vec<_> = reviews.iter().map(|review| &review.remarks[..]).collect();
    assert_eq!(remarks, [&[Remark::Combination][..], &[], &[]]);
    let scores: Vec<_> = reviews.iter().map(|review| review.score).collect();
    assert_eq!(scores, [Score::win_in(2), -Score::win_in(1), Score::win_in(0)]);
}

#[test]
fn a_losing_move_gets_its_refutation_and_a_score_from_whites_side() {
    let record = annotated(read("[FEN \"B:We1,f2:Bb4,b6,d6,g5\"] 1... g5-f4"), Language::English);
    let text = one_line(&record);
    assert!(text.contains("1... g5-f4?? {[%eval +99.97] A losing move. Allows a combination.}"), "{text}");
    assert!(text.contains("({Refutation:} 1... g5-f4 2. f2-e3 f4:d2 3. e1:c3:a5:c7:e5 {[%eval +99.96]})"), "{text}");
    assert_ne!(record.moves[0].variations[0][0].mv, record.moves[0].mv);
}

#[test]
fn the_tables_prove_a_missed_win() {
    let missed = &review(&read(&format!("{ENDING} 1. a7-b8")))[0];
    assert_eq!(missed.remarks, [Remark::MissedWin, Remark::MissedOnlyMove, Remark::ByTables]);
    assert_eq!(missed.score, Score::DRAW);
}

#[test]
fn a_review_follows_its_searchers_draw_rules_and_leaves_them() {
    let mut searcher = Searcher::new(1).unwrap();
    searcher.settings.draw_rules = DrawRules::Repetition;
    let game = read(&format!("{ENDING} 1. a5-b4 g1-h2 2. b4-a3 h2-f4 3. a3-b4 f4-h2 4. b4-a5 h2-g1")).game();
    let unhurried = Reviewer::new(&mut searcher, Limits::depth(6)).review(&game, &Interrupt::default(), || {}).unwrap();
    assert_eq!(searcher.settings.draw_rules, DrawRules::Repetition);
    assert!(unhurried[7].score.chances().is_lost());
    assert_eq!(review(&(&game).into())[7].score, Score::DRAW);
}

/// A short search takes the game for lost three moves sooner, as it misses the defence f6-e5.
#[test]
fn the_move_that_lost_is_found_where_the_last_defence_is_deep() {
    let start = "B:Wa1,a3,a5,b4,e1,e3,g1,g3,h2:Bc5,c7,d6,d8,e5,e7,g5,g7,h8";
    let reviews = review_at(DEFAULT_NODES, start, "g5-h4 g3-f4 e5:g3 h2:f4 g7-f6 f4-g5 h4-g3 g5-h6 f6-e5 e3-f4");
    let errors = verdicts(&reviews).into_iter().filter(|&(ply, _)| reviews[ply].better.is_some());
    assert_eq!(errors.collect::<Vec<_>>(), [(6, Remark::Losing)]);
    let before = "B:Wa1,a3,a5,b4,e1,e3,g1,g5:Bc5,c7,d6,d8,e7,f6,h4,h8".parse::<Position>().unwrap();
    assert_eq!(line_text(&before, &reviews[6].better.as_ref().unwrap().pv)[0], "f6-e5");
}

#[test]
fn a_lost_game_that_gets_worse_has_no_more_errors_and_its_winner_no_praise() {
    let start = "W:Wa5,c1,c3,d4,g1:Ba3,a7,c7,d8,f8";
    let moves = "g1-f2 a7-b6 d4-e5 f8-g7 f2-e3 d8-e7 c3-b4 a3:c5 e5-d6 c7:e5 a5:c7 c5-d4 e3:c5 e5-f4 c7-b8 f4-e3 b8-a7";
    let reviews = review_at(DEFAULT_NODES, start, moves);
    assert_eq!(verdicts(&reviews), [(1, Remark::Losing)]);
    // The win is proved before c3-b4, and stays so.
    assert!(reviews[5..].iter().all(|review| review.score.is_decisive()), "{reviews:?}");
}

#[test]
fn a_sacrifice_that_alone_saves_the_game_is_praised_once() {
    let reviews = review_at(5000, "B:Wa5,b4,c1,g3,g5,h4:Bb8,c7,d6,e7,f8", "c7-b6 a5:c7:e5 e7-f6 e5:g7 f8:h6:f4:h2");
    assert_eq!(verdicts(&reviews), [(0, Remark::OnlyMove)]);
}

#[test]
fn winning_back_a_man_is_not_praised() {
    let moves = "c3-b4 f6-e5 e3-f4 g7-f6 d2-e3 b6-c5 b4-a5 f8-g7 b2-c3 f6-g5 e3-d4 g5:e3 d4:b6 a7:c5 f2:d4:b6 b8-a7 c3-b4 a7:c5";
    let reviews = review_at(2000, &Game::default().position().to_string(), moves);
    assert_eq!(reviews[15].remarks, []);
}

#[test]
fn without_scores_a_review_keeps_its_words_and_all_of_a_persons() {
    let mut record = annotated(read(&format!("{SHOT} 1. e1-d2! {{[%eval 0.3] Mine.}} b4-a3")), Language::English);
    remove_scores(&mut record);
    assert_eq!(record.moves[0].comments[0], "[%eval 0.3] Mine.");
    assert!(record.moves[0].comments[1].ends_with("There was a combination."));
    let text = one_line(&record);
    assert!(text.contains("({Better:} 1. f2-e3 f4:d2 2. e1:c3:a5:c7:e5)"), "{text}");
    assert_eq!(text.matches("[%").count(), 1, "{text}");
}

#[test]
fn no_move_is_blamed_in_a_position_that_is_lost_already() {
    let mut game = Game::new("B:WKa3,Kc1,Kd2,Kh8:BKh4".parse().unwrap());
    for mv in game.position().legal_moves() {
        game.play(mv);
        assert_eq!(review(&(&game).into())[0].remarks, [], "{mv:?}");
        game.undo();
    }
}

#[test]
fn a_repetition_that_nobody_claimed_does_not_reset_the_counts() {
    let moves = "c1-b2 d8-h4 b2-c1 h4-d8 ".repeat(3) + "c1-b2 d8-h4 b2-c1";
    let reviews = review(&read(&format!("[FEN \"W:WKa3,Kc1,Kd2:BKd8\"] {moves}")));
    // The win takes 22 of the 30 plies, so it is gone long before the last move.
    assert_eq!(reviews[14].remarks, []);
    assert!(reviews.iter().any(|review| review.remarks.contains(&Remark::MissedWin)));
}

#[test]
fn a_move_past_a_limit_changes_no_verdict_before_it() {
    let to_the_limit = "[FEN \"W:WKd4,Kd2,Kg5:BKh4\"] d4-f6 h4-g3 d2-b4 g3-c7 f6-c3 c7-b8 b4-a5 b8-h2 a5-b6 h2-b8 c3-h8 \
        b8-a7 b6-a5 a7-c5 h8-c3 c5-b4 c3-d4 b4-f8 g5-h6 f8-d6 h6-g5 d6-a3 d4-a7 a3-c1 g5-d8 c1-a3 d8-c7 a3-b2 a7-g1 b2-a1";
    let remarks = |pdn: &str| review(&read(pdn)).into_iter().map(|it| it.remarks).take(30).collect::<Vec<_>>();
    let before = remarks(to_the_limit);
    assert!(before.iter().any(|remarks| remarks.contains(&Remark::MissedWin)));
    assert_eq!(remarks(&format!("{to_the_limit} g1-e3")), before);
}

#[test]
fn moves_past_a_move_limit_are_judged_without_the_limits() {
    let moves = "1. a3-b4 h4-g5 2. b4-a5 g5-h6 3. a5-b6 h6-f8 4. b6-a7 f8-h6 5. a7-b8 h6-g5 6. b8-a7 g5-h4 7. a7-f2";
    let reviews = review(&read(&format!("[FEN \"W:WKa3:BKh4\"] {moves}")));
    assert_eq!(reviews.last().unwrap().remarks[0], Remark::Losing);
}

#[test]
fn a_persons_annotations_are_kept() {
    let tags = "[Annotator \"Coach\"] [Opening \"Shot\"]";
    let pdn = format!("{tags} {SHOT} {{Before.}} 1. e1-d2!? $14 {{Mine. [%eval 0.3]}} (1. f2-g3 {{Or so.}}) 0-1");
    let (before, after) = (read(&pdn), annotated(read(&pdn), Language::English));
    assert_eq!((&after.tags, &after.comments, after.result), (&before.tags, &before.comments, before.result));
    let (old, new) = (&before.moves[0], &after.moves[0]);
    assert_eq!(new.marks, old.marks);
    assert_eq!((&new.comments[..1], &new.variations[..1]), (&old.comments[..], &old.variations[..]));
    assert!(new.comments[1].contains("There was a combination."));
}

#[test]
fn a_second_review_replaces_the_first_and_nothing_else() {
    for marks in ["", "??", "!"] {
        let record = read(&format!("{SHOT} 1. e1-d2{marks} {{Mine.}} (1. f2-g3)"));
        let russian = annotated(record.clone(), Language::Russian);
        assert!(one_line(&russian).contains("Была комбинация."));
        assert_eq!(annotated(russian, Language::English), annotated(record, Language::English));
    }
}

#[test]
fn what_a_person_adds_to_a_review_outlives_the_next() {
    let first = one_line(&annotated(read(&format!("{SHOT} 1. e1-d2")), Language::English));
    for (old, new) in [("f4:d2", "f4:d2 {Forced.}"), ("was a combination.", "was a combination. I saw it!")] {
        let second = one_line(&annotated(read(&first.replacen(old, new, 1)), Language::English));
        assert!(second.contains(new), "{second}");
    }
}

#[test]
fn an_interrupted_review_gives_nothing() {
    let (interrupt, mut moves) = (Interrupt::default(), 0);
    let game = read("1. c3-d4 b6-a5 2. g3-h4").game();
    let stop = || {
        moves += 1;
        interrupt.stop();
    };
    assert_eq!(reviewer(4).review(&game, &interrupt, stop), None);
    assert_eq!(moves, 1);
}

#[test]
fn a_game_comes_back_from_a_page_unchanged() {
    let pdn = format!("[White \"Ы\"] {SHOT} {{A}} 7. e1-d2 $14 {{B}} ({{C}} 7. f2-g3!? f4:h2 8. e1-f2 (8. e1-d2)) 0-1");
    let record = annotated(read(&pdn), Language::Russian);
    let view: GameView = serde_json::from_str(&serde_json::to_string(&GameView::from(&record)).unwrap()).unwrap();
    assert_eq!(view.record(Language::Russian).unwrap(), record);
}

#[test]
fn a_page_cannot_send_what_is_no_game() {
    for (node, cause) in
        [(r#"{"move": "c3-c4"}"#, "not a move"), (r#"{"move": "c3-d4", "parent": 0}"#, "listed before")]
    {
        let json =
            format!(r#"{{"tags": {{}}, "start": "W:Wc3:Bh8", "firstNumber": 1, "comments": [], "nodes": [{node}]}}"#);
        let error = serde_json::from_str::<GameView>(&json).unwrap().record(Language::English).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn no_text_can_end_its_element_in_a_report() {
    let entry = report_entry(&read("[White \"</script><b>\"] 1. c3-d4 {<!-- </script>}"));
    assert_eq!(entry.matches('<').count(), 2);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_game_gets_legal_lines_and_marks_that_agree_with_its_scores(picks in prop::collection::vec(any::<usize>(), 0..90)) {
        let mut game = Game::default();
        for pick in picks {
            let moves = game.position().legal_moves();
            if !moves.is_empty() {
                game.play(moves[pick % moves.len()]);
            }
        }
        let reviews = reviewer(2).review(&game, &Interrupt::default(), || {}).unwrap();
        prop_assert_eq!(reviews.len(), game.moves().len());
        for ((position, &mv), review) in game.positions().iter().zip(game.moves()).zip(&reviews) {
            prop_assert!(position.legal_moves().len() > 1 || review.remarks.is_empty());
            prop_assert!(review.better.as_ref().is_none_or(|line| line.pv[0] != mv && line.score > review.score - 2));
        }
        for pair in reviews.windows(2) {
            let (before, after, verdict) = (-pair[0].score, pair[1].score, pair[1].remarks.first().copied());
            let (was, is) = (before.chances(), after.chances());
            prop_assert_eq!(!was.is_lost() && is.is_lost(), verdict == Some(Remark::Losing));
            prop_assert_eq!(was.is_won() && !is.is_won() && !is.is_lost(), verdict == Some(Remark::MissedWin));
            prop_assert!(!was.is_lost() || verdict.is_none());
            prop_assert!(!before.is_decisive() || after.is_decisive() || was.is_won() && !is.is_won());
        }
        let mut record = GameRecord::from(&game);
        annotate(&mut record, &reviews, Language::English);
        prop_assert_eq!(read(&record.to_string()), record);
    }
}
