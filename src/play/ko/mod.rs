//! Optimal play on boards with kos.
