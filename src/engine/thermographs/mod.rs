//! Thermographs of short games, whole and truncated.

mod stacked;
mod tall;
pub mod thermograph;
mod truncation;
pub mod wall;
