//! The file of past inputs. The editor reads it, but would rewrite it in place, and a full disk would lose it.

use crate::session::{Disk, Host};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

pub const INPUTS_KEPT: usize = 10_000;

const HEADER: &str = "#V2\n";

fn escaped(input: &str) -> String {
    input.replace('\\', r"\\").replace('\n', r"\n") + "\n"
}

/// Adds an input at the end. After a failure the file is as it was.
pub fn append(path: &Path, input: &str) -> io::Result<()> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    append_to(path, input, true)
}

fn append_to(path: &Path, input: &str, may_retry: bool) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.read(true).append(true).create(true).open(path)?;
    // Some network file systems have no locks, and an append is whole without one.
    let _ = file.lock();
    if file.metadata()?.len() != path.metadata()?.len() && may_retry {
        // Another prompt replaced the file while this one waited for the lock.
        drop(file);
        return append_to(path, input, false);
    }
    let mut old = String::new();
    file.rewind().and_then(|()| file.read_to_string(&mut old))?;
    let has_header = old.lines().next() == Some(HEADER.trim_end());
    let inputs: Vec<&str> = old.lines().skip(has_header.into()).collect();
    if has_header && old.ends_with('\n') && inputs.len() < INPUTS_KEPT + INPUTS_KEPT / 10 {
        return file
            .write_all(escaped(input).as_bytes())
            .inspect_err(|_| drop(file.set_len(old.len() as u64)));
    }
    // A file without the header has nothing escaped.
    let line = |input: &&str| if has_header { format!("{input}\n") } else { escaped(input) };
    let kept: String = inputs[inputs.len().saturating_sub(INPUTS_KEPT - 1)..].iter().map(line).collect();
    Disk.write(path, &[HEADER, &kept, &escaped(input)].concat())
}
