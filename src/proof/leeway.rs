//! How far a state's counters could change without spoiling its proof: down for a hold, and up for a win.
//! Most proofs come nowhere near a limit, and so serve the same board on every line.

use super::goal::Aim;
use super::referee::LONGEST_KING_RUN;
use super::state::State;
use crate::rules::{Counters, DrawRules, KING_MOVE_PLIES, material_limit};

#[derive(Clone, Copy)]
pub(super) struct Leeway {
    king_plies: u16,
    material_plies: u16,
}

impl Leeway {
    pub const NONE: Self = Self { king_plies: 0, material_plies: 0 };
    pub const ANY: Self = Self { king_plies: 255, material_plies: 255 };

    /// For a state with `own` counters, whose proof holds as far as `widest`.
    #[inline(always)]
    pub fn between(own: Counters, widest: Counters) -> Self {
        // A count that may fall to zero may fall as far as it can.
        let gap = |own: u16, widest: u16| if widest == 0 && own > 0 { 255 } else { own.abs_diff(widest) };
        Self {
            king_plies: gap(own.king_plies, widest.king_plies),
            material_plies: gap(own.material_plies, widest.material_plies),
        }
    }

    /// What the leeway of `next` leaves to `state`, which leads there. A count that restarts is free.
    pub fn before(self, state: &State, next: &State) -> Self {
        let kept = |leeway: u16, count: u16, next_count: u16| if next_count > count { leeway } else { 255 };
        let (own, next) = (state.counters, next.counters);
        Self {
            king_plies: kept(self.king_plies, own.king_plies, next.king_plies),
            material_plies: kept(self.material_plies, own.material_plies, next.material_plies),
        }
    }

    pub fn least(self, other: Self) -> Self {
        Self {
            king_plies: self.king_plies.min(other.king_plies),
            material_plies: self.material_plies.min(other.material_plies),
        }
    }

    /// The furthest counters with which `state` still reaches `aim`.
    pub fn widen(self, state: &State, aim: Aim, rules: DrawRules) -> Counters {
        let (board, own, has_limits) = (&state.board, state.counters, rules == DrawRules::Official);
        // The long diagonal's count is left to the built-in tables, and so is not worth following.
        if board.occupied().count() <= 4 || !state.has_rival_kings() {
            return own;
        }
        let shift = |count: u16, leeway: u16, limit: u16| match aim {
            Aim::Hold => count.saturating_sub(leeway),
            // The next ply must not draw either.
            Aim::Win => (count + leeway).min(limit - 2).max(count),
        };
        let king_plies =
            shift(own.king_plies, self.king_plies, if has_limits { KING_MOVE_PLIES } else { LONGEST_KING_RUN });
        let limit = material_limit(board).filter(|_| has_limits);
        let material_plies =
            limit.map_or(king_plies, |(_, limit)| shift(own.material_plies, self.material_plies, limit));
        // No game has more king moves in a row than moves without a change of material.
        match aim {
            Aim::Hold => Counters { king_plies, material_plies: material_plies.max(king_plies), ..own },
            Aim::Win => Counters { king_plies: king_plies.min(material_plies), material_plies, ..own },
        }
    }
}
