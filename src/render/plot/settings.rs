//! The settings of a picture.

use crate::render::scene::Length;
use crate::value::{FromValue, Result, Settings, Value};
use num_traits::ToPrimitive;

impl<'a> Settings<'a> {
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
