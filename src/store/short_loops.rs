//! Loops too short to cut. The steps inside them are saved, and so is any item that is slow.

use super::chunk::{Step, sha256};
use super::{SAVING_PERIOD, Store};
use crate::eval::{Fold, Inside, Loop};
use crate::runtime::progress::Progress;
use crate::value::Result;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

/// An item is saved if it lasts this part of the time between two saves,
const QUICKEST_SAVED: u32 = 200;
/// or this part, if steps were saved meanwhile, which may be most of its work.
const QUICKEST_SAVED_AROUND_STEPS: u32 = 5;

pub fn run(store: &'static Store, source: &Loop, repeats: u16, fold: &mut Fold) -> Result<()> {
    let (empty, marker) = (fold.fresh(), marker(store, source));
    let step = || store.step(source.context(), &empty.name(), &source.inputs());
    // A key costs more than most short loops do, so it is made only for code that has been slow.
    let known: Option<Step> = marker.is_dir().then(step).transpose()?;
    let progress = Progress::begin(source.length());
    let item = |index: u64| {
        let name = format!("{index}-{}", index + 1);
        if let Some(part) = known.as_ref().and_then(|step| step.load(&name, |value| empty.restored(value))) {
            return (part, Ok(()));
        }
        let (started, steps_before) = (Instant::now(), store.steps_cut.load(Relaxed));
        let (part, outcome) = source.run_chunk(index..index + 1, empty.clone(), Inside::Steps { repeats });
        let has_steps = store.steps_cut.load(Relaxed) != steps_before;
        let least = *SAVING_PERIOD / if has_steps { QUICKEST_SAVED_AROUND_STEPS } else { QUICKEST_SAVED };
        if outcome.is_err() || started.elapsed() < least {
            return (part, outcome);
        }
        // If this fails, so does the saving, which says why.
        let _ = std::fs::create_dir_all(&marker);
        let saved = step().and_then(|step| step.save(&name, &part.saved()));
        (part, saved.map(drop))
    };
    let run = |index: u64| {
        let part = item(index);
        progress.advance(1);
        part
    };
    fold.merge_runs(source.length(), run, &|| false)
}

/// An empty folder that says that a loop with this text has had a slow item.
fn marker(store: &Store, source: &Loop) -> PathBuf {
    store.folder.join(format!("slow-{}", &sha256(source.context().site.text())[..16]))
}
