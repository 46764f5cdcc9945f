//! Unfinished work as a file: all that the table holds. It is how a solver resumes, and how shares are merged.

use std::io::Read;

use super::inquiry::Inquiry;
use super::solver::Solver;
use super::stored::Heading;
use super::table::Entry;
use crate::storage::{Format, FormatError};

const FORMAT: Format = Format { name: "file of a solver's work", magic: *b"SHASHWRK", version: 1 };

impl Solver {
    /// The bytes of a file with the work on `inquiry` so far, a megabyte at a time.
    pub fn work_parts(&mut self, inquiry: &Inquiry) -> impl Iterator<Item = Vec<u8>> + use<'_> {
        self.turn_to(inquiry);
        let (game, table_pieces, words) = (inquiry.game.clone(), self.tablebase.pieces(), self.table.entries().count());
        let heading = Heading { game, rules: inquiry.rules, result: None, table_pieces, words: words as u64 };
        heading.parts(FORMAT, self.table.entries().map(|entry| entry.0))
    }

    /// Adds the work in such a file, which has to be about the same position. It is trusted, unlike a proof.
    /// Returns the MiB that it takes; a smaller table keeps only the dearest part.
    pub fn take_up(&mut self, inquiry: &Inquiry, mut stream: impl Read) -> Result<u64, FormatError> {
        let heading = Heading::read(FORMAT, &mut stream)?;
        let stored = Inquiry::new(&heading.game, heading.rules);
        if (stored.root(), stored.rules, &stored.repeated) != (inquiry.root(), inquiry.rules, &inquiry.repeated) {
            let (position, rules) = (heading.game.position(), heading.rules);
            let history =
                if position == inquiry.game.position() && rules == inquiry.rules { " after other moves" } else { "" };
            return Err(FormatError::Content(format!(
                "it is the work on {position}{history}, with the draw rules \"{rules}\""
            )));
        }
        // Its proof could be gathered only by doing the work again.
        if heading.table_pieces > self.tablebase.pieces() {
            let (made, at_hand) = (heading.table_pieces, self.tablebase.pieces());
            return Err(FormatError::Content(format!(
                "it needs tables of {made} pieces, and those at hand have {at_hand}"
            )));
        }
        self.turn_to(inquiry);
        self.table.make_room(heading.words);
        heading.read_words(FORMAT, stream, |word| self.table.put(Entry(word)))?;
        Ok((heading.words * size_of::<Entry>() as u64).div_ceil(1 << 20))
    }
}
