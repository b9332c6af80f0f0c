//! Lists, whose items are either held or worked out from their index.

use super::Value;
use crate::engine::Rational;
use crate::runtime::{deeper, halt, limits};
use std::any::Any;
use std::borrow::Cow;

pub enum List {
    Held(Vec<Value>),
    Lazy(Box<dyn Lazy>),
}

/// A list that takes no room, however long it is.
pub trait Lazy: Any + Send + Sync {
    fn len(&self) -> u64;
    /// Only asked for an index below the length.
    fn get(&self, index: u64) -> Value;
    /// A name and the values that decide the list, so that it can be told from others without reading it.
    fn recipe(&self) -> (&'static str, Vec<Value>);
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

    fn recipe(&self) -> (&'static str, Vec<Value>) {
        ("range", vec![self.first.clone().into(), self.len.into()])
    }
}

impl List {
    #[inline]
    pub fn len(&self) -> u64 {
        match self {
            List::Held(items) => items.len() as u64,
            List::Lazy(lazy) => lazy.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The item at `index`, which must be below the length.
    #[inline]
    pub fn get(&self, index: u64) -> Value {
        match self {
            List::Held(items) => items[index as usize].clone(),
            List::Lazy(lazy) => lazy.get(index),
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
        match self {
            List::Held(items) => items.into(),
            List::Lazy(lazy) => {
                limits::LIST_LENGTH.check(lazy.len());
                self.iter().collect()
            }
        }
    }

    pub fn as_lazy<T: Lazy>(&self) -> Option<&T> {
        let List::Lazy(lazy) = self else { return None };
        (&**lazy as &dyn Any).downcast_ref()
    }
}

impl Drop for List {
    fn drop(&mut self) {
        match self {
            List::Held(items) => deeper(|| items.clear()),
            List::Lazy(lazy) => {
                let empty = Box::new(Range { first: Rational::ZERO, len: 0 });
                deeper(|| drop(std::mem::replace(lazy, empty)));
            }
        }
    }
}
