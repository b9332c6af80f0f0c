//! Comparing onsides for which sidling found no stopper.

use super::arena::{Arena, Id};
use super::order::Difference;
use crate::engine::Player;
use crate::runtime::{halt, limits};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// A position of a game that Left wins by making endless play have infinitely many good moves.
struct Contest {
    mover: Player,
    /// Where each move leads, and whether it is good.
    moves: Vec<(usize, bool)>,
}

/// Where Left wins. Each round keeps the positions from which she can force a good move to one still kept.
fn left_wins(contests: &[Contest]) -> Vec<bool> {
    let mut sources = vec![Vec::new(); contests.len()];
    for (from, contest) in contests.iter().enumerate() {
        contest.moves.iter().filter(|(_, is_good)| !is_good).for_each(|&(to, _)| sources[to].push(from));
    }
    let mut wins = vec![true; contests.len()];
    loop {
        // How many more of a position's moves must turn out well for Left.
        let needs = |Contest { mover, moves }: &Contest| {
            let needed = if *mover == Player::Left { 1 } else { moves.len() };
            needed.saturating_sub(moves.iter().filter(|&&(to, is_good)| is_good && wins[to]).count())
        };
        let mut needed: Vec<usize> = contests.iter().map(needs).collect();
        let mut forced: Vec<usize> = (0..needed.len()).filter(|&place| needed[place] == 0).collect();
        while let Some(place) = forced.pop() {
            halt::checkpoint();
            for &from in &sources[place] {
                forced.extend((needed[from] == 1).then_some(from));
                needed[from] = needed[from].saturating_sub(1);
            }
        }
        let kept: Vec<bool> = needed.into_iter().map(|needed| needed == 0).collect();
        if kept == wins {
            return wins;
        }
        wins = kept;
    }
}

impl Arena {
    /// For each pair of onsides, whether the first is at most the second. Left must survive in the
    /// difference, and loses endless play that in the end stays in the first.
    pub fn onsides_at_most(
        &mut self,
        pairs: impl IntoIterator<Item = (Id, Id)>,
    ) -> FxHashMap<(Id, Id), bool> {
        let mut positions: IndexSet<Difference, FxBuildHasher> =
            pairs.into_iter().map(|(low, high)| Difference::at_most(low, high)).collect();
        let (asked, mut contests) = (positions.len(), Vec::new());
        while let Some(&position) = positions.get_index(contests.len()) {
            halt::checkpoint();
            limits::POSITIONS.check(positions.len() as u64);
            let mut contest = Contest { mover: position.mover, moves: Vec::new() };
            if self.is_unsolved(position.low) {
                while let Some((next, is_in_high)) = self.nth_move(position, contest.moves.len()) {
                    contest.moves.push((positions.insert_full(next).0, is_in_high));
                }
            } else {
                // Play cannot stay in a stopper. The loser is left to move, with no moves.
                contest.mover = if self.survives(position) { Player::Right } else { Player::Left };
            }
            contests.push(contest);
        }
        let pairs = positions.iter().take(asked).map(|position| (position.low, position.high));
        pairs.zip(left_wins(&contests)).collect()
    }
}
