//! Working through one chunk of a loop so that a killed run loses little of it, however slow its items are.

use super::SAVING_PERIOD;
use super::chunk::Step;
use crate::eval::{Fold, Inside, Loop};
use crate::runtime::halt;
use crate::runtime::heap::Pace;
use crate::value::{Result, catching};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

/// A slice is meant to take about this part of the time between two saves.
const SLICES_BETWEEN_SAVES: u32 = 256;

/// The items that are done, which are the first of the chunk.
pub struct Begun<'a> {
    source: &'a Loop<'a>,
    step: &'a Step,
    name: &'a str,
    /// Whether the last item of any chunk of this loop was so slow that its own loops must be saved.
    has_slow_items: &'a AtomicBool,
    rest: Range<u64>,
    fold: Fold,
    slice: u64,
    /// Where `rest` began when it was last saved, if it ever was.
    saved_to: Option<u64>,
    pace: Pace,
}

/// The fold of a slice that failed, and why.
type Failure = (Fold, crate::value::Error);

impl<'a> Begun<'a> {
    pub fn resume(
        source: &'a Loop<'a>,
        step: &'a Step,
        name: &'a str,
        positions: Range<u64>,
        empty: &Fold,
        has_slow_items: &'a AtomicBool,
    ) -> Begun<'a> {
        let pace = empty.pace(positions.end - positions.start);
        let saved = step.load_begun(name, &positions, |value| empty.restored(value));
        let saved_to = saved.as_ref().map(|saved| saved.0);
        let (start, fold) = saved.unwrap_or_else(|| (positions.start, empty.clone()));
        Begun {
            source,
            step,
            name,
            has_slow_items,
            rest: start..positions.end,
            fold,
            slice: 1,
            saved_to,
            pace,
        }
    }

    /// The chunk's fold, and whether it is in the store now. What was folded before an error still counts.
    pub fn finish(mut self) -> (Fold, Result<bool>) {
        let first = self.rest.start;
        let saved = catching(|| {
            while !self.is_done() {
                let ended = self.run_period();
                let is_worth_saving = !self.is_done() && self.rest.start > self.saved_to.unwrap_or(first);
                if is_worth_saving && (ended.is_ok() || halt::is_signalled()) {
                    halt::undisturbed(|| {
                        self.step.save_begun(self.name, self.rest.start, self.fold.saved())
                    })?;
                    self.saved_to = Some(self.rest.start);
                }
                if let Err((part, error)) = ended {
                    self.fold.merge(part);
                    if !self.fold.is_decided() {
                        return Err(error);
                    }
                }
            }
            let is_saved = self.step.save(self.name, &self.fold.saved())?;
            self.saved_to.inspect(|_| self.step.forget_begun(self.name));
            Ok(is_saved)
        });
        (self.fold, saved)
    }

    fn is_done(&self) -> bool {
        self.rest.is_empty() || self.fold.is_decided()
    }

    /// Runs items for about the time between two saves.
    fn run_period(&mut self) -> std::result::Result<(), Failure> {
        if self.has_slow_items.load(Relaxed) {
            let started = Instant::now();
            self.run_slice(1, Inside::StepsOfThisShard)?;
            self.has_slow_items.store(started.elapsed() > *SAVING_PERIOD / 4, Relaxed);
            return Ok(());
        }
        halt::within(*SAVING_PERIOD * 2, || self.run_quick_slices()).unwrap_or_else(|| {
            self.has_slow_items.store(true, Relaxed);
            self.slice = 1;
            Ok(())
        })
    }

    fn run_quick_slices(&mut self) -> std::result::Result<(), Failure> {
        let began = Instant::now();
        let mut last = began;
        while !self.is_done() && last - began < *SAVING_PERIOD {
            self.run_slice(self.slice, Inside::NoSteps)?;
            let now = Instant::now();
            let is_quick = now - last < *SAVING_PERIOD / SLICES_BETWEEN_SAVES;
            (last, self.slice) =
                (now, if is_quick { self.slice.saturating_mul(4) } else { self.slice.div_ceil(2) });
        }
        Ok(())
    }

    fn run_slice(&mut self, length: u64, inside: Inside) -> std::result::Result<(), Failure> {
        let end = self.rest.end.min(self.rest.start.saturating_add(length));
        match self.source.run_chunk(self.rest.start..end, self.fold.fresh(), inside) {
            (part, Err(error)) => return Err((part, error)),
            // Giving up in the middle of a merge would count some items twice.
            (part, Ok(())) => halt::undisturbed(|| self.fold.merge(part)),
        }
        self.rest.start = end;
        self.fold.pause_if_due(&mut self.pace);
        Ok(())
    }
}
