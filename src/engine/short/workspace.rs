//! Each thread's own small caches, which spare it the locks of the shared ones.

use super::order::Comparison;
use crate::engine::Game;
use crate::runtime::cache::{Cache, Scratch, Slots, thread_share};

pub struct Workspace {
    /// Most comparisons are quick to repeat, and go in a cache small enough for the processor's own;
    /// the slow ones go in a far larger one.
    pub quick_comparisons: Slots<Comparison, bool>,
    pub slow_comparisons: Cache<Comparison, bool>,
    /// A running count over all comparisons. How much it rises during one tells whether that one is slow.
    pub options_visited: u64,
    pub sums: Slots<u64, Game>,
}

thread_local! {
    static WORKSPACE: Scratch<Workspace> = Scratch::new(|| Workspace {
        quick_comparisons: Slots::new(1 << 15),
        slow_comparisons: Cache::new(thread_share(256 << 20)),
        options_visited: 0,
        sums: Slots::new(1 << 14),
    });
}

/// `work` must stay among [`Workspace`]'s methods: a second borrow would panic.
#[inline]
pub fn with<T>(work: impl FnOnce(&mut Workspace) -> T) -> T {
    WORKSPACE.with(|scratch| scratch.with(work))
}

#[inline]
pub fn pair_key(first: u32, second: u32) -> u64 {
    u64::from(first) << 32 | u64::from(second)
}
