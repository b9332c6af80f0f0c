//! Exact numbers of any size.

pub mod dyadic;
pub mod rational;
