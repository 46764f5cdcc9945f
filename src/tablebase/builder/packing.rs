//! Packing solved positions into blocks. See `docs/formats.md`.
//!
//! Impossible placements and pending captures are never looked up, nor are the distances of draws,
//! so they take whatever value lengthens a run.

use std::cmp::Reverse;
use std::ops::Range;

use multiversion::multiversion;

use super::cells::Cells;
use super::value::{self, mask};
use crate::tablebase::distances::LONG_RUN;
use crate::tablebase::results::{self, FAMILIES, ORDERS};
use crate::tablebase::{Distances, Wdl};

/// The number of `bytes` for which `holds` does.
#[inline(always)]
pub(super) fn count(bytes: &[u8], holds: impl Fn(u8) -> bool) -> u64 {
    // Sums of single bytes make the best use of a vector.
    bytes
        .chunks(128)
        .map(|part| u64::from(part.iter().fold(0u8, |sum, &byte| sum.wrapping_add(holds(byte).into()))))
        .sum()
}

/// The results of a block as one bit each, with none where any will do.
struct Wanted([u8; results::BLOCK + 8]);

impl Wanted {
    /// The first place from `start` at which `wdl` will not do, or the end of the block.
    #[inline(always)]
    fn end_of_run(&self, wdl: Wdl, mut start: usize) -> usize {
        let others = !u64::from_le_bytes([1 << wdl as u8; 8]);
        while let Some(&bytes) = self.0.get(start..results::BLOCK + 7).and_then(<[u8]>::first_chunk) {
            match u64::from_le_bytes(bytes) & others {
                0 => start += 8,
                misfits => return start + misfits.trailing_zeros() as usize / 8,
            }
        }
        results::BLOCK
    }
}

#[multiversion(targets("x86_64+avx2+bmi1"))]
pub(super) fn pack_results(cells: &Cells, range: Range<usize>, block: &mut Vec<u8>) {
    let mut wanted = Wanted([0; _]);
    for ((bit, &value), &quiet) in wanted.0.iter_mut().zip(&cells.values[range.clone()]).zip(&cells.quiet[range]) {
        *bit = quiet & (0..5).fold(0, |bit, grade| bit | 1 << grade & mask(value::grade(value) == grade));
    }
    let mut counts = [0; 5];
    for wdl in [Wdl::Loss, Wdl::Draw, Wdl::Win] {
        counts[wdl as usize] = count(&wanted.0[..results::BLOCK], |bit| bit == 1 << wdl as u8);
    }
    let commonness = |&order: &usize| Reverse([0, 1].map(|slot| counts[ORDERS[order][slot] as usize]));
    let number = (0..ORDERS.len()).min_by_key(commonness).unwrap_or(0);
    let (order, mut at) = (ORDERS[number], 0);
    if number == 0 && wanted.end_of_run(order[0], 0) == results::BLOCK {
        return;
    }
    block.push(number as u8);
    while let end @ ..results::BLOCK = wanted.end_of_run(order[0], at) {
        let (code, length) = longest_code(&wanted, &order, at..end);
        block.push(code);
        at += length;
    }
}

/// The code that covers most from the start of `lead`, a run of the commonest result, and how much that is.
#[inline(always)]
fn longest_code(wanted: &Wanted, order: &[Wdl; 5], lead: Range<usize>) -> (u8, usize) {
    let longest_within =
        |lengths: &[u16], most: usize| lengths.partition_point(|&it| usize::from(it) <= most).checked_sub(1);
    let (mut best, mut first_code) = ((0, 0), 0);
    for family in &FAMILIES {
        let wdl = order[usize::from(family.slot)];
        if (family.slot == 0 || wanted.0[lead.end] == 1 << wdl as u8)
            && let Some(lead_class) = longest_within(family.leads, lead.len())
            && let start = lead.start + usize::from(family.leads[lead_class])
            && let end = if family.slot == 0 { lead.end } else { wanted.end_of_run(wdl, start) }
            // The last run may overshoot the block.
            && let Some(tail_class) = longest_within(family.tails, if end == results::BLOCK { end } else { end - start })
            && let length = start - lead.start + usize::from(family.tails[tail_class])
            && length > best.1
        {
            best = ((first_code + lead_class * family.tails.len() + tail_class) as u8, length);
        }
        first_code += family.leads.len() * family.tails.len();
    }
    best
}

#[multiversion(targets("x86_64+avx2+bmi1+lzcnt"))]
pub(super) fn pack_distances(cells: &Cells, range: Range<usize>, block: &mut Vec<u8>) {
    const LEVEL: u8 = 1;
    let (mut runs, mut start, mut open) = (Vec::new(), range.start, None::<(usize, Distances)>);
    cells.for_each_distance(
        range,
        #[inline(always)]
        |at, distances| {
            if let Some((last, earlier)) = open.replace((at, distances))
                && earlier != distances
            {
                start = close_run(&mut runs, earlier, start, last + 1..at + 1);
            }
        },
    );
    let Some((last, distances)) = open else { return };
    close_run(&mut runs, distances, start, last + 1..last + 1 + LONG_RUN);
    let mut planes = Vec::with_capacity(4 * runs.len());
    (0..4).for_each(|plane| planes.extend(runs.iter().map(|run: &[u8; 4]| run[plane])));
    block.extend(miniz_oxide::deflate::compress_to_vec(&planes, LEVEL));
}

/// Adds runs of `distances` from `start` to any of `ends`, and returns which.
#[inline(always)]
fn close_run(runs: &mut Vec<[u8; 4]>, distances: Distances, mut start: usize, ends: Range<usize>) -> usize {
    let Distances { plies, king_plies, hurried_plies } = distances;
    while start < ends.start {
        let (least, most) = (ends.start - start, ends.end - 1 - start);
        let length = match least {
            ..256 => roundest(least, most.min(255)),
            _ if most >= LONG_RUN => LONG_RUN,
            _ => 255,
        };
        runs.push([
            (length % LONG_RUN) as u8,
            king_plies,
            plies.wrapping_sub(king_plies),
            hurried_plies.wrapping_sub(plies),
        ]);
        start += length;
    }
    start
}

/// The number in a range that ends in the most zero bits. Few kinds of lengths deflate better.
#[inline(always)]
fn roundest(least: usize, most: usize) -> usize {
    most & usize::MAX << ((least - 1) ^ most).ilog2()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::tablebase::distances::{self, DistanceBlock};

    /// Runs of any results, distances and lengths, of which a share is never looked up.
    fn random_cells(count: usize, random: &mut ChaCha8Rng) -> Cells {
        let (mut cells, longest, share) = (Cells::default(), 1 << random.random_range(0..13), random.random());
        while cells.values.len() < count {
            let value = value::new(Wdl::ALL[random.random_range(0..5)], random.random_range(0..=value::LONGEST));
            let end = count.min(cells.values.len() + random.random_range(1..=longest));
            cells.values.resize(end, value);
            cells.hurried.resize(end, value);
            cells.king_plies.resize(end, random.random());
        }
        cells.quiet = (0..count).map(|_| mask(random.random_bool(share))).collect();
        cells
    }

    #[test]
    fn what_is_packed_is_found_again() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..200 {
            let count = distances::BLOCK.min(random.random_range(1..2 * distances::BLOCK));
            let (cells, mut block) = (random_cells(count, &mut random), Vec::new());
            pack_distances(&cells, 0..count, &mut block);
            let unpacked = DistanceBlock::unpack(&block).unwrap();
            cells.for_each_distance(0..count, |at, distances| assert_eq!(unpacked.get(at), distances));
            let count = count.min(results::BLOCK);
            block.clear();
            pack_results(&cells, 0..count, &mut block);
            for at in (0..count).filter(|&at| cells.quiet[at] != 0) {
                assert_eq!(results::find(&block, at), Some(value::wdl(cells.values[at])));
            }
        }
    }
}
