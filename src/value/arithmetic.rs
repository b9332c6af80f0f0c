//! The arithmetic operators, and ranges.

use super::FromValue;
use super::list::Range;
use super::object::objects;
use super::{Error, Result, Value, expect_game};
use crate::engine::Dyadic;
use crate::engine::Rational;
use crate::engine::words;
use crate::runtime::limits;
use crate::syntax::ast::BinaryOp;

pub fn negate(value: &Value) -> Result<Value> {
    match value {
        Value::Number(number) => Ok((-number).into()),
        Value::Game(game) => Ok(Value::Game(-*game)),
        Value::Form(form) => Ok(Value::Form(-*form)),
        Value::Object(object) if let Some(negative) = object.negate() => negative,
        _ => Err(Error::new(format!("cannot negate {}", value.describe()))),
    }
}

pub fn apply(operator: BinaryOp, a: &Value, b: &Value) -> Result<Value> {
    match (operator, a, b) {
        (BinaryOp::Sides, Value::Bool(_), _) | (BinaryOp::Sides, _, Value::Bool(_)) => {
            Err(Error::new("`&` joins the two sides of a loopy game")
                .help("for both conditions, write `and`"))
        }
        (BinaryOp::Sides, ..) => super::loopy::from_sides(a, b).map_err(|error| match (a, b) {
            (Value::Number(_), Value::Number(_)) => {
                error.help("for the bits that both have, write `bit_and(a, b)`")
            }
            (Value::Set(_), _) => error.help("write `intersection(a, b)`"),
            _ => error,
        }),
        (BinaryOp::Add, Value::Set(a), Value::Set(b)) => Ok(a.union(b).into()),
        (BinaryOp::Subtract, Value::Set(a), Value::Set(b)) => Ok(a.difference(b).into()),
        (_, Value::Number(a), Value::Number(b)) => on_numbers(operator, a, b),
        (BinaryOp::Add, Value::Game(a), Value::Game(b)) => Ok((*a + *b).into()),
        (_, Value::Object(_), _) | (_, _, Value::Object(_)) => {
            let result = objects(a, b).find_map(|object| object.operate(operator, a, b));
            result.unwrap_or_else(|| Err(mismatch(operator, a, b)))
        }
        (_, Value::Form(a), _) => apply(operator, &a.value().into(), b),
        (_, _, Value::Form(b)) => apply(operator, a, &b.value().into()),
        (BinaryOp::Add, Value::Text(a), Value::Text(b)) => Ok([a.as_str(), b.as_str()].concat().into()),
        (BinaryOp::Add, Value::List(a), Value::List(b)) => Ok(a.joined(b).into()),
        (BinaryOp::Multiply, items @ (Value::List(_) | Value::Text(_)), count @ Value::Number(_))
        | (BinaryOp::Multiply, count @ Value::Number(_), items @ (Value::List(_) | Value::Text(_))) => {
            Ok(repeated(items, u64::expect(count, "the number of copies")?))
        }
        _ if !a.is_quantity() || !b.is_quantity() => Err(mismatch(operator, a, b)),
        (BinaryOp::Add, ..) => Ok((expect_game(a)? + expect_game(b)?).into()),
        (BinaryOp::Subtract, ..) => Ok((expect_game(a)? - expect_game(b)?).into()),
        (BinaryOp::Multiply, Value::Number(count), Value::Game(game))
        | (BinaryOp::Multiply, Value::Game(game), Value::Number(count)) => match count.to_dyadic() {
            Some(count) if count.is_integer() => Ok(game.copies(count).into()),
            _ => Err(mismatch(operator, a, b)),
        },
        _ => Err(mismatch(operator, a, b)),
    }
}

/// The result, if it and both operands fit a word.
#[inline(always)]
pub fn on_words(operator: BinaryOp, a: Dyadic, b: Dyadic) -> Option<Dyadic> {
    match operator {
        BinaryOp::Add => words::sum(a, b),
        BinaryOp::Subtract => words::difference(a, b),
        BinaryOp::Multiply => words::product(a, b),
        BinaryOp::Remainder => words::remainder(a, b),
        _ => None,
    }
}

/// The same for two sets that are each a word of bits.
#[inline(always)]
pub fn on_bits(operator: BinaryOp, a: u64, b: u64) -> Option<u64> {
    match operator {
        BinaryOp::Add => Some(a | b),
        BinaryOp::Subtract => Some(a & !b),
        _ => None,
    }
}

fn repeated(items: &Value, count: u64) -> Value {
    if let Value::Text(text) = items {
        limits::TEXT_LENGTH.check(count.saturating_mul(text.len() as u64));
        return text.repeat(if text.is_empty() { 0 } else { count as usize }).into();
    }
    let list = items.to_list().expect("it is a list");
    let len = count.saturating_mul(list.len());
    limits::LIST_LENGTH.check(len);
    (0..len).map(|index| list.get(index % list.len())).collect()
}

fn on_numbers(operator: BinaryOp, a: &Rational, b: &Rational) -> Result<Value> {
    let number = match operator {
        BinaryOp::Add => Some(a + b),
        BinaryOp::Subtract => Some(a - b),
        BinaryOp::Multiply => Some(a * b),
        BinaryOp::Divide => a.checked_div(b),
        BinaryOp::Remainder => a.checked_rem(b),
        BinaryOp::Power if b.is_integer() => a.checked_pow(b.to_big().numer()),
        BinaryOp::Power => {
            return Err(Error::new(format!("an exponent must be an integer, and this one is {b}")));
        }
        _ => return range(a, b),
    };
    number.map(Value::Number).ok_or_else(|| Error::new("division by zero"))
}

fn range(first: &Rational, last: &Rational) -> Result<Value> {
    if !first.is_integer() || !last.is_integer() {
        let error = Error::new(format!("a range runs between integers, and this one is {first}..{last}"));
        return Err(error.help("for other steps, scale a range: [k/8 for k in 1..8]"));
    }
    let len = (&(last - first) + &Rational::from(1)).max(Rational::ZERO).to_i64();
    let len = len.ok_or_else(|| Error::new("a range can hold at most 2^63 - 1 integers"))?;
    Ok(Value::lazy(Range { first: first.clone(), len: len as u64 }))
}

#[cold]
fn mismatch(operator: BinaryOp, a: &Value, b: &Value) -> Error {
    let (x, y) = (a.describe(), b.describe());
    let error = Error::new(match operator {
        BinaryOp::Add => format!("cannot add {x} and {y}"),
        BinaryOp::Subtract => format!("cannot subtract {y} from {x}"),
        BinaryOp::Multiply => format!("cannot multiply {x} by {y}"),
        BinaryOp::Divide | BinaryOp::Remainder => format!("cannot divide {x} by {y}"),
        BinaryOp::Power => format!("cannot raise {x} to the power of {y}"),
        _ => format!("a range runs between integers, not from {x} to {y}"),
    });
    match (operator, a, b) {
        (BinaryOp::Multiply | BinaryOp::Divide, ..) if a.is_quantity() && b.is_quantity() => error
            .help("`n * g` adds up n copies of g, for an integer n; `norton(x, g)` is the product for any x"),
        (BinaryOp::Add, Value::Text(_), _) | (BinaryOp::Add, _, Value::Text(_)) => {
            error.help("`show(x)` turns any value into a string")
        }
        (BinaryOp::Add | BinaryOp::Subtract, Value::Set(_), _) => {
            error.help("write `insert(s, x)` or `remove(s, x)` for one item, and `set(xs)` for a list")
        }
        (BinaryOp::Add, Value::Dict(_), _) => {
            error.help("write `put(d, key, value)`, or `dict(list(a) + list(b))`")
        }
        (_, Value::Part(..), _) | (_, _, Value::Part(..)) => error.help("a part's value is `part.game`"),
        _ => error,
    }
}
