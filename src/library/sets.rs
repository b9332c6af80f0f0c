//! Builtins on sets and dictionaries.

use crate::eval::{Context, Fold, Items, Topic};
use crate::value::{Dict, Error, FromValue, Function, List, Result, Set, Value};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

pub static TOPIC: Topic = Topic { title: "Sets and dictionaries", builtins: BUILTINS, ..Topic::EMPTY };

enum SetOrDict<'a> {
    Set(&'a Set),
    Dict(&'a Dict),
}

impl<'a> FromValue<'a> for SetOrDict<'a> {
    const EXPECTED: &'static str = "a set or a dictionary";

    #[inline]
    fn convert(value: &'a Value) -> Option<Self> {
        <&Set>::convert(value).map(SetOrDict::Set).or_else(|| <&Dict>::convert(value).map(SetOrDict::Dict))
    }
}

builtins!(
    /// The set of these items, which it tells apart as `distinct` does. `a + b` is the union, and `a - b` the
    /// difference. It lists its items in an order that depends on their values alone, with numbers rising.
    ///
    /// > set([3, 1, 2, 3]) - set([2])
    /// set([1, 3])
    fn set(context: Context, items: Items) -> Result<Set> {
        Ok(match items {
            Items::Set(set) => set.clone(),
            Items::List(list) => list.iter().collect(),
            Items::Stream(_) => {
                <&List>::expect(&items.fold(context, Fold::Distinct(Default::default()))?, "this")?
                    .iter()
                    .collect()
            }
        })
    }

    /// The items that both sets have.
    ///
    /// > intersection(set(1..5), set([0, 2, 4]))
    /// set([2, 4])
    fn intersection(a: &Set, b: &Set) -> Set {
        a.intersection(b)
    }

    /// The set with this item too.
    ///
    /// > insert(set([1]), *)
    /// set([1, *])
    fn insert(items: &Set, item: &Value) -> Set {
        items.union(&Set::single(item))
    }

    /// The set without this item, or the dictionary without this key. It need not be there.
    ///
    /// > remove(set(1..3), 2)
    /// set([1, 3])
    fn remove(items: SetOrDict, item: &Value) -> Value {
        match items {
            SetOrDict::Set(set) => set.difference(&Set::single(item)).into(),
            SetOrDict::Dict(dict) => dict.without(item).into(),
        }
    }

    /// The dictionary of these `[key, value]` pairs, where the last of a key wins. `d[key]` is a value, and
    /// `for` goes over the pairs. Keys are told apart and ordered as a set's items are.
    ///
    /// > dict([["b", 2], ["a", 1], ["b", 3]])
    /// dict([["a", 1], ["b", 3]])
    fn dict(pairs: &List) -> Result<Dict> {
        let entry = |pair: Value| match &pair {
            Value::List(pair) if pair.len() == 2 => Ok((pair.get(0), pair.get(1))),
            _ => Err(Error::new(format!(
                "each item must be a pair `[key, value]`, and one is {}",
                pair.describe()
            ))
            .in_argument(0)),
        };
        pairs.iter().map(entry).collect()
    }

    /// The value of a key, or `default` if the dictionary lacks it.
    ///
    /// > get(dict([["a", 1]]), "b", 0)
    /// 0
    fn get(d: &Dict, key: &Value, default: &Value) -> Value {
        d.get(key).unwrap_or(default).clone()
    }

    /// The dictionary with this value for this key.
    ///
    /// > put(dict([]), *, "star")
    /// dict([[*, "star"]])
    fn put(d: &Dict, key: &Value, value: &Value) -> Dict {
        d.with(key.clone(), value.clone())
    }

    /// A dictionary's keys, in order.
    ///
    /// > keys(dict([["b", 2], ["a", 1]]))
    /// ["a", "b"]
    fn keys(d: &Dict) -> Value {
        Value::List(d.keys().clone())
    }

    /// A dictionary's values, in the order of their keys.
    ///
    /// > values(dict([["b", 2], ["a", 1]]))
    /// [1, 2]
    fn values(d: &Dict) -> Value {
        d.entries().map(|entry| entry.1.clone()).collect()
    }

    /// A dictionary from each key to the list of the items that have it.
    ///
    /// > group_by(born_by(1), is_number)
    /// dict([[false, [*]], [true, [-1, 0, 1]]])
    fn group_by(context: Context, items: &List, key: &Function) -> Result<Dict> {
        let mut groups = IndexMap::<Value, Vec<Value>, FxBuildHasher>::default();
        for item in items.items().iter() {
            groups.entry(key.call(context, [item.clone()])?).or_default().push(item.clone());
        }
        Ok(groups.into_iter().map(|(key, group)| (key, Value::held(group))).collect())
    }
);
