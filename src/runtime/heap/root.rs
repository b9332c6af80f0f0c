//! Values that a collection keeps, wherever they are held.

use super::{Trace, Tracer, pace};
use crate::runtime::roll::Roll;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

static ROOTS: Roll<dyn Trace + Send + Sync> = Roll::new();

/// A shared value whose objects stay for as long as it does.
pub struct Root<T>(Arc<T>);

impl<T: Trace + Send + Sync + 'static> Root<T> {
    pub fn new(value: T) -> Root<T> {
        let shared = Arc::new(value);
        ROOTS.add(Arc::downgrade(&shared) as _);
        Root(shared)
    }

    /// It must have no clone, and no collection may be running.
    pub(super) fn into_inner(self) -> T {
        Arc::into_inner(self.0).expect("it has no other owner")
    }
}

impl<T> Clone for Root<T> {
    fn clone(&self) -> Root<T> {
        Root(self.0.clone())
    }
}

impl<T> std::ops::Deref for Root<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

pub(super) fn mark_all(tracer: &mut Tracer) {
    ROOTS.living().iter().for_each(|root| (**root).trace(tracer));
}

/// In a [`Root`], it keeps every object that was made by some moment. That stands for a stack that cannot be seen.
pub struct KeepOlder(pub(super) AtomicU32);

impl KeepOlder {
    pub fn than_now() -> Root<KeepOlder> {
        Root::new(KeepOlder(pace::now().into()))
    }

    pub fn move_to_now(&self) {
        self.0.fetch_max(pace::now(), Relaxed);
    }
}

impl Trace for KeepOlder {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.keeps_older = tracer.keeps_older.max(self.0.load(Relaxed));
    }
}
