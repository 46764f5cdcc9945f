//! Reviewing games.
