//! The order in which moves are tried. It decides how long a search takes, and no exact figure.

use super::ask::Question;
use super::sketches::sign;
use super::{Edge, Explored, Id, Kind};
use crate::engine::Player;
use rustc_hash::FxHashMap;

/// A move after one move of the opponent's, and the same move among the same neighbours.
type Situations = [u32; 2];

/// How the moves that were searched have fared.
#[derive(Clone, Default)]
pub struct History {
    /// For each situation, how often the move failed and how often it was enough.
    tries: FxHashMap<u32, [u32; 2]>,
    /// The points of the moves that lead to the position that is being searched.
    line: Vec<u8>,
    /// For each length of that line and each player, her last move that was enough there.
    killers: Vec<[Option<u8>; 2]>,
}

impl History {
    /// Each situation adds from -1, if the move always fails there, to 1.
    #[inline]
    fn record(&self, situations: Situations) -> f64 {
        let tries = situations.iter().filter_map(|situation| Some(self.tries.get(situation)?.map(f64::from)));
        tries.map(|[failed, enough]| (enough - failed) / (enough + failed + 2.0)).sum()
    }

    #[inline]
    fn is_killer(&self, point: u8, mover: Player) -> bool {
        self.killers.get(self.line.len()).is_some_and(|own| own[mover as usize] == Some(point))
    }
}

impl Explored<'_> {
    #[inline]
    fn situations(&self, id: Id, edge: &Edge, mover: Player) -> Situations {
        let board = self.key(id).0.board;
        let sets = [board.in_play, board.stones[0], board.stones[1], board.anchored[0], board.anchored[1]];
        let describe =
            |code, point| sets.iter().fold(code, |code, set| 2 * code + u32::from(set.contains(point)));
        let beside = self.patch.rules.neighbours[usize::from(edge.point)].into_iter().fold(0, describe);
        let made = 4 * u32::from(edge.point) + 2 * mover as u32 + u32::from(edge.kind == Kind::Leave);
        [2 * self.history.line.last().map_or(0, |&last| u32::from(last)), 2 * beside + 1]
            .map(|context| context << 8 | made)
    }

    /// Whether the move is enough to decide the question for the mover. The history learns from it.
    pub(super) fn is_enough(&mut self, id: Id, edge: &Edge, mover: Player, question: &Question) -> bool {
        self.history.line.push(edge.point);
        let answer = self.ask_edge(edge, mover, question);
        self.history.line.pop();
        let Some(is_enough) = answer.map(|is_met| is_met == (mover == question.asker)) else { return false };
        for situation in self.situations(id, edge, mover) {
            let tries = &mut self.history.tries.entry(situation).or_default()[usize::from(is_enough)];
            *tries = tries.saturating_add(1);
        }
        if is_enough {
            let History { line, killers, .. } = &mut self.history;
            killers.resize(killers.len().max(line.len() + 1), [None; 2]);
            killers[line.len()][mover as usize] = Some(edge.point);
        }
        is_enough
    }

    /// How soon a move is tried. What the mover is sure of weighs more than the guess, since a move that is nearly
    /// proved is quicker than a better one. So is one that has been searched before, or that leaves less in doubt.
    /// A claim in a pair of searches outweighs all that.
    #[inline]
    pub(super) fn promise(
        &self,
        id: Id,
        edge: &Edge,
        mover: Player,
        worths: [f64; 2],
        question: &Question,
    ) -> f64 {
        let (entry, adds) = (&self.entries[edge.to[0] as usize], edge.adds(mover, question.t));
        let tempo = if edge.kind == Kind::Leave { sign(mover) } else { 0.0 };
        let guess = (entry.glance.guess() + adds - tempo).max(worths[0]).min(worths[1]);
        let sure = Some(worths[mover as usize]).filter(|worth| worth.is_finite());
        let sure = sure.unwrap_or(f64::from(entry.glance.assured[mover as usize]) + adds);
        let board = self.key(edge.to[0]).0.board;
        let doubts = 3 * board.in_play.len()
            + 5 * board.stones[mover as usize].len()
            + 4 * (board.empty() - board.anchored[mover as usize]).len();
        sign(mover) * (0.4 * guess + 0.6 * sure) + if entry.detail.is_some() { 2.5 } else { 0.0 }
            - 0.1 * doubts as f64
            + 2.0 * self.history.record(self.situations(id, edge, mover))
            + if self.history.is_killer(edge.point, mover) { 3.0 } else { 0.0 }
            + 1000.0 * f64::from(entry.claims[mover.opponent() as usize])
    }
}
