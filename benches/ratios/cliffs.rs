//! The table `cliffs`.

pub fn table() {}
