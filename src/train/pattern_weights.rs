//! The windows' weights, as they learn. A batch meets few of the patterns, so only their rows are touched.

use multiversion::multiversion;
use rayon::prelude::*;

use crate::eval::network::{FIRST_ONE, SLAB};
use crate::eval::windows::{PATTERN_UNIT, PATTERNS, Row, WINDOWS, Windows, patterns};
use crate::rules::Board;

/// A pattern on this share of the boards has weights of the finest grain.
const FINE_SHARE: f32 = 4e-5;
/// A pattern that would need a coarser grain, or is on fewer boards, keeps the weights that it has.
const COARSEST_GRAIN: f32 = 4.0;
const FEWEST_BOARDS: u32 = 200;
/// A multiple of every grain that fits in a byte.
const BOUND: f32 = 120.0;
/// The learning rate, as a share of the stages'.
const RATE_SHARE: f32 = 0.8;
/// Every row decays towards zero by this share of the rate, in each step that moves it.
const DECAY: f32 = 0.025;
/// A row that is met n times in a pass returns to its start by this over the root of n, or it would learn those
/// boards by heart.
const RARITY_PULL: f32 = 6.0;

/// The slopes of one example's loss in the rows of its patterns.
pub(super) struct Blame {
    pub slopes: [f32; SLAB],
    pub patterns: [u16; WINDOWS],
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct FloatRow([f32; SLAB]);

/// What follows from how common a pattern is.
#[derive(Clone, Copy)]
struct Habit {
    /// Scales its slopes, so that a batch moves a common pattern no further than a rare one.
    pace: f32,
    /// Its weights are multiples of this. The file stays small, as bits are spent where they are used.
    grain: f32,
    /// How far they return to their start in a step that moves them, as a share of the rate.
    pull: f32,
}

impl Habit {
    fn new(count: u32, boards: u64, batch: usize) -> Self {
        let share = count as f32 / boards as f32;
        let grain = ((FINE_SHARE / share).log2() / 2.0).ceil().max(0.0).exp2();
        if grain > COARSEST_GRAIN || count < FEWEST_BOARDS {
            return Self { pace: 0.0, grain: 1.0, pull: 0.0 };
        }
        Self { pace: (1.0 + share * batch as f32).powf(-0.6), grain, pull: RARITY_PULL / (count as f32 + 10.0).sqrt() }
    }
}

struct Window {
    rows: Vec<FloatRow>,
    /// What earlier data has taught.
    starts: Vec<Row>,
    habits: Vec<Habit>,
}

pub(super) struct PatternWeights {
    windows: Vec<Window>,
    rounded: Windows,
    /// The running mean of the squared slopes.
    square: Option<f32>,
}

impl PatternWeights {
    /// Starts from `start`, to learn from `boards` in batches of this size.
    pub fn new(start: Option<&Windows>, boards: impl Iterator<Item = Board>, batch: usize) -> Self {
        let (mut counts, mut total) = (vec![[0u32; PATTERNS]; WINDOWS], 0u64);
        for board in boards {
            counts.iter_mut().zip(patterns(&board)).for_each(|(counts, pattern)| counts[usize::from(pattern)] += 1);
            total += 1;
        }
        let mut rounded = start.cloned().unwrap_or_else(Windows::zeroed);
        let window = |(rows, counts): (&mut [Row; PATTERNS], [u32; PATTERNS])| {
            let floats = rows.iter().map(|row| FloatRow(row.0.map(f32::from))).collect();
            let habits = counts.map(|count| Habit::new(count, total, batch)).into();
            let window = Window { rows: floats, starts: rows.to_vec(), habits };
            rows.iter_mut().enumerate().for_each(|(pattern, row)| *row = window.rounded(pattern));
            window
        };
        Self { windows: rounded.0.iter_mut().zip(counts).map(window).collect(), rounded, square: None }
    }

    /// The weights as the engine will see them.
    pub fn rounded(&self) -> &Windows {
        &self.rounded
    }

    /// Moves the weights against the slopes, by about `rate`.
    pub fn step(&mut self, batches: &[&[Blame]], rate: f32) {
        let some = || batches.iter().flat_map(|batch| batch.iter().step_by(16)).flat_map(|blame| blame.slopes);
        let latest = some().map(|slope| slope * slope).sum::<f32>() / some().count().max(1) as f32;
        let square = self.square.map_or(latest, |mean| mean + 0.02 * (latest - mean));
        self.square = Some(square);
        let stride = RATE_SHARE * rate * f32::from(FIRST_ONE) / f32::from(PATTERN_UNIT) / (square.sqrt() + 1e-9);
        let windows = self.windows.par_iter_mut().zip(&mut self.rounded.0[..]).enumerate().with_max_len(1);
        windows.for_each(|(number, (window, rounded))| descend(window, rounded, number, batches, stride, rate));
    }
}

impl Window {
    #[inline(always)]
    fn rounded(&self, pattern: usize) -> Row {
        // Adding this leaves a whole number in the low bits, which vectorises where a cast does not.
        const ROUNDER: f32 = 12_582_912.0;
        let (grain, mut row) = (self.habits[pattern].grain, Row([0; _]));
        for (rounded, weight) in row.0.iter_mut().zip(&self.rows[pattern].0) {
            let whole = (weight.clamp(-BOUND, BOUND) * grain.recip()).round_ties_even() * grain;
            *rounded = (whole + ROUNDER).to_bits() as i8;
        }
        row
    }
}

/// `stride` is how far a slope of one moves a rare pattern.
#[multiversion(targets("x86_64+avx2"))]
fn descend(
    window: &mut Window,
    rounded: &mut [Row; PATTERNS],
    number: usize,
    batches: &[&[Blame]],
    stride: f32,
    rate: f32,
) {
    let mut is_moved = [false; PATTERNS];
    for &batch in batches {
        for blame in batch {
            let pattern = usize::from(blame.patterns[number]);
            let stride = stride * window.habits[pattern].pace;
            window.rows[pattern].0.iter_mut().zip(&blame.slopes).for_each(|(weight, slope)| *weight -= stride * slope);
            is_moved[pattern] = true;
        }
    }
    for pattern in (0..PATTERNS).filter(|&pattern| is_moved[pattern] && window.habits[pattern].pace > 0.0) {
        let pull = rate * window.habits[pattern].pull;
        let kept = 1.0 - pull - rate * DECAY;
        for (weight, &start) in window.rows[pattern].0.iter_mut().zip(&window.starts[pattern].0) {
            *weight = kept * *weight + pull * f32::from(start);
        }
        rounded[pattern] = window.rounded(pattern);
    }
}
