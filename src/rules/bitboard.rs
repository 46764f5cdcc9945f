//! Sets of squares.
//!
//! Bit `8 * rank + file` stands for a square. A diagonal step off the side of the board lands on
//! a light square, so a shifted set needs no edge mask: meeting any set of dark squares cleans it.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::Square;

/// A set of squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub(super) u64);

/// A diagonal direction, as White sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Towards h8.
    UpRight,
    /// Towards a8.
    UpLeft,
    /// Towards h1.
    DownRight,
    /// Towards a1.
    DownLeft,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::UpRight, Self::UpLeft, Self::DownRight, Self::DownLeft];
}

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// The 32 dark squares.
    pub const ALL: Self = Self(0xAA55_AA55_AA55_AA55);
    /// The diagonal from a1 to h8.
    pub const LONG_DIAGONAL: Self = Self(0x8040_2010_0804_0201);

    /// The dark squares of a rank, from 0 for White's first.
    pub const fn rank(rank: u8) -> Self {
        Self(Self::ALL.0 & (0xFF << (8 * rank)))
    }

    /// The set as a number, in which bit `8 * rank + file` stands for a square.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The dark squares among `bits`.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// The set in 32 bits, for storage. The upper half of the board fills the lower half's gaps.
    pub const fn pack(self) -> u32 {
        self.0 as u32 | ((self.0 >> 32) as u32).rotate_left(8)
    }

    /// The inverse of [`pack`](Self::pack).
    pub const fn unpack(packed: u32) -> Self {
        Self::from_bits(packed as u64 | (packed.rotate_right(8) as u64) << 32)
    }

    /// Whether the set has no square.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set has a square.
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether the set has two squares or more.
    pub const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The number of squares.
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether `square` is in the set.
    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.bitboard().0 != 0
    }

    /// The same set seen from the other side of the board.
    pub const fn turned(self) -> Self {
        Self(self.0.reverse_bits())
    }

    #[inline(always)]
    const fn shift(self, direction: Direction, steps: u32) -> Self {
        Self(match direction {
            Direction::UpRight => self.0 << (9 * steps),
            Direction::UpLeft => self.0 << (7 * steps),
            Direction::DownRight => self.0 >> (7 * steps),
            Direction::DownLeft => self.0 >> (9 * steps),
        })
    }

    /// The squares of `onto` that are one step from this set.
    #[inline(always)]
    pub fn step(self, direction: Direction, onto: Self) -> Self {
        self.shift(direction, 1) & onto
    }

    /// This set, and all that its squares reach by sliding over `free`.
    #[inline(always)]
    pub fn slide(mut self, direction: Direction, mut free: Self) -> Self {
        for steps in [1, 2, 4] {
            self |= self.shift(direction, steps) & free;
            free &= free.shift(direction, steps);
        }
        self
    }

    /// The union of what `reach` gives for the four directions.
    #[inline(always)]
    pub(super) fn all_ways(reach: impl Fn(Direction) -> Self) -> Self {
        let [a, b, c, d] = Direction::ALL;
        reach(a) | reach(b) | reach(c) | reach(d)
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident $OpAssign:ident $op_assign:ident) => {
        impl $Op for Bitboard {
            type Output = Self;
            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                Self(self.0.$op(other.0))
            }
        }
        impl $OpAssign for Bitboard {
            #[inline(always)]
            fn $op_assign(&mut self, other: Self) {
                self.0.$op_assign(other.0);
            }
        }
    };
}
set_operator!(BitAnd bitand BitAndAssign bitand_assign);
set_operator!(BitOr bitor BitOrAssign bitor_assign);
set_operator!(BitXor bitxor BitXorAssign bitxor_assign);

impl Not for Bitboard {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

/// The squares of a [`Bitboard`], from a1 to h8.
#[derive(Clone, Debug)]
pub struct Squares(u64);

impl Iterator for Squares {
    type Item = Square;
    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        (self.0 != 0).then(|| {
            let lowest = Square::from_bit(self.0.trailing_zeros());
            self.0 &= self.0 - 1;
            lowest
        })
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;
    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self.0)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square.bitboard())
    }
}
