//! What a sweep keeps of the lines that it has played.

use crate::engine::Dyadic;
use crate::eval::steps::{Log, Piece};
use crate::runtime::halt;
use crate::value::{FromValue, List, Result, Value};
use std::ops::Range;
use std::time::{Duration, Instant};

/// What is kept of the costs of a piece's lines.
pub trait Summary: Default + Send + Sync {
    /// Part of the key of a stored chunk.
    const NAME: &'static str;
    fn add(&mut self, line: u64, cost: Dyadic);
    fn saved(&self) -> Value;
    fn restored(saved: &Value, piece: &Piece) -> Option<Self>;
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub lines: u64,
    costly: u64,
    total: Dyadic,
    worst: Option<Dyadic>,
}

impl Tally {
    pub fn merge(&mut self, other: Tally) {
        self.lines += other.lines;
        self.costly += other.costly;
        self.total = self.total + other.total;
        self.worst = self.worst.max(other.worst);
    }

    fn figures(&self) -> [Value; 4] {
        [self.lines.into(), self.costly.into(), self.total.into(), self.worst.unwrap_or_default().into()]
    }

    pub fn row(&self, rule: Value) -> Value {
        let figures = ["lines", "costly", "total", "worst"].into_iter().zip(self.figures());
        Value::record([("rule", rule)].into_iter().chain(figures))
    }
}

impl Summary for Tally {
    const NAME: &'static str = "sweep";

    fn add(&mut self, _: u64, cost: Dyadic) {
        self.merge(Tally {
            lines: 1,
            costly: u64::from(cost > Dyadic::ZERO),
            total: cost,
            worst: Some(cost),
        });
    }

    fn saved(&self) -> Value {
        self.figures().into_iter().collect()
    }

    fn restored(saved: &Value, _: &Piece) -> Option<Tally> {
        let [lines, costly, total, worst] = &*<&List>::convert(saved)?.items() else { return None };
        let (lines, worst) = (u64::convert(lines)?, Dyadic::convert(worst)?);
        let (costly, total) = (u64::convert(costly)?, Dyadic::convert(total)?);
        Some(Tally { lines, costly, total, worst: (lines > 0).then_some(worst) })
    }
}

/// The lines whose cost is not 0, each with its index.
#[derive(Default)]
pub struct Costs(pub Vec<(u64, Dyadic)>);

impl Summary for Costs {
    const NAME: &'static str = "costs";

    fn add(&mut self, line: u64, cost: Dyadic) {
        self.0.extend((cost != Dyadic::ZERO).then_some((line, cost)));
    }

    fn saved(&self) -> Value {
        self.0.iter().flat_map(|&(line, cost)| [Value::from(line), cost.into()]).collect()
    }

    fn restored(saved: &Value, piece: &Piece) -> Option<Costs> {
        let entry = |pair: &[Value]| {
            let line = u64::convert(&pair[0]).filter(|line| piece.lines.contains(line))?;
            Some((line, Dyadic::convert(pair.get(1)?)?))
        };
        <&List>::convert(saved)?.items().chunks(2).map(entry).collect::<Option<_>>().map(Costs)
    }
}

/// The first lines of a piece. A log, if there is one, is told of them now and then.
pub struct BegunPiece<'a, T> {
    piece: &'a Piece,
    summary: T,
    next_line: u64,
    log: Option<Logging<'a>>,
}

struct Logging<'a> {
    log: &'a dyn Log,
    /// The line that it was last told of, and when.
    told: (u64, Instant),
    /// The line at which the clock was last read, and when.
    looked: (u64, Instant),
    stride: u64,
}

/// Reading the clock costs a good part of a quick line, so it is read less often while lines are quick.
const LONGEST_STRIDE: u64 = 128;
const QUICK_STRIDE: Duration = Duration::from_millis(1);

impl<'a, T: Summary> BegunPiece<'a, T> {
    pub fn resume(piece: &'a Piece, log: Option<&'a dyn Log>) -> BegunPiece<'a, T> {
        let saved = log.and_then(|log| log.resume(piece));
        let restored = saved.and_then(|(line, saved)| Some((line, T::restored(&saved, piece)?)));
        let (next_line, summary) = restored.unwrap_or_else(|| (piece.lines.start, T::default()));
        let log = log.map(|log| {
            let now = (next_line, Instant::now());
            Logging { log, told: now, looked: now, stride: 1 }
        });
        BegunPiece { piece, summary, next_line, log }
    }

    pub fn rest(&self) -> Range<u64> {
        self.next_line..self.piece.lines.end
    }

    #[inline]
    pub fn add(&mut self, line: u64, cost: Dyadic) -> Result<()> {
        self.summary.add(line, cost);
        self.next_line = line + 1;
        let Some(logging) = self.log.as_mut().filter(|logging| line >= logging.looked.0 + logging.stride)
        else {
            return Ok(());
        };
        let now = Instant::now();
        let is_quick = now - logging.looked.1 < QUICK_STRIDE;
        (logging.looked, logging.stride) =
            ((line, now), if is_quick { LONGEST_STRIDE.min(2 * logging.stride) } else { 1 });
        if now - logging.told.1 < logging.log.period() { Ok(()) } else { self.tell() }
    }

    fn tell(&mut self) -> Result<()> {
        let Some(logging) = self.log.as_mut().filter(|logging| logging.told.0 < self.next_line) else {
            return Ok(());
        };
        logging.told = (self.next_line, Instant::now());
        logging.log.reach(self.piece, self.next_line, self.summary.saved())
    }

    /// The whole summary, if play `ended` well.
    pub fn end(mut self, ended: Result<()>) -> Result<T> {
        if ended.is_err() && halt::is_signalled() {
            halt::undisturbed(|| self.tell())?;
        }
        ended?;
        if let Some(Logging { log, told, .. }) = self.log {
            log.finish(self.piece, self.summary.saved(), told.0 > self.piece.lines.start)?;
        }
        Ok(self.summary)
    }
}
