//! Go positions as values.
