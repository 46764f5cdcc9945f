//! Endgame tables that know the draw rules. `docs/tablebase.md` explains them.
//!
//! ```
//! use shashki::rules::Position;
//! use shashki::tablebase::{Tablebase, Wdl};
//!
//! let long_diagonal: Position = "W:WKa3,Kc1,Ke1:BKh8".parse()?;
//! assert_eq!(Tablebase::built_in().probe(&long_diagonal), Some(Wdl::Draw));
//! # Ok::<(), shashki::notation::FenError>(())
//! ```

mod cell;
mod generate;
mod grid;
mod judge;
mod material;
mod packing;
mod probe;
mod solver;
mod summary;
mod table;
mod verify;
mod wdl;

pub use cell::Distances;
pub use generate::{generate, total_work};
pub use judge::{Judge, MoveVerdict, Verdict};
pub use material::{Army, BUILT_IN_PIECES, MAX_PIECES, Material};
pub use probe::{Tablebase, default_folder, pieces_in, warning};
pub use summary::Summary;
pub use table::Kind;
pub use verify::verify;
pub use wdl::Wdl;
