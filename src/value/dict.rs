//! Dictionaries, and the tables that hold larger sets.

use super::{Likeness, List, Value};
use crate::runtime::cache::mix;
use crate::runtime::heap::{Trace, Tracer};
use crate::runtime::{deeper, descend, halt, limits};
use rustc_hash::{FxBuildHasher, FxHasher};
use std::hash::{BuildHasher, BuildHasherDefault, Hasher};
use std::sync::{Arc, OnceLock};

#[derive(Default)]
pub(super) struct Mixed(FxHasher);

impl Hasher for Mixed {
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn write_u64(&mut self, word: u64) {
        self.0.write_u64(word);
    }

    fn finish(&self) -> u64 {
        mix(self.0.finish())
    }
}

/// Its own order follows addresses and thread timing, so nothing may depend on that.
pub(super) type Map<V> =
    imbl::GenericHashMap<Value, V, BuildHasherDefault<Mixed>, imbl::shared_ptr::DefaultSharedPtr>;

/// Keys, told apart as `distinct` does, each with a `V`. An update shares most of it.
pub struct Keyed<V> {
    pub(super) map: Map<V>,
    keys: OnceLock<Arc<List>>,
    hash: OnceLock<u64>,
}

pub type Dict = Keyed<Value>;

impl<V: Clone + std::hash::Hash> Keyed<V> {
    pub(super) fn new(map: Map<V>) -> Keyed<V> {
        limits::LIST_LENGTH.check(map.len() as u64);
        Keyed { map, keys: OnceLock::new(), hash: OnceLock::new() }
    }

    pub fn len(&self) -> usize {
        self.map.len()
    }

    pub fn get(&self, key: &Value) -> Option<&V> {
        self.map.get(key)
    }

    /// In an order that depends on the values alone.
    pub fn keys(&self) -> &Arc<List> {
        self.keys.get_or_init(|| {
            let mut keys: Vec<Value> = self.map.keys().cloned().collect();
            keys.sort_by(|a, b| {
                halt::checkpoint();
                a.total_order(b)
            });
            Arc::new(List::held(keys))
        })
    }

    pub fn with(&self, key: Value, value: V) -> Keyed<V> {
        let mut map = self.map.clone();
        put(&mut map, key, value);
        Keyed::new(map)
    }

    pub fn without(&self, key: &Value) -> Keyed<V> {
        Keyed::new(self.map.without(key))
    }

    pub(super) fn fingerprint(&self) -> u64 {
        let hashes = || self.map.iter().map(|entry| mix(FxBuildHasher.hash_one(entry)));
        *self.hash.get_or_init(|| descend(|| hashes().fold(0, u64::wrapping_add)))
    }
}

/// Of two keys that are the same, the earlier stays: they may differ in the order of a record's fields.
pub(super) fn put<V: Clone>(map: &mut Map<V>, key: Value, value: V) {
    halt::checkpoint();
    match map.get_mut(&key) {
        Some(old) => *old = value,
        None => drop(map.insert(key, value)),
    }
}

impl<V: Trace> Trace for Keyed<V> {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.structure(self.map.len(), self.map.iter());
    }
}

impl Dict {
    /// In the order of the keys.
    pub fn entries(&self) -> impl Iterator<Item = (Value, &Value)> {
        self.keys().iter().filter_map(|key| self.get(&key).map(|value| (key, value)))
    }

    /// Each entry as `[key, value]`.
    pub fn pairs(&self) -> List {
        List::held(self.entries().map(|(key, value)| vec![key, value.clone()].into()).collect())
    }

    pub(super) fn is_like(&self, other: &Dict, likeness: Likeness) -> bool {
        let agrees = |(key, value): (&Value, &Value)| {
            (other.map.get_key_value(key))
                .is_some_and(|found| key.is_like(found.0, likeness) && value.is_like(found.1, likeness))
        };
        self.len() == other.len() && descend(|| self.map.iter().all(agrees))
    }
}

impl FromIterator<(Value, Value)> for Dict {
    /// The last value of a key wins.
    fn from_iter<I: IntoIterator<Item = (Value, Value)>>(entries: I) -> Dict {
        let mut map = Map::default();
        for (key, value) in entries {
            put(&mut map, key, value);
            limits::LIST_LENGTH.check(map.len() as u64);
        }
        Dict::new(map)
    }
}

impl<V> Drop for Keyed<V> {
    fn drop(&mut self) {
        let contents = (std::mem::take(&mut self.map), self.keys.take());
        deeper(|| drop(contents));
    }
}
