//! Builtins on strings.

use crate::engine::Rational;
use crate::engine::print::ASCII;
use crate::eval::Topic;
use crate::runtime::limits;
use crate::value::{Error, List, Result, Value};

pub static TOPIC: Topic = Topic { title: "Strings", builtins: BUILTINS, ..Topic::EMPTY };

builtins!(
    /// The text that a value prints as. For a game, it can be pasted back.
    ///
    /// > "the sum is " + show({10||8|0} + 1)
    /// the sum is {11|{9|1}}
    fn show(value: &Value) -> String {
        value.show(&ASCII)
    }

    /// The items as one string, with `separator` between them. What is not a string is shown.
    ///
    /// > join(["a", 1/2, *], " + ")
    /// a + 1/2 + *
    fn join(items: &List, separator: Option<&str>) -> String {
        let mut joined = String::new();
        for (index, item) in items.iter().enumerate() {
            joined.extend([separator.filter(|_| index > 0).unwrap_or(""), &item.plain_text()]);
            limits::TEXT_LENGTH.check(joined.len() as u64);
        }
        joined
    }

    /// The pieces of a string between its separators.
    ///
    /// > split("..#|...", "|")
    /// ["..#", "..."]
    fn split(text: &str, separator: &str) -> Result<Value> {
        if separator.is_empty() {
            return Err(Error::new("the separator is empty").help("use `characters(text)`").in_argument(1));
        }
        Ok(text.split(separator).collect())
    }

    /// A string's characters, each as a string.
    ///
    /// > characters("xo.")
    /// ["x", "o", "."]
    fn characters(text: &str) -> Value {
        split_into_characters(text)
    }

    /// The text with every `old` in it changed to `new`, from left to right.
    ///
    /// > replace("t..f", "..", ".")
    /// t.f
    fn replace(text: &str, old: &str, new: &str) -> Result<String> {
        if old.is_empty() {
            return Err(Error::new("the text to replace is empty").in_argument(1));
        }
        let count = text.matches(old).count();
        limits::TEXT_LENGTH.check(
            ((text.len() - count * old.len()) as u64)
                .saturating_add((count as u64).saturating_mul(new.len() as u64)),
        );
        Ok(text.replace(old, new))
    }

    /// A number as text, with so many places after the point. A half goes away from 0.
    ///
    /// > [decimal(1985/924, 2), decimal(-1/8, 2)]
    /// ["2.15", "-0.13"]
    fn decimal(x: Rational, places: u64) -> String {
        limits::NUMBER_BITS.check(places.saturating_mul(3));
        x.decimal(u32::try_from(places).unwrap_or(u32::MAX))
    }
);

pub(super) fn split_into_characters(text: &str) -> Value {
    limits::LIST_LENGTH.check(text.chars().count() as u64);
    text.chars().map(String::from).collect()
}
