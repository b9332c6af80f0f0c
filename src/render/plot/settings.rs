//! The settings of a picture, or of a data file.

use crate::render::scene::Length;
use crate::value::{Error, FromValue, Record, Result, Value, closest};
use num_traits::ToPrimitive;

/// The record of settings, if any, and its place among the arguments.
#[derive(Clone, Copy)]
pub struct Settings<'a>(pub Option<&'a Record>, pub usize);

impl<'a> Settings<'a> {
    pub fn get<T: FromValue<'a>>(self, name: &str) -> Result<Option<T>> {
        let convert = |value| T::expect(value, &format!("the setting `{name}`"));
        self.0.and_then(|record| record.get(name)).map(convert).transpose().map_err(|e| e.in_argument(self.1))
    }

    pub(super) fn has(self, name: &str) -> bool {
        self.0.is_some_and(|record| record.get(name).is_some())
    }

    /// Refuses any setting but those of every picture and `own`, the one that this kind has.
    pub(super) fn allow(self, own: &str, kind: &str) -> Result<Settings<'a>> {
        self.allow_each(&[own], kind)
    }

    pub(super) fn allow_each(self, own: &[&str], kind: &str) -> Result<Settings<'a>> {
        self.only(&[&["title", "width"], own].concat(), kind)
    }

    /// Refuses any setting that is not among the `known` ones of `owner`.
    pub fn only(self, known: &[&str], owner: &str) -> Result<Settings<'a>> {
        let mut names = self.0.into_iter().flat_map(|record| record.fields().map(|field| field.0));
        let Some(unknown) = names.find(|name| !known.contains(name)) else { return Ok(self) };
        let help = match (closest(unknown, known.iter().copied()), known) {
            (Some(meant), _) => format!("did you mean `{meant}`?"),
            (None, [others @ .., _, last]) => {
                format!("its settings are `{}` and `{last}`", known[..=others.len()].join("`, `"))
            }
            (None, _) => format!("its only setting is `{}`", known.concat()),
        };
        Err(Error::new(format!("{owner} has no setting `{unknown}`")).help(help).in_argument(self.1))
    }
}

/// How a table is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Chart {
    Bar,
    Line,
    Scatter,
}

impl FromValue<'_> for Chart {
    const EXPECTED: &'static str = r#""bar", "line" or "scatter""#;

    fn convert(value: &Value) -> Option<Chart> {
        match <&str>::convert(value)? {
            "bar" => Some(Chart::Bar),
            "line" => Some(Chart::Line),
            "scatter" => Some(Chart::Scatter),
            _ => None,
        }
    }
}

impl FromValue<'_> for Length {
    const EXPECTED: &'static str =
        "a number from 20 to 5000, or a length such as \"8cm\" in cm, mm, in or pt";

    fn convert(value: &Value) -> Option<Length> {
        const UNITS_TO_AN_INCH: [(&str, f64); 4] = [("cm", 2.54), ("mm", 25.4), ("in", 1.0), ("pt", 72.27)];
        let length = match value {
            Value::Text(text) => UNITS_TO_AN_INCH.iter().find_map(|(unit, to_an_inch)| {
                Some(Length::Inches(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? / to_an_inch))
            })?,
            _ => Length::Plain(value.as_number()?.to_big().to_f64()?),
        };
        (20.0..=5000.0).contains(&length.in_units(72.27)).then_some(length)
    }
}
