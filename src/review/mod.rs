//! Reviews of games: a score for each move, and the errors with their better lines. `docs/review.md`
//! says how moves are judged.
//!
//! ```
//! use shashki::pdn::Reader;
//! use shashki::review::{Interrupt, Language, Reviewer, annotate};
//! use shashki::search::{Limits, Searcher};
//!
//! let file = "[FEN \"W:WKa5,a7:BKg1\"] 1. a7-b8 *";
//! let mut record = Reader::new(file.as_bytes()).next().unwrap()?;
//! let mut reviewer = Reviewer::new(Searcher::new(16)?, Limits::depth(8));
//! let reviews = reviewer.review(&record.game(), &Interrupt::default(), || {}).unwrap();
//! annotate(&mut record, &reviews, Language::English);
//! assert!(record.to_string().contains("1. a7-b8?? {[%eval 0.00] Misses a win."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "threads")]
mod batch;
mod effort;
mod judgement;
mod notes;
mod praise;
mod remark;
mod report;
mod reviewer;
mod set_up;
mod study;
mod tactics;
mod view;

#[cfg(feature = "threads")]
pub use batch::Batch;
pub use judgement::MoveReview;
pub use notes::{annotate, remove_scores};
pub use remark::{Bilingual, Language, Remark};
#[cfg(feature = "gui")]
pub(crate) use report::SHARED_FILES;
pub use report::{ReportContents, report_entry, report_head};
pub use reviewer::{DEFAULT_NODES, Reviewer};
pub use set_up::{annotate_set_up, is_bare_set_up};
pub use view::{Evaluation, GameView, ViewError};

pub use crate::search::Interrupt;

pub(crate) use tactics::{material, shown};
