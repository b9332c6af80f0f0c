//! The value of a grid: the sum of its regions, each looked up under its normal form.

use super::Ruleset;
use super::grid::Grid;
use crate::engine::{Game, Player};
use crate::runtime::{halt, parallel};
use indexmap::IndexSet;
use smallvec::SmallVec;
use std::ops::ControlFlow;

/// A region of fewer cells takes less time than sharing it out would.
const CELLS_WORTH_SHARING: u32 = 12;
const TASKS_A_THREAD: usize = 32;

/// The independent regions in which play is still possible, in reading order.
#[inline]
pub fn regions<R: Ruleset<N>, const N: usize>(grid: &Grid<N>) -> impl Iterator<Item = Grid<N>> {
    grid.components(R::live(grid), R::TOUCHING).map(|cells| grid.cropped(cells))
}

pub fn value_on_every_core<R: Ruleset<N>, const N: usize>(grid: &Grid<N>) -> Game {
    if grid.cells().count_ones() >= CELLS_WORTH_SHARING && parallel::has_idle_threads() {
        let tasks = tasks::<R, N>(grid, TASKS_A_THREAD * parallel::threads() as usize);
        let solve = |task: u64| ControlFlow::Continue(region_value::<R, N>(tasks[task as usize]));
        parallel::in_order(tasks.len() as u64, solve, |_| ControlFlow::Continue(()));
    }
    value::<R, N>(grid)
}

/// About `wanted` regions a few moves ahead, all of which the value of `grid` needs.
/// Threads that solve them meet in the table, which is all that they share.
fn tasks<R: Ruleset<N>, const N: usize>(grid: &Grid<N>, wanted: usize) -> Vec<Grid<N>> {
    let unsolved = |grid: &Grid<N>, found: &mut IndexSet<Grid<N>>| {
        let normal = regions::<R, N>(grid).map(|region| R::normal(region).0);
        found.extend(normal.filter(|region| R::table().get(region).is_none()));
    };
    let mut found = IndexSet::new();
    unsolved(grid, &mut found);
    let mut opened = 0;
    while found.len() < wanted
        && let Some(&region) = found.get_index(opened)
    {
        opened += 1;
        // Under a ceiling most options are never looked at.
        for player in Player::BOTH.into_iter().filter(|&player| R::ceiling(&region, player).is_none()) {
            R::moves(&region, player, |option| unsolved(&option, &mut found));
        }
    }
    found.into_iter().rev().collect()
}

#[inline]
fn value<R: Ruleset<N>, const N: usize>(grid: &Grid<N>) -> Game {
    let values = regions::<R, N>(grid).map(|region| {
        let (normal, negated) = R::normal(region);
        let value = region_value::<R, N>(normal);
        if negated { -value } else { value }
    });
    values.reduce(|sum, value| sum + value).unwrap_or(Game::ZERO)
}

fn region_value<R: Ruleset<N>, const N: usize>(region: Grid<N>) -> Game {
    R::table().get_or_compute(region, || {
        let [left, right] = Player::BOTH.map(|player| {
            let ceiling = R::ceiling(&region, player);
            let mut options = SmallVec::<[Game; 24]>::new();
            R::moves(&region, player, |option| {
                if ceiling.is_none() || options.last() != ceiling.as_ref() {
                    halt::checkpoint();
                    let value = value::<R, N>(&option);
                    if !options.contains(&value) {
                        options.push(value);
                    }
                }
            });
            options
        });
        Game::from_options(&left, &right)
    })
}
