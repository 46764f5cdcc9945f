//! Options, a book and files around a search. A [`Player`] works on the calling thread, and an
//! `Engine`, which needs the `threads` feature, on one of its own. So does a `Survey`, which analyses
//! many positions at once.

#[cfg(feature = "threads")]
mod background;
#[cfg(feature = "files")]
mod files;
#[cfg(feature = "threads")]
mod in_order;
mod json;
mod options;
mod player;
mod proving;
#[cfg(feature = "threads")]
mod survey;

#[cfg(feature = "threads")]
pub use background::{Command, Engine, Event};
#[cfg(feature = "files")]
pub use files::default_table_folder;
#[cfg(feature = "threads")]
pub(crate) use in_order::in_order;
pub use json::{analysis_json, case_json, effort_json};
pub use options::Options;
pub use player::{OptionError, Player};
#[cfg(feature = "threads")]
pub use survey::{Effort, Survey, SurveyResult};
