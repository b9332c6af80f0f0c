//! The table `go`.

pub fn table() {}
