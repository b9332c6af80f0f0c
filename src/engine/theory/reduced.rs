//! Reduced canonical forms: the simplest game that differs from a given one by an infinitesimal.

use crate::engine::{Dyadic, Game, Options, Player};
use crate::runtime::cache::SharedCache;
use crate::runtime::halt;
use std::sync::LazyLock;

static REDUCED: LazyLock<SharedCache<Game, Game>> = LazyLock::new(|| SharedCache::new(32 << 20));
static EXPONENTS: LazyLock<SharedCache<Game, u32>> = LazyLock::new(|| SharedCache::new(8 << 20));

impl Game {
    pub(crate) fn reduced(self) -> Game {
        if self.is_numberish() {
            return Game::number(self.left_stop());
        }
        let game = self.unshifted();
        let reduce = || {
            let [left, right] = Player::BOTH.map(|player| game.reduced_options(player));
            Game::from_options(&left, &right)
        };
        REDUCED.get_or_compute(game, reduce).plus_number(self.left_stop())
    }

    /// As for the canonical form, but with comparisons that overlook infinitesimals.
    fn reduced_options(self, player: Player) -> Options {
        // Finer than any stop of a difference of followers, so it stands for every positive number.
        let slack = player.view(Dyadic::new(1, self.finest_exponent() + 1));
        let no_better = |a: Game, b: Game| match player {
            Player::Left => a <= b.plus_number(slack),
            Player::Right => a >= b.plus_number(slack),
        };
        // An option that is a number, or comes from one, is dominated if it is reversible.
        let moves =
            |game: Game, player| if game.is_number() { Options::new() } else { game.any_options(player) };
        let mut waiting: Options = self.any_options(player).into_iter().map(Game::reduced).collect();
        let mut kept = Options::new();
        while let Some(option) = waiting.pop() {
            halt::checkpoint();
            if kept.iter().any(|&other| no_better(option, other)) {
                continue;
            }
            match moves(option, player.opponent()).into_iter().find(|&answer| no_better(answer, self)) {
                Some(answer) => waiting.extend(moves(answer, player)),
                None => {
                    kept.retain(|other| !no_better(*other, option));
                    kept.push(option);
                }
            }
        }
        kept
    }

    /// Every follower's stops are multiples of one half to this power.
    fn finest_exponent(self) -> u32 {
        let own = self.left_stop().exponent();
        if self.as_compact().is_some() {
            return own;
        }
        let game = self.unshifted();
        let of_options = || game.all_options().into_iter().map(Game::finest_exponent).fold(0, u32::max);
        own.max(EXPONENTS.get_or_compute(game, of_options))
    }
}
