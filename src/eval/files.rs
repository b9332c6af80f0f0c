//! The files that a run reads and writes.

use super::store::Store;
use super::{Error, Result, bundled};
use crate::runtime::limits;
use crate::syntax::{self, Source, Span};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// Every script and data file is read through here.
#[derive(Default)]
pub struct Files {
    store: OnceLock<Store>,
}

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

/// Replaces a file in one step, so that no failure or kill leaves half of it.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    by_way_of_draft(path, |file| file.write_all(bytes))
}

/// [`write_whole`] for a user's own file. A link stays a link, permissions stay, and the text is on the disk
/// before the old one goes.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old = std::fs::metadata(&path).ok();
    let refusal = match &old {
        Some(old) if !old.is_file() => "it is not a file".to_owned(),
        Some(old) if old.permissions().readonly() => "it is read-only".to_owned(),
        _ if path.file_name().is_none() => "that is not the name of a file".to_owned(),
        _ if !folder_of(&path).is_dir() => format!("there is no folder {:?}", folder_of(&path)),
        _ => {
            return by_way_of_draft(&path, |file| {
                old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
                file.write_all(text.as_bytes())?;
                file.sync_all()
            });
        }
    };
    Err(io::Error::other(refusal))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn by_way_of_draft(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    // Opened as any new file is, where the crate's own would be private to its owner.
    let mut draft = tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
    fill(draft.as_file_mut())?;
    Ok(draft.persist(path).map(drop)?)
}

impl Files {
    pub fn read(&self, path: &Path) -> Result<&'static Source> {
        let read = || {
            let text = File::open(path).map_err(|error| error.to_string()).and_then(read_text);
            let text =
                text.map_err(|reason| Error::new(format!("cannot read {}: {reason}", path.display())))?;
            Ok(Source::new(path.display().to_string(), text, Some(path.to_owned())))
        };
        match (bundled::read(path), self.store()) {
            (Some(source), _) => Ok(source),
            (None, Some(store)) => store.data_file(path, read),
            (None, None) => read(),
        }
    }

    /// From now on, large steps save their chunks. The scripts must have been read by now.
    pub fn use_store(&self, store: Store) -> &Store {
        self.store.get_or_init(|| store)
    }

    #[inline]
    pub fn store(&self) -> Option<&Store> {
        self.store.get()
    }
}
