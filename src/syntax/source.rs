//! Source texts and places in them.

use std::path::PathBuf;

/// A script, or one entry at the prompt.
#[derive(Debug)]
pub struct Source {
    /// What diagnostics call it.
    pub name: String,
    pub text: String,
    /// Where it was read from; the paths that it names are relative to this file.
    pub path: Option<PathBuf>,
}

impl Source {
    /// Sources are never freed, so that a span can be copied freely and outlive its session.
    pub fn new(name: impl Into<String>, text: impl Into<String>, path: Option<PathBuf>) -> &'static Source {
        Box::leak(Box::new(Source { name: name.into(), text: text.into(), path }))
    }

    /// Whether it is a file of the standard library, which is inside the program.
    pub(super) fn is_library(&self) -> bool {
        self.path.is_none() && self.name.starts_with("std/")
    }
}

/// A range of bytes in a source.
#[derive(Clone, Copy)]
pub struct Span {
    pub source: &'static Source,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn whole(source: &'static Source) -> Span {
        Span { source, start: 0, end: source.text.len() }
    }

    /// Its file and line, for a message that shows no excerpt.
    pub fn place(self) -> String {
        format!("{}:{}", self.source.name, self.source.text[..self.start].matches('\n').count() + 1)
    }

    pub fn text(self) -> &'static str {
        &self.source.text[self.start..self.end]
    }
}

impl std::fmt::Debug for Span {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}..{}", self.start, self.end)
    }
}
