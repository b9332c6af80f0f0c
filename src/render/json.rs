//! Values as JSON, with no number rounded by those who read it.

use crate::runtime::{descend, limits};
use crate::value::Value;

/// Every integer up to this size survives a reader that keeps numbers as doubles.
const LARGEST_SAFE: u64 = (1 << 53) - 1;

pub fn line(value: &Value) -> String {
    let mut out = String::new();
    write(&mut out, value);
    out + "\n"
}

// By hand, since serde's recursion would overflow the stack on a deeply nested list.
fn write(out: &mut String, value: &Value) {
    let comma = |index: usize| if index > 0 { "," } else { "" };
    match value {
        Value::Bool(_) => *out += &value.plain_text(),
        Value::Number(number) if number.to_i64().is_some_and(|n| n.unsigned_abs() <= LARGEST_SAFE) => {
            *out += &value.plain_text();
        }
        Value::List(list) => {
            super::check_length(list);
            out.push('[');
            for (index, item) in list.iter().enumerate() {
                *out += comma(index);
                descend(|| write(out, &item));
            }
            out.push(']');
        }
        Value::Record(record) => {
            out.push('{');
            for (index, (name, field)) in record.fields().enumerate() {
                out.extend([comma(index), &string(name), ":"]);
                descend(|| write(out, field));
            }
            out.push('}');
        }
        _ => *out += &string(&value.plain_text()),
    }
    limits::TEXT_LENGTH.check(out.len() as u64);
}

fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
