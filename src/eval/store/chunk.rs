//! The files of one step: written whole or not at all, and checked when they are read.

use super::Store;
use super::decode::decode;
use super::encode::encode;
use crate::eval::{Context, Error, Result, Value, files};
use crate::syntax::Diagnostic;
use sha2::{Digest, Sha256};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

/// The first line of every chunk, and part of every key. A release that corrects the result of a
/// builtin must change that builtin's word in keys, or the wrong result would live on in stores.
pub const VERSION: &str = "miai-chunk 1";

pub fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

pub struct Step {
    store: &'static Store,
    context: Context,
    key: String,
    reads_files: bool,
}

impl Step {
    pub fn new(store: &'static Store, context: Context, digest: &str, reads_files: bool) -> Step {
        Step { store, context: context.without_store(), key: digest[..32].to_owned(), reads_files }
    }

    /// A number that all shards agree on, so that the same one does not begin every step.
    pub fn rotation(&self) -> u64 {
        self.key.bytes().map(u64::from).sum()
    }

    fn folder(&self) -> PathBuf {
        self.store.folder.join(&self.key)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder().join(format!("{name}.chunk"))
    }

    /// The chunk of this name, unless it is missing, damaged, or made from a file that has since changed.
    pub fn load<T>(&self, name: &str, convert: impl FnOnce(&Value) -> Option<T>) -> Option<T> {
        let path = self.path(name);
        let loaded = match std::fs::read(&path) {
            Ok(bytes) => self.parse(name, &bytes, convert).map_err(str::to_owned),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            Err(error) => Err(format!("cannot be read ({error})")),
        };
        loaded.unwrap_or_else(|fault| {
            self.store.warn_once(format!("{} {fault}, so it will be computed again", path.display()));
            None
        })
    }

    fn parse<T>(
        &self,
        name: &str,
        bytes: &[u8],
        convert: impl FnOnce(&Value) -> Option<T>,
    ) -> std::result::Result<Option<T>, &'static str> {
        const CORRUPT: &str = "is cut short or corrupt";
        let text = std::str::from_utf8(bytes).map_err(|_| CORRUPT)?;
        let (checksum, body) =
            text.strip_prefix(VERSION).and_then(|rest| field(rest, "\nsha256 ")).ok_or(CORRUPT)?;
        if checksum != sha256(body) {
            return Err(CORRUPT);
        }
        let (own_name, mut body) = field(body, "chunk ").ok_or(CORRUPT)?;
        if own_name != format!("{}/{name}", self.key) {
            return Err("is another chunk under the wrong name");
        }
        while let Some((line, rest)) = field(body, "read ") {
            let (digest, path) = line.split_once(' ').ok_or(CORRUPT)?;
            let path: String = serde_json::from_str(path).map_err(|_| CORRUPT)?;
            if !self.context.files.read(Path::new(&path)).is_ok_and(|file| sha256(&file.text) == digest) {
                return Ok(None);
            }
            body = rest;
        }
        decode(self.context, body).and_then(|value| convert(&value)).map(Some).ok_or(CORRUPT)
    }

    /// Says whether the value was one that can be saved.
    pub fn save(&self, name: &str, value: &Value) -> Result<bool> {
        let Some(nodes) = encode(value) else {
            let place = self.context.site.place();
            self.store.warn_once(format!("the step at {place} gives functions, which cannot be saved"));
            return Ok(false);
        };
        let mut body = format!("chunk {}/{name}\n", self.key);
        // A `memo` may have read one of them on behalf of this chunk, so every file so far counts.
        for (path, file) in self.store.data_files.lock().iter().filter(|_| self.reads_files) {
            let path = serde_json::Value::from(path.to_string_lossy());
            body += &format!("read {} {path}\n", sha256(&file.text));
        }
        body += &nodes;
        let (path, text) = (self.path(name), format!("{VERSION}\nsha256 {}\n{body}", sha256(&body)));
        let write = || files::write_whole(&path, text.as_bytes());
        write().or_else(|_| std::fs::create_dir_all(self.folder()).and_then(|()| write())).map_err(
            |error| {
                let message = format!("cannot save {}: {error}", path.display());
                let help =
                    "the chunks saved so far are kept: mend this, and the same command goes on from them";
                self.store
                    .failure
                    .lock()
                    .get_or_insert(Diagnostic::new(*self.context.site, &message).help(help));
                Error::new(message)
            },
        )?;
        self.store.saved.fetch_add(1, Relaxed);
        Ok(true)
    }
}

/// The rest of the first line, if the text begins with `head`, and the lines after it.
fn field<'a>(text: &'a str, head: &str) -> Option<(&'a str, &'a str)> {
    text.strip_prefix(head)?.split_once('\n')
}
