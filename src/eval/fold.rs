//! The ways to boil many values down to one.
//!
//! Each gives the same result, or the same error, however its input is cut into runs and merged.

use super::builtins::{FromValue, expect_game};
use super::{Error, List, Result, Value};
use crate::engine::{Game, Rational};
use crate::runtime::limits;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use std::cmp::Ordering;

#[derive(Clone)]
pub enum Fold {
    List(Vec<Value>),
    Len(u64),
    Count(u64),
    /// Numbers are kept apart, so that thirds that add up to a whole can join a game.
    Sum(Rational, Game),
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

impl Fold {
    pub fn list() -> Fold {
        Fold::List(Vec::new())
    }

    /// The same kind of fold, with nothing in it.
    pub(super) fn fresh(&self) -> Fold {
        match self {
            Fold::List(_) => Fold::list(),
            Fold::Len(_) => Fold::Len(0),
            Fold::Count(_) => Fold::Count(0),
            Fold::Sum(..) => Fold::Sum(Rational::ZERO, Game::ZERO),
            Fold::Seek { wanted, .. } => Fold::Seek { wanted: *wanted, found: false },
            Fold::Extreme { towards, .. } => Fold::Extreme { towards: *towards, leaders: Vec::new() },
            Fold::Distinct(_) => Fold::Distinct(IndexSet::default()),
            Fold::Tally(_) => Fold::Tally(IndexMap::default()),
            Fold::Take { most, .. } => Fold::Take { most: *most, items: Vec::new() },
        }
    }

    /// Whether no further item could change the result.
    #[inline]
    pub(super) fn is_decided(&self) -> bool {
        match self {
            Fold::Seek { found, .. } => *found,
            Fold::Take { most, items } => items.len() as u64 >= *most,
            _ => false,
        }
    }

    pub(super) fn can_stop_early(&self) -> bool {
        matches!(self, Fold::Seek { .. } | Fold::Take { .. })
    }

    /// What kind of fold it is, in the key of a stored chunk.
    pub(super) fn name(&self) -> String {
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
    pub(super) fn saved(&self) -> Value {
        match self {
            Fold::List(items) | Fold::Take { items, .. } | Fold::Extreme { leaders: items, .. } => {
                items.clone().into()
            }
            Fold::Len(count) | Fold::Count(count) => (*count).into(),
            Fold::Sum(number, game) => vec![Value::from(number.clone()), (*game).into()].into(),
            Fold::Seek { found, .. } => (*found).into(),
            Fold::Distinct(seen) => seen.iter().cloned().collect(),
            Fold::Tally(counts) => {
                let (items, counts): (Vec<Value>, Vec<u64>) = counts.clone().into_iter().unzip();
                vec![Value::from(items), counts.into()].into()
            }
        }
    }

    /// The fold of this kind that [`Fold::saved`] gave this value for.
    pub(super) fn restored(&self, saved: &Value) -> Option<Fold> {
        let items = |list: &Value| Some(<&List>::convert(list)?.items().into_owned());
        let pair = || <[Value; 2]>::try_from(items(saved)?).ok();
        Some(match *self {
            Fold::List(_) => Fold::List(items(saved)?),
            Fold::Len(_) => Fold::Len(u64::convert(saved)?),
            Fold::Count(_) => Fold::Count(u64::convert(saved)?),
            Fold::Sum(..) => pair().and_then(|[a, b]| Some(Fold::Sum(a.as_number()?, b.as_game()?)))?,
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

    #[inline]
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
            Fold::Sum(number, game) => match &item {
                Value::Number(term) => *number = &*number + term,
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
    pub(super) fn merge(&mut self, later: Fold) {
        match (self, later) {
            (Fold::List(items), Fold::List(more)) => {
                items.extend(more);
                limits::LIST_LENGTH.check(items.len() as u64);
            }
            (Fold::Len(count), Fold::Len(more)) | (Fold::Count(count), Fold::Count(more)) => *count += more,
            (Fold::Sum(number, game), Fold::Sum(more_number, more_game)) => {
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

    pub(super) fn finish(self) -> Result<Value> {
        Ok(match self {
            Fold::List(items) | Fold::Take { items, .. } => items.into(),
            Fold::Len(count) | Fold::Count(count) => count.into(),
            Fold::Sum(number, game) => match game.as_number() {
                Some(more) => (&number + &more.into()).into(),
                None => (game + expect_game(&number.into())?).into(),
            },
            Fold::Seek { wanted, found } => (found == wanted).into(),
            Fold::Extreme { towards, leaders } => only_leader(towards, &leaders)?,
            Fold::Distinct(seen) => seen.into_iter().collect(),
            Fold::Tally(mut counts) => {
                counts.sort_by(|a, _, b, _| a.listing_order(b));
                let columns = super::Record::layout(["value", "count"]);
                counts
                    .into_iter()
                    .map(|(item, count)| Value::with_layout(columns, vec![item, count.into()]))
                    .collect()
            }
        })
    }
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
