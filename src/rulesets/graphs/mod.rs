//! Graphs, and the games that are played on them.
