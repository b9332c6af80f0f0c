//! A small cache for results that are quick to work out again.

use super::{MOST_ENTRIES, mix};
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};

/// Each key has one slot, and takes it from whatever was there. So a look-up reads one place in memory, where a
/// [`super::Cache`] reads up to four; but being used does not save an entry. It is too small to count in the budget.
pub struct Slots<K, V> {
    slots: Vec<Option<(K, V)>>,
    most_slots: usize,
    /// How many entries it has been given while it could still grow.
    inserted: usize,
}

const FIRST_SLOTS: usize = 128;

impl<K: Hash + Eq + Copy, V: Copy> Slots<K, V> {
    pub fn new(most_slots: usize) -> Self {
        Slots { slots: Vec::new(), most_slots: most_slots.min(*MOST_ENTRIES), inserted: 0 }
    }

    #[inline(always)]
    fn place(&self, key: &K) -> usize {
        ((u128::from(mix(FxBuildHasher.hash_one(key))) * self.slots.len() as u128) >> u64::BITS) as usize
    }

    #[inline(always)]
    pub fn get(&self, key: &K) -> Option<V> {
        self.slots.get(self.place(key))?.filter(|entry| entry.0 == *key).map(|entry| entry.1)
    }

    #[inline]
    pub fn insert(&mut self, key: K, value: V) {
        if self.slots.len() < self.most_slots {
            self.grow_if_half_full();
        }
        let place = self.place(&key);
        if let Some(slot) = self.slots.get_mut(place) {
            *slot = Some((key, value));
        }
    }

    /// It starts small, so that a short script does not pay for clearing all its slots. Growing empties it.
    #[cold]
    fn grow_if_half_full(&mut self) {
        self.inserted += 1;
        if 2 * self.inserted > self.slots.len() {
            self.slots = vec![None; (4 * self.slots.len()).max(FIRST_SLOTS).min(self.most_slots)];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_finds_its_own_value_or_none_and_most_recent_keys_are_found() {
        let mut cache = Slots::<u64, u64>::new(1000);
        for key in 0..10_000 {
            assert_eq!(cache.get(&(key << 21)), None);
            cache.insert(key << 21, key);
            assert_eq!(cache.get(&(key << 21)), Some(key));
        }
        let found: Vec<u64> = (0..10_000)
            .filter_map(|key| cache.get(&(key << 21)).inspect(|&value| assert_eq!(value, key)))
            .collect();
        assert!(found.len() <= 1000 && found.iter().filter(|&&key| key >= 9900).count() > 80);
    }
}
