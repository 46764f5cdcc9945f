//! Exercises: positions in which one move alone wins or draws. `docs/exercises.md` says how they are
//! chosen and graded.
//!
//! ```
//! use shashki::exercises::{Finder, Goal, Source};
//! use shashki::notation::line_text;
//! use shashki::pdn::Reader;
//! use shashki::search::Interrupt;
//!
//! let game = Reader::new("[FEN \"B:Wa3,b4,c3,e1,e3:Bd8,e7,f6,g5,g7\"] 1... g7-h6 *".as_bytes()).next().unwrap()?;
//! let found = Finder::new(10_000)?.find(&Source::read(&game)?, |it| it.goal == Goal::Win, &Interrupt::default());
//! let exercise = &found.unwrap()[0];
//! assert_eq!(line_text(&exercise.start, &exercise.solution).join(" "), "e3-f4 g5:e3 c3-d4 e3:c5 b4:d6:f8");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "threads")]
mod batch;
mod exercise;
mod finder;
mod flaw;
mod record;
mod selection;
mod sheet;
mod solution;
mod source;

#[cfg(feature = "threads")]
pub use batch::Batch;
pub use exercise::{Exercise, GRADES, Goal, Kind, Origin};
pub use finder::{DEFAULT_NODES, Finder};
pub use flaw::Flaw;
pub use record::{ExerciseError, is_exercise, pdn, starter_set};
pub use selection::{Selection, Wish};
pub use sheet::sheet;
pub use source::Source;
