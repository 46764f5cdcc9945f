//! Cuts text into the tokens of PDN.

use std::io::Read;

use winnow::ascii::{digit1, multispace0};
use winnow::combinator::{alt, delimited, not, opt, preceded, repeat, repeat_till};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, none_of, one_of, take_while};

use super::{MAX_GAME_BYTES, Mark, Problem, Text};
use crate::notation::{excerpt, is_capture_sign, is_dash};

type Parsed<T> = Result<T, EmptyError>;

const QUOTES: [char; 4] = ['"', '“', '”', '„'];
/// `$7`, which old files write as a star straight after the move.
const FORCED_MOVE: Mark = Mark::Glyph(7);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Tag(String, String),
    Comment(String),
    Number(u32),
    /// A move, or text that stands where one should.
    Word(String),
    Mark(Mark),
    Open,
    Close,
    /// A result, or `*`.
    End(String),
    /// Punctuation without meaning.
    Filler,
    Bad(Problem),
}

/// What stands between a token and the one before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Gap {
    None,
    Space,
    LineBreak,
    EmptyLine,
}

#[derive(Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub line: usize,
}

pub(super) struct Lexer<R> {
    pub text: Text<R>,
    gap: Gap,
    after_word: bool,
}

impl<R: Read> Lexer<R> {
    pub fn new(text: Text<R>) -> Self {
        Self { text, gap: Gap::EmptyLine, after_word: false }
    }

    /// Passes over white space and `%` lines, up to the next token.
    pub fn gap(&mut self) -> Gap {
        while let Some(letter) = self.text.ahead().chars().next() {
            match letter {
                '%' if self.gap >= Gap::LineBreak => self.text.skip_line(),
                '\n' if self.gap >= Gap::LineBreak => self.pass(letter, Gap::EmptyLine),
                '\n' => self.pass(letter, Gap::LineBreak),
                _ if is_blank(letter) && self.gap == Gap::None => self.pass(letter, Gap::Space),
                _ if is_blank(letter) => self.pass(letter, self.gap),
                _ => break,
            }
        }
        self.gap
    }

    fn pass(&mut self, letter: char, gap: Gap) {
        self.text.advance(letter.len_utf8());
        self.gap = gap;
    }

    pub fn next(&mut self) -> Option<Token> {
        let touches_word = self.gap() == Gap::None && self.after_word;
        let line = self.text.line;
        let kind = match self.text.ahead().chars().next()? {
            '{' => self.comment(),
            ';' | '%' => self.line_comment(),
            '[' => self.tag(),
            '*' if touches_word => self.take(1, Kind::Mark(FORCED_MOVE)),
            _ => {
                let (kind, length) = movetext_token(self.text.ahead());
                self.take(length, kind)
            }
        };
        self.after_word = matches!(kind, Kind::Word(_));
        self.gap = if kind == Kind::Bad(Problem::OpenComment) { Gap::EmptyLine } else { Gap::None };
        Some(Token { kind, line })
    }

    fn take(&mut self, length: usize, kind: Kind) -> Kind {
        self.text.advance(length);
        kind
    }

    fn tag(&mut self) -> Kind {
        let (kind, length) = match leading_tag(self.text.ahead()) {
            Some(((name, value), length)) => (Kind::Tag(name, value), length),
            None => {
                let line = self.text.rest_of_line();
                let text = line.split_inclusive(']').next().unwrap_or(line);
                (Kind::Bad(Problem::BadTag(excerpt(text))), text.len())
            }
        };
        self.take(length, kind)
    }

    fn line_comment(&mut self) -> Kind {
        let line = self.text.rest_of_line();
        let (comment, length) = (single_spaced(&line[1..]), line.len());
        self.take(length, Kind::Comment(comment))
    }

    /// A tag at the start of a line ends an unclosed comment, so that later games are not lost.
    fn comment(&mut self) -> Kind {
        self.text.advance(1);
        let mut comment = String::new();
        loop {
            let ahead = self.text.ahead();
            if ahead.is_empty() || (comment.ends_with('\n') && leading_tag(ahead).is_some()) {
                return Kind::Bad(Problem::OpenComment);
            }
            let piece = ahead.split_inclusive(['}', '\n']).next().unwrap_or(ahead);
            let (length, closed) = (piece.len(), piece.ends_with('}'));
            if comment.len() > MAX_GAME_BYTES {
                // The game will be refused for its length, so only the comment's end matters.
                comment.clear();
            }
            comment += piece.trim_end_matches('}');
            self.text.advance(length);
            if closed {
                return Kind::Comment(single_spaced(&comment));
            }
        }
    }
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

/// Programs wrap comments where they like, so line breaks in them mean nothing.
fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The name and value of the tag that `text` starts with, and its length.
pub(super) fn leading_tag(text: &str) -> Option<((String, String), usize)> {
    let mut rest = text;
    let (name, quote) = tag_start(&mut rest).ok()?;
    let closing = if quote == '"' { &QUOTES[..1] } else { &QUOTES };
    // A value that ends in a backslash, as a Windows folder does, is read without escapes.
    let value = alt((tag_value(closing, true), tag_value(closing, false))).parse_next(&mut rest).ok()?;
    Some(((name.into(), value.trim().into()), text.len() - rest.len()))
}

/// A tag's name, and the quote that opens its value.
fn tag_start<'a>(text: &mut &'a str) -> Parsed<(&'a str, char)> {
    let name = take_while(1..256, |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-'));
    (delimited(('[', blanks), name, blanks), one_of(QUOTES)).parse_next(text)
}

/// People leave quotes in a value unescaped, so only a quote before `]` ends it. One that lacks
/// its end must not swallow the next tag.
fn tag_value<'a>(closing: &'static [char], escapes: bool) -> impl Parser<&'a str, String, EmptyError> {
    const LONGEST: usize = 8000;
    let escaped = preceded('\\', one_of(['"', '\\'])).verify(move |_| escapes);
    let end = (one_of(closing), blanks, ']');
    let next_tag = (tag_start.verify(|&(_, quote)| quote == '"'), not(']'));
    repeat_till(..=LONGEST, alt((escaped, preceded(not(next_tag), none_of('\n')))), end).map(|(value, _)| value)
}

fn blanks<'a>(text: &mut &'a str) -> Parsed<&'a str> {
    take_while(..64, |letter| letter != '\n' && is_blank(letter)).parse_next(text)
}

/// The token other than a tag or a comment that `text` starts with, and its length.
pub(super) fn movetext_token(text: &str) -> (Kind, usize) {
    let mut rest = text;
    let signs = || take_while(1.., ['!', '?']).verify_map(Mark::from_signs);
    let mark = alt((signs(), delimited('(', signs(), ')'), preceded('$', digit1.parse_to()).map(Mark::Glyph)));
    let kind = alt((
        "0.5-0.5".map(|text: &str| Kind::End(text.into())),
        word.map(classify),
        mark.map(Kind::Mark),
        '('.value(Kind::Open),
        ')'.value(Kind::Close),
        '*'.map(|star: char| Kind::End(star.into())),
        ('/', blanks, "FEN").value(Kind::Bad(Problem::Setup)),
        one_of(|letter| is_dash(letter) || matches!(letter, '.' | '…' | ',' | '+' | '#')).value(Kind::Filler),
        any.take().map(|letter| Kind::Bad(Problem::Unexpected(excerpt(letter)))),
    ))
    .parse_next(&mut rest);
    (kind.unwrap_or(Kind::Filler), text.len() - rest.len())
}

/// Squares joined by dashes or capture signs. A dash with spaces round it joins only the first
/// two, since after a whole move it stands for a missing one.
fn word<'a>(text: &mut &'a str) -> Parsed<&'a str> {
    let spaced = |sign: fn(char) -> bool| (multispace0, one_of(sign), multispace0).void();
    let first_link = (alt((spaced(is_dash), spaced(is_capture_sign))), atom);
    let link = (alt((one_of(is_dash).void(), spaced(is_capture_sign))), atom);
    (not('/'), atom, opt(first_link), repeat::<_, _, (), _, _>(..32, link)).take().parse_next(text)
}

fn atom<'a>(text: &mut &'a str) -> Parsed<&'a str> {
    take_while(1..256, |letter: char| (letter.is_alphanumeric() && !is_capture_sign(letter)) || letter == '/')
        .parse_next(text)
}

fn classify(word: &str) -> Kind {
    let may_be_result = word.starts_with(['0', '1', '2', '½']);
    match word.parse() {
        Ok(number) => Kind::Number(number),
        _ if may_be_result && (word == "0-0" || super::GameResult::parse(word).is_some()) => Kind::End(word.into()),
        _ => Kind::Word(word.into()),
    }
}
