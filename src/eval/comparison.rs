//! Comparing values.

use super::builtins::expect_game;
use super::{Error, Result, Value};
use crate::runtime::descend;
use crate::syntax::ast::Comparison;
use std::cmp::Ordering;

impl Comparison {
    /// Whether it holds between values in this order; `None` is "confused".
    #[inline]
    pub(super) fn holds(self, order: Option<Ordering>) -> bool {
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

    pub(super) fn between(self, a: &Value, b: &Value) -> Result<bool> {
        Ok(match (self, a, b) {
            (_, Value::Awaited, _) | (_, _, Value::Awaited) => {
                return Err(Error::new("this is not known yet"));
            }
            (Comparison::Equal, ..) => a.equals(b),
            (Comparison::NotEqual, ..) => !a.equals(b),
            (_, Value::Text(a), Value::Text(b)) => self.holds(Some(a.cmp(b))),
            (_, Value::Number(a), Value::Number(b)) => self.holds(Some(a.cmp(b))),
            _ if a.is_quantity() && b.is_quantity() => {
                self.holds(expect_game(a)?.partial_cmp(&expect_game(b)?))
            }
            _ => return Err(Error::new(format!("cannot compare {} with {}", a.describe(), b.describe()))),
        })
    }
}

impl Value {
    /// Whether it is a number, a game or a form.
    pub(super) fn is_quantity(&self) -> bool {
        matches!(self, Value::Number(_) | Value::Game(_) | Value::Form(_))
    }

    /// The language's `==`: forms by their values, and thermographs from temperature 0 up.
    pub fn equals(&self, other: &Value) -> bool {
        self.matches(other, |a, b| match (a, b) {
            (Value::Form(form), other) | (other, Value::Form(form)) => other.as_game() == Some(form.value()),
            (Value::Thermograph(a), Value::Thermograph(b)) => {
                a.thermograph.above_zero() == b.thermograph.above_zero()
            }
            _ => a == b,
        })
    }

    /// The order of `min` and `max`: that of games, of strings, and of lists item by item.
    pub(super) fn partial_order(&self, other: &Value) -> Option<Ordering> {
        match (self, other) {
            (Value::Number(a), Value::Number(b)) => Some(a.cmp(b)),
            (Value::Bool(a), Value::Bool(b)) => Some(a.cmp(b)),
            (Value::Text(a), Value::Text(b)) => Some(a.cmp(b)),
            (Value::List(a), Value::List(b)) => descend(|| {
                let mut orders = a.iter().zip(b.iter()).map(|(a, b)| a.partial_order(&b));
                orders.find(|order| *order != Some(Ordering::Equal)).unwrap_or(Some(a.len().cmp(&b.len())))
            }),
            _ if self.equals(other) => Some(Ordering::Equal),
            _ => self.as_game()?.partial_cmp(&other.as_game()?),
        }
    }

    /// A fixed order for listing values of any kind. It leaves functions and the like tied.
    pub(super) fn listing_order(&self, other: &Value) -> Ordering {
        let rank = |value: &Value| match value {
            Value::Bool(_) => 0,
            Value::Number(_) => 1,
            Value::Game(_) => 2,
            Value::Player(_) => 3,
            Value::Text(_) => 4,
            Value::List(_) => 5,
            Value::Record(_) => 6,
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
            _ => rank(self).cmp(&rank(other)),
        }
    }
}
