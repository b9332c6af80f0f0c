//! Values as CSV that a spreadsheet will not run.

use super::table::Table;
use super::{Fractions, decimals};
use crate::runtime::limits;
use crate::value::Value;

/// The rows of a value, and whether they stand under a heading.
pub fn rows(value: &Value, fractions: Fractions) -> (String, bool) {
    let listed = value.to_list().map(Value::List);
    let value = listed.as_ref().unwrap_or(value);
    let one_row = matches!(value, Value::Record(_)).then(|| Value::from(vec![value.clone()]));
    let table = Table::of(one_row.as_ref().unwrap_or(value), u64::MAX);
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    let mut write = |row: &[Value]| {
        writer.write_record(row.iter().map(|value| cell(value, fractions))).expect("memory takes any row");
        limits::TEXT_LENGTH.check(writer.get_ref().len() as u64);
    };
    match (&table, value) {
        (Some(table), _) => {
            write(&table.columns.iter().map(|name| name.text().into()).collect::<Vec<Value>>());
            table.rows().for_each(|row| write(&row));
        }
        (None, Value::List(list)) => list.iter().for_each(|item| match &item {
            Value::List(row) => write(&row.items()),
            Value::Set(row) => write(&row.list().items()),
            _ => write(&[item]),
        }),
        (None, _) => write(std::slice::from_ref(value)),
    }
    let bytes = writer.into_inner().expect("memory takes any row");
    (String::from_utf8(bytes).expect("the cells are text"), table.is_some())
}

fn cell(value: &Value, fractions: Fractions) -> String {
    let text = value.plain_text();
    match value {
        Value::Number(number) if fractions == Fractions::Decimal => decimals::spell(number),
        Value::Number(number) if number.is_integer() || !text.starts_with('-') => text,
        // Readers of fractions skip a space, where an apostrophe would stop them.
        Value::Number(_) => format!(" {text}"),
        _ if needs_apostrophe(&text) => format!("'{text}"),
        _ => text,
    }
}

/// Whether a spreadsheet could take it for a formula. Text that begins with an apostrophe gets another, so
/// that one can always be taken off.
pub fn needs_apostrophe(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || text.starts_with(['\t', '\r', '\''])
}
