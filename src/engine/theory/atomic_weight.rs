//! Atomic weights: the `w` for which a game and `w` ups are alike beside a remote star.

use crate::engine::{Dyadic, Game, Options, Player};
use crate::runtime::cache::SharedCache;
use crate::runtime::halt::{self, Reason};
use std::cmp::Ordering;
use std::sync::LazyLock;

static WEIGHTS: LazyLock<SharedCache<(Game, Dyadic), Game>> = LazyLock::new(|| SharedCache::new(32 << 20));
static NIMBERS: LazyLock<SharedCache<Game, u64>> = LazyLock::new(|| SharedCache::new(8 << 20));

impl Game {
    /// `None` if the game has no atomic weight, as only an infinitesimal can.
    pub(crate) fn atomic_weight(self) -> Option<Game> {
        if self.is_all_small() {
            return Some(self.weight_with(Dyadic::ZERO));
        }
        if !self.is_infinitesimal() {
            return None;
        }
        // Beside a given all-small game, a positive number plays just as enough ups do. So the
        // weight, if there is one, is that of every such stand-in with more ups than a game can hold.
        let many = Dyadic::from(i64::MAX).times(Dyadic::from(1 << 10));
        let weight = self.weight_with(many);
        (weight == self.weight_with(many + many) && self.has_weight(weight)).then_some(weight)
    }

    /// The definition: the game less so many ups lies between down and up, each with a remote star.
    pub(super) fn has_weight(self, weight: Game) -> bool {
        let rest = self - weight.norton(Game::ups_and_star(1, 0).into());
        let remote = rest.remote_nimber();
        Game::ups_and_star(-1, remote) < rest && rest < Game::ups_and_star(1, remote)
    }

    /// The atomic weight calculus, with a follower above every infinitesimal weighing `many`.
    fn weight_with(self, many: Dyadic) -> Game {
        if self.right_stop() > Dyadic::ZERO {
            return Game::number(many);
        }
        if self.left_stop() < Dyadic::ZERO {
            return Game::number(-many);
        }
        if let Some((_, ups, _)) = self.as_compact() {
            return Game::from(ups);
        }
        WEIGHTS.get_or_compute((self, many), || {
            let [left, right] = Player::BOTH.map(|player| {
                let weigh = |option: Game| option.weight_with(many).plus_number(player.view((-2).into()));
                self.any_options(player).into_iter().map(weigh).collect::<Options>()
            });
            let weight = Game::from_options(&left, &right);
            if !weight.is_integer() {
                return weight;
            }
            match self.partial_cmp(&Game::ups_and_star(0, self.remote_nimber())) {
                Some(Ordering::Greater) => greatest_integer_short_of(right),
                Some(Ordering::Less) => -greatest_integer_short_of(left.into_iter().map(|game| -game)),
                _ => Game::ZERO,
            }
        })
    }

    /// A nimber that is no follower, even with a star added.
    fn remote_nimber(self) -> u64 {
        let too_large = || halt::stop(Reason::TooLarge("no nimber is remote from this game"));
        self.odd_nimber_bound().checked_add(1).unwrap_or_else(too_large)
    }

    /// The largest nimber in any follower's short name, rounded up to an odd one.
    pub(super) fn odd_nimber_bound(self) -> u64 {
        match self.as_compact() {
            Some((_, _, nim)) => nim | 1,
            None => NIMBERS.get_or_compute(self.unshifted(), || {
                self.all_options().into_iter().map(Game::odd_nimber_bound).fold(1, u64::max)
            }),
        }
    }
}

/// The greatest integer that is less than or confused with each of `games`.
fn greatest_integer_short_of(games: impl IntoIterator<Item = Game>) -> Game {
    let short_of = |game: Game| {
        let integer = game.left_stop().floor();
        if game <= Game::number(integer) { integer - Dyadic::ONE } else { integer }
    };
    Game::number(games.into_iter().map(short_of).min().expect("only integers lack options"))
}
