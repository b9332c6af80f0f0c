//! The language, for use from Rust.

use crate::eval::{self, Interpreter};
use crate::render::{Format, Sheet};
use crate::runtime::{halt, limits};
use crate::syntax::{self, Diagnostic, Source, Span};
use std::fmt;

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
        Session { interpreter: Interpreter::new(&[&crate::render::builtins::TOPIC]) }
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

    /// The value of one expression.
    ///
    /// ```
    /// let rows = miai::Session::new().evaluate("[(t = t, cooled = cool({4|0}, t)) for t in 1..2]")?;
    /// let last = rows.items().unwrap().last().unwrap();
    /// assert_eq!(last.field("cooled").unwrap().to_string(), "2*");
    /// # Ok::<(), miai::Diagnostic>(())
    /// ```
    pub fn evaluate(&mut self, expression: &str) -> Result<Value, Diagnostic> {
        let (source, mut found) = (Source::new("input", expression, None), None);
        // A statement is refused before it can bind anything.
        halt::guarded(|| syntax::parse_expression(source))
            .map_err(|halt| eval::Error::from(halt.0).into_diagnostic(Span::whole(source)))??;
        let program = self.interpreter.prepare(source, &[])?;
        self.interpreter.run(program, |value| {
            found = Some(Value(value));
            Ok(())
        })?;
        Ok(found.expect("an expression prints its value"))
    }

    /// Binds a name, as `let` would. This is the way to pass in text that must not be run as code.
    ///
    /// ```
    /// let mut session = miai::Session::new();
    /// session.bind("written", r"\{4 \mid 0\}");
    /// assert_eq!(session.evaluate("game(written) <> 2")?.as_bool(), Some(true));
    /// # Ok::<(), miai::Diagnostic>(())
    /// ```
    pub fn bind(&mut self, name: &str, value: impl Into<Value>) {
        self.interpreter.bind(name, value.into().0);
    }
}

impl Default for Session {
    fn default() -> Session {
        Session::new()
    }
}

/// Any value of the language. It is cheap to clone, and can be bound in any session, on any thread.
///
/// It displays as `show` would write it, ending in `...` where that would pass the limit on text.
#[derive(Clone)]
pub struct Value(eval::Value);

impl Value {
    /// The items, if it is a list.
    pub fn items(&self) -> Option<impl Iterator<Item = Value>> {
        if let eval::Value::List(list) = &self.0 { Some(list.iter().map(Value)) } else { None }
    }

    /// A field, if it is a record that has it.
    pub fn field(&self, name: &str) -> Option<Value> {
        if let eval::Value::Record(record) = &self.0 { record.get(name).cloned().map(Value) } else { None }
    }

    /// The truth value, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let eval::Value::Bool(truth) = self.0 { Some(truth) } else { None }
    }

    /// The text, if it is a string.
    pub fn as_str(&self) -> Option<&str> {
        if let eval::Value::Text(text) = &self.0 { Some(text) } else { None }
    }
}

impl From<i64> for Value {
    fn from(integer: i64) -> Value {
        Value(integer.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value(eval::Value::Text(text.to_owned().into()))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let budget = usize::try_from(limits::TEXT_LENGTH.get()).unwrap_or(usize::MAX);
        f.pad(halt::guarded(|| self.0.abridged(budget)).as_deref().unwrap_or("..."))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_statement_is_not_evaluated() {
        let mut session = Session::new();
        for code in ["let a = 1", "let a = 1; a", "", "a"] {
            assert!(session.evaluate(code).is_err(), "{code}");
        }
    }

    #[test]
    fn a_function_goes_to_another_session_on_another_thread() {
        let double = Session::new().evaluate("g -> g + g").unwrap();
        let doubled = std::thread::spawn(move || {
            let mut session = Session::new();
            session.bind("double", double);
            session.bind("n", 3);
            session.evaluate("show(double(n + ^))")
        });
        assert_eq!(doubled.join().unwrap().unwrap().as_str(), Some("6^^"));
    }
}
