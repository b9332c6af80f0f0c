//! Builtins on lists, comprehensions and records.

use super::library_file;
use crate::eval::{Context, Fold, Items, Rest, Topic};
use crate::runtime::{deeper, halt};
use crate::value::field_of;
use crate::value::{Error, FromValue, Function, List, Record, Result, Value};
use std::cmp::Ordering;

pub static TOPIC: Topic = Topic {
    title: "Lists and records",
    builtins: BUILTINS,
    script: library_file!("lists.miai"),
    ..Topic::EMPTY
};

/// A list, a comprehension, or anything else, which the builtin itself then makes sense of.
struct ItemsOrValue<'a>(&'a Value);

impl<'a> FromValue<'a> for ItemsOrValue<'a> {
    const EXPECTED: &'static str = "a list";
    const STREAMS: bool = true;

    fn convert(value: &'a Value) -> Option<Self> {
        Some(ItemsOrValue(value))
    }
}

builtins!(
    /// How many items a list has, or how many characters a string has.
    ///
    /// > len(born_by(2))
    /// 22
    fn len(context: Context, items: ItemsOrValue) -> Result<Value> {
        match items.0 {
            Value::Text(text) => Ok(text.chars().count().into()),
            Value::List(list) => Ok(list.len().into()),
            other => expect_items(other, "len")?.fold(context, Fold::Len(0)),
        }
    }

    /// How many of the items are true.
    ///
    /// > count(g > 0 for g in born_by(2))
    /// 6
    fn count(context: Context, truths: Items) -> Result<Value> {
        truths.fold(context, Fold::Count(0))
    }

    /// The sum of numbers or games; 0 if there are none.
    ///
    /// > sum([{3|1}, *, 1/2])
    /// {7/2*|3/2*}
    fn sum(context: Context, items: Items) -> Result<Value> {
        items.fold(context, Fold::sum())
    }

    /// Whether some item is true. It stops at the first.
    ///
    /// > any(g <> 0 for g in born_by(1))
    /// true
    fn any(context: Context, truths: Items) -> Result<Value> {
        truths.fold(context, Fold::Seek { wanted: true, found: false })
    }

    /// Whether every item is true. It stops at the first that is not.
    ///
    /// > all(g - g == 0 for g in born_by(2))
    /// true
    fn all(context: Context, truths: Items) -> Result<Value> {
        truths.fold(context, Fold::Seek { wanted: false, found: false })
    }

    /// The least item of a list, or the least of several arguments. Lists compare item by item.
    ///
    /// > min(3, 1/2, 2)
    /// 1/2
    fn min(context: Context, items: ItemsOrValue, more: Rest) -> Result<Value> {
        extreme(context, "min", items.0, more.0, Ordering::Less)
    }

    /// The greatest item of a list, or the greatest of several arguments. Among games, one must be
    /// at least as great as all the others.
    ///
    /// > max(temperature(g) for g in born_by(3))
    /// 2
    fn max(context: Context, items: ItemsOrValue, more: Rest) -> Result<Value> {
        extreme(context, "max", items.0, more.0, Ordering::Greater)
    }

    /// The items without repeats, each where it first occurs. Forms count as different if their trees are.
    ///
    /// > distinct([1, {0|}, *, 1])
    /// [1, *]
    fn distinct(context: Context, items: Items) -> Result<Value> {
        items.fold(context, Fold::Distinct(Default::default()))
    }

    /// A table of each distinct item and how often it occurs, in order of the items.
    ///
    /// > tally(is_number(g) for g in born_by(2))
    /// value  count
    /// false     15
    /// true       7
    fn tally(context: Context, items: Items) -> Result<Value> {
        items.fold(context, Fold::Tally(Default::default()))
    }

    /// The first n items, or all if there are fewer. A comprehension runs only as far as that needs.
    ///
    /// > take((k for k in 1..10^15 if k % 7 == 0), 3)
    /// [7, 14, 21]
    fn take(context: Context, items: Items, n: u64) -> Result<Value> {
        items.fold(context, Fold::Take { most: n, items: Vec::new() })
    }

    /// The items in rising order of their keys; items with equal keys keep their order. A key is a
    /// number, a string, a truth value, or a list of those.
    ///
    /// > sort_by([+-3, {1|0}, +-2], temperature)
    /// [{1|0}, +-2, +-3]
    fn sort_by(context: Context, items: &List, key: &Function) -> Result<Value> {
        let mut keyed: Vec<(Value, Value)> = Vec::new();
        for item in items.items().iter() {
            let key = key.call(context, [item.clone()])?;
            check_sortable(&key)?;
            keyed.push((key, item.clone()));
        }
        keyed.sort_by(|a, b| {
            halt::checkpoint();
            a.0.listing_order(&b.0)
        });
        Ok(keyed.into_iter().map(|pair| pair.1).collect())
    }

    /// Starts from `initial`, and combines it with each item in turn.
    ///
    /// > fold(1..3, 0, (below, n) -> {10 * n | below})
    /// {30|{20|{10|0}}}
    fn fold(context: Context, items: &List, initial: &Value, combine: &Function) -> Result<Value> {
        items.iter().try_fold(initial.clone(), |so_far, item| combine.call(context, [so_far, item]))
    }

    /// A record's fields, as a table of `name` and `value`.
    ///
    /// > [field.name for field in fields((low = 1, high = 2))]
    /// ["low", "high"]
    fn fields(record: &Record) -> Value {
        let columns = Record::layout(["name", "value"]);
        record
            .fields()
            .map(|(name, value)| Value::with_layout(columns, vec![name.into(), value.clone()]))
            .collect()
    }

    /// The record with these fields, each a record of `name` and `value`. Of two fields with the same
    /// name, the later gives the value.
    ///
    /// > record((name = "t" + show(k), value = k/2) for k in 1..2)
    /// (t1 = 1/2, t2 = 1)
    fn record(fields: &List) -> Result<Value> {
        let fields = fields.items();
        let mut named: indexmap::IndexMap<&str, Value> = Default::default();
        for field in fields.iter() {
            named.insert(field_of(field, "name")?, field_of::<&Value>(field, "value")?.clone());
        }
        Ok(Value::record(named))
    }
);

fn expect_items<'a>(value: &'a Value, builtin: &str) -> Result<Items<'a>> {
    let mismatch = || Items::mismatch(value, &format!("`items` in `{builtin}(items)`")).in_argument(0);
    Items::convert(value).ok_or_else(mismatch)
}

fn extreme(context: Context, name: &str, first: &Value, more: &[Value], towards: Ordering) -> Result<Value> {
    let fold = Fold::Extreme { towards, leaders: Vec::new() };
    let first = match (first, more) {
        (_, []) => return expect_items(first, name)?.fold(context, fold),
        (Value::Stream(stream), _) => Items::Stream(stream).fold(context, Fold::list())?,
        _ => first.clone(),
    };
    Items::List(&List::held([&[first], more].concat())).fold(context, fold)
}

fn check_sortable(key: &Value) -> Result<()> {
    match key {
        Value::Bool(_) | Value::Number(_) | Value::Text(_) | Value::Player(_) => Ok(()),
        Value::List(list) => deeper(|| list.iter().try_for_each(|item| check_sortable(&item))),
        Value::Game(_) | Value::Form(_) => Err(Error::new(format!("cannot sort by {}", key.describe()))
            .help("games are only partly ordered; sort by a number, as in sort_by(games, mean)")),
        _ => Err(Error::new(format!("cannot sort by {}", key.describe()))
            .help("a key is a number, a string, a truth value, or a list of those")),
    }
}
