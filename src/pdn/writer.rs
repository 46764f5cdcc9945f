//! The one clean form in which games are written.

use std::fmt;

use super::{GameRecord, Mark, Ply, game_type};
use crate::notation::move_text;
use crate::rules::{Color, Position};

/// The tags that come first, in this order. The others follow in alphabetical order.
pub(super) const LEADING_TAGS: [&str; 10] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Result", "GameType", "SetUp", "FEN"];

const LINE_WIDTH: usize = 80;

/// Writes the game and an empty line, so that games written one after another make a file.
impl fmt::Display for GameRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_tags(f)?;
        let mut movetext = Movetext { record: self, words: Vec::new(), opening: false };
        movetext.comments(&self.comments);
        movetext.line(&self.moves, self.start, 0);
        movetext.push(self.result.map_or("*".into(), |result| result.to_string()));
        f.write_str("\n")?;
        write_wrapped(f, &movetext.words)?;
        f.write_str("\n\n")
    }
}

impl GameRecord {
    fn write_tags(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_set_up = self.start != Position::start();
        for name in LEADING_TAGS {
            match (name, self.result) {
                ("Result", Some(result)) => write_tag(f, name, &result.to_string()),
                ("Result", None) => write_tag(f, name, self.tag(name).unwrap_or("*")),
                ("GameType", _) => write_tag(f, name, game_type::RUSSIAN),
                ("SetUp", _) if is_set_up => write_tag(f, name, "1"),
                ("FEN", _) if is_set_up => write_tag(f, name, &self.start.to_string()),
                ("SetUp" | "FEN", _) => Ok(()),
                _ => self.tag(name).map_or(Ok(()), |value| write_tag(f, name, value)),
            }?;
        }
        let mut others = self.tags.iter().filter(|(name, _)| !LEADING_TAGS.contains(&name.as_str()));
        others.try_for_each(|(name, value)| write_tag(f, name, value))
    }
}

fn write_tag(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    let name = name.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_");
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    writeln!(f, "[{name} \"{value}\"]")
}

/// The moves as words, between which a line may break.
struct Movetext<'a> {
    record: &'a GameRecord,
    words: Vec<String>,
    /// The last word is a bracket that the next must touch.
    opening: bool,
}

impl Movetext<'_> {
    fn push(&mut self, word: String) {
        if std::mem::take(&mut self.opening) { self.append(&word) } else { self.words.push(word) }
    }

    fn append(&mut self, text: &str) {
        if let Some(last) = self.words.last_mut() {
            last.push_str(text);
        }
    }

    fn open(&mut self, bracket: char) {
        self.push(bracket.into());
        self.opening = true;
    }

    fn comments(&mut self, comments: &[String]) {
        for comment in comments.iter().filter(|comment| !comment.trim().is_empty()) {
            self.open('{');
            let mut in_command = false;
            // PDN has no escape for the brace that would end the comment.
            for word in comment.replace('}', ")").split(|letter: char| letter.is_whitespace() || letter.is_control()) {
                // `[%clock 1:00]` stays on one line, and no line starts like a tag or a `%` remark.
                match word {
                    "" => continue,
                    _ if !self.opening && (in_command || word.starts_with(['[', '%'])) => {
                        self.append(&format!(" {word}"))
                    }
                    _ => self.push(word.into()),
                }
                in_command = (in_command || word.starts_with("[%")) && !word.ends_with(']');
            }
            self.opening = false;
            self.append("}");
        }
    }

    fn line(&mut self, plies: &[Ply], mut position: Position, first_ply: usize) {
        let mut interrupted = true;
        for (index, ply) in (first_ply..).zip(plies) {
            self.comments(&ply.comments_before);
            let (number, text) = (self.record.move_number(index), move_text(&position, ply.mv));
            self.push(match position.side() {
                Color::White => format!("{number}. {text}"),
                Color::Black if interrupted || !ply.comments_before.is_empty() => format!("{number}... {text}"),
                Color::Black => text,
            });
            self.marks(&ply.marks);
            self.comments(&ply.comments);
            for variation in ply.variations.iter().filter(|variation| !variation.is_empty()) {
                self.open('(');
                self.line(variation, position, index);
                self.append(")");
            }
            interrupted = !ply.comments.is_empty() || !ply.variations.is_empty();
            position = position.play(ply.mv);
        }
    }

    /// A move takes one mark in signs, straight after it.
    fn marks(&mut self, marks: &[Mark]) {
        for (index, mark) in marks.iter().enumerate() {
            if index == 0 && !matches!(mark, Mark::Glyph(_)) {
                self.append(&mark.to_string());
            } else {
                self.push(Mark::Glyph(mark.glyph()).to_string());
            }
        }
    }
}

fn write_wrapped(f: &mut fmt::Formatter<'_>, words: &[String]) -> fmt::Result {
    let mut column = 0;
    for word in words {
        let width = word.chars().count();
        if column > 0 {
            let fits = column + 1 + width <= LINE_WIDTH;
            f.write_str(if fits { " " } else { "\n" })?;
            column = if fits { column + 1 } else { 0 };
        }
        f.write_str(word)?;
        column += width;
    }
    Ok(())
}
