use std::path::Path;

use crate::{failure, files, output, text};

fn play(folder: &Path, more: &[&str]) {
    output(
        &[&["train", "play", "--blank", "--nodes", "1", "--games", "2010", "--output", folder.to_str().unwrap()], more]
            .concat(),
    );
}

#[test]
fn shards_together_make_the_same_files_as_one_run() {
    let [whole, shards] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    play(whole.path(), &[]);
    play(shards.path(), &["--shard", "2/2"]);
    assert_eq!(files(shards.path()).len(), 1);
    play(shards.path(), &["--shard", "1/2"]);
    assert!(files(shards.path()) == files(whole.path()));
}

fn quick_play<'a>(folder: &'a Path, games: &'a str, nodes: &'a str) -> [&'a str; 8] {
    ["train", "play", "--output", text(folder), "--games", games, "--nodes", nodes]
}

#[test]
fn more_games_extend_a_run_and_fewer_add_nothing() {
    let [grown, whole] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    output(&quick_play(whole.path(), "30", "20"));
    for games in ["12", "30", "5"] {
        output(&quick_play(grown.path(), games, "20"));
    }
    assert!(files(grown.path()) == files(whole.path()));
}

#[test]
fn files_made_with_other_settings_are_neither_taken_nor_touched() {
    let folder = tempfile::tempdir().unwrap();
    output(&quick_play(folder.path(), "12", "20"));
    let before = files(folder.path());
    let blank = [&quick_play(folder.path(), "12", "20")[..], &["--blank"]].concat();
    for other in [&quick_play(folder.path(), "12", "200")[..], &quick_play(folder.path(), "30", "200"), &blank] {
        assert!(failure(other).contains("other settings"), "{other:?}");
    }
    assert!(files(folder.path()) == before);
}

#[cfg(unix)]
fn script(folder: &Path, player: &str, recipes: &[&str]) -> std::process::Output {
    let settings = [("SHASHKI", env!("CARGO_BIN_EXE_shashki")), ("TABLE_PIECES", "2"), ("PLAYER", player)];
    std::process::Command::new("bash")
        .arg("scripts/train.sh")
        .arg(folder)
        .args(recipes)
        .envs(settings)
        .output()
        .unwrap()
}

#[cfg(unix)]
#[test]
fn the_script_goes_from_nothing_to_a_network_that_has_learned() {
    let folder = tempfile::tempdir().unwrap();
    let result = script(folder.path(), "blank", &["4000:20:128:0", "12000:20:128:4", "500:20:256:1"]);
    let log = String::from_utf8_lossy(&result.stderr);
    assert!(result.status.success(), "{log}");
    let losses =
        |label| log.lines().filter_map(|line| line.split_once(label)?.1[..8].parse().ok()).collect::<Vec<f64>>();
    let (training, held_out) = (losses(": loss "), losses("held-out loss "));
    assert!(training[3] < 0.8 * training[0] && held_out[3] < 0.95 * held_out[0], "{log}");
    let network = folder.path().join("final.net");
    assert!(output(&["analyse", "--depth", "6", "--eval-file", network.to_str().unwrap()]).contains("Best move"));
    assert!(failure(&["train", "learn", ".", "--output", network.to_str().unwrap()]).contains("--overwrite"));
    let [games, narrow] = ["games0", "narrow.net"].map(|name| folder.path().join(name).display().to_string());
    let from = network.to_str().unwrap();
    let refusal = failure(&["train", "learn", &games, "--from", from, "--width", "128", "--output", &narrow]);
    assert!(refusal.contains("256 wide cannot become narrower"), "{refusal}");
}

#[cfg(unix)]
#[test]
fn the_script_resumes_but_passes_off_no_other_work_and_overwrites_none() {
    let folder = tempfile::tempdir().unwrap();
    let run = |player: &str, recipes: &[&str]| {
        let result = script(folder.path(), player, recipes);
        if result.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&result.stderr).into_owned()) }
    };
    let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    assert!(run("", &["100:20:1"]).unwrap_err().contains("is not GAMES:NODES"));
    assert!(run("Blank", &["100:20::1"]).unwrap_err().contains("Blank"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    run("", &["100:20::1"]).unwrap();
    assert!(run("", &["100:20::2"]).unwrap_err().contains("other generations"));
    assert!(run("blank", &["100:20::1"]).unwrap_err().contains("another network"));
    run("", &["100:20::1", "100:20::1"]).unwrap();
    assert!(read("final.net") == read("generation1.net") && read("final.net") != read("generation0.net"));
    std::fs::write(folder.path().join("final.net"), "mine").unwrap();
    assert!(run("", &["100:20::1"]).unwrap_err().contains("so it stays"));
    assert_eq!(read("final.net"), b"mine");
}

#[test]
fn a_network_that_goes_on_learning_keeps_what_little_data_does_not_show() {
    let folder = tempfile::tempdir().unwrap();
    let [games, network] = ["games", "my.net"].map(|name| folder.path().join(name));
    output(&quick_play(&games, "200", "20"));
    let from = ["--from", "networks/default.net", "--rate", "0", "--epochs", "1"];
    let report = output(&[&["train", "learn", text(&games), "--output", text(&network)], &from[..]].concat());
    let (_, losses) = report.split_once("loss of ").unwrap();
    assert_eq!(losses.trim(), format!("{0}, against {0} at the start", &losses[..8]));
    assert!(std::fs::read(network).unwrap() == std::fs::read("networks/default.net").unwrap());
}

#[test]
fn each_stored_position_has_one_best_move_and_few_have_a_result() {
    let folder = tempfile::tempdir().unwrap();
    output(&quick_play(folder.path(), "400", "20"));
    let samples = shashki::train::load_samples(&[folder.path().into()]).unwrap().concat();
    for sample in &samples {
        assert_eq!(sample.board().legal_moves().into_iter().filter(|&mv| sample.is_best(mv)).count(), 1, "{sample:?}");
    }
    let share = |count: usize| count as f64 / samples.len() as f64;
    assert!((0.05..0.3).contains(&share(samples.iter().filter_map(|sample| sample.points()).count())));
    assert!(share(samples.iter().filter(|sample| (20..105).contains(&sample.score.abs())).count()) > 0.25);
}

#[test]
fn ordinary_games_all_have_results() {
    let folder = tempfile::tempdir().unwrap();
    output(&[&quick_play(folder.path(), "40", "50")[..], &["--ordinary"]].concat());
    let samples = shashki::train::load_samples(&[folder.path().into()]).unwrap().concat();
    assert!(samples.len() > 400 && samples.iter().all(|sample| sample.points().is_some()));
}

#[test]
fn a_guide_does_not_go_on_from_a_network_that_plays() {
    let folder = tempfile::tempdir().unwrap();
    output(&quick_play(folder.path(), "20", "20"));
    let guide = folder.path().join("guide.net");
    let teach = ["train", "guide", text(folder.path()), "--from", "networks/default.net", "--output", text(&guide)];
    assert!(failure(&teach).contains("not a guide"));
}

#[test]
fn a_composed_problem_is_proved_and_is_no_short_shot() {
    let no_tables = tempfile::tempdir().unwrap();
    let row = output(&["train", "problems", "--count", "1", "--tablebase-path", text(no_tables.path())]);
    let position: shashki::rules::Position = row.split_once(" ; ").unwrap().0.parse().unwrap();
    let tables = shashki::tablebase::Tablebase::built_in();
    let is_won_within = |moves| !shashki::proof::forcing_wins(&position, moves, &tables).is_empty();
    assert!(!is_won_within(4) && (5..=16).any(is_won_within), "{row}");
}

#[test]
fn openings_are_made_and_tuned_on() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("openings.txt");
    let openings = output(&["train", "openings", "--count", "5", "--nodes", "2000"]);
    assert_eq!(openings.lines().collect::<std::collections::HashSet<_>>().len(), 5);
    std::fs::write(&file, openings).unwrap();
    // With so high a rate, the first pair that is not level moves the number to an end of its range.
    let options = ["--pairs", "40", "--rate", "100", "--clock", "0.002+0", "--openings", text(&file)];
    let run = crate::shashki(&[&["train", "tune", "razoring_margin=40"], &options[..]].concat()).output().unwrap();
    let tuned = String::from_utf8(run.stdout).unwrap();
    assert!(["razoring_margin=0\n", "razoring_margin=80\n"].contains(&tuned.as_str()), "{tuned}");
}
