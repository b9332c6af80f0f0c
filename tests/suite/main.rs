//! Tests of the product as users meet it. They share one binary, since each would be slow to link.

mod cli;
mod common;
mod diagnostics;
mod docs;
mod findings;
mod hunting;
mod language;
mod limits;
mod pictures;
#[cfg(unix)]
mod repl;
mod rulesets;
mod scripts;
mod store;
#[cfg(unix)]
mod terminal;
