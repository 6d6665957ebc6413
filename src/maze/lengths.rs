//! A set of path lengths.

/// Lengths from 0 to 63, which is the longest path on 64 cells. Length `t` is bit `t`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lengths(u64);

impl Lengths {
    pub const NONE: Self = Self(0);
    /// The length of a path that has taken no step.
    pub const ZERO: Self = Self(1);

    pub fn insert(&mut self, length: u32) {
        self.0 |= 1 << length;
    }

    /// Adds the lengths of `other`, each longer by `steps`.
    #[inline]
    pub fn add_longer(&mut self, other: Self, steps: usize) {
        self.0 |= other.0 << steps;
    }

    pub fn contains(self, length: u64) -> bool {
        length < 64 && self.0 & (1 << length) != 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The members, shortest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = u32> {
        (0..64).filter(move |&length| self.contains(length.into()))
    }
}
