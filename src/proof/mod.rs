//! Proofs of results. `docs/proofs.md` explains the method.
//!
//! ```
//! use shashki::proof::{Inquiry, Solver};
//! use shashki::rules::{DrawRules, Game};
//! use shashki::search::{Interrupt, Proved};
//!
//! let game = Game::new("W:We1,f2:Bb4,b6,d6,f4".parse()?);
//! let (mut solver, never) = (Solver::new(64)?, Interrupt::default());
//! let mut inquiry = Inquiry::new(&game, DrawRules::Official);
//! solver.advance(&mut inquiry, 1_000_000, &never);
//! assert_eq!(inquiry.result(), Some(Proved::Win));
//! solver.proof(&inquiry, &never, |_| {}).unwrap().check(&solver.tablebase, &never)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod case;
mod certificate;
mod check;
mod claim;
mod crowd;
pub(crate) mod goal;
pub(crate) mod guide;
mod inquiry;
mod leeway;
mod prover;
mod race;
mod recall;
mod referee;
#[cfg(feature = "tools")]
pub(crate) mod rehearsal;
mod share;
mod solution;
mod solver;
mod state;
mod stored;
mod table;
#[cfg(feature = "threads")]
mod team;
mod walk;
mod work;

pub use case::{Case, Rival};
pub use certificate::Proof;
pub use check::ProofFault;
pub use guide::Guide;
pub use inquiry::Inquiry;
pub use race::forcing_wins;
pub use share::Share;
pub use solver::Solver;
