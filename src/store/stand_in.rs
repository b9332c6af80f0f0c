//! What a shard puts in place of a result that other shards have yet to save. No result holds one.

use crate::engine::print::Symbols;
use crate::runtime::heap::traced;
use crate::value::{Error, Object, Recipe, Result, Value};
use std::fmt;

pub struct StandIn;

traced!(nothing in StandIn);

impl Object for StandIn {
    fn kind(&self) -> &'static str {
        "a result to come"
    }

    fn write(&self, out: &mut dyn fmt::Write, _: &Symbols) -> fmt::Result {
        out.write_str("<awaited>")
    }

    fn is_same(&self, _: &Value) -> bool {
        false
    }

    fn fingerprint(&self) -> u64 {
        0
    }

    fn recipe(&self) -> Option<Recipe> {
        None
    }

    /// Either answer could send the shard into steps that the real run never comes to.
    fn check_comparable_with(&self, _: &Value) -> Result<()> {
        Err(Error::new("this is not known yet"))
    }
}
