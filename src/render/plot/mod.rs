//! Which picture a value gets, and with what settings.

mod bars;
mod labels;
mod thermographs;
mod tree;

use super::scene::{Label, Scene};
use super::table::Table;
use crate::engine::Form;
use crate::eval::builtins::FromValue;
use crate::eval::{Error, Graph, Record, Result, Value, closest};
use thermographs::Entry;

/// More could not be told apart.
const MOST_OVERLAID: usize = 12;
const LONGEST_IN_LEGEND: usize = 48;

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
        let named = named_items(subject)?;
        let entries = named.iter().map(|(name, item)| entry(*name, item)).collect::<Result<Vec<Entry>>>()?;
        let scaffolds = settings.allow("scaffolds", "a picture of thermographs")?.get("scaffolds")?;
        thermographs::draw(&entries, scaffolds.unwrap_or(false))
    };
    if let Some(title) = settings.get("title")? {
        scene.entitle(title);
    }
    Ok(scene)
}

/// What should be thermographs, with the names that a record gives them.
fn named_items(subject: &Value) -> Result<Vec<(Option<&'static str>, Value)>> {
    let items: Vec<_> = match subject {
        Value::Thermograph(_) => vec![(None, subject.clone())],
        Value::List(list) => list.iter().take(MOST_OVERLAID + 1).map(|item| (None, item)).collect(),
        Value::Record(record) => record.fields().map(|(name, item)| (Some(name), item.clone())).collect(),
        _ => Vec::new(),
    };
    match items.len() {
        0 => Err(Error::new(format!("there is no picture of {}", subject.describe()))
            .help("these have one: a game, a form, a thermograph, a list or record of thermographs, and a table")
            .in_argument(0)),
        1..=MOST_OVERLAID => Ok(items),
        _ => Err(Error::new(format!("at most {MOST_OVERLAID} thermographs can share a picture"))
            .help(format!("draw fewer, as in `take(graphs, {MOST_OVERLAID})`"))
            .in_argument(0)),
    }
}

fn entry<'a>(name: Option<&str>, item: &'a Value) -> Result<Entry<'a>> {
    let Value::Thermograph(graph) = item else {
        let error =
            Error::new(format!("only thermographs can share a picture, and one item is {}", item.describe()));
        return Err(error.help("write `[thermograph(g) for g in games]`").in_argument(0));
    };
    Ok(Entry { name: name.map_or_else(|| caption(graph), Label::text), graph })
}

fn caption(graph: &Graph) -> Label {
    let cut = graph.depth.map_or(String::new(), |depth| format!(", truncated at depth {depth}"));
    Label::value(&graph.game.into(), LONGEST_IN_LEGEND).then(&Label::text(&cut))
}
