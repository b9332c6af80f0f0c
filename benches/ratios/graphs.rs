//! The table `graphs`.

pub fn table() {}
