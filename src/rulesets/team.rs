//! How one walk through a game's positions uses every core.
//!
//! The leader walks exactly as it would alone, and its answer or error is the one that counts. Scouts walk
//! the same game in other orders, and all that the leader sees of them is finished results in the tables.

use crate::runtime::parallel;
use std::ops::ControlFlow;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Leader,
    /// A leader that stops after so many more positions, since then scouts are worth starting.
    Trial(u32),
    /// Scouts are numbered from 1.
    Scout(u64),
}

/// Why a walk ended without an answer.
pub enum Stop<E> {
    Failed(E),
    /// Its role allows it to go no further.
    GaveUp,
}

impl<E> From<E> for Stop<E> {
    fn from(error: E) -> Stop<E> {
        Stop::Failed(error)
    }
}

/// A walk of fewer positions takes less time than sharing it out would.
const POSITIONS_WORTH_SHARING: u32 = 256;

/// Each thread's line of play takes memory, so only the leader follows a longer one.
const LONGEST_SCOUTED_LINE: usize = 2000;

impl Role {
    /// Counts one more position, at the end of a line of `length` moves.
    #[inline]
    pub fn advance<E>(&mut self, length: usize) -> Result<(), Stop<E>> {
        match self {
            Role::Trial(0) => return Err(Stop::GaveUp),
            Role::Trial(left) => *left -= 1,
            Role::Scout(_) if length > LONGEST_SCOUTED_LINE => return Err(Stop::GaveUp),
            Role::Leader | Role::Scout(_) => {}
        }
        Ok(())
    }
}

/// What `walk` gives as the leader, with a scout on each idle thread if it turns out to be long.
pub fn run<T: Send, E: Send>(walk: impl Fn(Role) -> Result<T, Stop<E>> + Sync) -> Result<T, E> {
    let first =
        if parallel::has_idle_threads() { Role::Trial(POSITIONS_WORTH_SHARING) } else { Role::Leader };
    let mut outcome = walk(first);
    if matches!(outcome, Err(Stop::GaveUp)) {
        let member = |index: u64| match index {
            0 => ControlFlow::Break(walk(Role::Leader)),
            _ => ControlFlow::Continue(walk(Role::Scout(index))),
        };
        parallel::in_order(parallel::threads(), member, |leaders| {
            outcome = leaders;
            ControlFlow::Break(())
        });
    }
    outcome.map_err(|stop| match stop {
        Stop::Failed(error) => error,
        Stop::GaveUp => unreachable!("a leader never gives up"),
    })
}
