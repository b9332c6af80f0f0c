//! Which threads are at work on collected objects, and the meeting at which they all stop for a collection.

use super::{collection, pace};
use crate::runtime::current::OnExit;
use crate::runtime::halt;
use parking_lot::{Condvar, Mutex, MutexGuard};
use std::cell::Cell;
use std::ops::RangeInclusive;
use std::time::Duration;
use web_time::Instant;

struct World {
    working: usize,
    is_collecting: bool,
    collections: u64,
    /// When the last meeting ended.
    last_meeting: Option<Instant>,
}

static WORLD: Mutex<World> =
    Mutex::new(World { working: 0, is_collecting: false, collections: 0, last_meeting: None });
static CHANGED: Condvar = Condvar::new();

thread_local! {
    /// How many calls of [`working`] this thread is in.
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

const BETWEEN_LOOKS_FOR_A_HALT: Duration = Duration::from_millis(10);

fn join(world: &mut MutexGuard<World>) {
    CHANGED.wait_while(world, |world| world.is_collecting);
    world.working += 1;
}

fn leave(world: &mut World) {
    world.working -= 1;
    if world.working == 0 {
        CHANGED.notify_all();
    }
}

/// Runs work that may touch collected objects. No collection runs meanwhile, except where the work pauses.
pub fn working<T>(work: impl FnOnce() -> T) -> T {
    let outer = DEPTH.replace(DEPTH.get() + 1);
    if outer == 0 {
        join(&mut WORLD.lock());
    }
    let _leave = OnExit(|| {
        DEPTH.set(outer);
        if outer == 0 {
            leave(&mut WORLD.lock());
        }
    });
    work()
}

pub(super) fn is_working() -> bool {
    DEPTH.get() > 0
}

/// Whether this is the outermost work of its thread.
pub(super) fn is_outermost() -> bool {
    DEPTH.get() == 1
}

/// Lets collections run while this thread waits, until the result is dropped. A `KeepOlder` must cover its stack.
pub fn step_aside() -> impl Sized {
    let depth = DEPTH.replace(0);
    if depth > 0 {
        leave(&mut WORLD.lock());
    }
    OnExit(move || {
        if depth > 0 {
            join(&mut WORLD.lock());
        }
        DEPTH.set(depth);
    })
}

/// Waits until no other thread is at work, and then for a collection. Roots must cover this thread's stack.
///
/// Another session may never pause, or may be waiting for this one. So this gives up after as long as has passed
/// since the last meeting, within the bounds of `patience`. It says whether a collection took place.
pub(super) fn meet(patience: RangeInclusive<Duration>) -> bool {
    let mut world = WORLD.lock();
    let (began, before) = (Instant::now(), world.collections);
    let since_last = world.last_meeting.map_or(Duration::ZERO, |last| began.saturating_duration_since(last));
    let patience = since_last.clamp(*patience.start(), *patience.end());
    world.working -= 1;
    let _call = pace::call_others();
    while world.collections == before {
        if world.working == 0 && !world.is_collecting {
            world.is_collecting = true;
            MutexGuard::unlocked(&mut world, collection::run);
            (world.is_collecting, world.collections) = (false, before + 1);
            CHANGED.notify_all();
        } else if !world.is_collecting && (began.elapsed() >= patience || halt::pending().is_some()) {
            break;
        } else {
            CHANGED.wait_for(&mut world, BETWEEN_LOOKS_FOR_A_HALT);
        }
    }
    join(&mut world);
    world.last_meeting = Some(Instant::now());
    world.collections != before
}
