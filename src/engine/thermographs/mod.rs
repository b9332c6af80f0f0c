//! Thermographs of short games, whole and truncated.

pub mod thermograph;
mod truncation;
pub mod wall;
