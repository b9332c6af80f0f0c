//! Strings, which are indexed by character.

use crate::runtime::heap::{Trace, Tracer};
use std::ops::{Deref, Range};
use std::sync::OnceLock;

/// A long string remembers where every so many characters begin.
const STRIDE: usize = 64;

pub struct Text {
    string: String,
    index: OnceLock<Box<Index>>,
}

struct Index {
    characters: usize,
    starts: Vec<usize>,
}

impl Text {
    fn index(&self) -> Option<&Index> {
        let build = || {
            let starts = self.string.char_indices().step_by(STRIDE).map(|(start, _)| start).collect();
            Box::new(Index { characters: self.string.chars().count(), starts })
        };
        (self.string.len() > STRIDE).then(|| &**self.index.get_or_init(build))
    }

    pub fn character_count(&self) -> usize {
        self.index().map_or_else(|| self.string.chars().count(), |index| index.characters)
    }

    /// The byte at which a character begins, or the end if there is no such character.
    fn start_of(&self, place: usize) -> usize {
        let mark = self.index().map(|index| index.starts.get(place / STRIDE).copied());
        let (from, skipped) = mark.map_or((0, place), |mark| (mark.unwrap_or(self.len()), place % STRIDE));
        self.string[from..].char_indices().nth(skipped).map_or(self.len(), |(start, _)| from + start)
    }

    /// Those of the characters at these places that there are.
    pub fn characters(&self, places: Range<usize>) -> &str {
        &self.string[self.start_of(places.start)..self.start_of(places.end.max(places.start))]
    }
}

impl From<String> for Text {
    fn from(string: String) -> Text {
        Text { string, index: OnceLock::new() }
    }
}

impl Deref for Text {
    type Target = String;

    fn deref(&self) -> &String {
        &self.string
    }
}

impl std::fmt::Display for Text {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.string.fmt(f)
    }
}

impl Trace for Text {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.count(self.string.capacity());
    }
}
