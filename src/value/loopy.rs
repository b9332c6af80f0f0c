//! Loopy games as values.

use super::{Error, PlayGraph, Result, Value};

/// The value of `a{…}`, or of braces that hold `pass` or an object.
pub fn from_graph(_graph: &PlayGraph) -> Result<Value> {
    Err(Error::new("loopy games are out of scope"))
}

/// `onside & offside`
pub fn from_sides(_onside: &Value, _offside: &Value) -> Result<Value> {
    Err(Error::new("loopy games are out of scope"))
}
