//! Playing many lines under many rules, on every core.

use super::lines::{Lines, for_each_line};
use super::rule::{Players, explain};
use super::{Context, List, Result, Value};
use crate::engine::progress::Progress;
use crate::engine::{Dyadic, Player, parallel};
use crate::play::{Solver, optimal};
use std::ops::{ControlFlow, Range};

/// Shared out among the threads.
const MEMO_BYTES: u64 = 864 << 20;
const LINES_BETWEEN_REPORTS: u64 = 256;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    lines: u64,
    costly: u64,
    total: Dyadic,
    worst: Option<Dyadic>,
}

impl Tally {
    fn of_line(cost: Dyadic) -> Tally {
        Tally { lines: 1, costly: u64::from(cost > Dyadic::ZERO), total: cost, worst: Some(cost) }
    }

    fn merge(&mut self, other: Tally) {
        self.lines += other.lines;
        self.costly += other.costly;
        self.total = self.total + other.total;
        self.worst = self.worst.max(other.worst);
    }

    pub fn row(&self, rule: Value) -> Value {
        Value::record([
            ("rule", rule),
            ("lines", self.lines.into()),
            ("costly", self.costly.into()),
            ("total", self.total.into()),
            ("worst", self.worst.unwrap_or_default().into()),
        ])
    }
}

/// One rule on the lines that one player starts. Such jobs have no positions in common, so threads
/// that take whole jobs repeat no work.
struct Job<'a> {
    context: Context,
    lines: &'a List,
    players: &'a Players,
    first: Player,
    solver: Solver,
    progress: &'a Progress,
}

impl Job<'_> {
    fn play(&mut self, range: Range<u64>, mut record: impl FnMut(u64, Dyadic)) -> Result<()> {
        let (rules, mut played) = (self.players.starting_with(self.first), 0);
        let mut optimum = optimal::Series::default();
        for_each_line(self.lines, range, self.first, |index, board| {
            let score = self.solver.score(board, &rules).map_err(|failure| explain(failure, self.context))?;
            record(index, self.first.view(optimum.best(board, self.first) - score));
            played += 1;
            if played % LINES_BETWEEN_REPORTS == 0 {
                self.progress.advance(LINES_BETWEEN_REPORTS);
            }
            Ok(())
        })?;
        self.progress.advance(played % LINES_BETWEEN_REPORTS);
        Ok(())
    }
}

/// The `index`th of `count` near-equal runs that make up `0..len`.
pub(super) fn share(len: u64, count: u64, index: u64) -> Range<u64> {
    let edge = |index: u64| (u128::from(len) * u128::from(index) / u128::from(count)) as u64;
    edge(index)..edge(index + 1)
}

/// Runs `work` for each rule and first player, on one of several lanes if there are threads to spare,
/// and merges the results in order. `work` is given the rule's place, its lane and the number of lanes.
fn run_jobs<T: Send>(
    context: Context,
    lines: &List,
    rules: &[Players],
    work: impl Fn(&mut Job, usize, u64, u64) -> Result<T> + Sync,
    mut merge: impl FnMut(usize, T) + Send,
) -> Result<()> {
    let (threads, jobs) = (parallel::threads(), 2 * rules.len() as u64);
    let lanes = threads.div_ceil(jobs.max(1));
    let progress = &Progress::begin(lines.len().saturating_mul(rules.len() as u64));
    let run = |index: u64| {
        let (rule, first) = ((index / lanes / 2) as usize, Player::BOTH[(index / lanes % 2) as usize]);
        let memo_bytes = (MEMO_BYTES / threads.min(16)) as usize;
        let solver = match lines.as_lazy::<Lines>() {
            Some(lines) => Solver::for_pool(memo_bytes, lines.pool(), &rules[rule].starting_with(first)),
            None => Solver::new(memo_bytes),
        };
        let mut job = Job { context, lines, players: &rules[rule], first, solver, progress };
        match work(&mut job, rule, index % lanes, lanes) {
            Ok(part) => ControlFlow::Continue(Ok((rule, part))),
            Err(error) => ControlFlow::Break(Err(error)),
        }
    };
    let mut outcome: Result<()> = Ok(());
    parallel::in_order(jobs * lanes, run, |result| {
        outcome = result.map(|(rule, part)| merge(rule, part));
        ControlFlow::Continue(())
    });
    outcome
}

pub fn tallies(context: Context, lines: &List, rules: &[Players]) -> Result<Vec<Tally>> {
    let mut tallies = vec![Tally::default(); rules.len()];
    let work = |job: &mut Job, _: usize, lane: u64, lanes: u64| {
        let mut tally = Tally::default();
        job.play(share(lines.len(), lanes, lane), |_, cost| tally.merge(Tally::of_line(cost)))?;
        Ok(tally)
    };
    run_jobs(context, lines, rules, work, |rule, tally| tallies[rule].merge(tally))?;
    Ok(tallies)
}

/// Each line's cost under one rule.
pub fn costs(context: Context, lines: &List, players: Players) -> Result<Vec<Dyadic>> {
    crate::engine::limits::LIST_LENGTH.check(lines.len());
    let mut costs = vec![Dyadic::ZERO; lines.len() as usize];
    let work = |job: &mut Job, _: usize, lane: u64, lanes: u64| {
        let mut found: Vec<(u64, Dyadic)> = Vec::new();
        job.play(share(lines.len(), lanes, lane), |index, cost| found.push((index, cost)))?;
        Ok(found)
    };
    let merge = |_: usize, found: Vec<(u64, Dyadic)>| {
        found.into_iter().for_each(|(i, cost)| costs[i as usize] = cost)
    };
    run_jobs(context, lines, &[players], work, merge)?;
    Ok(costs)
}
