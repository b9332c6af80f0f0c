//! Arithmetic on walls, with each result remembered.
//!
//! A Go region has up to a million positions, but few different walls once whole points are set aside.

use super::KoWall;
use crate::engine::{Dyadic, Player, Rational};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::Hash;
use std::ops::{Add, Neg};

/// A whole number that is added to a wall. A table of many positions uses a small type for it.
pub trait Shift: Copy + Ord + Hash + Add<Output = Self> + Neg<Output = Self> {
    const ZERO: Self;
    fn from_whole(whole: &Rational) -> Self;
    fn to_rational(self) -> Rational;
}

impl Shift for Dyadic {
    const ZERO: Dyadic = Dyadic::ZERO;

    fn from_whole(whole: &Rational) -> Dyadic {
        whole.to_dyadic().expect("it is whole")
    }

    fn to_rational(self) -> Rational {
        self.into()
    }
}

impl Shift for i32 {
    const ZERO: i32 = 0;

    fn from_whole(whole: &Rational) -> i32 {
        whole.to_i64().and_then(|whole| whole.try_into().ok()).expect("it is a score in one region")
    }

    fn to_rational(self) -> Rational {
        i64::from(self).into()
    }
}

/// A wall in a table of [`WallTable`], or an infinity. Within one table, equal walls have equal handles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Handle<S = Dyadic> {
    shape: u32,
    /// It is 0 for an infinity.
    shift: S,
}

impl<S: Shift> Handle<S> {
    /// Infinitely good for `player`, at every temperature.
    pub const fn win(player: Player) -> Self {
        Handle { shape: u32::MAX - player as u32, shift: S::ZERO }
    }

    fn is_finite(self) -> bool {
        self.shape < u32::MAX - 1
    }

    /// Its place among [`WallTable::shapes`], and what is added to that. `None` for an infinity.
    #[inline]
    pub fn parts(self) -> Option<(usize, S)> {
        self.is_finite().then_some((self.shape as usize, self.shift))
    }

    /// `points` must be whole.
    #[inline]
    pub fn plus(self, points: S) -> Self {
        if self.is_finite() { Handle { shift: self.shift + points, ..self } } else { self }
    }
}

#[derive(Clone, Default)]
pub struct WallTable<S = Dyadic> {
    /// Each begins at a value from 0 up to 1.
    shapes: IndexSet<KoWall, FxBuildHasher>,
    /// For each shape, what it becomes when Left pays the tax and when Right does.
    taxed: Vec<[Option<Handle<S>>; 2]>,
    best: FxHashMap<(u32, Handle<S>, Player), Handle<S>>,
    sums: FxHashMap<[u32; 2], Handle<S>>,
    balloons: FxHashMap<[Handle<S>; 2], Handle<S>>,
}

impl<S: Shift> WallTable<S> {
    pub fn shapes(&self) -> &IndexSet<KoWall, FxBuildHasher> {
        &self.shapes
    }

    /// `None` for an infinity.
    pub fn wall(&self, handle: Handle<S>) -> Option<KoWall> {
        handle.is_finite().then(|| self.shapes[handle.shape as usize].plus(&handle.shift.to_rational()))
    }

    pub fn handle(&mut self, wall: KoWall) -> Handle<S> {
        let whole = wall.corners()[0].value.floor();
        let (shape, is_new) = self.shapes.insert_full(wall.raised(&-&whole));
        self.taxed.extend(is_new.then_some([None; 2]));
        Handle { shape: shape as u32, shift: S::from_whole(&whole) }
    }

    #[inline]
    pub fn taxed(&mut self, handle: Handle<S>, mover: Player) -> Handle<S> {
        if !handle.is_finite() {
            return handle;
        }
        let shape = handle.shape as usize;
        let taxed = self.taxed[shape][mover as usize].unwrap_or_else(|| {
            let taxed = self.handle(self.shapes[shape].taxed(mover, &Rational::ZERO));
            *self.taxed[shape][mover as usize].insert(taxed)
        });
        taxed.plus(handle.shift)
    }

    /// At each temperature, the better of the two for `player`.
    #[inline]
    pub fn best(&mut self, a: Handle<S>, b: Handle<S>, player: Player) -> Handle<S> {
        if a == Handle::win(player) || b == Handle::win(player.opponent()) {
            return a;
        }
        if !a.is_finite() || !b.is_finite() {
            return b;
        }
        if a.shape == b.shape {
            return if (a.shift >= b.shift) == (player == Player::Left) { a } else { b };
        }
        let (a, b) = if a.shape < b.shape { (a, b) } else { (b, a) };
        let key = (a.shape, b.plus(-a.shift), player);
        let best = self.best.get(&key).copied().unwrap_or_else(|| {
            let other = self.wall(key.1).expect("it is finite");
            let best = self.handle(self.shapes[a.shape as usize].best_with(&other, player));
            self.best.insert(key, best);
            best
        });
        best.plus(a.shift)
    }

    /// Both must be finite.
    pub fn sum(&mut self, a: Handle<S>, b: Handle<S>) -> Handle<S> {
        let key = [a.shape, b.shape];
        let sum = self.sums.get(&key).copied().unwrap_or_else(|| {
            let sum = self.handle(self.shapes[a.shape as usize].sum_with(&self.shapes[b.shape as usize]));
            self.sums.insert(key, sum);
            sum
        });
        sum.plus(a.shift + b.shift)
    }

    /// The path of a balloon that is released at the whole number `rest`, and stays between the scaffolds.
    pub fn balloon(&mut self, scaffolds: [Handle<S>; 2], rest: S) -> Handle<S> {
        let key = scaffolds.map(|scaffold| scaffold.plus(-rest));
        let path = self.balloons.get(&key).copied().unwrap_or_else(|| {
            let path = self.balloon_from_zero(key);
            self.balloons.insert(key, path);
            path
        });
        path.plus(rest)
    }

    fn balloon_from_zero(&mut self, [a, b]: [Handle<S>; 2]) -> Handle<S> {
        let side =
            |infinity| if infinity == Handle::win(Player::Left) { Player::Left } else { Player::Right };
        let path = match (self.wall(a), self.wall(b)) {
            (Some(a), Some(b)) => a.balloon_between(&b, &Rational::ZERO),
            (Some(a), None) => a.balloon_beside(side(b), &Rational::ZERO),
            (None, Some(b)) => b.balloon_beside(side(a), &Rational::ZERO),
            (None, None) if a == b => return a,
            (None, None) => KoWall::upright(Rational::ZERO),
        };
        self.handle(path)
    }
}
