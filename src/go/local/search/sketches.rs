//! Exact walls, each with a copy in floats. The floats choose what to search next, and spare exact arithmetic where
//! their rounding cannot matter.

use crate::engine::ko::{Handle, WallTable};
use crate::engine::{Corner, Player, Rational};
use std::ops::Range;

pub type Wall = Handle<i32>;

/// Floats that are this close stand for the same number.
pub const TOLERANCE: f64 = 1e-11;

/// Most corners lie on a grid this fine. Two such walls that seem to touch do touch, since floats are far finer.
const GRID: u32 = 256 * 27 * 5 * 7;
/// Less than a step of that grid, and far more than any rounding.
const CLEAR_GAP: f64 = 1e-6;

/// The straight piece `at_zero + slope * t`, from the temperature `from` up.
#[derive(Clone, Copy)]
struct Line {
    from: f64,
    at_zero: f64,
    slope: f64,
}

#[derive(Clone, Default)]
pub struct Sketched {
    exact: WallTable<i32>,
    lines: Vec<Line>,
    /// For each shape, the places of its lines, and whether its corners lie on the grid.
    sketches: Vec<(Range<u32>, bool)>,
}

/// 1 for Black and -1 for White.
#[inline]
pub fn sign(player: Player) -> f64 {
    if player == Player::Left { 1.0 } else { -1.0 }
}

impl Sketched {
    pub fn exact(&self) -> &WallTable<i32> {
        &self.exact
    }

    #[inline]
    fn sketch(&self, shape: usize) -> &[Line] {
        let places = &self.sketches[shape].0;
        &self.lines[places.start as usize..places.end as usize]
    }

    /// Makes a wall, and sketches whatever is new.
    #[inline]
    pub fn make(&mut self, work: impl FnOnce(&mut WallTable<i32>) -> Wall) -> Wall {
        let made = work(&mut self.exact);
        while let Some(shape) = self.exact.shapes().get_index(self.sketches.len()) {
            let line = |corner: &Corner<Rational>| {
                let (from, slope) = (corner.t.roughly(), corner.slope as f64);
                Line { from, at_zero: corner.value.roughly() - slope * from, slope }
            };
            let start = self.lines.len() as u32;
            self.lines.extend(shape.corners().iter().map(line));
            let is_on_grid =
                |corner: &Corner<Rational>| corner.t.is_on_grid(GRID) && corner.value.is_on_grid(GRID);
            self.sketches.push((start..self.lines.len() as u32, shape.corners().iter().all(is_on_grid)));
        }
        made
    }

    /// At each temperature, the better of the two for `player`, as a bound for `pessimist`.
    #[inline]
    pub fn best(&mut self, a: Wall, b: Wall, player: Player, pessimist: Player) -> Wall {
        if let Some(((a_shape, a_shift), (b_shape, b_shift))) = a.parts().zip(b.parts())
            && a_shape != b_shape
        {
            // Mostly one of them is better throughout, and the table is spared the pair. For the pessimist's own
            // choice either is a true bound. For her opponent's, the floats must leave no doubt.
            let may_touch = player == pessimist || (self.sketches[a_shape].1 && self.sketches[b_shape].1);
            let margin = if may_touch { -TOLERANCE } else { CLEAR_GAP };
            let [least, most] = self.gaps(a_shape, b_shape).map(|gap| gap + f64::from(a_shift - b_shift));
            let [a_leads_by, b_leads_by] =
                if player == Player::Left { [least, -most] } else { [-most, least] };
            if a_leads_by > margin || b_leads_by > margin {
                return if a_leads_by > margin { a } else { b };
            }
        }
        self.make(|table| table.best(a, b, player))
    }

    /// The least and the most by which one shape lies above another.
    #[inline]
    fn gaps(&self, a: usize, b: usize) -> [f64; 2] {
        let (mut a, mut b) = (self.sketch(a), self.sketch(b));
        let (mut t, mut least, mut most) = (-1.0, f64::INFINITY, f64::NEG_INFINITY);
        loop {
            let slope = a[0].slope - b[0].slope;
            let gap = a[0].at_zero - b[0].at_zero + slope * t;
            (least, most) = (if gap < least { gap } else { least }, if gap > most { gap } else { most });
            match (a.get(1), b.get(1)) {
                (Some(own), other) if other.is_none_or(|other| own.from < other.from) => {
                    (t, a) = (own.from, &a[1..])
                }
                (_, Some(other)) => (t, b) = (other.from, &b[1..]),
                _ if slope > 0.0 => return [least, f64::INFINITY],
                _ if slope < 0.0 => return [f64::NEG_INFINITY, most],
                _ => return [least, most],
            }
        }
    }

    #[inline]
    pub fn at(&self, wall: Wall, t: f64) -> f64 {
        let Some((shape, shift)) = wall.parts() else {
            return if wall == Wall::win(Player::Left) { f64::INFINITY } else { f64::NEG_INFINITY };
        };
        let lines = self.sketch(shape);
        let line = lines[1..].iter().rev().find(|line| line.from <= t).unwrap_or(&lines[0]);
        line.at_zero + line.slope * t + f64::from(shift)
    }

    /// Visits each temperature at which a piece of the wall that is not upright has this value.
    #[inline]
    pub fn crossings(&self, wall: Wall, value: f64, mut visit: impl FnMut(f64)) {
        let Some((shape, shift)) = wall.parts() else { return };
        let mut end = f64::INFINITY;
        for line in self.sketch(shape).iter().rev() {
            let t = (value - f64::from(shift) - line.at_zero) / line.slope;
            if line.slope != 0.0 && line.from - TOLERANCE <= t && t <= end + TOLERANCE {
                visit(t.max(line.from).min(end));
            }
            end = line.from;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::ko::KoWall;
    use crate::engine::ko::testing::{fraction, samples};

    #[test]
    fn the_opponents_choice_is_exact_however_close_two_walls_are() {
        let (mut walls, hair) = (Sketched::default(), fraction(1, 1 << 40));
        for [a, b] in samples(proptest::array::uniform2((-3..3i64, 1..4i64, -1..2i64, 0..3usize)), 2000) {
            let [a, b] = [a, b].map(|(above, below, hairs, taxes)| {
                let mast = KoWall::upright(&fraction(above, below) + &(&hair * &hairs.into()));
                walls.make(|table| {
                    (0..taxes).fold(table.handle(mast), |wall, _| table.taxed(wall, Player::Left))
                })
            });
            // This bends one of them, so that it can touch the other at a corner.
            let a = walls.make(|table| {
                let level = table.handle(KoWall::upright(Rational::ZERO));
                table.best(a, level, Player::Left)
            });
            for player in Player::BOTH {
                let exact = walls.make(|table| table.best(a, b, player));
                assert!(walls.best(a, b, player, player.opponent()) == exact);
            }
        }
    }
}
