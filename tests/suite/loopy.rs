//! loopy
