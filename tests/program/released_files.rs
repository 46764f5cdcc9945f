//! What users stored with a release opens whole. The expected values are what that release printed.

use std::fs;
use std::path::Path;

use assert_cmd::assert::OutputAssertExt;
use serde_json::json;
use shashki::eval::{Evaluator, Network};
use shashki::rules::Position;
use shashki::train::load_samples;

use crate::{last_json, output, released, shashki, text};

#[test]
fn tables() {
    let folder = released("tables");
    let verdict = last_json(&["tablebase", "probe", "--json", "--dir", text(&folder), "--fen", "W:Wa1,c1,e1,g1:Bh8"]);
    assert_eq!(verdict["moves"][0], json!({"move": "e1-d2", "result": "win", "plies": 7}));
    assert_eq!(verdict["moves"][6], json!({"move": "a1-b2", "result": "win", "plies": 8}));
    assert!(output(&["tablebase", "stats", "--dir", text(&folder)]).contains("\t4m0K-v-1m0K\t502903\t193\t4\t"));
}

#[test]
fn a_network() {
    let network = Network::load(&released("small.net")).unwrap();
    assert_eq!(network.width(), 128);
    assert!(network.to_bytes() == fs::read(released("small.net")).unwrap());
    let (mut evaluator, start) = (Evaluator::new(network.into()), Position::start());
    let mut score = |mv| -evaluator.evaluate(&start.play(shashki::notation::parse_move(&start, mv).unwrap()));
    assert_eq!(["g3-f4", "c3-d4", "c3-b4"].map(&mut score), [1, 0, -1]);
}

#[test]
fn a_book() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("my.book");
    fs::copy(released("small.book"), &book).unwrap();
    assert!(output(&["book", "build", "--output", text(&book), "--positions", "0"]).ends_with("has 40 positions\n"));
    let moves = &last_json(&["book", "probe", "--json", "--book-file", text(&book)])["moves"];
    assert_eq!(moves[1], json!({"move": "c3-d4", "score": -0.03, "depth": 5, "pv": ["c3-d4", "f6-g5"]}));
    assert_eq!(moves.as_array().unwrap().len(), 6);
}

#[test]
fn training_positions() {
    let file = released("seed7-000000-20games.positions");
    assert!(output(&["train", "chances", text(&file)]).starts_with("even_odds 0.02\nspread 0.14\n"));
    let samples = load_samples(&[file]).unwrap().concat();
    assert_eq!(samples.len(), 566);
    assert!(samples.iter().all(|sample| !sample.board().legal_moves().iter().any(|&mv| sample.is_best(mv))));
}

#[test]
fn a_match_is_merged_and_resumed() {
    let report = last_json(&["merge", "--json", text(&released("match.pdn"))]);
    assert_eq!(report["pairings"][0]["pairs"], json!([0, 0, 0, 0, 2]));
    assert_eq!(report["engines"][0]["seconds_per_move"], 0.001632);

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("match.pdn");
    fs::copy(released("match.pdn"), &file).unwrap();
    let options = "match shashki shashki --name 1:long --name 2:short --nodes 1:2000 --nodes 2:20 --param book=false";
    let mut command = shashki(&options.split(' ').collect::<Vec<_>>());
    command.args(["--games", "6", "--resume", "--pdn", text(&file)]);
    command.env("PATH", Path::new(env!("CARGO_BIN_EXE_shashki")).parent().unwrap()).assert().success();
    assert!(fs::read(&file).unwrap().starts_with(&fs::read(released("match.pdn")).unwrap()));
    assert_eq!(last_json(&["merge", "--json", text(&file)])["games"], 6);
}

#[test]
fn a_review_is_replaced_and_the_users_notes_stay() {
    let review = output(&["annotate", text(&released("review.pdn")), "--depth", "6", "--language", "ru"]);
    assert!(review.contains("{A trap.}") && review.contains("{Mine.}") && review.contains("Белые"), "{review}");
    assert!(review.contains("Лучше:") && !review.contains("Better:") && !review.contains("losing"), "{review}");
}
