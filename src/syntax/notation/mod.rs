//! Pure notation, as other programs print it and papers typeset it. There is no arithmetic but sums
//! here, so `3*2` is 3 + ∗2.

mod latex;
mod mistakes;
mod reader;

use super::NotationError;
use crate::engine::Game;

/// The value of a text such as `{3||2*|1*}`, `2Tiny(2)` or `\pm\frac{15}{8}`.
pub fn read_game(text: &str) -> Result<Game, NotationError> {
    let plain = latex::to_plain(text)?;
    reader::read(&plain).map_err(|error| NotationError { range: plain.origin(error.range), ..error })
}
