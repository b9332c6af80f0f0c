//! Nim sequences of any code: digits that repeat, and moves that leave three heaps or more.
//!
//! No move is listed. It is enough to know the set of values that so many counters can have as so many
//! heaps, and those sets grow as in the knapsack problem, by one size of heap at a time.

use super::code::{Code, MoveKind, Sizes};
use crate::runtime::progress::Progress;
use crate::runtime::{halt, limits};

/// The values of the first `count` heaps. Progress is reported for all but the first `reported`.
pub(super) fn nim_values(code: &Code, count: usize, reported: usize, progress: &Progress) -> Vec<u32> {
    let mut tables: Vec<Partitions> = [Sizes::Any, Sizes::AllDifferent, Sizes::NotAllEqual]
        .into_iter()
        .filter_map(|sizes| Partitions::new(code, sizes, count))
        .collect();
    // What repeating digits reach from a heap, they also reach from the heap one cycle larger.
    let mut repeated = vec![ValueSet::default(); code.cycle.clamp(1, count)];
    let mut options = ValueSet::default();
    let mut values = Vec::new();
    for heap in 0..count {
        halt::checkpoint();
        let repeated = &mut repeated[heap % code.cycle.max(1)];
        options.words.clear();
        for kind in code.kinds_within(heap) {
            let set = if kind.repeats { &mut *repeated } else { &mut options };
            add_options(set, kind, heap - kind.take, &values, &tables);
        }
        values.push(repeated.mex_with(&options));
        tables.iter_mut().for_each(|table| table.allow_last_heap(&values));
        progress.advance(u64::from(heap >= reported));
    }
    values
}

/// Adds the value of every way in which `kind` can leave `counters`.
fn add_options(set: &mut ValueSet, kind: &MoveKind, counters: usize, values: &[u32], tables: &[Partitions]) {
    match *kind {
        MoveKind { heaps: 0, .. } if counters == 0 => set.insert(0),
        MoveKind { heaps: 1, .. } if counters > 0 => set.insert(values[counters]),
        MoveKind { heaps: 0 | 1, .. } => {}
        MoveKind { sizes: Sizes::AllEqual, heaps, or_more, .. } => {
            let most = if or_more { counters } else { heaps.min(counters) };
            for heaps in (heaps..=most).filter(|&heaps| counters.is_multiple_of(heaps)) {
                set.insert(value_of_copies(values[counters / heaps], heaps));
            }
        }
        MoveKind { heaps: 2, or_more: false, .. } => {
            for smaller in 1..=kind.largest_smaller_heap(counters) {
                set.insert(values[smaller] ^ values[counters - smaller]);
            }
        }
        MoveKind { heaps, or_more, sizes, .. } => {
            let table = tables.iter().find(|table| table.sizes == sizes).expect("the code has this kind");
            let sets = table.sets[counters].iter().skip(heaps).take(if or_more { usize::MAX } else { 1 });
            sets.for_each(|values| set.add_shifted(values, 0));
        }
    }
}

fn value_of_copies(value: u32, copies: usize) -> u32 {
    if copies.is_multiple_of(2) { 0 } else { value }
}

/// The values of the partitions of each number of counters, into the heaps that are allowed so far.
struct Partitions {
    sizes: Sizes,
    /// By counters, and then by the number of heaps.
    sets: Vec<Vec<ValueSet>>,
    /// The greatest number of heaps that has a set.
    top: usize,
    /// Whether that set is for all greater numbers too.
    is_open: bool,
}

impl Partitions {
    /// A table for fewer than `count` counters, if the code needs one with these sizes.
    fn new(code: &Code, sizes: Sizes, count: usize) -> Option<Partitions> {
        let kinds =
            || code.kinds.iter().filter(|kind| kind.sizes == sizes && (kind.or_more || kind.heaps > 2));
        let is_open = kinds().any(|kind| kind.or_more);
        let top = kinds().map(|kind| kind.heaps + usize::from(is_open && !kind.or_more)).max()?.min(count);
        limits::LIST_LENGTH.check(count as u64 * top as u64);
        let mut sets = vec![vec![ValueSet::default(); top + 1]; count];
        if sizes != Sizes::NotAllEqual {
            sets[0][0].insert(0);
        }
        Some(Partitions { sizes, sets, top, is_open })
    }

    /// Adds the partitions whose largest heap is the last of `values`.
    fn allow_last_heap(&mut self, values: &[u32]) {
        let (heap, count) = (values.len() - 1, self.sets.len());
        if heap == 0 {
            return;
        }
        if self.sizes == Sizes::NotAllEqual {
            self.add_equal_heaps_below(heap, values);
        }
        for step in 0..count - heap {
            halt::checkpoint();
            // Going up meets partitions that already hold this heap, and going down does not.
            let counters = if self.sizes == Sizes::AllDifferent { count - heap - 1 - step } else { step };
            let (lower, upper) = self.sets.split_at_mut(counters + heap);
            for heaps in 0..self.top + usize::from(self.is_open) {
                upper[0][self.top.min(heaps + 1)].add_shifted(&lower[counters][heaps], values[heap]);
            }
        }
    }

    /// Adds `heap` with copies of one smaller heap. All partitions that are not all equal grow from these.
    fn add_equal_heaps_below(&mut self, heap: usize, values: &[u32]) {
        let most_copies = if self.is_open { usize::MAX } else { self.top - 1 };
        for smaller in 1..heap {
            let totals = (heap + smaller..self.sets.len()).step_by(smaller);
            for (copies, counters) in (1..=most_copies).zip(totals) {
                let value = values[heap] ^ value_of_copies(values[smaller], copies);
                self.sets[counters][self.top.min(copies + 1)].insert(value);
            }
        }
    }
}

/// A set of nim values, a bit for each.
#[derive(Clone, Default)]
struct ValueSet {
    words: Vec<u64>,
    /// So many of the first words are known to be full.
    full_words: usize,
}

impl ValueSet {
    fn insert(&mut self, value: u32) {
        let word = value as usize / 64;
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        self.words[word] |= 1 << (value % 64);
    }

    /// Adds the exclusive or of `shift` with each value of `other`.
    fn add_shifted(&mut self, other: &ValueSet, shift: u32) {
        for (place, &word) in other.words.iter().enumerate().filter(|(_, word)| **word != 0) {
            let target = place ^ (shift as usize / 64);
            if target >= self.words.len() {
                self.words.resize(target + 1, 0);
            }
            if self.words[target] != u64::MAX {
                self.words[target] |= shifted_word(word, shift);
            }
        }
    }

    /// The least value that is in neither set.
    fn mex_with(&mut self, other: &ValueSet) -> u32 {
        let word = |set: &ValueSet, place: usize| set.words.get(place).copied().unwrap_or(0);
        while word(self, self.full_words) == u64::MAX {
            self.full_words += 1;
        }
        let mut place = self.full_words;
        while word(self, place) | word(other, place) == u64::MAX {
            place += 1;
        }
        place as u32 * 64 + (word(self, place) | word(other, place)).trailing_ones()
    }
}

/// Moves each bit to its place's exclusive or with `shift`: each bit of that swaps blocks of one width.
fn shifted_word(mut word: u64, shift: u32) -> u64 {
    for width in [1, 2, 4, 8, 16, 32] {
        let lower_blocks = u64::MAX / ((1 << width) + 1);
        if shift & width != 0 {
            word = (word & lower_blocks) << width | (word >> width) & lower_blocks;
        }
    }
    word
}
