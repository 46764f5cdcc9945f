//! Making the engine stronger: self-play data, network training and search tuning.
//! `docs/training.md` describes the method.

mod adam;
mod calibration;
mod combinations;
mod duel;
mod learner;
mod model;
mod openings;
mod samples;
mod self_play;
mod spsa;

pub use calibration::{fit_chances, worth_of_a_man};
pub use combinations::{Combination, find_combinations};
pub use learner::{Epoch, Lessons, learn};
pub use openings::unbalanced_openings;
pub use samples::{Sample, load_samples};
pub use self_play::SelfPlay;
pub use spsa::Spsa;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::search::ResourceError;
use crate::storage::FileError;

/// Why a training job failed.
#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// Memory could not be had.
    #[error(transparent)]
    Resource(#[from] ResourceError),
    /// The job's settings or data will not do.
    #[error("{0}")]
    Unusable(String),
}

/// One of many independent streams from a seed, so that work can be split and resumed.
fn random_stream(seed: u64, stream: u64) -> ChaCha8Rng {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(stream);
    random
}

/// The score, in men, that multiplies the odds in points by e.
const SCORE_SCALE: f32 = 0.45;

/// The points, from 0 to 1, that a score in men stands for in training.
fn expected_points(men: f32) -> f32 {
    1.0 / (1.0 + (-men / SCORE_SCALE).exp())
}
