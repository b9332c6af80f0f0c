//! A language for combinatorial game theory.

mod engine;
mod play;
mod rulesets;
mod syntax;
#[macro_use]
mod eval;
#[doc(hidden)]
pub mod cli;
mod render;
mod session;

pub use session::Session;
pub use syntax::Diagnostic;

#[cfg(fuzzing)]
pub use syntax::fuzzing;
