//! A finished proof, and its file.

use std::io::Read;

use super::claim::Claim;
use super::stored::Heading;
use crate::rules::{DrawRules, Game};
use crate::search::Proved;
use crate::storage::{Format, FormatError};

const FORMAT: Format = Format { name: "proof", magic: *b"SHASHPRF", version: 1 };

/// A result, with a move for every position that can arise for the side that has to show it.
/// One that was read is only a claim until it has passed [`check`](Self::check).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// The position, with as much of its history as matters.
    pub game: Game,
    /// The rules under which it holds.
    pub draw_rules: DrawRules,
    /// The result for the side to move.
    pub result: Proved,
    /// The most pieces of the tables with which it was made. Smaller ones may not confirm it.
    pub table_pieces: u32,
    /// In order.
    pub(super) claims: Vec<Claim>,
}

impl Proof {
    /// The number of positions for which it gives a move.
    pub fn size(&self) -> usize {
        self.claims.len()
    }

    /// The bytes of its file, a megabyte at a time.
    pub fn parts(&self) -> impl Iterator<Item = Vec<u8>> {
        let (game, words) = (self.game.clone(), self.claims.len() as u64);
        let heading =
            Heading { game, rules: self.draw_rules, result: Some(self.result), table_pieces: self.table_pieces, words };
        heading.parts(FORMAT, self.claims.iter().map(|claim| claim.0))
    }

    /// Reads a proof's file.
    pub fn read(mut stream: impl Read) -> Result<Self, FormatError> {
        let (heading, mut claims) = (Heading::read(FORMAT, &mut stream)?, Vec::new());
        heading.read_words(FORMAT, stream, |word| claims.push(Claim(word)))?;
        claims.sort_unstable();
        let Heading { game, rules, result, table_pieces, .. } = heading;
        let result = result.ok_or_else(|| FormatError::Content("it names no result".into()))?;
        Ok(Self { game, draw_rules: rules, result, table_pieces, claims })
    }
}
