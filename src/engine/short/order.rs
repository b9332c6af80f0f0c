//! The partial order of games.

use super::shape::{Shape, Stops, is_at_least_zero};
use super::workspace::{self, Workspace, pair_key};
use crate::engine::{Dyadic, Game, Player};
use crate::runtime::descend;
use std::cmp::Ordering;

/// A comparison goes in the cache of slow ones if the heights of its two games add up to more than this,
const MOST_HEIGHT_IF_QUICK: u32 = 14;
/// or if it visited more than this many options.
const MOST_VISITS_IF_QUICK: u64 = 64;

/// Whether `a <= b`, if their stops settle it, as they always do when one is a number.
/// `gap` is `b`'s left stop less `a`'s.
#[inline(always)]
pub fn settled_by_stops(a: Stops, b: Stops, gap: Dyadic) -> Option<bool> {
    let (a_right, b_right) = (a.right, gap + b.right);
    if gap < Dyadic::ZERO || b_right < a_right {
        Some(false)
    } else if b_right > Dyadic::ZERO
        || (b_right == Dyadic::ZERO && a.at_most_left_stop && b.at_least_right_stop)
    {
        Some(true)
    } else if (gap == Dyadic::ZERO && b.at_most_left_stop && !a.at_most_left_stop)
        || (b_right == a_right && a.at_least_right_stop && !b.at_least_right_stop)
    {
        Some(false)
    } else {
        None
    }
}

/// Asks whether one shape is at most another plus a gap. It is packed so that an entry with its answer takes 17 bytes
/// and not 24: large comparisons spend most of their time waiting for these.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, packed)]
pub struct Comparison {
    shapes: u64,
    gap: Dyadic,
}

impl Workspace {
    #[inline]
    pub fn at_most(&mut self, a: Game, b: Game) -> bool {
        self.shape_at_most(a.shape, b.shape, b.shift - a.shift)
    }

    /// Whether `a` is no better than `b` for `player`.
    #[inline]
    pub fn no_better(&mut self, player: Player, a: Game, b: Game) -> bool {
        match player {
            Player::Left => self.at_most(a, b),
            Player::Right => self.at_most(b, a),
        }
    }

    /// Whether `a <= b + gap`.
    #[inline]
    fn shape_at_most(&mut self, a: &'static Shape, b: &'static Shape, gap: Dyadic) -> bool {
        settled_by_stops(a.stops, b.stops, gap).unwrap_or_else(|| self.search_at_most(a, b, gap))
    }

    fn search_at_most(&mut self, a: &'static Shape, b: &'static Shape, gap: Dyadic) -> bool {
        if std::ptr::eq(a, b) {
            return true;
        }
        if let (Some(a), Some(b)) = (a.compact, b.compact) {
            return is_at_least_zero(i128::from(b.ups) - i128::from(a.ups), a.nim ^ b.nim);
        }
        let key = Comparison { shapes: pair_key(a.id, b.id), gap };
        let is_tall = a.height + b.height > MOST_HEIGHT_IF_QUICK;
        let quick = if is_tall { None } else { self.quick_comparisons.get(&key) };
        if let Some(known) = quick.or_else(|| self.slow_comparisons.get(&key)) {
            return known;
        }
        // The options of ups and a nimber are infinitesimal, so the stops may rule out all at once.
        let lefts = if a.compact.is_some() && gap > Dyadic::ZERO { &[] } else { a.options_of(Player::Left) };
        let rights =
            if b.compact.is_some() && gap > { a.stops.right } { &[] } else { b.options_of(Player::Right) };
        let before = self.options_visited;
        self.options_visited += (lefts.len() + rights.len()) as u64;
        let holds = descend(|| {
            !lefts.iter().any(|x| self.shape_at_most(b, x.shape, x.shift - gap))
                && !rights.iter().any(|x| self.shape_at_most(x.shape, a, -(x.shift + gap)))
        });
        let is_slow = is_tall || self.options_visited - before > MOST_VISITS_IF_QUICK;
        match is_slow {
            true => self.slow_comparisons.insert(key, holds),
            false => self.quick_comparisons.insert(key, holds),
        }
        holds
    }
}

impl PartialOrd for Game {
    fn partial_cmp(&self, other: &Game) -> Option<Ordering> {
        if self == other {
            Some(Ordering::Equal)
        } else if self.le(other) {
            Some(Ordering::Less)
        } else {
            other.le(self).then_some(Ordering::Greater)
        }
    }

    fn le(&self, other: &Game) -> bool {
        workspace::with(|workspace| workspace.at_most(*self, *other))
    }

    fn ge(&self, other: &Game) -> bool {
        other.le(self)
    }

    fn lt(&self, other: &Game) -> bool {
        self != other && self.le(other)
    }

    fn gt(&self, other: &Game) -> bool {
        other.lt(self)
    }
}
