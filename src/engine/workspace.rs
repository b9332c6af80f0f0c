//! Each thread's own small caches, which spare it the locks of the shared ones.

use super::cache::Cache;
use super::{Dyadic, Game};
use std::cell::RefCell;

pub struct Workspace {
    /// Whether one shape is at most another plus a number.
    pub order: Cache<(u64, Dyadic), bool>,
    pub sums: Cache<u64, Game>,
}

thread_local! {
    static WORKSPACE: RefCell<Workspace> =
        const { RefCell::new(Workspace { order: Cache::new(32 << 20), sums: Cache::new(1 << 20) }) };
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
