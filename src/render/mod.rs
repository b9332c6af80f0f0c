//! Values as tables, data and pictures.

mod table;

pub use table::text;
