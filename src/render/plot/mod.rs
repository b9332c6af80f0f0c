//! Which picture a value gets, and with what settings.

mod bars;
mod labels;
mod thermographs;
mod tree;

use super::scene::Scene;
use super::table::Table;
use crate::engine::Form;
use crate::value::{Error, FromValue, Record, Result, Value, closest};

/// The record of settings, if any, and its place among the arguments.
#[derive(Clone, Copy)]
pub struct Settings<'a>(pub Option<&'a Record>, pub usize);

impl<'a> Settings<'a> {
    fn get<T: FromValue<'a>>(self, name: &str) -> Result<Option<T>> {
        let convert = |value| T::expect(value, &format!("the setting `{name}`"));
        self.0.and_then(|record| record.get(name)).map(convert).transpose().map_err(|e| e.in_argument(self.1))
    }

    /// Refuses any setting but `title` and `own`, the one that this kind of picture has.
    fn allow(self, own: &str, kind: &str) -> Result<Settings<'a>> {
        let mut names = self.0.into_iter().flat_map(|record| record.fields().map(|field| field.0));
        let Some(unknown) = names.find(|name| !["title", own].contains(name)) else { return Ok(self) };
        let help = match closest(unknown, ["title", own]) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("its settings are `title` and `{own}`"),
        };
        Err(Error::new(format!("{kind} has no setting `{unknown}`")).help(help).in_argument(self.1))
    }
}

pub fn scene(subject: &Value, settings: Settings) -> Result<Scene> {
    let mut scene = if let Some(form) = Form::convert(subject) {
        tree::draw(form, settings.allow("depth", "a game tree")?.get("depth")?)?
    } else if let Some(table) = Table::of(subject, bars::MOST_ROWS + 1) {
        bars::draw(&table, settings.allow("columns", "a bar chart")?)?
    } else {
        thermographs::overlay(subject, settings)?
    };
    if let Some(title) = settings.get("title")? {
        scene.entitle(title);
    }
    Ok(scene)
}
