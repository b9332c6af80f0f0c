//! The one budget that all caches share, and taking memory back from them.

use crate::runtime::heap::Tracer;
use crate::runtime::memory;
use crate::runtime::roll::Roll;
use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The bytes that the caches have been given, in all.
static CLAIMED: AtomicU64 = AtomicU64::new(0);
/// Lowers the budget while memory is short.
static CEILING: AtomicU64 = AtomicU64::new(u64::MAX);
/// The bytes that have been dropped for want of room since idle caches were last emptied.
static DROPPED: AtomicU64 = AtomicU64::new(0);
/// Changes whenever each [`Scratch`] must be emptied.
static CLEARINGS: AtomicU64 = AtomicU64::new(0);

pub(super) static SHARED: Roll<dyn AnyCache> = Roll::new();

pub(super) trait AnyCache: Send + Sync {
    fn clear(&self);
    /// Empties the parts that have not been used since the last call, and that no thread has locked.
    fn clear_if_idle(&self);
    /// Marks what it holds, if it is kept, and otherwise empties it.
    fn mark_or_clear(&self, tracer: &mut Tracer);
}

/// A cache may take this part of the budget whatever the others hold, so that none is starved.
const FAIR_SHARES: u64 = 16;

fn budget() -> u64 {
    (memory::limit_in_bytes() / 2).min(CEILING.load(Relaxed))
}

/// Whether one of a cache's `parts` may go from the bytes that it `has` to those that it `wants`.
///
/// Entries that point to nothing take what they claim, so they keep a good share even after a squeeze. Without
/// its table a search would take exponential time, which is worse than to meet the limit.
pub(super) fn allows(has: u64, wants: u64, parts: u32, is_plain: bool) -> bool {
    let budget = budget().max(if is_plain { memory::limit_in_bytes() / 4 } else { 0 });
    CLAIMED.load(Relaxed).saturating_sub(has).saturating_add(wants) <= budget
        || wants.saturating_mul(parts.into()) <= budget / FAIR_SHARES
}

pub(super) fn change_claim(from: u64, to: u64) {
    if from != to {
        CLAIMED.fetch_add(to.wrapping_sub(from), Relaxed);
    }
}

/// A cache has had to drop entries. Once that has cost enough, those that nobody uses make room.
pub(super) fn note_dropped(bytes: u64) {
    if DROPPED.fetch_add(bytes, Relaxed) > budget() / FAIR_SHARES {
        DROPPED.store(0, Relaxed);
        SHARED.living().iter().for_each(|cache| cache.clear_if_idle());
    }
}

fn clear_all() {
    CLEARINGS.fetch_add(1, Relaxed);
    SHARED.living().iter().for_each(|cache| cache.clear());
}

/// Empties the caches and halves their budget. Entries can point to memory that the budget does not count, so
/// that goes by what they have claimed, down to a small part of the limit.
pub fn squeeze(limit_in_bytes: u64) {
    CEILING.store((CLAIMED.load(Relaxed).min(CEILING.load(Relaxed)) / 2).max(limit_in_bytes / 64), Relaxed);
    clear_all();
}

/// Undoes [`squeeze`].
pub fn relax() {
    CEILING.store(u64::MAX, Relaxed);
}

/// After this no cache holds an object that is not marked.
pub fn before_sweep(tracer: &mut Tracer, clears_kept: bool) {
    if clears_kept {
        return clear_all();
    }
    CLEARINGS.fetch_add(1, Relaxed);
    SHARED.living().iter().for_each(|cache| cache.mark_or_clear(tracer));
}

/// One thread's caches, which are made anew after a collection or a squeeze.
pub struct Scratch<T> {
    make: fn() -> T,
    state: RefCell<(u64, T)>,
}

impl<T> Scratch<T> {
    pub fn new(make: fn() -> T) -> Scratch<T> {
        Scratch { make, state: RefCell::new((CLEARINGS.load(Relaxed), make())) }
    }

    /// `work` must not come here again, nor run a script.
    #[inline]
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let state = &mut *self.state.borrow_mut();
        if state.0 != CLEARINGS.load(Relaxed) {
            self.renew(state);
        }
        work(&mut state.1)
    }

    #[cold]
    #[inline(never)]
    fn renew(&self, state: &mut (u64, T)) {
        *state = (CLEARINGS.load(Relaxed), (self.make)());
    }
}
