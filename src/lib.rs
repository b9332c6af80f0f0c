//! A language for combinatorial game theory.
//!
//! A [`Session`] runs code and gives [`Value`]s, or a [`Diagnostic`] that says what went wrong and where.
//! Large comprehensions and sweeps run on rayon's current pool. Every limit has its default, except that on
//! memory, which only the program `miai` watches. Games and source texts are kept until the process ends.
//! Limits are met by unwinding, so do not build with `panic = "abort"`.

#![warn(missing_docs)]

mod engine;
mod play;
mod rulesets;
mod runtime;
mod syntax;
#[macro_use]
mod eval;
#[doc(hidden)]
pub mod cli;
mod render;
mod session;

pub use session::{Session, Value};
pub use syntax::Diagnostic;

#[cfg(fuzzing)]
pub use syntax::fuzzing;
