//! Go: diagrams, game records, and the graphs of local positions.
