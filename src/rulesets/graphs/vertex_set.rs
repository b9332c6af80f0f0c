//! Sets of vertices, a bit for each.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

/// A set of vertices below `64 * WORDS`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct VertexSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> VertexSet<WORDS> {
    pub const CAPACITY: usize = 64 * WORDS;
    pub const EMPTY: Self = VertexSet([0; WORDS]);

    #[inline]
    pub fn only(vertex: usize) -> Self {
        let mut set = Self::EMPTY;
        set.insert(vertex);
        set
    }

    #[inline]
    pub fn insert(&mut self, vertex: usize) {
        self.0[vertex / 64 % WORDS] |= 1 << (vertex % 64);
    }

    #[inline]
    pub fn contains(self, vertex: usize) -> bool {
        self.0[vertex / 64 % WORDS] >> (vertex % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(self) -> Option<usize> {
        self.into_iter().next()
    }
}

/// The vertices of a set, rising.
pub struct Members<const WORDS: usize> {
    rest: [u64; WORDS],
    word: usize,
}

impl<const WORDS: usize> Iterator for Members<WORDS> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.word + 1 < WORDS && self.rest[self.word] == 0 {
            self.word += 1;
        }
        let (base, bits) = (64 * (self.word % WORDS), &mut self.rest[self.word % WORDS]);
        let lowest = (*bits != 0).then(|| base + bits.trailing_zeros() as usize)?;
        *bits &= *bits - 1;
        Some(lowest)
    }
}

impl<const WORDS: usize> IntoIterator for VertexSet<WORDS> {
    type Item = usize;
    type IntoIter = Members<WORDS>;

    #[inline]
    fn into_iter(self) -> Members<WORDS> {
        Members { rest: self.0, word: 0 }
    }
}

impl<const WORDS: usize> FromIterator<usize> for VertexSet<WORDS> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(vertices: I) -> Self {
        let mut set = Self::EMPTY;
        vertices.into_iter().for_each(|vertex| set.insert(vertex));
        set
    }
}

impl<const WORDS: usize> std::hash::Hash for VertexSet<WORDS> {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident, $of_words:expr) => {
        impl<const WORDS: usize> $operator for VertexSet<WORDS> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                VertexSet(from_fn(|word| $of_words(self.0[word], other.0[word])))
            }
        }
    };
}

word_by_word!(BitAnd, bitand, u64::bitand);
word_by_word!(BitOr, bitor, u64::bitor);
word_by_word!(BitXor, bitxor, u64::bitxor);
word_by_word!(Sub, sub, |kept: u64, removed: u64| kept & !removed);
