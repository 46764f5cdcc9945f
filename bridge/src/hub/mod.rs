//! The client side of Hub.

mod engine;
mod message;
mod parameter;
mod process;
mod search;

pub use engine::{Engine, Legal};
pub use process::UNLOADING;
pub use search::{Limit, Line, Outcome, Score, Search, Watcher};
