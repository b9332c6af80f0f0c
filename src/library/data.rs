//! Builtins that read and write data files.

mod columns;
mod json;
mod numerals;
mod sheet;

use crate::eval::{Context, Effect, Topic};
use crate::render::{Format, Fractions, Sheet, latex};
use crate::syntax::{Diagnostic, Span};
use crate::value::Settings;
use crate::value::{Error, FromValue, Record, Result, Value};
use std::sync::atomic::Ordering::Relaxed;

pub static TOPIC: Topic = Topic { title: "Data files", builtins: BUILTINS, ..Topic::EMPTY };

builtins!(
    /// All the text of a file, with each line ending as `\n`. The path is relative to the script.
    ///
    /// > write("note.txt", "a\r\nb")
    /// note.txt
    /// > [read_text("note.txt")]
    /// ["a\nb\n"]
    #[declare(effect = Effect::ReadsFiles)]
    fn read_text(context: Context, path: &str) -> Result<String> {
        parse(context, path, |text| Ok(with_plain_endings(text)))
    }

    /// The lines of a file, without their endings.
    ///
    /// > write("boards.txt", "xo.\n.ox")
    /// boards.txt
    /// > read_lines("boards.txt")
    /// ["xo.", ".ox"]
    #[declare(effect = Effect::ReadsFiles)]
    fn read_lines(context: Context, path: &str) -> Result<Value> {
        parse(context, path, |text| Ok(with_plain_endings(text).split_terminator('\n').collect()))
    }

    /// The table in a CSV file, as spreadsheets save it. A column of integers, fractions or decimals is exact
    /// numbers, all else is text, and an empty cell is `""`. Where a file could be read in two ways, the error
    /// names the setting that decides: `separator`, `decimal` (`"."` or `","`), or `heading` (its line).
    /// The setting `text` names columns that stay text.
    ///
    /// > write("pool.csv", "game;mean\n{1|0};0,5")
    /// pool.csv
    /// > read_csv("pool.csv")[0]
    /// (game = "{1|0}", mean = 1/2)
    #[declare(effect = Effect::ReadsFiles)]
    fn read_csv(context: Context, path: &str, settings: Option<&Record>) -> Result<Value> {
        let settings =
            Settings(settings, 1).only(&["separator", "decimal", "heading", "text"], "`read_csv`")?;
        let (separator, mark) = (settings.get("separator")?, settings.get("decimal")?);
        let heading = settings.get("heading")?;
        let texts =
            settings.get("text")?.map_or(Ok(Vec::new()), |names| strings(names, "the setting `text`"));
        let texts = texts.map_err(|error| error.in_argument(1))?;
        parse(context, path, |text| columns::table(&sheet::read(text, separator, heading)?, mark, &texts))
    }

    /// The value in a JSON file, with objects as records, numbers exact, and `null` as `""`. JSON Lines gives
    /// a list.
    ///
    /// > write("run.json", r"[0.1, true]")
    /// run.json
    /// > read_json("run.json")
    /// [1/10, true]
    #[declare(effect = Effect::ReadsFiles)]
    fn read_json(context: Context, path: &str) -> Result<Value> {
        parse(context, path, |text| json::read(text, matches!(&*suffix(path), "jsonl" | "ndjson")))
    }

    /// Writes a file, and gives its path, which is relative to the script. A string is written as it is, with
    /// a last newline. Any other value takes the format that the suffix names: `.csv`, `.json` or `.tex`, where
    /// the setting `decimals = true` writes the fractions of CSV and JSON as decimals. A file that is there is
    /// replaced whole, or else left as it was. Two lists of one length write several files. It must be a
    /// statement of its own, outside any function or comprehension.
    ///
    /// > write("value.tex", latex(1/2*))
    /// value.tex
    /// > write("means.csv", [(n = n, mean = 1/2^n) for n in 1..2], (decimals = true))
    /// means.csv
    /// > read_lines("means.csv")
    /// ["n,mean", "1,0.5", "2,0.25"]
    #[declare(effect = Effect::WritesFiles)]
    fn write(context: Context, path: &Value, value: &Value, settings: Option<&Record>) -> Result<Value> {
        let decimals = Settings(settings, 2).only(&["decimals"], "`write`")?.get("decimals")?;
        let fractions = match decimals.unwrap_or_else(|| context.environment.writes_decimals.load(Relaxed)) {
            true => Fractions::Decimal,
            false => Fractions::Exact,
        };
        let paths = strings(path, "`path` in `write(path, value)`").map_err(|error| error.in_argument(0))?;
        let values = match value {
            Value::List(list) if is_one_for_each(path, value) => list.items().into_owned(),
            _ => vec![value.clone()],
        };
        if paths.len() != values.len() {
            let (given, wanted) = (values.len(), paths.len());
            let message = format!("`write` needs a text for each path, and was given {given} for {wanted}");
            return Err(Error::new(message).help("`join(texts, \"\\n\")` makes one text of several"));
        }
        let texts = paths.iter().zip(&values).map(|(path, value)| contents(path, value, fractions));
        let texts = texts.collect::<Result<Vec<String>>>().map_err(|error| error.in_argument(1))?;
        let each = paths.iter().zip(&texts).map(|(path, text)| context.write(path, text));
        let mut written = each.collect::<Result<Vec<String>>>().map_err(|error| error.in_argument(0))?;
        Ok(if matches!(path, Value::List(_)) { written.into() } else { written.remove(0).into() })
    }
);

/// What is wrong in a data file.
#[derive(Clone)]
struct Fault {
    /// Bytes of the file's text.
    range: std::ops::Range<usize>,
    message: String,
    help: String,
}

impl Fault {
    fn new(range: std::ops::Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Fault {
        Fault { range, message: message.into(), help: help.into() }
    }
}

type Reading<T> = std::result::Result<T, Fault>;

/// Reads a file's text, with errors that point into the file.
fn parse<T>(context: Context, path: &str, read: impl FnOnce(&str) -> Reading<T>) -> Result<T> {
    let file = context.read(path).map_err(|error| error.in_argument(0))?;
    let text = file.text().map_err(|error| error.in_argument(0))?;
    read(&text).or_else(|Fault { range, message, help }| {
        let span = Span { source: file.source()?, start: range.start, end: range.end };
        let diagnostic = Diagnostic::new(span, message).help(help).called_from(*context.site, "read here");
        Err(Error::from(diagnostic).circumstantial(true))
    })
}

fn with_plain_endings(text: &str) -> String {
    text.replace("\r\n", "\n").replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}

fn suffix(path: &str) -> String {
    path.rsplit_once('.').map_or(String::new(), |(_, suffix)| suffix.to_lowercase())
}

/// One string, or those of a list.
fn strings(value: &Value, what: &str) -> Result<Vec<String>> {
    match value {
        Value::List(list) => list
            .iter()
            .map(|item| Ok(<&str>::expect(&item, &format!("each item of {what}"))?.to_owned()))
            .collect(),
        _ => Ok(vec![<&str>::expect(value, what)?.to_owned()]),
    }
}

/// Whether a list holds the contents of as many files, and is not the contents of one.
fn is_one_for_each(path: &Value, list: &Value) -> bool {
    let (Some(path), Value::List(list)) = (<&str>::convert(path), list) else { return true };
    let Some(Value::Text(first)) = list.iter().next() else { return false };
    // A list of one text has always been that file's text.
    match &*suffix(path) {
        "json" => list.len() == 1 && serde_json::from_str::<&serde_json::value::RawValue>(&first).is_ok(),
        "csv" | "tex" => list.len() == 1,
        _ => true,
    }
}

fn contents(path: &str, value: &Value, fractions: Fractions) -> Result<String> {
    match (value, &*suffix(path)) {
        (Value::Text(text), _) => Ok(text.to_string()),
        (_, "csv") => Ok(Sheet::new(Format::Csv(fractions)).render(value)),
        (_, "json") => Ok(Sheet::new(Format::Json(fractions)).render(value)),
        (_, "tex") => Ok(latex::latex(value)),
        _ => Err(<&str>::mismatch(value, &format!("what is written to {}", Value::from(path).abridged(60)))
            .help("any value can go to a file whose name ends in `.csv`, `.json` or `.tex`")
            .help("`show`, `latex`, `svg` and `tikz` make a string of a value")),
    }
}
