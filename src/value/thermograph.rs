//! Thermographs as values.

use crate::engine::{Game, Player, Thermograph, Wall};
use crate::runtime::heap::traced;

/// A thermograph, with what it was drawn from, so that its scaffolds can be drawn too.
pub struct GameThermograph {
    pub thermograph: Thermograph,
    pub game: Game,
    /// The depth of a truncation.
    pub depth: Option<u64>,
}

traced!(GameThermograph { thermograph, game } and not { depth });

impl GameThermograph {
    pub fn new(game: Game, depth: Option<u64>) -> GameThermograph {
        GameThermograph {
            thermograph: depth.map_or_else(|| game.thermograph(), |depth| game.truncated(depth)),
            game,
            depth,
        }
    }

    /// A player's options, each with its taxed wall. The scaffold is the best of these walls.
    pub fn taxed_options(&self, player: Player) -> Vec<(Game, Wall)> {
        let options = match self.depth {
            Some(_) if self.game.is_number() => Vec::new(),
            Some(0) => vec![Game::number(self.game.stop(player))],
            None if self.game.is_integer() => Vec::new(),
            _ => self.game.options(player),
        };
        let below = self.depth.map(|depth| depth.saturating_sub(1));
        options
            .into_iter()
            .map(|option| (option, GameThermograph::new(option, below).thermograph.taxed(player)))
            .collect()
    }
}
