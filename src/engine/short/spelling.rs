//! Which short name, if any, a game goes by. Every notation starts from this.

use crate::engine::{Dyadic, Game, Player};

pub enum Spelling {
    /// A number, plus some multiple or power of up, plus a nimber.
    Short {
        number: Dyadic,
        ups: Ups,
        nim: u64,
    },
    /// `number + Tiny(size)` if it favours Left, `number + Miny(size)` if Right.
    Tiny {
        number: Dyadic,
        favours: Player,
        size: Game,
    },
    /// A game that is its own negative, by Left's options.
    Switch(Vec<Game>),
    Braces(Vec<Game>, Vec<Game>),
}

/// A negative count stands for downs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ups {
    Copies(i64),
    /// `^<n>`
    Power(i64),
    /// `^[n]`
    PowerSum(i64),
}

impl Game {
    pub(crate) fn spelling(self) -> Spelling {
        if let Some((number, ups, nim)) = self.as_compact() {
            return Spelling::Short { number, ups: Ups::Copies(ups), nim };
        }
        let (number, rest) = (self.left_stop(), self.unshifted());
        if rest.is_infinitesimal() {
            for (favours, sign, game) in [(Player::Left, 1, rest), (Player::Right, -1, -rest)] {
                if let Some(size) = tiny_size(game) {
                    return Spelling::Tiny { number, favours, size };
                }
                for nim in [0, 1] {
                    let sum = power_sum_length(game, nim).map(|n| Ups::PowerSum(sign * n));
                    if let Some(ups) = sum.or_else(|| power(game, nim).map(|n| Ups::Power(sign * n))) {
                        return Spelling::Short { number, ups, nim };
                    }
                }
            }
        }
        if self.left_stop() == -self.right_stop() && self == -self {
            return Spelling::Switch(self.options(Player::Left));
        }
        Spelling::Braces(self.options(Player::Left), self.options(Player::Right))
    }
}

fn is_nimber(game: Game, nim: u64) -> bool {
    game.as_compact() == Some((Dyadic::ZERO, 0, nim))
}

/// The one option of `player` that is left when the nimbers below `nimbers` are set aside.
fn only_option(game: Game, player: Player, nimbers: u64) -> Option<Game> {
    // A large nimber is no link of these chains, and listing its options would be slow.
    if game.as_compact().is_some_and(|(_, _, nim)| nim > 1) {
        return None;
    }
    let mut options = game.any_options(player);
    let count = options.len() as u64;
    options.retain(|option| !(0..nimbers).any(|nim| is_nimber(*option, nim)));
    (count == nimbers + 1 && options.len() == 1).then(|| options[0])
}

fn tiny_size(game: Game) -> Option<Game> {
    let answer = |game: Game| {
        only_option(game, Player::Left, 0).filter(|&option| option == Game::ZERO)?;
        only_option(game, Player::Right, 0)
    };
    answer(answer(game)?).filter(|threat| threat.left_stop().is_negative()).map(|threat| -threat)
}

/// `^[n]` is `{^[n-1]|*}`, and `^[n]*` is `{0,^[n-1]*|0}`.
fn power_sum_length(mut game: Game, nim: u64) -> Option<i64> {
    let mut length = 0;
    while !is_nimber(game, nim) {
        only_option(game, Player::Right, 0).filter(|&option| is_nimber(option, nim ^ 1))?;
        game = only_option(game, Player::Left, nim)?;
        length += 1;
    }
    Some(length)
}

/// `^<n>` is `{0|v[n-1]*}`, and `^<n>*` is `{0,*|v[n-1]}`.
fn power(game: Game, nim: u64) -> Option<i64> {
    only_option(game, Player::Left, nim).filter(|&option| is_nimber(option, nim))?;
    Some(power_sum_length(-only_option(game, Player::Right, 0)?, nim ^ 1)? + 1)
}
