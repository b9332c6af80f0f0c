//! Impartial games: heap games, and misère play.

pub mod heaps;
pub mod misere;
pub mod quotient;
