//! The moves that a code allows, one by one.

use super::code::{Code, MoveKind, Sizes};
use crate::runtime::{descend, halt, limits};

impl Code {
    /// What each distinct move leaves of `heap`, as a rising list of heaps. The lists are sorted.
    pub fn moves(&self, heap: u64) -> Vec<Vec<u64>> {
        if self.cycle > 0 || self.kinds.iter().any(|kind| kind.or_more) {
            // These try every take, or every number of heaps, whether or not that makes a move.
            limits::LIST_LENGTH.check(heap);
        }
        let mut found = Found::default();
        for kind in self.kinds.iter().filter(|kind| kind.take as u64 <= heap) {
            let most = if kind.repeats { heap } else { kind.take as u64 };
            for take in (kind.take as u64..=most).step_by(self.cycle.max(1)) {
                halt::checkpoint();
                found.leave(heap - take, kind);
            }
        }
        found.moves.sort_unstable();
        found.moves.dedup();
        found.moves
    }
}

#[derive(Default)]
struct Found {
    moves: Vec<Vec<u64>>,
    heaps_in_all: u64,
    /// The smaller heaps of the move that is being built.
    chosen: Vec<u64>,
}

impl Found {
    fn leave(&mut self, counters: u64, kind: &MoveKind) {
        let most = if kind.or_more { counters } else { kind.heaps as u64 };
        for heaps in kind.heaps as u64..=most.min(counters) {
            match kind.sizes {
                _ if heaps == 0 && counters > 0 => {}
                _ if heaps == 0 => self.keep(Vec::new()),
                Sizes::AllEqual if !counters.is_multiple_of(heaps) => {}
                Sizes::AllEqual => self.keep(vec![counters / heaps; heaps as usize]),
                sizes => self.split(counters, heaps, 1, sizes),
            }
        }
    }

    /// Completes `chosen` in every way with `heaps` more heaps, of `least` or more, that hold `counters`.
    fn split(&mut self, counters: u64, heaps: u64, least: u64, sizes: Sizes) {
        if heaps == 1 {
            if sizes != Sizes::NotAllEqual || self.chosen[0] != counters {
                self.keep([&self.chosen[..], &[counters]].concat());
            }
            return;
        }
        let step = u64::from(sizes == Sizes::AllDifferent);
        let staircase = step * (heaps.saturating_mul(heaps - 1) / 2);
        for next in least..=counters.saturating_sub(staircase) / heaps {
            self.chosen.push(next);
            descend(|| self.split(counters - next, heaps - 1, next + step, sizes));
            self.chosen.pop();
        }
    }

    fn keep(&mut self, heaps: Vec<u64>) {
        self.heaps_in_all += heaps.len() as u64;
        self.moves.push(heaps);
        limits::OPTIONS.check(self.moves.len() as u64);
        limits::LIST_LENGTH.check(self.heaps_in_all);
    }
}
