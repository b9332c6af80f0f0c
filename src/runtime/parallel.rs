//! Parallel work whose result does not depend on the number of threads.

use super::current::{self, Runtime, Threads};
use super::halt::Job;
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub fn threads() -> u64 {
    current::with(threads_of)
}

fn threads_of(runtime: &Runtime) -> u64 {
    match &runtime.threads {
        Threads::OfCaller => rayon::current_num_threads() as u64,
        Threads::One => 1,
        Threads::Own(pool) => pool.current_num_threads() as u64,
    }
}

/// A hint of whether splitting up more work would get it done sooner.
#[inline]
pub fn has_idle_threads() -> bool {
    current::with(|runtime| runtime.signals.busy.load(Relaxed).max(1) < threads_of(runtime))
}

/// Runs `work` on chunks `0..chunks` on every free thread, and hands the results to `merge` in order.
///
/// A chunk whose work or merge breaks, or halts, is the last: later ones are abandoned even if they have begun.
/// So the caller sees exactly what a plain loop would have given it.
pub fn in_order<T: Send>(
    chunks: u64,
    work: impl Fn(u64) -> ControlFlow<T, T> + Sync,
    merge: impl FnMut(T) -> ControlFlow<()> + Send,
) {
    let job = Job::new();
    let next = AtomicU64::new(0);
    let queue = Mutex::new(Queue { waiting: BTreeMap::new(), merged: 0, merge, unwound: None });
    let take_chunks = || {
        loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= chunks || !job.needs(index) {
                return;
            }
            let result = job.run(index, || work(index));
            if !matches!(result, Ok(ControlFlow::Continue(_))) {
                job.cut_off_after(index);
            }
            let mut queue = queue.lock();
            let Queue { waiting, merged, merge, unwound } = &mut *queue;
            waiting.insert(index, result);
            while job.needs(*merged)
                && let Some(result) = waiting.remove(merged)
            {
                let done = result.and_then(|(ControlFlow::Continue(part) | ControlFlow::Break(part))| {
                    job.run(*merged, || merge(part))
                });
                if !matches!(done, Ok(ControlFlow::Continue(()))) {
                    job.cut_off_after(*merged);
                    *unwound = done.err();
                }
                *merged += 1;
            }
        }
    };
    let worker = || {
        let (busy, newly_busy) = (&job.runtime.signals.busy, u64::from(!Job::is_running()));
        busy.fetch_add(newly_busy, Relaxed);
        take_chunks();
        busy.fetch_sub(newly_busy, Relaxed);
    };
    // A thread that waits inside one chunk must not bury it under another, which may never end.
    let helper = || {
        if !Job::is_running() {
            job.runtime.enter(worker);
        }
    };
    fn share<'a>(scope: &rayon::Scope<'a>, threads: u64, helper: &'a (impl Fn() + Sync), own: impl Fn()) {
        (1..threads).for_each(|_| scope.spawn(|_| helper()));
        own();
    }
    let threads = threads().min(chunks);
    match &job.runtime.threads {
        _ if threads <= 1 => worker(),
        Threads::Own(pool) => pool.in_place_scope(|scope| share(scope, threads, &helper, worker)),
        _ => rayon::in_place_scope(|scope| share(scope, threads, &helper, worker)),
    }
    if let Some(payload) = queue.into_inner().unwound {
        resume_unwind(payload);
    }
}

struct Queue<T, Merge> {
    waiting: BTreeMap<u64, std::thread::Result<ControlFlow<T, T>>>,
    merged: u64,
    merge: Merge,
    unwound: Option<Box<dyn std::any::Any + Send>>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::halt;

    #[test]
    fn a_break_abandons_later_chunks_that_would_never_end() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        let mut seen = Vec::new();
        let work = |index: u64| match index {
            0..20 => ControlFlow::Continue(index),
            20 => ControlFlow::Break(index),
            _ => loop {
                halt::checkpoint();
                std::thread::yield_now();
            },
        };
        pool.install(|| {
            in_order(1000, work, |index| {
                seen.push(index);
                ControlFlow::Continue(())
            })
        });
        assert_eq!(seen, (0..=20).collect::<Vec<_>>());
    }
}
