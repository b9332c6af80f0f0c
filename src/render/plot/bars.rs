//! A table as bars: a row of the chart for each of its rows, and a panel for each column of numbers.

use super::columns::Columns;
use crate::engine::Rational;
use crate::render::measure::proportion;
use crate::render::scene::*;
use crate::render::table::Table;
use crate::value::Settings;
use crate::value::{Error, Result, Value};
use rustc_hash::FxHashSet;

const MOST_ROWS: usize = 200;
const LONGEST_NAME: usize = 40;
const ROW: f64 = 24.0;
const BAR: f64 = 16.0;
/// The room for bars, which the panels share.
const WIDTH: f64 = 420.0;
const NARROWEST_PANEL: f64 = 90.0;

pub fn draw(table: &Table, settings: Settings) -> Result<Scene> {
    settings.allow_each(&["chart", "columns", "shared_scale"], "a bar chart").map_err(|error| {
        match ["x", "y", "by"].into_iter().any(|name| settings.has(name)) {
            true => error.help(r#"`x`, `y` and `by` go with `chart = "line"` or `chart = "scatter"`"#),
            false => error,
        }
    })?;
    let rows: Vec<Vec<Value>> = table.rows().take(MOST_ROWS + 1).collect();
    if rows.len() > MOST_ROWS {
        return Err(Error::new(format!("a bar chart can have at most {MOST_ROWS} rows"))
            .help(r#"draw the first few, as in `take(table, 20)`, or use the setting `chart = "line"`"#)
            .in_argument(0));
    }
    let columns = Columns::new(table, &rows, settings);
    let leading = columns.is_numeric.iter().take_while(|&&is_numeric| !is_numeric).count().max(1);
    let chosen = columns.numbers_named("columns")?;
    let drawn = chosen.clone().unwrap_or_else(|| usual_columns(&columns, &rows, leading));
    let Some(&last) = drawn.last() else {
        let error = Error::new("there is no column of numbers to draw");
        return Err(error
            .help("the first column names the bars, and later ones give their lengths")
            .in_argument(0));
    };
    // Text is tried before numbers, and something must be left to draw.
    let mut spare: Vec<usize> = (leading..table.columns.len()).collect();
    spare.retain(|column| !chosen.as_deref().unwrap_or(&[last]).contains(column));
    spare.sort_by_key(|&column| columns.is_numeric[column]);
    let naming = naming_columns(&rows, leading, &spare);
    let drawn: Vec<usize> = drawn.into_iter().filter(|column| !naming[leading..].contains(column)).collect();

    let mut scene = Scene::new("A bar chart");
    let are_distinct = distinct_names(&rows, &naming) == rows.len();
    for (index, row) in rows.iter().enumerate() {
        let number = if are_distinct { String::new() } else { format!(" (row {})", index + 1) };
        scene.text(
            (0.0, ROW * index as f64),
            Anchor::End,
            name(row, &naming).then(&Label::text(&number)),
            INK,
        );
    }
    let width = (WIDTH / drawn.len() as f64).max(NARROWEST_PANEL);
    let numbers = |column: usize| rows.iter().map(move |row| row[column].as_number());
    let has_shared_scale = settings.get("shared_scale")?.unwrap_or(false);
    for (&column, colour) in drawn.iter().zip(PALETTE.into_iter().cycle()) {
        let on_scale = drawn.iter().filter(|&&other| has_shared_scale || other == column);
        let on_scale = on_scale.flat_map(|&other| numbers(other)).flatten();
        let ends = [Ord::min, Ord::max].map(|pick| on_scale.clone().fold(Rational::ZERO, pick));
        let numbers: Vec<Option<Rational>> = numbers(column).collect();
        draw_panel(&mut scene, columns.name(column), &numbers, ends, width, colour);
    }
    Ok(scene)
}

/// The numbers after the leading columns. Those that never change are left out, if any do change.
fn usual_columns(columns: &Columns, rows: &[Vec<Value>], leading: usize) -> Vec<usize> {
    let numeric = columns.numeric().filter(|&column| column >= leading);
    let (same, varied): (Vec<usize>, Vec<usize>) =
        numeric.partition(|&column| rows.iter().all(|row| row[column] == rows[0][column]));
    if varied.is_empty() { same } else { varied }
}

/// The leading columns, and each of the spare ones that tells more rows apart.
fn naming_columns(rows: &[Vec<Value>], leading: usize, spare: &[usize]) -> Vec<usize> {
    let mut naming: Vec<usize> = (0..leading).collect();
    let mut distinct = distinct_names(rows, &naming);
    for &column in spare {
        if distinct == rows.len() {
            break;
        }
        naming.push(column);
        match distinct_names(rows, &naming) {
            more if more > distinct => distinct = more,
            _ => drop(naming.pop()),
        }
    }
    naming.sort_unstable();
    naming
}

fn distinct_names(rows: &[Vec<Value>], naming: &[usize]) -> usize {
    rows.iter().map(|row| name(row, naming).text).collect::<FxHashSet<String>>().len()
}

fn name(row: &[Value], naming: &[usize]) -> Label {
    let cells = naming.iter().map(|&column| Label::value(&row[column], LONGEST_NAME));
    cells.reduce(|name, more| name.then(&Label::text(", ")).then(&more)).unwrap_or_else(|| Label::text(""))
}

/// Draws to the right of all that is there. Bars begin at 0, and each has its number on its right.
fn draw_panel(
    scene: &mut Scene,
    heading: &str,
    numbers: &[Option<Rational>],
    [low, high]: [Rational; 2],
    width: f64,
    colour: Colour,
) {
    let left = scene.extent().right + 16.0;
    let x = |number: &Rational| match low == high {
        true => left,
        false => left + width * proportion(number.clone(), low.clone(), high.clone()),
    };
    let zero = x(&Rational::ZERO);
    scene.text((zero, -ROW), Anchor::Start, Label::text(heading), GREY);
    for (index, number) in numbers.iter().enumerate() {
        let Some(number) = number else { continue };
        let (y, end) = (ROW * index as f64, x(number));
        let area =
            Area { left: end.min(zero), top: y - BAR / 2.0, right: end.max(zero), bottom: y + BAR / 2.0 };
        scene.marks.push(Mark::Bar(area, colour));
        scene.text((area.right + 5.0, y), Anchor::Start, Label::number(number.clone()), INK);
    }
    scene.line([(zero, -ROW / 2.0), (zero, ROW * (numbers.len() as f64 - 0.5))], Pen::solid(GREY, 1.0));
}
