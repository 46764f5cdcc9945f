//! The rounds of king moves around one placement of the men.
//!
//! Round `r` gives every position's value when `r` plies of the king-move limit are left. Round 30
//! is thus the truth under the rules, and what later rounds decide is spoiled. A king's move leads
//! from one row to another, so it is tried for a whole run of columns at once. A run is tried again
//! only when a reply that it depends on has changed.

use std::ops::Range;

use multiversion::multiversion;

use super::bands::{LANES, Spread, run_at, run_at_mut, run_start, transpose_tile};
use super::cells::Cells;
use super::kings::Rows;
use super::value::{self, DRAW, IMPOSSIBLE, mask};
use crate::rules::KING_MOVE_PLIES;

/// Sets of the runs of a row. In a row of more than 64, several runs share a bit.
#[derive(Default)]
pub(super) struct Marks {
    /// By row: where a move leads to a reply that has changed.
    stale: Vec<u64>,
    /// By row: where the replies have changed.
    news: Vec<u64>,
    /// By band: where the last round changed a value.
    changed: Vec<u64>,
}

/// How many times the number of a run is halved to give its bit.
fn mark_shift(width: usize) -> u32 {
    width.div_ceil(64 * LANES).next_power_of_two().ilog2()
}

/// The positions with one side to move.
pub(super) struct Grid<'a> {
    pub rows: &'a Rows,
    pub width: usize,
    pub cells: &'a mut Cells,
    /// Where the grid is in those.
    pub range: Range<usize>,
    /// What moving into each position is worth, with the other side to move there.
    pub replies: &'a mut [u8],
    pub marks: &'a mut Marks,
}

/// Plays rounds until one changes nothing. The material must change within `limit` plies.
pub(super) fn settle([mut first, mut second]: [Grid<'_>; 2], limit: u8, spread: Spread) {
    first.mark_all();
    second.mark_all();
    for round in 1.. {
        first.observe(&second, limit, spread);
        second.observe(&first, limit, spread);
        if !(first.advance(round, spread) | second.advance(round, spread)) {
            break;
        }
    }
}

impl Grid<'_> {
    fn mark_all(&mut self) {
        let (Marks { stale, news, changed }, height) = (&mut *self.marks, self.rows.sets.len());
        for (marks, length) in [(stale, height), (news, height), (changed, height.div_ceil(LANES))] {
            marks.clear();
            marks.resize(length, u64::MAX);
        }
    }

    /// Takes in those of the other side's values that have changed.
    fn observe(&mut self, other: &Self, limit: u8, spread: Spread) {
        let (Marks { stale, news, .. }, width) = (&mut *self.marks, self.width);
        let (values, changed) = (&other.cells.values[other.range.clone()], &other.marks.changed[..]);
        if changed.iter().all(|&runs| runs == 0) {
            return;
        }
        if width == 1 || other.width == 1 {
            reply_to(values, limit, self.replies);
            return stale.fill(u64::MAX);
        }
        let bands = self.replies.chunks_mut(LANES * width).zip(news.chunks_mut(LANES)).enumerate();
        spread.each(bands, |(number, (band, news))| {
            observe_band((values, other.width), changed, (band, number, width), news, limit);
        });
        // Where most rows of one run have news, sorting out which depend on them costs more than it saves.
        if width == LANES && news.iter().filter(|&&runs| runs != 0).count() > news.len() / 2 {
            return stale.fill(u64::MAX);
        }
        // A king's move can be taken back, so the rows that depend on one are those that it leads to.
        for (row, &runs) in news.iter().enumerate().filter(|(_, runs)| **runs != 0) {
            self.rows.moves(row).iter().for_each(|mv| stale[mv.row as usize] |= runs);
        }
    }

    /// Allows one more ply of king moves, and returns whether any value changed.
    fn advance(&mut self, round: u16, spread: Spread) -> bool {
        let (Marks { stale, changed, .. }, range) = (&mut *self.marks, self.range.clone());
        let Cells { values, quiet, exits, king_plies, hurried } = &mut *self.cells;
        let (quiet, exits, size) = (&quiet[range.clone()], &exits[range.clone()], LANES * self.width);
        let given = Given { rows: self.rows, width: self.width, quiet, exits, replies: self.replies, round };
        let [values, king_plies, hurried] = [values, king_plies, hurried].map(|it| it[range.clone()].chunks_mut(size));
        let bands =
            values.zip(king_plies).zip(hurried).zip(stale.chunks_mut(LANES)).zip(changed.iter_mut()).enumerate();
        spread.each(bands, |(number, ((((values, king_plies), hurried), stale), changed))| {
            let band = Band { first_row: number * LANES, values, king_plies, hurried, stale };
            *changed =
                if given.width == 1 { advance_band::<1>(&given, band) } else { advance_band::<LANES>(&given, band) };
        });
        changed.iter().any(|&runs| runs != 0)
    }
}

/// Makes `replies` what a move into each of `values` is worth.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn reply_to(values: &[u8], limit: u8, replies: &mut [u8]) {
    for (reply, &value) in replies.iter_mut().zip(values) {
        *reply = value::before(value, limit);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn observe_band(
    source: (&[u8], usize),
    changed: &[u64],
    target: (&mut [u8], usize, usize),
    news: &mut [u64],
    limit: u8,
) {
    let (band, number, width) = target;
    let (source_mark, shift) = (1 << (number >> mark_shift(source.1)), mark_shift(width));
    news.fill(0);
    for run in (0..changed.len()).filter(|&run| changed[run] & source_mark != 0) {
        transpose_tile(
            source,
            (band, number, width),
            run,
            #[inline(always)]
            |row, replies, values| {
                let mut new = [0; LANES];
                for lane in 0..LANES {
                    new[lane] = value::before(values[lane], limit);
                }
                news[row] |= u64::from(new != *replies) << (run >> shift);
                *replies = new;
            },
        );
    }
}

/// What a round reads.
struct Given<'a> {
    rows: &'a Rows,
    width: usize,
    quiet: &'a [u8],
    exits: &'a [u8],
    replies: &'a [u8],
    round: u16,
}

/// What a round writes, in one band.
struct Band<'a> {
    first_row: usize,
    values: &'a mut [u8],
    king_plies: &'a mut [u8],
    hurried: &'a mut [u8],
    stale: &'a mut [u64],
}

/// Returns the runs in which a value has changed.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn advance_band<const N: usize>(given: &Given<'_>, mut band: Band<'_>) -> u64 {
    let (runs, shift, mut changed) = (given.width.div_ceil(N), mark_shift(given.width), 0);
    let all_marks = u64::MAX >> (63 - ((runs - 1) >> shift));
    for row in 0..band.stale.len() {
        let mut marks = std::mem::take(&mut band.stale[row]) & all_marks;
        while marks != 0 {
            let mark = marks.trailing_zeros() as usize;
            for run in mark << shift..runs.min((mark + 1) << shift) {
                let column = run_start::<N>(run, given.width);
                if let Some(best) = given.best_moves::<N>(band.first_row + row, column) {
                    changed |= u64::from(band.update(row * given.width + column, best, given.round)) << mark;
                }
            }
            marks &= marks - 1;
        }
    }
    changed
}

impl Given<'_> {
    /// The worth of the best move in each position of a run, unless none is possible.
    #[inline(always)]
    fn best_moves<const N: usize>(&self, row: usize, column: usize) -> Option<[u8; N]> {
        let at = row * self.width + column;
        let (quiet, mut best) = (run_at::<N>(self.quiet, at), *run_at::<N>(self.exits, at));
        if *quiet == [0; N] {
            return (self.round == 1).then_some(best);
        }
        let (mut by_king, mut blocked, replies) = ([IMPOSSIBLE; N], [0; N], &self.replies[column..]);
        for mv in self.rows.moves(row) {
            let replies = run_at::<N>(replies, mv.row as usize * self.width);
            for lane in 0..N {
                // A move onto a piece leads to an impossible position, and bars the moves past it.
                blocked[lane] = blocked[lane] & mv.goes_on | mask(replies[lane] == IMPOSSIBLE);
                by_king[lane] = by_king[lane].max(replies[lane] & !blocked[lane]);
            }
        }
        for lane in 0..N {
            best[lane] = best[lane].max(by_king[lane] & quiet[lane]);
        }
        Some(best)
    }
}

impl Band<'_> {
    /// Returns whether a value has changed.
    #[inline(always)]
    fn update<const N: usize>(&mut self, at: usize, mut new: [u8; N], round: u16) -> bool {
        let old = *run_at::<N>(self.values, at);
        if round > KING_MOVE_PLIES {
            for lane in 0..N {
                new[lane] = if old[lane] == DRAW { value::spoiled(new[lane]) } else { old[lane] };
            }
        }
        if new == old {
            return false;
        }
        let round = round.min(u16::from(u8::MAX) - 1) as u8;
        let (mut king_plies, mut hurried) = (*run_at::<N>(self.king_plies, at), *run_at::<N>(self.hurried, at));
        for lane in 0..N {
            let keeps_result = mask(value::grade(old[lane]) == value::grade(new[lane]));
            king_plies[lane] = king_plies[lane] & keeps_result | round & !keeps_result;
            hurried[lane] = hurried[lane] & keeps_result | new[lane] & !keeps_result;
        }
        (*run_at_mut(self.king_plies, at), *run_at_mut(self.hurried, at)) = (king_plies, hurried);
        *run_at_mut(self.values, at) = new;
        true
    }
}
