//! `analyse` with `--only`, `--quiet` and `--positions`.

use std::process::Output;

use serde_json::{Value, json};

use crate::{failure, last_json, output, shashki};

const SHOT: &str = "W:We1,f2:Bb4,b6,d6,f4";
const ENDING: &str = "W:WKa5,a7:BKg1";
const TACTICS: &str = include_str!("../data/tactics.txt");

fn survey(file: &str, options: &str) -> Output {
    let arguments: Vec<&str> = ["analyse", "--positions", "-"].into_iter().chain(options.split(' ')).collect();
    assert_cmd::Command::from(shashki(&arguments)).write_stdin(file).output().unwrap()
}

fn objects(output: &Output) -> Vec<Value> {
    String::from_utf8_lossy(&output.stdout).lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn an_asked_move_stands_beside_the_best_line() {
    let text = output(&["analyse", "--fen", ENDING, "--only", "a7-b8", "--depth", "14", "--quiet"]);
    let [best, line, asked, refutation] = text.lines().collect::<Vec<_>>()[..] else { panic!("{text}") };
    assert_eq!(best, "Best move: a5-b6 (+99.91; White wins by ply 9)");
    assert!(line.starts_with("  1. a5-b6 g1-h2 2. "), "{line}");
    assert_eq!([asked, refutation], ["Asked move: a7-b8 (0.00; a draw, proved)", "  1. a7-b8"]);

    let last = last_json(&["analyse", "--fen", SHOT, "--only", "ed2, fg3", "--depth", "14", "--json"]);
    assert_eq!((&last["only"], &last["proved"]), (&json!(["e1-d2", "f2-g3"]), &Value::Null));
    let lines = last["lines"].as_array().unwrap();
    assert!(lines.len() == 2 && lines.iter().all(|line| line["score"].as_f64() < Some(-1.0)), "{last}");
    assert_eq!((&last["unrestricted"]["best"], &last["unrestricted"]["proved"]), (&"f2-e3".into(), &"win".into()));
    let twice = last_json(&["analyse", "--fen", SHOT, "--only", "ed2", "--only", "fg3", "--depth", "2", "--json"]);
    assert_eq!(twice["only"], last["only"]);
    assert!(failure(&["analyse", "--only", "b6-a5"]).contains("bad --only: 'b6-a5' is illegal"));
}

#[test]
fn an_asked_move_is_never_shown_as_better_than_the_best() {
    let fen = "W:Wb2,b6,e1,f2,g1,h4,h6:Ba5,a7,c5,d4,d8,e3,e5,h8";
    for nodes in ["2000", "20000", "400000"] {
        let text = output(&["analyse", "--fen", fen, "--only", "g1-h2", "--nodes", nodes, "--quiet"]);
        let score = |row: &str| row.split(['(', ';', ')']).nth(1)?.parse::<f64>().ok();
        let scores: Vec<f64> = text.lines().filter_map(score).collect();
        assert!(!scores.is_empty() && scores.is_sorted_by(|best, asked| best >= asked), "{text}");
    }
}

#[test]
fn the_final_result_can_be_had_alone_with_the_games_move_numbers() {
    let arguments = ["analyse", "--moves", "c3-d4 f6-e5 d4:f6", "--depth", "5", "--quiet", "--json"];
    let text = output(&arguments[..6]);
    assert!(text.lines().count() == 2 && text.contains(")\n  2... ") && text.contains(" 3. "), "{text}");
    assert_eq!(output(&arguments).parse::<Value>().unwrap()["depth"], 5);
}

#[test]
fn a_file_keeps_its_order_and_its_results_on_any_number_of_threads() {
    let results = |file: &str, threads| {
        let objects = objects(&survey(file, &format!("--depth 9 --json --threads {threads}")));
        objects.iter().map(|it| ["fen", "nodes", "lines"].map(|key| it[key].clone())).collect::<Vec<_>>()
    };
    let rows: Vec<&str> = TACTICS.lines().skip(1).collect();
    let together = results(TACTICS, 3);
    assert!(
        together.len() == rows.len()
            && rows.iter().zip(&together).all(|(row, it)| row.starts_with(it[0].as_str().unwrap()))
    );
    assert_eq!(together, results(TACTICS, 1));
    assert_eq!(together[rows.len() - 1..], results(rows[rows.len() - 1], 1));
}

#[test]
fn a_bad_line_is_reported_and_the_solved_ones_are_counted() {
    let file = format!(
        "W:Wa5,b4,d2,f2:Bb8,d6,f6,h4 ; f2-g3\nW:Wa2:Bh8\n{SHOT} ; e1-d2 or f2-g3\nБелые: a1. Чёрные: b2, c3 ; lost\n"
    );
    let run = survey(&file, "--depth 12 --json");
    let (report, objects) = (String::from_utf8_lossy(&run.stderr), objects(&run));
    assert!(run.status.code() == Some(1) && report.contains("-: line 2: a2 is a light square"), "{report}");
    assert!(report.contains("Solved 1 of 2") && report.contains("Not solved: line 3."), "{report}");
    let column = |key: &str| objects.iter().map(|object| object[key].clone()).collect::<Value>();
    assert_eq!([column("line"), column("solved")], [json!([1, 3, 4]), json!([true, false, null])]);
    assert_eq!((&objects[2]["proved"], &objects[2]["name"]), (&"loss".into(), &"lost".into()));

    let depth = objects[0]["solved_at"]["depth"].as_u64().unwrap();
    let is_solved = |depth: u64| self::objects(&survey(&file, &format!("--depth {depth} --json")))[0]["solved"] == true;
    assert!(is_solved(depth) && !is_solved(depth - 1), "{depth}");
    let text = String::from_utf8(survey(&file, "--depth 12").stdout).unwrap();
    assert!(text.contains("  1. f2-g3 h4:f2 2. ") && text.contains(&format!("  Solved at depth {depth},")), "{text}");
}

#[test]
fn the_quiet_results_of_a_file_are_a_list_of_problems() {
    let list = String::from_utf8(survey(&format!("[FEN \"{ENDING}\"] *\n1. c3-d4 *"), "--depth 14 -q").stdout).unwrap();
    assert_eq!(list, format!("{ENDING} ; a5-b6 # +99.91\n"));
    assert_eq!(objects(&survey(&list, "--depth 1 --json"))[0]["solved"], true);
}

#[test]
fn a_file_without_positions_is_an_error() {
    for (file, cause) in
        [("", "it holds no positions"), ("1. c3-d4 *", "games without a set-up"), ("\0\0\0", "not a text file")]
    {
        let run = survey(file, "--depth 1");
        assert!(!run.status.success() && String::from_utf8_lossy(&run.stderr).contains(cause), "{run:?}");
    }
    assert!(failure(&["analyse", "--positions", "missing.txt"]).contains("missing.txt"));
}

#[test]
fn hub_explains_a_fen_and_logs_a_misspelt_parameter() {
    let script = "set-param name=thread value=2\nset-param name=bb-size value=4\n\
        pos pos=W:Wa1:Bh8\npos fen=W:Wa1:Bh8\npos W:Wa1:Bh8\npos pos=\"White: a1. Black: h8\"\n";
    let run = assert_cmd::Command::from(shashki(&[])).write_stdin(script).output().unwrap();
    let [answers, log] = [run.stdout, run.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(answers.matches("this position is Weeebeeeeeeeeeeeeeeeeeeeeeeeeweee\"\n").count(), 4, "{answers}");
    assert!(log.starts_with('[') && log.lines().count() == 1 && log.ends_with(" thread; is threads meant?\n"), "{log}");
}
