//! The language, for use from Rust.

use crate::eval::Interpreter;
use crate::render::{Format, Sheet};
use crate::syntax::{Diagnostic, Source};

/// The standard library, and the names that code has bound so far.
///
/// ```
/// let mut session = miai::Session::new();
/// session.run("let g = {10|{8|0}}")?;
/// assert_eq!(session.run("temperature(g); g + 1")?, "2\n{11|{9|1}}\n");
/// # Ok::<(), miai::Diagnostic>(())
/// ```
pub struct Session {
    pub(crate) interpreter: Interpreter,
}

impl Session {
    /// A session in which nothing is bound yet.
    pub fn new() -> Session {
        Session { interpreter: Interpreter::new(&[]) }
    }

    /// Runs code, and gives what a script would print. After an error, the bindings made before it stay.
    pub fn run(&mut self, code: &str) -> Result<String, Diagnostic> {
        let program = self.interpreter.prepare(Source::new("input", code, None), &[])?;
        let (mut sheet, mut printed) = (Sheet::new(Format::Text), String::new());
        self.interpreter.run(program, |value| {
            printed += &sheet.render(&value);
            Ok(())
        })?;
        Ok(printed)
    }
}

impl Default for Session {
    fn default() -> Session {
        Session::new()
    }
}
