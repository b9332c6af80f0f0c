//! Walking from a value to the collected objects that it holds, to mark them or to weigh them.

use super::Collected;
use crate::runtime::{deeper, halt};
use rustc_hash::FxHashSet;
use std::sync::{Arc, OnceLock};

/// Whatever can hold a game, a dyadic number or a binding.
pub trait Trace {
    /// Must reach all of those, and must not halt, wait for a lock or make an object.
    fn trace(&self, tracer: &mut Tracer);
}

/// Implements [`Trace`] for a struct by the fields that are listed first. Every field must be named, so that a
/// new one cannot be forgotten. For types that hold nothing, write `traced!(nothing in A, B)`.
macro_rules! traced {
    (nothing in $($type:ty),+) => {$(
        impl $crate::runtime::heap::Trace for $type {
            #[inline]
            fn trace(&self, _: &mut $crate::runtime::heap::Tracer) {}
        }
    )+};
    ($type:ident { $($field:ident),+ } $(and not { $($plain:ident),+ })?) => {
        impl $crate::runtime::heap::Trace for $type {
            fn trace(&self, tracer: &mut $crate::runtime::heap::Tracer) {
                let $type { $($field,)+ $($($plain: _,)+)? } = self;
                $($crate::runtime::heap::Trace::trace($field, tracer);)+
            }
        }
    };
}
pub(crate) use traced;

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Mark,
    KeepForEver,
    /// Counts all that can be reached.
    Weigh,
    /// Counts only what nothing else shares.
    WeighOwned,
}

pub struct Tracer {
    purpose: Purpose,
    /// The addresses that need no second visit.
    seen: FxHashSet<usize>,
    pub(super) bytes: u64,
    /// The walk gives up after so many.
    most_bytes: u64,
    /// Objects that were made by this moment are kept.
    pub(super) keeps_older: u32,
}

/// A smaller shared value is quicker to visit again than to remember.
const WORTH_REMEMBERING: u64 = 512;
/// What an `Arc` adds to its contents.
const COUNTS_BYTES: usize = 16;

impl Tracer {
    fn new(purpose: Purpose, most_bytes: u64) -> Tracer {
        Tracer { purpose, seen: FxHashSet::default(), bytes: 0, most_bytes, keeps_older: 0 }
    }

    pub(super) fn marking(most_bytes: u64) -> Tracer {
        Tracer::new(Purpose::Mark, most_bytes)
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.bytes > self.most_bytes
    }

    #[inline]
    pub fn count(&mut self, bytes: usize) {
        self.bytes += bytes as u64;
    }

    #[inline]
    pub fn object<T: Collected>(&mut self, object: &T) {
        let is_new = match self.purpose {
            Purpose::Mark => object.stamp().mark(),
            Purpose::KeepForEver => return object.stamp().make_everlasting(),
            Purpose::Weigh => {
                !object.stamp().is_everlasting() && self.seen.insert(std::ptr::from_ref(object).addr())
            }
            Purpose::WeighOwned => false,
        };
        if is_new && !self.has_given_up() {
            self.count(object.bytes());
            deeper(|| object.trace(self));
        }
    }

    /// The `count` items of a tree or a hash table. Its other versions may share most of its memory.
    pub fn structure<T: Trace>(&mut self, count: usize, items: impl IntoIterator<Item = T>) {
        const COPIED_BY_AN_UPDATE: usize = 64;
        const ITEM_BYTES: usize = 32;
        if self.purpose == Purpose::WeighOwned {
            return self.count(count.min(COPIED_BY_AN_UPDATE + count / 8) * ITEM_BYTES);
        }
        self.count(count * ITEM_BYTES);
        self.each(items);
    }

    #[inline]
    pub fn each<T: Trace>(&mut self, items: impl IntoIterator<Item = T>) {
        if !self.has_given_up() {
            items.into_iter().for_each(|item| item.trace(self));
        }
    }

    fn shared<T: Trace + ?Sized>(&mut self, shared: &Arc<T>) {
        let (address, before) = (Arc::as_ptr(shared).addr(), self.bytes);
        let has_other_owner = Arc::strong_count(shared) > 1;
        if has_other_owner && (self.purpose == Purpose::WeighOwned || self.seen.contains(&address)) {
            return;
        }
        if self.purpose == Purpose::Mark && halt::pending().is_some() {
            self.most_bytes = 0;
        }
        self.count(size_of_val(&**shared) + COUNTS_BYTES);
        if !self.has_given_up() {
            deeper(|| (**shared).trace(self));
        }
        if has_other_owner && self.bytes - before > WORTH_REMEMBERING {
            self.seen.insert(address);
        }
    }
}

/// For what code or a `static` holds.
pub fn keep_for_ever<T: Trace>(value: T) -> T {
    value.trace(&mut Tracer::new(Purpose::KeepForEver, u64::MAX));
    value
}

/// About how much memory dropping it would free at once.
#[inline]
pub fn bytes_owned_by(value: &(impl Trace + ?Sized)) -> usize {
    let mut tracer = Tracer::new(Purpose::WeighOwned, u64::MAX);
    value.trace(&mut tracer);
    tracer.bytes as usize
}

/// About how much memory it reaches, counted no further than `most`.
pub(super) fn bytes_reached_by(value: &impl Trace, most: u64) -> u64 {
    let mut tracer = Tracer::new(Purpose::Weigh, most);
    value.trace(&mut tracer);
    tracer.bytes
}

traced!(nothing in (), bool, u64, usize);

impl<T: Trace + ?Sized> Trace for Arc<T> {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.shared(self);
    }
}

impl<T: Trace + ?Sized> Trace for &T {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        (**self).trace(tracer);
    }
}

impl<T: Trace + ?Sized> Trace for Box<T> {
    fn trace(&self, tracer: &mut Tracer) {
        (**self).trace(tracer);
    }
}

impl<T: Trace> Trace for [T] {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        tracer.each(self);
    }
}

impl<T: Trace, const N: usize> Trace for [T; N] {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        tracer.each(self);
    }
}

impl<T: Trace> Trace for Vec<T> {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.count(self.capacity() * size_of::<T>());
        tracer.each(self);
    }
}

impl<A: smallvec::Array<Item: Trace>> Trace for smallvec::SmallVec<A> {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        tracer.each(self);
    }
}

impl<T: Trace> Trace for Option<T> {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        self.as_ref().inspect(|value| value.trace(tracer));
    }
}

impl<T: Trace> Trace for OnceLock<T> {
    fn trace(&self, tracer: &mut Tracer) {
        self.get().trace(tracer);
    }
}

impl<A: Trace, B: Trace> Trace for (A, B) {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        self.0.trace(tracer);
        self.1.trace(tracer);
    }
}
