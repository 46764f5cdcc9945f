//! The games from which a page chooses: those of the file that it has opened, with its changes.

use std::collections::HashMap;

use serde::Serialize;

use super::entry::Entry;
use super::exercises::MOST_EXERCISES;
use super::failure::Failure;
use super::source::{Source, Splicer};
use super::{Part, Selection, TreeView};
use crate::collection::{Card, Query};
use crate::exercises::Exercise;
use crate::notation::line_text;
use crate::openings::{Opening, Openings};
use crate::pdn::{Encoding, GameRecord, Reader};
use crate::review::{Bilingual, Language};
use crate::search::Interrupt;

const ROWS_A_PAGE: usize = 100;
const LISTED_PLIES: usize = 6;
const GAMES_BETWEEN_REPORTS: usize = 2000;
const LISTED_TAGS: [&str; 4] = ["White", "Black", "Event", "Date"];

/// What a file turned out to hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct OpenedFile {
    /// The number of its games, unreadable ones included.
    pub games: usize,
    /// The encoding that was used, if it may be the wrong one: it is a guess other than UTF-8 or
    /// UTF-16, or some of the bytes do not fit it.
    pub encoding: Option<&'static str>,
}

/// One page of the games that fit a query.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GameList {
    /// The number of those that fit.
    pub total: usize,
    /// Up to a hundred of them.
    pub rows: Vec<GameRow>,
}

/// A game in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged)]
pub enum GameRow {
    /// It can be opened.
    Readable {
        /// Its place in the collection, from zero.
        index: usize,
        /// White, Black, the event, the date and the result.
        columns: Vec<String>,
        /// Its first moves, which tell apart games without names.
        opening: Vec<String>,
    },
    /// It cannot.
    Unreadable {
        /// Its place in the collection, from zero.
        index: usize,
        /// Why not.
        error: Bilingual,
    },
}

#[derive(Default)]
pub(super) struct Collection {
    source: Source,
    /// The games of the file.
    games: Vec<Listed>,
    /// The page's games, by its names for them.
    own: HashMap<String, Listed>,
    order: Vec<Slot>,
    doubtful_encoding: Option<&'static str>,
}

type Listed = Result<Entry, Bilingual>;

/// A [`Part`] of one game. The numbers are places in the file.
enum Slot {
    Kept(usize),
    Dropped(usize),
    Own(String),
}

impl GameRow {
    fn new(index: usize, game: &Listed) -> Self {
        match readable(game).and_then(Entry::record) {
            Ok(record) => {
                let tags = LISTED_TAGS.iter().map(|name| record.tag(name).unwrap_or_default().into());
                let result = record.result.map_or("*".into(), |result| result.to_string());
                let opening: Vec<_> = record.moves.iter().take(LISTED_PLIES).map(|ply| ply.mv).collect();
                let (columns, opening) = (tags.chain([result]).collect(), line_text(&record.start, &opening));
                Self::Readable { index, columns, opening }
            }
            Err(failure) => Self::Unreadable { index, error: failure.message() },
        }
    }
}

impl Collection {
    /// Reads PDN, or FENs as games without moves. `report` is told how many games are read.
    pub fn read(
        bytes: &[u8],
        encoding: Option<&'static Encoding>,
        interrupt: &Interrupt,
        mut report: impl FnMut(usize),
    ) -> Result<Option<Self>, Failure> {
        let mut file = Self::default();
        let mut add = |game| {
            file.add(game);
            if file.games.len().is_multiple_of(GAMES_BETWEEN_REPORTS) {
                report(file.games.len());
            }
        };
        let mut positions = Openings::new(bytes, encoding);
        let guess = if positions.is_fen_list() {
            let mut bad_lines = Vec::new();
            while let Some(position) = positions.next().filter(|_| !interrupt.is_stopped()) {
                let game = position.map(record_of).map_err(Failure::from);
                bad_lines.push(positions.lines().filter(|_| game.is_err()));
                add(game);
            }
            let used = encoding.or(positions.guessed_encoding());
            file.source = Source::of_positions(bytes, used, bad_lines);
            positions.guessed_encoding()
        } else {
            let (mut games, mut spans) = (Reader::with_encoding(bytes, encoding), Vec::new());
            while let Some(game) = games.next().filter(|_| !interrupt.is_stopped()) {
                spans.push(games.span());
                add(game.map_err(Failure::from));
            }
            file.source = Source::of_games(bytes, games.encoding(), spans, games.span().end);
            games.guessed_encoding()
        };
        if interrupt.is_stopped() {
            return Ok(None);
        }
        file.doubtful_encoding = guess.map(Encoding::name).or(file.doubtful_encoding);
        if file.games.is_empty() { Err(Failure::Empty) } else { Ok(Some(file)) }
    }

    fn add(&mut self, game: Result<GameRecord, Failure>) {
        self.doubtful_encoding = self.doubtful_encoding.or_else(|| game.as_ref().err()?.unfit_encoding());
        self.order.push(Slot::Kept(self.games.len()));
        self.games.push(listed(game));
    }

    pub fn summary(&self) -> OpenedFile {
        OpenedFile { games: self.games.len(), encoding: self.doubtful_encoding }
    }

    /// A game of the file, whatever the page has made of it.
    pub fn game(&self, index: usize) -> Result<GameRecord, Failure> {
        readable(self.games.get(index).ok_or(Failure::NoSuchGame)?)?.record()
    }

    /// After a failure, the collection is empty until the next arrangement.
    pub fn arrange(&mut self, parts: Vec<Part>, language: Language) -> Result<(), Failure> {
        self.order.clear();
        let (mut known, mut order) = (std::mem::take(&mut self.own), Vec::new());
        let mut places = 0..self.games.len();
        let mut next_place = || places.next().ok_or(Failure::NoSuchGame);
        for part in parts {
            match part {
                Part::Kept { count } => {
                    (0..count).try_for_each(|_| next_place().map(|place| order.push(Slot::Kept(place))))?;
                }
                Part::Dropped => order.push(Slot::Dropped(next_place()?)),
                Part::Own { id, game } => {
                    let game = game.map(|game| listed(game.record(language).map_err(Failure::from)));
                    self.own.insert(id.clone(), game.or_else(|| known.remove(&id)).ok_or(Failure::NoSuchGame)?);
                    order.push(Slot::Own(id));
                }
            }
        }
        self.order = order;
        Ok(())
    }

    /// The games as they are arranged.
    fn arranged(&self) -> impl Iterator<Item = &Listed> {
        self.order.iter().filter_map(|slot| match slot {
            Slot::Kept(place) => self.games.get(*place),
            Slot::Dropped(_) => None,
            Slot::Own(id) => self.own.get(id),
        })
    }

    pub fn list(&self, query: &str, among: Option<Selection>, skip: usize) -> Result<GameList, Failure> {
        let (typed, blank) = (Query::typed(query), Card::default());
        let query = if let Some(among) = among { among.narrow(typed)? } else { typed };
        let fits =
            |&(index, game): &(usize, &Listed)| query.fits(index, game.as_ref().map_or(&blank, |entry| &entry.card));
        let row = |&(index, game): &(usize, &Listed)| GameRow::new(index, game);
        let found: Vec<_> = self.arranged().enumerate().filter(fits).collect();
        Ok(GameList { total: found.len(), rows: found.iter().skip(skip).take(ROWS_A_PAGE).map(row).collect() })
    }

    pub fn tree(&self, among: &Selection) -> Result<TreeView, Failure> {
        among.tree(self.arranged().enumerate().filter_map(|(place, game)| Some((place, &game.as_ref().ok()?.card))))
    }

    /// The exercises among the games, by grade, and why the first that is left out is.
    pub fn exercises(&self) -> (Vec<Exercise>, Option<Failure>) {
        let entries = (1..).zip(self.arranged()).filter_map(|(number, game)| Some((number, game.as_ref().ok()?)));
        let mut entries = entries.filter(|(_, entry)| entry.is_exercise);
        let (mut exercises, mut fault) = (Vec::new(), None);
        for (number, entry) in entries.by_ref().take(MOST_EXERCISES) {
            match entry.record().and_then(|it| Exercise::read(&it).map_err(|cause| Failure::Exercise(number, cause))) {
                Ok(exercise) => exercises.push(exercise),
                Err(failure) => fault = fault.or(Some(failure)),
            }
        }
        exercises.sort_by_key(|exercise| exercise.grade);
        (exercises, entries.next().map(|_| Failure::TooManyExercises).or(fault))
    }

    /// The collection as PDN in UTF-8. What the page has not changed keeps its text.
    pub fn save(&self) -> Result<Vec<u8>, Failure> {
        let has_file = self.order.iter().any(|slot| !matches!(slot, Slot::Own(_)));
        let mut file = if has_file { self.source.splicer()? } else { Splicer::default() };
        for slot in &self.order {
            match *slot {
                Slot::Kept(place) => match &self.games[place] {
                    // Where a game lacks tags or moves, its bounds depend on its neighbours, which may have changed.
                    Ok(entry) if !(entry.has_moves && file.starts_with_tag(place)) => {
                        file.omit(place);
                        file.insert(&entry.pdn()?);
                    }
                    _ => file.copy(place),
                },
                Slot::Dropped(place) => file.omit(place),
                Slot::Own(ref id) => file.insert(&readable(&self.own[id])?.pdn()?),
            }
        }
        Ok(file.finish())
    }
}

fn listed(game: Result<GameRecord, Failure>) -> Listed {
    game.map(Entry::from).map_err(|failure| failure.message())
}

fn readable(game: &Listed) -> Result<&Entry, Failure> {
    game.as_ref().map_err(|message| Failure::Unreadable(message.clone()))
}

pub(super) fn record_of(position: Opening) -> GameRecord {
    let mut record = GameRecord::new(*position.game.start());
    record.tags.extend((!position.name.is_empty()).then(|| ("Event".into(), position.name)));
    record
}
