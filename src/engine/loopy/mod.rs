//! Loopy games: those whose play can go round in a cycle.
