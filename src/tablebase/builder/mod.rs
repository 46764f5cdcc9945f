//! Solving endings, writing their tables, and proving stored tables right.

mod bands;
mod captures;
mod cells;
mod draft;
mod grid;
mod journal;
mod kings;
mod known;
mod needs;
mod packing;
mod plan;
mod reader;
mod solver;
mod successors;
mod value;
mod verify;

pub use needs::Needs;
pub use plan::{GenerateError, Plan, Step};
pub use verify::{Depth, total_work, verify};
