//! Tests: language.
