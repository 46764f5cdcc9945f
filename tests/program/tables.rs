use std::path::Path;

use shashki::storage::Format;
use tempfile::TempDir;

use crate::{answers, failure, files, last_json, output, released, shashki, text};

fn generate(folder: &Path) {
    output(&["tablebase", "generate", "--pieces", "3", "--dir", folder.to_str().unwrap()]);
}

fn generated() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    generate(folder.path());
    folder
}

#[test]
fn probe_gives_the_verdict_for_every_move() {
    let verdict = last_json(&["tablebase", "probe", "--json", "--fen", "W:WKa5,a7:BKg1"]);
    assert_eq!((&verdict["result"], &verdict["moves"][0]["move"]), (&"win".into(), &"a5-b6".into()));
    assert!(verdict["moves"].as_array().unwrap()[1..].iter().all(|it| it["result"] == "draw"));
    assert!(output(&["tablebase", "stats"]).contains("\n4\t0m3K-v-0m1K\t132240\t11600\t0\t"));
}

#[test]
fn a_missing_truncated_or_corrupt_file_is_named_and_mended() {
    let folder = generated();
    let (dir, file) = (folder.path().to_str().unwrap(), folder.path().join("1m1K-v-0m1K.wdl"));
    let whole = std::fs::read(&file).unwrap();
    let mut corrupt = whole.clone();
    corrupt[whole.len() / 2] ^= 4;
    let misnamed = std::fs::read(folder.path().join("0m2K-v-0m1K.wdl")).unwrap();
    for damaged in [None, Some(&whole[..100]), Some(&corrupt), Some(&misnamed)] {
        damaged.map_or_else(|| std::fs::remove_file(&file), |bytes| std::fs::write(&file, bytes)).unwrap();
        assert!(failure(&["tablebase", "verify", "--dir", dir]).contains("1m1K-v-0m1K.wdl"));
        generate(folder.path());
        assert_eq!(std::fs::read(&file).unwrap(), whole);
    }
    assert!(output(&["tablebase", "verify", "--dir", dir]).contains("sound"));
}

#[test]
fn the_engine_names_a_damaged_file_and_claims_nothing_by_it() {
    let folder = tempfile::tempdir().unwrap();
    for file in released("tables").read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    // Five pieces, so no built-in table can stand in.
    let script = format!(
        "set-param name=tablebase-path value={}\ninit\npos pos=W{}b{}wwww\nlevel depth=1\ngo think\n",
        text(folder.path()),
        "e".repeat(3),
        "e".repeat(24)
    );
    let claims_a_win = |lines: &[String]| lines[lines.len() - 2].contains(" score=79.");
    assert!(claims_a_win(&answers(script.clone())));
    let file = folder.path().join("1m0K-v-4m0K.wdl");
    let whole = std::fs::read(&file).unwrap();
    let mut corrupt = whole.clone();
    corrupt[whole.len() / 2] ^= 4;
    for damaged in [&whole[..100], &corrupt, &std::fs::read(folder.path().join("4m0K-v-1m0K.wdl")).unwrap()] {
        std::fs::write(&file, damaged).unwrap();
        let lines = answers(script.clone());
        assert!(lines[0].starts_with("error") && lines[0].contains("1m0K-v-4m0K.wdl"), "{lines:?}");
        assert!(!claims_a_win(&lines) && lines.last().unwrap().starts_with("done move="), "{lines:?}");
    }
}

#[test]
fn a_table_from_a_later_release_is_not_replaced() {
    let folder = generated();
    let file = folder.path().join("1m1K-v-0m1K.wdl");
    let later = Format { name: "table", magic: *b"SHASHWDL", version: 3 }.seal(b"hours of work");
    std::fs::write(&file, &later).unwrap();
    assert!(failure(&["tablebase", "generate", "--pieces", "3", "--dir", text(folder.path())]).contains("version 3"));
    assert_eq!(std::fs::read(&file).unwrap(), later);
}

#[test]
fn the_built_in_tables_are_what_the_solver_makes() {
    let folder = tempfile::tempdir().unwrap();
    output(&["tablebase", "generate", "--pieces", "4", "--dir", text(folder.path())]);
    assert!(files(folder.path()) == files(Path::new("tables")), "generate tables/ again");
}

#[test]
fn a_folder_of_version_1_is_extended_and_verified() {
    let (folder, old) = (tempfile::tempdir().unwrap(), files(&released("three-pieces")));
    old.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    output(&["tablebase", "generate", "--only", "1m1K-v-2m0K", "--dir", text(folder.path())]);
    let (extended, built_in) = (files(folder.path()), files(Path::new("tables")));
    assert_eq!(extended.len(), old.len() + 2 * 8, "{:?}", extended.keys());
    assert!(extended.iter().all(|(name, bytes)| bytes == old.get(name).unwrap_or(&built_in[name])));
    let report = output(&["tablebase", "verify", "--dir", text(folder.path())]);
    assert!(report.contains("up to 3 pieces and 8 slices of up to 4") && report.contains("sound"), "{report}");
}

#[test]
fn a_folder_with_some_slices_knows_those_and_names_what_else_is_needed() {
    let folder = tempfile::tempdir().unwrap();
    output(&["tablebase", "generate", "--only", "0m1k-v-0m4k", "--dir", text(folder.path())]);
    let probe = |fen| ["tablebase", "probe", "--json", "--dir", text(folder.path()), "--fen", fen];
    let held = shashki(&probe("W:WKa1,Kc1,Ke1,Kg1:BKb8")).output().unwrap();
    assert!(String::from_utf8_lossy(&held.stdout).contains(r#""result":"win","moves""#), "{held:?}");
    assert_eq!(String::from_utf8_lossy(&held.stderr), "");
    assert!(failure(&probe("W:WKa1,Kc1,Ke1,g1:BKb8")).contains("--only 1m3K-v-0m1K"));
}

#[test]
fn a_dry_run_says_what_is_needed_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().join("new");
    let run = shashki(&["tablebase", "generate", "--pieces", "7", "--only", "4v3", "--dry-run", "--dir", text(&dir)])
        .output();
    let notes = String::from_utf8(run.unwrap().stderr).unwrap();
    assert!(notes.contains("up to 6 pieces and 40 slices of up to 7") && notes.contains(" GB of disk"), "{notes}");
    assert!(!dir.exists());
}

#[test]
fn slices_that_cannot_be_built_are_refused() {
    for word in ["4v4", "0v3", "4m0K-v-4m0K", "0m0K-v-1m0K", "kings", ""] {
        assert!(failure(&["tablebase", "generate", "--only", word]).contains("such as 4v3"), "{word}");
    }
    assert!(failure(&["tablebase", "generate", "--pieces", "5", "--only", "4v3"]).contains("--pieces allows 5"));
}

/// Changes the content of a file, and gives it the right checksums.
fn forge(file: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let bytes = std::fs::read(file).unwrap();
    let format = Format { name: "table", magic: bytes[..8].try_into().unwrap(), version: 2 };
    let mut content = format.unseal(&bytes).unwrap().to_vec();
    change(&mut content);
    std::fs::write(file, format.seal(&content)).unwrap();
}

/// Where the last block that is not empty starts.
fn last_block(content: &[u8]) -> usize {
    let offsets = content[80..].chunks(5).map(|bytes| u32::from_le_bytes(bytes[..4].try_into().unwrap()) as usize);
    offsets.take_while(|&offset| offset < content.len()).last().unwrap()
}

#[test]
fn verify_finds_a_wrong_value_under_a_right_checksum() {
    let other_results = |content: &mut Vec<u8>| {
        let order = last_block(content);
        content[order] = (content[order] + 2) % 6;
    };
    // The offset of the second block takes the place of the first's, which leaves the first empty.
    let no_distances = |content: &mut Vec<u8>| content.copy_within(85..90, 80);
    let another_count = |content: &mut Vec<u8>| content[8] ^= 1;
    for (name, change, complaint) in [
        ("1m1K-v-0m1K.wdl", other_results as fn(&mut Vec<u8>), "does not follow from its successors"),
        ("1m1K-v-0m1K.dist", no_distances, "does not follow from its successors"),
        ("0m1K-v-1m1K.dist", another_count, "its counts are wrong"),
    ] {
        let folder = generated();
        forge(&folder.path().join(name), change);
        let error = failure(&["tablebase", "verify", "--dir", text(folder.path())]);
        assert!(error.contains(name) && error.contains(complaint), "{error}");
        let only = |slices| ["tablebase", "verify", "--only", slices, "--dir", text(folder.path())];
        assert!(failure(&only("1v2")).contains(name) && output(&only("1v1,0m2K-v-0m1K")).contains("sound"));
    }
}

/// Builds `slices` until a file would exceed this many blocks of 512 bytes.
#[cfg(unix)]
fn generate_until_full(folder: &Path, slices: &str, blocks: u64) {
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" tablebase generate --only $1 --dir \"$2\"");
    let arguments = ["-c", &script, env!("CARGO_BIN_EXE_shashki"), slices, text(folder)];
    let result = std::process::Command::new("sh").args(arguments).output().unwrap();
    assert!(!result.status.success() && String::from_utf8_lossy(&result.stderr).contains("-v-"), "{result:?}");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_no_table_that_looks_whole() {
    let (folder, whole) = (tempfile::tempdir().unwrap(), files(Path::new("tables")));
    generate_until_full(folder.path(), "2v1", 4);
    let (parts, tables): (Vec<_>, Vec<_>) =
        files(folder.path()).into_iter().partition(|(name, _)| name.to_str().unwrap().ends_with(".part"));
    assert!(parts.len() == 1 && !tables.is_empty() && tables.iter().all(|(name, bytes)| *bytes == whole[name]));
}

#[cfg(unix)]
#[test]
fn a_run_that_was_cut_off_inside_a_slice_resumes_there() {
    let whole = files(Path::new("tables"));
    for (slice, reverse) in
        [("2m1K-v-0m1K", "0m1K-v-2m1K"), ("1m1K-v-1m1K", "1m1K-v-1m1K"), ("2m0K-v-1m1K", "1m1K-v-2m0K")]
    {
        let folder = tempfile::tempdir().unwrap();
        let (pair, others): (Vec<_>, Vec<_>) = whole
            .iter()
            .partition(|(name, _)| [slice, reverse].iter().any(|it| name.to_str().unwrap().starts_with(it)));
        others.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
        let size: usize = pair.iter().map(|(_, bytes)| bytes.len()).sum();
        generate_until_full(folder.path(), slice, size as u64 / 2 / 512);
        let run = shashki(&["tablebase", "generate", "--only", slice, "--dir", text(folder.path())]).output().unwrap();
        assert!(String::from_utf8_lossy(&run.stderr).contains(&format!("Resuming {slice}")), "{run:?}");
        assert!(files(folder.path()) == whole, "{slice}");
    }
}

#[test]
fn a_damaged_journal_is_discarded() {
    let folder = generated();
    let whole = files(folder.path());
    for journal in [&b"\x04\0\0\0\0\0\0\0junk"[..], &[0xFF; 100], b"x"] {
        std::fs::remove_file(folder.path().join("1m1K-v-0m1K.wdl")).unwrap();
        std::fs::write(folder.path().join("1m1K-v-0m1K.part"), journal).unwrap();
        generate(folder.path());
        assert!(files(folder.path()) == whole);
    }
}
