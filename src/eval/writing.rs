//! The files that a run writes.
//!
//! Only a statement of its own can write. Anywhere else, how often and in what order a call runs is up to
//! threads and caches, and so would the files be.

use super::files::locate;
use super::{Context, Error, Result};
use crate::syntax::ast::{Expr, ExprKind, StatementKind};
use crate::syntax::{self, Span};
use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Leave to write, for one call.
pub struct Destination(Span);

impl Destination {
    /// Fails unless the call in progress, to the builtin `name`, is a statement or a branch of one.
    pub fn new(context: Context, name: &str) -> Result<Destination> {
        let site = *context.site;
        let is_here = |statement: &syntax::ast::Statement| matches!(&statement.kind, StatementKind::Expr(expr) if ends_in_call(expr, name, site));
        if context.depth == 0 && syntax::parse(site.source).is_ok_and(|script| script.iter().any(is_here)) {
            return Ok(Destination(site));
        }
        Err(Error::new(format!("`{name}` must be a statement of its own, since it writes a file"))
            .help("a function or a comprehension can make the text, with `svg`, `tikz` or `latex`")
            .help("for several files: `write([show(k) + \".svg\" for k in 1..3], [svg(k) for k in 1..3])`"))
    }

    /// Gives the path of the file, from the current folder.
    pub fn write(&self, path: &str, text: &str) -> Result<String> {
        let path = locate(path, self.0);
        match replace(&path, text) {
            Ok(()) => Ok(path.display().to_string()),
            Err(error) => Err(Error::new(format!("cannot write {path:?}: {error}"))),
        }
    }
}

fn ends_in_call(statement: &Expr, name: &str, site: Span) -> bool {
    let mut ends = vec![statement];
    while let Some(expr) = ends.pop() {
        match &expr.kind {
            ExprKind::If { then, otherwise, .. } => ends.extend([&**then, &**otherwise]),
            ExprKind::Let { body, .. } => ends.push(body),
            ExprKind::Call { callee, .. } if (expr.span.start, expr.span.end) == (site.start, site.end) => {
                return callee.span.text() == name;
            }
            _ => {}
        }
    }
    false
}

/// Writes beside the file and then takes its place, so that it is never seen in part.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    // A link is followed, and stays a link.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    match &old {
        _ if path.file_name().is_none() => return Err(io::Error::other("that is not the name of a file")),
        Some(old) if !old.is_file() => {
            return Err(io::Error::other("it is a folder or a device, not a file"));
        }
        Some(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        _ if !folder.is_dir() => return Err(io::Error::other(format!("there is no folder {folder:?}"))),
        _ => {}
    }
    // Made as any new file is, where a temporary one would be private to its owner.
    let create = |path: &Path| fs::File::create_new(path);
    let without_draft_name = |error: io::Error| io::Error::from(error.kind());
    let mut draft = tempfile::Builder::new().make_in(folder, create).map_err(without_draft_name)?;
    let file = draft.as_file_mut();
    old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
    file.write_all(text.as_bytes())?;
    file.write_all(if text.is_empty() || text.ends_with('\n') { b"" } else { b"\n" })?;
    file.sync_all()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}
