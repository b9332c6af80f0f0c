//! The followers of a canonical form, and its birthday.

use super::{ceiling, natural, whole_size};
use crate::engine::{Dyadic, Game, Player};
use crate::runtime::cache::SharedCache;
use crate::runtime::{halt, limits};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::LazyLock;

static BIRTHDAYS: LazyLock<SharedCache<Game, Dyadic>> = LazyLock::new(|| SharedCache::new(16 << 20));

/// Taking away an up adds a star, so this is the nimber that is left when all the ups are gone.
fn nimber_under(ups: i64, nim: u64) -> u64 {
    nim ^ (ups.unsigned_abs() % 2)
}

/// A run of followers that one short name can make as long as it likes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Chain {
    /// 1, 2, 3 and so on, or their negatives.
    Integers(Player),
    /// The number plus `*`, `*2`, `*3` and so on.
    Nimbers(Dyadic),
    /// The number and the nimber plus one, two, three or more of `^*` (`v*` if the sign is -1).
    Ups { number: Dyadic, sign: i64, nim: u64 },
}

impl Chain {
    fn link(self, place: u64) -> Game {
        match self {
            Chain::Integers(player) => Game::number(player.view(natural(place))),
            Chain::Nimbers(number) => Game::ups_and_star(0, place).plus_number(number),
            Chain::Ups { number, sign, nim } => {
                Game::ups_and_star(sign * place as i64, nim ^ (place % 2)).plus_number(number)
            }
        }
    }
}

#[derive(Default)]
struct Followers {
    singles: FxHashSet<Game>,
    lengths: FxHashMap<Chain, Dyadic>,
}

impl Followers {
    fn of(mut waiting: Vec<Game>) -> Followers {
        let mut followers = Followers::default();
        while let Some(game) = waiting.pop() {
            halt::checkpoint();
            let (chain, length) = match game.as_compact() {
                Some((number, 0, 0)) if number.is_integer() && number != Dyadic::ZERO => {
                    waiting.push(Game::ZERO);
                    let owner = if number.is_negative() { Player::Right } else { Player::Left };
                    (Chain::Integers(owner), number.abs())
                }
                None | Some((_, 0, 0)) => {
                    if followers.singles.insert(game) {
                        waiting.extend(game.all_options());
                    }
                    continue;
                }
                Some((number, 0, nim)) => {
                    waiting.push(Game::number(number));
                    (Chain::Nimbers(number), natural(nim))
                }
                Some((number, ups, nim)) => {
                    let nim = nimber_under(ups, nim);
                    waiting.push(Game::ups_and_star(0, nim.max(1)).plus_number(number));
                    (Chain::Ups { number, sign: ups.signum(), nim }, Dyadic::from(ups.abs()))
                }
            };
            let longest = followers.lengths.entry(chain).or_default();
            *longest = length.max(*longest);
        }
        followers
    }

    fn count(&self) -> Dyadic {
        natural(self.singles.len() as u64) + self.lengths.values().copied().sum()
    }
}

impl Game {
    /// The height of the canonical form's tree.
    pub(crate) fn birthday(self) -> Dyadic {
        let Some((number, ups, nim)) = self.as_compact() else {
            return BIRTHDAYS.get_or_compute(self, || {
                self.all_options().into_iter().map(Game::birthday).fold(Dyadic::ZERO, Ord::max) + Dyadic::ONE
            });
        };
        // The last up leaves a star behind even where it leaves no nimber: `^*` is `{0,*|0}`.
        let nim = if ups == 0 { nim } else { nimber_under(ups, nim).max(1) };
        ceiling(number.abs()) + natural(number.exponent().into()) + Dyadic::from(ups.abs()) + natural(nim)
    }

    /// The distinct values that play can reach in the canonical form, itself included, in printed order.
    pub(crate) fn followers(self) -> Vec<Game> {
        Game::followers_of_all(vec![self])
    }

    /// The followers of any of these games, in printed order.
    pub(crate) fn followers_of_all(games: Vec<Game>) -> Vec<Game> {
        let followers = Followers::of(games);
        limits::LIST_LENGTH.check(whole_size(followers.count()));
        let mut games: Vec<Game> = followers.singles.into_iter().collect();
        for (chain, length) in followers.lengths {
            games.extend((1..=whole_size(length)).inspect(|_| halt::checkpoint()).map(|n| chain.link(n)));
        }
        games.sort_by(|a, b| {
            halt::checkpoint();
            a.printed_order(*b)
        });
        games
    }

    pub(crate) fn follower_count(self) -> Dyadic {
        Game::follower_count_of_all(vec![self])
    }

    pub(crate) fn follower_count_of_all(games: Vec<Game>) -> Dyadic {
        Followers::of(games).count()
    }
}
