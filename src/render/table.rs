//! Lists of records as aligned columns.

use crate::eval::{Symbol, Value};
use unicode_width::UnicodeWidthStr;

/// The columns and rows of a list of records that all have the same fields.
fn as_table(value: &Value) -> Option<(&'static [Symbol], Vec<Vec<Value>>)> {
    let Value::List(list) = value else { return None };
    let Value::Record(first) = list.iter().next()? else { return None };
    let row = |item: &Value| match item {
        Value::Record(record) if record.names().len() == first.names().len() => {
            first.names().iter().map(|&name| record.field(name).cloned()).collect()
        }
        _ => None,
    };
    Some((first.names(), list.items().iter().map(row).collect::<Option<_>>()?))
}

/// A value as a script prints it. Columns of numbers are aligned on the right.
pub fn text(value: &Value) -> String {
    let Some((names, rows)) = as_table(value) else { return value.plain_text() };
    let mut lines = vec![String::new(); rows.len() + 1];
    for (column, name) in names.iter().enumerate() {
        let cells: Vec<String> = [name.text().to_owned()]
            .into_iter()
            .chain(rows.iter().map(|row| row[column].plain_text()))
            .collect();
        let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
        let is_numeric = rows.iter().all(|row| matches!(row[column], Value::Number(_)));
        for (line, cell) in lines.iter_mut().zip(&cells) {
            let padding = " ".repeat(width - cell.width());
            line.extend(if is_numeric {
                [&padding, cell.as_str(), "  "]
            } else {
                [cell.as_str(), &padding, "  "]
            });
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<&str>>().join("\n")
}
