//! Finding the table in a CSV file: what parts its cells, and which row is its heading.

use super::numerals::is_numeral;
use super::{Fault, Reading, with_plain_endings};
use crate::runtime::halt;
use crate::value::{FromValue, Value};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;

/// A heading further down must be named by its line.
const MOST_TITLES: usize = 10;

/// What parts the cells of a row.
#[derive(Clone, Copy, PartialEq)]
pub struct Separator(u8);

impl Separator {
    pub const COMMA: Separator = Separator(b',');
    pub const SEMICOLON: Separator = Separator(b';');
    const TAB: Separator = Separator(b'\t');
    /// For a single column. No text file holds this byte.
    pub const NONE: Separator = Separator(0);

    fn setting(self) -> String {
        format!("`(separator = \"{}\")`", self.0.escape_ascii())
    }
}

impl FromValue<'_> for Separator {
    const EXPECTED: &'static str = r#"one ASCII character, such as ";" or "\t""#;

    fn convert(value: &Value) -> Option<Separator> {
        let &[byte] = <&str>::convert(value)?.as_bytes() else { return None };
        (!b"\"\r\n".contains(&byte)).then_some(Separator(byte))
    }
}

/// A row that is not empty.
pub struct Row {
    cells: csv::StringRecord,
    /// Bytes of the file's text.
    pub range: Range<usize>,
    follows_gap: bool,
    /// The number of cells up to the last that holds anything.
    pub extent: usize,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }

    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(str::trim).filter(|cell| !cell.is_empty())
    }

    fn has_number(&self) -> bool {
        self.filled().any(is_numeral)
    }

    fn is_words(&self) -> bool {
        (0..self.extent).all(|column| self.cell(column).starts_with(char::is_alphabetic))
    }

    /// Whether the separator has cut through a game, as a comma would through `{1,*|0}`.
    fn is_cut(&self) -> bool {
        self.filled().any(|cell| cell.matches(['{', '[']).count() != cell.matches(['}', ']']).count())
    }

    pub fn fault(&self, message: impl Into<String>, help: impl Into<String>) -> Fault {
        Fault::new(self.range.clone(), message, help)
    }
}

pub struct Sheet {
    pub separator: Separator,
    /// The heading, and then the data. A file with nothing in it has neither.
    pub rows: Vec<Row>,
}

/// One way to read a file.
struct Attempt {
    sheet: Sheet,
    fault: Option<Fault>,
}

impl Attempt {
    /// How many rows are as long as the heading, how early that comes, and whether all is well.
    fn merit(&self) -> (usize, Reverse<usize>, bool) {
        let (rows, heading) = (&self.sheet.rows, &self.sheet.rows[0]);
        let fitting = rows.iter().filter(|row| (row.extent..=row.cells.len()).contains(&heading.extent));
        (fitting.count(), Reverse(heading.range.start), self.fault.is_none())
    }
}

/// `heading` is the number of its line, from 1.
pub fn read(text: &str, separator: Option<Separator>, heading: Option<u64>) -> Reading<Sheet> {
    let (announced, mut start) = preamble(text);
    if let Some(line) = heading {
        let missing = || Fault::new(0..0, format!("this file has no line {line}"), "lines count from 1");
        start = line
            .checked_sub(1)
            .and_then(|index| line_starts(text).nth(index as usize))
            .ok_or_else(missing)?;
    }
    let attempt = |separator| attempt(text, start, separator, heading.is_some());
    let chosen = match separator.or(announced) {
        Some(separator) => attempt(separator),
        None => {
            let usual = [Separator::COMMA, Separator::SEMICOLON, Separator::TAB].into_iter();
            let mut attempts: Vec<Attempt> =
                usual.filter(|separator| text.as_bytes().contains(&separator.0)).map(attempt).collect();
            attempts.retain(|attempt| attempt.sheet.rows.first().is_some_and(|heading| heading.extent > 1));
            attempts.sort_by_cached_key(|attempt| Reverse(attempt.merit()));
            match &attempts[..] {
                [] if has_stray_comma(text, start) => attempt(Separator::COMMA),
                [] => attempt(Separator::NONE),
                [one, other, ..] if one.fault.is_none() && one.merit() == other.merit() => {
                    let [first, second] = [one, other].map(|attempt| attempt.sheet.separator.setting());
                    let help = format!("give `read_csv` the setting {first} or {second}");
                    return Err(
                        one.sheet.rows[0].fault("the cells of this file could be parted in two ways", help)
                    );
                }
                _ => attempts.swap_remove(0),
            }
        }
    };
    chosen.fault.map_or(Ok(chosen.sheet), Err)
}

fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let ends = text.match_indices(['\r', '\n']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
    [0].into_iter().chain(ends.map(|(at, _)| at + 1)).filter(|&start| start < text.len())
}

/// The separator in a first line such as `sep=;`, and where the text begins after that and any comments.
fn preamble(text: &str) -> (Option<Separator>, usize) {
    let announced = match text.as_bytes() {
        [b's', b'e', b'p', b'=', separator, b'\r' | b'\n', ..] => Some(Separator(*separator)),
        _ => None,
    };
    let mut starts = line_starts(text).skip(announced.is_some().into());
    let is_comment = |&start: &usize| {
        let line = text[start..].split(['\r', '\n']).next().unwrap_or_default();
        // `# of moves,n` is a heading.
        line.starts_with("# ") && !line.replace(", ", "").contains([',', ';', '\t'])
    };
    (announced, starts.find(|start| !is_comment(start)).unwrap_or(text.len()))
}

/// Whether a comma outside quotes is part of neither a number nor a game.
fn has_stray_comma(text: &str, start: usize) -> bool {
    let is_stray =
        |row: &Row| row.cells.len() > 1 && !row.is_cut() && !is_numeral(text[row.range.clone()].trim());
    rows(text, start, Separator::COMMA).0.iter().any(is_stray)
}

/// The rows from `start` on, and whether the last one's quotes are closed.
fn rows(text: &str, start: usize, separator: Separator) -> (Vec<Row>, bool) {
    // Quotes that are never closed swallow this last row, which the reader would not otherwise tell.
    const SENTINEL: &str = "\n\u{1}";
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator.0);
    let mut reader = builder.from_reader(text.as_bytes()[start..].chain(SENTINEL.as_bytes()));
    let (mut rows, mut cells, mut from) = (Vec::<Row>::new(), csv::StringRecord::new(), start);
    while reader.read_record(&mut cells).unwrap_or(false) {
        halt::checkpoint();
        let to = start + reader.position().byte() as usize;
        let written = text[from..to.min(text.len())].trim_start_matches(['\r', '\n']);
        let first = to.min(text.len()) - written.len();
        if to == text.len() + SENTINEL.len() && written.is_empty() {
            return (rows, true);
        }
        let range = first..first + written.trim_end_matches(['\r', '\n']).len();
        if let Some(last) = (0..cells.len()).rfind(|&column| !cells[column].trim().is_empty()) {
            let between = rows.last().map_or("", |row| &text[row.range.end..first]);
            let follows_gap = between.len() > 1 && between != "\r\n";
            rows.push(Row { cells: cells.clone(), range, follows_gap, extent: last + 1 });
        }
        from = to.min(text.len());
    }
    (rows, false)
}

fn attempt(text: &str, start: usize, separator: Separator, starts_at_heading: bool) -> Attempt {
    let (mut rows, is_closed) = rows(text, start, separator);
    let unclosed = rows.last().filter(|_| !is_closed).map(|row| {
        let help = "a quote inside a cell is doubled, and the cell put in quotes, as in \"5\"\" wide\"";
        Fault::new(row.range.start..row.range.start, "a quote in this row is never closed", help)
    });
    let (heading, doubt) =
        if starts_at_heading || rows.is_empty() { (0, None) } else { find_heading(text, &rows) };
    rows.drain(..heading);
    let fault = unclosed.or(doubt).or_else(|| rows.iter().find_map(|row| misfit(row, &rows[0])));
    Attempt { sheet: Sheet { separator, rows }, fault }
}

fn misfit(row: &Row, heading: &Row) -> Option<Fault> {
    let (count, help) = match () {
        _ if row.extent > heading.cells.len() || (row.extent > heading.extent && row.is_cut()) => {
            (row.extent, "a cell that holds the separator goes in quotes, as in \"{1,*|0}\"")
        }
        _ if row.cells.len() < heading.extent => {
            (row.cells.len(), "a file holds one table, with a cell for each column and no notes below it")
        }
        _ => return None,
    };
    let cells = if count == 1 { "cell" } else { "cells" };
    Some(row.fault(format!("this row has {count} {cells}, and the heading has {}", heading.extent), help))
}

/// The heading's place among the rows, and any doubt about it. Titles are the shorter rows above it.
fn find_heading(text: &str, rows: &[Row]) -> (usize, Option<Fault>) {
    let line = |index: usize| with_plain_endings(&text[..rows[index].range.start]).matches('\n').count() + 1;
    let either = |one: usize, other: usize| {
        let (one, two) = (line(one), line(other));
        let help = format!("give `read_csv` the setting `(heading = {one})` or `(heading = {two})`");
        rows[other].fault(format!("the heading could be line {one} or line {two}"), help)
    };
    let mut extents: BTreeMap<usize, usize> = BTreeMap::new();
    rows.iter().filter(|row| row.extent > 1).for_each(|row| *extents.entry(row.extent).or_default() += 1);
    let usual = extents.into_iter().max_by_key(|&(_, count)| count).map_or(1, |(extent, _)| extent);
    let first_from = |extent: usize| rows.iter().position(|row| row.extent >= extent);
    // Below a title, a row with a number or part of a game is data, so what is above it is no title.
    let could_follow_title = |&index: &usize| !rows[index].has_number() && !rows[index].is_cut();
    let first = [usual, 2].into_iter().filter_map(first_from).find(could_follow_title);
    let first = first.filter(|&first| first <= MOST_TITLES).unwrap_or(0);

    if rows[first].has_number() {
        let help = format!(
            "add a first line that names the columns; or if these are the names, give `read_csv` the setting \
             `(heading = {})`",
            line(first)
        );
        return (
            first,
            Some(rows[first].fault("this row holds a number, so it may be data and no heading", help)),
        );
    }
    let numbers_begin = rows.iter().skip(first).position(Row::has_number).map(|below| first + below);
    if let Some(begin) = numbers_begin
        .filter(|&begin| (first + 2..=MOST_TITLES + 1).contains(&begin) && heads_numbers(&rows[begin - 1..]))
    {
        let is_set_apart = rows[begin - 1].follows_gap && !rows[begin].follows_gap;
        return if is_set_apart { (begin - 1, None) } else { (first, Some(either(first, begin - 1))) };
    }
    // Among words alone, only its gap tells of a title.
    if usual == 1 && rows.len() > 2 && rows[1].follows_gap && !rows[2].follows_gap && rows[1].is_words() {
        return (0, Some(either(0, 1)));
    }
    let is_padded = rows[0].cells.len() >= rows[first].extent;
    let is_prose = rows[0].extent == 1 || text[rows[0].range.clone()].contains(", ");
    let is_sure = first == 0 || is_padded || rows[first].follows_gap || (is_prose && numbers_begin.is_some());
    (first, if is_sure { second_table(&rows[first..]) } else { Some(either(0, first)) })
}

/// Another heading after an empty row, as where a script has printed two tables.
fn second_table(rows: &[Row]) -> Option<Fault> {
    let begins_table = |&at: &usize| {
        rows[at].follows_gap
            && !rows[at + 1].follows_gap
            && rows[at].cells != rows[0].cells
            && heads_numbers(&rows[at..at + 2])
    };
    let help = "give each table a file of its own; or if this is data, give `read_csv` the setting `heading`";
    (2..rows.len().saturating_sub(1))
        .find(begins_table)
        .map(|at| rows[at].fault("a second table seems to begin here", help))
}

/// Whether the first row is all words, with nothing but numbers below one of them.
fn heads_numbers(rows: &[Row]) -> bool {
    let tops_numbers = |column: usize| rows[1..].iter().all(|row| is_numeral(row.cell(column)));
    rows[0].is_words() && (0..rows[0].extent).any(tops_numbers)
}
