//! Sums, multiples and differences.

use super::Misere;
use crate::runtime::cache::SharedCache;
use crate::runtime::{halt, limits};
use std::sync::LazyLock;

type Pair = (Misere, Misere);

static SUMS: LazyLock<SharedCache<Pair, Misere>> = LazyLock::new(|| SharedCache::new(256 << 20));
static DIFFERENCES: LazyLock<SharedCache<Pair, Option<Misere>>> =
    LazyLock::new(|| SharedCache::new(64 << 20));

impl Misere {
    pub fn plus(&self, other: &Misere) -> Misere {
        let (small, large) = if self <= other { (self, other) } else { (other, self) };
        match (small.as_heap(), large.as_heap()) {
            (Some(0), _) => large.clone(),
            (Some(1), Some(size)) => Misere::heap(size ^ 1),
            _ => SUMS.get_or_compute((small.clone(), large.clone()), || {
                let (in_small, in_large) = (small.options(), large.options());
                let options = in_small.map(|option| option.plus(large));
                Misere::new(options.chain(in_large.map(|option| small.plus(&option))).collect())
            }),
        }
    }

    pub fn times(&self, copies: u64) -> Misere {
        if let Some(size @ (0 | 1)) = self.as_heap() {
            return Misere::heap(size * (copies % 2));
        }
        // One copy at a time meets far fewer pairs of followers than doubling would.
        limits::OPTIONS.check(copies);
        (0..copies).fold(Misere::ZERO, |sum, _| {
            halt::checkpoint();
            sum.plus(self)
        })
    }

    /// The game that makes this one when `other` is added, if there is one. There are never two.
    pub fn minus(&self, other: &Misere) -> Option<Misere> {
        match other.as_heap() {
            Some(0 | 1) => Some(self.plus(other)),
            _ if self == other => Some(Misere::ZERO),
            _ => DIFFERENCES.get_or_compute((self.clone(), other.clone()), || self.search_difference(other)),
        }
    }

    /// A difference is that of two options, or else has as its options the differences one move away.
    fn search_difference(&self, other: &Misere) -> Option<Misere> {
        let is_difference = |candidate: &Misere| candidate.plus(other) == *self;
        let mut options: Vec<Misere> = self.options().filter_map(|option| option.minus(other)).collect();
        options.extend(other.options().filter_map(|option| self.minus(&option)));
        Some(Misere::new(options)).filter(is_difference).or_else(|| {
            self.options()
                .find_map(|mine| other.options().find_map(|theirs| mine.minus(&theirs).filter(is_difference)))
        })
    }
}
