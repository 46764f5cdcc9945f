//! The evaluation: a small network in integers, on top of a count of material.
//!
//! ```
//! use shashki::eval::{Evaluator, Network};
//! use shashki::rules::Position;
//!
//! let two_men_up: Position = "W:W21-32:B3-12".parse()?;
//! assert!(Evaluator::new(Network::built_in()).evaluate(&two_men_up) > 100);
//! # Ok::<(), shashki::notation::FenError>(())
//! ```

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod chances;
mod evaluator;
pub(crate) mod inputs;
mod kernel;
pub(crate) mod move_rating;
pub(crate) mod network;
mod network_file;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;
pub(crate) mod windows;

pub use chances::{ChanceModel, Chances};
pub use evaluator::{Appraisal, Evaluator, MAX_EVALUATION};
pub use network::Network;
