//! Japanese rules, which give no points in a seki.
//!
//! Where play ends, the position is played out with a point for each stone, so that dead stones are taken. A group
//! that is not safe and still has a neutral point then lives in seki. No static score tells that, so a second search,
//! the *referee*, is asked wherever a question turns on it.

use super::ask::Question;
use super::lines::LONGEST_LINE;
use super::{Explored, Id, Kind, Stage};
use crate::engine::Player;
use crate::engine::bit_set::BitSet;
use crate::engine::ko::Convention;
use crate::go::board::{Board, Rules, for_black};
use crate::go::local::moves::State;

/// A position, played out.
#[derive(Clone, Copy)]
pub struct Verdict {
    /// With no points in a seki.
    pub score: i64,
    /// What the sekis would have given Black. `None` if there is no seki.
    pub in_sekis: Option<i64>,
}

impl Rules<1> {
    /// Each player's mortal chains that have a neutral point, with their eyes.
    fn groups_in_seki(&self, board: &Board<1>) -> [BitSet<1>; 2] {
        let reach = Player::BOTH.map(|player| {
            self.flood(
                board.anchored[player as usize] | self.around(board.stones[player as usize]),
                board.empty(),
            )
            .0
        });
        let neutral = reach[0] & reach[1];
        [0, 1].map(|own| self.flood(self.around(neutral), board.stones[own] | (reach[own] - neutral)).0)
    }
}

impl<'a> Explored<'a> {
    /// Walls begin at temperature -1, where a move earns a point. So each move here costs one, and the score by
    /// Japanese rules is the wall at -1.
    pub fn with_referee(self) -> Explored<'a> {
        let referee = Some(Box::new(Explored::new(self.patch, 0, None)));
        let floors = self.floors.each_ref().map(|own| vec![own[0]; own.len()]);
        Explored { referee, floors, ..self }
    }

    /// Where best play ends when each stone earns a point.
    fn played_out(&mut self, mut id: Id, mut mover: Player) -> Option<Board<1>> {
        let mut has_passed = false;
        for _ in 0..LONGEST_LINE {
            let question = self.reaching(id, mover, Convention::NoThreats, -1.0)?;
            let best = self.known_to_reach(id, &question);
            (id, has_passed) = match best.iter().find(|edge| edge.kind == Kind::Move) {
                Some(edge) => (edge.to[0], false),
                None if self.is_spent() => break,
                None if has_passed => return Some(self.key(id).0.board),
                None => best.first().map_or((id, true), |left| (left.to[mover.opponent() as usize], false)),
            };
            mover = mover.opponent();
        }
        None
    }

    /// `None` if the budget runs out, or if a repetition decides it.
    pub fn verdict(&mut self, state: State, first: Player) -> Option<Verdict> {
        let id = self.id(state, Stage::Free, 0);
        let end = self.played_out(id, first)?;
        let groups = self.patch.rules.groups_in_seki(&end);
        let points = |player: Player| {
            for_black(player, (groups[player as usize] - state.board.stones[player as usize]).len())
        };
        let in_sekis = (groups != [BitSet::EMPTY; 2]).then(|| Player::BOTH.into_iter().map(points).sum());
        let counted = self.exact_wall(id, first, first, Convention::NoThreats)?.at(&(-1).into()).to_i64()?;
        Some(Verdict { score: counted - in_sekis.unwrap_or(0), in_sekis })
    }

    /// Closes the bounds on the rest score, if the question is open and neither player's moves decide it.
    pub(super) fn ask_referee(&mut self, id: Id, side: Player, question: &Question) {
        if self.referee.is_none() || self.known(id, side, question).is_some() {
            return;
        }
        let (detail, state, left) = (self.detail(id), self.key(id).0, self.budget.saturating_sub(self.work));
        let Some(referee) = &mut self.referee else { return };
        let before = referee.work;
        referee.budget = before.saturating_add(left);
        let verdicts = Player::BOTH.map(|first| referee.verdict(state, first));
        self.work += referee.work - before;
        if let [Some(a), Some(b)] = verdicts {
            self.details[detail].rest = [a.score.min(b.score), a.score.max(b.score)].map(|end| end as i32);
            Player::BOTH.into_iter().for_each(|pessimist| self.refresh_walls(detail, pessimist));
        }
    }

    /// The least and the most that a position counts for if play ends there, unless it is sure to have no seki.
    pub fn ruling(&mut self, state: State) -> Option<[i64; 2]> {
        let anchored = state.board.anchored;
        // Play does not end while there is a point that either player can fill safely.
        if (anchored[0] & anchored[1]).meets(state.board.empty()) {
            return None;
        }
        match Player::BOTH.map(|first| self.verdict(state, first)) {
            [Some(a), Some(b)] => {
                a.in_sekis.or(b.in_sekis).map(|_| [a.score.min(b.score), a.score.max(b.score)])
            }
            _ => {
                let id = self.id(state, Stage::Free, 0);
                Some(self.entries[id as usize].glance.assured.map(i64::from))
            }
        }
    }
}
