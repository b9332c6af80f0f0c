//! Bounded caches. Losing an entry costs time and never changes a result.

use parking_lot::Mutex;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};
use std::sync::LazyLock;

type Table<K, V> = hashbrown::HashMap<K, V, FxBuildHasher>;

/// A cap on each generation of every cache, by which tests show that no answer depends on one. 0 turns them off.
static MOST_ENTRIES: LazyLock<usize> = LazyLock::new(|| {
    std::env::var("MIAI_CACHE_ENTRIES").ok().and_then(|count| count.parse().ok()).unwrap_or(usize::MAX)
});

/// Two generations: when the young one is full the old one is dropped, and what is used survives.
pub struct Cache<K, V> {
    young: Table<K, V>,
    old: Table<K, V>,
    generation_size: usize,
}

impl<K: Hash + Eq + Clone, V: Clone> Cache<K, V> {
    /// A cache whose tables grow to at most `bytes`, not counting what keys and values point to.
    pub fn new(bytes: usize) -> Self {
        let buckets: usize = 1 << (bytes / 2 / (size_of::<(K, V)>() + 1) + 8).ilog2();
        let young = Table::with_hasher(FxBuildHasher);
        let old = Table::with_hasher(FxBuildHasher);
        Cache { young, old, generation_size: MOST_ENTRIES.min(buckets / 8 * 7) }
    }

    #[inline(always)]
    pub fn get(&mut self, key: &K) -> Option<V> {
        match self.young.get(key) {
            Some(value) => Some(value.clone()),
            None if self.old.is_empty() => None,
            None => self.revive(key),
        }
    }

    #[inline(never)]
    fn revive(&mut self, key: &K) -> Option<V> {
        let value = self.old.get(key)?.clone();
        self.insert(key.clone(), value.clone());
        Some(value)
    }

    #[inline]
    pub fn insert(&mut self, key: K, value: V) {
        if self.young.len() >= self.generation_size {
            if self.generation_size == 0 {
                return;
            }
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.clear();
        }
        self.young.insert(key, value);
    }
}

/// With more threads than this, shares of one budget would be too small to help, so they shrink no further.
pub const THREADS_PER_BUDGET: usize = 16;

/// One thread's share of a budget for all.
pub fn thread_share(bytes: usize) -> usize {
    bytes / THREADS_PER_BUDGET.min(super::parallel::threads() as usize)
}

pub const SHARDS: usize = 64;

/// Keeps neighbouring locks on separate cache lines.
#[repr(align(64))]
pub struct Padded<T>(pub T);

/// Spreads every bit of a hash over all the others. Fx hashes of small integers are nearly linear,
/// so they must pass through this before they are added up or cut short.
#[inline]
pub fn mix(hash: u64) -> u64 {
    let product = u128::from(hash ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

#[inline]
pub fn shard_of(hash: u64) -> usize {
    (mix(hash) >> (u64::BITS - SHARDS.ilog2())) as usize
}

/// A [`Cache`] for all threads. No lock is held while a value is computed.
pub struct SharedCache<K, V> {
    shards: Box<[Shard<K, V>]>,
}

type Shard<K, V> = Padded<Mutex<Cache<K, V>>>;

impl<K: Hash + Eq + Clone, V: Clone> SharedCache<K, V> {
    pub fn new(bytes: usize) -> Self {
        SharedCache { shards: (0..SHARDS).map(|_| Padded(Mutex::new(Cache::new(bytes / SHARDS)))).collect() }
    }

    #[inline]
    fn shard(&self, key: &K) -> &Mutex<Cache<K, V>> {
        &self.shards[shard_of(FxBuildHasher.hash_one(key))].0
    }

    #[inline]
    pub fn get(&self, key: &K) -> Option<V> {
        self.shard(key).lock().get(key)
    }

    #[inline]
    pub fn insert(&self, key: K, value: V) {
        self.shard(&key).lock().insert(key, value);
    }

    /// The cached value, or else `compute`'s, run as a step of a recursion.
    #[inline]
    pub fn get_or_compute(&self, key: K, compute: impl FnOnce() -> V) -> V {
        self.get(&key).unwrap_or_else(|| {
            let value = super::descend(compute);
            self.insert(key, value.clone());
            value
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn evenly_spaced_keys_spread_over_the_shards() {
        for shift in [0, 8, 21, 32, 48] {
            let mut counts = [0; SHARDS];
            (0..6400_u64).for_each(|key| counts[shard_of(FxBuildHasher.hash_one(key << shift))] += 1);
            assert!(counts.iter().all(|count| (50..200).contains(count)), "{shift}: {counts:?}");
        }
    }

    #[test]
    fn a_full_cache_drops_what_is_not_used_and_keeps_what_is() {
        let mut cache = Cache::<u64, u64>::new(4096);
        for key in 0..10_000 {
            cache.insert(key, key + 1);
            assert_eq!(cache.get(&0), Some(1));
            assert!((cache.young.capacity() + cache.old.capacity()) * 16 <= 4096);
        }
        assert_eq!((cache.get(&1), cache.get(&9_999)), (None, Some(10_000)));
    }
}
