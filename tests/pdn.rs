//! Reading and writing game files.

use std::io::Read;

use assert_cmd::Command;
use predicates::str::contains;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use shashki::notation::play_moves;
use shashki::pdn::{GameRecord, GameResult, MAX_GAME_BYTES, MAX_NESTING, Mark, Ply, Reader};
use shashki::rules::{Game, Position};

const TAGS: &str = "[Event \"Чемпионат города\"]\n[White \"Иванов\"]\n[Black \"Петров\"]\n";
const MOVES: &str = "1. c3-d4 b6-a5 2. d4-c5 d6:b4 3. a3:c5";

fn clean() -> String {
    format!("{TAGS}[Result \"1/2-1/2\"]\n[GameType \"25\"]\n\n{MOVES} 1/2-1/2\n\n")
}

/// Each game as clean PDN, or its error.
fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<String, String>> {
    Reader::new(bytes.as_ref())
        .map(|game| game.map(|game| game.to_string()).map_err(|error| error.to_string()))
        .collect()
}

fn only_game(text: &str) -> GameRecord {
    let [game] = Reader::new(text.as_bytes()).collect::<Vec<_>>().try_into().expect(text);
    game.expect(text)
}

#[test]
fn every_way_to_write_moves_and_results_gives_the_same_game() {
    for movetext in [
        "1. c3-d4 b6-a5 2. d4-c5 d6xb4 3. a3xc5 1-1",
        "1.C3-D4 B6-A5 2.D4-C5 D6XB4 3.A3:C5 ½–½",
        "1. 22-18 9-13 2. 18-14 10x17 3. 21x14 1/2-1/2",
        "1. с3-d4 b6-а5 2. d4-с5 d6хb4 3. а3×с5 ½ - ½",
        "1. cd4 ba5 2. dc5 d:b4 3. a:c5 0.5-0.5",
        "1. c3 — d4 1... b6 – a5 2.\nd4−c5 2. ... d6 : b4 3. a3 x c5 1-1 *",
        "1 c3d4, b6a5, 2 d4c5 2… d6b4 3 a3c5. 4. - - 1-1",
    ] {
        assert_eq!(read(format!("{TAGS}\n{movetext}")), [Ok(clean())], "{movetext}");
    }
}

#[test]
fn a_typed_move_list_may_be_pasted_from_a_file() {
    let mut game = Game::default();
    play_moves(&mut game, "1.cd4!? {+0.1/9 0.01s} 1... b6 – а5{x}2. 18-14 $3 d6 x b4 3. a:c5 ½–½").unwrap();
    assert_eq!(game, only_game(MOVES).game());
    assert!(play_moves(&mut Game::default(), "cd4 {ba5").is_err());
}

#[test]
fn every_layout_gives_the_same_games() {
    let game = clean();
    let start = "[FEN \"W:W21-32:B1-12:H0:F1\"]";
    for text in [
        game.replace('\n', "\r\n"),
        game.replace('\n', "\r"),
        game.replace('\n', " "),
        game.replace('\n', "\n\n"),
        game.replace(' ', "\u{A0}").replace("т\u{A0}г", "т г"),
        format!("\u{FEFF}{game}"),
        format!("Партии 1947 года\n1. Первый тур\n=====\n2024-05-01 [draft]\n\n{game}"),
        format!("{game}*\n"),
        format!("% exported\n{game}"),
        game.replace("\"25\"", "\"25,W,8,8,A0,0\""),
        game.replace("\"25\"", "\"20\""),
        game.replace("[GameType \"25\"]", start),
        game.replace("[White \"Иванов\"]", " [ white  “ Иванов ” ] "),
        format!("[Result \"1-1\"]\n{TAGS}{MOVES}\n"),
        format!("[Result \"*\"]\n{TAGS}{MOVES} 1-1\n"),
    ] {
        assert_eq!(read(text.repeat(2)), [Ok(clean()), Ok(clean())], "{text}");
    }
}

#[test]
fn encodings_are_detected_even_far_into_the_file() {
    let text = clean();
    let little: Vec<u8> = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let windows = encoding_rs::WINDOWS_1251.encode(&text).0.into_owned();
    let late = [vec![b'\n'; 1 << 20], windows.clone()].concat();
    for bytes in [little, big, windows, late] {
        assert_eq!(read(bytes), [Ok(clean())]);
    }
}

#[test]
fn games_are_told_apart_without_tags_results_or_moves() {
    assert_eq!(read(format!("{MOVES}\n{MOVES}\n\n{MOVES} 2-0 {MOVES} *")).iter().flatten().count(), 4);
    assert_eq!(read(format!("{TAGS}\n{TAGS}\n1. - - 2. - - 0-2\n{TAGS}")).iter().flatten().count(), 3);
    assert_eq!(read(" \n"), []);
}

#[test]
fn annotations_survive_a_round_trip() {
    let movetext = "{Intro} 1. c3-d4!? $14 {[%clock 0:05:00]} {Two} ({Or} 1. c3-b4 $3 (1. a3-b4??)\n\
                    1... b6-a5) (1. g3-f4) {Back} 1... b6-a5 1-0";
    let text = format!("[Result \"1-0\"]\n[GameType \"25\"]\n[Note \"a \\\"b\\\" c\\\\\"]\n\n{movetext}\n\n");
    let game = only_game(&text);
    assert_eq!(game.to_string(), text);
    assert_eq!(game.tag("Note"), Some("a \"b\" c\\"));
    assert_eq!(game.moves[0].marks, [Mark::Interesting, Mark::Glyph(14)]);
    assert_eq!(game.moves[0].variations[0][0].variations[0][0].marks, [Mark::Blunder]);
}

#[test]
fn loose_annotations_are_kept() {
    let game =
        only_game("[Site \"C:\\games\\\"]\n[Event \"The \"Cup\"\"] 1. cd4 (?) ; so\nba5* 0-0 {Both\n left}\n\n{End}");
    assert_eq!(
        [game.tag("Site"), game.tag("Event"), game.tag("Result")],
        ["C:\\games\\", "The \"Cup\"", "0-0"].map(Some)
    );
    assert!(game.to_string().contains("1. c3-d4? {so} 1... b6-a5 $7 {Both left} {End} *"), "{game}");
}

#[test]
fn a_comment_between_games_goes_to_the_one_that_it_touches() {
    let games = read(format!("{MOVES} 2-0\n{{On time}}\n\n{{Second round}}\n{TAGS}{MOVES}"));
    assert!(games[0].as_ref().unwrap().contains("{On time} 1-0"));
    assert!(games[1].as_ref().unwrap().contains("{Second round} 1. "));
}

#[test]
fn a_set_up_game_keeps_its_numbers_and_special_captures() {
    let text = only_game("[FEN \"B:Wb2,b4,d2,d4,h2:BKc1.\"] 23... c1xc1 24. hg3").to_string();
    assert!(
        text.contains("[FEN \"B:Wb2,b4,d2,d4,h2:BKc1\"]\n\n23... c1:") && text.contains(":c1 24. h2-g3 *"),
        "{text}"
    );
    assert_eq!(only_game("[FEN \"W:WKc5:Bb4,d4,f4,f6\"] 1. c5:a3").moves[0].mv.captured().count(), 1);
    assert!(only_game("[FEN \"B:Wa1:B\"] 2-0").start.legal_moves().is_empty());
}

#[test]
fn a_bad_game_is_located_and_spoils_no_other() {
    let deep = format!("1. c3-d4 {}", "(1. c3-b4 ".repeat(MAX_NESTING + 1));
    for (bad, message) in [
        (
            "1. c3-d4 b6-a5\n2. d4-c5 d6-e5 3. c5-b6 2-0",
            "line 10: move 2... 'd6-e5' is illegal: a capture is compulsory",
        ),
        ("1. z3-d4 b6-a5 *", "line 9: move 1. 'z3-d4' is not a move"),
        ("[FEN \"W:Wd4:Bc5,c7,e5,g5\"] 1. d4:h4", "is ambiguous: it could be d4:"),
        ("[FEN \"W:Wa2:Bh8\"] *", "line 9: bad FEN tag: a2 is a light square"),
        ("[FEN \"W:W29:B1 2\"] *", "a comma or a colon is missing before '2'"),
        ("[GameType \"26\"]\n1. c3-d4", "line 9: this game is Brazilian draughts"),
        ("[GameType \"20\"] 1. 32-28", "international draughts"),
        ("[GameType \"20\"] [FEN \"W:W31:B1\"] *", "international draughts"),
        ("1. 32-28 19-23 2. 33-29", "move 1. '32-28' is illegal"),
        ("1. 33-28", "larger board"),
        ("1. c3-d4 {open\n\n", "line 9: this comment is not closed"),
        ("1. c3-d4\n(1. c3-b4 2-0", "line 10: this variation is not closed"),
        ("1. c3-d4 ) *", "unexpected ')'"),
        ("[Event \"open]\n[Site \"x\"]\n1. c3-d4", "is not a tag"),
        ("[White \"a] [Black \"b\"] *", "is not a tag"),
        ("[FEN W:Wa1:Bh8]\n1. ab2 *", "is not a tag"),
        ("[White \"a\"] [White \"b\"] *", "given twice"),
        ("[Result \"1-0\"] 1. c3-d4 0-2", "says 1-0, but the moves end in 0-2"),
        (&deep, "nested more than"),
    ] {
        let games = read(format!("{}{bad}\n{}", clean(), clean()));
        let [Ok(before), Err(error), Ok(after)] = &games[..] else { panic!("{bad}: {games:?}") };
        assert!(error.starts_with("game 2, ") && error.contains(message), "{error}");
        assert_eq!([before, after], [&clean(); 2]);
    }
}

#[test]
fn the_deepest_nesting_is_read_and_written() {
    let game = only_game(&format!("1. c3-d4 {}{}", "(1. c3-b4 ".repeat(MAX_NESTING), ")".repeat(MAX_NESTING)));
    assert_eq!(only_game(&game.to_string()), game);
}

#[test]
fn an_overlong_game_is_refused_and_passed_over() {
    let comment = std::io::repeat(b'a').take(MAX_GAME_BYTES as u64);
    let games: Vec<_> = Reader::new(b"1. c3-d4 {".chain(comment).chain(b"} *\n1. c3-d4 *".as_slice())).collect();
    assert!(matches!(&games[..], [Err(error), Ok(_)] if error.to_string().contains("longer than 8 MiB")));
}

#[test]
fn what_is_not_pdn_is_refused() {
    assert!(read("Dear diary,\nno games today.")[0].as_ref().unwrap_err().contains("Dear diary"));
    let endless: Vec<_> = Reader::new(std::io::repeat(0)).collect();
    assert!(matches!(&endless[..], [Err(error)] if error.to_string().contains("not a text file")));
}

#[test]
fn the_command_prints_the_good_games_and_reports_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.pdn"), format!("1. c3-c5 *\n{}", clean())).unwrap();
    std::fs::write(folder.path().join("koi.pdn"), encoding_rs::KOI8_R.encode(&clean()).0).unwrap();
    let pdn = |arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shashki"));
        command.current_dir(&folder).arg("pdn").args(arguments.split(' ')).write_stdin(clean()).assert()
    };
    pdn("a.pdn missing.pdn -")
        .failure()
        .stdout(clean().repeat(2))
        .stderr(contains("a.pdn: game 1, line 1: move 1. 'c3-c5' is illegal"))
        .stderr(contains("missing.pdn: "));
    pdn("koi.pdn --encoding koi8-r").success().stdout(clean());
    pdn("koi.pdn --encoding utf-8").failure().stdout("").stderr(contains("line 1: the text is not valid UTF-8"));
    std::fs::write(folder.path().join("empty.pdn"), "").unwrap();
    pdn("empty.pdn").failure().stderr(contains("empty.pdn: it holds no games"));
    pdn("--quiet -").success().stdout("");
}

fn random_line(mut position: Position, plies: usize, random: &mut ChaCha8Rng) -> Vec<Ply> {
    let mut line: Vec<Ply> = Vec::new();
    while line.len() < plies && position.can_move() {
        let moves = position.legal_moves();
        let mut ply = Ply::from(moves[random.random_range(0..moves.len())]);
        ply.marks.extend(random.random_bool(0.2).then_some(Mark::Dubious));
        ply.marks.extend(random.random_bool(0.1).then(|| Mark::Glyph(random.random())));
        ply.comments.extend(random.random_bool(0.2).then(|| "see (1. c3-d4) [Event \"x\"] 100 % ; 2-0".into()));
        while plies > 4 && random.random_bool(0.1) {
            ply.variations.push(random_line(position, plies / 4, random));
        }
        position = position.play(ply.mv);
        line.push(ply);
    }
    line
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_tree_survives_a_round_trip(seed: u64) {
        let moves = random_line(Position::start(), 120, &mut ChaCha8Rng::seed_from_u64(seed));
        let game = GameRecord { moves, result: Some(GameResult::Draw), ..GameRecord::new(Position::start()) };
        prop_assert_eq!(only_game(&game.to_string()), game);
    }

    #[test]
    fn any_text_stays_inside_its_tag_or_comment(text in r#"["“”\\\[\]{}()%;*\n\r a1.-]{0,30}"#) {
        let mut game = only_game(MOVES);
        game.set_tag("White", &text);
        game.moves[0].comments.push(text.clone());
        let copy = only_game(&game.to_string());
        prop_assert_eq!(copy.game(), game.game());
        let one_line = text.replace(['\n', '\r'], " ");
        prop_assert_eq!(copy.tag("White"), Some(one_line.trim()));
    }

    #[test]
    fn whatever_is_read_is_written_so_that_it_reads_back(
        pieces in prop::collection::vec(r#"c3-d4|ba5|cb4|1\.|2-0|\[A "b"\]|\{c\}|\$3|[-(){}\[\]!?*%;:"/ \n½х]"#, 0..24),
    ) {
        for game in read(pieces.join(" ")).into_iter().flatten() {
            prop_assert_eq!(read(&game), [Ok(game.clone())]);
        }
    }
}
