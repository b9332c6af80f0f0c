//! Forms with kos as values.

use super::{Error, PlayGraph, Result, Value};

/// `form a{…}`, or a form whose braces hold `pass` or an object.
pub fn from_graph(_graph: &PlayGraph) -> Result<Value> {
    Err(Error::new("loopy games are out of scope"))
}
