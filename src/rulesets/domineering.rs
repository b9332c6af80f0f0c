//! Domineering: Left lays dominoes vertically, Right horizontally.

use super::grid::{Cells, Direction, Grid, GridRules, Notation, OnGrid, Touching, count, each};
use crate::engine::Player;

pub static RULESET: OnGrid<Domineering, 1> = OnGrid::new();

pub const HELP: &str = r#"
The value of a Domineering board, on which Left plays vertically. Give the numbers of rows and
columns, or a string with `.` for an empty cell, `#` for a filled one and `|` between rows.

> [domineering(2, 3), domineering("..#|..#|...")]
[{2|-1/2}, {1/2|-2}]
"#;

pub struct Domineering;

/// From the first cell of a player's domino to its second, and back.
#[inline]
fn steps(player: Player) -> (Direction, Direction) {
    if player == Player::Left { ((1, 0), (-1, 0)) } else { ((0, 1), (0, -1)) }
}

#[inline]
fn dominoes_that_fit(grid: &Grid<1>, cells: Cells, player: Player) -> i32 {
    let (forth, back) = steps(player);
    let (mut starts, mut dominoes) = (cells & grid.step(cells, back), 0);
    while starts != 0 {
        let foremost = starts & !grid.step(starts, forth);
        dominoes += count(foremost);
        starts &= !(foremost | grid.step(foremost, forth));
    }
    dominoes
}

impl GridRules<1> for Domineering {
    const NOTATION: Notation = Notation {
        layers: b".",
        blank: b'#',
        aliases: &[],
        legend: "`.` for an empty cell and `#` for a filled one",
    };
    const SMALL: u32 = 10;
    const TOUCHING: Touching = Touching::BySides;

    #[inline]
    fn moves(grid: &Grid<1>, player: Player, mut visit: impl FnMut(Grid<1>)) {
        let [empty] = grid.layers;
        let (forth, back) = steps(player);
        for cell in each(empty & grid.step(empty, back)) {
            visit(Grid { layers: [empty ^ cell ^ grid.step(cell, forth)], ..*grid });
        }
    }

    #[inline]
    fn live(grid: &Grid<1>) -> Cells {
        grid.cells() & grid.neighbours(grid.cells(), Self::TOUCHING)
    }

    #[inline]
    fn normal(region: Grid<1>) -> (Grid<1>, bool) {
        region.least_image()
    }

    /// A survey of all such regions would push out of the table the smaller ones that they all need.
    fn is_one_of_many(region: &Grid<1>) -> bool {
        Self::size(region) >= 15
    }

    /// The dominoes that each player has room for, and again those that the other cannot prevent.
    fn promise(option: &Grid<1>, player: Player) -> Option<i32> {
        let [empty] = option.layers;
        let room = |side: Player| {
            let (forth, back) = steps(side.opponent());
            let safe = empty & !option.step(empty, forth) & !option.step(empty, back);
            dominoes_that_fit(option, empty, side) + dominoes_that_fit(option, safe, side)
        };
        Some(room(player) - room(player.opponent()))
    }
}
