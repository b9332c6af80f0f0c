//! Thermographs drawn in characters.
//!
//! Each temperature at which a wall bends has a row of its own, and a slope moves one column to a row. So
//! the drawing is only roughly to scale, but it loses no corner and its labels cannot collide.

use super::measure::{self, elide, proportion, spell};
use crate::engine::{Dyadic, Player, Thermograph};
use crate::value::GameThermograph;
use crate::value::Value;
use std::collections::BTreeSet;

/// The rows that the walls would fill if no corner needed more.
const HEIGHT: usize = 10;
const MAST_ROWS: usize = 2;
const NARROWEST: usize = 40;

struct Strokes {
    upright: char,
    /// Left's slope and Right's.
    slopes: [char; 2],
    corner: char,
    gap: char,
    tick: char,
    origin: char,
    ground: &'static str,
    leftwards: &'static str,
}

#[rustfmt::skip]
const ASCII: Strokes = Strokes {
    upright: '|', slopes: ['/', '\\'], corner: 'o', gap: ':', tick: '+', origin: '+', ground: "-", leftwards: "<-",
};
#[rustfmt::skip]
const UNICODE: Strokes = Strokes {
    upright: '│', slopes: ['╱', '╲'], corner: '●', gap: '┊', tick: '┤', origin: '└', ground: "─", leftwards: "←",
};

/// One line of the drawing.
#[derive(Default)]
struct Row {
    t: String,
    /// For each wall: how many columns it is from the mast, its stroke, and the value there.
    walls: [(usize, char, String); 2],
}

/// The thermograph with value growing to the left, in lines of at most `width` columns (40 or more).
pub fn thermograph(graph: &GameThermograph, width: usize, unicode: bool) -> String {
    let (width, strokes) = (width.max(NARROWEST), if unicode { &UNICODE } else { &ASCII });
    let graph = &graph.thermograph;
    let mut rows = rows(graph, (width / 4).min(32), strokes);
    let reach = |side: usize| rows.iter().map(|row| row.walls[side].0).max().unwrap_or(0);
    let room = (width - reach(0) - reach(1) - 6) / 3;
    let mut is_cut = false;
    for Row { t, walls: [left, right] } in &mut rows {
        is_cut |= left.1 == strokes.gap;
        for label in [t, &mut left.2, &mut right.2].into_iter().filter(|label| label.len() > room) {
            (*label, is_cut) = (elide(label, room), true);
        }
    }
    let mut lines = lay_out(&rows, strokes);
    let [temperature, mean] = [graph.temperature, graph.mean].map(|x| elide(&spell(x), (width - 19) / 2));
    lines.push(format!("temperature {temperature}, mean {mean}"));
    lines.extend(is_cut.then(|| "cut to fit; `wall` lists every corner".to_owned()));
    lines.join("\n")
}

/// The rows from the top down, with no more than `most_steps` of them below the mast.
fn rows(graph: &Thermograph, most_steps: usize, strokes: &Strokes) -> Vec<Row> {
    let floor = measure::floor([graph]);
    let corners = measure::walls(graph, floor).map(|wall| wall.iter().map(|p| p.t).collect::<BTreeSet<_>>());
    let all: BTreeSet<Dyadic> = corners.iter().flatten().copied().chain([Dyadic::ZERO]).collect();
    let mut levels: Vec<Dyadic> = all.into_iter().rev().collect();
    // Of too many levels the highest and lowest are kept, and a gap stands for the others.
    let gap = (levels.len() > most_steps).then(|| {
        let kept = most_steps / 2 - 1;
        levels.drain(kept..levels.len() - kept);
        kept
    });
    let steps = |height: usize| -> Vec<usize> {
        let share = |pair: &[Dyadic]| proportion(pair[0] - pair[1], Dyadic::ZERO, levels[0] - floor);
        let count = |(index, pair)| match gap == Some(index + 1) {
            true => 2,
            false => ((share(pair) * height as f64).round() as usize).max(1),
        };
        levels.windows(2).enumerate().map(count).collect()
    };
    let tallest = if graph.temperature > Dyadic::ZERO { HEIGHT } else { HEIGHT / 2 - 1 };
    let fitting = (1..=tallest).rev().map(steps).find(|steps| steps.iter().sum::<usize>() <= most_steps);
    let steps = [vec![MAST_ROWS + 1], fitting.unwrap_or_else(|| steps(0))].concat();

    let (mut rows, mut offsets) = (Vec::new(), [0, 0]);
    for (index, (&t, count)) in levels.iter().zip(steps).enumerate() {
        let values =
            Player::BOTH.map(|player| [t, levels[index.max(1) - 1]].map(|t| graph.wall(player).at(t)));
        for step in 1..=count {
            let mut row = Row { t: if step == count { spell(t) } else { String::new() }, ..Row::default() };
            for (side, [here, above]) in values.into_iter().enumerate() {
                offsets[side] += usize::from(here != above);
                let is_corner = step == count && corners[side].contains(&t);
                let stroke = match () {
                    _ if is_corner => strokes.corner,
                    _ if gap == Some(index) && step < count => strokes.gap,
                    _ if here != above => strokes.slopes[side],
                    _ => strokes.upright,
                };
                row.walls[side] =
                    (offsets[side], stroke, if is_corner { spell(here) } else { String::new() });
            }
            if offsets == [0, 0] {
                row.walls[0].2.clear();
            }
            rows.push(row);
        }
    }
    rows
}

fn lay_out(rows: &[Row], strokes: &Strokes) -> Vec<String> {
    let widest = |measure: &dyn Fn(&Row) -> usize| rows.iter().map(measure).max().unwrap_or(0);
    let margin = widest(&|row| row.t.len());
    let [mast, beyond] = [0, 1].map(|side| widest(&|row| row.walls[side].0 + row.walls[side].2.len() + 1));
    let line = |(index, Row { t, walls: [left, right] }): (usize, &Row)| {
        let axis = if t.is_empty() { strokes.upright } else { strokes.tick };
        let t = if index == 0 { "t" } else { t };
        let (indent, apart) = (mast - left.0, left.0 + right.0);
        let far = if apart > 0 { format!("{:>apart$}", right.1) } else { String::new() };
        format!("{t:>margin$} {axis} {:>indent$}{}{far} {}", format!("{} ", left.2), left.1, right.2)
    };
    let mut lines: Vec<String> = rows.iter().enumerate().map(|row| line(row).trim_end().to_owned()).collect();
    lines.push(format!("{:margin$} {}{}", "", strokes.origin, strokes.ground.repeat(mast + beyond + 2)));
    lines.push(format!("{:margin$}   {} value", "", strokes.leftwards));
    lines
}

/// The picture that the prompt shows in place of a value's text, if it has one.
pub fn picture(value: &Value, width: usize, unicode: bool) -> Option<String> {
    if let Value::Thermograph(graph) = value { Some(thermograph(graph, width, unicode)) } else { None }
}
