//! A long search goes on as a pair of searches, which can run on two cores.
//!
//! Both ask the same question for a round of so much work. Then each hears the bounds that cost the other most, and
//! where the other stopped, and tries the other moves there first. Rounds count work and not time, so the pair does the
//! same on any number of threads. For that reason there are always two: four do half as much work again.

use super::ask::{Answer, Question};
use super::sketches::Wall;
use super::{Bounds, Explored, Id, Stage};
use crate::engine::Player;
use crate::engine::ko::KoWall;
use crate::go::local::moves::State;
use crate::runtime::parallel;
use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};
use std::mem::take;
use std::ops::ControlFlow;

/// The work that a search does alone, since a pair gains nothing on less, and that of each round. In tests, small
/// regions must take this path.
const ALONE: u64 = if cfg!(test) { 300 } else { 300_000 };
const ROUND: u64 = if cfg!(test) { 50 } else { 3000 };
/// A bound that took less work than this is as quickly found again as heard of.
const WORTH_TELLING: u32 = 10;
/// The budget must bound memory too, and a new shape of wall takes as much as so many positions.
const WORK_PER_SHAPE: u64 = 3;

/// What one search tells the other after a round.
#[derive(Clone, Default)]
struct Report {
    /// Those that it has not told of yet, each with its place in the teller's table.
    shapes: Vec<(usize, KoWall)>,
    findings: Vec<((State, Stage), Bounds)>,
    /// The questions that were open when the round ended.
    path: Vec<((State, Stage), Player)>,
}

#[derive(Clone, Default)]
pub struct Exchange {
    report: Report,
    /// The places of the shapes that it has told of.
    told: FxHashSet<usize>,
    /// Its own wall for each shape that it has heard of.
    heard: FxHashMap<usize, Wall>,
}

impl Explored<'_> {
    /// Notes for the other search, if there is one, how far a question got with so much work.
    #[inline]
    pub(super) fn report(&mut self, id: Id, side: Player, answer: Answer, work: u64) {
        let (key, detail, is_spent) = (self.key(id), self.detail(id), self.is_spent());
        let (Some(Exchange { report, told, .. }), detail) = (&mut self.exchange, &mut self.details[detail])
        else {
            return;
        };
        detail.untold_work = detail.untold_work.saturating_add(work.try_into().unwrap_or(u32::MAX));
        if answer.is_none() {
            report.path.extend(is_spent.then_some((key, side)));
        } else if detail.untold_work >= WORTH_TELLING {
            detail.untold_work = 0;
            let shapes =
                detail.walls.as_flattened().as_flattened().iter().filter_map(|wall| Some(wall.parts()?.0));
            let new = shapes.filter(|&shape| told.insert(shape));
            report.shapes.extend(new.map(|shape| (shape, self.walls.exact().shapes()[shape].clone())));
            report.findings.push((key, detail.walls));
        }
    }

    fn hear(&mut self, report: &Report) {
        let mut exchange = self.exchange.take().expect("it is one of a pair");
        for (place, shape) in &report.shapes {
            exchange.heard.insert(*place, self.walls.make(|table| table.handle(shape.clone())));
        }
        let own = |wall: Wall| wall.parts().map_or(wall, |(place, shift)| exchange.heard[&place].plus(shift));
        for &((state, stage), bounds) in &report.findings {
            let id = self.id(state, stage, 0);
            let detail = self.detail(id);
            for (pessimist, sides) in Player::BOTH.into_iter().zip(bounds) {
                for side in Player::BOTH {
                    self.close_in(detail, pessimist, side, sides[side as usize].map(own));
                }
            }
        }
        self.exchange = Some(exchange);
    }

    fn claim(&mut self, report: &Report, claim: i8) {
        for &((state, stage), side) in &report.path {
            let id = self.id(state, stage, 0);
            self.entries[id as usize].claims[side as usize] = claim;
        }
    }

    /// One round for the search that made the report at `own`. Where both stopped, the first goes on.
    fn round(
        &mut self,
        own: usize,
        reports: &[Report; 2],
        work: u64,
        ask: impl Fn(&mut Self) -> Answer,
    ) -> Answer {
        self.hear(&reports[1 - own]);
        [1, 0]
            .into_iter()
            .for_each(|teller| self.claim(&reports[teller], if teller == own { 1 } else { -1 }));
        self.budget = self.work + work;
        let answer = ask(self);
        reports.iter().for_each(|report| self.claim(report, 0));
        answer
    }

    /// What counts against the budget besides this search's own work.
    fn extra_work(&self, partner: &Self) -> u64 {
        let shapes = self.walls.exact().shapes().len() + partner.walls.exact().shapes().len();
        partner.work + WORK_PER_SHAPE * shapes as u64
    }

    /// A question that is no part of another.
    pub(super) fn ask_in_pair(&mut self, id: Id, side: Player, question: &Question) -> Answer {
        let (budget, (state, stage)) = (self.budget, self.key(id));
        self.budget = budget.min(ALONE.max(self.work + ROUND));
        let (mut answer, mut round) = (self.ask(id, side, question), ROUND);
        self.partner.iter_mut().for_each(|partner| partner.stuck.clear());
        while answer.is_none() && self.is_spent() && self.work < budget {
            let mut partner = self.partner.take().unwrap_or_else(|| Box::new(self.clone()));
            // Rounds grow, so that none can be used up in finding the way back to where the last one ended.
            round += 1;
            let (work, mut answers) = (round.min((budget - self.work).div_ceil(2)), Vec::new());
            let before = self.extra_work(&partner);
            let mut pair = [&mut *self, &mut *partner];
            let reports = pair.each_mut().map(|own| take(&mut own.exchange.get_or_insert_default().report));
            let pair = pair.map(Mutex::new);
            let ask = |own: &mut Self| {
                let id = own.id(state, stage, 0);
                own.ask(id, side, question)
            };
            let search = |own: u64| {
                ControlFlow::Continue(pair[own as usize].lock().round(own as usize, &reports, work, ask))
            };
            parallel::in_order(2, search, |found| {
                answers.push(found);
                ControlFlow::Continue(())
            });
            let extra = self.extra_work(&partner) - before;
            (self.work, self.budget) = (self.work + extra, self.budget + extra);
            (answer, self.partner) = (answers[0], Some(partner));
        }
        self.budget = budget;
        answer
    }
}
