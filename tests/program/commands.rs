use serde_json::{Value, json};

use crate::{failure, last_json, output};

#[test]
fn analyse_prints_a_board_a_line_for_each_depth_and_the_best_move() {
    let text = output(&["analyse", "--depth", "5", "--moves", "c3-d4 f6-e5"]);
    assert!(text.starts_with("8    b   b   b   b\n"), "{text}");
    assert_eq!(text.lines().filter(|line| line.contains("s  2. d4:f6 ")).count(), 5, "{text}");
    assert!(text.contains("Best move: d4:f6"));
}

#[test]
fn analyse_prints_json() {
    let last = last_json(&["analyse", "--json", "--depth", "14", "--lines", "2", "--fen", "W:WKa5,a7:BKg1"]);
    assert_eq!((&last["depth"], &last["best"]), (&14.into(), &"a5-b6".into()));
    assert_eq!((&last["lines"][0]["score"], &last["lines"][1]["score"]), (&99.91.into(), &0.0.into()));
    assert!(last["nodes"].is_u64() && last["seconds"].is_f64() && last["lines"][0]["pv"][0] == "a5-b6");
}

#[test]
fn analyse_says_what_is_proved() {
    let last = |arguments: &[&str]| last_json(&[&["analyse", "--json", "--depth", "6"], arguments].concat());
    let drawn = last(&["--fen", "W:WKc1:BKh8"]);
    assert_eq!(drawn["proved"], "draw");
    assert_eq!(drawn["lines"][0]["chances"], json!({"win": 0.0, "draw": 1.0, "loss": 0.0}));
    let won = last(&["--fen", "W:WKa5,a7:BKg1", "--lines", "2"]);
    assert_eq!((&won["proved"], &won["lines"][1]["proved"]), (&"win".into(), &"draw".into()));
    assert_eq!(last(&["--fen", "W:WKa5,a7:BKg1", "--moves", "a5-b6"])["proved"], "loss");
    assert_eq!(last(&[]).get("proved"), Some(&Value::Null));
}

#[test]
fn json_ends_with_the_result_even_in_the_middle_of_an_iteration() {
    let changes_its_mind = |(nodes, first): (u32, &str)| {
        let arguments = ["analyse", "--hash", "1", "--nodes", &nodes.to_string(), "--moves", first, "--json"];
        let objects: Vec<Value> = output(&arguments).lines().map(|line| line.parse().unwrap()).collect();
        let [.., finished, result] = &objects[..] else { panic!("{objects:?}") };
        assert!(output(&arguments[..7]).contains(&format!("Best move: {}", result["best"].as_str().unwrap())));
        finished["depth"] == result["depth"] && finished["best"] != result["best"]
    };
    let limits = std::iter::successors(Some(20), |nodes| Some(nodes + nodes / 10)).take(80);
    assert!(limits.flat_map(|nodes| ["c3-b4", "c3-d4", "g3-h4"].map(|first| (nodes, first))).any(changes_its_mind));
}

#[test]
fn analyse_says_when_the_game_is_over() {
    assert!(output(&["analyse", "--fen", "W:Wa1:Bb2,c3"]).contains("Black has won"));
    assert!(last_json(&["analyse", "--json", "--fen", "W:Wa1:Bb2,c3"])["best"].is_null());
}

#[cfg(unix)]
#[test]
fn an_interrupt_prints_the_best_move_so_far() {
    let mut host = crate::host::Host::start(&["analyse", "--infinite"]);
    host.until("    6");
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", host.child.id())])
            .status()
            .unwrap()
            .success()
    );
    host.until("Best move: ");
    assert!(host.child.wait().unwrap().success());
}

#[test]
fn perft_ends_with_the_total() {
    assert!(output(&["perft", "6"]).starts_with("37986 "));
    let divided = output(&["perft", "2", "--divide"]);
    assert!(divided.contains("c3-d4 7\n") && divided.lines().last().unwrap().starts_with("49 "));
}

/// A commit that changes play changes this count, and a refactoring must not.
#[test]
fn bench_counts_the_known_nodes() {
    let total = output(&["bench"]).lines().last().unwrap().to_string();
    assert!(total.starts_with("2779803 nodes "), "{total}");
}

#[test]
fn bad_input_names_its_cause() {
    for (arguments, cause) in [
        (&["analyse", "--fen", "W:Wb1:Bh8"][..], "light square"),
        (&["analyse", "--moves", "c3-c4"], "light square"),
        (&["perft", "1", "--moves", "c3-e5"], "the legal moves are"),
        (&["analyse", "--time", "nan"], "positive number of seconds"),
        (&["analyse", "--threads", "0"], "threads"),
        (&["analyse", "--hash", "18446744073709551615"], "hash"),
        (&["analyse", "--eval-file", "no.net"], "no.net"),
        (&["hub", "--variant=frisian"], "variant must be russian"),
        (&["book", "probe", "--book-file", "Cargo.toml"], "Cargo.toml: not a shashki opening book"),
        (&["tablebase", "probe"], "24 pieces"),
    ] {
        assert!(failure(arguments).contains(cause), "{arguments:?}");
    }
}

#[test]
fn a_book_is_built_extended_and_probed() {
    let folder = tempfile::tempdir().unwrap();
    let (book, pdn) = (folder.path().join("my.book"), folder.path().join("my.pdn"));
    std::fs::write(&pdn, "1. a3-b4 h6-g5 2. b4-a5 *").unwrap();
    let (book, pdn) = (book.to_str().unwrap(), pdn.to_str().unwrap());
    let build = |more: &[&str]| output(&[&["book", "build", "--output", book, "--nodes", "1000"], more].concat());
    assert!(build(&["--positions", "10"]).ends_with("has 10 positions\n"));
    assert!(build(&["--positions", "40", "--pdn", pdn]).ends_with("has 40 positions\n"));
    assert!(output(&["book", "probe", "--book-file", book, "--moves", "a3-b4"]).contains("\nh6-g5 "));
    assert!(output(&["book", "check", "--moves", "5", "--nodes", "20000"]).starts_with("0 of 5 moves lose\n"));
}

#[test]
fn a_book_takes_in_the_games_after_a_bad_one() {
    let folder = tempfile::tempdir().unwrap();
    let (book, pdn) = (folder.path().join("my.book"), folder.path().join("my.pdn"));
    std::fs::write(&pdn, "1. c3-c4 *\n\n1. a3-b4 h6-g5 *").unwrap();
    let (book, pdn) = (book.to_str().unwrap(), pdn.to_str().unwrap());
    let report = failure(&["book", "build", "--output", book, "--nodes", "100", "--positions", "0", "--pdn", pdn]);
    assert!(report.contains("my.pdn: game 1, line 1") && report.contains("1 of 2 games"), "{report}");
    assert!(output(&["book", "probe", "--book-file", book, "--moves", "a3-b4"]).contains("\nh6-g5 "));
}
