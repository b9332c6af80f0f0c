//! Which moves are worth making, and how much they gain.

use crate::engine::{Form, Game, Player};
use crate::runtime::halt;

fn at_least_as_good(player: Player, a: Game, b: Game) -> bool {
    if player == Player::Left { a >= b } else { a <= b }
}

/// The distinct games that no other is better than for `player`, in printed order.
fn undominated(player: Player, games: impl IntoIterator<Item = Game>) -> Vec<Game> {
    let mut kept: Vec<Game> = Vec::new();
    for game in games {
        halt::checkpoint();
        if !kept.iter().any(|&other| at_least_as_good(player, other, game)) {
            kept.retain(|&other| !at_least_as_good(player, game, other));
            kept.push(game);
        }
    }
    kept.sort_by(|a, b| a.printed_order(*b));
    kept
}

impl Form {
    /// The maximal gains among these players' moves: `GL - G` for Left, `G - GR` for Right.
    pub(crate) fn incentives(self, players: &[Player]) -> Vec<Game> {
        let game = self.value();
        let gains = players.iter().flat_map(|&player| {
            self.options(player).into_iter().map(move |option| match player {
                Player::Left => option.value() - game,
                Player::Right => game - option.value(),
            })
        });
        undominated(Player::Left, gains)
    }
}

/// Given the values of all a player's options in a game worth `game`, the places of those that
/// no other beats and that are at least as good as some option of the canonical form.
pub fn sensible(game: Game, player: Player, options: &[Game]) -> Vec<usize> {
    let canonical = game.any_options(player);
    let mut best = undominated(player, options.iter().copied());
    best.retain(|&option| {
        halt::checkpoint();
        canonical.iter().any(|&needed| at_least_as_good(player, option, needed))
    });
    (0..options.len()).filter(|&place| best.contains(&options[place])).collect()
}
