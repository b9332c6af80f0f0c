//! A language for combinatorial game theory.

mod engine;
mod rulesets;
mod syntax;
