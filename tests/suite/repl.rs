//! Tests: repl.
