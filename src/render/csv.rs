//! Values as CSV that a spreadsheet will not run.

use super::table::Table;
use crate::runtime::limits;
use crate::value::Value;

/// The rows of a value, and whether they stand under a heading.
pub fn rows(value: &Value) -> (String, bool) {
    let one_row = matches!(value, Value::Record(_)).then(|| Value::from(vec![value.clone()]));
    let table = Table::of(one_row.as_ref().unwrap_or(value), u64::MAX);
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    let mut write = |row: &[Value]| {
        writer.write_record(row.iter().map(cell)).expect("memory takes any row");
        limits::TEXT_LENGTH.check(writer.get_ref().len() as u64);
    };
    match (&table, value) {
        (Some(table), _) => {
            write(&table.columns.iter().map(|name| name.text().into()).collect::<Vec<Value>>());
            table.rows().for_each(|row| write(&row));
        }
        (None, Value::List(list)) => list.iter().for_each(|item| match &item {
            Value::List(row) => write(&row.items()),
            _ => write(&[item]),
        }),
        (None, _) => write(std::slice::from_ref(value)),
    }
    let bytes = writer.into_inner().expect("memory takes any row");
    (String::from_utf8(bytes).expect("the cells are text"), table.is_some())
}

fn cell(value: &Value) -> String {
    let text = value.plain_text();
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    match value {
        Value::Number(number) if number.is_integer() || !is_formula => text,
        // Readers of fractions skip a space, where an apostrophe would stop them.
        Value::Number(_) => format!(" {text}"),
        // Text that begins with an apostrophe gets another, so that one can always be taken off.
        _ if is_formula || text.starts_with(['\t', '\r', '\'']) => format!("'{text}"),
        _ => text,
    }
}
