//! Pure notation, as other programs print it and papers typeset it. There is no arithmetic but sums
//! here, so `3*2` is 3 + ∗2.

mod atoms;
mod cycles;
mod latex;
mod mistakes;
mod reader;

use super::NotationError;
use super::bars::bars_in;
#[cfg(test)]
use crate::engine::Game;
use crate::engine::loopy::LoopyGame;

/// The value of a text such as `{3||2*|1*}`, `2Tiny(2)`, `\pm\frac{15}{8}` or `a{0|{a|1}} & 0`.
pub fn read_loopy(text: &str) -> Result<LoopyGame, NotationError> {
    let plain = latex::to_plain(text)?;
    reader::read(&plain).map_err(|error| NotationError { range: plain.origin(error.range), ..error })
}

/// [`read_loopy`], for a text whose value must be short.
#[cfg(test)]
pub fn read_game(text: &str) -> Result<Game, NotationError> {
    read_loopy(text)?.as_short().ok_or_else(|| NotationError::new(0..text.len(), "this is not a short game"))
}

/// Refuses a line in which a tab, outside brackets, stands between two whole games. A spreadsheet parts its
/// cells so, and `+-1`, a tab and `+-2` would be read as a sum.
pub fn check_tabs(line: &str) -> Result<(), NotationError> {
    let (mut depth, mut start) = (0i64, 0);
    let is_between_cells = |c: char| {
        depth += i64::from("{(".contains(c)) - i64::from("})".contains(c));
        c == '\t' && depth == 0
    };
    let mut cells = Vec::new();
    for cell in line.split(is_between_cells) {
        cells.extend((!cell.trim().is_empty()).then_some((cell.trim(), start + cell.len())));
        start += cell.len() + 1;
    }
    let is_bar = |c: char| bars_in(c) > 0;
    let is_whole =
        |cell: &str| !cell.starts_with(is_bar) && !cell.ends_with(is_bar) && read_loopy(cell).is_ok();
    match cells.array_windows().find(|[(before, _), (after, _)]| is_whole(before) && is_whole(after)) {
        Some(&[(before, tab), (after, _)]) => Err(mistakes::tab_between_games(tab..tab + 1, before, after)),
        None => Ok(()),
    }
}
