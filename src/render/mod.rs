//! Values as tables, data and pictures.

pub mod builtins;
mod csv;
mod json;
mod latex;
mod measure;
mod plot;
mod scene;
mod slashes;
mod svg;
pub mod table;
pub mod terminal;
#[cfg(test)]
mod tests;
mod tikz;

use crate::engine::print::ASCII;
use crate::eval::{List, Value};
use crate::runtime::limits;
use table::Table;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// A row to a line, with a blank line around each table
    Csv,
    /// One JSON value to a line
    Json,
}

/// The values of one run, one after another.
pub struct Sheet {
    format: Format,
    /// Whether the last value, if there was one, was a table.
    after_table: Option<bool>,
}

impl Sheet {
    pub fn new(format: Format) -> Sheet {
        Sheet { format, after_table: None }
    }

    /// All of the next value, with its last newline. Halts if that passes the limit on text.
    pub fn render(&mut self, value: &Value) -> String {
        if let Value::List(list) = value {
            check_length(list);
        }
        match self.format {
            Format::Text => text(value) + "\n",
            Format::Json => json::line(value),
            Format::Csv => {
                let (rows, is_table) = csv::rows(value);
                let is_apart = self.after_table.replace(is_table).is_some_and(|was| was || is_table);
                if is_apart { format!("\n{rows}") } else { rows }
            }
        }
    }
}

fn text(value: &Value) -> String {
    Table::of(value, u64::MAX).map_or_else(|| value.plain_text(), |table| table.aligned(|v| cell(v, &ASCII)))
}

/// A value in a table, where a string has no quotes.
pub fn cell(value: &Value, symbols: &crate::engine::print::Symbols) -> String {
    if let Value::Text(text) = value { text.to_string() } else { value.show(symbols) }
}

/// Halts at once if a list has too many items for any text of it to be within the limit.
fn check_length(list: &List) {
    limits::TEXT_LENGTH.check(list.len().saturating_mul(2));
}
