//! Optimal play on a board with kos, where the other parts are the threats.
//!
//! A turn is a move in one part, or a pass. After a ko capture the retake is banned for one turn. Two passes in
//! a row end play, but a pass under a ban does not count. The score is what has been banked, plus each part's
//! resting score. Play that never ends is scored once as Right's win and once as Left's.
//!
//! Under area scoring each move also banks a point for its maker, and a part counts as it stands when play ends.

mod bounds;
mod search;
#[cfg(test)]
mod tests;

use crate::engine::ko::{KoGraph, Node};
use crate::engine::{Dyadic, Player, Rational};
use bounds::Bounded;
use search::{Goal, KoMinimax, State, Tie};

#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub graph: &'a KoGraph,
    /// The place among the first player's moves of a ko capture that is banned at the start.
    pub banned: Option<usize>,
    pub rulings: &'a [Ruling],
}

/// A node, and the least and the most that the rules give for it in place of its resting score.
pub type Ruling = (Node, [i64; 2]);

impl<'a> From<&'a KoGraph> for Part<'a> {
    fn from(graph: &'a KoGraph) -> Part<'a> {
        Part { graph, banned: None, rulings: &[] }
    }
}

#[derive(Debug, PartialEq)]
pub enum Unsolved {
    /// The score if endless play is Right's win, and if it is Left's. `None` where that player can force it.
    Repetition([Option<Rational>; 2]),
    /// The search met more than this many states.
    TooLarge(usize),
}

/// A move, as the part's place on the board and the move's among the mover's there. `None` is a pass.
pub type Choice = Option<(usize, usize)>;

#[derive(Clone, Copy)]
pub struct Terms {
    /// Points for Left besides those of the parts.
    pub lead: Dyadic,
    pub is_by_area: bool,
    pub most_states: usize,
}

impl Terms {
    pub const USUAL: Terms = Terms { lead: Dyadic::ZERO, is_by_area: false, most_states: 2_000_000 };
}

pub struct KoBoard<'a> {
    terms: Terms,
    parts: Vec<Bounded<'a>>,
    start: State,
    /// What the parts have banked before the first move.
    banked: Rational,
    first: Player,
}

/// Turns a score for Left into a score for `player`, and back.
fn view(player: Player, score: &Rational) -> Rational {
    if player == Player::Left { score.clone() } else { -score }
}

impl<'a> KoBoard<'a> {
    pub fn new(parts: &[Part<'a>], first: Player) -> KoBoard<'a> {
        KoBoard::on_terms(parts, first, Terms::USUAL)
    }

    pub fn on_terms(parts: &[Part<'a>], first: Player, terms: Terms) -> KoBoard<'a> {
        let ban = parts
            .iter()
            .enumerate()
            .find_map(|(index, part)| Some((index as u32, part.graph.moves(0, first)[part.banned?].to)));
        KoBoard {
            parts: parts.iter().map(|part| Bounded::new(part, terms.is_by_area)).collect(),
            start: State::new(parts.len(), first, ban),
            banked: (terms.lead + parts.iter().map(|part| part.graph.banked).sum::<Dyadic>()).into(),
            terms,
            first,
        }
    }

    /// The goal of a final score of 0, with the rule for a tie.
    fn victory(&self, player: Player) -> Goal {
        let tie = match (self.terms.is_by_area, player) {
            (false, _) => Tie::GoesByLastMove,
            (true, Player::Left) => Tie::Loses,
            (true, Player::Right) => Tie::Wins,
        };
        Goal { score: Some(-&view(player, &self.banked)), tie }
    }

    /// The most that the searching player can be sure of in a game that ends.
    fn assured(&self, search: &mut KoMinimax) -> Result<Option<Rational>, Unsolved> {
        let mut assured = None;
        while let Some(reached) =
            search.reach(&self.start, &Goal { score: assured.clone(), tie: Tie::Loses })?
        {
            assured = reached.score;
        }
        Ok(assured.map(|score| &view(search.player, &score) + &self.banked))
    }

    fn solve(&self) -> Result<(Rational, KoMinimax<'_>), Unsolved> {
        let mut own = KoMinimax::new(&self.parts, self.terms, self.first);
        let mut scores = [
            self.assured(&mut own)?,
            self.assured(&mut KoMinimax::new(&self.parts, self.terms, self.first.opponent()))?,
        ];
        scores.rotate_left(self.first as usize);
        match scores {
            [Some(lower), Some(upper)] if lower == upper => Ok((lower, own)),
            _ => Err(Unsolved::Repetition(scores)),
        }
    }

    /// The final score, high for Left.
    pub fn best(&self) -> Result<Rational, Unsolved> {
        Ok(self.solve()?.0)
    }

    /// The player whom the score favours. A score of 0 is lost by whoever passes first, other than under a ban.
    /// Under area scoring the last move has had its point, and a score of 0 is Right's.
    pub fn winner(&self) -> Result<Player, Unsolved> {
        for player in [self.first, self.first.opponent()] {
            if KoMinimax::new(&self.parts, self.terms, player)
                .reach(&self.start, &self.victory(player))?
                .is_some()
            {
                return Ok(player);
            }
        }
        let [lower, upper] =
            Player::BOTH.map(|player| self.assured(&mut KoMinimax::new(&self.parts, self.terms, player)));
        Err(Unsolved::Repetition([lower?, upper?]))
    }

    /// The best score and a move that gets it. Of such moves it is one that wins, if any does.
    pub fn best_move(&self) -> Result<(Rational, Choice), Unsolved> {
        let (score, mut search) = self.solve()?;
        if score == Rational::ZERO
            && let Some(choice) = KoMinimax::new(&self.parts, self.terms, self.first)
                .choose(&self.start, &self.victory(self.first))?
        {
            return Ok((score, choice));
        }
        let goal = Goal { score: Some(view(self.first, &(&score - &self.banked))), tie: Tie::Wins };
        Ok((score, search.choose(&self.start, &goal)?.expect("the score was reached")))
    }
}
