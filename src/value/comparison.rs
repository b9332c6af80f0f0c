//! Comparing values.

use super::Object;
use super::Symbol;
use super::object::objects;
use super::{Error, Result, Value, expect_game};
use crate::runtime::descend;
use crate::syntax::ast::Comparison;
use rustc_hash::FxHashMap;
use std::cmp::Ordering;

impl Comparison {
    /// Whether it holds between values in this order; `None` is "confused".
    #[inline]
    pub fn holds(self, order: Option<Ordering>) -> bool {
        use Ordering::{Equal, Greater, Less};
        match self {
            Comparison::Equal => order == Some(Equal),
            Comparison::NotEqual => order != Some(Equal),
            Comparison::Less => order == Some(Less),
            Comparison::LessOrEqual => matches!(order, Some(Less | Equal)),
            Comparison::Greater => order == Some(Greater),
            Comparison::GreaterOrEqual => matches!(order, Some(Greater | Equal)),
            Comparison::Confused => order.is_none(),
            Comparison::LessOrConfused => matches!(order, Some(Less) | None),
            Comparison::GreaterOrConfused => matches!(order, Some(Greater) | None),
        }
    }

    pub fn between(self, a: &Value, b: &Value) -> Result<bool> {
        objects(a, b).try_for_each(Object::check_comparable)?;
        Ok(match (self, a, b) {
            (Comparison::Equal, ..) => a.equals(b),
            (Comparison::NotEqual, ..) => !a.equals(b),
            (_, Value::Text(a), Value::Text(b)) => self.holds(Some(a.cmp(b))),
            (_, Value::Number(a), Value::Number(b)) => self.holds(Some(a.cmp(b))),
            _ if a.is_quantity() && b.is_quantity() => {
                self.holds(expect_game(a)?.partial_cmp(&expect_game(b)?))
            }
            _ => {
                let refusal = || Error::new(format!("cannot compare {} with {}", a.describe(), b.describe()));
                self.holds(objects(a, b).find_map(|object| object.compare(a, b)).ok_or_else(refusal)??)
            }
        })
    }
}

impl Value {
    /// Whether it is a number, a game or a form.
    pub fn is_quantity(&self) -> bool {
        matches!(self, Value::Number(_) | Value::Game(_) | Value::Form(_))
    }

    /// The order of `min` and `max`: that of games, of strings, and of lists item by item.
    pub fn partial_order(&self, other: &Value) -> Option<Ordering> {
        match (self, other) {
            (Value::Number(a), Value::Number(b)) => Some(a.cmp(b)),
            (Value::Bool(a), Value::Bool(b)) => Some(a.cmp(b)),
            (Value::Text(a), Value::Text(b)) => Some(a.cmp(b)),
            (Value::List(a), Value::List(b)) => descend(|| {
                let mut orders = a.iter().zip(b.iter()).map(|(a, b)| a.partial_order(&b));
                orders.find(|order| *order != Some(Ordering::Equal)).unwrap_or(Some(a.len().cmp(&b.len())))
            }),
            _ if self.equals(other) => Some(Ordering::Equal),
            (Value::Object(_), _) | (_, Value::Object(_)) => {
                objects(self, other).find_map(|object| object.compare(self, other))?.ok()?
            }
            _ => self.as_game()?.partial_cmp(&other.as_game()?),
        }
    }

    /// A fixed order for listing values of any kind. It leaves functions and the like tied.
    pub fn listing_order(&self, other: &Value) -> Ordering {
        let rank = |value: &Value| match value {
            Value::Bool(_) => 0,
            Value::Number(_) => 1,
            Value::Game(_) => 2,
            Value::Player(_) => 3,
            Value::Text(_) => 4,
            Value::List(_) => 5,
            Value::Record(_) => 6,
            Value::Object(_) => 8,
            _ => 7,
        };
        let item_by_item = |a: &mut dyn Iterator<Item = (Value, Value)>| {
            descend(|| a.map(|(a, b)| a.listing_order(&b)).find(|order| order.is_ne()))
        };
        match (self, other) {
            (Value::Bool(a), Value::Bool(b)) => a.cmp(b),
            (Value::Number(a), Value::Number(b)) => a.cmp(b),
            (Value::Game(a), Value::Game(b)) => a.printed_order(*b),
            (Value::Player(a), Value::Player(b)) => a.cmp(b),
            (Value::Text(a), Value::Text(b)) => a.cmp(b),
            (Value::List(a), Value::List(b)) => {
                item_by_item(&mut a.iter().zip(b.iter())).unwrap_or(a.len().cmp(&b.len()))
            }
            (Value::Record(a), Value::Record(b)) => {
                let mut pairs = a.values().iter().cloned().zip(b.values().iter().cloned());
                item_by_item(&mut pairs).unwrap_or(a.values().len().cmp(&b.values().len()))
            }
            (Value::Object(a), Value::Object(b)) => match (a.recipe(), b.recipe()) {
                (Some(a), Some(b)) => a.0.cmp(b.0).then_with(|| Value::from(a.1).listing_order(&b.1.into())),
                (a, b) => a.is_some().cmp(&b.is_some()),
            },
            _ => rank(self).cmp(&rank(other)),
        }
    }
}

/// A value that sorts by [`Value::listing_order`].
#[derive(Clone)]
pub struct Listed(pub Value);

impl Ord for Listed {
    fn cmp(&self, other: &Listed) -> Ordering {
        self.0.listing_order(&other.0)
    }
}

impl PartialOrd for Listed {
    fn partial_cmp(&self, other: &Listed) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Listed {
    fn eq(&self, other: &Listed) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Listed {}

/// For each set of field names, the order in which they first came, so that records can be sorted by name.
#[derive(Default)]
pub struct FirstLayouts(FxHashMap<Vec<&'static str>, &'static [Symbol]>);

impl FirstLayouts {
    /// The value, with the fields of every record in it in their first order.
    pub fn arranged(&mut self, value: &Value) -> Value {
        match value {
            Value::Record(record) => {
                let mut names = value.field_names();
                names.sort_unstable();
                let layout = *self.0.entry(names).or_insert(record.names());
                let values = layout.iter().filter_map(|&name| record.field(name));
                Value::with_layout(layout, descend(|| values.map(|value| self.arranged(value)).collect()))
            }
            Value::List(list) if list.recipe().is_none() => {
                descend(|| list.iter().map(|item| self.arranged(&item)).collect())
            }
            _ => value.clone(),
        }
    }
}
