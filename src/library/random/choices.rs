//! Every choice of so many items from a list, as a list that takes no room.

use crate::library::play::multisets;
use crate::play::Multisets;
use crate::runtime::heap::traced;
use crate::value::{Error, FromValue, Lazy, Result, Value};

pub struct Choices {
    items: Vec<Value>,
    may_repeat: bool,
    /// One for each size, with the number of choices up to and including that size.
    runs: Vec<(Multisets, u64)>,
}

impl Choices {
    pub fn new(items: Vec<Value>, sizes: &Value, may_repeat: bool) -> Result<Choices> {
        let (mut runs, mut total) = (Vec::new(), 0);
        for size in read_sizes(sizes)? {
            // Moving the kth place k further on turns the multisets of a shorter list into the subsets.
            let spacing = if may_repeat { 0 } else { size.saturating_sub(1) as usize };
            let run = multisets(items.len().saturating_sub(spacing), &size.into())?;
            total += run.len();
            if total >> 62 > 0 {
                return Err(Error::new("there are more than 2^62 ways to choose so many"));
            }
            runs.push((run, total));
        }
        Ok(Choices { items, may_repeat, runs })
    }
}

/// One number, or a list of them.
pub fn read_sizes(sizes: &Value) -> Result<Vec<u64>> {
    match sizes {
        Value::List(_) => Vec::expect(sizes, "`sizes`"),
        _ => Ok(vec![u64::expect(sizes, "a size")?]),
    }
}

traced!(Choices { items } and not { may_repeat, runs });

impl Lazy for Choices {
    fn len(&self) -> u64 {
        self.runs.last().map_or(0, |run| run.1)
    }

    fn get(&self, index: u64) -> Value {
        let (run, end) = &self.runs[self.runs.partition_point(|run| run.1 <= index)];
        let places = run.get(run.len() - (end - index)).into_iter().enumerate();
        places.map(|(k, place)| self.items[if self.may_repeat { place } else { place + k }].clone()).collect()
    }

    fn recipe(&self) -> (&'static str, Vec<Value>) {
        let sizes = self.runs.iter().flat_map(|run| run.0.sizes()).collect();
        (if self.may_repeat { "multisets" } else { "subsets" }, vec![self.items.clone().into(), sizes])
    }
}
