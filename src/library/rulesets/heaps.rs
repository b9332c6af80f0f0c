//! Heap games as rulesets.

use super::Playable;
use crate::value::{Result, Value};

pub fn as_ruleset(_value: &Value) -> Option<Result<Box<dyn Playable>>> {
    None
}
