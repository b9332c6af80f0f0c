//! Playing many lines under many rules, on every core.

use super::lines::{Lines, for_each_line};
use super::rule::{Players, explain};
use crate::engine::{Dyadic, Player};
use crate::eval::Context;
use crate::eval::steps::{OnFinish, Piece, SweepStep};
use crate::play::{Solver, optimal};
use crate::runtime::cache::thread_share;
use crate::runtime::progress::Progress;
use crate::runtime::{limits, parallel};
use crate::value::{FromValue, List, Result, Value};
use std::marker::PhantomData;
use std::ops::{ControlFlow, Range};
use std::sync::{Arc, OnceLock};

/// Shared out among the threads.
pub(super) const MEMO_BYTES: usize = 864 << 20;
const LINES_BETWEEN_REPORTS: u64 = 256;

/// What is kept of the costs of a piece's lines.
pub trait Summary: Default + Send + Sync {
    /// Part of the key of a stored chunk.
    const NAME: &'static str;
    fn add(&mut self, line: u64, cost: Dyadic);
    fn saved(&self) -> Value;
    fn restored(saved: &Value, piece: &Piece) -> Option<Self>;
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    lines: u64,
    costly: u64,
    total: Dyadic,
    worst: Option<Dyadic>,
}

impl Tally {
    fn merge(&mut self, other: Tally) {
        self.lines += other.lines;
        self.costly += other.costly;
        self.total = self.total + other.total;
        self.worst = self.worst.max(other.worst);
    }

    fn figures(&self) -> [Value; 4] {
        [self.lines.into(), self.costly.into(), self.total.into(), self.worst.unwrap_or_default().into()]
    }

    pub fn row(&self, rule: Value) -> Value {
        let figures = ["lines", "costly", "total", "worst"].into_iter().zip(self.figures());
        Value::record([("rule", rule)].into_iter().chain(figures))
    }
}

impl Summary for Tally {
    const NAME: &'static str = "sweep";

    fn add(&mut self, _: u64, cost: Dyadic) {
        self.merge(Tally {
            lines: 1,
            costly: u64::from(cost > Dyadic::ZERO),
            total: cost,
            worst: Some(cost),
        });
    }

    fn saved(&self) -> Value {
        self.figures().into_iter().collect()
    }

    fn restored(saved: &Value, _: &Piece) -> Option<Tally> {
        let [lines, costly, total, worst] = &*<&List>::convert(saved)?.items() else { return None };
        let (lines, worst) = (u64::convert(lines)?, Dyadic::convert(worst)?);
        let (costly, total) = (u64::convert(costly)?, Dyadic::convert(total)?);
        Some(Tally { lines, costly, total, worst: (lines > 0).then_some(worst) })
    }
}

/// The lines whose cost is not 0, each with its index.
#[derive(Default)]
struct Costs(Vec<(u64, Dyadic)>);

impl Summary for Costs {
    const NAME: &'static str = "costs";

    fn add(&mut self, line: u64, cost: Dyadic) {
        self.0.extend((cost != Dyadic::ZERO).then_some((line, cost)));
    }

    fn saved(&self) -> Value {
        self.0.iter().flat_map(|&(line, cost)| [Value::from(line), cost.into()]).collect()
    }

    fn restored(saved: &Value, piece: &Piece) -> Option<Costs> {
        let entry = |pair: &[Value]| {
            let line = u64::convert(&pair[0]).filter(|line| piece.lines.contains(line))?;
            Some((line, Dyadic::convert(pair.get(1)?)?))
        };
        <&List>::convert(saved)?.items().chunks(2).map(entry).collect::<Option<_>>().map(Costs)
    }
}

/// The `index`th of `count` near-equal runs that make up `0..len`.
fn share(len: u64, count: u64, index: u64) -> Range<u64> {
    let edge = |index: u64| (u128::from(len) * u128::from(index) / u128::from(count)) as u64;
    edge(index)..edge(index + 1)
}

/// Optimal play's score on each of the first lines, which one rule works out for all the others.
struct Optima(Vec<OnceLock<Dyadic>>);

impl Optima {
    const MOST: u64 = 1 << 21;

    fn new(lines: u64) -> Optima {
        Optima(vec![OnceLock::new(); lines.min(Optima::MOST).next_multiple_of(2) as usize])
    }

    #[inline]
    fn get_or(&self, line: u64, work_out: impl FnOnce() -> Dyadic) -> Dyadic {
        // Odd and even lines mostly go to different threads, which should not share cache lines.
        let half = self.0.len() as u64 / 2;
        let Some(cell) = (line / 2 < half).then(|| &self.0[(line % 2 * half + line / 2) as usize]) else {
            return work_out();
        };
        cell.get().copied().unwrap_or_else(|| {
            let best = work_out();
            *cell.get_or_init(|| best)
        })
    }
}

pub struct Sweep<'a> {
    pub context: Context,
    pub lines: &'a Arc<List>,
    pub rules: &'a [Players],
}

impl Sweep<'_> {
    pub fn tallies(&self) -> Result<Vec<Tally>> {
        let mut tallies = vec![Tally::default(); self.rules.len()];
        self.summaries()?.into_iter().for_each(|(piece, tally)| tallies[piece.rule].merge(tally));
        Ok(tallies)
    }

    /// Each line's cost, where there is one rule.
    pub fn costs(&self) -> Result<Vec<Dyadic>> {
        limits::LIST_LENGTH.check(self.lines.len());
        let mut costs = vec![Dyadic::ZERO; self.lines.len() as usize];
        for (line, cost) in self.summaries::<Costs>()?.into_iter().flat_map(|(_, found)| found.0) {
            costs[line as usize] = cost;
        }
        Ok(costs)
    }

    fn summaries<T: Summary>(&self) -> Result<Vec<(Piece, T)>> {
        let Some(steps) = self.context.steps().filter(|_| !self.rules.is_empty()) else {
            return self.play_all();
        };
        let saved = steps.run_sweep(self.context, &Summarised::<T>(self, PhantomData))?;
        let restored =
            |(piece, saved): (Piece, Value)| T::restored(&saved, &piece).map(|summary| (piece, summary));
        Ok(saved.into_iter().map(restored).collect::<Option<_>>().expect("each summary was checked"))
    }

    /// The whole sweep, with each rule and first player in so many blocks.
    fn pieces(&self, blocks: u64) -> Vec<Piece> {
        let sides = (0..self.rules.len()).flat_map(|rule| Player::BOTH.map(|first| (rule, first)));
        let blocks = (0..blocks).map(|block| share(self.lines.len(), blocks, block));
        sides
            .flat_map(|(rule, first)| blocks.clone().map(move |lines| Piece { rule, first, lines }))
            .collect()
    }

    fn play_all<T: Summary>(&self) -> Result<Vec<(Piece, T)>> {
        let blocks = parallel::threads().div_ceil(2 * self.rules.len().max(1) as u64);
        self.play(&self.pieces(blocks), |_, _| Ok(()))
    }

    /// Plays these pieces, and shows each to `finished` as soon as it is.
    ///
    /// Pieces have positions in common only if they have the same rule and first player. So a thread
    /// takes all such pieces, unless there are threads to spare, and repeats no other's work.
    fn play<T: Summary>(
        &self,
        pieces: &[Piece],
        finished: impl Fn(&Piece, &T) -> Result<()> + Sync,
    ) -> Result<Vec<(Piece, T)>> {
        let runs: Vec<&[Piece]> = pieces.chunk_by(|a, b| (a.rule, a.first) == (b.rule, b.first)).collect();
        let lanes = (parallel::threads() as usize).div_ceil(runs.len().max(1));
        let jobs: Vec<&[Piece]> = runs.iter().flat_map(|run| run.chunks(run.len().div_ceil(lanes))).collect();
        let sizes = pieces.iter().map(|piece| (piece.lines.end - piece.lines.start) / 2);
        let progress = Progress::begin(sizes.fold(0, u64::saturating_add));
        let optima = Optima::new(if runs.len() > 2 { self.lines.len() } else { 0 });
        let work = |job: u64| match self.play_job(jobs[job as usize], &optima, &progress, &finished) {
            Ok(summaries) => ControlFlow::Continue(Ok(summaries)),
            Err(error) => ControlFlow::Break(Err(error)),
        };
        let (mut summaries, mut outcome) = (Vec::new(), Ok(()));
        parallel::in_order(jobs.len() as u64, work, |result| {
            outcome = result.map(|more| summaries.extend(more));
            ControlFlow::Continue(())
        });
        outcome.map(|()| pieces.iter().cloned().zip(summaries).collect())
    }

    fn play_job<T: Summary>(
        &self,
        pieces: &[Piece],
        optima: &Optima,
        progress: &Progress,
        finished: &impl Fn(&Piece, &T) -> Result<()>,
    ) -> Result<Vec<T>> {
        let first = pieces[0].first;
        let rules = self.rules[pieces[0].rule].starting_with(first);
        let memo_bytes = thread_share(MEMO_BYTES);
        let mut solver = match self.lines.as_lazy::<Lines>() {
            Some(lines) => Solver::for_pool(memo_bytes, lines.pool(), &rules),
            None => Solver::new(memo_bytes),
        };
        let (mut optimum, mut played) = (optimal::Series::default(), 0);
        let mut play_piece = |piece: &Piece| {
            let mut summary = T::default();
            for_each_line(self.lines, piece.lines.clone(), first, |index, board| {
                let score = solver.score(board, &rules).map_err(|failure| explain(failure, self.context))?;
                summary.add(index, first.view(optima.get_or(index, || optimum.best(board, first)) - score));
                played += 1;
                if played % LINES_BETWEEN_REPORTS == 0 {
                    progress.advance(LINES_BETWEEN_REPORTS);
                }
                Ok(())
            })?;
            finished(piece, &summary).map(|()| summary)
        };
        let summaries = pieces.iter().map(&mut play_piece).collect();
        progress.advance(played % LINES_BETWEEN_REPORTS);
        summaries
    }
}

/// A sweep that keeps a `T` of each piece, as the hook for steps sees it.
struct Summarised<'a, T>(&'a Sweep<'a>, PhantomData<T>);

fn as_values<T: Summary>(played: Vec<(Piece, T)>) -> Vec<(Piece, Value)> {
    played.into_iter().map(|(piece, summary)| (piece, summary.saved())).collect()
}

impl<T: Summary> SweepStep for Summarised<'_, T> {
    fn kind(&self) -> &'static str {
        T::NAME
    }

    fn line_count(&self) -> u64 {
        self.0.lines.len()
    }

    fn inputs(&self) -> Vec<Vec<Value>> {
        let lines = [Value::List(self.0.lines.clone())];
        self.0.rules.iter().map(|players| [&lines, players.written()].concat()).collect()
    }

    fn cut(&self, blocks: u64) -> Vec<Piece> {
        self.0.pieces(blocks)
    }

    fn is_summary(&self, summary: &Value, piece: &Piece) -> bool {
        T::restored(summary, piece).is_some()
    }

    fn play(&self, pieces: &[Piece], finished: OnFinish) -> Result<Vec<(Piece, Value)>> {
        self.0.play(pieces, |piece, summary: &T| finished(piece, &summary.saved())).map(as_values)
    }

    fn play_all(&self) -> Result<Vec<(Piece, Value)>> {
        self.0.play_all::<T>().map(as_values)
    }
}
