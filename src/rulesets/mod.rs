//! Rulesets: games on real boards. Knows nothing of the language or of I/O.

mod amazons;
mod clobber;
mod domineering;
pub mod go;
pub mod graphs;
mod grid;
mod position;
mod solver;
#[cfg(test)]
mod tests;
mod toads_and_frogs;

pub use domineering::domineering_regions;
pub use position::{BoardError, Position, Rules};

use crate::engine::{Game, Player};
use crate::runtime::cache::SharedCache;
use grid::{Cells, Grid, Touching};

/// A game on a grid whose cells hold one of `N` things, or are out of play.
trait Ruleset<const N: usize> {
    const NOTATION: Notation;
    /// Cells that are not joined in this way never affect each other.
    const TOUCHING: Touching;

    /// Visits each position that `player` can move to, in the frame of `grid`.
    fn moves(grid: &Grid<N>, player: Player, visit: impl FnMut(Grid<N>));

    /// The cells that can still matter.
    fn live(grid: &Grid<N>) -> Cells;

    /// The one region that stands for all that are like this one, and whether it is its negative.
    fn normal(region: Grid<N>) -> (Grid<N>, bool);

    /// A value that no option of `player` can better, if one is known.
    fn ceiling(_region: &Grid<N>, _player: Player) -> Option<Game> {
        None
    }

    /// The values of normal regions.
    fn table() -> &'static SharedCache<Grid<N>, Game>;
}

/// How a ruleset's boards are written.
#[derive(Clone, Copy)]
struct Notation {
    /// The symbol of each layer of the grid.
    layers: &'static [u8],
    /// The symbol of a cell that is out of play.
    blank: u8,
    /// What each symbol means, for error messages.
    legend: &'static str,
}

/// The most that one ruleset's table of values can take.
const TABLE_BYTES: usize = 1 << 30;
