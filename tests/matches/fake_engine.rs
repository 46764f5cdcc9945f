//! A Hub engine that follows a script. It is this test program, started again with only `run`
//! selected and the script as further arguments.
//!
//! | Word | Effect |
//! |---|---|
//! | `fault=KIND` | Misbehaves on its second move of a game |
//! | `once=FILE` | Does so only while FILE is missing, and creates it |
//! | `start=KIND` | Misbehaves before the first game |
//! | `strong` | Looks ahead; otherwise it plays some legal move, the same for the same game |
//! | `score=S`, `think=MS` | Reports this score; takes this long |
//! | `a1`, `declare-a1`, `no-pong` | Numbers from a1; says so; ignores `ping` |
//! | `log=FILE`, `pids=FILE` | Appends what it is told; appends its process id |

use std::fs::{File, OpenOptions};
use std::io::Write;
use std::time::Duration;

use shashki::hub::{HostMessage, Numbering};
use shashki::rules::{Board, Game, Move};

pub const ROLE: &str = "SHASHKI_FAKE_ENGINE";

#[test]
#[ignore = "the engine that the other tests start"]
fn run() {
    if std::env::var_os(ROLE).is_none() {
        return;
    }
    append("pids", &std::process::id().to_string());
    println!();
    let numbering = if has("a1") || has("declare-a1") { Numbering::A1 } else { Numbering::B8 };
    let mut game = Game::default();
    for line in std::io::stdin().lines().map_while(Result::ok) {
        append("log", &line);
        match HostMessage::parse(&line).unwrap() {
            Some(HostMessage::Hub) => greet(),
            Some(HostMessage::Init) => println!("ready"),
            Some(HostMessage::Ping) if !has("no-pong") => println!("pong"),
            Some(HostMessage::SetParam { name, .. }) if name == "bad" => println!("error message=\"no such thing\""),
            Some(HostMessage::Pos { position, moves }) => {
                game = numbering.parse_game(&position, &moves).unwrap_or_default();
            }
            Some(HostMessage::Go(_)) => think(&game, numbering),
            Some(HostMessage::Quit) if !has("no-quit") => std::process::exit(0),
            _ => {}
        }
    }
    if has("no-quit") {
        misbehave("hang");
    }
}

fn has(word: &str) -> bool {
    std::env::args().any(|argument| argument == word)
}

fn setting(name: &str) -> Option<String> {
    std::env::args().find_map(|argument| Some(argument.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
}

fn append(name: &str, line: &str) {
    if let Some(path) = setting(name) {
        let mut file = OpenOptions::new().create(true).append(true).open(path).unwrap();
        file.write_all(format!("{line}\n").as_bytes()).unwrap();
    }
}

fn greet() {
    setting("start").inspect(|kind| misbehave(kind));
    println!("id name=Fake version=1");
    println!("param name=hash value=1 type=int min=1 max=64");
    if has("declare-a1") {
        println!("param name=numbering value=a1 type=enum values=\"b8 a1\"");
    }
    println!("wait");
}

fn think(game: &Game, numbering: Numbering) {
    let is_due = || game.moves().len() >= 2 && setting("once").is_none_or(|path| File::create_new(path).is_ok());
    if let Some(kind) = setting("fault").filter(|_| is_due()) {
        return misbehave(&kind);
    }
    std::thread::sleep(Duration::from_millis(setting("think").map_or(0, |time| time.parse().unwrap())));
    println!("info depth=3 score={}", setting("score").unwrap_or("0.25".into()));
    println!("done move={}", numbering.move_text(choose(game)));
}

fn choose(game: &Game) -> Move {
    let mut moves = game.position().legal_moves();
    let turn = game.position().key() as usize % moves.len();
    moves.rotate_left(turn);
    let depth = if has("strong") { 3 } else { 0 };
    moves.into_iter().min_by_key(|&mv| if depth > 0 { value(&game.position().play(mv), depth) } else { 0 }).unwrap()
}

fn value(board: &Board, depth: u32) -> i32 {
    if depth == 0 {
        return board.own().count() as i32 - board.enemy().count() as i32;
    }
    board.legal_moves().into_iter().map(|mv| -value(&board.play(mv), depth - 1)).max().unwrap_or(-100)
}

fn misbehave(kind: &str) {
    let repeat = |bytes: &[u8]| while std::io::stdout().write_all(&bytes.repeat(1000)).is_ok() {};
    match kind {
        "crash" => {
            eprintln!("out of \"luck\" }}");
            std::process::exit(3);
        }
        "hang" => std::thread::sleep(Duration::from_secs(120)),
        "illegal" => println!("done move=1-32"),
        "no-move" => println!("done"),
        "flood" => repeat(b"info depth=1 score=0.00 pv=\"22-18 9-13 18-14\"\n"),
        "endless-line" => repeat(b"\xFF\x00"),
        "other-game" => println!("param name=variant value=normal type=enum values=\"normal killer\""),
        _ => panic!("unknown fault {kind}"),
    }
}
