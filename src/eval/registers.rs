//! How values move within the evaluator.
//!
//! A [`Value`] takes three words, so it is passed through memory. It is written a word at a time and copied
//! two at a time, and each such copy stalls the processor. The commonest values go in registers instead.

use crate::engine::{Dyadic, Rational};
use crate::value::{Error, Result, Set, Value};
use std::cell::RefCell;
use std::mem::{self, ManuallyDrop};

/// The result of some code, in two registers.
#[must_use]
pub enum Quick {
    Word(Dyadic),
    Bits(u64),
    True,
    False,
    /// Any other value. It waits in a [`Spill`], and must be taken from there before more code runs.
    Spilled,
    Failed(Error),
}

impl Quick {
    #[inline(always)]
    pub fn truth(truth: bool) -> Quick {
        if truth { Quick::True } else { Quick::False }
    }

    /// `Spilled` if the value does not fit, though nothing has been spilled yet.
    #[inline(always)]
    fn of(value: &Value) -> Quick {
        match value {
            Value::Number(Rational::Word(word)) => Quick::Word(*word),
            Value::Set(Set::Word(bits)) => Quick::Bits(*bits),
            Value::Bool(truth) => Quick::truth(*truth),
            _ => Quick::Spilled,
        }
    }

    #[inline(always)]
    pub fn map_err(self, change: impl FnOnce(Error) -> Error) -> Quick {
        match self {
            Quick::Failed(error) => Quick::Failed(change(error)),
            other => other,
        }
    }
}

/// Empty except between giving a result and taking it, so it never has anything to drop.
#[derive(Default)]
pub struct Spill(ManuallyDrop<Option<Value>>);

impl Spill {
    #[inline(always)]
    fn put(&mut self, value: Value) -> Quick {
        self.0 = ManuallyDrop::new(Some(value));
        Quick::Spilled
    }

    #[inline(always)]
    pub fn give_copy(&mut self, value: &Value) -> Quick {
        match Quick::of(value) {
            Quick::Spilled => self.put(value.clone()),
            small => small,
        }
    }

    #[inline(always)]
    pub fn give(&mut self, result: Result<Value>) -> Quick {
        let small = result.as_ref().map_or(Quick::Spilled, Quick::of);
        if !matches!(small, Quick::Spilled) {
            mem::forget(result);
            return small;
        }
        match result {
            Ok(value) => self.put(value),
            Err(error) => Quick::Failed(error),
        }
    }

    #[inline(always)]
    pub fn take(&mut self, result: Quick) -> Result<Value> {
        match result {
            Quick::Word(word) => Ok(Value::Number(Rational::Word(word))),
            Quick::Bits(bits) => Ok(Value::Set(Set::Word(bits))),
            Quick::True => Ok(Value::Bool(true)),
            Quick::False => Ok(Value::Bool(false)),
            Quick::Spilled => Ok(self.0.take().expect("a value was spilled")),
            Quick::Failed(error) => Err(error),
        }
    }

    /// Takes over a result whose value, if it was spilled, is in `other`.
    #[inline(always)]
    pub fn forward(&mut self, result: Quick, other: &mut Spill) -> Quick {
        if let Quick::Spilled = result {
            self.0 = ManuallyDrop::new(other.0.take());
        }
        result
    }
}

/// A stack of values: the names of a call, above those of the calls that it is in.
pub struct Slots {
    /// From `len` on they own nothing, so they are overwritten without being dropped.
    values: Vec<Value>,
    len: usize,
    /// Where the running call's own begin.
    pub base: usize,
}

const LEAST_ROOM: usize = 16;
const MOST_SPARE_ROOM: usize = 256;
const MOST_SPARES: usize = 32;

thread_local! {
    /// Empty stacks, since a preference or a small comprehension takes less time than making one.
    static SPARES: RefCell<Vec<Vec<Value>>> = const { RefCell::new(Vec::new()) };
}

impl Slots {
    #[inline]
    pub fn new() -> Slots {
        Slots { values: SPARES.with_borrow_mut(Vec::pop).unwrap_or_default(), len: 0, base: 0 }
    }

    /// Counting those below `base`.
    #[inline(always)]
    pub fn height(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> &Value {
        &self.values[self.base + index]
    }

    #[inline(always)]
    pub fn above(&self, height: usize) -> &[Value] {
        &self.values[height..self.len]
    }

    /// The running call's.
    pub fn own(&self) -> &[Value] {
        self.above(self.base.min(self.len))
    }

    #[inline(always)]
    fn next(&mut self) -> &mut Value {
        if self.len == self.values.len() {
            self.grow();
        }
        self.len += 1;
        &mut self.values[self.len - 1]
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) {
        self.values.resize(LEAST_ROOM.max(2 * self.len), Value::Search);
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value) {
        mem::forget(mem::replace(self.next(), value));
    }

    #[inline(always)]
    pub fn push_result(&mut self, result: Quick, spill: &mut Spill) -> Result<()> {
        match result {
            Quick::Word(word) => mem::forget(mem::replace(self.next(), Value::Number(Rational::Word(word)))),
            Quick::Bits(bits) => mem::forget(mem::replace(self.next(), Value::Set(Set::Word(bits)))),
            other => return self.push_other(other, spill),
        }
        Ok(())
    }

    #[inline(never)]
    fn push_other(&mut self, result: Quick, spill: &mut Spill) -> Result<()> {
        spill.take(result).map(|value| self.push(value))
    }

    /// Drops all above this height.
    #[inline(always)]
    pub fn truncate(&mut self, height: usize) {
        while self.len > height {
            self.len -= 1;
            let slot = &mut self.values[self.len];
            if slot.as_word().is_none() {
                vacate(slot);
            }
        }
    }
}

#[inline(never)]
fn vacate(slot: &mut Value) {
    if !slot.owns_nothing() {
        *slot = Value::Search;
    }
}

impl Drop for Slots {
    fn drop(&mut self) {
        self.truncate(0);
        if self.values.len() <= MOST_SPARE_ROOM {
            let values = mem::take(&mut self.values);
            SPARES.with_borrow_mut(|spares| spares.extend((spares.len() < MOST_SPARES).then_some(values)));
        }
    }
}

impl FromIterator<Value> for Slots {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Slots {
        let mut slots = Slots::new();
        values.into_iter().for_each(|value| slots.push(value));
        slots
    }
}
