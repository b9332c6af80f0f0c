//! Rulesets: games on real boards. Knows nothing of the language or of I/O.
