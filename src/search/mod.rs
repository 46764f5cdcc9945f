//! Alpha-beta search.
//!
//! A [`Searcher`] searches on the calling thread, with helper threads if asked. To keep a front
//! end responsive, drive it through an `Engine`.
//!
//! ```
//! use shashki::notation::move_text;
//! use shashki::rules::Game;
//! use shashki::search::{Limits, Searcher};
//!
//! let game = Game::new("W:We1,f2:Bb4,b6,d6,f4".parse()?);
//! let analysis = Searcher::new(16)?.search(&game, &Limits::depth(10));
//! assert_eq!(move_text(game.position(), analysis.best_move().unwrap()), "f2-e3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod bench;
mod deepening;
mod endgame;
mod eval_cache;
mod handicap;
mod history;
mod interrupt;
mod limits;
mod node;
mod oracle;
mod ordering;
mod pressure;
mod pruning;
mod quiescence;
mod recall;
mod root;
mod score;
mod searcher;
mod settings;
mod shots;
mod skill;
mod static_eval;
mod table;
pub(crate) mod table_memory;
#[cfg_attr(not(feature = "threads"), path = "one_thread.rs")]
mod threads;
mod time;
mod tuning;
mod worker;

pub use analysis::{Analysis, Line, Proved};
pub use bench::{BENCH_DEPTH, BENCH_HASH_MIB, bench, bench_positions};
pub use interrupt::{Control, Interrupt};
pub use limits::{Clock, Limits, MAX_DEPTH, Purpose};
pub use score::Score;
pub use searcher::{MAX_HASH_MIB, ResourceError, STACK_BYTES, Searcher};
pub(crate) use searcher::{check_threads, hash_bytes};
pub use settings::{MAX_LINES, Settings};
pub use skill::Skill;
pub use threads::MAX_THREADS;
pub use tuning::{Tunable, Tuning};

/// No line is followed further than this.
const MAX_PLY: usize = 160;
