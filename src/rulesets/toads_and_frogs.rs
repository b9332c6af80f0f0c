//! Toads and Frogs: toads go right and frogs left, by a step or by a jump over one of the others.

use super::grid::{Cells, Grid, GridRules, Notation, OnGrid, Touching, each};
use crate::engine::Player;

pub static RULESET: OnGrid<ToadsAndFrogs, 3> = OnGrid::new();

pub const HELP: &str = r#"
The value of a strip of Toads and Frogs: `t` for Left's toads, which go right, `f` for Right's
frogs, which go left, `.` for an empty cell and `#` for a wall. `x` and `o` stand for `t` and `f`,
and `|` separates strips of any lengths.

> toads_and_frogs("t.tff")
^
"#;

pub struct ToadsAndFrogs;

/// Where the player's `pieces` land by a step, or by a jump over one of `hurdles`.
/// With the opponent as the player, it is where the pieces would have come from.
fn landings(grid: &Grid<3>, player: Player, pieces: Cells, hurdles: Cells) -> Cells {
    let forward = if player == Player::Left { (0, 1) } else { (0, -1) };
    let next = grid.step(pieces, forward);
    next | grid.step(next & hurdles, forward)
}

impl GridRules<3> for ToadsAndFrogs {
    const NOTATION: Notation = Notation {
        layers: b".tf",
        blank: b'#',
        aliases: &[(b'x', b't'), (b'o', b'f')],
        legend: "`t` for Left's toads, `f` for Right's frogs, `.` for an empty cell and `#` for a wall",
    };
    const SMALL: u32 = 8;
    const TOUCHING: Touching = Touching::InRows;

    fn moves(grid: &Grid<3>, player: Player, mut visit: impl FnMut(Grid<3>)) {
        let (mine, theirs) = (1 + player as usize, 1 + player.opponent() as usize);
        for from in each(grid.layers[mine]) {
            for to in each(landings(grid, player, from, grid.layers[theirs]) & grid.layers[0]) {
                let mut next = *grid;
                next.layers[0] ^= from | to;
                next.layers[mine] ^= from | to;
                visit(next);
            }
        }
    }

    /// A piece is as good as a wall unless it can land on a cell that may some day be empty.
    fn live(grid: &Grid<3>) -> Cells {
        let [empty, toads, frogs] = grid.layers;
        let mut open = empty;
        loop {
            let free = toads & landings(grid, Player::Right, open, frogs)
                | frogs & landings(grid, Player::Left, open, toads);
            if empty | free == open {
                return grid.flood(free, open, Self::TOUCHING);
            }
            open = empty | free;
        }
    }

    fn normal(region: Grid<3>) -> (Grid<3>, bool) {
        (region, false).min((region.half_turned().with_colours_swapped(), true))
    }
}
