//! Tells Russian draughts from the other games that PDN can hold.

use super::Problem;
use crate::notation::{excerpt, plain};

pub(super) const RUSSIAN: &str = "25";
const INTERNATIONAL: &str = "20";

const NAMES: [(&str, &str); 14] = [
    ("0", "chess"),
    (INTERNATIONAL, "international draughts"),
    ("21", "English draughts"),
    ("22", "Italian draughts"),
    ("23", "pool checkers"),
    ("24", "Spanish draughts"),
    ("26", "Brazilian draughts"),
    ("27", "Canadian draughts"),
    ("28", "Portuguese draughts"),
    ("29", "Czech draughts"),
    ("30", "Turkish draughts"),
    ("31", "Thai draughts"),
    ("40", "Frisian draughts"),
    ("41", "Spantsiretti draughts"),
];

/// Refuses another game, judging by its `GameType` tag and by `sample`, which is its first move or
/// else its FEN.
pub(super) fn check(tag: Option<&str>, sample: &str) -> Result<(), Problem> {
    let number = tag.and_then(|tag| tag.split(',').next()).unwrap_or_default().trim();
    let name = match (number, NAMES.iter().find(|entry| entry.0 == number)) {
        (RUSSIAN, _) => return Ok(()),
        ("" | "?", _) if leaves_the_board(sample) => "played on a larger board, as international draughts is".into(),
        ("" | "?", _) => return Ok(()),
        // pydraughts' tournaments call every game international.
        (INTERNATIONAL, _) if is_algebraic(sample) => return Ok(()),
        (_, Some((_, name))) => format!("{name} (GameType {number})"),
        (_, None) => format!("of the unknown GameType '{}'", excerpt(number)),
    };
    Err(Problem::OtherGame(name))
}

fn is_algebraic(sample: &str) -> bool {
    // In a FEN, the letter that starts each list is a colour and not a file.
    let text = plain(sample);
    let mut lists = text.split(':').skip(1).take(2).filter_map(|list| list.get(1..));
    let has_file = |text: &str| text.contains(|letter| matches!(letter, 'a'..='h'));
    if text.contains(":w") { lists.any(has_file) } else { has_file(&text) }
}

fn leaves_the_board(sample: &str) -> bool {
    let squares = sample.split(":H").next().unwrap_or_default();
    let mut numbers =
        squares.split(|letter: char| !letter.is_ascii_digit()).filter_map(|digits| digits.parse::<u8>().ok());
    numbers.any(|number| number > 32)
}
