//! A table as lines or scattered points: a series for each column of `y` and each value of `by`.

mod axis;

use super::columns::Columns;
use super::settings::Chart;
use crate::engine::Rational;
use crate::render::scene::*;
use crate::render::table::Table;
use crate::value::Settings;
use crate::value::{Error, Result, Value};
use axis::Axis;
use indexmap::IndexMap;

/// TeX's memory holds little more.
pub const MOST_POINTS: usize = 10_000;
const MOST_SERIES: usize = 12;
/// On a line with more points, their markers would run together.
const MOST_MARKED: usize = 60;
const LONGEST_NAME: usize = 40;
const WIDTH: f64 = 440.0;
const HEIGHT: f64 = 260.0;
/// Keeps the points off the axes.
const INSET: f64 = 10.0;
const AXIS: Pen = Pen::solid(GREY, 1.0);

struct Series {
    name: Label,
    /// By rising x. A row with no y leaves a gap in the line.
    points: Vec<(Rational, Option<Rational>)>,
}

pub fn draw(table: &Table, kind: Chart, settings: Settings) -> Result<Scene> {
    let description = if kind == Chart::Line { "A line chart" } else { "A scatter chart" };
    settings.allow_each(&["chart", "x", "y", "by"], &description.to_lowercase())?;
    let rows: Vec<Vec<Value>> = table.rows().collect();
    let columns = Columns::new(table, &rows, settings);
    let (by, ys) = (columns.named("by")?, columns.numbers_named("y")?);
    let mut unused =
        columns.numeric().filter(|column| by != Some(*column) && !ys.iter().flatten().any(|y| y == column));
    let x = columns.number_named("x")?.or_else(|| unused.next());
    let others: Vec<usize> = unused.filter(|&column| x != Some(column)).collect();
    let (Some(x), ys @ [_, ..]) = (x, &ys.unwrap_or(others)[..]) else {
        return Err(Error::new("this chart needs a column of numbers for `x`, and another for `y`")
            .help(r#"name them, as in `(chart = "line", x = "n", y = ["temperature"])`"#)
            .in_argument(0));
    };
    if rows.len() * ys.len() > MOST_POINTS {
        return Err(Error::new(format!("a chart can have at most {MOST_POINTS} points"))
            .help("draw fewer rows, or `write` the table to a file for another program")
            .in_argument(0));
    }
    let series = split(&rows, &columns, x, ys, by)?;

    let points = || series.iter().flat_map(|series| &series.points);
    let across =
        Axis::new(&Vec::from_iter(points().map(|point| &point.0)), WIDTH, |tick| tick.width() + 18.0);
    let up = Axis::new(&Vec::from_iter(points().flat_map(|point| &point.1)), HEIGHT, |_| 2.0 * LINE_HEIGHT);
    let mut scene = Scene::new(description);
    draw_axes(&mut scene, [&across, &up], columns.name(x), if let [y] = ys { columns.name(*y) } else { "" });
    for (index, Series { points, .. }) in series.iter().enumerate() {
        let place = |(x, y): &(Rational, Option<Rational>)| Some((across.place(x), -up.place(y.as_ref()?)));
        let places: Vec<Option<Xy>> = points.iter().map(place).collect();
        let runs: Vec<Vec<Xy>> =
            places.split(Option::is_none).map(|run| run.iter().flatten().copied().collect()).collect();
        for run in runs {
            if kind == Chart::Line && run.len() > 1 {
                scene.line(&run[..], pen(index));
            }
            if kind == Chart::Scatter || places.len() <= MOST_MARKED || run.len() == 1 {
                scene.marks.extend(run.into_iter().map(|place| marker(index, place)));
            }
        }
    }
    if by.is_some() || series.len() > 1 {
        draw_legend(&mut scene, series, kind);
    }
    Ok(scene)
}

fn split(
    rows: &[Vec<Value>],
    columns: &Columns,
    x: usize,
    ys: &[usize],
    by: Option<usize>,
) -> Result<Vec<Series>> {
    let mut groups: IndexMap<Option<&Value>, Vec<&[Value]>> = IndexMap::new();
    rows.iter().for_each(|row| groups.entry(by.map(|by| &row[by])).or_default().push(row));
    let count = groups.len() * ys.len();
    if count > MOST_SERIES {
        return Err(Error::new(format!(
            "a chart can have at most {MOST_SERIES} series, and this has {count}"
        ))
        .help("there is one for each column of `y` and each value of `by`")
        .in_argument(0));
    }
    let one = |group: Option<&Value>, rows: &[&[Value]], y: usize| {
        let own = Label::text(columns.name(y));
        let group = group.zip(by).map(|(value, by)| match value {
            Value::Text(text) if !text.is_empty() => Label::text(text),
            _ => Label::text(&format!("{} = ", columns.name(by))).then(&Label::value(value, LONGEST_NAME)),
        });
        let name = match group {
            Some(group) if ys.len() > 1 => own.then(&Label::text(", ")).then(&group),
            group => group.unwrap_or(own),
        };
        let mut points: Vec<_> =
            rows.iter().filter_map(|row| Some((row[x].as_number()?, row[y].as_number()))).collect();
        points.sort_by(|a, b| a.0.cmp(&b.0));
        Series { name, points }
    };
    Ok(groups.iter().flat_map(|(&group, rows)| ys.iter().map(move |&y| one(group, rows, y))).collect())
}

/// With the markers, the dashes tell the series apart in print.
fn pen(series: usize) -> Pen {
    Pen { colour: PALETTE[series % PALETTE.len()], width: 1.8, dashes: DASHES[series % DASHES.len()] }
}

fn marker(series: usize, (x, y): Xy) -> Mark {
    let corners: &[Xy] = match series % 5 {
        0 => return Mark::Dot((x, y), pen(series).colour),
        1 => &[(-3.0, -3.0), (3.0, -3.0), (3.0, 3.0), (-3.0, 3.0)],
        2 => &[(0.0, -4.6), (4.0, 2.8), (-4.0, 2.8)],
        3 => &[(0.0, -4.2), (4.2, 0.0), (0.0, 4.2), (-4.2, 0.0)],
        _ => &[(0.0, 4.6), (4.0, -2.8), (-4.0, -2.8)],
    };
    Mark::Polygon(corners.iter().map(|(across, down)| (x + across, y + down)).collect(), pen(series).colour)
}

fn draw_axes(scene: &mut Scene, [across, up]: [&Axis; 2], x_name: &str, y_name: &str) {
    let (left, bottom, right, top) = (-INSET, INSET, WIDTH + INSET, -HEIGHT - INSET);
    for (height, label) in &up.ticks {
        scene.line([(left, -height), (right, -height)], Pen::solid(FAINT, 1.0));
        scene.line([(left - 4.0, -height), (left, -height)], AXIS);
        scene.text((left - 7.0, -height), Anchor::End, label.clone(), INK);
    }
    // Labels too long to stand side by side go on two lines, in turn.
    let room = WIDTH / (across.ticks.len() - 1) as f64;
    let lines = if across.ticks.iter().any(|tick| tick.1.width() > room) { 2 } else { 1 };
    for (index, (x, label)) in across.ticks.iter().enumerate() {
        scene.line([(*x, bottom), (*x, bottom + 4.0)], AXIS);
        scene.text(
            (*x, bottom + 14.0 + LINE_HEIGHT * (index % lines) as f64),
            Anchor::Middle,
            label.clone(),
            INK,
        );
    }
    scene.line([(left, top), (left, bottom), (right, bottom)], AXIS);
    let drawn = scene.extent();
    scene.text((WIDTH / 2.0, drawn.bottom + 12.0), Anchor::Middle, Label::text(x_name), GREY);
    if !y_name.is_empty() {
        scene.text((drawn.left, top - 12.0), Anchor::Start, Label::text(y_name), GREY);
    }
}

/// The entries run on in lines as wide as the chart.
fn draw_legend(scene: &mut Scene, series: Vec<Series>, kind: Chart) {
    let (mut x, mut y) = (0.0, scene.extent().bottom + LINE_HEIGHT);
    let sample = if kind == Chart::Line { 36.0 } else { 8.0 };
    for (index, Series { name, .. }) in series.into_iter().enumerate() {
        let width = sample + 6.0 + name.width();
        if x > 0.0 && x + width > WIDTH {
            (x, y) = (0.0, y + 1.25 * LINE_HEIGHT);
        }
        if kind == Chart::Line {
            scene.line([(x, y), (x + sample, y)], pen(index));
        }
        scene.marks.push(marker(index, (x + sample / 2.0, y)));
        scene.text((x + sample + 6.0, y), Anchor::Start, name, INK);
        x += width + 18.0;
    }
}
