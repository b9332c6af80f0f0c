//! Take-and-break games: their codes, moves, nim sequences and periods.

mod code;
mod kernels;
mod moves;
mod period;
mod scan;
mod sequence;
mod sparse;
#[cfg(test)]
mod tests;
mod wide;

pub use code::{Code, CodeError};
pub use sequence::OutOfReach;
