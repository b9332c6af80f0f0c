//! Thermographs built from only the top levels of a game.

use crate::engine::{Dyadic, Game, Thermograph};
use crate::runtime::cache::SharedCache;
use std::sync::{Arc, LazyLock};

static TRUNCATIONS: LazyLock<SharedCache<(Game, u32), Arc<Thermograph>>> =
    LazyLock::new(|| SharedCache::new(8 << 20));

impl Game {
    /// At depth 0 the thermograph of the switch on the two stops; deeper, the one built from the
    /// options' truncations. It begins at temperature 0.
    pub(crate) fn truncated(self, depth: u64) -> Thermograph {
        match u32::try_from(depth) {
            Ok(depth) if !self.is_exact_at(depth) => self.truncated_shape(depth).plus(self.shift),
            _ => self.warm_thermograph(),
        }
    }

    /// The least depth whose truncation is the true thermograph.
    pub(crate) fn levels(self) -> u32 {
        let is_true =
            |depth: u32| self.is_exact_at(depth) || *self.truncated_shape(depth) == *self.shape_thermograph();
        (0..self.height()).find(|&depth| is_true(depth)).unwrap_or(0)
    }

    /// Equal stops give a bare mast at any depth, and deep enough there is nothing left to cut off.
    fn is_exact_at(self, depth: u32) -> bool {
        self.left_stop() == self.right_stop() || depth >= self.height() - 1
    }

    fn truncated_shape(self, depth: u32) -> Arc<Thermograph> {
        let game = self.unshifted();
        TRUNCATIONS.get_or_compute((game, depth), || {
            Arc::new(Thermograph::from_options(|player| match depth.checked_sub(1) {
                None => Some(Thermograph::mast(Dyadic::ZERO, game.stop(player)).taxed(player)),
                Some(depth) => {
                    let taxed = |option: Game| option.truncated(depth.into()).taxed(player);
                    Thermograph::scaffold(player, game.any_options(player).into_iter().map(taxed))
                }
            }))
        })
    }
}
