//! Named families of games.

use crate::engine::Game;
use crate::runtime::{heap, limits};
use rustc_hash::FxHashSet;
use std::sync::OnceLock;

pub fn star() -> Game {
    Game::ups_and_star(0, 1)
}

/// `{0||0|-size}`
pub fn tiny(size: Game) -> Game {
    Game::new([Game::ZERO], [Game::new([Game::ZERO], [-size])])
}

pub fn miny(size: Game) -> Game {
    -tiny(size)
}

/// `^<n>`, up to the power `n`, which is at least 1.
pub fn up_power(n: u64) -> Game {
    Game::new([Game::ZERO], [-up_sum_from(n.saturating_sub(1), true)])
}

/// `^[n]`, the sum of the first `n` powers of up.
pub fn up_power_sum(n: u64) -> Game {
    up_sum_from(n, false)
}

fn up_sum_from(n: u64, plus_star: bool) -> Game {
    limits::OPTIONS.check(n);
    match plus_star {
        true => (0..n).fold(star(), |sum, _| Game::new([Game::ZERO, sum], [Game::ZERO])),
        false => (0..n).fold(Game::ZERO, |sum, _| Game::new([sum], [star()])),
    }
}

/// All values born by `day`, in printed order. `None` past day 3, where there are over 10^28.
pub fn born_by(day: u64) -> Option<&'static [Game]> {
    static DAYS: [OnceLock<Vec<Game>>; 4] = [const { OnceLock::new() }; 4];
    let cell = DAYS.get(usize::try_from(day).ok()?)?;
    if cell.get().is_none() {
        let sides = antichains(day.checked_sub(1).and_then(born_by).unwrap_or_default());
        let pairs =
            sides.iter().flat_map(|left| sides.iter().map(move |right| Game::from_options(left, right)));
        let mut games: Vec<Game> = pairs.collect::<FxHashSet<Game>>().into_iter().collect();
        games.sort_by(|a, b| a.printed_order(*b));
        cell.get_or_init(|| heap::keep_for_ever(games));
    }
    cell.get().map(Vec::as_slice)
}

fn antichains(games: &[Game]) -> Vec<Vec<Game>> {
    let mut sets: Vec<Vec<Game>> = vec![Vec::new()];
    for game in games {
        let open = sets.iter().filter(|set| set.iter().all(|other| other.partial_cmp(game).is_none()));
        let grown: Vec<Vec<Game>> = open.map(|set| [&set[..], &[*game]].concat()).collect();
        sets.extend(grown);
    }
    sets
}
