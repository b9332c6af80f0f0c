//! A line of play, move by move, measured against optimal play.

use super::{Failure, Rule, Rules, Solver, bank, optimal};
use crate::engine::{Dyadic, Form, Player};

pub struct ReplayedMove {
    pub mover: Player,
    /// The parts in play before the move.
    pub parts: Vec<Form>,
    pub index: usize,
    pub option: Form,
    /// Optimal play's final score, from just before the move and from just after it.
    pub before: Dyadic,
    pub after: Dyadic,
}

impl ReplayedMove {
    /// What the move gives up, from the mover's side.
    pub fn error(&self) -> Dyadic {
        self.mover.view(self.before - self.after)
    }

    pub fn temperatures(&self) -> impl Iterator<Item = Dyadic> {
        self.parts.iter().map(|part| part.value().temperature())
    }

    /// Whether several parts shared the top temperature.
    pub fn is_tie(&self) -> bool {
        let top = self.temperatures().max();
        self.temperatures().filter(|&temperature| Some(temperature) == top).count() > 1
    }
}

pub fn replay<U: Rule>(
    solver: &mut Solver,
    board: &[Form],
    rules: &Rules<U>,
) -> Result<Vec<ReplayedMove>, Failure<U::Error>> {
    let mut line = Vec::new();
    solver.solve(board, rules, Some(&mut line))?;
    let ((mut banked, mut parts), mut mover) = (bank(board), rules.first);
    let mut before = optimal::best(board, mover);
    let replayed = line.into_iter().map(|(index, option)| {
        let mut next = parts.clone();
        next[index] = option;
        let (gain, next) = bank(&next);
        banked = banked + gain;
        let after = banked + optimal::best(&next, mover.opponent());
        let made =
            ReplayedMove { mover, parts: std::mem::replace(&mut parts, next), index, option, before, after };
        (before, mover) = (after, mover.opponent());
        made
    });
    Ok(replayed.collect())
}
