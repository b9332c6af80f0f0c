//! Standard output and standard error.

use crate::syntax::Diagnostic;
use std::io::{self, ErrorKind, IsTerminal, Write};

/// Writes to standard output. If no one reads it any more, the program ends quietly.
pub fn print(text: &str) -> Result<(), String> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        written => written.map_err(|error| format!("cannot write the output: {error}")),
    }
}

/// Writes a line to standard error, where a failure can be told to no one.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn report(diagnostic: &Diagnostic) {
    note(diagnostic.render(io::stderr().is_terminal()).trim_end());
}
