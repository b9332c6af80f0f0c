//! The line of play that is being followed, kept so as to notice one that repeats or never ends.

use super::Fault;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::hash::Hash;

pub struct Line<T> {
    length: usize,
    /// Outermost first. It stays empty for a ruleset that cannot fail.
    states: IndexSet<T, FxBuildHasher>,
}

impl<T: Clone + Eq + Hash> Line<T> {
    pub fn new() -> Line<T> {
        Line { length: 0, states: IndexSet::default() }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    #[inline]
    pub fn enter<E: Fault<T>>(&mut self, position: &T) -> Result<(), E> {
        E::check_line(self.length, position)?;
        self.enter_state::<T, E>(position, |from, _| from)
    }

    /// Looks for a cycle only. `played_in` gives the position in which a move from one state to another is made.
    #[inline]
    pub fn enter_state<P: Clone, E: Fault<P>>(
        &mut self,
        state: &T,
        played_in: impl for<'a> Fn(&'a T, &T) -> &'a P,
    ) -> Result<(), E> {
        if E::IS_POSSIBLE
            && let (start, false) = self.states.insert_full(state.clone())
        {
            let cycle = &self.states[start..];
            let moves = cycle.iter().zip(cycle.iter().skip(1).chain([state]));
            return Err(E::cycle(moves.map(|(from, to)| played_in(from, to).clone()).collect()));
        }
        self.length += 1;
        Ok(())
    }

    #[inline]
    pub fn leave(&mut self) {
        self.length -= 1;
        self.states.pop();
    }
}
