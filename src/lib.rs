//! An engine for Russian draughts: 8x8, men capture backward, kings fly.
//!
//! ```
//! use shashki::notation::{line_text, play_moves};
//! use shashki::rules::Game;
//! use shashki::search::{Limits, Searcher};
//!
//! let mut game = Game::default();
//! play_moves(&mut game, "c3-d4 f6-e5")?;
//! let analysis = Searcher::new(16)?.search(&game, &Limits::depth(8));
//! assert_eq!(line_text(game.position(), &analysis.lines[0].pv)[0], "d4:f6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each layer uses only those above it:
//!
//! | Layer | Modules |
//! |---|---|
//! | Rules | [`rules`], [`storage`] |
//! | Knowledge | [`notation`], [`pdn`], [`eval`], [`tablebase`], [`book`] |
//! | Search | [`search`] |
//! | Engine | [`engine`] |
//! | Protocol | [`hub`] |
//! | Tools | [`arena`], [`train`], [`book_builder`], [`review`] |

pub mod arena;
pub mod book;
pub mod book_builder;
pub mod engine;
pub mod eval;
#[cfg(feature = "gui")]
pub mod gui;
pub mod hub;
pub mod notation;
pub mod pdn;
pub mod review;
pub mod rules;
pub mod search;
pub mod storage;
pub mod tablebase;
pub mod train;
