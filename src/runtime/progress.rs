//! How far a session's outermost long job has come, for whoever wants to show it.

use super::{Signals, current};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Default)]
pub struct Meter {
    /// Zero while no job is being followed.
    total: AtomicU64,
    done: AtomicU64,
    jobs: AtomicU64,
}

pub struct Progress {
    /// `None` unless this is the job that is followed.
    followed_by: Option<Arc<Signals>>,
}

#[derive(Clone, Copy)]
pub struct Snapshot {
    /// Changes when another job begins.
    pub job: u64,
    pub done: u64,
    pub total: u64,
}

impl Progress {
    /// Begins a job of `total` steps. It is followed unless another already is.
    pub fn begin(total: u64) -> Progress {
        let followed_by =
            current::with(|runtime| runtime.signals.progress.claim(total).then(|| runtime.signals.clone()));
        Progress { followed_by }
    }

    #[inline]
    pub fn advance(&self, steps: u64) {
        if let Some(signals) = &self.followed_by {
            signals.progress.done.fetch_add(steps, Relaxed);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(signals) = &self.followed_by {
            signals.progress.total.store(0, Relaxed);
        }
    }
}

impl Meter {
    fn claim(&self, total: u64) -> bool {
        let is_free = self.total.load(Relaxed) == 0
            && self.total.compare_exchange(0, total.max(1), Relaxed, Relaxed).is_ok();
        if is_free {
            self.done.store(0, Relaxed);
            self.jobs.fetch_add(1, Relaxed);
        }
        is_free
    }

    pub fn snapshot(&self) -> Option<Snapshot> {
        let (total, job) = (self.total.load(Relaxed), self.jobs.load(Relaxed));
        (total > 0).then(|| Snapshot { job, done: self.done.load(Relaxed).min(total), total })
    }
}
