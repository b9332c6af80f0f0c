//! Lists of records as rows and columns.

use crate::runtime::limits;
use crate::syntax::harmless;
use crate::value::{List, Symbol, Value};
use std::collections::BTreeMap;
use unicode_width::UnicodeWidthStr;

/// A cell up to this wide always has its column's other cells padded to it.
const ORDINARY_WIDTH: usize = 60;

/// The first rows of a list of records that all have the same fields.
pub struct Table<'a> {
    pub columns: &'static [Symbol],
    /// Whether each column holds only numbers.
    pub is_numeric: Vec<bool>,
    list: &'a List,
    height: u64,
}

impl<'a> Table<'a> {
    /// Reads no more than `most_rows` of the list.
    pub fn of(value: &'a Value, most_rows: u64) -> Option<Table<'a>> {
        let Value::List(list) = value else { return None };
        let Value::Record(first) = list.iter().next()? else { return None };
        let (columns, height) = (first.names(), list.len().min(most_rows));
        limits::TEXT_LENGTH.check(height.saturating_mul(2 * columns.len() as u64));
        let mut table = Table { columns, is_numeric: vec![true; columns.len()], list, height };
        for item in list.iter().take(height as usize) {
            let row = table.row(&item)?;
            for (is_numeric, value) in table.is_numeric.iter_mut().zip(row) {
                *is_numeric &= matches!(value, Value::Number(_));
            }
        }
        (!columns.is_empty()).then_some(table)
    }

    fn row(&self, item: &Value) -> Option<Vec<Value>> {
        let Value::Record(record) = item else { return None };
        let cells = self.columns.iter().map(|&name| record.field(name).cloned());
        (record.names().len() == self.columns.len()).then(|| cells.collect())?
    }

    pub fn rows(&self) -> impl Iterator<Item = Vec<Value>> {
        self.list.iter().take(self.height as usize).filter_map(|item| self.row(&item))
    }

    /// The heading and a line to a row, with numbers aligned on the right.
    pub fn aligned(&self, write: impl Fn(&Value) -> String) -> String {
        let heading =
            || self.columns.iter().map(|name| on_one_line(name.text().to_owned())).collect::<Vec<String>>();
        let cells = |row: Vec<Value>| row.iter().map(|value| on_one_line(write(value))).collect();
        // The cells are written twice rather than kept, since they would take far more room than the text.
        let lines = || [heading()].into_iter().chain(self.rows().map(cells));
        let (mut tallies, mut size) = (vec![BTreeMap::new(); self.columns.len()], 0);
        for line in lines() {
            for (tally, cell) in tallies.iter_mut().zip(line) {
                *tally.entry(cell.width()).or_default() += 1;
                size += cell.len() as u64 + 1;
            }
            limits::TEXT_LENGTH.check(size);
        }
        let widths: Vec<usize> = tallies.iter().map(column_width).collect();
        let mut text = String::new();
        for (index, line) in lines().enumerate() {
            let mut joined = String::new();
            for ((cell, width), &is_numeric) in line.iter().zip(&widths).zip(&self.is_numeric) {
                let padding = " ".repeat(width.saturating_sub(cell.width()));
                joined.extend(if is_numeric { [&padding, cell, "  "] } else { [cell, &padding, "  "] });
            }
            text.extend([if index > 0 { "\n" } else { "" }, joined.trim_end()]);
            limits::TEXT_LENGTH.check(text.len() as u64);
        }
        text
    }
}

/// The widest of a column's cells, given how many have each width. Those that are far wider than most
/// stick out instead, so that one long game does not lengthen every row.
fn column_width(tally: &BTreeMap<usize, usize>) -> usize {
    let mut widths = tally.iter().flat_map(|(&width, &count)| std::iter::repeat_n(width, count));
    let median = widths.nth(tally.values().sum::<usize>() / 2).unwrap_or(0);
    tally.range(..=ORDINARY_WIDTH.max(2 * median)).next_back().map_or(0, |(&width, _)| width)
}

/// Text with its line breaks and other control characters spelt out.
pub fn on_one_line(text: String) -> String {
    if text.contains(char::is_control) { harmless(&text, &[]).into_owned() } else { text }
}
