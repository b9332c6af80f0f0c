//! Misère games as values.
