//! Play within one region: by a search that prunes, and by listing every position.

mod exhaustive;
mod form;
mod moves;
mod oversize;
mod search;
#[cfg(test)]
mod tests;
mod valuation;

pub use exhaustive::{Local, TooLarge};
pub use form::{GoForm, Searched};
pub use search::Line;
pub use valuation::{Ko, Reading, Valued, value};

use crate::engine::ko::Convention;
use crate::engine::{Player, Rational};
use crate::go::{Position, Scoring};
use moves::Patch;
use search::Explored;

fn explore<T>(position: &Position, work: impl FnOnce(Explored, &Patch) -> T) -> Option<T> {
    let patch = Patch::new(position, true).ok()?;
    Some(work(Explored::new(&patch, valuation::budget(position, &patch), None), &patch))
}

/// The points for Black in sekis, once the position is played out. `None` if the search does not get there.
pub fn seki_points(position: &Position, first: Player) -> Option<i64> {
    explore(position, |mut explored, patch| explored.verdict(patch.root, first))??.in_sekis
}

/// The score from now on with best play by the position's rules, and a best point unless a pass is best. By area,
/// each stone that is still to be played earns a point. `None` if the search does not find it.
pub fn score(position: &Position) -> Option<(Rational, Option<usize>)> {
    explore(position, |explored, patch| {
        let banned = patch.places.iter().position(|&place| Some(place) == position.banned);
        let mut explored =
            if position.scoring == Scoring::Japanese { explored.with_referee() } else { explored };
        let t = -i64::from(position.scoring != Scoring::Territory);
        let (score, point) = explored.score(position.to_move, banned, t)?;
        Some((&score + &patch.banked.into(), point.map(|point| patch.places[point])))
    })?
}

/// For each tax, bounds on the count that a move leads to, less that tax. `None` if it is no move of this region.
pub fn worths<const N: usize>(
    position: &Position,
    (mover, point): (Player, usize),
    taxes: [(Convention, &Rational); N],
) -> Option<[Option<[Rational; 2]>; N]> {
    explore(&Position { allows_suicide: false, ..position.clone() }, |mut explored, patch| {
        let point = patch.places.binary_search(&point).ok()?;
        let raised = |ends: [Rational; 2]| ends.map(|end| &end + &patch.banked.into());
        Some(taxes.map(|(convention, t)| explored.worth_of(point, mover, convention, t).map(raised)))
    })?
}
