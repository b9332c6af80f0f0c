//! Impartial games in misère play, where the player who cannot move wins.

mod game;
mod genus;
mod print;
mod sum;
#[cfg(test)]
mod tests;
mod walks;

pub use game::Misere;
pub use walks::misere_winners;
