//! Black's final lead: by best play where that is quickly found, and otherwise by playing the table's moves.

use super::scoring::{Effort, Solver};
use super::{Endgame, Region};
use crate::engine::{Dyadic, Rational};
use crate::go::{Cell, GoError, Position, Scoring, guess, local};
use std::collections::HashSet;

/// The positions that each search of a playout may meet, unless the user says.
const PLAYOUT_BUDGET: u64 = 300_000;

pub struct Lead {
    pub score: Rational,
    /// Whether it is the score of best play, with no guessed mark.
    pub is_exact: bool,
    /// Whether it counts a region that is not solved, and so can be several points off.
    pub is_rough: bool,
}

impl Lead {
    /// The score, unless it is rough.
    pub(super) fn firm(&self) -> Option<Rational> {
        (!self.is_rough).then(|| self.score.clone())
    }
}

/// When `to_move` starts.
pub fn lead(position: &Position) -> Result<Lead, GoError> {
    Endgame::unsolved(position, guess(position)).lead(position)
}

impl Endgame {
    /// The [`lead`] of the position that it was made from, on the marks that it has guessed already.
    pub fn lead(&self, unguessed: &Position) -> Result<Lead, GoError> {
        let quickly = |position| Solver::new(position, Effort::Quick).and_then(|solver| solver.best()).ok();
        unguessed.check_komi()?;
        if let Some(score) = quickly(unguessed) {
            return Ok(Lead { score, is_exact: true, is_rough: false });
        }
        let guess = self.guess.as_ref().map_err(|&open| open)?;
        if let Some(score) = guess.as_ref().and_then(|guess| quickly(&guess.position)) {
            return Ok(Lead { score, is_exact: false, is_rough: false });
        }
        let Endgame { position: end, regions, .. } =
            Position { budget: unguessed.budget, ..self.position.clone() }.played_out();
        let counts = regions.iter().map(|region| &region.usual().count);
        let mut score = counts.fold(Rational::from(end.standing_lead()), |sum, count| &sum + count);
        // Play stops early only at a region that is not solved. To move first is then worth half the largest move.
        if let Some(miai) =
            regions.first().map(|top| &top.usual().miai).filter(|&miai| *miai > Rational::ZERO)
        {
            let gain = miai + &i64::from(end.scoring.is_by_area()).into();
            score = &score + &(&gain * &end.to_move.view(Dyadic::ONE.half()).into());
        }
        if end.scoring == Scoring::Japanese {
            score = &score - &end.seki_points().into();
        }
        let is_rough = regions.iter().any(|region| region.usual().bounds.is_some());
        Ok(Lead { score: nearest_half(&score), is_exact: false, is_rough })
    }
}

fn nearest_half(score: &Rational) -> Rational {
    let (half, sign) = (Rational::from(Dyadic::ONE.half()), if *score < Rational::ZERO { -1 } else { 1 });
    &(&(score * &(2 * sign).into()) + &half).floor() * &(&half * &sign.into())
}

impl Position {
    /// The table after each player in turn has made the largest move, until none is left that loses no points.
    /// Neutral points are filled so too, with the answers that they force.
    fn played_out(&self) -> Endgame {
        let budget = self.budget.or(Some(PLAYOUT_BUDGET));
        let (mut now, mut met) = (Position { budget, ..self.clone() }, HashSet::new());
        loop {
            let (table, mover) = (Endgame::with_guess(&now, Ok(None)), now.to_move);
            let next = table.regions.iter().map(Region::usual).find_map(|reading| match reading.bounds {
                Some(_) => (reading.miai > Rational::ZERO).then_some(None),
                None => now.after(reading.best[mover as usize]?, mover).ok().map(Some),
            });
            // Two passes bring a position back, and so does a cycle of kos.
            match next.unwrap_or_else(|| Some(now.after_pass())) {
                Some(next) if met.insert((now.cells.clone(), now.banned, mover)) => now = next,
                _ => return table,
            }
        }
    }

    /// What the counts of its regions give Black in sekis, once the neutral points are filled: the eyes, and the
    /// points that only one player can fill.
    fn seki_points(&self) -> i64 {
        let in_doubt = |region: &Position| region.cells.iter().any(|cell| matches!(cell, Cell::Mortal(_)));
        let regions = self.areas().into_iter().filter(|area| area.owner.is_none()).map(|area| area.position);
        regions.filter(in_doubt).filter_map(|region| local::seki_points(&region, self.to_move)).sum()
    }
}
