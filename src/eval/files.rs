//! The files that a run reads.

use super::{Error, Result};
use crate::engine::limits;
use crate::syntax::{self, Source, Span};
use std::io::Read;
use std::path::{Path, PathBuf};

/// Every script and data file is read through here.
#[derive(Default)]
pub struct Files {}

/// Where a path written at `place` leads: it is relative to that file, or else to the current folder.
pub fn locate(path: &str, place: Span) -> PathBuf {
    place
        .source
        .path
        .as_deref()
        .and_then(Path::parent)
        .map_or_else(|| path.into(), |folder| folder.join(path))
}

/// Reads to the end, or to the limit on text, and decodes what people's editors save.
pub fn read_text(reader: impl Read) -> std::result::Result<String, String> {
    let (mut bytes, limit) = (Vec::new(), &limits::TEXT_LENGTH);
    reader.take(limit.get().saturating_add(1)).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() as u64 > limit.get() {
        return Err(format!("{}; {}", limit.message(), limit.advice()));
    }
    syntax::decode(&bytes)
}

impl Files {
    pub fn read(&self, path: &Path) -> Result<&'static Source> {
        let text = std::fs::File::open(path).map_err(|error| error.to_string()).and_then(read_text);
        let text = text.map_err(|reason| Error::new(format!("cannot read {}: {reason}", path.display())))?;
        Ok(Source::new(path.display().to_string(), text, Some(path.to_owned())))
    }
}
