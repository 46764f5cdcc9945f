//! What the fuzz targets share.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use shashki::engine::Options;
use shashki::search::Interrupt;
use shashki::storage::Format;

/// `content` as a file of version 1 with the right checksums, which a fuzzer would never hit on.
pub fn sealed(magic: &[u8; 8], content: &[u8]) -> Vec<u8> {
    sealed_as(1, magic, content)
}

/// The same, for any version of the format.
pub fn sealed_as(version: u32, magic: &[u8; 8], content: &[u8]) -> Vec<u8> {
    Format { name: "input", magic: *magic, version }.seal(content)
}

/// What follows the header of a file of one page, so that real files serve as seeds.
pub fn content(file: &[u8]) -> &[u8] {
    file.get(28..).unwrap_or_default()
}

/// A small engine that reads none of the user's files.
pub fn options() -> Options {
    Options { hash_mib: 1, tablebase_path: None, seed: 1, ..Options::default() }
}

/// Stops a job early, and at the same point in every run.
pub fn after_questions(count: u32) -> Interrupt {
    let asked = AtomicU32::new(0);
    Interrupt::when(move || asked.fetch_add(1, Relaxed) >= count)
}
