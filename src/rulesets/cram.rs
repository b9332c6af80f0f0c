//! Cram: Domineering in which both players may lay a domino either way.

use super::domineering::Domineering;
use super::grid::{Cells, Grid, GridRules, Notation, OnGrid, Touching, count};
use crate::engine::Player;

pub static RULESET: OnGrid<Cram, 1> = OnGrid::new();

pub const HELP: &str = r#"
The value of a Cram board, on which both players lay dominoes either way. It is written as for
`domineering`.

> [cram(2, 3), cram("...|.#.|...")]
[*, 0]
"#;

pub struct Cram;

impl GridRules<1> for Cram {
    const NOTATION: Notation = Domineering::NOTATION;
    const TOUCHING: Touching = Touching::BySides;
    const SMALL: u32 = 12;

    fn moves(grid: &Grid<1>, _: Player, mut visit: impl FnMut(Grid<1>)) {
        for player in Player::BOTH {
            Domineering::moves(grid, player, &mut visit);
        }
    }

    fn live(grid: &Grid<1>) -> Cells {
        Domineering::live(grid)
    }

    fn normal(region: Grid<1>) -> (Grid<1>, bool) {
        (region.least_image().0, false)
    }

    /// The smaller the largest region is, the less there is to search.
    fn promise(option: &Grid<1>, _: Player) -> Option<i32> {
        Some(-Self::parts(option).map(count).max().unwrap_or(0))
    }
}
