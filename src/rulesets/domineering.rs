//! Domineering: Left lays dominoes vertically, Right horizontally.

use super::grid::{Cells, Grid, MOST_CELLS, Touching, each};
use super::{Notation, Position, Rules, Ruleset, TABLE_BYTES};
use crate::engine::{Game, Player};
use crate::runtime::cache::SharedCache;
use crate::runtime::halt::{self, Reason};
use crate::runtime::limits;
use rustc_hash::FxHashSet;
use std::sync::LazyLock;

pub struct Domineering;

impl Ruleset<1> for Domineering {
    const NOTATION: Notation =
        Notation { layers: b".", blank: b'#', legend: "`.` for an empty cell and `#` for a filled one" };
    const TOUCHING: Touching = Touching::BySides;

    #[inline]
    fn moves(grid: &Grid<1>, player: Player, mut visit: impl FnMut(Grid<1>)) {
        let [empty] = grid.layers;
        let (forth, back) = if player == Player::Left { ((1, 0), (-1, 0)) } else { ((0, 1), (0, -1)) };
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

    fn table() -> &'static SharedCache<Grid<1>, Game> {
        static TABLE: LazyLock<SharedCache<Grid<1>, Game>> = LazyLock::new(|| SharedCache::new(TABLE_BYTES));
        &TABLE
    }
}

/// The connected regions of 1 to `most` cells, smallest first. Of those that are reflections of
/// each other one is listed; a quarter turn swaps the players, and so gives another region.
pub fn domineering_regions(most: u64) -> Vec<Position> {
    let mut all: Vec<Grid<1>> = Vec::new();
    let mut latest = vec![Grid { height: 1, width: 1, layers: [1] }];
    for size in 1..=most {
        if size > 1 {
            let grown = latest.iter().inspect(|_| halt::checkpoint()).flat_map(with_one_more_cell);
            latest = grown.collect::<FxHashSet<_>>().into_iter().collect();
            latest.sort_unstable();
        }
        all.extend(&latest);
        // From five cells on, each size has over three times as many regions as the last.
        let growth = if size < 5 { 1 } else { 3u64.saturating_pow((most - size).min(64) as u32) };
        limits::LIST_LENGTH.check(growth.saturating_mul(latest.len() as u64).max(all.len() as u64));
    }
    all.iter().inspect(|_| halt::checkpoint()).map(|grid| Position::of(Rules::Domineering, grid)).collect()
}

fn with_one_more_cell(region: &Grid<1>) -> impl Iterator<Item = Grid<1>> {
    let (height, width) = (region.height + 2, region.width + 2);
    if (height * width) as usize > MOST_CELLS {
        halt::stop(Reason::TooLarge("regions can be listed up to 18 cells"));
    }
    let places = each(region.cells()).map(Cells::trailing_zeros);
    let cells =
        places.fold(0, |all, at| all | 1 << ((at / region.width + 1) * width + at % region.width + 1));
    let framed = Grid { height, width, layers: [cells] };
    each(framed.neighbours(cells, Touching::BySides) & !cells)
        .map(move |cell| Grid { layers: [cells | cell], ..framed }.cropped(cells | cell).least_reflection())
}
