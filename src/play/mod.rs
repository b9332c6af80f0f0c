//! Boards of parts, played optimally or by a rule. Knows nothing of the language or of I/O.
//!
//! A move replaces one part, in place, by one of the mover's options. A part whose value is a number
//! is banked, play ends when all are, and the score is their sum.

mod compound;
mod consult;
mod decisions;
pub mod ko;
mod multisets;
pub mod optimal;
mod parts;
mod ranking;
mod replay;
mod rule;
mod search;
mod solver;
mod state;
mod switches;
#[cfg(test)]
mod tests;
mod turn;

pub use compound::compound_temperature;
pub use multisets::Multisets;
pub use replay::{ReplayedMove, replay};
pub use rule::{Failure, Preference, Rule, Rules};
pub use solver::Solver;
pub use turn::{Seat, Turn};

use crate::engine::{Dyadic, Form};

/// Splits a board into the sum of its numbers and the parts that are still in play.
pub fn bank(board: &[Form]) -> (Dyadic, Vec<Form>) {
    let banked = board.iter().filter_map(|part| part.value().as_number()).sum();
    (banked, board.iter().copied().filter(|part| !part.value().is_number()).collect())
}
