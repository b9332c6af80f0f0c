//! Numbers, games, forms and thermographs. Knows nothing of the language or of I/O.

pub mod limits;

/// Runs one step of a recursion whose depth the user controls, growing the stack if need be.
#[inline]
pub fn deeper<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 16 << 20, step)
}
