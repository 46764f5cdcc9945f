use std::collections::HashSet;

use shashki::exercises::{
    Exercise, ExerciseError, Finder, Flaw, GRADES, Goal, Kind, Selection, Source, Wish, pdn, sheet, starter_set,
};
use shashki::notation::line_text;
use shashki::pdn::{GameRecord, Reader};
use shashki::search::{Interrupt, Score};

const TWO_SACRIFICES: &str = "W:Wa3,b4,c3,e1,e3:Bd8,e7,f6,g5,h6";
/// The king can end its capture on either of two squares.
const TWO_LANDINGS: &str = "W:Wa3,Kf6,g5,h6:Be3,Kh4";

fn record(text: &str) -> GameRecord {
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

fn finder() -> Finder {
    Finder::new(20_000).unwrap()
}

fn found(text: &str) -> Vec<Exercise> {
    finder().find(&Source::read(&record(text)).unwrap(), |_| true, &Interrupt::default()).unwrap()
}

fn found_at(fen: &str) -> Vec<Exercise> {
    found(&format!("[FEN \"{fen}\"] *"))
}

fn written(fen: &str, tags: &str, moves: &str) -> Result<Exercise, ExerciseError> {
    Exercise::read(&record(&format!("[FEN \"{fen}\"] {tags} {moves} *")))
}

fn summary(exercise: &Exercise) -> (Goal, Kind, String) {
    (exercise.goal, exercise.kind(), line_text(&exercise.start, &exercise.solution).join(" "))
}

#[test]
fn a_combination_is_found_once_and_keeps_its_game() {
    let game = "[White \"Ann\"] [Round \"3\"] [FEN \"B:Wa3,b4,c3,e1,e3:Bd8,e7,f6,g5,g7\"] \
        20... g7-h6 21. e3-f4 g5:e3 22. c3-d4 e3:c5 23. b4:f8 1-0";
    let wins: Vec<_> = found(game).into_iter().filter(|exercise| exercise.goal == Goal::Win).collect();
    let [exercise] = &wins[..] else { panic!("{wins:?}") };
    assert_eq!(summary(exercise), (Goal::Win, Kind::Combination, "e3-f4 g5:e3 c3-d4 e3:c5 b4:d6:f8".into()));
    assert_eq!((exercise.grade, exercise.origin.move_number), (2, 21));
    assert_eq!(exercise.origin.tags.keys().collect::<Vec<_>>(), ["White"]);
}

#[test]
fn a_saving_combination_and_a_quiet_only_move_are_draws() {
    let saving = (Goal::Draw, Kind::Combination, "e7-d6 c5:e7 d8:f6:h4:f2".into());
    assert_eq!(summary(&found_at("B:Wc3,c5,g1,g3,g5:Ba5,a7,d8,e7")[0]), saving);
    assert_eq!(summary(&found_at("B:Wc1,d4,e3:Bb4,b6,h8")[0]).0, Goal::Draw);
}

#[test]
fn a_position_with_several_good_moves_or_none_is_no_exercise() {
    assert_eq!(found("1. c3-d4 b6-a5 *"), []);
    assert_eq!(found_at("W:Wa1,c1,e1,g1:Bh8"), []);
    assert_eq!(found_at("W:Wc1,g1:Bb8,d8,f8,h8,c7,e7"), []);
}

#[test]
fn each_good_way_to_make_the_last_capture_is_accepted() {
    let exercise = &found_at(TWO_LANDINGS)[0];
    let last = [&exercise.solution[2..], &exercise.also_right].concat();
    let ends: HashSet<_> = last.iter().map(|mv| mv.to().to_string()).collect();
    assert_eq!(ends, ["c1".into(), "d2".into()].into());
    assert_eq!(&Exercise::read(&record(&pdn(std::slice::from_ref(exercise)))).unwrap(), exercise);
}

#[test]
fn the_check_refuses_a_wrong_move_a_wrong_goal_and_a_second_solution() {
    let check = |fen, goal: &str, moves| {
        let exercise = written(fen, &format!("[Exercise \"{goal}\"]"), moves).unwrap();
        finder().check(&exercise, &Interrupt::default())
    };
    let flaw = |kind: fn(String) -> Flaw, line: &str| Err(kind(line.into()));
    assert_eq!(check(TWO_SACRIFICES, "win", "e3-f4 g5:e3 c3-d4 e3:c5 b4:f8"), Ok(()));
    assert_eq!(check(TWO_SACRIFICES, "win", "c3-d4"), flaw(Flaw::OtherWay, "1. e3-f4"));
    assert_eq!(check(TWO_SACRIFICES, "win", "e3-f4 g5:e3 b4-a5"), flaw(Flaw::OtherWay, "1. e3-f4 g5:e3 2. c3-d4"));
    assert_eq!(check("W:WKa1:BKb8", "win", "a1-b2"), flaw(Flaw::WrongMove, "1. a1-b2"));
    assert_eq!(check("W:Wa1:Bc3", "draw", "a1-b2"), flaw(Flaw::WrongMove, "1. a1-b2"));
    assert_eq!(check("W:Wa1:Bb2", "draw", "a1:c3"), flaw(Flaw::GoalTooLow, "1. a1:c3"));
    assert!(check(TWO_SACRIFICES, "draw", "e3-f4").is_err());
    assert_eq!(check(TWO_LANDINGS, "win", "f6-d8"), Ok(()));
    assert_eq!(check(TWO_LANDINGS, "win", "f6-d8 h4:e7 d8:c1"), flaw(Flaw::OtherWay, "1. f6-d8 h4:e7 2. d8:g5:d2"));
}

#[test]
fn a_copy_keeps_what_the_author_wrote() {
    let moves = "{Find the shot.} 1. e3-f4!! {The first.} (1. b4-a5? {Too slow.}) g5:e3 2. c3-d4";
    let own = record(&format!("[FEN \"{TWO_SACRIFICES}\"] [Exercise \"win\"] [Composer \"Ann\"] {moves} 1-0"));
    let mut copy = record(&pdn(&[Exercise::read(&own).unwrap()]));
    assert_eq!(copy.tags.remove("Solution").unwrap(), "e3-f4 g5:e3 c3-d4");
    assert!(copy.tags.remove("Grade").is_some());
    assert_eq!(copy, own);
    let without_moves = written(TWO_SACRIFICES, "[Exercise \"win\"] [Solution \"e3-f4\"]", "{Find it.}").unwrap();
    assert!(pdn(&[without_moves]).contains("{Find it.} 1. e3-f4!"));
}

#[test]
fn a_score_between_the_results_gives_no_verdict() {
    let verdicts = |goal: Goal| [-100, -50, -10, 10, 50, 100].map(|score| goal.is_reached_by(Score(score)));
    let (yes, no) = (Some(true), Some(false));
    assert_eq!(verdicts(Goal::Win), [no, no, no, no, None, yes]);
    assert_eq!(verdicts(Goal::Draw), [no, None, yes, yes, yes, yes]);
}

#[test]
fn an_interrupted_search_has_no_result() {
    let (source, interrupt) = (Source::read(&record(&format!("[FEN \"{TWO_SACRIFICES}\"] *"))), Interrupt::default());
    interrupt.stop();
    assert_eq!(finder().find(&source.unwrap(), |_| true, &interrupt), None);
}

#[test]
fn the_solution_tag_decides_whatever_is_done_to_the_moves() {
    let tags = "[Exercise \"Win\"] [Solution \"1. ef4 g:e3 2. cd4\"]";
    let edited = written(TWO_SACRIFICES, tags, "1. c3-d4! (1. e3-f4)").unwrap();
    assert_eq!((summary(&edited).2, edited.sequel.len()), ("e3-f4 g5:e3 c3-d4".into(), 0));
    assert_eq!(written(TWO_SACRIFICES, tags, "e3-f4 g5:e3 c3-d4 e3:c5 b4:f8").unwrap().sequel.len(), 2);
    let by_hand = written(TWO_SACRIFICES, "[Exercise \"выигрыш\"]", "e3-f4 g5:e3 c3-d4 e3:c5").unwrap();
    assert_eq!((by_hand.solution.len(), by_hand.sequel.len(), by_hand.goal), (3, 1, Goal::Win));
}

#[test]
fn a_faulty_tag_is_named() {
    let error = |tags, moves| written(TWO_SACRIFICES, tags, moves).unwrap_err().to_string();
    assert!(error("[Exercise \"12\"]", "e3-f4").contains("Exercise tag is \"12\""));
    assert!(error("[Exercise \"win\"] [Grade \"9\"]", "e3-f4").contains("Grade tag is \"9\""));
    assert!(error("[Exercise \"win\"] [Solution \"e3-e5\"]", "").contains("Solution tag: move 1"));
    assert!(error("[Exercise \"win\"] [AlsoRight \"a1-b2\"]", "e3-f4").contains("AlsoRight"));
    assert!(error("[Exercise \"win\"]", "").contains("neither moves nor"));
}

#[test]
fn a_selection_takes_the_first_of_each_grade_and_no_position_twice() {
    let all = starter_set();
    let mut selection = Selection::new(Wish { grades: 2..=3, goal: Some(Goal::Win), kind: None, each: 2 });
    all.iter().flat_map(|exercise| [exercise, exercise]).for_each(|exercise| selection.offer(exercise.clone()));
    assert!(selection.is_full());
    let first = |grade| all.iter().filter(move |it| it.grade == grade && it.goal == Goal::Win).take(2).cloned();
    assert_eq!(selection.into_exercises(), first(2).chain(first(3)).collect::<Vec<_>>());
}

#[test]
fn the_starter_set_has_sixty_of_each_grade_and_reads_back() {
    let all = starter_set();
    let grades: Vec<_> = GRADES.flat_map(|grade| [grade; 60]).collect();
    assert_eq!(all.iter().map(|exercise| exercise.grade).collect::<Vec<_>>(), grades);
    assert_eq!(all.iter().map(|exercise| exercise.start.as_white()).collect::<HashSet<_>>().len(), 300);
    assert_eq!(pdn(&all).lines().count(), include_str!("../../exercises/starter.pdn").lines().count());
    assert!(
        all.iter()
            .step_by(100)
            .all(|exercise| Finder::new(30_000).unwrap().check(exercise, &Interrupt::default()).is_ok())
    );
}

#[test]
fn a_sheet_has_the_answers_apart_and_names_as_text() {
    let tags = "[Exercise \"win\"] [White \"<b>A&B\"] [Date \"1950.??.??\"] [AlsoRight \"d8:d2\"]";
    let page = sheet(&[written(TWO_LANDINGS, tags, "f6-d8 h4:e7 d8:c1").unwrap()]);
    let (diagrams, answers) = page.split_once("<section>").unwrap();
    assert!(diagrams.contains("White to play and win") && diagrams.contains("Белые начинают и выигрывают"));
    assert!(diagrams.contains(TWO_LANDINGS) && !diagrams.contains("f6-d8"));
    assert!(answers.contains("<b>1. f6-d8 h4:e7 2. d8:g5:c1</b>") && answers.contains("</span> d8:g5:d2)"));
    assert!(answers.contains("<cite>&lt;b>A&amp;B – ?, 1950</cite>"));
}
