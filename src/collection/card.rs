use crate::pdn::{GameRecord, GameResult};
use crate::rules::{Board, Move};

/// What a search needs of a game: its main line, its result and a few tags. The default is blank.
///
/// Positions are found by playing the moves again. That is exact, takes a few nanoseconds a move, and
/// leaves nothing to rebuild when a game is changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    /// White and Black. These and the event are [`folded`].
    pub(super) players: [Box<str>; 2],
    pub(super) event: Box<str>,
    pub(super) date: Box<str>,
    pub(super) year: Option<usize>,
    pub(super) result: Option<GameResult>,
    start: Option<Board>,
    moves: Box<[Move]>,
}

/// A game's first passage through a position.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    /// Unset if the game ends there.
    pub played: Option<Move>,
    pub result: Option<GameResult>,
}

impl From<&GameRecord> for Card {
    fn from(record: &GameRecord) -> Self {
        let tag = |name| record.tag(name).unwrap_or_default();
        // Files have `12.05.1950` and `1950.` as well as the standard's `1950.05.12`.
        let mut numbers = tag("Date").split(|letter: char| !letter.is_ascii_digit());
        Self {
            players: ["White", "Black"].map(|side| folded(tag(side)).into()),
            event: folded(tag("Event")).into(),
            date: tag("Date").into(),
            year: numbers.find(|digits| matches!(digits.len(), 4 | 8)).and_then(|digits| digits[..4].parse().ok()),
            result: record.result,
            start: Some(*record.start),
            moves: record.moves.iter().map(|ply| ply.mv).collect(),
        }
    }
}

impl Card {
    /// The game's main line and result, unless the card is blank.
    pub(crate) fn bare_record(&self) -> Option<GameRecord> {
        let moves = self.moves.iter().map(|&mv| mv.into()).collect();
        Some(GameRecord { moves, result: self.result, ..GameRecord::new(self.start?.into()) })
    }

    pub(super) fn is_blank(&self) -> bool {
        self.start.is_none()
    }

    pub(super) fn visit(&self, position: &Board) -> Option<Visit> {
        let (mut board, mut moves) = (self.start?, self.moves.iter().copied());
        let mut spare_pieces = board.occupied().count().checked_sub(position.occupied().count())?;
        while spare_pieces > 0 || board != *position {
            let mv = moves.next()?;
            spare_pieces = spare_pieces.checked_sub(mv.captured().count())?;
            board = board.play_unchecked(mv);
        }
        Some(Visit { played: moves.next(), result: self.result })
    }
}

/// The words of `text` in lower case, with one letter for all that look alike and one space between them.
pub(super) fn folded(text: &str) -> String {
    let mut words = String::with_capacity(text.len());
    for letter in text.chars().flat_map(char::to_lowercase) {
        match letter {
            // The dots of an ё, or an accent, as a character of its own.
            '\u{300}'..='\u{36F}' => {}
            _ if letter.is_alphanumeric() => words.push(look_alike(letter)),
            _ if words.is_empty() || words.ends_with(' ') => {}
            _ => words.push(' '),
        }
    }
    words.truncate(words.trim_end().len());
    words
}

/// Files mix the alphabets where nobody can see it, as in `ХХ чемпионат` or a `Кoган` with a Latin letter.
fn look_alike(letter: char) -> char {
    match letter {
        'а' => 'a',
        'в' => 'b',
        'с' => 'c',
        'е' | 'ё' | 'ë' => 'e',
        'н' => 'h',
        'і' => 'i',
        'к' => 'k',
        'м' => 'm',
        'о' => 'o',
        'р' => 'p',
        'т' => 't',
        'х' => 'x',
        'у' => 'y',
        other => other,
    }
}
