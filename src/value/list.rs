//! Lists, whose items are either held or worked out from their index.

use super::{Recipe, Value};
use crate::engine::Rational;
use crate::runtime::{deeper, halt, limits};
use std::any::Any;
use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub struct List {
    items: Storage,
    /// 0 until it is first needed.
    hash: AtomicU64,
}

enum Storage {
    Held(Vec<Value>),
    Lazy(Box<dyn Lazy>),
}

/// A list that takes no room, however long it is.
pub trait Lazy: Any + Send + Sync {
    fn len(&self) -> u64;
    /// Only asked for an index below the length.
    fn get(&self, index: u64) -> Value;
    /// A name and the values that decide the list, so that it can be told from others without reading it.
    fn recipe(&self) -> Recipe;
}

/// Consecutive integers.
pub struct Range {
    pub first: Rational,
    pub len: u64,
}

impl Lazy for Range {
    fn len(&self) -> u64 {
        self.len
    }

    fn get(&self, index: u64) -> Value {
        Value::Number(&self.first + &Rational::from(index as i64))
    }

    fn recipe(&self) -> Recipe {
        ("range", vec![self.first.clone().into(), self.len.into()])
    }
}

impl List {
    pub fn held(items: Vec<Value>) -> List {
        List { items: Storage::Held(items), hash: AtomicU64::new(0) }
    }

    pub fn lazy(list: impl Lazy) -> List {
        List { items: Storage::Lazy(Box::new(list)), hash: AtomicU64::new(0) }
    }

    /// The items, if they lie side by side in memory.
    #[inline]
    pub fn as_slice(&self) -> Option<&[Value]> {
        if let Storage::Held(items) = &self.items { Some(items) } else { None }
    }

    /// What decides the list, if it takes no room.
    pub fn recipe(&self) -> Option<Recipe> {
        if let Storage::Lazy(lazy) = &self.items { Some(lazy.recipe()) } else { None }
    }

    /// Whether each item after the first is the integer that follows the item before.
    pub(super) fn is_range(&self) -> bool {
        let follows = |index: u64| match (self.get(index - 1), self.get(index)) {
            (Value::Number(before), Value::Number(item)) => {
                item.is_integer() && before.is_integer() && item > before && &before + &1.into() == item
            }
            _ => false,
        };
        self.as_lazy::<Range>().is_some() || (1..self.len()).all(follows)
    }

    #[inline]
    pub(super) fn hash_once(&self, work_out: impl FnOnce() -> u64) -> u64 {
        match self.hash.load(Relaxed) {
            0 => {
                let hash = work_out();
                self.hash.store(hash, Relaxed);
                hash
            }
            known => known,
        }
    }

    #[inline]
    pub fn len(&self) -> u64 {
        match &self.items {
            Storage::Held(items) => items.len() as u64,
            Storage::Lazy(lazy) => lazy.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The item at `index`, which must be below the length.
    #[inline]
    pub fn get(&self, index: u64) -> Value {
        match &self.items {
            Storage::Held(items) => items[index as usize].clone(),
            Storage::Lazy(lazy) => lazy.get(index),
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Value> {
        (0..self.len()).map(|index| {
            halt::checkpoint();
            self.get(index)
        })
    }

    /// All the items at once. Halts if a lazy list is too long to hold.
    pub fn items(&self) -> Cow<'_, [Value]> {
        match &self.items {
            Storage::Held(items) => items.into(),
            Storage::Lazy(lazy) => {
                limits::LIST_LENGTH.check(lazy.len());
                self.iter().collect()
            }
        }
    }

    pub fn as_lazy<T: Lazy>(&self) -> Option<&T> {
        let Storage::Lazy(lazy) = &self.items else { return None };
        (&**lazy as &dyn Any).downcast_ref()
    }
}

impl Drop for List {
    fn drop(&mut self) {
        match &mut self.items {
            Storage::Held(items) => deeper(|| items.clear()),
            Storage::Lazy(lazy) => {
                let empty = Box::new(Range { first: Rational::ZERO, len: 0 });
                deeper(|| drop(std::mem::replace(lazy, empty)));
            }
        }
    }
}
