//! From a score to the chances of a win, a draw and a loss.

/// The chances of the three results, for the side to move. They add up to one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    /// The chance of a win.
    pub win: f64,
    /// The chance of a draw.
    pub draw: f64,
    /// The chance of a loss.
    pub loss: f64,
}

impl Chances {
    /// A result is taken as settled from this chance on. The chances are those of quick games, in which many a win slips.
    const SETTLED: f64 = 0.52;

    /// Whether a win can be taken as settled.
    pub fn is_won(self) -> bool {
        self.win >= Self::SETTLED
    }

    /// Whether a loss can be taken as settled.
    pub fn is_lost(self) -> bool {
        self.loss >= Self::SETTLED
    }

    /// The points to be expected, from 0 to 1.
    pub fn expected_points(self) -> f64 {
        self.win + self.draw / 2.0
    }
}

/// A logistic curve for the chance of a win, mirrored for a loss. Both numbers are in men.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChanceModel {
    /// The score that wins half of the games.
    pub even_odds: f64,
    /// The rise in score that multiplies the odds by e.
    pub spread: f64,
}

impl ChanceModel {
    /// What `shashki train chances` fitted to ordinary games of the built-in network.
    pub const FITTED: Self = Self { even_odds: 0.52, spread: 0.15 };

    /// The chances for a score in men.
    pub fn chances(self, score: f64) -> Chances {
        let wins = |score: f64| 1.0 / (1.0 + ((self.even_odds - score) / self.spread).exp());
        let (win, loss) = (wins(score), wins(-score));
        Chances { win, draw: (1.0 - win - loss).max(0.0), loss }
    }
}
