//! Fitting text to the terminal, which would otherwise break it in the middle of a game or a row.

use crate::render::table::{Table, on_one_line};
use crate::syntax::highlight;
use crate::value::Value;
use unicode_width::UnicodeWidthStr;

const GAP: usize = 2;

/// A table in as many blocks of columns as `width` needs, each of which repeats a narrow first column.
pub fn table(table: &Table, width: usize, write: impl Fn(&Value) -> String) -> String {
    let rows: Vec<Vec<Value>> = table.rows().collect();
    let widths: Vec<usize> = (table.columns.iter().enumerate())
        .map(|(column, name)| {
            let cells = rows.iter().map(|row| on_one_line(write(&row[column])).width());
            cells.fold(name.text().width(), usize::max)
        })
        .collect();
    let repeated = if widths[0] <= width / 4 { vec![0] } else { Vec::new() };
    let mut blocks = vec![vec![0]];
    for column in 1..widths.len() {
        let block = blocks.last_mut().expect("there is a first block");
        let used: usize = block.iter().map(|&column| widths[column] + GAP).sum();
        if used + widths[column] <= width || *block == repeated {
            block.push(column);
        } else {
            blocks.push([&repeated[..], &[column]].concat());
        }
    }
    let aligned = |block: &Vec<usize>| {
        let part = |row: &Vec<Value>| {
            Value::record(block.iter().map(|&at| (table.columns[at].text(), row[at].clone())))
        };
        Table::of(&rows.iter().map(part).collect(), u64::MAX).map(|block| block.aligned(&write))
    };
    blocks.iter().filter_map(aligned).collect::<Vec<String>>().join("\n\n")
}

/// A list's or a record's text, broken after commas outside games and strings, so that it still pastes back.
pub fn wrapped(text: &str, width: usize) -> String {
    let commas = highlight(text).into_iter().filter(|(range, _)| text[range.start..].starts_with(", "));
    let (mut lines, mut start, mut used) = (String::new(), 0, 0);
    for end in commas.map(|(range, _)| range.end).chain([text.len()]) {
        // Each piece but the first begins with its space, which indents a new line.
        let piece = &text[start..end];
        if used > 0 && used + piece.width() > width {
            lines.push('\n');
            used = 0;
        }
        lines += piece;
        (start, used) = (end, used + piece.width());
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_table_goes_on_below() {
        let row =
            |n: i64| Value::record([("n", n.into()), ("first", "a".into()), ("second", (n * 5).into())]);
        let rows: Value = [1, 2].into_iter().map(row).collect();
        let within = |width| table(&Table::of(&rows, 9).unwrap(), width, Value::plain_text);
        assert_eq!(within(16), "n  first  second\n1  a           5\n2  a          10");
        assert_eq!(within(15), "n  first\n1  a\n2  a\n\nn  second\n1       5\n2      10");
    }

    #[test]
    fn a_long_list_breaks_between_its_items() {
        assert_eq!(
            wrapped("[1, 2, {0,↑|0}, \"a, b, c, d\", 3]", 8),
            "[1, 2,\n {0,↑|0},\n \"a, b, c, d\",\n 3]"
        );
    }
}
