//! Thermographs of game graphs with kos.
