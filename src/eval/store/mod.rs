//! Saving the chunks of long steps, and sharing them out among shards. docs/clusters.md has the format.

mod chunk;
mod decode;
mod encode;
mod key;
mod loops;
mod sweeps;
#[cfg(test)]
mod tests;

pub(super) use sweeps::stored_sweep;

use super::{Context, Error, Result, Value};
use crate::runtime::halt;
use crate::syntax::{Diagnostic, Source, Span};
use parking_lot::Mutex;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A step that is over this soon is not worth saving.
const TRIAL: Duration = Duration::from_millis(25);
/// What a shard spends in all on the chunks of others, so that a short early step does not hold up a long one.
const SPARE_TIME: Duration = Duration::from_secs(1);
/// Further down than this, a step is part of a recursion, and there may be millions like it.
const DEEPEST_CALL: u32 = 8;

#[derive(Clone, Copy)]
pub struct Shard {
    /// From 0.
    pub index: u64,
    pub count: u64,
}

pub struct Store {
    folder: PathBuf,
    shard: Option<Shard>,
    warn: fn(&str),
    warned: Mutex<BTreeSet<String>>,
    saved: AtomicU64,
    /// Each data file is read once, so that a run sees one version of it.
    data_files: Mutex<BTreeMap<PathBuf, &'static Source>>,
    digests: key::Digests,
    spare_time: Mutex<Duration>,
    is_binding: AtomicBool,
    is_waiting: AtomicBool,
    has_waited: AtomicBool,
    held_up: OnceLock<Span>,
    /// A chunk that could not be written. It ends the run, whatever became of its error on the way up.
    failure: Mutex<Option<Diagnostic>>,
}

/// What to do about a chunk that is not in the store.
#[derive(Clone, Copy, PartialEq)]
enum Missing {
    Save,
    Compute,
    Leave,
}

impl Store {
    pub fn open(folder: &Path, shard: Option<Shard>, warn: fn(&str)) -> std::io::Result<Store> {
        std::fs::create_dir_all(folder)?;
        Ok(Store {
            folder: folder.to_owned(),
            shard,
            warn,
            warned: Mutex::default(),
            saved: AtomicU64::new(0),
            data_files: Mutex::default(),
            digests: key::Digests::default(),
            spare_time: Mutex::new(SPARE_TIME),
            is_binding: AtomicBool::new(false),
            is_waiting: AtomicBool::new(false),
            has_waited: AtomicBool::new(false),
            held_up: OnceLock::new(),
            failure: Mutex::default(),
        })
    }

    /// How many chunks this run has saved.
    pub fn saved(&self) -> u64 {
        self.saved.load(Relaxed)
    }

    pub fn is_shard(&self) -> bool {
        self.shard.is_some()
    }

    fn warn_once(&self, message: String) {
        if self.warned.lock().insert(message.clone()) {
            (self.warn)(&message);
        }
    }

    pub(super) fn data_file(
        &self,
        path: &Path,
        read: impl FnOnce() -> Result<&'static Source>,
    ) -> Result<&'static Source> {
        let (mut known, path) = (self.data_files.lock(), absolute(path));
        if let Some(source) = known.get(&path) {
            return Ok(source);
        }
        let source = read()?;
        known.insert(path, source);
        Ok(source)
    }

    /// After the script itself has written the file, by whatever path.
    pub(super) fn forget_data_file(&self, path: &Path) {
        let written = path.canonicalize().ok();
        self.data_files.lock().retain(|known, _| known.canonicalize().ok() != written);
    }

    /// Runs one statement of a script. One that needs the chunks of other shards is left out.
    ///
    /// Later code may need the result of a binding, and never needs that of any other statement.
    pub(super) fn statement(
        &self,
        is_binding: bool,
        run: impl FnOnce() -> std::result::Result<(), Diagnostic>,
    ) -> std::result::Result<(), Diagnostic> {
        self.is_binding.store(is_binding, Relaxed);
        self.is_waiting.store(false, Relaxed);
        let outcome = run();
        if let Some(failure) = self.failure.lock().take() {
            return Err(failure);
        }
        match (outcome, self.is_waiting.load(Relaxed), halt::pending()) {
            (Err(error), true, Some(reason)) => Err(Error::from(reason).into_diagnostic(error.span())),
            (Err(_), true, None) => Ok(()),
            (outcome, ..) => outcome,
        }
    }

    /// Whether this statement lacks a result that other shards have yet to save. Then its errors mean
    /// nothing, and it runs on only to find more steps. A true error comes again in the final run.
    fn is_waiting(&self) -> bool {
        self.is_waiting.load(Relaxed) && self.failure.lock().is_none() && halt::pending().is_none()
    }

    /// Notes that a name without a value was needed, as it is if its statement was left out.
    pub(super) fn miss_binding(&self, name: Span) {
        if self.has_waited.load(Relaxed) {
            self.wait_for_input(name);
        }
    }

    /// The first code that could not run because it needs a whole result, and that may hide a large step.
    pub fn held_up(&self) -> Option<Span> {
        self.held_up.get().copied()
    }

    fn wait_for_input(&self, place: Span) -> Error {
        self.held_up.get_or_init(|| place);
        self.wait()
    }

    fn wait(&self) -> Error {
        self.is_waiting.store(true, Relaxed);
        self.has_waited.store(true, Relaxed);
        Error::new("this needs the chunks of other shards")
    }

    /// A step's whole result. `own` saves a shard's own chunks, and `whole` puts the result together,
    /// or gives `None` if it has to leave a chunk out.
    fn complete<T>(
        &self,
        own: impl FnOnce(Shard) -> Result<()>,
        whole: impl Fn(Missing) -> Result<Option<T>>,
    ) -> Result<T> {
        let Some(shard) = self.shard else { return whole(Missing::Save)?.ok_or_else(|| self.wait()) };
        let started = Instant::now();
        own(shard)?;
        let likely_rest = started.elapsed().as_secs_f64() * (shard.count - 1) as f64;
        if let Some(result) = whole(Missing::Leave)? {
            return Ok(result);
        }
        let spare = *self.spare_time.lock();
        if !self.is_binding.load(Relaxed) || likely_rest >= spare.as_secs_f64() {
            return Err(self.wait());
        }
        let started = Instant::now();
        let result = halt::within(spare, || whole(Missing::Compute));
        let mut spare = self.spare_time.lock();
        *spare = spare.saturating_sub(started.elapsed());
        result.transpose()?.flatten().ok_or_else(|| self.wait())
    }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

impl Context {
    /// The store, if a step that begins here would be one of the script's outermost.
    #[inline]
    pub(super) fn store(&self) -> Option<&'static Store> {
        if self.repeats == 0 || self.depth > DEEPEST_CALL { None } else { self.files.store() }
    }

    /// For work inside a step, or in a function that a builtin calls back.
    #[inline]
    pub(super) fn without_store(self) -> Context {
        Context { repeats: 0, ..self }
    }

    #[cold]
    pub(super) fn is_waiting(&self) -> bool {
        self.store().is_some_and(Store::is_waiting)
    }

    /// After some code has failed: if it only has to wait, runs `rest` with a stand-in for its value.
    #[cold]
    pub(super) fn look_past<T>(&self, error: Error, rest: impl FnOnce(Value) -> Result<T>) -> Error {
        if self.is_waiting() {
            let _ = rest(Value::Awaited);
        }
        error
    }
}
