//! The state of a board in play, packed as tightly as its size allows, with as much history as the rule reads.

use num_traits::{AsPrimitive, PrimInt};
use std::hash::Hash;

/// How much of the past a [`State`] records. The less it does, the more lines of play lead to one state.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub(super) struct History {
    /// Ages up to this are known exactly.
    pub horizon: u32,
    /// Whether older parts are told from those never played in.
    pub played: bool,
    pub ambient: bool,
}

impl History {
    pub const FOR_EVER: u32 = u32::MAX - 2;

    pub fn knows_unplayed(self) -> bool {
        self.played || self.horizon == History::FOR_EVER
    }
}

/// An age as it is kept: unplayed, past the horizon, or one more than the exact age.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Age(pub u32);

impl Age {
    /// Also stands for an old part, unless [`History::knows_unplayed`].
    pub const UNPLAYED: Age = Age(0);
    const OLD: Age = Age(1);

    pub fn exact(self) -> Option<u32> {
        (self.0 > 1).then(|| self.0 - 1)
    }

    #[inline]
    pub fn new(age: u32, history: History) -> Age {
        match age <= history.horizon {
            true => Age(age + 1),
            false if history.played => Age::OLD,
            false => Age::UNPLAYED,
        }
    }

    pub fn one_move_later(self, history: History) -> Age {
        self.exact().map_or(self, |age| Age::new(age + 1, history))
    }
}

/// A row of small numbers, with zeros for ever after its end.
pub(super) trait Row: Clone + Default + Eq + Hash {
    const LONGEST: usize;
    const LARGEST: u32;

    /// One more than the last place that is not zero.
    fn len(&self) -> usize;
    fn is_empty(&self) -> bool;
    fn get(&self, index: usize) -> u32;
    fn set(&mut self, index: usize, value: u32);
    /// Closes the gap that it leaves.
    fn remove(&mut self, index: usize);
    /// `value` must not be zero, and there must be room.
    fn insert(&mut self, index: usize, value: u32);
    fn lanes(&self) -> impl Iterator<Item = u32>;
}

/// A row in one `Word`, in lanes of `BITS` bits.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(C, packed(8))]
pub(super) struct Packed<Word, const BITS: usize>(Word);

impl<Word, const BITS: usize> Row for Packed<Word, BITS>
where
    Word: PrimInt + Default + Hash + From<u32> + AsPrimitive<u32>,
{
    const LONGEST: usize = 8 * size_of::<Word>() / BITS;
    const LARGEST: u32 = (1 << BITS) - 1;

    #[inline]
    fn len(&self) -> usize {
        (8 * size_of::<Word>() - self.0.leading_zeros() as usize).div_ceil(BITS)
    }

    #[inline]
    fn is_empty(&self) -> bool {
        { self.0 }.is_zero()
    }

    #[inline]
    fn get(&self, index: usize) -> u32 {
        (self.0 >> (index * BITS)).as_() & Self::LARGEST
    }

    #[inline]
    fn set(&mut self, index: usize, value: u32) {
        let change: Word = (self.get(index) ^ value).into();
        self.0 = self.0 ^ change << (index * BITS);
    }

    #[inline]
    fn remove(&mut self, index: usize) {
        let before = (Word::one() << (index * BITS)) - Word::one();
        self.0 = self.0 & before | self.0 >> BITS & !before;
    }

    #[inline]
    fn insert(&mut self, index: usize, value: u32) {
        let (before, value): (_, Word) = ((Word::one() << (index * BITS)) - Word::one(), value.into());
        self.0 = self.0 & before | (self.0 & !before) << BITS | value << (index * BITS);
    }

    #[inline]
    fn lanes(&self) -> impl Iterator<Item = u32> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lane = (!rest.is_zero()).then_some(rest.as_() & Self::LARGEST);
            rest = rest >> BITS;
            lane
        })
    }
}

/// Twelve parts of 31 kinds, which is enough for most pools, in one machine word.
pub(super) type Tiny = Packed<u64, 5>;
pub(super) type Small = Packed<u128, 8>;
pub(super) type Medium = Packed<u128, 16>;

/// A row of any length. It never ends in a zero.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Wide(Vec<u32>);

impl Wide {
    fn trim(&mut self) {
        self.0.truncate(self.0.iter().rposition(|&value| value != 0).map_or(0, |last| last + 1));
    }
}

impl Row for Wide {
    const LONGEST: usize = usize::MAX;
    const LARGEST: u32 = u32::MAX;

    fn len(&self) -> usize {
        self.0.len()
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn get(&self, index: usize) -> u32 {
        self.0.get(index).copied().unwrap_or(0)
    }

    fn set(&mut self, index: usize, value: u32) {
        self.0.resize(self.0.len().max(index + 1), 0);
        self.0[index] = value;
        self.trim();
    }

    fn remove(&mut self, index: usize) {
        if index < self.0.len() {
            self.0.remove(index);
            self.trim();
        }
    }

    fn insert(&mut self, index: usize, value: u32) {
        self.0.insert(index, value);
    }

    fn lanes(&self) -> impl Iterator<Item = u32> {
        self.0.iter().copied()
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct State<R> {
    /// The ids of the parts in play, in board order.
    pub parts: R,
    /// Each part's [`Age`].
    pub ages: R,
    /// The id of the ambient temperature for the coming move, or 0 if it is not kept.
    pub ambient: u32,
}
