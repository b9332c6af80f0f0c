//! Conway's product.

use super::nim::nim_product;
use crate::engine::{Form, Game, Options, Player};
use crate::runtime::cache::SharedCache;
use std::sync::LazyLock;

static PRODUCTS: LazyLock<SharedCache<(Form, Form), Game>> = LazyLock::new(|| SharedCache::new(32 << 20));

impl Form {
    /// Outside the numbers and the nimbers, the value depends on the forms of the factors.
    pub(crate) fn conway_product(self, other: Form) -> Game {
        if let Some(product) = closed_form(self, other).or_else(|| closed_form(other, self)) {
            return product;
        }
        self.check_walkable();
        other.check_walkable();
        PRODUCTS.get_or_compute((self, other), || {
            let mut sides = [Options::new(), Options::new()];
            for mine in Player::BOTH {
                for theirs in Player::BOTH {
                    let others = other.options(theirs);
                    for a in self.options(mine) {
                        let options = others
                            .iter()
                            .map(|&b| a.conway_product(other) + self.conway_product(b) - a.conway_product(b));
                        sides[usize::from(mine != theirs)].extend(options);
                    }
                }
            }
            Game::from_options(&sides[0], &sides[1])
        })
    }
}

fn closed_form(a: Form, b: Form) -> Option<Game> {
    let Form::Canonical(a) = a else { return None };
    if a.is_integer() {
        return Some(b.value().copies(a.left_stop()));
    }
    let Form::Canonical(b) = b else { return None };
    if let (Some(a), Some(b)) = (a.as_number(), b.as_number()) {
        return Some(Game::number(a.times(b)));
    }
    Some(Game::ups_and_star(0, nim_product(a.nim_value()?, b.nim_value()?)))
}
