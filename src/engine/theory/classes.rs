//! Outcomes, and the classes of games that have names.

use crate::engine::{Dyadic, Game, Player};
use crate::runtime::cache::SharedCache;
use std::cmp::Ordering;
use std::sync::LazyLock;

/// The parity of the number of moves to a number, where all lines of play agree on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Temper {
    Even,
    Odd,
}

static ALL_SMALL: LazyLock<SharedCache<Game, bool>> = LazyLock::new(|| SharedCache::new(8 << 20));
static TEMPERS: LazyLock<SharedCache<Game, Option<Temper>>> = LazyLock::new(|| SharedCache::new(8 << 20));

impl Game {
    /// Who wins: `L`eft, `R`ight, the `N`ext player or the `P`revious one.
    pub(crate) fn outcome(self) -> &'static str {
        match self.partial_cmp(&Game::ZERO) {
            Some(Ordering::Greater) => "L",
            Some(Ordering::Less) => "R",
            Some(Ordering::Equal) => "P",
            None => "N",
        }
    }

    /// Whether the game is a number plus an infinitesimal, which may be 0.
    pub(crate) fn is_numberish(self) -> bool {
        self.left_stop() == self.right_stop()
    }

    /// Whether, in every follower, either both players can move or neither can.
    pub(crate) fn is_all_small(self) -> bool {
        self.is_infinitesimal()
            && (self.as_compact().is_some()
                || ALL_SMALL.get_or_compute(self, || self.all_options().into_iter().all(Game::is_all_small)))
    }

    /// Whether the game is `{x|y}` for numbers `x > y`.
    pub(crate) fn is_switch(self) -> bool {
        !self.is_numberish()
            && Player::BOTH.iter().all(|&player| matches!(self.any_options(player)[..], [x] if x.is_number()))
    }

    pub(crate) fn temper(self) -> Option<Temper> {
        match self.as_compact() {
            Some((_, 0, 0)) => Some(Temper::Even),
            Some((_, 0, 1)) => Some(Temper::Odd),
            Some(_) => None,
            None => TEMPERS.get_or_compute(self.unshifted(), || {
                let mut tempers = self.all_options().into_iter().map(Game::temper);
                let first = tempers.next()??;
                let flipped = if first == Temper::Even { Temper::Odd } else { Temper::Even };
                tempers.all(|temper| temper == Some(first)).then_some(flipped)
            }),
        }
    }

    /// The `n` of a game that is the nimber `*n`.
    pub(crate) fn nim_value(self) -> Option<u64> {
        match self.as_compact()? {
            (Dyadic::ZERO, 0, nim) => Some(nim),
            _ => None,
        }
    }
}
