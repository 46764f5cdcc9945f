//! A result with its distance, in one byte that is greater where the mover is better off.
//!
//! The distance counts plies until the material changes or the game ends. The functions have no
//! branches that would keep a loop over them from becoming vector instructions.

use crate::tablebase::Wdl;

/// Worse than any result, so that a maximum never picks an impossible move.
pub const IMPOSSIBLE: u8 = 0;
pub const LOST_NOW: u8 = 1;
pub const DRAW: u8 = 128;
/// The greatest distance that a value can hold. No limit is longer, and where none applies, one side has only men's moves.
pub const LONGEST: u8 = 125;

#[inline(always)]
pub fn new(wdl: Wdl, plies: u8) -> u8 {
    match wdl {
        Wdl::Loss => LOST_NOW + plies,
        Wdl::SpoiledLoss => DRAW - 1,
        Wdl::Draw => DRAW,
        Wdl::SpoiledWin => DRAW + 1,
        Wdl::Win => u8::MAX - plies,
    }
}

/// The place of a value's result in [`Wdl::ALL`].
#[inline(always)]
pub fn grade(value: u8) -> u8 {
    value.clamp(DRAW - 2, DRAW + 2) - (DRAW - 2)
}

#[inline(always)]
pub fn wdl(value: u8) -> Wdl {
    Wdl::ALL[usize::from(grade(value))]
}

#[inline(always)]
pub fn plies(value: u8) -> u8 {
    127u8.saturating_sub(value.abs_diff(DRAW))
}

#[inline(always)]
pub fn is_decisive(value: u8) -> bool {
    value.abs_diff(DRAW) > 1
}

/// The value if a move limit came first.
#[inline(always)]
pub fn spoiled(value: u8) -> u8 {
    value.clamp(DRAW - 1, DRAW + 1)
}

/// The other side's view of a value at a distance of one ply.
#[inline(always)]
pub fn negated(value: u8) -> u8 {
    value.wrapping_neg()
}

/// What a move into `value` is worth, if the material must change within `limit` plies.
#[inline(always)]
pub fn before(value: u8, limit: u8) -> u8 {
    let further = if value < DRAW { !value } else { negated(value).wrapping_add(1) };
    let worth = if plies(value) < limit { further } else { spoiled(negated(value)) };
    if value == IMPOSSIBLE { IMPOSSIBLE } else { worth }
}

/// All ones if `condition` holds, to pick lanes with.
#[inline(always)]
pub fn mask(condition: bool) -> u8 {
    u8::from(condition).wrapping_neg()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_adds_a_ply_until_the_limit_spoils_the_result() {
        for (limit, result) in [10, 120, LONGEST].into_iter().flat_map(|limit| Wdl::ALL.map(|wdl| (limit, wdl))) {
            for distance in 0..=LONGEST {
                let expected = if distance < limit { new(-result, distance + 1) } else { new(-result.spoiled(), 0) };
                assert_eq!(before(new(result, distance), limit), expected, "{result} in {distance} of {limit}");
            }
        }
    }
}
