//! Playing below full strength.

/// A playing level, from 1 to 10.
///
/// A lower level looks less far ahead and judges less well. Captures are always played out, so it
/// misses combinations but does not leave men hanging.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skill(u8);

impl Skill {
    /// The lowest level.
    pub const BEGINNER: Self = Self(1);
    /// Full strength.
    pub const FULL: Self = Self(10);

    /// The level with this number, if there is one.
    pub fn new(level: u8) -> Option<Self> {
        Some(Self(level)).filter(|skill| (Self::BEGINNER..=Self::FULL).contains(skill))
    }

    /// The level's number.
    pub const fn level(self) -> u8 {
        self.0
    }

    pub(super) fn depth(self) -> Option<u32> {
        [1, 2, 3, 4, 5, 6, 8, 10, 13].get(usize::from(self.0 - 1)).copied()
    }

    /// The greatest error of judgement, in hundredths of a man.
    pub(super) fn noise(self) -> i32 {
        [90, 70, 55, 45, 35, 26, 18, 12, 6, 0][usize::from(self.0 - 1)]
    }
}
