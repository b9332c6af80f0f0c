//! Clobber: a stone moves onto a neighbouring enemy stone, which is removed.

use super::grid::{Cells, Grid, Touching, each};
use super::{Notation, Ruleset, TABLE_BYTES};
use crate::engine::{Game, Player};
use crate::runtime::cache::SharedCache;
use std::sync::LazyLock;

pub struct Clobber;

impl Ruleset<2> for Clobber {
    const NOTATION: Notation = Notation {
        layers: b"xo",
        blank: b'.',
        legend: "`x` for Left's stones, `o` for Right's and `.` for an empty cell",
    };
    const TOUCHING: Touching = Touching::BySides;

    fn moves(grid: &Grid<2>, player: Player, mut visit: impl FnMut(Grid<2>)) {
        let (mine, theirs) = (player as usize, player.opponent() as usize);
        for stone in each(grid.layers[mine]) {
            for victim in each(grid.neighbours(stone, Self::TOUCHING) & grid.layers[theirs]) {
                let mut next = *grid;
                next.layers[mine] ^= stone | victim;
                next.layers[theirs] ^= victim;
                visit(next);
            }
        }
    }

    /// A group of one colour is dead.
    fn live(grid: &Grid<2>) -> Cells {
        let [left, right] = grid.layers;
        grid.flood(left & grid.neighbours(right, Self::TOUCHING), left | right, Self::TOUCHING)
    }

    fn normal(region: Grid<2>) -> (Grid<2>, bool) {
        region.least_colouring()
    }

    fn table() -> &'static SharedCache<Grid<2>, Game> {
        static TABLE: LazyLock<SharedCache<Grid<2>, Game>> = LazyLock::new(|| SharedCache::new(TABLE_BYTES));
        &TABLE
    }
}
