//! Disjunctive sums.

use super::shape::Shape;
use super::workspace::{self, Workspace, pair_key};
use crate::engine::{Dyadic, Game, Player};
use crate::runtime::cache::SharedCache;
use crate::runtime::{descend, halt};
use num_bigint::BigInt;
use num_traits::Signed;
use smallvec::SmallVec;
use std::ops::{Add, Sub};
use std::sync::LazyLock;

static SUMS: LazyLock<SharedCache<u64, Game>> = LazyLock::new(|| SharedCache::new(128 << 20));

impl Workspace {
    #[inline]
    pub(super) fn sum_of_shapes(&mut self, a: &'static Shape, b: &'static Shape) -> Game {
        if a.is_number() {
            return Game::of(b);
        }
        if b.is_number() {
            return Game::of(a);
        }
        let key = pair_key(a.id.min(b.id), a.id.max(b.id));
        self.sums.get(&key).unwrap_or_else(|| {
            let sum = SUMS.get_or_compute(key, || self.work_out_sum(a, b));
            self.sums.insert(key, sum);
            sum
        })
    }

    #[inline(never)]
    fn work_out_sum(&mut self, a: &'static Shape, b: &'static Shape) -> Game {
        if let (Some(a), Some(b)) = (a.compact, b.compact) {
            return Game::of(Shape::ups_and_star(i128::from(a.ups) + i128::from(b.ups), a.nim ^ b.nim));
        }
        if a.negative.get().is_some_and(|negative| std::ptr::eq(negative, b)) {
            return Game::number(a.stops.right);
        }
        let mut sides = [SmallVec::<[Game; 16]>::new(), SmallVec::new()];
        // Moves in a nimber come last, when whatever dominates them is already among the options.
        let (a, b) = if a.compact.is_some() { (b, a) } else { (a, b) };
        for (moved, still) in [(a, b), (b, a)] {
            for (side, player) in sides.iter_mut().zip(Player::BOTH) {
                let chosen = self.undominated_nimbers(moved, still, player);
                for option in chosen.as_deref().unwrap_or_else(|| moved.options_of(player)) {
                    side.push(self.sum_of_shapes(option.shape, still).plus_number(option.shift));
                }
            }
        }
        descend(|| self.canonical(&sides[0], &sides[1]))
    }
}

impl Add for Game {
    type Output = Game;
    #[inline]
    fn add(self, other: Game) -> Game {
        let sum = workspace::with(|workspace| workspace.sum_of_shapes(self.shape, other.shape));
        sum.plus_number(self.shift + other.shift)
    }
}

impl Sub for Game {
    type Output = Game;
    fn sub(self, other: Game) -> Game {
        self + -other
    }
}

impl std::iter::Sum for Game {
    fn sum<I: Iterator<Item = Game>>(terms: I) -> Game {
        terms.fold(Game::ZERO, Add::add)
    }
}

impl Game {
    /// The sum of `count` copies, where `count` is an integer.
    pub(crate) fn copies(self, count: Dyadic) -> Game {
        let shift = self.shift.times(count);
        if self.is_number() {
            return Game::number(shift);
        }
        let count: BigInt = count.to_rational().to_integer();
        let unit = if count.is_negative() { -self.unshifted() } else { self.unshifted() };
        let count = count.magnitude();
        let total = (0..count.bits()).rev().fold(Game::ZERO, |total, bit| {
            halt::checkpoint();
            if count.bit(bit) { total + total + unit } else { total + total }
        });
        total.plus_number(shift)
    }
}
