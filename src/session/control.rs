//! A session's limits, and following or stopping its work from outside.

use crate::runtime::halt::Reason;
use crate::runtime::{Signals, limits};
use std::sync::Arc;

/// What turns a runaway input into an error. docs/limits.md gives the defaults.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// Levels of brackets and operators.
    Nesting,
    /// Calls in progress.
    Recursion,
    /// Bits in a number.
    NumberBits,
    /// Items in a list.
    List,
    /// Options or steps when a compact value must be spelt out.
    Options,
    /// Bytes of a string, of a file or of a printed value.
    Text,
    /// MiB of the whole process's resident memory. That is watched only once this limit has been set.
    Memory,
    /// Elements of a misère quotient.
    Quotient,
    /// Positions in a graph with cycles.
    Positions,
    /// Heaps whose nim values are computed one by one.
    Heap,
}

impl Limit {
    pub(crate) const ALL: [Limit; 10] = {
        use Limit::*;
        [Nesting, Recursion, NumberBits, List, Options, Text, Memory, Quotient, Positions, Heap]
    };

    pub(super) fn inner(self) -> &'static limits::Limit {
        match self {
            Limit::Nesting => &limits::NESTING,
            Limit::Recursion => &limits::RECURSION,
            Limit::NumberBits => &limits::NUMBER_BITS,
            Limit::List => &limits::LIST_LENGTH,
            Limit::Options => &limits::OPTIONS,
            Limit::Text => &limits::TEXT_LENGTH,
            Limit::Memory => &limits::MEMORY,
            Limit::Quotient => &limits::QUOTIENT,
            Limit::Positions => &limits::POSITIONS,
            Limit::Heap => &limits::HEAP,
        }
    }

    pub(crate) fn flag(self) -> String {
        self.inner().flag()
    }

    pub(crate) fn unit(self) -> &'static str {
        self.inner().unit
    }

    pub(crate) fn default_value(self) -> u64 {
        self.inner().default
    }

    /// What to tell a user who has passed it, on one line.
    pub(crate) fn complaint(self, value: u64) -> String {
        format!("{}; {}", self.inner().message_at(value), self.inner().advice())
    }
}

/// Follows and stops one session's work. It can be cloned, and sent to any thread.
#[derive(Clone)]
pub struct Control(pub(super) Arc<Signals>);

/// How far the outermost long loop or sweep has come.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Progress {
    /// Changes when another loop or sweep begins.
    pub job: u64,
    /// Items or lines so far.
    pub done: u64,
    /// Items or lines in all.
    pub total: u64,
}

impl Control {
    /// Makes the work in progress end with the error "interrupted". If there is none, it does nothing.
    pub fn cancel(&self) {
        self.0.stop(Reason::Interrupted);
    }

    /// `None` while no long loop or sweep is running.
    pub fn progress(&self) -> Option<Progress> {
        self.0.progress.snapshot().map(|now| Progress { job: now.job, done: now.done, total: now.total })
    }

    /// The bytes in use and the bytes allowed, while work is past the limit on memory and has yet to stop.
    pub(crate) fn memory_excess(&self) -> Option<(u64, u64)> {
        self.0.memory.excess()
    }
}
