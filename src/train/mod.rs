//! Making the engine stronger: self-play data, network training and search tuning.
//! `docs/training.md` describes the method.

mod adam;
mod calibration;
mod combinations;
mod duel;
mod guide;
mod labels;
mod learner;
mod model;
mod openings;
mod pattern_weights;
mod playout;
mod problems;
mod pupil;
mod samples;
mod self_play;
mod self_play_folder;
mod spsa;

pub use calibration::{fit_chances, worth_of_a_man};
pub use combinations::{Combination, find_combinations};
pub use guide::GuideLessons;
pub use learner::{Epoch, Lessons, learn};
pub use openings::unbalanced_openings;
pub use problems::compose_problems;
pub use samples::{Sample, load_samples, samples_from_bytes};
pub use self_play::SelfPlay;
pub use self_play_folder::Harvest;
pub use spsa::Spsa;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::search::ResourceError;
use crate::storage::{FileError, OutputError};

/// Why a training job failed.
#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    /// A file could not be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// A file could not be written.
    #[error(transparent)]
    Output(#[from] OutputError),
    /// Self-play has found a file that has the name of one of its own, but other games.
    #[error("{} was made from this seed with other settings or by another release; choose another seed or folder", .0.display())]
    OtherSettings(std::path::PathBuf),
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
