//! Values, as Rust code sees them.

use crate::runtime::{halt, limits};
use crate::value;
use std::fmt;

/// Any value of the language. It is cheap to clone, and can be bound in any session, on any thread.
///
/// It displays as `show` would write it, ending in `...` where that would pass the limit on text.
#[derive(Clone)]
pub struct Value(pub(super) value::Value);

impl Value {
    #[cfg(test)]
    pub(crate) fn into_inner(self) -> value::Value {
        self.0
    }

    /// The items, if it is a list.
    pub fn items(&self) -> Option<impl Iterator<Item = Value>> {
        if let value::Value::List(list) = &self.0 { Some(list.iter().map(Value)) } else { None }
    }

    /// A field, if it is a record that has it.
    pub fn field(&self, name: &str) -> Option<Value> {
        if let value::Value::Record(record) = &self.0 { record.get(name).cloned().map(Value) } else { None }
    }

    /// The truth value, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let value::Value::Bool(truth) = self.0 { Some(truth) } else { None }
    }

    /// The text, if it is a string.
    pub fn as_str(&self) -> Option<&str> {
        if let value::Value::Text(text) = &self.0 { Some(text) } else { None }
    }
}

impl From<i64> for Value {
    fn from(integer: i64) -> Value {
        Value(integer.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value(value::Value::Text(std::sync::Arc::new(text.to_owned().into())))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let budget = usize::try_from(limits::TEXT_LENGTH.get()).unwrap_or(usize::MAX);
        f.pad(halt::guarded(|| self.0.abridged(budget)).as_deref().unwrap_or("..."))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
