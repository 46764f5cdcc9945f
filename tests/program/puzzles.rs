use std::fs;

use crate::{failure, output, shashki, text};

const GAMES: &str = "[White \"Ann\"] [FEN \"W:Wa3,b4,c3,e1,e3:Bd8,e7,f6,g5,h6\"] *
[White \"Bob\"] [FEN \"B:Wc3,c5,g1,g3,g5:Ba5,a7,d8,e7\"] *
[White \"Cid\"] [FEN \"W:Wa3,Kf6,g5,h6:Be3,Kh4\"] *
[White \"Again\"] [FEN \"W:Wa3,b4,c3,e1,e3:Bd8,e7,f6,g5,h6\"] *
";

fn names(pdn: &str) -> Vec<&str> {
    pdn.lines().filter_map(|line| line.strip_prefix("[White \"")?.strip_suffix("\"]")).collect()
}

#[test]
fn exercises_come_by_grade_whatever_the_threads_and_can_be_chosen_from_and_printed() {
    let folder = tempfile::tempdir().unwrap();
    let [games, found, page] = ["games.pdn", "found.pdn", "sheet.HTML"].map(|name| folder.path().join(name));
    fs::write(&games, GAMES).unwrap();
    let puzzles = |file, more: &[&str]| output(&[&["puzzles", text(file), "--nodes", "20000"], more].concat());
    puzzles(&games, &["--threads", "3", "--output", text(&found)]);
    let pdn = fs::read_to_string(&found).unwrap();
    assert_eq!(names(&pdn), ["Bob", "Cid", "Ann"]);
    assert_eq!(puzzles(&games, &["--threads", "1"]), pdn);
    assert_eq!(puzzles(&found, &["--recheck"]), pdn);
    assert_eq!(names(&puzzles(&found, &["--goal", "win", "--grade", "1"])), ["Cid"]);
    assert_eq!(names(&puzzles(&found, &["--each", "1"])), ["Bob", "Ann"]);
    assert_eq!(puzzles(&found, &["--kind", "only-move"]), "");
    puzzles(&found, &["--output", text(&page)]);
    assert_eq!(fs::read_to_string(&page).unwrap().matches("<svg").count(), 3);
}

#[test]
fn faulty_and_unsound_exercises_are_reported_and_the_rest_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("own.pdn");
    let entry = |name, goal, mv| {
        format!("[White \"{name}\"] [Exercise \"{goal}\"] [FEN \"W:Wa3,b4,c3,e1,e3:Bd8,e7,f6,g5,h6\"] {mv} *\n")
    };
    let entries = [entry("Faulty", "mate", "e3-f4"), entry("Unsound", "win", "c3-d4"), entry("Good", "win", "e3-f4")];
    fs::write(&file, entries.concat()).unwrap();
    let run = shashki(&["puzzles", text(&file), "--recheck", "--nodes", "10000"]).output().unwrap();
    let [pdn, notes] = [run.stdout, run.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!((names(&pdn), run.status.code()), (vec!["Good"], Some(1)));
    assert!(notes.contains("game 1: the Exercise tag is \"mate\""), "{notes}");
    assert!(notes.contains("g5,h6, where 1. e3-f4 reaches the goal, and is not given as right"), "{notes}");
}

#[test]
fn no_file_is_lost_to_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let [games, other, missing] = ["games.pdn", "other.pdn", "missing.pdn"].map(|name| folder.path().join(name));
    [&games, &other].iter().for_each(|path| fs::write(path, GAMES).unwrap());
    let before = crate::files(folder.path());
    let refusal = |file, more: &[&str]| failure(&[&["puzzles", text(file), "--output"], more].concat());
    assert!(refusal(&games, &[text(&other)]).contains("--overwrite"));
    assert!(refusal(&games, &[text(&games), "--overwrite"]).contains("is an input"));
    assert!(refusal(&missing, &[text(&other), "--overwrite"]).contains("missing.pdn"));
    let none_found = [text(&other), "--overwrite", "--nodes", "1000", "--grade", "5"];
    assert!(refusal(&games, &none_found).contains("is left as it was"));
    assert!(refusal(&games, &[text(&folder.path().join("sheet.pdf"))]).contains(".html"));
    assert!(refusal(&games, &[text(&missing), "--grade", "0-3"]).contains("from 1 to 5"));
    assert_eq!(crate::files(folder.path()), before);
}

#[test]
fn a_diagram_is_of_the_position_after_the_moves() {
    let picture = output(&["diagram", "--fen", "W:Wc3:Bh8", "--moves", "c3-d4", "--flip", "--size", "200"]);
    assert!(picture.contains("<title>B:Wd4:Bh8</title>") && picture.contains("width=\"200\""));
    assert!(picture.contains("translate(50 750)"));
    let folder = tempfile::tempdir().unwrap();
    assert!(failure(&["diagram", "--output", text(&folder.path().join("start.png"))]).contains(".svg"));
}
