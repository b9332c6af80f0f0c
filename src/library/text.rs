//! Builtins on strings.

use crate::engine::print::ASCII;
use crate::eval::Topic;
use crate::runtime::limits;
use crate::value::{Error, FromValue, List, Result, Value};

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
        text.chars().map(String::from).collect()
    }

    /// Stops with an error that has this message.
    ///
    /// > let half(n) = if n % 2 == 0 then n/2 else fail("odd: " + show(n))
    /// > half(6)
    /// 3
    fn fail(message: &Value) -> Result<Value> {
        Err(Error::new(<&str>::convert(message).map_or_else(|| message.abridged(200), str::to_owned)))
    }
);
