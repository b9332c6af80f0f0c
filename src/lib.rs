//! A language for combinatorial game theory.

mod engine;
mod syntax;
