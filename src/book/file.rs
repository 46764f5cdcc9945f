//! The book's file. See `docs/formats.md`.

use std::sync::{Arc, LazyLock};

use super::{Book, Key, Page, board_of};
use crate::storage::{Format, FormatError};

const FORMAT: Format = Format { name: "opening book", magic: *b"SHASHBOK", version: 1 };
/// Room for about fifty million positions.
const MOST_BYTES: usize = 1 << 30;

impl Book {
    /// The book that is part of the program.
    pub fn built_in() -> Arc<Self> {
        static BOOK: LazyLock<Arc<Book>> = LazyLock::new(|| {
            Arc::new(Book::from_bytes(include_bytes!("../../books/default.book")).expect("the built-in book is sound"))
        });
        BOOK.clone()
    }

    /// Reads a book file.
    #[cfg(feature = "files")]
    pub fn load(path: &std::path::Path) -> Result<Self, crate::storage::FileError> {
        crate::storage::load(path, FORMAT, |content, _| Self::parse(content))
    }

    /// Reads the bytes of a book file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        Self::parse(FORMAT.unseal(bytes)?)
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut records = Vec::new();
        for (key, page) in &self.pages {
            records.extend(key.map(u32::to_le_bytes).as_flattened());
            records.extend(page.rest.to_le_bytes());
            records.extend([page.depth, page.moves.len() as u8]);
            for &(place, score) in &page.moves {
                records.push(place);
                records.extend(score.to_le_bytes());
            }
        }
        FORMAT.seal(&miniz_oxide::deflate::compress_to_vec(&records, 6))
    }

    fn parse(content: &[u8]) -> Result<Self, FormatError> {
        let malformed = || FormatError::Content("the book is malformed, or unpacks to more than 1 GiB".into());
        let records =
            miniz_oxide::inflate::decompress_to_vec_with_limit(content, MOST_BYTES).map_err(|_| malformed())?;
        let mut rest = &records[..];
        let pages = std::iter::from_fn(|| (!rest.is_empty()).then(|| read_page(&mut rest)));
        Ok(Self { pages: pages.collect::<Option<_>>().ok_or_else(malformed)? })
    }
}

fn read_page(bytes: &mut &[u8]) -> Option<(Key, Page)> {
    let header: &[u8; 12] = bytes.split_off(..12)?.try_into().ok()?;
    let [own, enemy, [low, high, depth, count]]: [[u8; 4]; 3] = bytemuck::cast(*header);
    let moves = bytes.split_off(..3 * usize::from(count))?.as_chunks().0;
    let moves = moves.iter().map(|&[place, low, high]| (place, i16::from_le_bytes([low, high]))).collect();
    let key = [own, enemy].map(u32::from_le_bytes);
    board_of(key).is_possible().then_some((key, Page { depth, moves, rest: i16::from_le_bytes([low, high]) }))
}
