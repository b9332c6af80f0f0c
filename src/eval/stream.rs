//! Running comprehensions: item by item, and on every core once that pays.

use super::code::{Code, Stage};
use super::machine::{Frame, Slots};
use super::{Context, Fold};
use crate::runtime::progress::Progress;
use crate::runtime::{deeper, halt, parallel};
use crate::value::{Error, Function, List, Result, Value, catching};
use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

/// A builtin's argument that may be a comprehension, which is then never held whole.
#[derive(Clone, Copy)]
pub enum Items<'a> {
    List(&'a List),
    Stream(&'a Function),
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
            Items::Stream(myself) => {
                Frame { myself, closure: myself.closure(), slots: Slots::new(), context }
                    .run_clause(0, &mut fold)?
            }
        }
        fold.finish()
    }
}

/// One `for` of a comprehension, about to run.
pub struct Loop<'a> {
    frame: &'a Frame<'a>,
    list: &'a List,
    clause: usize,
}

impl Loop<'_> {
    pub fn length(&self) -> u64 {
        self.list.len()
    }

    /// Its site is the comprehension.
    pub fn context(&self) -> Context {
        Context { site: &self.frame.closure.routine.span, ..self.frame.context }
    }

    /// All that decides it: the comprehension, which clause it is, and the values of the earlier ones.
    pub fn inputs(&self) -> [Value; 3] {
        [Value::Stream(self.frame.myself.clone()), self.clause.into(), self.frame.slots.to_vec().into()]
    }

    /// The loops inside it are steps unless `repeats` is 0.
    fn frame(&self, repeats: u16) -> Frame<'_> {
        self.frame.apart(Context { repeats, ..self.frame.context })
    }

    pub fn run(&self, repeats: u16, fold: &mut Fold) -> Result<()> {
        self.frame(repeats).run_loop(self.list, self.clause, fold)
    }

    /// Runs the later items too after one has failed, so long as `goes_on` says so. The first error stands.
    pub fn run_past_errors(
        &self,
        repeats: u16,
        fold: &mut Fold,
        goes_on: &(dyn Fn() -> bool + Sync),
    ) -> Result<()> {
        self.frame(repeats).share_loop(self.list, 0..self.length(), self.clause, fold, goes_on)
    }

    /// Folds some of the items, with no steps inside. What was folded before an error still counts.
    pub fn run_chunk(&self, positions: Range<u64>, fold: Fold) -> (Fold, Result<()>) {
        self.frame(0).run_chunk(self.list, positions, self.clause, fold)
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

    fn enter(&mut self, clause: &'static Stage, index: usize, fold: &mut Fold) -> Result<()> {
        match clause {
            Stage::If(condition) if self.condition(condition)? => self.run_clause(index + 1, fold),
            Stage::If(_) => Ok(()),
            Stage::Let(value) => match self.evaluate(value) {
                Ok(value) => self.run_with(value, index, fold),
                Err(error) => Err(self
                    .context
                    .skipping(error, |value| drop(self.run_with(value, index, &mut fold.fresh())))),
            },
            Stage::For(source) => {
                let value = self.borrow(source)?;
                let list = iterable(&value, source)?;
                match self.context.steps() {
                    Some(steps) => steps.run_loop(&Loop { frame: self, list, clause: index }, fold),
                    None => self.run_loop(list, index, fold),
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

    fn run_loop(&mut self, list: &List, index: usize, fold: &mut Fold) -> Result<()> {
        let len = list.len();
        if self.context.depth == 0 && index == 0 && len > 1 {
            return self.share_loop(list, 0..len, index, fold, &|| false);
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
                return self.share_loop(list, position..len, index, fold, &|| false);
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
    fn apart(&self, context: Context) -> Frame<'a> {
        Frame { myself: self.myself, closure: self.closure, slots: self.slots.clone(), context }
    }

    /// Folds a run of a loop's items on a frame of its own. What was folded before an error still counts.
    fn run_chunk(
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
    fn share_loop(
        &self,
        list: &List,
        positions: Range<u64>,
        index: usize,
        fold: &mut Fold,
        goes_on_after_error: &(dyn Fn() -> bool + Sync),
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
            if part.0.is_decided() || (part.1.is_err() && !goes_on_after_error()) {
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
