//! The connected sets of cells, listed in a few bytes each.

use super::grid::{Cells, Grid};
use crate::runtime::halt::{self, Reason};
use crate::runtime::parallel;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

const MOST_CELLS: usize = 18;

/// Work is shared out by the shapes of this size, each with all that grow from it.
const SEED_CELLS: usize = 6;
const SEEDS: u64 = 216;

/// Of each set of reflections the least, in order of size, then of height, of width and of cells.
pub struct Polyominoes {
    blocks: Vec<Block>,
    len: u64,
}

/// The shapes of one size that fill one rectangle.
struct Block {
    /// How many shapes come before these.
    start: u64,
    frame: Frame,
    packed: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Frame {
    size: usize,
    height: usize,
    width: usize,
}

impl Frame {
    fn bytes(self) -> usize {
        (self.height * self.width).div_ceil(8)
    }

    fn pack(self, cells: Cells, packed: &mut Vec<u8>) {
        packed.extend_from_slice(&cells.to_le_bytes()[..self.bytes()]);
    }
}

fn unpack(bytes: &[u8]) -> Cells {
    bytes.iter().rev().fold(0, |cells, &byte| cells << 8 | Cells::from(byte))
}

impl Polyominoes {
    pub const MOST_CELLS: u64 = MOST_CELLS as u64;

    /// Those of 1 to `most` cells.
    pub fn up_to(most: u64) -> Polyominoes {
        if most > Polyominoes::MOST_CELLS {
            halt::stop(Reason::TooLarge("regions can be listed up to 18 cells"));
        }
        let most = most as usize;
        let mut found = BTreeMap::<Frame, Vec<u8>>::new();
        let seeds = if most < SEED_CELLS { most.min(1) as u64 } else { SEEDS };
        parallel::in_order(
            seeds,
            |seed| ControlFlow::Continue(Growth::from_seed(most, seed)),
            |share| {
                share.into_iter().for_each(|(frame, packed)| found.entry(frame).or_default().extend(packed));
                ControlFlow::Continue(())
            },
        );
        let mut list = Polyominoes { blocks: Vec::new(), len: 0 };
        for (frame, unsorted) in found {
            halt::checkpoint();
            let mut shapes: Vec<Cells> = unsorted.chunks(frame.bytes()).map(unpack).collect();
            shapes.sort_unstable();
            let mut packed = Vec::with_capacity(unsorted.len());
            shapes.iter().for_each(|&cells| frame.pack(cells, &mut packed));
            list.blocks.push(Block { start: list.len, frame, packed });
            list.len += shapes.len() as u64;
        }
        list
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// The shape at `index`, which must be below the length.
    pub fn get(&self, index: u64) -> Grid<1> {
        let Block { start, frame, packed } =
            &self.blocks[self.blocks.partition_point(|block| block.start <= index) - 1];
        let cells = unpack(&packed[(index - start) as usize * frame.bytes()..][..frame.bytes()]);
        Grid { height: frame.height as u32, width: frame.width as u32, layers: [cells] }
    }
}

/// A row and a column. Shapes grow from the middle of row 1, and never into row 0.
type Place = (usize, u32);

const ORIGIN: Place = (1, 32);

/// Redelmeier's method, which meets each shape once: a cell that has been passed over is not offered again.
struct Growth {
    most: usize,
    seed: u64,
    seeds_met: u64,
    rows: [u64; MOST_CELLS + 2],
    offered: [u64; MOST_CELLS + 2],
    offers: Vec<Place>,
    found: BTreeMap<Frame, Vec<u8>>,
}

impl Growth {
    /// The shapes that grow from one seed. Those that are smaller than any seed go with the first.
    fn from_seed(most: usize, seed: u64) -> BTreeMap<Frame, Vec<u8>> {
        let (rows, mut offered) = ([0; MOST_CELLS + 2], [0; MOST_CELLS + 2]);
        // The origin is a shape's first cell in reading order.
        (offered[0], offered[1]) = (u64::MAX, (2 << ORIGIN.1) - 1);
        let mut growth =
            Growth { most, seed, seeds_met: 0, rows, offered, offers: vec![ORIGIN], found: BTreeMap::new() };
        growth.grow(0, 1, 0, 0);
        growth.found
    }

    /// Tries each offer from `first` on as the `size`th cell of a shape that has `height` and `columns` so far.
    fn grow(&mut self, first: usize, size: usize, height: usize, columns: u64) {
        halt::checkpoint();
        let end = self.offers.len();
        for index in first..end {
            if size == SEED_CELLS {
                self.seeds_met += 1;
                if self.seeds_met != self.seed + 1 {
                    continue;
                }
            }
            let (row, column) = self.offers[index];
            let (height, columns) = (height.max(row), columns | 1 << column);
            self.rows[row] ^= 1 << column;
            if size >= SEED_CELLS || self.seed == 0 {
                self.keep_if_least(size, height, columns);
            }
            if size < self.most {
                for (row, column) in
                    [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]
                {
                    if self.offered[row] & 1 << column == 0 {
                        self.offered[row] |= 1 << column;
                        self.offers.push((row, column));
                    }
                }
                self.grow(index + 1, size + 1, height, columns);
                self.offers.drain(end..).for_each(|(row, column)| self.offered[row] ^= 1 << column);
            }
            self.rows[row] ^= 1 << column;
        }
    }

    fn keep_if_least(&mut self, size: usize, height: usize, columns: u64) {
        let rows = &self.rows[1..=height];
        let plain = |row: &u64| row >> columns.trailing_zeros();
        let mirrored = |row: &u64| row.reverse_bits() >> columns.leading_zeros();
        // The last row is the most significant.
        let shape = || rows.iter().rev().map(plain);
        if shape().le(rows.iter().map(plain))
            && shape().le(rows.iter().rev().map(mirrored))
            && shape().le(rows.iter().map(mirrored))
        {
            let frame = Frame { size, height, width: columns.count_ones() as usize };
            let cells = shape().fold(0, |cells, row| cells << frame.width | Cells::from(row));
            frame.pack(cells, self.found.entry(frame).or_default());
        }
    }
}
