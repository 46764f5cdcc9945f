//! Matches between Hub engines.
