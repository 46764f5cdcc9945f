//! Matches between Hub engines.

mod openings;

pub use openings::{Opening, OpeningsError, ballot, load_openings, read_openings};
