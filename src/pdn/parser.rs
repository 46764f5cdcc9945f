//! Builds the tree of one game from its tokens.

use std::mem::take;

use super::lexer::{Kind, Token};
use super::writer::LEADING_TAGS;
use super::{GameRecord, GameResult, MAX_NESTING, Ply, Problem, game_type};
use crate::notation::{excerpt, parse_move};
use crate::rules::{Color, Position};

/// A problem, with the line of the file that has it.
type Located = (usize, Problem);

/// A line of play that is still being read.
struct OpenLine {
    plies: Vec<Ply>,
    /// The plies between the start of the game and this line.
    first_ply: usize,
    before_last: Position,
    position: Position,
    /// Comments that wait for the next move.
    comments: Vec<String>,
    opened_at: usize,
}

impl OpenLine {
    fn new(position: Position, first_ply: usize, opened_at: usize) -> Self {
        // Many variations are one move, for which the usual first allocation is four times too large.
        Self {
            plies: Vec::with_capacity(1),
            first_ply,
            before_last: position,
            position,
            comments: Vec::new(),
            opened_at,
        }
    }

    fn next_ply(&self) -> usize {
        self.first_ply + self.plies.len()
    }

    /// The plies, and the comments if there is no ply to hold them.
    fn close(mut self) -> (Vec<Ply>, Vec<String>) {
        if let Some(last) = self.plies.last_mut() {
            last.comments.append(&mut self.comments);
        }
        (self.plies, self.comments)
    }
}

pub(super) struct GameParser {
    record: GameRecord,
    line: OpenLine,
    /// The lines that `line` branches from, the main line first.
    outer: Vec<OpenLine>,
    /// The tags are applied at the first move, which helps to tell the kind of game.
    started: bool,
    game_type_line: Option<usize>,
    fen_line: Option<usize>,
    end: Option<(usize, String)>,
}

impl Default for GameParser {
    fn default() -> Self {
        let start = Position::start();
        Self {
            record: GameRecord::new(start),
            line: OpenLine::new(start, 0, 0),
            outer: Vec::new(),
            started: false,
            game_type_line: None,
            fen_line: None,
            end: None,
        }
    }
}

impl GameParser {
    pub fn feed(&mut self, Token { kind, line }: Token) -> Result<(), Located> {
        if let (Kind::Word(first_move), false) = (&kind, self.started) {
            self.start(Some(first_move), line)?;
        }
        self.apply(kind, line).map_err(|problem| (line, problem))
    }

    fn apply(&mut self, kind: Kind, line: usize) -> Result<(), Problem> {
        match kind {
            Kind::Tag(name, value) => self.tag(name, value, line)?,
            Kind::Comment(comment) => self.comment(comment),
            Kind::Number(number) if !self.started => self.record.first_number = number.clamp(1, 9999),
            Kind::Word(word) => self.play(&word)?,
            Kind::Mark(mark) => self.line.plies.last_mut().ok_or(Problem::NoMove(mark.to_string()))?.marks.push(mark),
            Kind::Open => self.open_variation(line)?,
            Kind::Close => self.close_variation()?,
            Kind::End(text) if self.outer.is_empty() && text != "*" => self.end = Some((line, text)),
            Kind::Number(_) | Kind::End(_) | Kind::Filler => {}
            Kind::Bad(problem) => return Err(problem),
        }
        Ok(())
    }

    fn tag(&mut self, name: String, value: String, line: usize) -> Result<(), Problem> {
        let standard = LEADING_TAGS.into_iter().find(|standard| standard.eq_ignore_ascii_case(&name));
        let name = standard.map_or(name, String::from);
        match name.as_str() {
            "GameType" => self.game_type_line = Some(line),
            "FEN" => self.fen_line = Some(line),
            _ => {}
        }
        if self.record.tag(&name).is_some_and(|earlier| earlier != value) {
            return Err(Problem::RepeatedTag(excerpt(&name)));
        }
        self.record.tags.insert(name, value);
        Ok(())
    }

    fn start(&mut self, first_move: Option<&str>, line: usize) -> Result<(), Located> {
        self.started = true;
        let tags = &mut self.record.tags;
        tags.remove("SetUp");
        let (game_type, fen) = (tags.remove("GameType"), tags.remove("FEN").filter(|fen| !fen.is_empty()));
        let fen = fen.as_deref().map(|fen| (fen, fen.parse::<Position>()));
        let sample = match &fen {
            Some((fen, Err(_))) => fen,
            _ => first_move.or(fen.as_ref().map(|fen| fen.0)).unwrap_or_default(),
        };
        game_type::check(game_type.as_deref(), sample)
            .map_err(|problem| (self.game_type_line.or(self.fen_line).unwrap_or(line), problem))?;
        if let Some((_, position)) = fen {
            self.record.start = position.map_err(|error| (self.fen_line.unwrap_or(line), error.into()))?;
        }
        if self.record.start == Position::start() || first_move.is_none() {
            self.record.first_number = 1;
        }
        self.line = OpenLine::new(self.record.start, 0, line);
        Ok(())
    }

    fn comment(&mut self, comment: String) {
        let comments = match self.line.plies.last_mut() {
            Some(last) if last.variations.is_empty() => &mut last.comments,
            None if self.outer.is_empty() => &mut self.record.comments,
            _ => &mut self.line.comments,
        };
        comments.extend(Some(comment).filter(|comment| !comment.is_empty()));
    }

    fn play(&mut self, word: &str) -> Result<(), Problem> {
        let line = &mut self.line;
        let mv = parse_move(&line.position, word).map_err(|cause| Problem::Move {
            number: self.record.move_number(line.next_ply()),
            black: line.position.side() == Color::Black,
            cause,
        })?;
        line.plies.push(Ply { comments_before: take(&mut line.comments), ..mv.into() });
        (line.before_last, line.position) = (line.position, line.position.play(mv));
        Ok(())
    }

    fn open_variation(&mut self, at: usize) -> Result<(), Problem> {
        if self.line.plies.is_empty() {
            return Err(Problem::NoMove("(".into()));
        }
        if self.outer.len() == MAX_NESTING {
            return Err(Problem::TooDeep);
        }
        let mut variation = OpenLine::new(self.line.before_last, self.line.next_ply() - 1, at);
        // A comment between two variations introduces the second.
        variation.comments = take(&mut self.line.comments);
        self.outer.push(std::mem::replace(&mut self.line, variation));
        Ok(())
    }

    fn close_variation(&mut self) -> Result<(), Problem> {
        let parent = self.outer.pop().ok_or_else(|| Problem::Unexpected(")".into()))?;
        let (plies, comments) = std::mem::replace(&mut self.line, parent).close();
        comments.into_iter().for_each(|comment| self.comment(comment));
        if let Some(replaced) = self.line.plies.last_mut().filter(|_| !plies.is_empty()) {
            replaced.variations.push(plies);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<GameRecord, Located> {
        if !self.started {
            self.start(None, 0)?;
        }
        if !self.outer.is_empty() {
            return Err((self.line.opened_at, Problem::OpenVariation));
        }
        self.settle_result()?;
        Ok(GameRecord { moves: self.line.close().0, ..self.record })
    }

    fn settle_result(&mut self) -> Result<(), Located> {
        let tag = self.record.tags.remove("Result").filter(|tag| !matches!(tag.as_str(), "" | "*" | "?"));
        let text = match (tag, self.end.take()) {
            (Some(tag), Some((line, end))) if contradict(&tag, &end) => {
                return Err((line, Problem::TwoResults(excerpt(&tag), excerpt(&end))));
            }
            (Some(tag), Some((_, end))) if GameResult::parse(&end).is_none() || GameResult::parse(&tag).is_some() => {
                tag
            }
            (_, Some((_, text))) | (Some(text), None) => text,
            (None, None) => return Ok(()),
        };
        self.record.result = GameResult::parse(&text);
        if self.record.result.is_none() {
            self.record.set_tag("Result", text);
        }
        Ok(())
    }
}

fn contradict(tag: &str, end: &str) -> bool {
    GameResult::parse(tag).zip(GameResult::parse(end)).is_some_and(|(tag, end)| tag != end)
}
