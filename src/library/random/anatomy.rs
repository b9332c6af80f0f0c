//! Any value as a tree: its pieces, its numbers and its size.

use crate::engine::{Form, Game, Player, Rational};
use crate::runtime::descend;
use crate::value::{Dict, Set};
use crate::value::{FromValue, Value};
use num_rational::BigRational;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// The form of a game that is taken apart by its options, as a number with ups and a nimber is not.
pub fn as_tree(value: &Value) -> Option<Form> {
    match value {
        Value::Form(form) => Some(*form),
        Value::Game(game) if game.as_compact().is_none() => Some((*game).into()),
        _ => None,
    }
}

/// The number, the ups and the nimber of a leaf.
pub fn as_leaf(value: &Value) -> Option<(Rational, i64, u64)> {
    match value {
        Value::Number(number) => Some((number.clone(), 0, 0)),
        Value::Game(game) => game.as_compact().map(|(number, ups, nim)| (number.into(), ups, nim)),
        _ => None,
    }
}

pub fn leaf(number: Rational, ups: i64, nim: u64) -> Option<Value> {
    if (ups, nim) == (0, 0) {
        return Some(number.into());
    }
    Some(Game::ups_and_star(ups, nim).plus_number(number.to_dyadic()?).into())
}

/// The items of a list or a set, a dictionary's keys and values in turn, a record's values,
/// or Left's options and then Right's.
pub fn pieces(value: &Value) -> Vec<Value> {
    match (value, as_tree(value)) {
        (Value::List(list), _) => list.items().into_owned(),
        (Value::Set(set), _) => set.list().items().into_owned(),
        (Value::Dict(dict), _) => dict.entries().flat_map(|(key, value)| [key, value.clone()]).collect(),
        (Value::Record(record), _) => record.values().to_vec(),
        (_, Some(form)) => Player::BOTH.into_iter().flat_map(|p| form.options(p)).map(Value::from).collect(),
        _ => Vec::new(),
    }
}

/// The value with other pieces, or `None` if a game would get an option that is no game.
pub fn with_pieces(value: &Value, pieces: Vec<Value>) -> Option<Value> {
    Some(match (value, as_tree(value)) {
        (Value::List(_), _) => pieces.into(),
        (Value::Set(_), _) => pieces.into_iter().collect::<Set>().into(),
        (Value::Dict(_), _) => {
            pieces.as_chunks().0.iter().cloned().map(|[key, value]| (key, value)).collect::<Dict>().into()
        }
        (Value::Record(record), _) => Value::with_layout(record.names(), pieces),
        (_, Some(form)) => {
            let mut left: Vec<Form> = pieces.iter().map(Form::convert).collect::<Option<_>>()?;
            let right = left.split_off(form.options(Player::Left).len());
            with_options(form, [left, right])
        }
        _ => value.clone(),
    })
}

/// A form stays a form, and a game a game.
pub fn with_options(like: Form, [left, right]: [Vec<Form>; 2]) -> Value {
    match like {
        Form::Written(_) => Form::new(left, right).into(),
        Form::Canonical(_) => {
            Game::new(left.into_iter().map(Form::value), right.into_iter().map(Form::value)).into()
        }
    }
}

/// The distinct numbers at the leaves, in rising order.
pub fn numbers(value: &Value) -> Vec<Rational> {
    let (mut found, mut seen, mut waiting) = (BTreeSet::new(), FxHashSet::default(), vec![value.clone()]);
    while let Some(value) = waiting.pop() {
        found.extend(as_leaf(&value).map(|leaf| leaf.0));
        if as_tree(&value).is_none_or(|form| seen.insert(form)) {
            waiting.extend(descend(|| pieces(&value)));
        }
    }
    found.into_iter().collect()
}

/// The value with the number at each leaf changed.
pub fn renumbered(value: &Value, change: &dyn Fn(&Rational) -> Rational) -> Option<Value> {
    type Known = FxHashMap<Form, Value>;
    fn walk(value: &Value, change: &dyn Fn(&Rational) -> Rational, known: &mut Known) -> Option<Value> {
        if let Some((number, ups, nim)) = as_leaf(value) {
            return leaf(change(&number), ups, nim);
        }
        let form = as_tree(value);
        if let Some(changed) = form.and_then(|form| known.get(&form)) {
            return Some(changed.clone());
        }
        let changed: Option<_> = descend(|| pieces(value).iter().map(|p| walk(p, change, known)).collect());
        let changed = with_pieces(value, changed?)?;
        known.extend(form.map(|form| (form, changed.clone())));
        Some(changed)
    }
    walk(value, change, &mut Known::default())
}

pub fn denominator(number: &Rational) -> Rational {
    if number.is_integer() {
        1.into()
    } else {
        BigRational::from_integer(number.to_big().into_raw().1).into()
    }
}

/// What shrinking lowers. The fields count in this order, and none can fall for ever.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    /// Items, characters, positions, ups and nim heaps' counters.
    nodes: u64,
    denominators: Rational,
    negatives: u64,
    magnitude: Rational,
    /// How often `Right` and `true` occur.
    second_choices: u64,
}

impl Size {
    const NODE: Size = Size {
        nodes: 1,
        denominators: Rational::ZERO,
        negatives: 0,
        magnitude: Rational::ZERO,
        second_choices: 0,
    };

    /// Adds to `visited` the work that it took.
    pub fn of(value: &Value, visited: &mut u64) -> Size {
        Size::measure(value, visited, &mut FxHashMap::default())
    }

    fn measure(value: &Value, visited: &mut u64, known: &mut FxHashMap<Form, Size>) -> Size {
        *visited += 1;
        if let Some((number, ups, nim)) = as_leaf(value) {
            let is_negative = number < Rational::ZERO;
            return Size {
                nodes: ups.unsigned_abs().saturating_add(nim).saturating_add(1),
                denominators: denominator(&number),
                negatives: is_negative.into(),
                magnitude: if is_negative { -&number } else { number },
                second_choices: 0,
            };
        }
        let form = as_tree(value);
        if let Some(size) = form.and_then(|form| known.get(&form)) {
            return size.clone();
        }
        let own = match value {
            Value::Text(text) => {
                *visited += text.len() as u64;
                Size { nodes: 1 + text.len() as u64, ..Size::NODE }
            }
            Value::Object(object) => Size { nodes: object.size(), ..Size::NODE },
            Value::Form(_) => Size { nodes: 2, ..Size::NODE },
            Value::Bool(true) | Value::Player(Player::Right) => Size { second_choices: 1, ..Size::NODE },
            _ => Size::NODE,
        };
        let add = |size: Size, piece: &Value| size.plus(Size::measure(piece, visited, known));
        let size = descend(|| pieces(value).iter().fold(own, add));
        known.extend(form.map(|form| (form, size.clone())));
        size
    }

    fn plus(self, other: Size) -> Size {
        Size {
            nodes: self.nodes.saturating_add(other.nodes),
            denominators: &self.denominators + &other.denominators,
            negatives: self.negatives.saturating_add(other.negatives),
            magnitude: &self.magnitude + &other.magnitude,
            second_choices: self.second_choices.saturating_add(other.second_choices),
        }
    }
}
