//! Go as a ruleset.
