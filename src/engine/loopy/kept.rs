//! Onsides for which sidling found no stopper: comparing them, and making their graphs smaller.

use super::arena::{Arena, Id, Kind};
use super::order::Difference;
use super::side::Side;
use super::{Graph, Target};
use crate::engine::Player;
use crate::runtime::{halt, limits};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Trimming compares every position with every other, so a larger graph is left as it is.
const MOST_TRIMMED: usize = 400;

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

    /// The graph of an unsolved vertex without the player's dominated options, and perhaps with reversible
    /// ones bypassed. Unlike a stopper, it may have changed its value.
    fn guess_simpler(&mut self, start: Id, player: Player, bypasses: bool) -> Id {
        let (graph, ids) = self.graph_from(&[start], |kind| matches!(kind, Kind::Unsolved));
        let worse_first = |a: Id, b: Id| if player == Player::Left { (a, b) } else { (b, a) };
        let mut options: Vec<Vec<Id>> = ids.iter().map(|&id| self.options(id, player).to_vec()).collect();
        if bypasses {
            let mut pairs = Vec::new();
            for (&id, &option) in
                ids.iter().zip(&options).flat_map(|(id, own)| own.iter().map(move |to| (id, to)))
            {
                pairs.extend(
                    self.options(option, player.opponent()).iter().map(|&reply| worse_first(reply, id)),
                );
            }
            let at_most = self.onsides_at_most(pairs);
            for (&id, own) in ids.iter().zip(&mut options) {
                let mut bypass = |&option: &Id| {
                    let replies = self.options(option, player.opponent()).clone();
                    let reversing = replies.into_iter().filter(|&reply| at_most[&worse_first(reply, id)]);
                    let lists: Vec<Vec<Id>> =
                        reversing.map(|reply| self.options(reply, player).to_vec()).collect();
                    if lists.is_empty() { vec![option] } else { lists.concat() }
                };
                *own = own.iter().flat_map(&mut bypass).collect();
            }
        }
        let pairs = options.iter().flat_map(|own| own.iter().flat_map(|&a| own.iter().map(move |&b| (a, b))));
        let at_most = self.onsides_at_most(pairs);
        let nodes: FxHashMap<Id, usize> = ids.into_iter().zip(0..).collect();
        let mut guess: Graph<Id> = graph;
        for (node, mut own) in guess.nodes.iter_mut().zip(options) {
            // Of equal options a stopper stays, if there is one.
            own.sort_by_key(|&option| self.is_unsolved(option));
            let mut kept: Vec<Id> = Vec::new();
            for option in own {
                if !kept.iter().any(|&other| at_most[&worse_first(option, other)]) {
                    kept.retain(|&other| !at_most[&worse_first(other, option)]);
                    kept.push(option);
                }
            }
            let target = |id: Id| nodes.get(&id).map_or(Target::Leaf(id), |&node| Target::Node(node));
            node[player as usize] = kept.into_iter().map(target).collect();
        }
        self.add(&guess, Kind::Unsolved)[0]
    }
}

impl Side {
    /// The same onside, with a smaller graph if it is kept and one is found.
    pub fn trimmed(self) -> Side {
        let mut side = self;
        while let Some(smaller) = side.smaller() {
            side = smaller;
        }
        side
    }

    fn smaller(&self) -> Option<Side> {
        let Side::Kept(graph) = self else { return None };
        let mut arena = Arena::default();
        let start = arena.import(self);
        if !arena.is_unsolved(start) {
            return Some(arena.export(start));
        }
        let size = |graph: &Graph<_>| graph.nodes.iter().flatten().flatten().count();
        let guesses =
            [false, true].into_iter().flat_map(|bypasses| Player::BOTH.map(|player| (player, bypasses)));
        guesses.filter(|_| graph.nodes.len() <= MOST_TRIMMED).find_map(|(player, bypasses)| {
            let guess = arena.guess_simpler(start, player, bypasses);
            let side = arena.export(guess);
            let is_smaller = side.graph().is_some_and(|new| size(new) < size(graph));
            (is_smaller
                && arena.onsides_at_most([(start, guess), (guess, start)]).values().all(|&holds| holds))
            .then_some(side)
        })
    }
}
