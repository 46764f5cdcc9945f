//! A library that desktop GUIs load as an engine, and that drives the `shashki` program beside it over Hub.
//!
//! It exports [CheckerBoard's interface](checkerboard) and [Kallisto's](kallisto). It knows no rule of the game:
//! every question about moves goes to the program. It starts no thread either, so a host can unload it at any time.

pub mod checkerboard;
pub mod kallisto;

mod board;
mod boundary;
mod engines;
mod error;
mod hub;
mod platform;
mod settings;
