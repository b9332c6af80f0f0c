//! Finding the columns of a table that a chart's settings name.

use crate::render::table::Table;
use crate::value::Settings;
use crate::value::{Error, FromValue, Result, Symbol, Value, closest};
use indexmap::IndexSet;

pub struct Columns<'a> {
    names: &'static [Symbol],
    /// Whether each holds numbers, perhaps with gaps: the empty strings that a file's empty cells become.
    pub is_numeric: Vec<bool>,
    settings: Settings<'a>,
}

impl<'a> Columns<'a> {
    pub fn new(table: &Table, rows: &[Vec<Value>], settings: Settings<'a>) -> Columns<'a> {
        let is_numeric = |column: usize| {
            let filled =
                rows.iter().map(|row| &row[column]).filter(|&cell| <&str>::convert(cell) != Some(""));
            filled.clone().next().is_some() && filled.into_iter().all(|cell| matches!(cell, Value::Number(_)))
        };
        Columns {
            names: table.columns,
            is_numeric: (0..table.columns.len()).map(is_numeric).collect(),
            settings,
        }
    }

    pub fn name(&self, column: usize) -> &'static str {
        self.names[column].text()
    }

    pub fn numeric(&self) -> impl Iterator<Item = usize> {
        (0..self.names.len()).filter(|&column| self.is_numeric[column])
    }

    /// The column that a setting names, of any kind.
    pub fn named(&self, setting: &str) -> Result<Option<usize>> {
        let find = |name| self.find(name, (0..self.names.len()).collect(), "");
        self.settings.get(setting)?.map(find).transpose()
    }

    pub fn number_named(&self, setting: &str) -> Result<Option<usize>> {
        self.settings.get(setting)?.map(|name| self.find_numeric(name)).transpose()
    }

    /// The columns of numbers that a setting names, with a string or a list of them.
    pub fn numbers_named(&self, setting: &str) -> Result<Option<Vec<usize>>> {
        let Some(Value::List(names)) = self.settings.get::<&Value>(setting)? else {
            return Ok(self.number_named(setting)?.map(|column| vec![column]));
        };
        let find = |item: Value| {
            let name = <&str>::expect(&item, &format!("each item of `{setting}`"));
            self.find_numeric(name.map_err(|error| error.in_argument(self.settings.1))?)
        };
        Ok(Some(names.iter().map(find).collect::<Result<IndexSet<usize>>>()?.into_iter().collect()))
    }

    fn find_numeric(&self, name: &str) -> Result<usize> {
        self.find(name, self.numeric().collect(), " of numbers")
    }

    fn find(&self, name: &str, among: Vec<usize>, kind: &str) -> Result<usize> {
        among.iter().copied().find(|&column| self.name(column) == name).ok_or_else(|| {
            let known: Vec<&str> = among.iter().map(|&column| self.name(column)).collect();
            let help = match closest(name, known.iter().copied()) {
                Some(meant) => format!("did you mean \"{meant}\"?"),
                None => format!("its columns{kind} are [{}]", known.join(", ")),
            };
            let message = format!("the table has no column{kind} called {}", Value::from(name).abridged(60));
            Error::new(message).help(help).in_argument(self.settings.1)
        })
    }
}
