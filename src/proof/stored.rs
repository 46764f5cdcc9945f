//! What the files of proofs and of unfinished work share: a heading, and then 128-bit words in parts of their
//! own, so that neither is ever held twice in memory. See `docs/formats.md`.

use std::io::Read;

use serde::{Deserialize, Serialize};

use crate::notation::{line_text, parse_move};
use crate::rules::{Counters, DrawRules, Game, Position};
use crate::search::Proved;
use crate::storage::{Format, FormatError};

const WORDS_A_PART: usize = 1 << 16;
const PART_BYTES: usize = 16 * WORDS_A_PART;

/// The question that a file is about.
pub(super) struct Heading {
    pub game: Game,
    pub rules: DrawRules,
    pub result: Option<Proved>,
    /// The most pieces of the tables that were at hand.
    pub table_pieces: u32,
    /// The words that follow.
    pub words: u64,
}

#[derive(Serialize, Deserialize)]
struct HeadingText {
    fen: String,
    counters: [u16; 3],
    moves: Vec<String>,
    /// Whether the game goes on though its position has stood three times.
    repetition_declined: bool,
    draw_rules: String,
    result: Option<Proved>,
    table_pieces: u32,
    words: u64,
}

/// The game from its last man's move or capture, which is all of it that matters.
pub(super) fn living_part(game: &Game) -> Game {
    game.recent(game.counters().king_plies.into())
}

impl Heading {
    fn to_text(&self) -> HeadingText {
        let game = living_part(&self.game);
        let mut start = game.clone();
        while start.undo().is_some() {}
        let Counters { king_plies, material_plies, diagonal_plies } = start.counters();
        HeadingText {
            fen: game.start().to_string(),
            counters: [king_plies, material_plies, diagonal_plies],
            moves: line_text(game.start(), game.moves()),
            repetition_declined: game.occurrences() >= 3 && game.outcome_under(DrawRules::Repetition).is_none(),
            draw_rules: self.rules.to_string(),
            result: self.result,
            table_pieces: self.table_pieces,
            words: self.words,
        }
    }

    fn from_text(text: &HeadingText) -> Option<Self> {
        let [king_plies, material_plies, diagonal_plies] = text.counters;
        let start: Position = text.fen.parse().ok()?;
        let mut game = Game::with_counters(start, Counters { king_plies, material_plies, diagonal_plies });
        for mv in &text.moves {
            game.play(parse_move(game.position(), mv).ok()?);
        }
        if text.repetition_declined {
            game.decline_repetition();
        }
        let &HeadingText { result, table_pieces, words, .. } = text;
        Some(Self { game, rules: text.draw_rules.parse().ok()?, result, table_pieces, words })
    }

    /// The parts of a file with these `words`.
    pub fn parts(self, format: Format, mut words: impl Iterator<Item = u128>) -> impl Iterator<Item = Vec<u8>> {
        let heading = serde_json::to_vec(&self.to_text()).expect("a heading is plain data");
        let next_part = move || {
            let part: Vec<u8> = words.by_ref().take(WORDS_A_PART).flat_map(u128::to_le_bytes).collect();
            (!part.is_empty()).then_some(part)
        };
        [heading].into_iter().chain(std::iter::from_fn(next_part)).map(move |part| format.seal(&part))
    }

    pub fn read(format: Format, stream: impl Read) -> Result<Self, FormatError> {
        let text = serde_json::from_slice(&format.unseal_next(stream, PART_BYTES)?).ok();
        text.as_ref().and_then(Self::from_text).ok_or_else(|| FormatError::Content("its heading makes no sense".into()))
    }

    /// Hands on the words after the heading.
    pub fn read_words(
        &self,
        format: Format,
        mut stream: impl Read,
        mut take: impl FnMut(u128),
    ) -> Result<(), FormatError> {
        let mut left = self.words;
        while left > 0 {
            let part = format.unseal_next(&mut stream, PART_BYTES)?;
            if part.len() as u64 != 16 * left.min(WORDS_A_PART as u64) {
                return Err(FormatError::Length);
            }
            left -= part.len() as u64 / 16;
            part.as_chunks().0.iter().for_each(|&word| take(u128::from_le_bytes(word)));
        }
        if stream.read(&mut [0])? == 0 { Ok(()) } else { Err(FormatError::Length) }
    }
}
