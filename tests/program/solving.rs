//! `shashki solve`.

use serde_json::json;

use crate::{failure, files, last_json, output, text};

const SHOT: &str = "W:We1,f2:Bb4,b6,d6,f4";
const LEVEL: &str = "W:Wa3,c3,e3,g3:Bb6,d6,f6,h6";

fn solve(fen: &str, options: &[&str]) -> serde_json::Value {
    last_json(&[&["solve", "--json", "--threads", "1", "--fen", fen], options].concat())
}

#[test]
fn all_moves_gives_each_result_and_the_solution() {
    let found = solve(SHOT, &["--all-moves"]);
    assert_eq!((&found["result"], &found["best"], &found["shortest"]), (&json!("win"), &json!("f2-e3"), &json!(3)));
    assert!(found["moves"].as_array().unwrap().contains(&json!({"move": "f2-g3", "result": "loss"})), "{found}");
    let printed = output(&["solve", "--fen", SHOT, "--all-moves"]);
    assert!(printed.contains("Proved: White wins, by f2-e3.") && printed.contains("1. f2-e3 f4:d2"), "{printed}");
    assert!(solve(SHOT, &[]).get("moves").is_none());
}

#[test]
fn a_stored_proof_is_checked_and_a_damaged_one_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.proof");
    assert_eq!(solve(LEVEL, &["--proof", text(&path)])["result"], "draw");
    assert_eq!(files(folder.path()).len(), 1);
    assert_eq!(last_json(&["solve", "--check", text(&path), "--json"])["fen"], LEVEL);
    assert!(failure(&["solve", "--fen", SHOT, "--proof", text(&path)]).contains("--overwrite"));
    let whole = std::fs::read(&path).unwrap();
    let mut changed = whole.clone();
    changed[whole.len() - 16] ^= 1;
    for (bytes, cause) in
        [(&changed[..], "corrupt"), (&whole[..whole.len() - 16], "truncated"), (b"1. c3-d4", "not a shashki proof")]
    {
        std::fs::write(&path, bytes).unwrap();
        assert!(failure(&["solve", "--check", text(&path)]).contains(cause), "{cause}");
    }
}

#[test]
fn a_run_that_is_cut_short_goes_on_from_its_work() {
    let folder = tempfile::tempdir().unwrap();
    let (path, whole) = (folder.path().join("level.proof"), solve(LEVEL, &[])["nodes"].as_u64().unwrap());
    let part = (whole / 3).to_string();
    let results: Vec<_> = (0..20)
        .take_while(|_| !path.exists())
        .map(|_| solve(LEVEL, &["--proof", text(&path), "--nodes", &part])["result"].clone())
        .collect();
    assert!(results[0] == "unknown" && results[results.len() - 1] == "draw", "{results:?}");
    assert_eq!(files(folder.path()).len(), 1);
}

#[test]
fn a_file_that_is_not_this_positions_work_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (work, notes) = (folder.path().join("a.work"), folder.path().join("notes.txt"));
    solve(LEVEL, &["--work", text(&work), "--nodes", "1000"]);
    std::fs::write(&notes, "My notes.").unwrap();
    let before = files(folder.path());
    assert!(failure(&["solve", "--fen", SHOT, "--work", text(&work)]).contains(LEVEL));
    assert!(failure(&["solve", "--fen", SHOT, "--work", text(&notes)]).contains("not a shashki"));
    assert!(files(folder.path()) == before);
}

#[test]
fn work_is_not_resumed_in_a_table_that_would_lose_it() {
    let folder = tempfile::tempdir().unwrap();
    let work = folder.path().join("start.work");
    output(&["solve", "--work", text(&work), "--nodes", "1500000", "--threads", "1"]);
    let before = files(folder.path());
    assert!(failure(&["solve", "--work", text(&work), "--nodes", "1", "--hash", "1"]).contains("give --hash"));
    assert!(files(folder.path()) == before);
}

#[test]
fn a_check_names_the_repetitions_that_a_proof_relies_on() {
    let folder = tempfile::tempdir().unwrap();
    let (path, moves) = (folder.path().join("a.proof"), "c1-a3 a5-d8 a3-c1 d8-a5 c1-a3 a5-d8 a3-c1");
    solve("W:WKc1,Kg1,Kh2,Kh8:BKa5", &["--moves", moves, "--draw-rules", "repetition", "--proof", text(&path)]);
    let printed = output(&["solve", "--check", text(&path)]);
    assert!(printed.contains("W:WKc1,Kg1,Kh2,Kh8:BKa5") && printed.contains("a third time"), "{printed}");
}

#[test]
fn the_solution_is_written_as_pdn_and_starts_with_the_best_move() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("solution.pdn");
    let found = solve("W:Wa1,h2,Kd4:Bh4,c7", &["--all-moves", "--pdn", text(&path)]);
    assert!(output(&["pdn", text(&path)]).contains(&format!("1. {}", found["best"].as_str().unwrap())), "{found}");
}

#[test]
fn a_guide_is_taught_and_followed() {
    let folder = tempfile::tempdir().unwrap();
    let (games, guide) = (folder.path().join("games"), folder.path().join("guide.net"));
    output(&["train", "play", "--games", "20", "--nodes", "20", "--output", text(&games)]);
    output(&["train", "guide", text(&games), "--rounds", "2", "--examples", "2000", "--output", text(&guide)]);
    let (taught, built_in) = (solve(SHOT, &["--guide-file", text(&guide)]), solve(SHOT, &[]));
    assert_eq!(taught["result"], built_in["result"]);
    let work = |options: &[&str]| solve("W:Wa3,c3,e3:Bb6,d6,f6", options)["nodes"].clone();
    assert_ne!(work(&["--guide-file", text(&guide)]), work(&[]));
}
