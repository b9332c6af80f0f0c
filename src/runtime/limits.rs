//! The limits that turn a runaway input into an error. Each session has its own values for them.

use std::cell::Cell;

/// Something that is limited.
#[derive(Debug)]
pub struct Limit {
    pub name: &'static str,
    /// What it counts, in the plural.
    pub unit: &'static str,
    pub default: u64,
    /// In [`ALL`].
    pub(super) place: usize,
}

pub static NESTING: Limit = Limit::new(0, "nesting", "levels of nesting", 50_000);
pub static RECURSION: Limit = Limit::new(1, "recursion", "calls in progress", 100_000);
pub static NUMBER_BITS: Limit = Limit::new(2, "number-bits", "bits in a number", 100_000);
pub static LIST_LENGTH: Limit = Limit::new(3, "list", "items in a list", 20_000_000);
pub static OPTIONS: Limit = Limit::new(4, "options", "options or steps in one expansion", 100_000);
pub static TEXT_LENGTH: Limit = Limit::new(5, "text", "bytes of text", 100_000_000);
pub static MEMORY: Limit = Limit::new(6, "memory", "MiB of memory", 4096);
pub static QUOTIENT: Limit = Limit::new(7, "quotient", "elements in a misere quotient", 5000);
pub static POSITIONS: Limit = Limit::new(8, "positions", "positions in a graph with cycles", 2_000_000);
pub static HEAP: Limit = Limit::new(9, "heap", "heaps of a nim sequence", 1_000_000);

const COUNT: usize = 10;

static ALL: [&Limit; COUNT] = [
    &NESTING,
    &RECURSION,
    &NUMBER_BITS,
    &LIST_LENGTH,
    &OPTIONS,
    &TEXT_LENGTH,
    &MEMORY,
    &QUOTIENT,
    &POSITIONS,
    &HEAP,
];

/// A value for each limit.
pub(super) type Ceilings = [u64; COUNT];

pub(super) const DEFAULTS: Ceilings = {
    let (mut defaults, mut place) = ([0; COUNT], 0);
    while place < COUNT {
        assert!(ALL[place].place == place);
        defaults[place] = ALL[place].default;
        place += 1;
    }
    defaults
};

thread_local! {
    /// A copy of the current runtime's, since hot code reads them.
    static IN_FORCE: Cell<Ceilings> = const { Cell::new(DEFAULTS) };
}

pub(super) fn put_in_force(ceilings: Ceilings) {
    IN_FORCE.set(ceilings);
}

impl Limit {
    const fn new(place: usize, name: &'static str, unit: &'static str, default: u64) -> Limit {
        Limit { name, unit, default, place }
    }

    /// Its value for the work on this thread.
    #[inline]
    pub fn get(&self) -> u64 {
        IN_FORCE.with(|ceilings| ceilings.as_array_of_cells()[self.place].get())
    }

    /// What to tell a user who has passed it.
    pub fn message(&self) -> String {
        self.message_at(self.get())
    }

    pub fn message_at(&self, value: u64) -> String {
        format!("this needs more than {value} {}", self.unit)
    }
}
