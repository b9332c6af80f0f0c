//! The files that a run writes.
//!
//! Only a statement of its own can write. Anywhere else, how often and in what order a call runs is up to
//! threads and caches, and so would the files be.

use super::files::{locate, replace};
use super::{Context, Error, Result};
use crate::syntax::ast::{Expr, ExprKind, StatementKind};
use crate::syntax::{self, Span};

/// Leave to write, for one call.
pub struct Destination(Context);

impl Destination {
    /// Fails unless the call in progress, to the builtin `name`, is a statement or a branch of one.
    pub fn new(context: Context, name: &str) -> Result<Destination> {
        if context.is_waiting() {
            return Err(Error::new("the text needs the chunks of other shards"));
        }
        let site = *context.site;
        let is_here = |statement: &syntax::ast::Statement| matches!(&statement.kind, StatementKind::Expr(expr) if ends_in_call(expr, name, site));
        if context.depth == 0 && syntax::parse(site.source).is_ok_and(|script| script.iter().any(is_here)) {
            return Ok(Destination(context));
        }
        Err(Error::new(format!("`{name}` must be a statement of its own, since it writes a file"))
            .help("a function or a comprehension can make the text, with `svg`, `tikz` or `latex`")
            .help("for several files: `write([show(k) + \".svg\" for k in 1..3], [svg(k) for k in 1..3])`"))
    }

    /// Gives the path of the file, from the current folder.
    pub fn write(&self, path: &str, text: &str) -> Result<String> {
        let path = locate(path, *self.0.site);
        let ending = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        replace(&path, &[text, ending].concat())
            .map_err(|error| Error::new(format!("cannot write {path:?}: {error}")))?;
        if let Some(store) = self.0.files.store() {
            store.forget_data_file(&path);
        }
        Ok(path.display().to_string())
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
