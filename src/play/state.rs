//! The state of a board in play, packed as tightly as its size allows, with as much history as the rule reads.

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

/// A row in lanes of `BITS` bits.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(C, packed(8))]
pub(super) struct Packed<const BITS: usize>(u128);

impl<const BITS: usize> Row for Packed<BITS> {
    const LONGEST: usize = 128 / BITS;
    const LARGEST: u32 = (1 << BITS) - 1;

    #[inline]
    fn len(&self) -> usize {
        (128 - self.0.leading_zeros() as usize).div_ceil(BITS)
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.0 == 0
    }

    #[inline]
    fn get(&self, index: usize) -> u32 {
        (self.0 >> (index * BITS)) as u32 & Self::LARGEST
    }

    #[inline]
    fn set(&mut self, index: usize, value: u32) {
        self.0 ^= u128::from(self.get(index) ^ value) << (index * BITS);
    }

    #[inline]
    fn remove(&mut self, index: usize) {
        let before = (1u128 << (index * BITS)) - 1;
        self.0 = self.0 & before | self.0 >> BITS & !before;
    }

    #[inline]
    fn insert(&mut self, index: usize, value: u32) {
        let before = (1u128 << (index * BITS)) - 1;
        self.0 = self.0 & before | (self.0 & !before) << BITS | u128::from(value) << (index * BITS);
    }

    #[inline]
    fn lanes(&self) -> impl Iterator<Item = u32> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lane = (rest != 0).then_some(rest as u32 & Self::LARGEST);
            rest >>= BITS;
            lane
        })
    }
}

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
