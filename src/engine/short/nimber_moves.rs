//! The moves in a large nimber that are worth trying in a sum.
//!
//! `G + *n` has an option `G + *k` for every smaller k, and working those out takes time that grows as
//! the cube of n. But moving from `*n` to `*k` gains just `*m`, where m is the exclusive or of n and k,
//! and a move in a hot G nearly always gains more. Such options are dominated, and can be left out unseen.

use super::shape::Shape;
use super::workspace::Workspace;
use crate::engine::{Game, Player};
use crate::runtime::halt;
use rustc_hash::FxHashSet;

/// Below this, trying every move is quicker than choosing.
const LARGE_NIMBER: u64 = if cfg!(test) { 4 } else { 16 };

impl Workspace {
    /// `player`'s options in the shape `nimber` that no move in `other` dominates. `None` if it is no
    /// large nimber, or if they are not cheap to find.
    #[inline]
    pub(super) fn undominated_nimbers(
        &mut self,
        nimber: &Shape,
        other: &'static Shape,
        player: Player,
    ) -> Option<Vec<Game>> {
        let nim = nimber.compact.filter(|compact| compact.ups == 0 && compact.nim >= LARGE_NIMBER)?.nim;
        self.choose_nimbers(nim, Game::of(other), player)
    }

    #[cold]
    fn choose_nimbers(&mut self, nim: u64, other: Game, player: Player) -> Option<Vec<Game>> {
        // An incentive takes a sum for each pair of followers, which pays only if they are few. And if
        // `other` held as large a nimber, those sums could come back to this one.
        if other.is_infinitesimal() || largest_nimber([other], nim)? >= nim {
            return None;
        }
        let negative = -other;
        let incentive = |option: &Game| {
            let gain =
                self.sum_of_shapes(option.shape, negative.shape).plus_number(option.shift + negative.shift);
            if player == Player::Left { gain } else { -gain }
        };
        let incentives: Vec<Game> = other.shape.options_of(player).iter().map(incentive).collect();
        // A game compares alike with all nimbers that are larger than any within it.
        let remote = largest_nimber(incentives.iter().copied(), u64::MAX)?.checked_add(1)?;
        let mut is_dominated = |gain: u64| {
            incentives.iter().any(|&incentive| self.at_most(Game::ups_and_star(0, gain), incentive))
        };
        is_dominated(remote).then(|| {
            let gains = (1..remote).filter(|&gain| nim ^ gain < nim && !is_dominated(gain));
            gains.map(|gain| Game::ups_and_star(0, nim ^ gain)).collect()
        })
    }
}

/// A bound on the nimbers in the followers of `games`, or `None` if there are more than `most` followers.
fn largest_nimber(games: impl IntoIterator<Item = Game>, most: u64) -> Option<u64> {
    let mut unopened: Vec<Game> = games.into_iter().collect();
    let (mut seen, mut largest) = (FxHashSet::default(), 1);
    while let Some(game) = unopened.pop() {
        halt::checkpoint();
        match game.as_compact() {
            // The options of ups and `*n` hold `*(n xor 1)`.
            Some((_, _, nim)) => largest = largest.max(nim | 1),
            None if !seen.insert(game.unshifted()) => {}
            None if seen.len() as u64 > most => return None,
            None => unopened.extend(game.shape.options().into_iter().flatten()),
        }
    }
    Some(largest)
}
