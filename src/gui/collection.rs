//! The file that a page has opened, from which it chooses games.

use serde_json::{Value, json};

use super::failure::Failure;
use super::protocol::Reply;
use crate::pdn::{GameError, GameRecord, ReadError, Reader};
use crate::rules::Position;

const ROWS_A_PAGE: usize = 100;
const GAMES_BETWEEN_REPORTS: usize = 2000;
const LISTED_TAGS: [&str; 4] = ["White", "Black", "Event", "Date"];

#[derive(Default)]
pub struct Collection {
    games: Vec<Result<Entry, GameError>>,
}

/// A game is kept as text, which takes a tenth of the memory of its tree.
struct Entry {
    pdn: String,
    /// The listed tags, and the result.
    columns: Vec<String>,
}

impl From<GameRecord> for Entry {
    fn from(record: GameRecord) -> Self {
        let tags = LISTED_TAGS.iter().map(|name| record.tag(name).unwrap_or_default().into());
        let result = record.result.map_or("*".into(), |result| result.to_string());
        Self { pdn: record.to_string(), columns: tags.chain([result]).collect() }
    }
}

impl Collection {
    /// Reads PDN, or a FEN as a game without moves. The page is told how many games are read.
    pub fn read(bytes: &[u8], reply: &Reply) -> Result<Self, Failure> {
        if let Some(fen) = as_fen(bytes) {
            return Ok(Self { games: vec![Ok(GameRecord::new(fen.parse::<Position>()?).into())] });
        }
        let mut games = Vec::new();
        for game in Reader::new(bytes).take_while(|_| !reply.page_has_closed()) {
            games.push(match game {
                Ok(record) => Ok(record.into()),
                Err(ReadError::Game(error)) => Err(error),
                Err(error) => return Err(error.into()),
            });
            if games.len().is_multiple_of(GAMES_BETWEEN_REPORTS) {
                reply.progress(games.len().into());
            }
        }
        if games.is_empty() { Err(Failure::Empty) } else { Ok(Self { games }) }
    }

    pub fn len(&self) -> usize {
        self.games.len()
    }

    pub fn game(&self, index: usize) -> Result<GameRecord, Failure> {
        let entry = self.games.get(index).ok_or(Failure::NoSuchGame)?.as_ref();
        let pdn = &entry.map_err(|error| ReadError::Game(error.clone()))?.pdn;
        Ok(Reader::with_encoding(pdn.as_bytes(), Some(encoding_rs::UTF_8)).next().ok_or(Failure::Empty)??)
    }

    /// One page of the games that fit `query`, and their number in all.
    pub fn list(&self, query: &str, skip: usize) -> Value {
        let query = query.to_lowercase();
        let fits = |&index: &usize| {
            let columns = self.games[index].as_ref().map_or(String::new(), |entry| entry.columns.join(" "));
            let text = format!("{} {}", index + 1, columns.to_lowercase());
            query.split_whitespace().all(|word| text.contains(word))
        };
        let row = |&index: &usize| match &self.games[index] {
            Ok(entry) => json!({"index": index, "columns": entry.columns}),
            Err(error) => json!({"index": index, "error": Failure::Read(error.clone().into()).message()}),
        };
        let found: Vec<usize> = (0..self.games.len()).filter(fits).collect();
        json!({"total": found.len(), "rows": found.iter().skip(skip).take(ROWS_A_PAGE).map(row).collect::<Vec<_>>()})
    }
}

/// The text, if it starts as a FEN does and no game can.
fn as_fen(bytes: &[u8]) -> Option<String> {
    const LONGEST: usize = 4096;
    let (text, ..) = encoding_rs::UTF_8.decode(Some(bytes).filter(|bytes| bytes.len() <= LONGEST)?);
    let text = text.trim().trim_matches('"');
    let [side, pieces, ..] = text.split(':').map(str::trim).collect::<Vec<_>>()[..] else { return None };
    // The move b:d4 starts in the same way, but names no colour next.
    let is_fen = matches!(side, "W" | "B" | "w" | "b") && pieces.starts_with(['W', 'w', 'B']);
    is_fen.then(|| text.into())
}
