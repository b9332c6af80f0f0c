//! Boards as users write them. They may be of any size, so long as each region fits a grid.

use super::amazons::Amazons;
use super::clobber::Clobber;
use super::domineering::Domineering;
use super::grid::{Grid, MOST_CELLS, Touching};
use super::toads_and_frogs::ToadsAndFrogs;
use super::{Notation, Ruleset, solver};
use crate::engine::{Game, Player};
use crate::runtime::{halt, limits};
use std::fmt;

/// The rulesets that are written in Rust.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Rules {
    Domineering,
    Amazons,
    Clobber,
    ToadsAndFrogs,
}

/// Calls a function that is generic over rulesets, for the one that `$rules` names.
macro_rules! for_rules {
    ($rules:expr, $function:ident($($argument:expr),*)) => {
        match $rules {
            Rules::Domineering => $function::<Domineering, 1>($($argument),*),
            Rules::Amazons => $function::<Amazons, 3>($($argument),*),
            Rules::Clobber => $function::<Clobber, 2>($($argument),*),
            Rules::ToadsAndFrogs => $function::<ToadsAndFrogs, 3>($($argument),*),
        }
    };
}

impl Rules {
    fn description(self) -> (Notation, Touching) {
        fn describe<R: Ruleset<N>, const N: usize>() -> (Notation, Touching) {
            (R::NOTATION, R::TOUCHING)
        }
        for_rules!(self, describe())
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Position {
    rules: Rules,
    width: usize,
    /// The symbol in each cell, row by row.
    symbols: Box<[u8]>,
}

/// Rows and columns count from 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BoardError {
    Ragged { row: usize, length: usize, expected: usize },
    Misspelt { row: usize, column: usize, symbol: char, legend: &'static str },
    RegionTooLarge { row: usize, height: usize, width: usize },
}

/// Connected cells, and the rectangle round them.
struct Region {
    places: Vec<usize>,
    top: usize,
    left: usize,
    height: usize,
    width: usize,
}

impl Position {
    /// Reads rows separated by `|`. Letters may be in either case.
    pub fn parse(rules: Rules, text: &str) -> Result<Position, BoardError> {
        let (Notation { layers, blank, legend }, _) = rules.description();
        let width = text.chars().take_while(|&symbol| symbol != '|').count();
        let mut symbols = Vec::with_capacity(text.len());
        for (line, row) in text.split('|').zip(1..) {
            for (symbol, column) in line.chars().zip(1..) {
                let known = u8::try_from(symbol.to_ascii_lowercase()).ok();
                let known = known.filter(|known| *known == blank || layers.contains(known));
                symbols.push(known.ok_or(BoardError::Misspelt { row, column, symbol, legend })?);
            }
            if line.len() != width {
                return Err(BoardError::Ragged { row, length: line.len(), expected: width });
            }
        }
        let position = Position { rules, width, symbols: symbols.into() };
        position
            .connected()
            .try_for_each(|region| check_size(region.top + 1, region.height, region.width))?;
        Ok(position)
    }

    /// A Domineering board on which nothing has been played.
    pub fn empty_rectangle(height: usize, width: usize) -> Result<Position, BoardError> {
        check_size(1, height, width)?;
        Ok(Position { rules: Rules::Domineering, width, symbols: vec![b'.'; height * width].into() })
    }

    pub(super) fn of<const N: usize>(rules: Rules, grid: &Grid<N>) -> Position {
        let (notation, _) = rules.description();
        let symbols =
            (0..grid.height * grid.width).map(|at| symbol_at(grid, at as usize, notation)).collect();
        Position { rules, width: grid.width as usize, symbols }
    }

    pub fn value(&self) -> Game {
        fn value<R: Ruleset<N>, const N: usize>(position: &Position) -> Game {
            let grids = position.connected().map(|region| position.grid(&region));
            grids.map(|grid| solver::value_on_every_core::<R, N>(&grid)).sum()
        }
        for_rules!(self.rules, value(self))
    }

    /// The whole board after each of the player's moves, region by region in reading order.
    pub fn options(&self, player: Player) -> Vec<Position> {
        fn options<R: Ruleset<N>, const N: usize>(position: &Position, player: Player) -> Vec<Position> {
            let mut options = Vec::new();
            for region in position.connected() {
                R::moves(&position.grid(&region), player, |grid| {
                    limits::TEXT_LENGTH.check(((options.len() + 1) * position.symbols.len()) as u64);
                    let mut option = position.clone();
                    for &place in &region.places {
                        option.symbols[place] =
                            symbol_at(&grid, position.within(&region, place), R::NOTATION);
                    }
                    options.push(option);
                });
            }
            options
        }
        for_rules!(self.rules, options(self, player))
    }

    /// The independent regions in which play is still possible, each in its own rectangle.
    pub fn parts(&self) -> Vec<Position> {
        fn parts<R: Ruleset<N>, const N: usize>(position: &Position) -> Vec<Position> {
            let mut parts = Vec::new();
            for grid in position.connected().map(|region| position.grid(&region)) {
                parts.extend(solver::regions::<R, N>(&grid).map(|part| Position::of(position.rules, &part)));
            }
            parts
        }
        for_rules!(self.rules, parts(self))
    }

    fn connected(&self) -> impl Iterator<Item = Region> {
        let (notation, touching) = self.rules.description();
        let mut unseen: Vec<bool> = self.symbols.iter().map(|&symbol| symbol != notation.blank).collect();
        (0..unseen.len()).filter_map(move |start| {
            let mut places = std::mem::take(&mut unseen[start]).then(|| vec![start])?;
            let (top, mut left) = (start / self.width, start % self.width);
            let (mut bottom, mut right, mut next) = (top, left, 0);
            while let Some(&place) = places.get(next) {
                halt::checkpoint();
                next += 1;
                let (row, column) = (place / self.width, place % self.width);
                (bottom, left, right) = (bottom.max(row), left.min(column), right.max(column));
                places.extend(touching.directions().iter().filter_map(|&(down, across)| {
                    let column = column.checked_add_signed(across.into()).filter(|&to| to < self.width)?;
                    let place = row.checked_add_signed(down.into())? * self.width + column;
                    std::mem::take(unseen.get_mut(place)?).then_some(place)
                }));
            }
            Some(Region { places, top, left, height: bottom + 1 - top, width: right + 1 - left })
        })
    }

    /// Turns a place on the board into a place in the region's rectangle.
    fn within(&self, region: &Region, place: usize) -> usize {
        (place / self.width - region.top) * region.width + place % self.width - region.left
    }

    fn grid<const N: usize>(&self, region: &Region) -> Grid<N> {
        let (notation, _) = self.rules.description();
        let layers = std::array::from_fn(|layer| {
            let places = region.places.iter().filter(|&&place| self.symbols[place] == notation.layers[layer]);
            places.fold(0, |cells, &place| cells | 1 << self.within(region, place))
        });
        Grid { height: region.height as u32, width: region.width as u32, layers }
    }
}

fn symbol_at<const N: usize>(grid: &Grid<N>, place: usize, notation: Notation) -> u8 {
    let layer = grid.layers.iter().position(|cells| cells >> place & 1 == 1);
    layer.map_or(notation.blank, |layer| notation.layers[layer])
}

fn check_size(row: usize, height: usize, width: usize) -> Result<(), BoardError> {
    match height.saturating_mul(width) <= MOST_CELLS {
        true => Ok(()),
        false => Err(BoardError::RegionTooLarge { row, height, width }),
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(
            &self.symbols.chunks(self.width.max(1)).collect::<Vec<_>>().join(&b'|'),
        ))
    }
}

impl BoardError {
    pub fn advice(&self) -> String {
        match self {
            BoardError::Ragged { .. } => "rows are separated by `|`, and all have the same length".into(),
            BoardError::Misspelt { legend, .. } => format!("write {legend}, with `|` between rows"),
            BoardError::RegionTooLarge { .. } => {
                format!("each connected region must fit a rectangle of {MOST_CELLS} cells")
            }
        }
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            BoardError::Ragged { row, length, expected } => {
                write!(f, "row {row} of the board has length {length}, but row 1 has length {expected}")
            }
            BoardError::Misspelt { row, column, symbol, .. } => {
                write!(f, "row {row} of the board has the unknown symbol {symbol:?} in column {column}")
            }
            BoardError::RegionTooLarge { row, height, width } => {
                write!(f, "the region that starts in row {row} is too large, at {height} by {width}")
            }
        }
    }
}
