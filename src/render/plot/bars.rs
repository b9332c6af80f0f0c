//! A table as bars: a row of the chart for each of its rows, and a panel for each column of numbers.

use super::Settings;
use crate::engine::Rational;
use crate::render::measure::proportion;
use crate::render::scene::*;
use crate::render::table::Table;
use crate::value::{Error, FromValue, List, Result, Value, closest};

pub const MOST_ROWS: u64 = 200;
const LONGEST_NAME: usize = 40;
const ROW: f64 = 24.0;
const BAR: f64 = 16.0;
/// The room for bars, which the panels share.
const WIDTH: f64 = 420.0;
const NARROWEST_PANEL: f64 = 90.0;

pub fn draw(table: &Table, settings: Settings) -> Result<Scene> {
    let rows: Vec<Vec<Value>> = table.rows().collect();
    if rows.len() as u64 > MOST_ROWS {
        let error = Error::new(format!("a bar chart can have at most {MOST_ROWS} rows"));
        return Err(error.help("draw the first few, as in `take(table, 20)`").in_argument(0));
    }
    let naming = table.is_numeric.iter().take_while(|&&is_numeric| !is_numeric).count().max(1);
    let columns = match settings.get::<&List>("columns")? {
        Some(names) => named_columns(table, names).map_err(|error| error.in_argument(settings.1))?,
        None => usual_columns(table, &rows, naming),
    };
    if columns.is_empty() {
        let error = Error::new("there is no column of numbers to draw");
        return Err(error
            .help("the first column names the bars, and later ones give their lengths")
            .in_argument(0));
    }

    let mut scene = Scene::new("A bar chart");
    for (index, row) in rows.iter().enumerate() {
        let cells = row[..naming].iter().map(|cell| Label::value(cell, LONGEST_NAME));
        let name = cells.reduce(|name, more| name.then(&Label::text(", ")).then(&more));
        scene.marks.extend(name.map(|name| Mark::Text((0.0, ROW * index as f64), Anchor::End, name, INK)));
    }
    let width = (WIDTH / columns.len() as f64).max(NARROWEST_PANEL);
    for (&column, colour) in columns.iter().zip(PALETTE.into_iter().cycle()) {
        let numbers: Vec<Rational> = rows.iter().filter_map(|row| row[column].as_number()).collect();
        draw_panel(&mut scene, table.columns[column].text(), &numbers, width, colour);
    }
    Ok(scene)
}

/// The numbers after the columns that name the rows. Those that never change are left out, if any do change.
fn usual_columns(table: &Table, rows: &[Vec<Value>], naming: usize) -> Vec<usize> {
    let numeric = (naming..table.columns.len()).filter(|&column| table.is_numeric[column]);
    let (same, varied): (Vec<usize>, Vec<usize>) =
        numeric.partition(|&column| rows.iter().all(|row| row[column] == rows[0][column]));
    if varied.is_empty() { same } else { varied }
}

fn named_columns(table: &Table, names: &List) -> Result<Vec<usize>> {
    let numeric =
        || (0..table.columns.len()).filter(|&c| table.is_numeric[c]).map(|c| (c, table.columns[c].text()));
    let find = |item: Value| {
        let name = <&str>::expect(&item, "each item of `columns`")?;
        numeric().find(|column| column.1 == name).map(|column| column.0).ok_or_else(|| {
            let known: Vec<&str> = numeric().map(|column| column.1).collect();
            let error =
                Error::new(format!("the table has no column of numbers called {}", item.abridged(60)));
            match closest(name, known.iter().copied()) {
                Some(meant) => error.help(format!("did you mean \"{meant}\"?")),
                None => error.help(format!("its columns of numbers are [{}]", known.join(", "))),
            }
        })
    };
    let columns = names.iter().map(find).collect::<Result<indexmap::IndexSet<usize>>>()?;
    Ok(columns.into_iter().collect())
}

/// Draws to the right of all that is there. Bars begin at 0, and each has its number on its right.
fn draw_panel(scene: &mut Scene, heading: &str, numbers: &[Rational], width: f64, colour: Colour) {
    let left = scene.extent().right + 16.0;
    let [low, high] = [Ord::min, Ord::max].map(|pick| numbers.iter().cloned().fold(Rational::ZERO, pick));
    let x = |number: &Rational| match low == high {
        true => left,
        false => left + width * proportion(number.clone(), low.clone(), high.clone()),
    };
    let zero = x(&Rational::ZERO);
    scene.text((zero, -ROW), Anchor::Start, Label::text(heading), GREY);
    for (index, number) in numbers.iter().enumerate() {
        let (y, end) = (ROW * index as f64, x(number));
        let area =
            Area { left: end.min(zero), top: y - BAR / 2.0, right: end.max(zero), bottom: y + BAR / 2.0 };
        scene.marks.push(Mark::Bar(area, colour));
        scene.text((area.right + 5.0, y), Anchor::Start, Label::number(number.clone()), INK);
    }
    scene.line([(zero, -ROW / 2.0), (zero, ROW * (numbers.len() as f64 - 0.5))], Pen::solid(GREY, 1.0));
}
