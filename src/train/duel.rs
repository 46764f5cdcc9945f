//! Two settings of the search against each other, on real clocks and within one thread.

use std::time::{Duration, Instant};

use crate::arena;
use crate::rules::{Color, Game, Outcome};
use crate::search::{Clock, Limits, ResourceError, Score, Searcher, Tuning};
use crate::tablebase::Wdl;

/// A game is won once this many searches in a row score at least `WON` from zero.
const WON_PLIES: u32 = 2;
const WON: i32 = 200;
/// A game is drawn once this many searches in a row score within `LEVEL` of zero.
const LEVEL_PLIES: u32 = 8;
const LEVEL: i32 = 3;
/// With more pieces, a level score says little about the result.
const QUIET_PIECES: u32 = 12;

pub(super) struct Duel {
    players: [Searcher; 2],
    clock: arena::Clock,
}

impl Duel {
    pub fn new(clock: arena::Clock) -> Result<Self, ResourceError> {
        let mut players = [Searcher::new(1)?, Searcher::new(1)?];
        players[1].tablebase = players[0].tablebase.clone();
        players.iter_mut().for_each(|player| player.settings.move_overhead = Duration::ZERO);
        Ok(Self { players, clock })
    }

    /// The first tuning's wins less its losses, over one game with each colour.
    pub fn lead(&mut self, opening: &Game, tunings: [Tuning; 2]) -> i32 {
        let lead = |first_plays| {
            for (player, tuning) in self.players.iter_mut().zip(tunings) {
                player.settings.tuning = tuning;
                player.clear();
            }
            self.winner(opening.clone(), first_plays).map_or(0, |winner| if winner == first_plays { 1 } else { -1 })
        };
        Color::ALL.into_iter().map(lead).sum()
    }

    fn winner(&mut self, mut game: Game, first_plays: Color) -> Option<Color> {
        let mut clocks = [Clock { left: self.clock.base, increment: self.clock.increment, moves_to_go: None }; 2];
        let (mut level_plies, mut won_plies) = (0, 0);
        loop {
            let side = game.position().side();
            let (player, clock) = (&mut self.players[usize::from(side != first_plays)], &mut clocks[side as usize]);
            match (game.outcome(), player.tablebase.probe(game.position())) {
                (Some(Outcome::Win(winner)), _) => return Some(winner),
                (None, Some(Wdl::Win)) => return Some(side),
                (None, Some(Wdl::Loss)) => return Some(!side),
                (None, None) if level_plies < LEVEL_PLIES => {}
                _ => return None,
            }
            clock.left += clock.increment;
            if let [only] = game.position().legal_moves()[..] {
                game.play(only);
                continue;
            }
            let started = Instant::now();
            let analysis = player.search(&game, &Limits { clock: Some(*clock), ..Limits::default() }.to_play());
            // No flag falls: at such speeds that would measure the system's scheduler.
            clock.left = clock.left.saturating_sub(started.elapsed());
            let score = analysis.score();
            let is_level = score.0.abs() <= LEVEL && game.position().occupied().count() <= QUIET_PIECES;
            level_plies = if is_level { level_plies + 1 } else { 0 };
            won_plies = if score.0.abs() >= WON { won_plies + 1 } else { 0 };
            if score.is_decisive() || won_plies >= WON_PLIES {
                return Some(if score > Score::DRAW { side } else { !side });
            }
            game.play(analysis.best_move()?);
        }
    }
}
