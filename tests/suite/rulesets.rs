//! Tests: rulesets.
