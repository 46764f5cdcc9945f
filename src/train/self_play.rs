//! Games of the engine against itself, turned into labelled positions.

use std::sync::Arc;

use super::openings::{ballot_positions, random_opening, random_start};
use super::playout::Playout;
use super::samples::Sample;
use super::{TrainError, random_stream};
use crate::contest::Shard;
use crate::eval::Network;
use crate::search::Searcher;
use crate::tablebase::Tablebase;

/// A run of self-play. The same settings give the same files, however the work is split.
pub struct SelfPlay {
    /// The network that plays.
    pub network: Arc<Network>,
    /// The tables that label endings.
    pub tablebase: Arc<Tablebase>,
    /// The number of games in all shards together.
    pub games: u64,
    /// The nodes after which a search starts no further iteration.
    pub nodes: u64,
    /// Whether all games start from an opening and are played straight to their end, as real ones are.
    pub is_ordinary: bool,
    /// Chooses the openings and the random moves.
    pub seed: u64,
    /// This machine's share of the files.
    pub shard: Shard,
}

impl SelfPlay {
    /// The labelled positions of each game of the file with this number, without end.
    pub(super) fn games_of_file(&self, file: u64) -> Result<impl Iterator<Item = Vec<Sample>>, TrainError> {
        let (mut random, ballot) = (random_stream(self.seed, file), ballot_positions());
        let mut searcher = Searcher::new(1)?;
        searcher.set_network(self.network.clone());
        let small_tables = searcher.tablebase.clone();
        Ok(std::iter::repeat_with(move || {
            let start = if self.is_ordinary {
                random_opening(&ballot, &mut random)
            } else {
                random_start(&ballot, &mut random)
            };
            Playout::new(self, &mut searcher, &small_tables, start, &mut random).play()
        }))
    }
}
