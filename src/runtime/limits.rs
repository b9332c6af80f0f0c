//! The process-wide limits that turn a runaway input into an error.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A ceiling, with the command-line flag that raises it.
#[derive(Debug)]
pub struct Limit {
    pub flag: &'static str,
    /// What it counts, in the plural.
    pub unit: &'static str,
    value: AtomicU64,
}

pub static NESTING: Limit = Limit::new("max-nesting", "levels of nesting", 50_000);
pub static RECURSION: Limit = Limit::new("max-recursion", "calls in progress", 100_000);
pub static NUMBER_BITS: Limit = Limit::new("max-number-bits", "bits in a number", 100_000);
pub static LIST_LENGTH: Limit = Limit::new("max-list", "items in a list", 20_000_000);
pub static OPTIONS: Limit = Limit::new("max-options", "options or steps in one expansion", 100_000);
pub static TEXT_LENGTH: Limit = Limit::new("max-text", "bytes of text", 100_000_000);
pub static MEMORY: Limit = Limit::new("max-memory", "MiB of memory", 4096);
pub static QUOTIENT: Limit = Limit::new("max-quotient", "elements in a misère quotient", 5000);
pub static POSITIONS: Limit = Limit::new("max-positions", "positions in a graph with cycles", 2_000_000);

pub static ALL: [&Limit; 9] = [
    &NESTING,
    &RECURSION,
    &NUMBER_BITS,
    &LIST_LENGTH,
    &OPTIONS,
    &TEXT_LENGTH,
    &MEMORY,
    &QUOTIENT,
    &POSITIONS,
];

impl Limit {
    const fn new(flag: &'static str, unit: &'static str, default: u64) -> Limit {
        Limit { flag, unit, value: AtomicU64::new(default) }
    }

    #[inline]
    pub fn get(&self) -> u64 {
        self.value.load(Relaxed)
    }

    pub fn set(&self, value: u64) {
        self.value.store(value, Relaxed);
    }

    /// What to tell a user who has passed it.
    pub fn message(&self) -> String {
        format!("this needs more than {} {}", self.get(), self.unit)
    }

    pub fn advice(&self) -> String {
        format!("if that is what you meant, raise the limit with --{}", self.flag)
    }
}
