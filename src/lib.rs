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
//! Each layer uses only those above it. Without any feature the library needs no thread, file or
//! system randomness, and builds for WebAssembly.
//!
//! | Layer | Modules |
//! |---|---|
//! | Rules | [`rules`], [`storage`] |
//! | Knowledge | [`notation`], [`pdn`], [`openings`], [`problems`], [`collection`], [`eval`], [`tablebase`], [`book`] |
//! | Search | [`search`], [`proof`] |
//! | Engine | [`engine`], [`review`], [`exercises`] |
//! | Protocols | [`hub`], [`service`] |
//! | Tools, with the feature `tools` | `contest`, `arena`, `train`, `book_builder` |
//! | The program, with the feature `cli` | `cli` |

#![warn(clippy::disallowed_methods, clippy::print_stderr, clippy::print_stdout)]

// The command line names the library as any other program would.
#[cfg(feature = "cli")]
extern crate self as shashki;

#[cfg(feature = "tools")]
pub mod arena;
pub mod book;
#[cfg(feature = "tools")]
pub mod book_builder;
#[cfg(feature = "cli")]
pub mod cli;
pub mod collection;
#[cfg(feature = "tools")]
pub mod contest;
pub mod engine;
pub mod eval;
pub mod exercises;
#[cfg(feature = "gui")]
pub mod gui;
pub mod hub;
pub mod notation;
pub mod openings;
pub mod pdn;
pub mod problems;
pub mod proof;
pub mod review;
pub mod rules;
pub mod search;
pub mod service;
pub mod storage;
pub mod tablebase;
#[cfg(feature = "tools")]
pub mod train;

/// The README's example is a test too.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
