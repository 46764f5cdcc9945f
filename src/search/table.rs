//! The transposition table. An entry is one atomic word, so threads share it without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::score::{Score, Window};
use super::table_memory::{Buckets, prefetch};

type Bucket = [AtomicU64; 4];

/// What a stored score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

impl Bound {
    pub fn of(score: Score, window: Window) -> Self {
        match score {
            _ if score >= window.beta => Self::Lower,
            _ if score > window.alpha => Self::Exact,
            _ => Self::Upper,
        }
    }

    /// Whether `score` with this bound answers the question that `window` asks.
    pub fn settles(self, score: Score, window: Window) -> bool {
        self == Self::Exact || self == Self::of(score, window)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub score: Score,
    pub bound: Bound,
    pub depth: i32,
    /// The best move's place in the generated list.
    pub best: Option<usize>,
}

/// From the top: 28 bits of the key, age (4), bound (2), depth (7), best move (7), score (16).
#[derive(Clone, Copy)]
struct Word(u64);

impl Word {
    const NO_MOVE: usize = 127;

    fn new(key: u64, age: u64, entry: Entry) -> Self {
        let best = entry.best.map_or(Self::NO_MOVE, |best| best.min(Self::NO_MOVE)) as u64;
        let depth = entry.depth.clamp(0, 127) as u64;
        Self(
            key << 36
                | age << 32
                | (entry.bound as u64) << 30
                | depth << 23
                | best << 16
                | u64::from(entry.score.0 as u16),
        )
    }

    fn has_key(self, key: u64) -> bool {
        (self.0 ^ key << 36) >> 36 == 0
    }

    fn depth(self) -> i32 {
        (self.0 >> 23) as i32 & 127
    }

    /// Old and shallow entries are replaced first.
    fn worth(self, age: u64) -> i32 {
        if self.0 == 0 { i32::MIN } else { self.depth() - 4 * (age.wrapping_sub(self.0 >> 32) & 15) as i32 }
    }

    fn entry(self) -> Option<Entry> {
        let bound = [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)][(self.0 >> 30) as usize & 3]?;
        let best = Some((self.0 >> 16) as usize & 127).filter(|&best| best != Self::NO_MOVE);
        Some(Entry { score: Score((self.0 as i16).into()), bound, depth: self.depth(), best })
    }
}

/// `key`, as a fraction of 2^64, times `count`.
#[inline(always)]
fn scaled(key: u64, count: usize) -> usize {
    if usize::BITS > 32 {
        return ((u128::from(key) * count as u128) >> 64) as usize;
    }
    // The same, without the call that a product of 128 bits is here.
    let [high, low] = [key >> 32, key & 0xFFFF_FFFF].map(|half| half * count as u64);
    ((high + (low >> 32)) >> 32) as usize
}

pub(super) struct Table {
    buckets: Buckets<Bucket>,
    age: u64,
    is_used: bool,
}

impl Table {
    pub fn new(bytes: usize) -> std::io::Result<Self> {
        Ok(Self { buckets: Buckets::new((bytes / size_of::<Bucket>()).max(1))?, age: 0, is_used: false })
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        let buckets = self.buckets.get();
        &buckets[scaled(key, buckets.len())]
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.is_used) {
            self.buckets.clear();
        }
        self.age = 0;
    }

    /// Has the system supply the memory now, for at most `patience`, and not in the first search.
    pub fn warm_up(&self, patience: Duration) {
        const PAGE: usize = 4096;
        let started = Instant::now();
        for bucket in
            self.buckets.get().iter().step_by(PAGE / size_of::<Bucket>()).take_while(|_| started.elapsed() < patience)
        {
            bucket[0].store(0, Relaxed);
        }
    }

    pub fn start_search(&mut self) {
        self.age = (self.age + 1) % 16;
        self.is_used = true;
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    /// Decisive scores are stored as distances from their node, which is `ply` from the root.
    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let words = self.bucket(key).each_ref().map(|slot| Word(slot.load(Relaxed)));
        let entry = words
            .into_iter()
            .fold(Word(0), |found, word| std::hint::select_unpredictable(word.has_key(key), word, found))
            .entry()?;
        Some(Entry { score: entry.score.delayed(ply as i32), ..entry })
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, entry: Entry) {
        debug_assert!(entry.score.0.abs() < Score::INFINITE.0, "{entry:?}");
        let bucket = self.bucket(key);
        let rank = |slot: usize| {
            let word = Word(bucket[slot].load(Relaxed));
            4 * std::hint::select_unpredictable(word.has_key(key), -1000, word.worth(self.age).max(-100)) + slot as i32
        };
        let slot = &bucket[(rank(0).min(rank(1)).min(rank(2).min(rank(3))) & 3) as usize];
        let old = Word(slot.load(Relaxed));
        // A shallow verification must not wipe out a deep result for the same position.
        if !old.has_key(key) || entry.bound == Bound::Exact || entry.depth + 3 >= old.worth(self.age) {
            slot.store(
                Word::new(key, self.age, Entry { score: entry.score.delayed(-(ply as i32)), ..entry }).0,
                Relaxed,
            );
        }
    }
}
