//! The page's requests and replies, with no transport.
#![cfg(feature = "files")]

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use shashki::engine::Options;
use shashki::search::Interrupt;
use shashki::service::{Request, Service};

struct Page(Service);

impl Page {
    fn new() -> Self {
        Self(Service::new(Options { hash_mib: 16, tablebase_path: None, ..Options::default() }))
    }

    fn replies(&mut self, request: Value, upload: &[u8], interrupt: &Interrupt) -> Vec<Value> {
        let mut replies = Vec::new();
        match Request::parse(&request.to_string()) {
            Ok(request) => self.0.handle(request, upload, interrupt, |reply| replies.push(reply)),
            Err(refusal) => replies.push(*refusal),
        }
        replies.iter().map(|reply| serde_json::from_str(&reply.to_json()).unwrap()).collect()
    }

    fn ask(&mut self, question: Value, upload: &[u8]) -> Value {
        self.replies(json!({"id": 1, "question": question}), upload, &Interrupt::default()).pop().unwrap()
    }

    fn open(&mut self, file: &[u8], encoding: Option<&str>) -> Value {
        self.ask(json!({"type": "open", "encoding": encoding}), file)["result"]["value"].take()
    }

    fn game(&mut self, index: usize) -> Value {
        self.ask(json!({"type": "game", "index": index}), &[])
    }

    fn arrange(&mut self, parts: Value) -> Value {
        self.ask(json!({"type": "arrange", "parts": parts, "language": "en"}), &[])
    }

    fn save(&mut self) -> Vec<u8> {
        let mut replies = self.replies(json!({"id": 1, "question": {"type": "save"}}), &[], &Interrupt::default());
        assert_eq!(replies.pop().unwrap()["result"]["type"], "save");
        replies
            .iter()
            .flat_map(|reply| BASE64_STANDARD.decode(reply["progress"]["value"].as_str().unwrap()).unwrap())
            .collect()
    }

    fn read(&mut self, text: &str) -> Value {
        self.ask(json!({"type": "read", "text": text}), &[])["result"]["value"].take()
    }

    fn own(&mut self, id: &str, pdn: &str) -> Value {
        json!({"kind": "own", "id": id, "game": self.read(pdn)["game"]})
    }
}

fn kept(count: usize) -> Value {
    json!({"kind": "kept", "count": count})
}

fn dropped() -> Value {
    json!({"kind": "dropped"})
}

fn analyse(fen: &str) -> Value {
    json!({"id": 1, "job": {"type": "analyse", "line": {"start": fen, "moves": []}, "lines": 1}})
}

#[test]
fn a_bad_request_is_answered_under_its_number_with_the_cause() {
    let line = json!({"start": "W:Wc3:Bh8", "moves": []});
    for (request, cause) in [
        (json!({"id": 5, "question": {"type": "game"}}), "missing field `index`"),
        (json!({"id": 5, "job": {"type": "dance"}}), "unknown variant `dance`"),
        (json!({"id": 5, "job": {"type": "play", "line": line, "level": 11}}), "no level 11"),
        (json!({"id": 5, "question": {"type": "open", "encoding": "runes"}}), "no encoding called \"runes\""),
    ] {
        let [reply] = &Page::new().replies(request, &[], &Interrupt::default())[..] else { panic!("{cause}") };
        assert_eq!(reply["id"], 5);
        assert!(reply["error"]["en"].as_str().unwrap().contains(cause), "{reply}");
    }
}

#[test]
fn a_job_is_stopped_without_a_second_thread() {
    let questions = AtomicU32::new(0);
    let interrupt = Interrupt::when(move || questions.fetch_add(1, Relaxed) > 100);
    let replies = Page::new().replies(analyse("W:Wa1,c1,e1,g1,c3:Bb8,d8,f8,h8,f6"), &[], &interrupt);
    assert!(replies[1]["progress"]["value"]["lines"][0]["steps"][0]["move"].is_string());
    assert_eq!(replies.last(), Some(&json!({"id": 1, "result": null})));
}

#[test]
fn the_review_of_a_set_up_is_its_score_and_best_line() {
    let mut page = Page::new();
    let game = page.read("[FEN \"W:We1,f2:Bb4,b6,d6,f4\"] *")["game"].take();
    let request = json!({"id": 1, "job": {"type": "review", "game": game, "millis": 100}});
    let replies = page.replies(request, &[], &Interrupt::default());
    let comment = replies.last().unwrap()["result"]["value"]["comments"][0].as_str().unwrap();
    assert!(comment.contains("Best line: 1. f2-e3 f4:d2"), "{comment}");
}

#[test]
fn table_verdicts_come_whole_or_not_at_all() {
    let mut request = analyse("W:WKa3,Kc1,Ke1:BKh4");
    request["job"]["lines"] = 0.into();
    // After these moves, the slowest win is too slow for the move limit, which takes a proof.
    request["job"]["line"]["moves"] = "a3-b2 h4-d8 b2-a1 d8-h4 a1-b2 h4-d8 b2-a3 d8-h4".split(' ').collect();
    let mut page = Page::new();
    let whole = page.replies(request.clone(), &[], &Interrupt::default());
    assert_eq!(whole[0]["progress"]["value"]["tables"][0]["result"], "win");
    // The first question comes before the tables are asked, and the second during a proof.
    let questions = AtomicU32::new(0);
    let interrupt = Interrupt::when(move || questions.fetch_add(1, Relaxed) > 0);
    assert_eq!(page.replies(request, &[], &interrupt), [json!({"id": 1, "result": null})]);
}

#[test]
fn an_interrupted_reading_leaves_the_last_file_open() {
    let mut page = Page::new();
    page.open(b"1. c3-d4 *", None);
    let open = json!({"id": 1, "question": {"type": "open"}});
    assert_eq!(page.replies(open, b"1. a3-b4 *", &Interrupt::when(|| true)), [json!({"id": 1, "result": null})]);
    assert_eq!(page.game(0)["result"]["value"]["nodes"][0]["move"], "c3-d4");
}

#[test]
fn a_guessed_encoding_is_named_and_can_be_overruled() {
    let text = "[White \"Иванов Пётр\"] [Event \"Первенство города\"] 1. c3-d4 *";
    let file = encoding_rs::WINDOWS_1251.encode(text).0;
    let mut page = Page::new();
    assert_eq!(page.open(&file, None), json!({"games": 1, "encoding": "windows-1251"}));
    assert_eq!(page.game(0)["result"]["value"]["tags"]["White"], "Иванов Пётр");
    assert_eq!(page.open(&file, Some("windows-1252")), json!({"games": 1, "encoding": null}));
    assert_eq!(page.game(0)["result"]["value"]["tags"]["White"], "Èâàíîâ Ï¸òð");
    assert_eq!(page.open(text.as_bytes(), None), json!({"games": 1, "encoding": null}));
}

#[test]
fn bytes_that_make_no_text_put_even_utf_8_in_doubt() {
    let unmarked_utf_16: Vec<u8> = "1. c3-d4 *".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut page = Page::new();
    assert_eq!(page.open(&unmarked_utf_16, None), json!({"games": 1, "encoding": "UTF-8"}));
    assert!(page.game(0)["error"]["ru"].as_str().unwrap().contains("кодировк"));
    page.open(&unmarked_utf_16, Some("UTF-16LE"));
    assert_eq!(page.game(0)["result"]["value"]["nodes"][0]["move"], "c3-d4");
}

#[test]
fn each_line_of_a_list_of_fens_is_a_game() {
    let mut page = Page::new();
    assert_eq!(page.open(b"W:Wa2:Bh8\nB:WKa1:Bh6 ; A study\n", None)["games"], 2);
    assert!(page.game(0)["error"]["ru"].as_str().unwrap().starts_with("строка 1: "));
    let study = &page.game(1)["result"]["value"];
    assert_eq!((&study["start"], &study["tags"]["Event"]), (&json!("B:WKa1:Bh6"), &json!("A study")));
}

const CLUB: &str = "Первенство клуба\n\n[White \"Иванов\"]\n1. cd4 ba5 2-0 {Сдался}\n\n\
    {О второй}\n[White \"Петров\"]\n1. c3-c5   {так в бланке} *\n\n\
    Второй тур\n\n[White \"Сидоров\"]\n1. gh4 1-1\n\n% конец\n";

#[test]
fn a_file_that_is_not_changed_is_saved_as_it_was_in_utf_8() {
    let with_returns = CLUB.replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{with_returns}");
    let utf_16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let legacy = encoding_rs::WINDOWS_1251.encode(&with_returns).0;
    for (file, text) in [(CLUB.as_bytes(), CLUB), (&legacy, &with_returns), (&utf_16, &marked)] {
        let mut page = Page::new();
        assert_eq!(page.open(file, None)["games"], 3);
        assert_eq!(String::from_utf8(page.save()).unwrap(), text);
    }
}

#[test]
fn saving_changes_only_the_games_that_the_page_changed() {
    for line_end in ["\n", "\r\n"] {
        let mut page = Page::new();
        page.open(&encoding_rs::WINDOWS_1251.encode(&CLUB.replace('\n', line_end)).0, None);
        let (changed, added) = (page.own("a", "1. ab4 *"), page.own("b", "1. ef4 0-1"));
        page.arrange(json!([dropped(), changed, kept(1), dropped(), added]));
        let expected = "Первенство клуба\n\n[Result \"*\"]\n[GameType \"25\"]\n\n1. a3-b4 *\n\n\
            {О второй}\n[White \"Петров\"]\n1. c3-c5   {так в бланке} *\n\n\
            Второй тур\n\n[Result \"0-1\"]\n[GameType \"25\"]\n\n1. e3-f4 0-1\n\n% конец\n";
        assert_eq!(String::from_utf8(page.save()).unwrap(), expected.replace('\n', line_end));
    }
}

#[test]
fn bytes_that_make_no_text_are_saved_as_they_were() {
    let bad = b"[White \"\xc8\xe2\xe0\xed\"] 1. cd4 *\n\n";
    let mut page = Page::new();
    page.open(&[bad, "[White \"Ян\"] 1. gh4 *\n\n[White \"C\"] 1. ab4 *".as_bytes()].concat(), Some("UTF-8"));
    page.arrange(json!([kept(1), dropped(), kept(1)]));
    assert_eq!(page.save(), [bad, b"[White \"C\"] 1. ab4 *".as_slice()].concat());

    let no_text = b"1\0.\0 \0c\0d\x004\0";
    page.open(no_text, None);
    assert_eq!(page.save(), no_text);
}

#[test]
fn games_without_tags_stay_apart_when_one_between_them_goes() {
    let mut page = Page::new();
    assert_eq!(page.open(b"1. cd4\n[White \"B\"] 1. gh4 *\n1. ab4 ba5", None)["games"], 3);
    page.arrange(json!([kept(1), dropped(), kept(1)]));
    let saved = page.save();
    assert_eq!(page.open(&saved, None)["games"], 2);
    assert_eq!(page.game(1)["result"]["value"]["nodes"][1]["move"], "b6-a5");
}

#[test]
fn a_list_of_fens_is_saved_as_games_with_its_bad_lines_last() {
    let mut page = Page::new();
    page.open(b"W:Wa2:Bh8\r\nB:WKa1:Bh6 ; A study\r\n", None);
    let saved = page.save();
    assert!(saved.ends_with(b"*\n\nW:Wa2:Bh8\n\n"));
    assert_eq!(page.open(&saved, None)["games"], 2);
    assert_eq!(page.game(0)["result"]["value"]["tags"]["Event"], "A study");
}

#[test]
fn a_file_whose_games_cannot_be_told_apart_in_its_bytes_is_not_saved() {
    let game = "[White \"A\"] 1. cd4 *\n\n".repeat(100);
    let mut page = Page::new();
    page.open(format!("{game}{}{game}", "\0".repeat(300_000)).as_bytes(), None);
    assert!(page.ask(json!({"type": "save"}), &[])["error"]["en"].as_str().unwrap().contains("NUL"));
    let padded = format!("{game}\0\0\0");
    page.open(padded.as_bytes(), None);
    assert_eq!(page.save(), padded.as_bytes());
}

#[test]
fn the_list_follows_the_arrangement_and_a_game_is_sent_once() {
    let mut page = Page::new();
    page.open(CLUB.as_bytes(), None);
    let own = page.own("a", "[White \"Ann\"] 1. ab4 ba5 *");
    page.arrange(json!([own]));
    page.arrange(json!([dropped(), kept(2), {"kind": "own", "id": "a"}]));
    let list = page.ask(json!({"type": "list", "query": "ann", "skip": 0}), &[]);
    let row = json!({"index": 2, "columns": ["Ann", "", "", "", "*"], "opening": ["a3-b4", "b6-a5"]});
    assert_eq!(list["result"]["value"]["rows"], json!([row]));
    for parts in [json!([kept(usize::MAX)]), json!([{"kind": "own", "id": "unknown"}])] {
        assert!(page.arrange(parts)["error"]["en"].as_str().unwrap().contains("no longer open"));
    }
}

#[test]
fn the_fault_of_a_pasted_text_is_located() {
    for (before, fault, after) in [
        ("{Ян 😀}\n1. c3-d4 b6-a5 2. ", "c3-d4", " c7-b6 3. c3-d4"),
        ("W:Wa1,", "a2", ":Bh8"),
        ("[Event \"A\"]\n1. cd4 ", "{", "never closed"),
        ("[Event \"A\"]\n", "1. cd4 (1. gh4", "\nba5 *"),
    ] {
        let read = Page::new().read(&[before, fault, after].concat());
        let start = before.encode_utf16().count();
        assert_eq!((&read["start"], &read["end"]), (&json!(start), &json!(start + fault.len())), "{read}");
    }
    assert_eq!(Page::new().read("1. cd4 * 1. gh4 *"), json!({"kind": "several"}));
}

#[test]
fn every_error_has_russian_words() {
    let line = |moves: &[&str]| json!({"start": "W:Wc3:Bh8", "moves": moves});
    let game =
        |node: Value| json!({"tags": {}, "start": "W:Wc3:Bh8", "firstNumber": 1, "comments": [], "nodes": [node]});
    for request in [
        json!({"id": 1, "question": {"type": "position", "line": line(&["c3-c5"])}}),
        json!({"id": 1, "question": {"type": "pdn", "game": game(json!({"move": "a1-b2"})), "language": "ru", "scores": true}}),
        json!({"id": 1, "question": {"type": "pdn", "game": game(json!({"parent": 3})), "language": "ru", "scores": true}}),
        json!({"id": 1, "question": {"type": "open", "encoding": "руны"}}),
        json!({"id": 1, "job": {"type": "play", "line": line(&[]), "level": 11}}),
        json!({"id": 1, "job": {"type": "dance"}}),
    ] {
        let reply = Page::new().replies(request, &[], &Interrupt::default()).pop().unwrap();
        let words = reply["error"]["ru"].as_str().unwrap().as_bytes();
        assert!(!words.windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic)), "{reply}");
    }
}

#[test]
fn the_list_is_searched_by_colour_number_and_position() {
    let mut page = Page::new();
    page.open(include_bytes!("data/collection.pdn"), None);
    for (query, expected) in
        [("Орлов – Семенов", json!([1])), ("50", json!([2])), ("4", json!([3])), ("W:Wc3:Bh8", json!([5]))]
    {
        let list = page.ask(json!({"type": "list", "query": query, "skip": 0}), &[]);
        let rows = list["result"]["value"]["rows"].as_array().unwrap();
        assert_eq!(rows.iter().map(|row| row["index"].clone()).collect::<Value>(), expected, "{query}");
    }
}

#[test]
fn a_bad_position_in_words_is_saved_with_all_of_its_lines() {
    let mut page = Page::new();
    assert_eq!(page.open("Белые: a1\nЧёрные: h8\nБелые: a2\nЧёрные: h6".as_bytes(), None)["games"], 2);
    assert!(page.save().ends_with("*\n\nБелые: a2\n\nЧёрные: h6\n\n".as_bytes()));
}

#[test]
fn the_tree_counts_the_arranged_games_and_its_moves_are_scored() {
    let mut page = Page::new();
    page.open(b"[White \"Ann\"] 1. cd4 1-0 [White \"Bob\"] 1. gh4 0-1", None);
    let own = page.own("a", "[Black \"Ann\"] 1. cd4 0-1");
    page.arrange(json!([kept(1), dropped(), own]));
    let start = shashki::rules::Position::start().to_string();
    for (player, color, wins) in [(" ", Some("black"), [1, 1]), ("ann", None, [1, 1]), ("ann", Some("black"), [0, 1])] {
        let among = json!({"fen": start, "player": player, "color": color});
        let tree = page.ask(json!({"type": "tree", "among": among}), &[])["result"]["value"].take();
        let results = json!({"games": wins[0] + wins[1], "white": wins[0], "draws": 0, "black": wins[1]});
        assert_eq!((&tree["results"], &tree["branches"][0]["results"]), (&results, &results));
    }

    let mut score = |moves: Value| {
        let job = json!({"type": "score", "line": {"start": start, "moves": []}, "moves": moves});
        page.replies(json!({"id": 1, "job": job}), &[], &Interrupt::default()).pop().unwrap()
    };
    let lines = score(json!(["a3-b4", "e3-f4"]))["result"]["value"]["lines"].take();
    let mut moves: Vec<_> = lines.as_array().unwrap().iter().map(|line| line["steps"][0]["move"].as_str()).collect();
    moves.sort_unstable();
    assert_eq!(moves, [Some("a3-b4"), Some("e3-f4")]);
    assert!(score(json!(["b6-a5"]))["error"]["en"].as_str().unwrap().contains("illegal"));
}

#[test]
fn exercises_are_found_in_a_game_listed_from_a_file_and_saved() {
    let mut page = Page::new();
    let game = page.read("W:Wa3,Kf6,g5,h6:Be3,Kh4")["game"].take();
    let job = json!({"id": 1, "job": {"type": "find-exercises", "game": game}});
    let found = page.replies(job, &[], &Interrupt::default()).pop().unwrap();
    let pdn = found["result"]["value"][0]["pdn"].as_str().unwrap();
    page.open(format!("1. c3-d4 *\n\n[Exercise \"mate\"] 1. c3-d4 *\n\n{pdn}").as_bytes(), None);

    let list = page.ask(json!({"type": "exercises", "source": "collection"}), &[])["result"]["value"].take();
    let [exercise] = &list["exercises"].as_array().unwrap()[..] else { panic!("{list}") };
    assert_eq!((&exercise["goal"], &exercise["solution"][0]["move"]), (&json!("win"), &json!("f6-d8")));
    assert_eq!((&exercise["game"]["nodes"], &exercise["game"]["tags"]), (&json!([]), &json!({})));
    assert_eq!(exercise["alsoRight"].as_array().unwrap().len(), 1);
    assert!(list["warning"]["ru"].as_str().unwrap().starts_with("партия 2: в теге Exercise"));

    let save = json!({"id": 1, "question": {"type": "save-exercises", "source": "collection", "format": "pdn"}});
    let piece = page.replies(save, &[], &Interrupt::default()).remove(0)["progress"]["value"].take();
    assert_eq!(BASE64_STANDARD.decode(piece.as_str().unwrap()).unwrap(), pdn.as_bytes());
}

#[test]
fn a_try_is_judged_by_the_engine() {
    let outcome = |start, mv| {
        let job = json!({"type": "refute", "line": {"start": start, "moves": []}, "move": mv, "goal": "win"});
        let reply = Page::new().replies(json!({"id": 1, "job": job}), &[], &Interrupt::default()).pop().unwrap();
        reply["result"]["value"]["outcome"].as_str().unwrap().to_owned()
    };
    assert_eq!(outcome("W:WKa5,a7:BKg1", "a7-b8"), "misses-win");
    assert_eq!(outcome("W:WKa5,a7:BKg1", "a5-b6"), "works");
    assert_eq!(outcome("W:We1,f2:Bb4,b6,d6,f4", "f2-g3"), "loses");
}
