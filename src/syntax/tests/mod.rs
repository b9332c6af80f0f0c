mod grammar;

use super::ast::Statement;
use super::{Diagnostic, Source, parse};

fn parsed(text: &str) -> Result<Vec<Statement>, Diagnostic> {
    parse(Source::new("test.miai", text, None))
}
