//! Thermographs of tall games, worked out without keeping one for every follower.
//!
//! Each level of a game can add a corner to a wall and a binary place to its numbers. Keeping every
//! follower's thermograph could then take room that grows as the cube of the height. So once they are
//! large, they are held as [`StackedThermograph`]s, and each is dropped when its last parent has used it.

use super::stacked::{StackedThermograph, StackedWall};
use crate::engine::{Game, Player, Thermograph};
use crate::runtime::cache::SharedCache;
use crate::runtime::halt;
use rustc_hash::FxHashMap;
use std::sync::{Arc, LazyLock};

/// Up to these, every follower keeps an ordinary thermograph. Under test, small games pass them.
const MOST_HEIGHT: u32 = if cfg!(test) { 3 } else { 64 };
const MOST_CORNERS: usize = if cfg!(test) { 2 } else { 256 };
const MOST_PLACES: u32 = if cfg!(test) { 1 } else { 128 };

static STACKED: LazyLock<SharedCache<Game, Arc<StackedThermograph>>> =
    LazyLock::new(|| SharedCache::new(2 << 20));

/// A tall follower, less its left stop.
#[derive(Default)]
struct Follower {
    thermograph: Option<Arc<StackedThermograph>>,
    /// How many moves lead to it from followers that are still to be worked out.
    uses: usize,
    is_kept: bool,
}

type Followers = FxHashMap<Game, Follower>;

fn is_tall(game: Game) -> bool {
    game.height() > MOST_HEIGHT && game.left_stop() != game.right_stop()
}

fn is_small(thermograph: &Thermograph) -> bool {
    thermograph.temperature.exponent() <= MOST_PLACES
        && Player::BOTH.iter().all(|&player| thermograph.wall(player).corners().len() <= MOST_CORNERS)
}

fn options(game: Game) -> impl Iterator<Item = Game> {
    game.shape.options().into_iter().flatten().map(|option| option.unshifted())
}

/// The thermograph of [`Game::unshifted`], or `None` if it can be built in the ordinary way from its options'.
pub fn stacked_thermograph(game: Game) -> Option<Arc<StackedThermograph>> {
    let top = Some(game.unshifted()).filter(|&top| is_tall(top))?;
    STACKED.get(&top).or_else(|| {
        let (mut followers, mut unknown) = followers(top);
        unknown.sort_unstable_by_key(|game| game.height());
        unknown.into_iter().for_each(|game| work_out(game, &mut followers));
        followers.remove(&top)?.thermograph
    })
}

/// `top` and the tall followers that its thermograph needs, and those of them that must be worked out.
///
/// Those just past 1, 2, 4, 8, … levels below it are kept. Then asking for every follower's temperature,
/// in any order, repeats the work only a logarithmic number of times.
fn followers(top: Game) -> (Followers, Vec<Game>) {
    let band = |game: Game| (top.height() - game.height() + 1).ilog2();
    let mut followers = Followers::from_iter([(top, Follower { is_kept: true, ..Follower::default() })]);
    let (mut unknown, mut next) = (vec![top], 0);
    while let Some(&game) = unknown.get(next) {
        next += 1;
        halt::checkpoint();
        for option in options(game).filter(|&option| is_tall(option)) {
            let follower = followers.entry(option).or_insert_with(|| {
                let thermograph = STACKED.get(&option);
                if thermograph.is_none() && option.shape.thermograph.get().is_none() {
                    unknown.push(option);
                }
                Follower { thermograph, ..Follower::default() }
            });
            follower.uses += 1;
            follower.is_kept |= band(option) > band(game);
        }
    }
    (followers, unknown)
}

fn work_out(game: Game, followers: &mut Followers) {
    halt::checkpoint();
    let stacked = |option: Game| followers.get(&option).and_then(|follower| follower.thermograph.as_ref());
    if options(game).all(|option| stacked(option).is_none() && is_small(option.shape_thermograph())) {
        game.shape.thermograph.get_or_init(|| Box::new(game.thermograph_from_options()));
    } else {
        let scaffold = |mover: Player| {
            let taxed = game.shape.options_of(mover).iter().map(|option| {
                let wall = match stacked(option.unshifted()) {
                    Some(thermograph) => thermograph.wall(mover.opponent()).clone(),
                    None => StackedWall::from(option.shape_thermograph().wall(mover.opponent())),
                };
                wall.taxed(mover, option.shift)
            });
            taxed.reduce(|best, wall| best.best_with(wall, mover)).expect("only integers lack options")
        };
        let thermograph = Arc::new(StackedThermograph::from_scaffolds(Player::BOTH.map(scaffold)));
        let follower = followers.entry(game).or_default();
        if follower.is_kept {
            STACKED.insert(game, thermograph.clone());
        }
        follower.thermograph = Some(thermograph);
    }
    for option in options(game) {
        if let Some(follower) = followers.get_mut(&option) {
            follower.uses -= 1;
            follower.thermograph.take_if(|_| follower.uses == 0);
        }
    }
}
