//! The table `winners`.

pub fn table() {}
