//! The ways to boil many values down to one.
//!
//! Each gives the same result, or the same error, however its input is cut into runs and merged.

use super::registers::{Quick, Spill};
use crate::engine::words;
use crate::engine::{Game, Rational};
use crate::runtime::heap::{Pace, Trace, Tracer};
use crate::runtime::{limits, parallel};
use crate::syntax::ast::BinaryOp;
use crate::value::arithmetic;
use crate::value::{Error, FromValue, List, Result, Value, expect_game};
use crate::value::{FirstLayouts, Listed, Record};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use std::cmp::Ordering;
use std::ops::ControlFlow;

#[derive(Clone)]
pub enum Fold {
    List(Vec<Value>),
    Len(u64),
    Count(u64),
    /// Numbers are kept apart, so that thirds that add up to a whole can join a game.
    /// Objects, such as loopy games, are added last.
    Sum(Rational, Game, Vec<Value>),
    /// Looks for `wanted`: true for `any`, false for `all`.
    Seek {
        wanted: bool,
        found: bool,
    },
    /// The items that no other passes in the direction `towards`.
    Extreme {
        towards: Ordering,
        leaders: Vec<Value>,
    },
    Distinct(IndexSet<Value, FxBuildHasher>),
    Tally(IndexMap<Value, u64, FxBuildHasher>),
    /// The first `most` items.
    Take {
        most: u64,
        items: Vec<Value>,
    },
}

impl Trace for Fold {
    fn trace(&self, tracer: &mut Tracer) {
        match self {
            Fold::List(items) | Fold::Take { items, .. } | Fold::Extreme { leaders: items, .. } => {
                items.trace(tracer)
            }
            Fold::Sum(_, game, objects) => (game, objects).trace(tracer),
            Fold::Distinct(seen) => tracer.structure(seen.len(), seen),
            Fold::Tally(counts) => tracer.structure(counts.len(), counts),
            Fold::Len(_) | Fold::Count(_) | Fold::Seek { .. } => {}
        }
    }
}

impl Fold {
    pub fn list() -> Fold {
        Fold::List(Vec::new())
    }

    pub fn sum() -> Fold {
        Fold::Sum(Rational::ZERO, Game::ZERO, Vec::new())
    }

    /// The same kind of fold, with nothing in it.
    pub fn fresh(&self) -> Fold {
        match self {
            Fold::List(_) => Fold::list(),
            Fold::Len(_) => Fold::Len(0),
            Fold::Count(_) => Fold::Count(0),
            Fold::Sum(..) => Fold::sum(),
            Fold::Seek { wanted, .. } => Fold::Seek { wanted: *wanted, found: false },
            Fold::Extreme { towards, .. } => Fold::Extreme { towards: *towards, leaders: Vec::new() },
            Fold::Distinct(_) => Fold::Distinct(IndexSet::default()),
            Fold::Tally(_) => Fold::Tally(IndexMap::default()),
            Fold::Take { most, .. } => Fold::Take { most: *most, items: Vec::new() },
        }
    }

    /// Whether no further item could change the result.
    #[inline]
    pub fn is_decided(&self) -> bool {
        match self {
            Fold::Seek { found, .. } => *found,
            Fold::Take { most, items } => items.len() as u64 >= *most,
            _ => false,
        }
    }

    /// For a loop of so many items or chunks that begins now.
    #[inline]
    pub fn pace(&self, length: u64) -> Pace {
        Pace::begin(length, matches!(self, Fold::List(_) | Fold::Distinct(_)))
    }

    /// Works out so many runs of items on every core, and merges them in order up to the first error, which counts
    /// unless the result is decided before it. Later runs are still worked on if `goes_on_after_error` says so.
    pub fn merge_runs(
        &mut self,
        count: u64,
        run: impl Fn(u64) -> (Fold, Result<()>) + Sync,
        goes_on_after_error: &(dyn Fn() -> bool + Sync),
    ) -> Result<()> {
        let work = |index: u64| {
            let (part, ended) = run(index);
            match part.is_decided() || (ended.is_err() && !goes_on_after_error()) {
                true => ControlFlow::Break((part, ended)),
                false => ControlFlow::Continue((part, ended)),
            }
        };
        let mut outcome = Ok(());
        *self = parallel::fold_in_order(count, self.pace(count), self.take(), work, |fold, (part, ended)| {
            if outcome.is_ok() {
                fold.merge(part);
                if fold.is_decided() {
                    return ControlFlow::Break(());
                }
                outcome = ended;
            }
            ControlFlow::Continue(())
        });
        outcome
    }

    /// Between two items of a loop that keeps nothing else of them: lets garbage be collected.
    #[inline(always)]
    pub fn pause_if_due(&mut self, pace: &mut Pace) {
        if pace.is_due() {
            *self = pace.pause(self.take());
        }
    }

    /// Leaves it empty.
    pub fn take(&mut self) -> Fold {
        std::mem::replace(self, self.fresh())
    }

    pub fn can_stop_early(&self) -> bool {
        matches!(self, Fold::Seek { .. } | Fold::Take { .. })
    }

    /// What kind of fold it is, in the key of a stored chunk.
    pub fn name(&self) -> String {
        let name = match self {
            Fold::List(_) => "list",
            Fold::Len(_) => "len",
            Fold::Count(_) => "count",
            Fold::Sum(..) => "sum",
            Fold::Seek { wanted: true, .. } => "any",
            Fold::Seek { wanted: false, .. } => "all",
            Fold::Extreme { towards: Ordering::Less, .. } => "min",
            Fold::Extreme { .. } => "max",
            Fold::Distinct(_) => "distinct",
            Fold::Tally(_) => "tally",
            Fold::Take { most, .. } => return format!("fold take {most}"),
        };
        format!("fold {name}")
    }

    /// What it holds so far, as a stored chunk has it.
    pub fn saved(&self) -> Value {
        match self {
            Fold::List(items) | Fold::Take { items, .. } | Fold::Extreme { leaders: items, .. } => {
                items.clone().into()
            }
            Fold::Len(count) | Fold::Count(count) => (*count).into(),
            Fold::Sum(number, game, objects) => {
                [&[number.clone().into(), (*game).into()], &objects[..]].concat().into()
            }
            Fold::Seek { found, .. } => (*found).into(),
            Fold::Distinct(seen) => seen.iter().cloned().collect(),
            Fold::Tally(counts) => {
                let (items, counts): (Vec<Value>, Vec<u64>) = counts.clone().into_iter().unzip();
                vec![Value::from(items), counts.into()].into()
            }
        }
    }

    /// The fold of this kind that [`Fold::saved`] gave this value for.
    pub fn restored(&self, saved: &Value) -> Option<Fold> {
        let items = |list: &Value| Some(<&List>::convert(list)?.items().into_owned());
        let pair = || <[Value; 2]>::try_from(items(saved)?).ok();
        Some(match *self {
            Fold::List(_) => Fold::List(items(saved)?),
            Fold::Len(_) => Fold::Len(u64::convert(saved)?),
            Fold::Count(_) => Fold::Count(u64::convert(saved)?),
            Fold::Sum(..) => {
                let [number, game, objects @ ..] = &items(saved)?[..] else { return None };
                Fold::Sum(number.as_number()?, game.as_game()?, objects.to_vec())
            }
            Fold::Seek { wanted, .. } => Fold::Seek { wanted, found: bool::convert(saved)? },
            Fold::Extreme { towards, .. } => Fold::Extreme { towards, leaders: items(saved)? },
            Fold::Distinct(_) => Fold::Distinct(items(saved)?.into_iter().collect()),
            Fold::Tally(_) => {
                let [seen, counts] = pair()?;
                Fold::Tally(items(&seen)?.into_iter().zip(Vec::<u64>::convert(&counts)?).collect())
            }
            Fold::Take { most, .. } => Fold::Take { most, items: items(saved)? },
        })
    }

    #[inline(always)]
    pub(super) fn push_result(&mut self, item: Quick, spill: &mut Spill) -> Result<()> {
        match (&mut *self, item) {
            (Fold::Sum(Rational::Word(total), ..), Quick::Word(term))
                if let Some(sum) = words::sum(*total, term) =>
            {
                *total = sum
            }
            (Fold::Count(count), Quick::True) => *count += 1,
            (Fold::Count(_), Quick::False) => {}
            (_, item) => return self.push(spill.take(item)?),
        }
        Ok(())
    }

    pub(super) fn push(&mut self, item: Value) -> Result<()> {
        match self {
            Fold::List(items) | Fold::Take { items, .. } => {
                items.push(item);
                limits::LIST_LENGTH.check(items.len() as u64);
            }
            Fold::Len(len) => *len += 1,
            Fold::Count(count) => {
                let hint = |error: Error| error.help("`count` counts what is true; `len` counts every item");
                *count += u64::from(bool::expect(&item, "each item").map_err(hint)?);
            }
            Fold::Sum(number, game, objects) => match &item {
                Value::Number(term) => *number = &*number + term,
                Value::Object(_) => objects.push(item),
                _ => *game = *game + expect_game(&item)?,
            },
            Fold::Seek { wanted, found } => *found |= bool::expect(&item, "each item")? == *wanted,
            Fold::Extreme { towards, leaders } => add_leader(leaders, *towards, item),
            Fold::Distinct(seen) => {
                seen.insert(item);
                limits::LIST_LENGTH.check(seen.len() as u64);
            }
            Fold::Tally(counts) => add_count(counts, item, 1),
        }
        Ok(())
    }

    /// Takes in the fold of the run of items that comes next.
    pub fn merge(&mut self, later: Fold) {
        match (self, later) {
            (Fold::List(items), Fold::List(more)) => {
                items.extend(more);
                limits::LIST_LENGTH.check(items.len() as u64);
            }
            (Fold::Len(count), Fold::Len(more)) | (Fold::Count(count), Fold::Count(more)) => *count += more,
            (Fold::Sum(number, game, objects), Fold::Sum(more_number, more_game, more_objects)) => {
                objects.extend(more_objects);
                (*number, *game) = (&*number + &more_number, *game + more_game);
            }
            (Fold::Seek { found, .. }, Fold::Seek { found: later, .. }) => *found |= later,
            (Fold::Extreme { towards, leaders }, Fold::Extreme { leaders: more, .. }) => {
                more.into_iter().for_each(|item| add_leader(leaders, *towards, item));
            }
            (Fold::Distinct(seen), Fold::Distinct(more)) => {
                seen.extend(more);
                limits::LIST_LENGTH.check(seen.len() as u64);
            }
            (Fold::Tally(counts), Fold::Tally(more)) => {
                more.into_iter().for_each(|(item, count)| add_count(counts, item, count));
            }
            (Fold::Take { most, items }, Fold::Take { items: more, .. }) => {
                let room = *most - items.len() as u64;
                items.extend(more.into_iter().take(usize::try_from(room).unwrap_or(usize::MAX)));
            }
            _ => unreachable!("runs are folded by `fresh` copies"),
        }
    }

    pub fn finish(self) -> Result<Value> {
        Ok(match self {
            Fold::List(items) | Fold::Take { items, .. } => Value::held(items),
            Fold::Len(count) | Fold::Count(count) => count.into(),
            Fold::Sum(number, game, objects) => total(number, game, objects)?,
            Fold::Seek { wanted, found } => (found == wanted).into(),
            Fold::Extreme { towards, leaders } => only_leader(towards, &leaders)?,
            Fold::Distinct(seen) => seen.into_iter().collect(),
            Fold::Tally(mut counts) => {
                let mut layouts = FirstLayouts::default();
                counts.sort_by_cached_key(|item, _| Listed(layouts.arranged(item)));
                let columns = Record::layout(["value", "count"]);
                counts
                    .into_iter()
                    .map(|(item, count)| Value::with_layout(columns, vec![item, count.into()]))
                    .collect()
            }
        })
    }
}

fn total(number: Rational, game: Game, objects: Vec<Value>) -> Result<Value> {
    let short: Value = match game.as_number() {
        Some(more) => (&number + &more.into()).into(),
        None => (game + expect_game(&number.into())?).into(),
    };
    // Some objects add to each other, but not to 0.
    let mut terms = objects.into_iter().chain((short != 0_i64.into()).then_some(short));
    let first = terms.next().unwrap_or(0_i64.into());
    terms.try_fold(first, |sum, term| arithmetic::apply(BinaryOp::Add, &sum, &term))
}

fn add_leader(leaders: &mut Vec<Value>, towards: Ordering, item: Value) {
    crate::runtime::halt::checkpoint();
    if !leaders.iter().any(|leader| item.partial_order(leader).is_some_and(|order| order != towards)) {
        leaders.retain(|leader| item.partial_order(leader).is_none());
        leaders.push(item);
    }
}

fn add_count(counts: &mut IndexMap<Value, u64, FxBuildHasher>, item: Value, count: u64) {
    *counts.entry(item).or_default() += count;
    limits::LIST_LENGTH.check(counts.len() as u64);
}

fn only_leader(towards: Ordering, leaders: &[Value]) -> Result<Value> {
    let extreme = if towards.is_gt() { "greatest" } else { "least" };
    match leaders {
        [only] => Ok(only.clone()),
        [] => Err(Error::new(format!("an empty list has no {extreme} item"))
            .help("add an item to fall back on, as in max([0] + xs)")),
        [a, b, ..] => {
            let (a, b) = (a.describe(), b.describe());
            Err(Error::new(format!("there is no {extreme} item: {a} and {b} are not in order"))
                .help("to go by a number such as the mean, use `max_by` or `min_by`"))
        }
    }
}
