//! The final score under best play, by the position's rules.
//!
//! Every search counts territory from now on. Area is that, the stones that stand already, and a point for each move.

#[cfg(test)]
mod tests;

use crate::engine::{Dyadic, Player, Rational};
use crate::go::board::for_black;
use crate::go::{GoError, Local, Position, Scoring, TooLarge, local};
use crate::play::ko::{KoBoard, Part, Terms, Unsolved};

/// Larger graphs are slower than the pruned search, where that can take the whole board.
const SMALL_GRAPH: usize = 30_000;
/// What is tried for a score that can be estimated instead: positions in a graph, states of a ko fight, positions
/// in the pruned search, and regions of more than one point.
const QUICK_GRAPH: usize = 4_000;
const QUICK_STATES: usize = 5_000;
const QUICK_BUDGET: u64 = 20_000;
const QUICK_REGIONS: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    Quick,
    Full,
}

pub enum Unscored {
    Faulty(GoError),
    /// With the region's [`Position::place`].
    TooLarge(String, TooLarge),
    Unsolved(Unsolved),
}

impl From<GoError> for Unscored {
    fn from(error: GoError) -> Unscored {
        Unscored::Faulty(error)
    }
}

/// A position, ready to say what best play brings when `to_move` starts.
pub struct Solver<'a> {
    position: &'a Position,
    effort: Effort,
    /// What the rules add to the play from now on.
    lead: Dyadic,
    method: Method,
}

enum Method {
    /// One for each region, with all its moves and so all its threats.
    Graphs(Vec<Local>),
    /// The score from now on, and a best point.
    Searched(Rational, Option<usize>),
}

/// A score as players write it: `B+2.5`, `W+7` or `jigo`.
pub fn result(score: &Rational) -> String {
    let (winner, margin) = if *score < Rational::ZERO { ('W', -score) } else { ('B', score.clone()) };
    match margin.decimal(2).trim_end_matches('0').trim_end_matches('.') {
        _ if margin == Rational::ZERO => "jigo".to_owned(),
        points => format!("{winner}+{points}"),
    }
}

fn graphs(
    position: &Position,
    local: impl Fn(Position) -> Result<Local, TooLarge>,
) -> Result<Method, Unscored> {
    let graph = |region: Position| {
        let place = region.place();
        local(region).map_err(|size| Unscored::TooLarge(place, size))
    };
    position
        .areas()
        .into_iter()
        .map(|area| graph(area.position))
        .collect::<Result<_, _>>()
        .map(Method::Graphs)
}

impl Position {
    /// What the rules add to the territory and the prisoners that are still to come.
    pub(in crate::go) fn standing_lead(&self) -> Dyadic {
        if !self.scoring.is_by_area() {
            return self.lead() + self.banked.into();
        }
        let stones: i64 =
            self.cells.iter().filter_map(|cell| cell.stone()).map(|player| for_black(player, 1)).sum();
        Dyadic::from(stones - self.scoring.compensation(self.handicap)) - self.komi
    }
}

impl<'a> Solver<'a> {
    pub fn new(position: &'a Position, effort: Effort) -> Result<Solver<'a>, Unscored> {
        position.check_komi()?;
        let is_quick = effort == Effort::Quick;
        let is_open = |area: &&super::regions::Area| area.owner.is_none() && area.points.len() > 1;
        if is_quick && position.areas().iter().filter(is_open).count() > QUICK_REGIONS {
            return Err(Unscored::Unsolved(Unsolved::TooLarge(QUICK_STATES)));
        }
        let search = |refusal: Unscored| {
            let budget = if is_quick { Some(QUICK_BUDGET) } else { position.budget };
            let board = Position { budget, banked: 0, ..position.clone() };
            local::score(&board).map(|(score, point)| Method::Searched(score, point)).ok_or(refusal)
        };
        let most = if is_quick { QUICK_GRAPH } else { SMALL_GRAPH };
        let method = match graphs(position, |region| Local::within(region, most)).or_else(search) {
            Err(_) if !is_quick => graphs(position, Local::new),
            method => method,
        }?;
        Ok(Solver { position, effort, lead: position.standing_lead(), method })
    }

    fn ask<T>(&self, locals: &[Local], question: fn(&KoBoard) -> Result<T, Unsolved>) -> Result<T, Unscored> {
        let first = self.position.to_move;
        let is_japanese = self.position.scoring == Scoring::Japanese;
        let rulings: Vec<_> =
            locals.iter().map(|local| if is_japanese { local.rulings() } else { Vec::new() }).collect();
        let parts: Vec<Part> = (locals.iter().zip(&rulings))
            .map(|(local, rulings)| Part {
                graph: &local.game.graph,
                banned: local.banned_move(first),
                rulings,
            })
            .collect();
        let usual = Terms { lead: self.lead, is_by_area: self.position.scoring.is_by_area(), ..Terms::USUAL };
        let terms =
            if self.effort == Effort::Quick { Terms { most_states: QUICK_STATES, ..usual } } else { usual };
        question(&KoBoard::on_terms(&parts, first, terms)).map_err(Unscored::Unsolved)
    }

    /// Black's final lead.
    pub fn best(&self) -> Result<Rational, Unscored> {
        match &self.method {
            Method::Graphs(locals) => self.ask(locals, |board| board.best()),
            Method::Searched(score, _) => Ok(score + &self.lead.into()),
        }
    }

    /// With a point that gets it, or none for a pass.
    pub fn best_move(&self) -> Result<(Rational, Option<usize>), Unscored> {
        let locals = match &self.method {
            Method::Graphs(locals) => locals,
            Method::Searched(_, point) => return Ok((self.best()?, *point)),
        };
        let (score, choice) = self.ask(locals, |board| board.best_move())?;
        let point = |(index, place): (usize, usize)| {
            let Local { position, points, .. } = &locals[index];
            self.position.point(&position.name(points[self.position.to_move as usize][place]))
        };
        Ok((score, choice.map(point).transpose()?))
    }

    /// The player whom the score favours. A tie is as [`KoBoard::winner`] says.
    pub fn winner(&self) -> Result<Player, Unscored> {
        if let Method::Graphs(locals) = &self.method {
            return self.ask(locals, |board| board.winner());
        }
        let score = self.best()?;
        if score == Rational::ZERO && !self.position.scoring.is_by_area() {
            return Solver { method: graphs(self.position, Local::new)?, ..*self }.winner();
        }
        Ok(if score > Rational::ZERO { Player::Left } else { Player::Right })
    }
}
