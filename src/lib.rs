//! An engine for Russian draughts.

pub mod arena;
pub mod eval;
pub mod hub;
pub mod notation;
pub mod pdn;
pub mod rules;
pub mod search;
pub mod storage;
pub mod tablebase;
pub mod train;
