//! Tuning the search's numbers together, by simultaneous perturbation (SPSA).
//!
//! Each step nudges every number at random, plays the two opposite settings against each other,
//! and moves towards the winner.

use std::sync::Mutex;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::{TrainError, random_stream};
use crate::rules::{Color, Game, Outcome};
use crate::search::{Limits, Searcher, Tunable, Tuning};
use crate::tablebase::Wdl;

/// A nudge, as a share of a number's range.
const NUDGE: f64 = 0.12;

/// A run of tuning.
pub struct Spsa<'a> {
    /// The numbers to tune.
    pub tunables: Vec<Tunable>,
    /// Where the games start. There must be at least one.
    pub openings: &'a [Game],
    /// The number of game pairs.
    pub pairs: u64,
    /// The nodes for each move.
    pub nodes: u64,
    /// How far one won game moves a number at first, as a share of a nudge.
    pub rate: f64,
    /// Chooses the openings and the nudges.
    pub seed: u64,
}

impl Spsa<'_> {
    /// Tunes from `start` on all cores. `report` sees the state after each pair.
    pub fn run(&self, mut start: Tuning, report: impl Fn(Tuning) + Sync) -> Result<Tuning, TrainError> {
        let values: Vec<f64> = self.tunables.iter().map(|tunable| f64::from(*(tunable.field)(&mut start))).collect();
        let values = Mutex::new(values);
        let current = || values.lock().expect("no thread panics");
        let tuning = |values: &[f64], nudges: &[f64], sign: f64| {
            let mut tuning = start;
            for (at, tunable) in self.tunables.iter().enumerate() {
                let value = values[at] + sign * nudges.get(at).unwrap_or(&0.0);
                *(tunable.field)(&mut tuning) = (value.round() as i32).clamp(tunable.min, tunable.max);
            }
            tuning
        };
        let play_pair = |pair: u64| {
            let mut random = random_stream(self.seed, pair);
            let size = |tunable: &Tunable| (NUDGE * f64::from(tunable.max - tunable.min)).max(0.6);
            let nudges: Vec<f64> = self
                .tunables
                .iter()
                .map(|tunable| if random.random() { size(tunable) } else { -size(tunable) })
                .collect();
            let centre = current().clone();
            let opening =
                self.openings.choose(&mut random).ok_or(TrainError::Unusable("there are no openings".into()))?;
            let lead = self.lead(opening, [1.0, -1.0].map(|sign| tuning(&centre, &nudges, sign)))?;
            let rate = self.rate * (1.0 - 0.8 * pair as f64 / self.pairs as f64);
            let mut values = current();
            for ((value, nudge), tunable) in values.iter_mut().zip(nudges).zip(&self.tunables) {
                *value = (*value + rate * lead * nudge).clamp(tunable.min.into(), tunable.max.into());
            }
            report(tuning(&values, &[], 0.0));
            Ok::<_, TrainError>(())
        };
        (0..self.pairs).par_bridge().try_for_each(play_pair)?;
        Ok(tuning(&current(), &[], 0.0))
    }

    /// The first tuning's wins less its losses, over one game with each colour.
    fn lead(&self, opening: &Game, tunings: [Tuning; 2]) -> Result<f64, TrainError> {
        let mut players = [Searcher::new(1)?, Searcher::new(1)?];
        let mut lead = 0.0;
        for first_plays in Color::ALL {
            for (player, tuning) in players.iter_mut().zip(tunings) {
                player.settings.tuning = tuning;
                player.clear();
            }
            lead += self
                .winner(opening.clone(), &mut players, first_plays)
                .map_or(0.0, |winner| if winner == first_plays { 1.0 } else { -1.0 });
        }
        Ok(lead)
    }

    fn winner(&self, mut game: Game, players: &mut [Searcher; 2], first_plays: Color) -> Option<Color> {
        const PLIES_OF_AGREEMENT: u32 = 10;
        let mut level_plies = 0;
        loop {
            let side = game.position().side();
            let player = &mut players[usize::from(side != first_plays)];
            match (game.outcome(), player.tablebase.probe(game.position())) {
                (Some(Outcome::Win(winner)), _) => return Some(winner),
                (None, Some(Wdl::Win)) => return Some(side),
                (None, Some(Wdl::Loss)) => return Some(!side),
                (None, None) if level_plies < PLIES_OF_AGREEMENT => {}
                _ => return None,
            }
            if let [only] = game.position().legal_moves()[..] {
                game.play(only);
                continue;
            }
            let analysis = player.search(&game, &Limits::nodes(self.nodes).to_play());
            if analysis.score().is_decisive() {
                return Some(if analysis.score().0 > 0 { side } else { !side });
            }
            level_plies = if analysis.score().0.abs() <= 3 && game.position().occupied().count() <= 10 {
                level_plies + 1
            } else {
                0
            };
            game.play(analysis.best_move()?);
        }
    }
}
