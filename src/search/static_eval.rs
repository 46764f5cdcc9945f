//! A node's evaluation, with margins that follow how far the network trusts it.

use super::Score;
use crate::eval::Appraisal;

/// Doubt is in per cent of a usual position's, which makes it the expected change in thousandths
/// of a man plus this.
const LEAST_DOUBT: i32 = 20;
const MOST_DOUBT: i32 = 340;
const DOUBT_BITS: u32 = 9;

/// In a sharp position a margin has to be several times as wide as in a quiet one.
#[derive(Clone, Copy)]
pub(super) struct StaticEval {
    pub score: Score,
    /// The doubt whether the score is too high.
    downside: i32,
    /// The doubt whether the score is too low.
    upside: i32,
}

impl From<Appraisal> for StaticEval {
    #[inline(always)]
    fn from(Appraisal { score, fall, rise }: Appraisal) -> Self {
        let doubt = |change: i32| (LEAST_DOUBT + change).min(MOST_DOUBT);
        Self { score: Score(score), downside: doubt(fall), upside: doubt(rise) }
    }
}

impl StaticEval {
    #[inline(always)]
    pub fn pack(self) -> u32 {
        (self.score.0 << (2 * DOUBT_BITS) | self.downside << DOUBT_BITS | self.upside) as u32
    }

    #[inline(always)]
    pub fn unpack(packed: u32) -> Self {
        let (packed, mask) = (packed as i32, (1 << DOUBT_BITS) - 1);
        Self { score: Score(packed >> (2 * DOUBT_BITS)), downside: packed >> DOUBT_BITS & mask, upside: packed & mask }
    }

    /// A cautious score, by what would be `margin` in a usual position.
    #[inline(always)]
    pub fn at_least(self, margin: i32) -> Score {
        self.score - margin * self.downside / 100
    }

    /// A hopeful score, by what would be `margin` in a usual position.
    #[inline(always)]
    pub fn at_most(self, margin: i32) -> Score {
        self.score + margin * self.upside / 100
    }

    /// The lead over `beta` that would be as safe in a usual position.
    #[inline(always)]
    pub fn lead(self, beta: Score) -> i32 {
        (self.score.0 - beta.0) * 100 / self.downside
    }

    /// How far the score is below `alpha`, within the range in which that makes a difference.
    #[inline(always)]
    pub fn deficit(self, alpha: Score) -> i32 {
        (alpha.0 - self.score.0).clamp(-30, 60)
    }

    /// How many per cent more than usual a search is likely to find.
    #[inline(always)]
    pub fn promise(self) -> i32 {
        self.upside - 100
    }
}
