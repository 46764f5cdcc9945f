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

#[cfg(feature = "tools")]
mod builder;
mod distances;
mod faults;
#[cfg(feature = "files")]
mod folder;
mod judge;
mod layout;
mod material;
mod probe;
mod results;
mod summary;
mod table;
mod version_1;
mod wdl;

#[cfg(feature = "tools")]
pub use builder::{Depth, GenerateError, Needs, Plan, Step, total_work, verify};
pub use distances::Distances;
pub use faults::TableFaults;
#[cfg(feature = "files")]
pub use folder::slices_in;
pub use judge::{Judge, MoveVerdict, PositionVerdict};
pub use material::{Army, BUILT_IN_PIECES, MAX_PIECES, Material, NoSuchSlice};
pub use probe::Tablebase;
pub use summary::Summary;
pub use table::TableKind;
pub use wdl::Wdl;
