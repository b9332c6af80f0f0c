//! Games on grids. One that gives [`GridRules`] is a [`Ruleset`] whose boards can be read and written.

mod cells;
mod position;
mod reading;

pub use cells::{Cells, Direction, Grid, Touching, count, each};
pub use position::GridPosition;
pub use reading::{BoardError, Notation, drawn_rows};

use super::{Region, Ruleset, Tables};
use crate::engine::{Game, Player};
use crate::runtime::heap::{Trace, Tracer};
use std::convert::Infallible;
use std::marker::PhantomData;
use std::sync::LazyLock;

impl<const N: usize> Trace for Grid<N> {
    fn trace(&self, _: &mut Tracer) {}
}

/// A game on a grid whose cells hold one of `N` things, or are out of play.
pub trait GridRules<const N: usize>: Send + Sync {
    const NOTATION: Notation;
    /// Cells that are not joined in this way never affect each other.
    const TOUCHING: Touching;
    /// The search replaces a region by its value once its [`GridRules::size`] is at most this.
    const SMALL: u32;

    /// Visits each position that `player` can move to, in the frame of `grid`.
    fn moves(grid: &Grid<N>, player: Player, visit: impl FnMut(Grid<N>));

    /// The cells that can still matter.
    fn live(grid: &Grid<N>) -> Cells;

    /// The one region that stands for all that are like this one, and whether it is its negative.
    fn normal(region: Grid<N>) -> (Grid<N>, bool);

    /// The cells of each independent region in which play is still possible, in reading order.
    #[inline]
    fn parts(grid: &Grid<N>) -> impl Iterator<Item = Cells> {
        grid.components(Self::live(grid), Self::TOUCHING)
    }

    /// A measure of the work that a region's value takes.
    fn size(region: &Grid<N>) -> u32 {
        region.cells().count_ones()
    }

    /// See [`Ruleset::is_one_of_many`].
    fn is_one_of_many(_region: &Grid<N>) -> bool {
        false
    }

    /// See [`Ruleset::ceiling`].
    fn ceiling(_region: &Grid<N>, _player: Player) -> Option<Game> {
        None
    }

    /// See [`Ruleset::promise`].
    fn promise(option: &Grid<N>, player: Player) -> Option<i32> {
        let mut lead = 0;
        Self::moves(option, player, |_| lead += 1);
        Self::moves(option, player.opponent(), |_| lead -= 2);
        Some(lead)
    }

    /// If the rules forbid this position: the place of a cell that is at fault, and what is wrong with it.
    fn flaw(_grid: &Grid<N>) -> Option<(u32, &'static str)> {
        None
    }
}

/// The ruleset that `G` describes, with what is known of its positions.
pub struct OnGrid<G, const N: usize> {
    tables: LazyLock<Tables<Grid<N>>>,
    rules: PhantomData<G>,
}

impl<G, const N: usize> OnGrid<G, N> {
    pub const fn new() -> Self {
        OnGrid { tables: LazyLock::new(Tables::default), rules: PhantomData }
    }
}

impl<G: GridRules<N>, const N: usize> Ruleset for OnGrid<G, N> {
    type Position = Grid<N>;
    type Error = Infallible;

    #[inline]
    fn moves(&self, grid: &Grid<N>, player: Player, options: &mut Vec<Grid<N>>) -> Result<(), Infallible> {
        G::moves(grid, player, |option| options.push(option));
        Ok(())
    }

    #[inline]
    fn regions(&self, grid: &Grid<N>, regions: &mut Vec<Region<Grid<N>>>) -> Result<(), Infallible> {
        for cells in G::parts(grid) {
            let (position, is_negated) = G::normal(grid.cropped(cells));
            regions.push(Region { position, is_negated });
        }
        Ok(())
    }

    fn tables(&self) -> &Tables<Grid<N>> {
        &self.tables
    }

    fn is_one_of_many(&self, region: &Grid<N>) -> bool {
        G::is_one_of_many(region)
    }

    #[inline]
    fn ceiling(&self, region: &Grid<N>, player: Player) -> Option<Game> {
        G::ceiling(region, player)
    }

    #[inline]
    fn is_small(&self, region: &Grid<N>) -> Option<bool> {
        Some(G::size(region) <= G::SMALL)
    }

    #[inline]
    fn promise(&self, option: &Grid<N>, player: Player) -> Option<i32> {
        G::promise(option, player)
    }
}
