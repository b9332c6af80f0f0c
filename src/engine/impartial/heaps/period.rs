//! Periods of nim sequences, proved by the theorem of Guy and Smith.

use super::code::{Code, Sizes};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Period {
    /// The first heap from which the values repeat.
    pub preperiod: usize,
    pub length: usize,
}

impl Period {
    /// The smallest heap that the period gives the same value as `heap`.
    pub(super) fn reduce(self, heap: u64) -> usize {
        match heap.checked_sub(self.preperiod as u64) {
            Some(beyond) => self.preperiod + (beyond % self.length as u64) as usize,
            None => heap as usize,
        }
    }
}

impl Code {
    /// The theorem needs a bound on what a move takes and on how many heaps it leaves, and no marks.
    pub fn can_prove_periods(&self) -> bool {
        self.kinds.iter().all(|kind| !kind.repeats && !kind.or_more && kind.sizes == Sizes::Any)
    }

    /// The heap up to which values must repeat for `period` to hold for ever. Past it, every move leaves
    /// a heap so large that one period can be taken off it without changing its value.
    pub(super) fn heap_that_proves(&self, period: Period) -> usize {
        self.most_heaps_left() * (period.preperiod.max(1) + period.length) + self.most_taken()
    }

    fn most_heaps_left(&self) -> usize {
        self.kinds.iter().map(|kind| kind.heaps).fold(2, usize::max)
    }

    pub(super) fn most_taken(&self) -> usize {
        self.kinds.last().map_or(0, |kind| kind.take)
    }

    /// The least period that `values`, those of the first heaps, prove.
    pub(super) fn proved_period(&self, values: &[u32]) -> Option<Period> {
        if !self.can_prove_periods() {
            return None;
        }
        // The most that a preperiod and a period can add up to.
        let room = values.len().checked_sub(self.most_taken() + 1)? / self.most_heaps_left();
        let from_end = |place: usize| values[values.len() - 1 - place];
        // The Z-function of the reversed values: how many of the last values equal those `length` before.
        let mut matches = vec![0; room];
        let (mut window_start, mut window_end) = (0, 0);
        for length in 1..room {
            let mut matched = match length < window_end {
                true => usize::min(matches[length - window_start], window_end - length),
                false => 0,
            };
            while length + matched < values.len() && from_end(matched) == from_end(length + matched) {
                matched += 1;
            }
            matches[length] = matched;
            if length + matched > window_end {
                (window_start, window_end) = (length, length + matched);
            }
            let preperiod = values.len() - length - matched;
            if preperiod + length <= room {
                return Some(Period { preperiod, length });
            }
        }
        None
    }
}
