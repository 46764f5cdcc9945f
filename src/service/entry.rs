//! One game of a collection, in a tenth of the memory of its tree.

use super::failure::Failure;
use crate::collection::Card;
use crate::exercises::is_exercise;
use crate::pdn::{GameRecord, Ply, Reader};

/// Stands after each name and each value of a tag.
const TAG_END: char = '\0';

pub(super) struct Entry {
    pub card: Card,
    pub has_moves: bool,
    pub is_exercise: bool,
    rest: Rest,
}

/// What the card does not have.
enum Rest {
    /// Most games are bare moves, and writing those as PDN would take as long as reading them did.
    Tags {
        packed: Box<str>,
        first_number: u32,
    },
    Pdn(Box<str>),
}

impl From<GameRecord> for Entry {
    fn from(record: GameRecord) -> Self {
        let texts = || record.tags.iter().flat_map(|(name, value)| [name, value]);
        let is_bare = record.comments.is_empty()
            && record.moves.iter().all(|ply| *ply == Ply::from(ply.mv))
            && !texts().any(|text| text.contains(TAG_END));
        let rest = if is_bare {
            let packed: String = texts().flat_map(|text| text.chars().chain([TAG_END])).collect();
            Rest::Tags { packed: packed.as_str().into(), first_number: record.first_number }
        } else {
            Rest::Pdn(record.to_string().into())
        };
        Self { card: Card::from(&record), has_moves: !record.moves.is_empty(), is_exercise: is_exercise(&record), rest }
    }
}

impl Entry {
    pub fn record(&self) -> Result<GameRecord, Failure> {
        match self.rest {
            Rest::Tags { ref packed, first_number } => {
                let mut texts = packed.split_terminator(TAG_END).map(String::from);
                let tags = std::iter::from_fn(|| texts.next().zip(texts.next())).collect();
                Ok(GameRecord { tags, first_number, ..self.card.bare_record().ok_or(Failure::Empty)? })
            }
            Rest::Pdn(ref pdn) => {
                Ok(Reader::with_encoding(pdn.as_bytes(), Some(encoding_rs::UTF_8)).next().ok_or(Failure::Empty)??)
            }
        }
    }

    pub fn pdn(&self) -> Result<String, Failure> {
        match &self.rest {
            Rest::Tags { .. } => Ok(self.record()?.to_string()),
            Rest::Pdn(pdn) => Ok(pdn.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_comes_back_whole_with_or_without_notes() {
        let tags = "[White \"Анна\"] [Black \"A \\\"B\\\"\"] [FEN \"B:Wc3:Bh8\"]";
        for moves in ["7... h8-g7 8. c3-d4 1-0", "7... h8-g7! {Good.} 8. c3-d4 (8. c3-b4) *", "{First.} *"] {
            let record = Reader::new(format!("{tags} {moves}").as_bytes()).next().unwrap().unwrap();
            let entry = Entry::from(record.clone());
            assert_eq!((entry.pdn().unwrap(), entry.record().unwrap()), (record.to_string(), record));
        }
    }
}
