//! The cells of a CSV file as a table: each column's name, and whether it is numbers or text.

use super::Reading;
use super::numerals::DecimalMark::{self, Comma, Point};
use super::numerals::{Numeral, is_numeral};
use super::sheet::{Row, Separator, Sheet};
use crate::render::csv::needs_apostrophe;
use crate::runtime::halt;
use crate::value::{Record, Value};
use indexmap::IndexMap;

/// `texts` names the columns that stay text, whatever they hold.
pub fn table(sheet: &Sheet, mark: Option<DecimalMark>, texts: &[String]) -> Reading<Value> {
    let Some((heading, rows)) = sheet.rows.split_first() else { return Ok(Vec::<Value>::new().into()) };
    let width = sheet.rows.iter().map(|row| row.extent).max().unwrap_or(0);
    // Files that were joined end to end have their heading again.
    let is_heading =
        |row: &Row| width > 1 && (0..width).all(|column| row.cell(column) == heading.cell(column));
    let rows: Vec<&Row> = rows.iter().filter(|row| !is_heading(row)).collect();

    let mut columns: IndexMap<String, usize> = IndexMap::new();
    for column in 0..width {
        let name = match cell(heading, column) {
            "" if filled(&rows, column).next().is_none() => continue,
            "" => format!("column_{}", column + 1),
            name => name.to_owned(),
        };
        if columns.insert(name.clone(), column).is_some() {
            let message = format!("two columns are called {}", Value::from(name).abridged(60));
            return Err(heading.fault(message, "give each column a name of its own"));
        }
    }

    if let Some(unknown) = texts.iter().find(|&name| !columns.contains_key(name)) {
        let message = format!("there is no column called {}", Value::from(&**unknown).abridged(60));
        return Err(heading.fault(message, "the setting `text` lists names from this heading"));
    }
    let mut numeric: Vec<usize> =
        columns.iter().filter(|(name, _)| !texts.contains(name)).map(|(_, &at)| at).collect();
    numeric.retain(|&column| filled(&rows, column).all(|cell| is_numeral(cell.1)));
    let mark = mark.map_or_else(|| decimal_mark(&rows, &numeric, sheet.separator), Ok)?;
    let is_numeric = |column: &usize| {
        numeric.contains(column) && filled(&rows, *column).all(|cell| Numeral::of(cell.1, mark).is_some())
    };
    let kinds: Vec<(usize, bool)> = columns.values().map(|column| (*column, is_numeric(column))).collect();
    let names = Record::layout(columns.keys().map(String::as_str));
    let record = |row: &&Row| {
        halt::checkpoint();
        let value = |&(column, is_numeric): &(usize, bool)| {
            let text = cell(row, column);
            let numeral = Numeral::of(text, mark).filter(|_| is_numeric);
            numeral.map_or_else(|| text.into(), |numeral| numeral.value().into())
        };
        Value::with_layout(names, kinds.iter().map(value).collect())
    };
    Ok(rows.iter().map(record).collect())
}

/// Without the apostrophe that keeps a spreadsheet from running it.
fn cell(row: &Row, column: usize) -> &str {
    let text = row.cell(column);
    text.strip_prefix('\'').filter(|rest| needs_apostrophe(rest)).unwrap_or(text)
}

fn filled<'a>(rows: &[&'a Row], column: usize) -> impl Iterator<Item = (&'a Row, &'a str)> {
    rows.iter().map(move |&row| (row, cell(row, column))).filter(|cell| !cell.1.is_empty())
}

/// `0,5` or `0.5` anywhere among the numbers settles it for `1,875` and `1.875`, and so may the separator.
fn decimal_mark(rows: &[&Row], numeric: &[usize], separator: Separator) -> Reading<DecimalMark> {
    let cells = numeric.iter().flat_map(|&column| filled(rows, column));
    let marked: Vec<(&Row, &str)> = cells.filter(|cell| cell.1.contains(['.', ','])).collect();
    let [needs_comma, needs_point] =
        [Point, Comma].map(|other| marked.iter().find(|cell| Numeral::of(cell.1, other).is_none()));
    let (usual, unusual) = if separator == Separator::SEMICOLON { (Comma, '.') } else { (Point, ',') };
    let shown = |text: &str| Value::from(text).abridged(40);
    let (row, message) = match (needs_point, needs_comma) {
        (Some(point), Some(comma)) => (
            comma.0,
            format!("{} has a decimal comma, and {} a decimal point", shown(comma.1), shown(point.1)),
        ),
        (Some(_), None) => return Ok(Point),
        (None, Some(_)) if separator != Separator::COMMA => return Ok(Comma),
        // Between commas, a decimal comma is rare, and a list such as "1,2" is not.
        (None, Some(&(row, text))) => (row, format!("{} could be a number or text", shown(text))),
        (None, None) => match marked.iter().find(|cell| cell.1.contains(unusual)) {
            Some(&(row, text)) => {
                (row, format!("the `{unusual}` in {} could mark decimals or thousands", shown(text)))
            }
            None => return Ok(usual),
        },
    };
    Err(row.fault(message, r#"give `read_csv` the setting `(decimal = ".")` or `(decimal = ",")`"#))
}
