//! Running comprehensions: item by item, and on every core once that pays.

use super::code::{Clause, Code};
use super::error::catching;
use super::function::Closure;
use super::machine::{Frame, Slots};
use super::{Context, Error, Fold, List, Result, Value};
use crate::runtime::progress::Progress;
use crate::runtime::{deeper, halt, parallel};
use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A builtin's argument that may be a comprehension, which is then never held whole.
#[derive(Clone, Copy)]
pub enum Items<'a> {
    List(&'a List),
    Stream(&'a Arc<Closure>),
}

impl Items<'_> {
    pub fn fold(self, context: Context, mut fold: Fold) -> Result<Value> {
        match self {
            Items::List(list) => {
                for item in list.iter() {
                    if fold.is_decided() {
                        break;
                    }
                    fold.push(item)?;
                }
            }
            Items::Stream(closure) => {
                Frame { closure, slots: Slots::new(), context }.run_clause(0, &mut fold)?
            }
        }
        fold.finish()
    }
}

/// How long a loop runs on one thread before it asks for more.
const WORTH_SHARING: Duration = Duration::from_micros(300);
const CHUNKS_PER_THREAD: u64 = 64;
const LARGEST_CHUNK: u64 = 4096;

impl<'a> Frame<'a> {
    /// Folds in all that the clauses from `index` on yield.
    #[inline]
    fn run_clause(&mut self, index: usize, fold: &mut Fold) -> Result<()> {
        let routine = self.closure.routine;
        match routine.clauses.get(index) {
            None => fold.push(self.evaluate(&routine.body)?).map_err(|error| error.at(routine.body.span)),
            Some(clause) if index % 16 == 15 => deeper(|| self.enter(clause, index, fold)),
            Some(clause) => self.enter(clause, index, fold),
        }
    }

    fn enter(&mut self, clause: &'static Clause, index: usize, fold: &mut Fold) -> Result<()> {
        match clause {
            Clause::If(condition) if self.condition(condition)? => self.run_clause(index + 1, fold),
            Clause::If(_) => Ok(()),
            Clause::Let(value) => {
                match self.evaluate(value) {
                    Ok(value) => self.run_with(value, index, fold),
                    Err(error) => Err({ self.context }
                        .look_past(error, |value| self.run_with(value, index, &mut fold.fresh()))),
                }
            }
            Clause::For(source) => {
                let value = self.borrow(source)?;
                let list = iterable(&value, source)?;
                match self.context.store() {
                    Some(store) => self.run_stored_loop(store, list, index, fold),
                    None => self.run_unstored_loop(list, index, fold),
                }
            }
        }
    }

    /// Binds clause `index`'s name to `value`, and runs the clauses after it.
    #[inline]
    fn run_with(&mut self, value: Value, index: usize, fold: &mut Fold) -> Result<()> {
        self.slots.push(value);
        let result = self.run_clause(index + 1, fold);
        self.slots.pop();
        result
    }

    pub(super) fn run_unstored_loop(&mut self, list: &List, index: usize, fold: &mut Fold) -> Result<()> {
        let len = list.len();
        if self.context.depth == 0 && index == 0 && len > 1 {
            return self.share_loop(list, 0..len, index, fold);
        }
        let mut started: Option<Instant> = None;
        for position in 0..len {
            if fold.is_decided() {
                break;
            }
            // Looking at the clock costs as much as a small item, so it is done ever more rarely.
            let is_due = position & position.wrapping_sub(1) == 0;
            if is_due
                && len - position > 1
                && parallel::has_idle_threads()
                && started.get_or_insert_with(Instant::now).elapsed() > WORTH_SHARING
            {
                return self.share_loop(list, position..len, index, fold);
            }
            self.run_item(list, position, index, fold)?;
        }
        Ok(())
    }

    #[inline]
    fn run_item(&mut self, list: &List, position: u64, index: usize, fold: &mut Fold) -> Result<()> {
        match halt::pending() {
            Some(reason) => Err(Error::from(reason).at(self.closure.routine.span)),
            None => self.run_with(list.get(position), index, fold),
        }
    }

    /// A copy that another thread can work on.
    pub(super) fn apart(&self, context: Context) -> Frame<'a> {
        Frame { closure: self.closure, slots: self.slots.clone(), context }
    }

    /// Folds a run of a loop's items on a frame of its own. What was folded before an error still counts.
    pub(super) fn run_chunk(
        &self,
        list: &List,
        positions: Range<u64>,
        index: usize,
        mut fold: Fold,
    ) -> (Fold, Result<()>) {
        let mut frame = self.apart(self.context);
        let result = catching(|| {
            for position in positions {
                if fold.is_decided() {
                    break;
                }
                frame.run_item(list, position, index, &mut fold)?;
            }
            Ok(())
        });
        (fold, result)
    }

    #[inline(never)]
    pub(super) fn share_loop(
        &self,
        list: &List,
        positions: Range<u64>,
        index: usize,
        fold: &mut Fold,
    ) -> Result<()> {
        let count = positions.end - positions.start;
        let size = (count / (parallel::threads() * CHUNKS_PER_THREAD)).clamp(1, LARGEST_CHUNK);
        let (empty, progress) = (fold.fresh(), Progress::begin(count));
        let mut outcome: Result<()> = Ok(());
        let work = |chunk: u64| {
            let start = positions.start + chunk * size;
            let end = positions.end.min(start + size);
            let part = self.run_chunk(list, start..end, index, empty.clone());
            progress.advance(end - start);
            // A shard that has to wait for one item goes on to its share of the others.
            if part.0.is_decided() || (part.1.is_err() && !self.context.is_waiting()) {
                ControlFlow::Break(part)
            } else {
                ControlFlow::Continue(part)
            }
        };
        parallel::in_order(count.div_ceil(size), work, |(part, result)| {
            if outcome.is_err() {
                return ControlFlow::Continue(());
            }
            fold.merge(part);
            if fold.is_decided() {
                return ControlFlow::Break(());
            }
            outcome = result;
            ControlFlow::Continue(())
        });
        outcome
    }
}

fn iterable<'v>(value: &'v Value, source: &Code) -> Result<&'v List> {
    let Value::List(list) = value else {
        let error = Error::new(format!("`for` goes through a list, and this is {}", value.describe()));
        let error = match value {
            Value::Number(_) => error.help("to count, use a range such as 1..n"),
            Value::Text(_) => error.help("for a string's characters, use `characters(text)`"),
            Value::Record(_) => error.help("for a record's names and values, use `fields(record)`"),
            _ => error,
        };
        return Err(error.at(source.span));
    };
    Ok(list)
}
