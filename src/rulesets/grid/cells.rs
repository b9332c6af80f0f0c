//! Bitboards: a rectangle of up to 128 cells, row by row from bit 0.

pub type Cells = u128;

pub const MOST_CELLS: usize = Cells::BITS as usize;

/// Which cells are neighbours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Touching {
    InRows,
    BySides,
    BySidesOrCorners,
}

/// A step, as rows down and columns right.
pub type Direction = (i8, i8);

impl Touching {
    pub const fn directions(self) -> &'static [Direction] {
        match self {
            Touching::InRows => &[(0, -1), (0, 1)],
            Touching::BySides => &[(-1, 0), (0, -1), (0, 1), (1, 0)],
            Touching::BySidesOrCorners => {
                &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
            }
        }
    }
}

/// One set of cells for each thing that a cell can hold. Left's and Right's pieces come last.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Grid<const N: usize> {
    pub height: u32,
    pub width: u32,
    pub layers: [Cells; N],
}

/// The first column, for each width.
static FIRST_COLUMN: [Cells; MOST_CELLS + 1] = {
    let mut columns = [0; MOST_CELLS + 1];
    let mut width = 1;
    while width <= MOST_CELLS {
        let mut cell = 0;
        while cell < MOST_CELLS {
            columns[width] |= 1 << cell;
            cell += width;
        }
        width += 1;
    }
    columns
};

/// The first `count` cells, where `count` is not 0.
#[inline]
fn first(count: u32) -> Cells {
    Cells::MAX >> (Cells::BITS - count)
}

#[inline]
pub fn count(cells: Cells) -> i32 {
    cells.count_ones() as i32
}

/// Each cell of a set on its own, in reading order.
#[inline]
pub fn each(mut cells: Cells) -> impl Iterator<Item = Cells> {
    std::iter::from_fn(move || {
        let cell = cells & cells.wrapping_neg();
        cells ^= cell;
        (cell != 0).then_some(cell)
    })
}

impl<const N: usize> Grid<N> {
    #[inline]
    pub fn cells(&self) -> Cells {
        self.layers.iter().fold(0, |all, layer| all | layer)
    }

    /// Where a step takes `cells`. Those that leave by the bottom edge land on no layer.
    #[inline(always)]
    pub fn step(&self, cells: Cells, (down, right): Direction) -> Cells {
        let edge = FIRST_COLUMN[self.width as usize];
        let cells = match right {
            0 => cells,
            1 => (cells << 1) & !edge,
            _ => (cells & !edge) >> 1,
        };
        match down {
            0 => cells,
            1 => cells.unbounded_shl(self.width),
            _ => cells.unbounded_shr(self.width),
        }
    }

    #[inline(always)]
    pub fn neighbours(&self, cells: Cells, touching: Touching) -> Cells {
        let beside = self.step(cells, (0, -1)) | self.step(cells, (0, 1));
        let rows = match touching {
            Touching::InRows => return beside,
            Touching::BySides => cells,
            Touching::BySidesOrCorners => cells | beside,
        };
        beside | self.step(rows, (-1, 0)) | self.step(rows, (1, 0))
    }

    /// The cells of `within` that are joined to `seeds`.
    #[inline(always)]
    pub fn flood(&self, mut seeds: Cells, within: Cells, touching: Touching) -> Cells {
        loop {
            let grown = (seeds | self.neighbours(seeds, touching)) & within;
            if grown == seeds || grown == within {
                return grown;
            }
            seeds = grown;
        }
    }

    /// The connected parts of `cells`, in reading order.
    #[inline(always)]
    pub fn components(&self, mut cells: Cells, touching: Touching) -> impl Iterator<Item = Cells> {
        std::iter::from_fn(move || {
            let part = self.flood(each(cells).next()?, cells, touching);
            cells ^= part;
            Some(part)
        })
    }

    /// Only `cells`, of which there are some, in the smallest rectangle that holds them.
    #[inline]
    pub fn cropped(&self, cells: Cells) -> Grid<N> {
        let top = cells.trailing_zeros() / self.width;
        let height = cells.ilog2() / self.width + 1 - top;
        let rows = (top..top + height).map(|row| cells >> (row * self.width));
        let columns = rows.fold(0, |all, row| all | row) & first(self.width);
        let left = columns.trailing_zeros();
        let width = columns.ilog2() + 1 - left;
        let layers = self.layers.map(|layer| {
            let layer = (layer & cells) >> (top * self.width + left);
            if width == self.width {
                return layer;
            }
            (0..height)
                .fold(0, |all, row| all | (layer >> (row * self.width) & first(width)) << (row * width))
        });
        Grid { height, width, layers }
    }

    #[inline]
    fn upside_down(self) -> Grid<N> {
        let flip = |layer: Cells| {
            let rows = (0..self.height).map(|row| layer >> (row * self.width) & first(self.width));
            rows.fold(0, |all: Cells, row| all.unbounded_shl(self.width) | row)
        };
        Grid { layers: self.layers.map(flip), ..self }
    }

    #[inline]
    pub fn half_turned(self) -> Grid<N> {
        let spare = Cells::BITS - self.width * self.height;
        Grid { layers: self.layers.map(|layer| layer.reverse_bits() >> spare), ..self }
    }

    #[inline]
    pub fn transposed(self) -> Grid<N> {
        let transpose = |layer: Cells| {
            let mut turned = 0;
            for row in 0..self.height {
                for cell in each(layer >> (row * self.width) & first(self.width)) {
                    turned |= 1 << (cell.trailing_zeros() * self.height + row);
                }
            }
            turned
        };
        Grid { height: self.width, width: self.height, layers: self.layers.map(transpose) }
    }

    #[inline]
    pub fn with_colours_swapped(mut self) -> Grid<N> {
        self.layers.swap(N - 2, N - 1);
        self
    }

    /// The least of the four images that keep rows as rows.
    #[inline]
    pub fn least_reflection(self) -> Grid<N> {
        let flipped = self.upside_down();
        let layers = self.layers.min(flipped.layers);
        Grid { layers: layers.min(self.half_turned().layers).min(flipped.half_turned().layers), ..self }
    }

    /// The least of all eight images, and whether its rows were columns.
    #[inline]
    pub fn least_image(self) -> (Grid<N>, bool) {
        let upright = || (self.least_reflection(), false);
        let turned = || (self.transposed().least_reflection(), true);
        match self.height.cmp(&self.width) {
            std::cmp::Ordering::Less => upright(),
            std::cmp::Ordering::Greater => turned(),
            std::cmp::Ordering::Equal => upright().min(turned()),
        }
    }

    /// The least image in either colouring, and whether the colours were swapped.
    #[inline]
    pub fn least_colouring(self) -> (Grid<N>, bool) {
        let least = |grid: Grid<N>| {
            let flipped = grid.upside_down();
            let mut least = (grid.layers, false);
            for image in [grid, flipped, grid.half_turned(), flipped.half_turned()] {
                least = least.min((image.layers, false)).min((image.with_colours_swapped().layers, true));
            }
            (Grid { layers: least.0, ..grid }, least.1)
        };
        match self.height.cmp(&self.width) {
            std::cmp::Ordering::Less => least(self),
            std::cmp::Ordering::Greater => least(self.transposed()),
            std::cmp::Ordering::Equal => least(self).min(least(self.transposed())),
        }
    }
}
