//! Limits, halting, progress, threads, the stack and caches. Knows nothing of games.

pub mod cache;
pub mod halt;
pub mod limits;
pub mod parallel;
pub mod progress;

/// Runs one step of a recursion whose depth the user controls, growing the stack if need be.
#[inline]
pub fn deeper<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 16 << 20, step)
}

/// [`deeper`], for a step of work that may also be long: it can be interrupted here.
#[inline]
pub fn descend<T>(step: impl FnOnce() -> T) -> T {
    halt::checkpoint();
    let result = deeper(step);
    // The way back up from a deep recursion is where most of its work is done.
    halt::checkpoint();
    result
}
