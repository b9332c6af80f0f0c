//! How far the outermost long job has come, for whoever wants to show it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Zero while no job is being followed.
static TOTAL: AtomicU64 = AtomicU64::new(0);
static DONE: AtomicU64 = AtomicU64::new(0);
static JOBS: AtomicU64 = AtomicU64::new(0);

pub struct Progress {
    is_followed: bool,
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
        let is_followed =
            TOTAL.load(Relaxed) == 0 && TOTAL.compare_exchange(0, total.max(1), Relaxed, Relaxed).is_ok();
        if is_followed {
            DONE.store(0, Relaxed);
            JOBS.fetch_add(1, Relaxed);
        }
        Progress { is_followed }
    }

    #[inline]
    pub fn advance(&self, steps: u64) {
        if self.is_followed {
            DONE.fetch_add(steps, Relaxed);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_followed {
            TOTAL.store(0, Relaxed);
        }
    }
}

pub fn snapshot() -> Option<Snapshot> {
    let total = TOTAL.load(Relaxed);
    (total > 0).then(|| Snapshot { job: JOBS.load(Relaxed), done: DONE.load(Relaxed).min(total), total })
}
