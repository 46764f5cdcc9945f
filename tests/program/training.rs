use std::collections::BTreeMap;
use std::path::Path;

use crate::{failure, output};

fn play(folder: &Path, more: &[&str]) {
    output(
        &[&["train", "play", "--blank", "--nodes", "1", "--games", "2010", "--output", folder.to_str().unwrap()], more]
            .concat(),
    );
}

fn files(folder: &Path) -> BTreeMap<std::ffi::OsString, Vec<u8>> {
    folder
        .read_dir()
        .unwrap()
        .map(Result::unwrap)
        .map(|file| (file.file_name(), std::fs::read(file.path()).unwrap()))
        .collect()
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

#[cfg(unix)]
#[test]
fn the_script_goes_from_nothing_to_a_network_that_has_learned() {
    let folder = tempfile::tempdir().unwrap();
    let mut script = std::process::Command::new("bash");
    script.arg("scripts/train.sh").arg(folder.path()).args(["8000:20:128:10", "500:20:256:1"]);
    let result = script.env("SHASHKI", env!("CARGO_BIN_EXE_shashki")).env("TABLE_PIECES", "2").output().unwrap();
    let log = String::from_utf8_lossy(&result.stderr);
    assert!(result.status.success(), "{log}");
    let losses =
        |label| log.lines().filter_map(|line| line.split_once(label)?.1[..8].parse().ok()).collect::<Vec<f64>>();
    let (training, held_out) = (losses(": loss "), losses("held-out loss "));
    assert!(training[9] < 0.8 * training[0] && held_out[9] < 0.9 * held_out[0], "{log}");
    let network = folder.path().join("final.net");
    assert!(output(&["analyse", "--depth", "6", "--eval-file", network.to_str().unwrap()]).contains("Best move"));
    assert!(failure(&["train", "learn", ".", "--output", network.to_str().unwrap()]).contains("--overwrite"));
    let [games, narrow] = ["games0", "narrow.net"].map(|name| folder.path().join(name).display().to_string());
    let from = network.to_str().unwrap();
    let refusal = failure(&["train", "learn", &games, "--from", from, "--width", "128", "--output", &narrow]);
    assert!(refusal.contains("256 wide cannot become narrower"), "{refusal}");
}

#[test]
fn openings_are_made_and_tuned_on() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("openings.txt");
    let openings = output(&["train", "openings", "--count", "5", "--nodes", "2000"]);
    assert_eq!(openings.lines().collect::<std::collections::HashSet<_>>().len(), 5);
    std::fs::write(&file, openings).unwrap();
    let tuned = output(&[
        "train",
        "tune",
        "aspiration=20",
        "--pairs",
        "4",
        "--clock",
        "0.005+0",
        "--openings",
        file.to_str().unwrap(),
    ]);
    assert!((18..=22).contains(&tuned.trim().strip_prefix("aspiration=").unwrap().parse().unwrap()), "{tuned}");
}
