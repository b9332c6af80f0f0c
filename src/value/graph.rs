//! Graphs as values.
