//! What is proved, and what the rest is thought to cost. An entry is one atomic word that holds its
//! whole position, so neither a collision nor a race can lend it another's proof.

use std::io;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;
use portable_atomic::AtomicU128;

use super::state::{SUBJECT_SHIFT, pack_counters, unpack_counters};
use crate::rules::Counters;
use crate::search::table_memory::{Buckets, prefetch};

const SLOTS: usize = 4;
/// A new table uses about this many buckets.
const FIRST_BUCKETS: usize = 64;

#[repr(align(64))]
struct Bucket([AtomicU128; SLOTS]);

// SAFETY: an `AtomicU128` is laid out as a `u128`.
unsafe impl Zeroable for Bucket {}

/// A [`subject`](super::state::subject), and below it the logarithm of the work done (5 bits) and whether
/// it is proved (1). Then come the counters of a proof, or the plies left to a limit (8) and a cost (15).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Entry(pub u128);

impl Entry {
    const WORK_SHIFT: u32 = 24;
    const PROVED: u32 = 1 << 23;
    const COST_BITS: u32 = 15;

    /// The goal is reached with `counters`.
    #[inline(always)]
    pub fn proved(key: Key, counters: Counters, work: u32) -> Self {
        Self(key.subject | u128::from(work << Self::WORK_SHIFT | Self::PROVED | pack_counters(counters)))
    }

    #[inline(always)]
    pub fn open(key: Key, cost: f32, work: u32) -> Self {
        let rounded_up = cost.to_bits().div_ceil(1 << 16);
        Self(
            key.subject
                | u128::from(work << Self::WORK_SHIFT | u32::from(key.plies_left) << Self::COST_BITS | rounded_up),
        )
    }

    #[inline(always)]
    pub fn proved_with(self) -> Option<Counters> {
        (self.0 as u32 & Self::PROVED != 0).then(|| unpack_counters(self.0 as u32))
    }

    /// For an open entry.
    #[inline(always)]
    pub fn cost(self) -> f32 {
        f32::from_bits((self.0 as u32 % (1 << Self::COST_BITS)) << 16)
    }

    #[inline(always)]
    pub fn work(self) -> u32 {
        self.0 as u32 >> Self::WORK_SHIFT & 31
    }

    #[inline(always)]
    pub fn key(self) -> Key {
        let plies_left = if self.0 as u32 & Self::PROVED == 0 { (self.0 >> Self::COST_BITS) as u8 } else { 0 };
        Key { subject: self.0 >> SUBJECT_SHIFT << SUBJECT_SHIFT, plies_left }
    }

    /// The least is replaced first.
    #[inline(always)]
    fn worth(self) -> u32 {
        if self.0 == 0 { 0 } else { 1 + self.work() + 3 * u32::from(self.proved_with().is_some()) }
    }
}

/// Where counters run, a board has one entry for its proof and one for its cost at each distance from
/// the limit. So no cost ever depends on itself, though kings move in circles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key {
    pub subject: u128,
    /// Zero for a proof, and where no counters run.
    pub plies_left: u8,
}

impl Key {
    #[inline(always)]
    pub fn hash(self) -> u64 {
        let (high, low) = ((self.subject >> 64) as u64, self.subject as u64 | u64::from(self.plies_left));
        let fold = |left: u64, right: u64| {
            let product = u128::from(left) * u128::from(right);
            (product >> 64) as u64 ^ product as u64
        };
        fold(fold(high, 0x9E37_79B9_7F4A_7C15) ^ low, 0xD6E8_FEB8_6659_FD93)
    }
}

/// It uses only the start of its memory at first, and doubles that in place as it fills.
pub(super) struct Table {
    buckets: Buckets<Bucket>,
    first_size: usize,
    doublings: u32,
}

impl Table {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let most = (bytes / size_of::<Bucket>()).max(FIRST_BUCKETS);
        let doublings = (most / FIRST_BUCKETS).ilog2();
        let first_size = most >> doublings;
        Ok(Self { buckets: Buckets::new(first_size << doublings)?, first_size, doublings: 0 })
    }

    fn in_use(&self) -> &[Bucket] {
        &self.buckets.get()[..self.first_size << self.doublings]
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        let hash = key.hash();
        let within = ((hash >> 48) as usize * self.first_size) >> 16;
        &self.buckets.get()[within + self.first_size * (hash as usize & ((1 << self.doublings) - 1))]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Entry> {
        self.bucket(key).0.iter().map(|slot| Entry(slot.load(Relaxed))).find(|entry| entry.key() == key)
    }

    /// A cost never takes the place of its own board's proof.
    #[inline(always)]
    pub fn put(&self, entry: Entry) {
        let (key, slots) = (entry.key(), &self.bucket(entry.key()).0);
        let held = slots.each_ref().map(|slot| Entry(slot.load(Relaxed)));
        let place = match held.iter().position(|old| old.key() == key) {
            Some(at) if held[at].proved_with().is_some() && entry.proved_with().is_none() => return,
            Some(at) => at,
            None => (0..SLOTS).min_by_key(|&at| held[at].worth()).unwrap_or(0),
        };
        slots[place].store(entry.0, Relaxed);
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        entries_of(self.in_use())
    }

    /// Grows, as far as it may, until `more` entries would leave it two thirds empty.
    pub fn make_room(&mut self, more: u64) {
        let sample = &self.in_use()[..self.in_use().len().min(512)];
        let held = entries_of(sample).count() as u64 * self.in_use().len() as u64 / sample.len() as u64;
        let wanted = (held.saturating_add(more) / SLOTS as u64 * 3).min(self.buckets.get().len() as u64) as usize;
        let old_size = self.in_use().len();
        while self.in_use().len() < wanted {
            self.doublings += 1;
        }
        for bucket in self.in_use()[..old_size].iter().filter(|_| wanted > old_size) {
            let held = bucket.0.each_ref().map(|slot| Entry(slot.load(Relaxed)));
            bucket.0.iter().for_each(|slot| slot.store(0, Relaxed));
            held.into_iter().filter(|entry| entry.0 != 0).for_each(|entry| self.put(entry));
        }
    }

    pub fn clear(&mut self) {
        self.in_use().iter().flat_map(|bucket| &bucket.0).for_each(|slot| slot.store(0, Relaxed));
        self.doublings = 0;
    }
}

fn entries_of(buckets: &[Bucket]) -> impl Iterator<Item = Entry> {
    buckets.iter().flat_map(|bucket| &bucket.0).map(|slot| Entry(slot.load(Relaxed))).filter(|entry| entry.0 != 0)
}
