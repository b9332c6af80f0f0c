//! The theory of short games beyond order, sums and temperature.

mod atomic_weight;
mod classes;
mod followers;
mod moves;
mod nim;
mod ordinal_sum;
mod product;
mod reduced;
#[cfg(test)]
mod tests;
mod uptimal;

pub use classes::Temper;
pub use moves::sensible;
pub use nim::mex;
pub use uptimal::Uptimal;

use super::{Dyadic, Form, Game, Options, Player};
use crate::runtime::limits;

impl Game {
    /// Left's options and then Right's, in no fixed order.
    fn all_options(self) -> Options {
        Player::BOTH.into_iter().flat_map(|player| self.any_options(player)).collect()
    }
}

impl Form {
    /// Halts if this is a short name for a chain of options too long to walk, such as `10^12`.
    fn check_walkable(self) {
        if let Form::Canonical(game) = self
            && let Some((number, ups, _)) = game.as_compact()
        {
            limits::OPTIONS.check(ups.unsigned_abs().max(whole_size(number.abs().floor())));
        }
    }
}

/// The size of an integer, or a size past every limit.
fn whole_size(integer: Dyadic) -> u64 {
    integer.to_i64().map_or(u64::MAX, i64::unsigned_abs)
}

fn natural(count: u64) -> Dyadic {
    let half = Dyadic::from((count / 2) as i64);
    half + half + Dyadic::from((count % 2) as i64)
}

fn ceiling(number: Dyadic) -> Dyadic {
    -(-number).floor()
}
