//! The table `heaps`.

pub fn table() {}
