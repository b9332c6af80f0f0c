//! The transposition table: whether the mover wins each sum that has been searched. Keys are whole, not hashes.

use super::Sum;
use crate::engine::Game;
use crate::runtime::cache::SharedCache;
use crate::runtime::heap::{Trace, Tracer};
use smallvec::SmallVec;
use std::hash::Hash;

/// Small parts that have been tried beside some large regions, each with whether the mover won.
type Tried = SmallVec<[(Game, bool); 1]>;

/// Each look-up may compare with them all.
const MOST_TRIED: usize = 64;

/// With `by_order`, a win also answers for any better small part, and a loss for any worse one.
pub struct Verdicts<P>(SharedCache<Sum<P>, Tried>);

impl<P: Clone + Eq + Hash> Verdicts<P> {
    pub fn new() -> Verdicts<P>
    where
        P: Trace + Send + Sync + 'static,
    {
        Verdicts(SharedCache::kept(1 << 30))
    }

    pub(super) fn get(&self, sum: &Sum<P>, by_order: bool) -> Option<bool> {
        let tried = self.0.get(&key(sum, by_order))?;
        let same = tried.iter().find(|entry| entry.0 == sum.small);
        same.or_else(|| tried.iter().find(|&&entry| settles(entry, sum.small))).map(|entry| entry.1)
    }

    pub(super) fn insert(&self, sum: &Sum<P>, by_order: bool, won: bool) {
        let key = key(sum, by_order);
        let mut tried = self.0.get(&key).unwrap_or_default();
        tried.retain(|entry| entry.1 != won || !settles((sum.small, won), entry.0));
        if tried.len() == MOST_TRIED {
            tried.remove(0);
        }
        tried.push((sum.small, won));
        self.0.insert(key, tried);
    }
}

impl<P: Trace> Trace for Sum<P> {
    fn trace(&self, tracer: &mut Tracer) {
        let Sum { large, small } = self;
        tracer.each(large.iter().map(|region| &region.position));
        small.trace(tracer);
    }
}

fn key<P: Clone>(sum: &Sum<P>, by_order: bool) -> Sum<P> {
    Sum { large: sum.large.clone(), small: if by_order { Game::ZERO } else { sum.small } }
}

fn settles((tried, won): (Game, bool), small: Game) -> bool {
    if won { tried <= small } else { small <= tried }
}
