//! Short games: canonical forms, their order and sums, and how they are written.

mod canonical;
pub mod families;
pub mod form;
pub mod game;
mod negation;
mod nimber_moves;
pub mod operators;
mod order;
pub mod print;
pub mod shape;
pub mod spelling;
mod sum;
mod workspace;
