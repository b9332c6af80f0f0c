//! Sets of points, as bits.

use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Points<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Points<WORDS> {
    pub const NONE: Self = Points([0; WORDS]);

    #[inline]
    pub fn only(point: usize) -> Self {
        let mut words = [0; WORDS];
        words[point / 64] = 1 << (point % 64);
        Points(words)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn contains(&self, point: usize) -> bool {
        self.0[point / 64] >> (point % 64) & 1 == 1
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// From the lowest up.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        let mut index = 0;
        std::iter::from_fn(move || {
            while *self.0.get(index)? == 0 {
                index += 1;
            }
            let word = &mut self.0[index];
            let point = index * 64 + word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(point)
        })
    }

    #[inline]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Points(std::array::from_fn(|index| operation(self.0[index], other.0[index])))
    }
}

impl<const WORDS: usize> FromIterator<usize> for Points<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(points: I) -> Self {
        let mut words = [0; WORDS];
        points.into_iter().for_each(|point| words[point / 64] |= 1 << (point % 64));
        Points(words)
    }
}

impl<const WORDS: usize> BitOr for Points<WORDS> {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl<const WORDS: usize> BitAnd for Points<WORDS> {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl<const WORDS: usize> Sub for Points<WORDS> {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}
