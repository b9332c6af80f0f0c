//! Each thread's own small caches, which spare it the locks of the shared ones.

use crate::engine::{Dyadic, Game};
use crate::runtime::cache::{Cache, thread_share};
use std::cell::RefCell;

pub struct Workspace {
    /// Whether one shape is at most another plus a number. Most comparisons are cheap to repeat, and
    /// go in a cache that fits the processor's; the dear ones are kept for much longer.
    pub cheap_order: Cache<(u64, Dyadic), bool>,
    pub dear_order: Cache<(u64, Dyadic), bool>,
    /// How many options comparisons have looked at: the measure of what one costs.
    pub looks: u64,
    pub sums: Cache<u64, Game>,
}

thread_local! {
    static WORKSPACE: RefCell<Workspace> = RefCell::new(Workspace {
        cheap_order: Cache::new(2 << 20),
        dear_order: Cache::new(thread_share(256 << 20)),
        looks: 0,
        sums: Cache::new(1 << 20),
    });
}

/// `work` must stay among [`Workspace`]'s methods: a second borrow would panic.
#[inline]
pub fn with<T>(work: impl FnOnce(&mut Workspace) -> T) -> T {
    WORKSPACE.with_borrow_mut(work)
}

#[inline]
pub fn pair_key(first: u32, second: u32) -> u64 {
    u64::from(first) << 32 | u64::from(second)
}
