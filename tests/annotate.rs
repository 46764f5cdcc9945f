//! `shashki annotate`, as a user runs it.

use std::fs;
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::str::contains;
use shashki::pdn::{GameRecord, Reader};
use tempfile::TempDir;

const SHOT: &str = "[Event \"Shot\"]\n[FEN \"W:We1,f2:Bb4,b6,d6,f4\"]\n1. e1-d2 0-1\n\n";
const OPENING: &str = "[Event \"Opening\"]\n1. c3-d4 b6-a5 2. d4-c5 d6:b4 3. a3:c5 *\n\n";

struct Folder(TempDir);

impl Folder {
    fn with(games: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::write(folder.0.path().join("in.pdn"), games).unwrap();
        folder
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shashki"));
        command.current_dir(self.0.path()).args(["annotate", "--tablebase-path", "."]).args(arguments.split(' '));
        command
    }

    fn run(&self, arguments: &str) -> Assert {
        self.command(arguments).assert()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }
}

fn games(pdn: &[u8]) -> Vec<GameRecord> {
    Reader::new(pdn).map(Result::unwrap).collect()
}

fn events(pdn: &[u8]) -> Vec<String> {
    games(pdn).iter().map(|game| game.tags["Event"].clone()).collect()
}

#[test]
fn games_keep_their_order_and_their_review_on_any_number_of_threads() {
    let folder = Folder::with(&[OPENING, SHOT, OPENING, SHOT].concat());
    let review = |threads| folder.run(&format!("in.pdn --depth 6 --threads {threads}")).success().get_output().clone();
    let pdn = review(3).stdout;
    assert_eq!(events(&pdn), ["Opening", "Shot", "Opening", "Shot"]);
    assert!(games(&pdn).iter().flat_map(|game| &game.moves).all(|ply| ply.comments[0].starts_with("[%eval ")));
    assert_eq!(pdn, review(1).stdout);
}

#[test]
fn one_game_can_be_chosen_and_reviewed_in_russian() {
    let folder = Folder::with(&[OPENING, SHOT].concat());
    folder.run("in.pdn --depth 6 --game 2 --language ru -o out.pdn").success().stdout("");
    assert_eq!(events(folder.read("out.pdn").as_bytes()), ["Shot"]);
    assert!(folder.read("out.pdn").contains("Лучше:"));
    folder.run("in.pdn --game 3").failure().stderr(contains("no game 3"));
}

#[test]
fn a_report_is_one_page_with_every_game() {
    let folder = Folder::with(&[OPENING, SHOT].concat());
    folder.run("in.pdn --nodes 500 --output Report.HTML").success();
    let page = folder.read("Report.HTML");
    assert!(
        page.starts_with("<!doctype html>") && page.matches(" src=").count() == page.matches(" src=\"data:").count()
    );
    assert_eq!(page.matches("\n<script type=\"application/json\">").count(), 2);
}

#[test]
fn the_input_is_replaced_only_if_asked_and_by_all_of_its_games() {
    let games = [OPENING, SHOT].concat();
    let folder = Folder::with(&games);
    let piped = |arguments| {
        let input = fs::File::open(folder.0.path().join("in.pdn")).unwrap();
        folder.command(arguments).stdin(input).assert()
    };
    piped("- --depth 2 -o in.pdn").failure().stderr(contains("--overwrite"));
    piped("- --depth 2 --game 1 -o in.pdn --overwrite").failure().stderr(contains("is the input"));
    folder.run("in.pdn --depth 2 --game 1 -o ./in.pdn --overwrite").failure().stderr(contains("is the input"));
    assert_eq!(folder.read("in.pdn"), games);
    piped("- --depth 2 -o in.pdn --overwrite").success();
    assert_eq!(events(folder.read("in.pdn").as_bytes()), ["Opening", "Shot"]);
    assert!(folder.read("in.pdn").contains("[%eval"));
}

#[test]
fn an_input_with_a_title_or_a_guessed_encoding_is_not_replaced() {
    let folder = Folder::with("");
    for input in [&b"Club evening\n\n1. c3-d4 *"[..], b"[White \"\xC8\xE2\xE0\xED\xEE\xE2\"] 1. c3-d4 *"] {
        fs::write(folder.0.path().join("in.pdn"), input).unwrap();
        folder.run("in.pdn --depth 1 -o in.pdn --overwrite").failure().stderr(contains("is the input"));
        assert_eq!(fs::read(folder.0.path().join("in.pdn")).unwrap(), input);
    }
}

#[test]
fn a_bad_game_is_reported_and_the_others_are_reviewed() {
    let folder = Folder::with(&["[Event \"Bad\"]\n1. c3-d4 d6-d5 *\n\n", SHOT].concat());
    let run = folder.run("in.pdn --depth 2").failure().stderr(contains("in.pdn: game 1, line 2"));
    assert_eq!(events(&run.get_output().stdout), ["Shot"]);
}

#[test]
fn a_report_knows_which_games_were_left_out() {
    let bad = "[Event \"Bad\"]\n1. c3-d4 d6-d5 *\n\n";
    let folder = Folder::with(&[bad, SHOT, bad, SHOT].concat());
    folder.run("in.pdn --depth 2 -o all.html").failure();
    assert!(folder.read("all.html").contains(r#"{"games":2,"unreadable":[1,3]}"#));
    folder.run("in.pdn --depth 2 --game 2 -o one.html").success();
    assert!(!folder.read("one.html").contains("unreadable"));
}

#[test]
fn scores_can_be_left_out_of_pdn_but_not_of_a_report() {
    let folder = Folder::with(&[SHOT, "[FEN \"W:WKa5,a7:BKg1\"] *"].concat());
    folder.run("in.pdn --depth 6 --no-scores -o print.pdn").success();
    let pdn = folder.read("print.pdn");
    assert!(pdn.contains("e1-d2??") && pdn.contains("{Best line: 1. a5-b6") && !pdn.contains("[%"), "{pdn}");
    folder.run("in.pdn --depth 6 --no-scores -o print.html").failure().stderr(contains("--no-scores is for PDN"));
    assert!(!folder.0.path().join("print.html").exists());
}

#[test]
fn a_file_without_games_leaves_the_output_alone() {
    let folder = Folder::with("");
    fs::write(folder.0.path().join("old.pdn"), SHOT).unwrap();
    folder.run("in.pdn -o old.pdn --overwrite").failure().stderr(contains("in.pdn: it holds no game"));
    folder.run("missing.pdn -o old.pdn --overwrite").failure().stderr(contains("missing.pdn"));
    assert_eq!(folder.read("old.pdn"), SHOT);
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_keeps_the_finished_games() {
    use std::process::Stdio;
    use std::time::{Duration, Instant};

    // The search ends once it has proved the first game, and never in the second.
    let proved = "[Event \"Proved\"]\n[FEN \"W:Wc3:Bd4\"]\n1. c3:e5 1-0\n\n";
    for (signal, old) in [("INT", ""), ("KILL", ""), ("INT", SHOT), ("KILL", SHOT)] {
        let folder = Folder::with(&[proved, OPENING].concat());
        fs::write(folder.0.path().join("out.pdn"), old).unwrap();
        let mut command = folder.command("in.pdn --time 600 --threads 1 -o out.pdn --overwrite");
        let run = command.stderr(Stdio::piped()).spawn().unwrap();
        let is_reviewed = |file: fs::DirEntry| fs::read_to_string(file.path()).is_ok_and(|it| it.contains("[%eval"));
        let deadline = Instant::now() + Duration::from_secs(60);
        while !folder.0.path().read_dir().unwrap().flatten().any(is_reviewed) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(10));
        }
        Command::new("sh").args(["-c", &format!("kill -s {signal} {}", run.id())]).assert().success();
        let ended = run.wait_with_output().unwrap().assert().failure();
        let kept_in = if old.is_empty() { "out.pdn" } else { "out.1.pdn" };
        if signal == "INT" {
            ended.stderr(contains("1 of 2 games were finished")).stderr(contains(kept_in));
            assert_eq!(events(folder.read(kept_in).as_bytes()), ["Proved"]);
        }
        assert_eq!(events(folder.read("out.pdn").as_bytes()), [if old.is_empty() { "Proved" } else { "Shot" }]);
    }
}

#[test]
fn a_set_up_without_moves_gets_its_score_and_best_line_once() {
    let folder =
        Folder::with("[FEN \"B:Wa3:BKh4,h2\"] {Mine.} *\n\n[FEN \"W:WKa5,a7:BKg1\"] *\n\n[Event \"Forfeit\"] 1-0");
    let run = folder.run("in.pdn --depth 12 -o once.pdn").success();
    run.stderr(contains("Positions analysed: 2. Games without moves, copied as they are: 1, in once.pdn"));
    let [black, white, forfeit] = &games(folder.read("once.pdn").as_bytes())[..] else { panic!() };
    assert!(black.comments[0] == "Mine." && black.comments[1].starts_with("[%eval -99."), "{black}");
    assert!(white.comments[0].starts_with("[%eval +99.91] Best line: 1. a5-b6 g1-h2 2. "), "{white}");
    assert!(white.moves.is_empty() && forfeit.comments.is_empty());

    folder.run("once.pdn --depth 12 --language ru -o twice.pdn").success();
    let twice = games(folder.read("twice.pdn").as_bytes());
    assert_eq!(twice[1].comments, [white.comments[0].replace("Best line", "Лучший вариант")]);
    folder.run("in.pdn --depth 12 -o report.html").success();
    assert!(
        folder
            .read("report.html")
            .contains(r#""comments":["+99.91. Best line:"],"result":null,"nodes":[{"parent":null,"move":"a5-b6""#)
    );
}

#[test]
fn an_ending_that_promises_another_format_is_refused() {
    let folder = Folder::with(SHOT);
    folder.run("in.pdn --depth 1 -o review.PDF").failure().stderr(contains("not written as .PDF"));
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 1);
    folder.run("in.pdn --depth 1 -o review.txt").success();
}
