//! Engines that misbehave.

use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;
use serde_json::json;

use crate::support::{Arena, engine};

/// The first engine commits `fault` once, in the first of two games.
fn loses_once(fault: &str, options: &str, termination: &str, reason: &str) {
    let arena = Arena::new();
    let script = format!("fault={fault} once=done pids=pids");
    let report = arena.report(&[&script, ""], &format!("--games 2 -j 1 {options}"));
    let games = arena.games();
    assert_eq!(games[0].result.unwrap().to_string(), "0-1");
    assert_eq!(games[0].tag("Termination"), Some(termination));
    assert!(games[0].tag("TerminationDetails").unwrap().contains(reason), "{}", games[0]);
    assert_eq!(games[1].tag("Termination"), Some("normal"));
    assert_eq!(report["engines"][0]["forfeits"], json!({termination: 1}));
    assert_eq!(arena.read("pids").lines().count(), 2, "it is restarted");
}

#[test]
fn a_crash_loses() {
    loses_once("crash", "", "crash", "3; it wrote: out of \"luck\" }");
}

#[test]
fn an_illegal_move_loses() {
    loses_once("illegal", "", "illegal move", "White made an illegal move (1-32 is illegal)");
    loses_once("no-move", "", "illegal move", "is not a move");
}

#[test]
fn a_flood_loses() {
    loses_once("flood", "", "flood", "White flooded its output");
    loses_once("endless-line", "", "flood", "White flooded its output");
}

#[test]
fn a_hang_without_a_time_limit_loses() {
    loses_once("hang", "--timeout 4", "hang", "no answer in 4.0 s");
}

#[test]
fn a_hang_under_a_move_time_loses() {
    loses_once("hang", "--move-time 0.001 --time-margin 4", "time forfeit", "no move in 4.001 s");
}

#[test]
fn the_clock_runs_down_over_the_moves() {
    let report = Arena::new().report(&["think=100", ""], "--games 2 --clock 1:0.2+0.01 --depth 2:1");
    assert_eq!(report["engines"][0]["forfeits"], json!({"time forfeit": 2}));
}

#[test]
fn the_wrong_numbering_is_named() {
    let arena = Arena::new();
    arena.write("start.txt", "W:Wa1,c1:Bh8");
    arena.run(&["a1", ""], "--openings start.txt").success().stderr(contains("legal in the numbering a1"));
}

#[test]
fn an_engine_that_cannot_start_stops_the_match_and_leaves_no_file() {
    let arena = Arena::new();
    arena.run(&["", "start=crash"], "").failure().stderr(contains("start=crash")).stderr(contains("out of \"luck\""));
    arena.run(&["start=hang", ""], "--timeout 0.2").failure().stderr(contains("asked 'hub', it hung"));
    arena.run(&["start=flood", ""], "").failure().stderr(contains("flooded"));
    arena.run(&["start=other-game", ""], "").failure().stderr(contains("does not play Russian draughts"));
    arena.run(&["", ""], "--param 2:bad=1").failure().stderr(contains("it reports: no such thing"));
    for (command, cause) in [("./missing", "cannot start the engine './missing'"), ("'a b", "quote"), ("", "empty")] {
        arena.shashki("match --pdn games.pdn").args([&engine(""), command]).assert().failure().stderr(contains(cause));
    }
    assert!(!arena.path("games.pdn").exists());
}
