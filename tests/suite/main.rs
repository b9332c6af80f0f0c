//! Tests of the product as users meet it. They share one binary, since each would be slow to link.

mod cli;
mod common;
mod data;
mod diagnostics;
mod docs;
mod findings;
mod go;
mod graphs;
mod hunting;
mod impartial;
mod language;
mod limits;
mod loopy;
mod pictures;
#[cfg(unix)]
mod repl;
mod rulesets;
mod scripts;
mod store;
#[cfg(unix)]
mod terminal;
