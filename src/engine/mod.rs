//! Numbers, games, forms and thermographs. Knows nothing of the language or of I/O.

pub mod cache;
mod canonical;
mod dyadic;
pub mod families;
mod form;
mod game;
pub mod halt;
pub mod limits;
mod negation;
mod operators;
mod order;
pub mod parallel;
mod player;
pub mod print;
pub mod progress;
mod rational;
mod shape;
pub mod spelling;
mod sum;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod theory;
mod thermograph;
mod truncation;
mod wall;
mod workspace;

pub use dyadic::Dyadic;
pub use form::Form;
pub use game::{Game, Options};
pub use operators::Clause;
pub use player::Player;
pub use rational::Rational;
pub use thermograph::{Stretch, Thermograph};
pub use wall::{Corner, Wall};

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
