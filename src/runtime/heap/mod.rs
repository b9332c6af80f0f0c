//! Freeing the objects that are passed around as `&'static`: games, large numbers and bindings.
//!
//! The collector cannot see Rust's stacks, so it runs only while every thread is at a known place: outside the
//! library, between two statements, or between two items of a loop. All that a stack holds there is older than
//! the loop, except for the loop's fold, which the loop hands over. So a collection keeps what is that old,
//! and what a [`Root`] or a kept cache reaches. It frees the rest, and empties the other caches.

mod collection;
mod pace;
mod root;
mod table;
mod trace;
mod world;

pub use pace::{Pace, between_statements, note_made, note_unbound};
pub use root::{KeepOlder, Root};
pub use table::{Collected, Stamp, Table};
pub(crate) use trace::traced;
pub use trace::{Trace, Tracer, bytes_owned_by, keep_for_ever};
pub use world::{step_aside, working};

pub(super) use pace::hurry;
