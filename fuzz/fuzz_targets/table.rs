//! A table that is taken in can be probed and judged by, whatever it holds.
#![no_main]

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use shashki::rules::{Color, DrawRules, Game, Piece, Position, Role, Setup, Square};
use shashki::storage::Format;
use shashki::tablebase::{Judge, Material, Tablebase};
use shashki_fuzz::{after_questions, content};

fn random_position(Material { own, enemy }: Material, random: &mut ChaCha8Rng) -> Option<Position> {
    let mut squares: Vec<Square> = Square::all().collect();
    squares.shuffle(random);
    let pieces = [(Color::White, own), (Color::Black, enemy)].into_iter().flat_map(|(color, army)| {
        let roles = [(Role::Man, army.men), (Role::King, army.kings)];
        roles.into_iter().flat_map(move |(role, count)| (0..count).map(move |_| Piece { color, role }))
    });
    Setup { side: Color::White, pieces: squares.into_iter().zip(pieces).collect() }.position().ok()
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let mut tables = Tablebase::built_in();
    let _ = tables.add_bytes(file.to_vec());
    let magic = if file.starts_with(b"SHASHD") { b"SHASHDST" } else { b"SHASHWDL" };
    let format = Format { name: "table", magic: *magic, version: if file.get(8) == Some(&1) { 1 } else { 2 } };
    let Ok(material) = tables.add_bytes(format.seal(content(file))) else { return };
    for summary in tables.summaries().filter(|summary| summary.material == material) {
        let _ = (summary.longest_win(), summary.most_king_moves());
    }
    let (mut random, interrupt) = (ChaCha8Rng::seed_from_u64(1), after_questions(200));
    for rules in [DrawRules::Official, DrawRules::Repetition] {
        let mut judge = Judge::new(&tables, rules).until(|| interrupt.is_stopped());
        for game in (0..3).filter_map(|_| random_position(material, &mut random)).map(Game::new) {
            let _ = (judge.verdict(&game), judge.line(&game));
        }
    }
    tables.take_damage();
});
